package argot

import (
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

func TestWhatAPrivateSpecWithholds(t *testing.T) {
	const record = "=LDR  00000nam a2200000 a 4500\n=001  7\n=020  \\\\$aisbn\n=245  10$atitle\n=599  \\\\$anote\n" +
		"=880  10$6245-01$ascript\n=952  \\\\$alibrary$evendor$gprice\n=CAT  \\\\$acataloguer\n"
	for specs, want := range map[string]string{
		"59X, 9xx": "note library vendor price", "952EG": "vendor price", "9XXg": "price", "0xx": "isbn", "cat": "cataloguer", "880a": "script",
	} {
		profile, err := LoadProfile(writeProfile(t, map[string]string{"profile.yaml": "private: [" + specs + "]"}))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for origin, err := range marc.ReadMRK(t.Context(), strings.NewReader(record)) {
			if err != nil {
				t.Fatal(err)
			}
			public, withheld := profile.Withhold(origin)
			for _, w := range withheld {
				for _, sub := range w.Subfields {
					got = append(got, sub.Value)
				}
			}
			if public.ID() != "7" {
				t.Errorf("%s withholds the control number", specs)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s withholds %q, want %s", specs, got, want)
		}
	}
}

func TestUncoveredSpecs(t *testing.T) {
	got := Uncovered([]PrivateSpec{"599", "59x", "952eg", "952ep", "952", "CAT", "ITMx"}, []PrivateSpec{"599", "9xxe", "952G", "cat"})
	if want := []string{"59x", "952ep", "952", "ITMx"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

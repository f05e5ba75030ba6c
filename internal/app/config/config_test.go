package config_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/shelfwire/shelfwire/internal/app/config"
)

func load(t *testing.T, text string) (config.Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shelfwire.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Load(path)
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	t.Setenv("CATALOGUE", "catalogue.example/#x: y")
	const text = `# The library's own settings
name: Bibliotek Øst
public_url: HTTPS://Library.example:443/
cors_origins: [https://www.example.org/]
catalogue:
  work_url: https://${CATALOGUE}/work/{id}
`
	windows, _ := charmap.Windows1252.NewEncoder().String(text)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), windows, wide, "---\n" + text + "\n\n"} {
		c, err := load(t, saved)
		if err != nil || c.Name != "Bibliotek Øst" || c.PublicURL != "https://library.example" ||
			!slices.Equal(c.CORSOrigins, []string{"https://www.example.org"}) || c.Catalogue.WorkURL != "https://catalogue.example/#x: y/work/{id}" {
			t.Errorf("%q gave %+v, %v", saved, c, err)
		}
	}
	for _, empty := range []string{"", "# nothing yet\n", "catalogue:\n"} {
		if _, err := load(t, empty); err != nil {
			t.Errorf("%q gave %v", empty, err)
		}
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"name: a\ncatalogue:\n  work: b":               `line 3: unknown field "work"`,
		"name: a\nname: b":                             "line 2",
		"\nname: ${SHELFWIRE_TEST_UNSET}":              "line 2: the variable ${SHELFWIRE_TEST_UNSET} is not set",
		"public_url: library.example":                  "line 1: public_url:",
		"cors_origins:\n- https://a.example\n- '*'":    "line 3: cors_origins[1]:",
		"cors_origins: [https://a.example/page]":       "has a path",
		"catalogue:\n  search_url: https://a.example/": "line 2: catalogue.search_url:",
		"name: a\nlogo:\u00a0b":                        "line 2: it has a no-break space",
		"catalogue:\n\u00a0 work_url: b":               "line 2: it has a no-break space",
		"logo: missing.png":                            "line 1: logo:",
		"name: a\n---\nlogo: b":                        "line 3: a second document",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), "shelfwire.yaml: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

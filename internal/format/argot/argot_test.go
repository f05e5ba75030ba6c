package argot

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

func TestMain(m *testing.M) {
	// The command line, parsed later, can still choose another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func newConverter(t testing.TB, profile string) Converter {
	t.Helper()
	p, err := LoadProfile(profile)
	if err != nil {
		t.Fatal(err)
	}
	return Converter{Profile: p, AsOf: time.Date(2026, 12, 31, 0, 0, 0, 0, time.UTC)}
}

func parseMRK(t *testing.T, text string) *marc.Record {
	t.Helper()
	for record, err := range marc.ReadMRK(t.Context(), strings.NewReader(text+"\n")) {
		if err == nil {
			return record
		}
	}
	t.Fatalf("no record in %q", text)
	return nil
}

// fieldOf returns one field's JSON, or "-".
func fieldOf(t *testing.T, c Converter, mrk, name string) string {
	t.Helper()
	document, err := c.Convert(parseMRK(t, mrk))
	if err != nil {
		t.Fatal(err)
	}
	if value := gjson.GetBytes(document.JSON, name); value.Exists() {
		return strings.ReplaceAll(value.Raw, `\"`, "'")
	}
	return "-"
}

func ruleCases(t testing.TB) []string {
	text, err := os.ReadFile("testdata/rules.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(text), "\n# ")[1:]
}

// marcLines returns the MARC of a case.
func marcLines(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return !strings.HasPrefix(line, "=") }), "\n")
}

func TestRules(t *testing.T) {
	c := newConverter(t, "testdata/profile")
	shown := make(map[string]bool)
	for _, text := range ruleCases(t) {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		for _, line := range lines[1:] {
			if name, want, _ := strings.Cut(line, " "); name[0] != '=' {
				shown[name] = shown[name] || want != "-"
				if got := fieldOf(t, c, marcLines(text), name); got != want {
					t.Errorf("%s: %s\n got %s\nwant %s", lines[0], name, got, want)
				}
			}
		}
	}
	for _, rule := range rules {
		if !shown[rule.field] {
			t.Errorf("no case gives %s", rule.field)
		}
	}
}

func TestPublicationYear(t *testing.T) {
	c := newConverter(t, "")
	for dates, want := range map[string]string{
		"s198u": "[1984]", "s19uu": "[1949]", "s1uuu": "-", "s0499": "-", "s2032": "[2032]", "s2033": "-",
		"e20120232": "[2012]", "i19001999": "[1900]", "t19992000": "[1999]", "b": "-",
		"m19951999": "[1999]", "m19669999": "[1966]", "m1943197u": "[1974]", "r19661741": "[1741]", "p1866uuuu": "[1866]",
		"n17859999": "[1785]", "n18501900": "[1875]", "n18uu18uu": "[1849]", `q\\\\1932`: "[1932]",
		"c19009999": "[2027]", "d194519uu": "[1972]", "d1945196u": "[1964]", "u20uuuuuu": "[2013]",
		"n\n=260  \\\\$c[197-?]": "[1974]", "n\n=264  \\4$c©2001\n=264  \\1$c1999.": "[1999]",
	} {
		if got := fieldOf(t, c, "=008  000101"+dates, "publication_year"); got != want {
			t.Errorf("%q: got %s, want %s", dates, got, want)
		}
	}
}

func TestLCKey(t *testing.T) {
	for number, want := range map[string]string{
		"PN6349 .G43 1556":      "PN.6349.G43.1556",
		"qa76.73.G63 D66 2016":  "QA.007673.G63.D66--2016",
		"Q11 .P6 vol. 4 no. 12": "Q..0011.P6--VOL0004NO0012",
		"KF4558 15th .G6":       "KF.4558.0015.G6",
		"R179 .C79ab":           "R..0179.C79-AB",
		"E99.C5M6":              "E..0099.C5.M6",
		"Microfilm 12":          "",
		"M12345":                "",
	} {
		if got := lcKey(number); got != want {
			t.Errorf("lcKey(%q) = %q, want %q", number, got, want)
		}
	}
}

func TestShelfOrder(t *testing.T) {
	shelf := []string{"052 A1 1999 Feb.", "052 A1 1999 April", "052 A1 2000 v.9", "052 A1 2000 v.10", "Q9 .A1", "Q11 .A1", "QA1"}
	if keys := collect(shelf, shelfOrder); !slices.IsSorted(keys) {
		t.Errorf("out of order: %q", keys)
	}
}

func TestWithoutAProfile(t *testing.T) {
	const mrk = "=LDR  00000nam\n=001  7\n=245  00$aMoths.\n=500  \\\\$aSigned.$5DLC\n=502  \\\\$aThesis.\n=943  \\\\$dhttps://example.org/a$qJOURNAL"
	for name, want := range map[string]string{
		"id":             `"7"`,
		"institution":    `["local"]`,
		"note_local":     `[{"value":"Signed."}]`,
		"resource_type":  `["Book","Thesis/Dissertation"]`,
		"physical_media": `["Print","Online"]`,
		"url":            `["{'marc_source':'943','type':'fulltext','href':'https://example.org/a','restricted':'false'}"]`,
	} {
		if got := fieldOf(t, newConverter(t, ""), mrk, name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestAnErrorNamesRecordAndRule(t *testing.T) {
	_, err := newConverter(t, "testdata/profile").Convert(parseMRK(t, "=LDR  00000nz\n=001  7"))
	const want = "TOWN7: field resource_type: leader/06 says that this is an authority record, not a bibliographic record"
	if _, ok := errors.AsType[*RuleError](err); !ok || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestExplain(t *testing.T) {
	record := parseMRK(t, "=001  7\n=245  00$aEmma.\n=500  \\\\$aTheirs.$5DLC\n=940  \\\\$d0$hPR4034$p1")
	explanation, err := newConverter(t, "testdata/profile").Explain(record)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"# TOWN7\n",
		"title_sort: \"emma\"\n    =245  00$aEmma.\nshort_title",
		"shelfkey: \"lc:PR.4034\"\n    =940  \\\\$d0$hPR4034$p1\nreverse",
		"another library:\n    =500  \\\\$aTheirs.$5DLC\n",
	} {
		if !strings.Contains(explanation.String(), want) {
			t.Errorf("%q is not in\n%s", want, explanation)
		}
	}
}

// checkConverts holds for any bibliographic record, however damaged.
func checkConverts(t rapid.TB, c Converter, record *marc.Record) {
	if otherFormats[marc.Fixed(record.Leader).At(6)] != "" {
		return
	}
	document, err := c.Convert(record)
	if err != nil || !json.Valid(document.JSON) || document.ID == "" || slices.Contains(document.JSON, '\n') {
		t.Fatalf("%s: %v", document.JSON, err)
	}
	explanation, err := c.Explain(record)
	for _, f := range explanation.Fields {
		if want := gjson.GetBytes(document.JSON, f.Name).Raw; string(f.JSON) != want {
			t.Fatalf("%s is explained as %s but converted to %s", f.Name, f.JSON, want)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnyRecordConverts(t *testing.T) {
	c := newConverter(t, "testdata/profile")
	all := parseMRK(t, strings.ReplaceAll(marcLines(strings.Join(ruleCases(t), "\n")), "=LDR", "=006")).Fields
	someText := rapid.StringMatching(`[ (\[]?[A-Za-z0-9ué書 ]{0,5}[ .,:/)]{0,2}`)
	rapid.Check(t, func(t *rapid.T) {
		record := &marc.Record{Leader: rapid.StringMatching(`[a-t ]{0,24}`).Draw(t, "leader")}
		for _, f := range rapid.SliceOfN(rapid.SampledFrom(all), 0, 40).Draw(t, "fields") {
			f.Value = f.Value[:rapid.IntRange(0, len(f.Value)).Draw(t, "length")]
			f.Subfields = slices.Clone(f.Subfields[rapid.IntRange(0, len(f.Subfields)).Draw(t, "dropped"):])
			for i := range f.Subfields {
				f.Subfields[i].Value = someText.Draw(t, "value")
			}
			record.Fields = append(record.Fields, f)
		}
		checkConverts(t, c, record)
	})
}

func FuzzConvert(f *testing.F) {
	for _, text := range ruleCases(f) {
		f.Add(marcLines(text) + "\n")
	}
	c := newConverter(f, "testdata/profile")
	f.Fuzz(func(t *testing.T, text string) {
		for record, err := range marc.ReadMRK(t.Context(), strings.NewReader(text)) {
			if err == nil {
				checkConverts(t, c, record)
			}
		}
	})
}

func FuzzAProfileIsRefusedOrConverts(f *testing.F) {
	f.Add("extends: koha\nrules:\n- {copy: 590a, to: 500a}\n- {drop: '650', when: {field: 650a, matches: ^Old}}\n- {lookup: 952b, table: {CPL: Central}}\n")
	f.Add("institution: town\nrules:\n- {move: 590a, to: 245b}\n- {replace: 008/35-37, pattern: dan, with: eng}\n")
	const text = "=LDR  00000nam a2200000 a 4500\n=001  1\n=008  270101s2027    dk            000 0 dan d\n=245  10$aTides\n=590    $aOurs\n=650   0$aOld\n=952    $bCPL\n=999    $c1\n"
	f.Fuzz(func(t *testing.T, settings string) {
		profile, err := ParseProfile(settings)
		if err != nil {
			return
		}
		for record, err := range marc.ReadMRK(t.Context(), strings.NewReader(text)) {
			if err != nil {
				t.Fatal(err)
			}
			if document, err := (Converter{Profile: profile}).Convert(record); err == nil && !json.Valid(document.JSON) {
				t.Errorf("the Argot is %s", document.JSON)
			}
		}
	})
}

package format_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

const mrkStart = "=LDR  00000nam a2200000 a 4500\n=245  10$aT\n"

// crowded are records in which one small part is repeated.
var crowded = map[string]struct{ start, part, end, refusal string }{
	"BibTeX names":    {"@book{k, title = {T}, author = {", "a and ", "b}}\n", "names, terms"},
	"BibTeX keywords": {"@book{k, title = {T}, keywords = {", "a,", "b}}\n", "names, terms"},
	"BibTeX fields":   {"@book{k, title = {T}", ",a=1", "}\n", "values in one record"},
	"RIS lines":       {"TY  - JOUR\nTI  - T\n", "AU  - a\n", "ER  - \n", "values in one record"},
	"CSV names":       {"title,authors,year\nT,", "a;", "b,2001\n", "names, terms"},
	"CSV list":        {"title,authors,year\nT,\"[", "'a', ", "'b']\",2001\n", "names, terms"},
	"CSV cells":       {"title,authors,year\nT,a,2001", ",", "\n", "values in one record"},
	"BibJSON names":   {`[{"title": "T", "author": "`, "a;", `b"}]`, "names, terms"},
	"BibJSON values":  {`[{"title": "T", "author": [`, `"a",`, `"b"]}]`, "values in one record"},
	"CSL names":       {`[{"title": "T", "issued": {"date-parts": [[2001]]}, "author": ["`, "a;", `b"]}]`, "names, terms"},
	"MARC fields":     {mrkStart, "=700  1\\$aa\n", "\n", "values in one record"},
	"MARC subfields":  {mrkStart + "=650  \\0", "$aa", "\n", "values in one record"},
}

func TestACrowdedRecordIsRefusedBeforeItIsBuilt(t *testing.T) {
	const size, usual = 8 << 20, 15_000
	for name, c := range crowded {
		t.Run(name, func(t *testing.T) {
			parse := func(count int) []string {
				return formatstest.Describe(format.Parse(t.Context(), strings.NewReader(c.start+strings.Repeat(c.part, count)+c.end), format.Options{}))
			}
			if got := parse(usual); len(got) != 1 || !strings.Contains(got[0], `"title":"T"`) {
				t.Errorf("with %d parts: %.200q", usual, got)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			got := parse(size / len(c.part))
			runtime.ReadMemStats(&after)
			if len(got) != 1 || !strings.Contains(got[0], "over the limit") || !strings.Contains(got[0], c.refusal) {
				t.Errorf("got %.200q, want a refusal for the %s", got, c.refusal)
			}
			if spent := after.TotalAlloc - before.TotalAlloc; spent > 45*size {
				t.Errorf("refusing %d MB took %d MB", size>>20, spent>>20)
			}
		})
	}
}

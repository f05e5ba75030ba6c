package query_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

func spell(spans []query.Span) (text string) {
	for _, span := range spans {
		if span.Matches {
			span.Text = "[" + span.Text + "]"
		}
		text += span.Text
	}
	return text
}

func highlighter(text string) *query.Highlighter {
	return query.NewHighlighter(query.Parse(text, nil).Root)
}

func TestWhatIsIgnoredIsTold(t *testing.T) {
	prose := strings.Repeat("ebb and flow ", 12)
	for text, want := range map[string]string{
		`(tides OR "tidal flats") -year:1990.. astro* C++`: "[]",
		"tides) moon":                        "[{) UNMATCHED}]",
		"wom?n tides~2 year:soon":            "[{wom?n UNSUPPORTED} {tides~2 UNSUPPORTED} {year: UNSUPPORTED}]",
		"a* b* c* d* e* f* g* h* i*":         "[{i* PAST_LIMIT}]",
		strings.Repeat("ebb ", 500):          "[]",
		strings.Repeat("ebb ", 500) + "moon": "[{moon PAST_LIMIT}]",
		prose + "is NOT at -0.5":             "[{NOT IN_PROSE} {-0.5 IN_PROSE}]",
	} {
		if got := fmt.Sprint(query.Parse(text, nil).Ignored); got != want {
			t.Errorf("%.50s: got %s, want %s", text, got, want)
		}
	}
}

func TestHighlight(t *testing.T) {
	for _, c := range []struct{ query, text, want string }{
		{"soren vaerk*", "Om Søren og hans Værker.", "Om [Søren] og hans [Værker]."},
		{`"tidal flats" -flats`, "Flats, tidal flats", "Flats, [tidal flats]"},
		{"the sister email", "The sisters' e-mail", "The [sisters' e-mail]"},
		{"author:holm", "Holm", "Holm"},
		{"東京", "大東京の歴史", "大[東京]の歴史"},
	} {
		if got := spell(highlighter(c.query).Highlight(c.text, query.Title)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.query, got, c.want)
		}
	}
	long := strings.Repeat("ebb ", 50) + "moon" + strings.Repeat(" flow", 50)
	want := "… " + strings.Repeat("ebb ", 10) + "[moon]" + strings.Repeat(" flow", 25) + " …"
	if got := spell(highlighter("moon").Excerpt(long, query.Text)); got != want {
		t.Errorf("the excerpt is %s", got)
	}
}

func FuzzHighlightKeepsTheText(f *testing.F) {
	f.Add(`title:"ebb and" OR fl* -x year:..`, "Ebb and flow")
	f.Fuzz(func(t *testing.T, typed, text string) {
		var joined strings.Builder
		for _, span := range highlighter(typed+" "+query.FromCQL(typed)).Highlight(text, query.Title) {
			joined.WriteString(span.Text)
		}
		if joined.String() != text {
			t.Errorf("%q became %q", text, &joined)
		}
	})
}

func TestTheBoxesOfAFormStayApart(t *testing.T) {
	for got, want := range map[string]string{
		query.Phrase(` “tidal”  flats"`):              `"tidal flats"`,
		query.AnyOf(`moth OR "tiger moth" (bee`):      `(moth OR "tiger moth" OR bee)`,
		query.NoneOf(`car -van title:"red bus NOT`):   `-car -van -title:"red bus NOT"`,
		query.InField("author", "Holm"):               "author:Holm",
		query.InField("title", `a) OR (b "c d`):       `title:(a OR ( b "c d"))`,
		query.InField("title", "f(x"):                 "title:(f(x )",
		query.InField("title", " ") + query.AnyOf(""): "",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

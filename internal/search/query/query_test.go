package query_test

import (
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

func TestHighlight(t *testing.T) {
	for _, c := range []struct{ query, text, want string }{
		{"soren vaerk*", "Om Søren og hans Værker.", "Om [Søren] og hans [Værker]."},
		{`"tidal flats" -flats`, "Flats, tidal flats", "Flats, [tidal flats]"},
		{"author:holm", "Holm", "Holm"},
		{"東京", "大東京の歴史", "大[東京]の歴史"},
	} {
		if got := spell(query.Parse(c.query).Highlight(c.text, query.Title)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.query, got, c.want)
		}
	}
	long := strings.Repeat("ebb ", 50) + "moon" + strings.Repeat(" flow", 50)
	want := "… " + strings.Repeat("ebb ", 10) + "[moon]" + strings.Repeat(" flow", 25) + " …"
	if got := spell(query.Parse("moon").Excerpt(long, query.Text)); got != want {
		t.Errorf("the excerpt is %s", got)
	}
}

func FuzzHighlightKeepsTheText(f *testing.F) {
	f.Add(`title:"ebb and" OR fl* -x year:..`, "Ebb and flow")
	f.Fuzz(func(t *testing.T, typed, text string) {
		var joined strings.Builder
		for _, span := range query.Parse(typed+" "+query.FromCQL(typed)).Highlight(text, query.Title) {
			joined.WriteString(span.Text)
		}
		if joined.String() != text {
			t.Errorf("%q became %q", text, &joined)
		}
	})
}

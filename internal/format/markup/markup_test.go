package markup_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/shelfwire/shelfwire/internal/format/markup"
)

var cases = map[string]string{
	`<h2>A</h2><h3 lang="da">B</h3>`:                             `<h2>A</h2><h3 lang="da">B</h3>`,
	`<table><tr><th scope="col" colspan="2">A</th></tr></table>`: `<table><tr><th scope="col" colspan="2">A</th></tr></table>`,
	`<a href="tel:+4512345678" target="_blank">A</a>`:            `<a href="tel:+4512345678" target="_blank">A</a>`,
	`<img src="/files/a.png" alt="Æbler & pærer!">`:              `<img src="/files/a.png" alt="Æbler &amp; pærer!">`,
	`<p style="position:fixed" class="x" id="y" onclick="z">A`:   `<p>A`,
	`<script>alert(1)</script><iframe src="/"></iframe>A`:        `A`,
	`<a href=" jav&#x09;ascript:alert(1)">A</a>`:                 `A`,
	`<img src="data:image/svg+xml,x"><form><input></form>`:       ``,
	`1 < 2 &amp; 3`: `1 &lt; 2 &amp; 3`,
}

func TestSanitize(t *testing.T) {
	for input, want := range cases {
		if got := markup.Sanitize(input); got != want {
			t.Errorf("%s\n got %s\nwant %s", input, got, want)
		}
	}
}

func FuzzSanitize(f *testing.F) {
	for input := range cases {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		once := markup.Sanitize(input)
		if twice := markup.Sanitize(once); twice != once {
			t.Errorf("a second pass changed %q to %q", once, twice)
		}
		for tokens := html.NewTokenizer(strings.NewReader(once)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			for _, attribute := range token.Attr {
				if strings.HasPrefix(attribute.Key, "on") || (attribute.Key == "href" && strings.HasPrefix(strings.ToLower(attribute.Val), "javascript:")) {
					t.Errorf("%q can run", once)
				}
			}
		}
	})
}

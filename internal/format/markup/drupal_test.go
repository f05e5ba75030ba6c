package markup_test

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

func TestMarkupBecomesWhatDrupalShows(t *testing.T) {
	const basic, goBody, title = content.FormatBasic, content.FormatGoBody, content.FormatUnderlinedTitle
	for _, c := range []struct{ format, in, want string }{
		{basic, `<p>As <em>it</em> is<br/>&#39;</p><p></p>`, `<p>As <em>it</em> is<br/>&#39;</p><p></p>`},
		{basic, `<h1>A</h1><h4>B</h4><p><b>c</b> <i>d</i> <u>e</u> <span>&lt;f</span></p>`, `<h2>A</h2><h3>B</h3><p><strong>c</strong> <em>d</em> <em>e</em> &lt;f</p>`},
		{basic, `<p>H<sub>2</sub>O, 10<sup>-6</sup>, 1<sup>st</sup>, <q>so</q> <del>50</del></p>`, "<p>H₂O, 10⁻⁶, 1st, “so” 5\u03360\u0336</p>"},
		{basic, "<div>a<p>b</p>c</div><div>d</div><hr><pre>e\nf</pre>", `<p>a</p><p>b</p><p>c</p><p>d</p><p>e<br>f</p>`},
		{basic, `<dl><dt>a</dt><dd>b</dd></dl>`, `<h3>a</h3><p>b</p>`},
		{basic, `<p>a <b>b<img src="/own" alt="A">c</b></p>`, `<p>a <strong>b</strong></p>[A]<p><strong>c</strong></p>`},
		{basic, `<figure><img src="/own" alt="A"><figcaption>b</figcaption></figure>`, `[A]<p>b</p>`},
		{basic, `<ol><li>a<img src="/own" alt="A"></li><li>b</li></ol>c`, `<ol><li>a</li><li>b</li></ol>[A]c`},
		{basic, `<table><tr><td></td><td><b>a</b></td></tr></table>`, `<table><tbody><tr><td></td><td><strong>a</strong></td></tr></tbody></table>`},
		{basic, `<p><img src="https://example.org/a?b&amp;c" alt="A"></p>`, `<p><a href="https://example.org/a?b&amp;c">A</a></p>`},
		{goBody, `<blockquote><u>a</u></blockquote><table><tr><th>b</th><td>c</td></tr></table>`, `<p><u>a</u></p><p>b | c</p>`},
		{title, `<h2>Read <u>more</u> <a href="/x"><b>now</b></a></h2>`, `<p>Read <u>more</u> now</p>`},
		{"full_html", `<b>a</b>`, `<strong>a</strong>`},
	} {
		format, parts := markup.ForDrupal(content.Text{Format: c.format, Value: c.in}, func(p markup.Picture) bool { return p.Source == "/own" })
		var got strings.Builder
		for _, part := range parts {
			got.WriteString(part.HTML)
			if part.Picture != nil {
				got.WriteString("[" + part.Picture.Alt + "]")
			}
		}
		if got.String() != c.want || format != strings.Replace(c.format, "full_html", basic, 1) {
			t.Errorf("%s\ngave %s in %s\nwant %s", c.in, &got, format, c.want)
		}
	}
}

package public

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

// Stored markup is sanitised but may be unbalanced. It is parsed and written again,
// so that it cannot close the page's own elements.

// prose shows running text.
func (v view) prose(text *content.Text) templ.Component {
	if text == nil {
		return templ.NopComponent
	}
	root := parse(text)
	for _, n := range slices.Collect(root.Descendants()) {
		switch n.DataAtom {
		case atom.H1:
			n.Data = "h2"
		case atom.A:
			if id, err := uuid.Parse(strings.TrimPrefix(v.pathOf(markup.Attribute(n.Attr, "href")), "/node/")); err == nil && v.Targets[id].Location == editorial.Nowhere {
				n.Data, n.Attr = "span", nil
			}
		case atom.Img:
			v.adaptImage(n)
		case atom.Table:
			// It scrolls on a phone, and a keyboard must be able to do that.
			n.Attr = append(n.Attr, html.Attribute{Key: "tabindex", Val: "0"})
		}
	}
	class := "prose"
	if !text.IsHTML() {
		class = "plain"
	}
	root.Attr = []html.Attribute{{Key: "class", Val: class}}
	return rendered(root)
}

// phrase shows text inside a heading, with its emphasis and nothing else.
func phrase(text *content.Text) templ.Component {
	root := parse(text)
	root.Data = "span"
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && !slices.Contains([]atom.Atom{atom.U, atom.Em, atom.I, atom.Strong, atom.B, atom.Br}, n.DataAtom) {
			n.Data, n.Attr = "span", nil
		}
	}
	return rendered(root)
}

// standfirst is the subtitle, or else the teaser unless the text begins with it, as an importer's does.
func (v view) standfirst() string {
	teaser := v.Teaser()
	if len(v.Paragraphs) == 0 || v.Paragraphs[0].TextBody == nil || firstOf(teaser.Subtitle) != "" {
		return firstOf(teaser.Subtitle, teaser.TeaserText)
	}
	var body strings.Builder
	for n := range parse(&v.Paragraphs[0].TextBody.Body).Descendants() {
		if n.Type == html.TextNode {
			body.WriteString(n.Data)
		}
	}
	unspaced := func(text string) string { return strings.Join(strings.Fields(text), "") }
	if strings.HasPrefix(unspaced(body.String()), unspaced(strings.TrimSuffix(firstOf(teaser.TeaserText), "…"))) {
		return ""
	}
	return firstOf(teaser.TeaserText)
}

// parse gives a div that holds the text. Markup too deep to parse is shown as it is written.
func parse(text *content.Text) *html.Node {
	root := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	children := []*html.Node{{Type: html.TextNode, Data: text.Value}}
	if text.IsHTML() {
		if parsed, err := html.ParseFragment(strings.NewReader(text.Value), root); err == nil {
			children = parsed
		}
	}
	for _, child := range children {
		root.AppendChild(child)
	}
	return root
}

// adaptImage turns a picture on another server, which the content policy bars, into a link.
func (v view) adaptImage(n *html.Node) {
	source, alt := markup.Attribute(n.Attr, "src"), markup.Attribute(n.Attr, "alt")
	if path, _, _ := strings.Cut(v.pathOf(source), "?"); content.Portable(path) {
		n.Attr = []html.Attribute{{Key: "src", Val: content.ScaledPath(path, usualWidth)}, {Key: "alt", Val: alt}, {Key: "loading", Val: "lazy"}}
		return
	}
	n.Data, n.Attr = "a", []html.Attribute{{Key: "href", Val: source}}
	n.AppendChild(&html.Node{Type: html.TextNode, Data: cmp.Or(alt, source)})
}

// pathOf makes one of this server's own addresses a path, as it is on a page. The API has them whole.
func (v view) pathOf(address string) string {
	if path, ok := strings.CutPrefix(address, v.publicURL+"/"); ok {
		return "/" + path
	}
	return address
}

func rendered(n *html.Node) templ.Component {
	var out strings.Builder
	err := html.Render(&out, n)
	return templ.Raw(out.String(), err)
}

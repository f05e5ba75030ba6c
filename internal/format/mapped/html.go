package mapped

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

// NewHTML makes the format whose expressions are CSS selectors.
func NewHTML(c listing.Settings) (listing.Format, error) { return newReader(c, css{}) }

type css struct{}

// A selector is CSS with two additions: "a@href" is an attribute, and "^h2" is the
// last h2 that begins before the item. "." and "@id" mean the item itself.
type selector struct {
	cascadia.Matcher // nil for the item itself
	attribute        string
	above            bool
}

var selectorSyntax = regexp.MustCompile(`(?s)^\s*(\^?)\s*(.*?)\s*(?:@([\w:.-]+))?\s*$`)

func (css) Extension() string { return "html" }

func (css) Compile(expression string) (s selector, err error) {
	m := selectorSyntax.FindStringSubmatch(expression)
	s.above, s.attribute = m[1] != "", strings.ToLower(m[3])
	if s.above || m[2] != "" && m[2] != "." {
		if s.Matcher, err = cascadia.ParseGroup(m[2]); err != nil {
			return s, fmt.Errorf("%q is not a CSS selector: %w", expression, err)
		}
	}
	return s, nil
}

func (s selector) matches(n *html.Node) bool {
	return n.Type == html.ElementNode && (s.Matcher == nil || s.Match(n))
}

// within gives the first match below item, or else item if that matches, or nil.
func (s selector) within(item *html.Node) *html.Node {
	if s.Matcher != nil {
		if found := cascadia.Query(item, s.Matcher); found != nil {
			return found
		}
	}
	if s.matches(item) {
		return item
	}
	return nil
}

// ParseHTML reads a page, unless it has more than listing.MaxNodes.
func ParseHTML(text string) (*html.Node, error) {
	if hasTooManyNodes(text) {
		return nil, listing.ErrTooManyNodes
	}
	return html.Parse(strings.NewReader(text))
}

func (css) Filter(_ context.Context, raw *listing.Download, drops []selector, next *selector) (page listing.Page, err error) {
	text, err := raw.Text()
	if err != nil {
		return page, err
	}
	if !strings.Contains(text, "<") {
		return page, raw.Unexpected("a web page")
	}
	doc, err := ParseHTML(text)
	if err != nil {
		return page, err
	}
	if next != nil {
		page.Next = next.value(next.within(doc), linkField)
	}
	// Comments, scripts and styles are where pages keep their nonces and build times.
	var unwanted []*html.Node
	for n := range doc.Descendants() {
		dropped := n.Type == html.CommentNode || n.DataAtom == atom.Script || n.DataAtom == atom.Style
		for _, drop := range drops {
			if drop.matches(n) {
				dropped = dropped || drop.attribute == ""
				n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == drop.attribute })
			}
		}
		if dropped {
			unwanted = append(unwanted, n)
		}
	}
	for _, n := range unwanted {
		n.Parent.RemoveChild(n)
	}
	body := bytes.NewBuffer(make([]byte, 0, len(text)+bytes.MinRead))
	err = html.Render(body, doc)
	page.Body = body.Bytes()
	return page, err
}

var baseElement = selector{Matcher: cascadia.MustCompile("base[href]"), attribute: "href"}

func (css) Rows(_ context.Context, page listing.Page, items selector, fields map[field]selector, add func(row) error) error {
	doc, err := html.Parse(bytes.NewReader(page.Body))
	if err != nil {
		return err
	}
	base, err := page.Base.Parse(baseElement.value(baseElement.within(doc), linkField))
	if err != nil {
		base = page.Base
	}
	var above [fieldCount]string
	for n := range doc.Descendants() {
		for f, s := range fields {
			if s.above && s.matches(n) {
				above[f] = s.value(n, f)
			}
		}
		if !items.matches(n) {
			continue
		}
		r := row{values: above, base: base, isHTML: fields[descriptionField].attribute == ""}
		for f, s := range fields {
			if !s.above {
				r.values[f] = s.value(s.within(n), f)
			}
		}
		if err := add(r); err != nil {
			return err
		}
	}
	return nil
}

// value gives what an element says for a field. n may be nil.
func (s selector) value(n *html.Node, f field) string {
	switch {
	case n == nil:
		return ""
	case s.attribute != "":
		return markup.Attribute(n.Attr, s.attribute)
	case f.isFlag():
		return "true"
	case f == descriptionField:
		return inner(n)
	}
	var exact string
	switch f {
	case linkField:
		exact = markup.Attribute(n.Attr, "href")
	case publishedField, dateField, startField, endField:
		exact = markup.Attribute(n.Attr, "datetime")
	}
	return cmp.Or(exact, markup.Attribute(n.Attr, "content"), listing.PlainText(inner(n)))
}

func inner(n *html.Node) string {
	var out strings.Builder
	for child := range n.ChildNodes() {
		_ = html.Render(&out, child) // a parsed tree always renders
	}
	return out.String()
}

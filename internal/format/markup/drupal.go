package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"

	xhtml "golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/shelfwire/shelfwire/content"
)

// drupalTags are the elements that each of Drupal's text formats shows. It strips the others.
var drupalTags = map[string][]string{
	content.FormatBasic:           strings.Fields("br p h2 h3 strong em blockquote a ul ol li table tr td th thead tbody tfoot caption"),
	content.FormatGoBody:          strings.Fields("br p h2 h3 strong em u a ul ol li"),
	content.FormatUnderlinedTitle: strings.Fields("br p u"),
}

// nearest gives the element that says most nearly the same as one that Drupal strips.
var nearest = map[string]string{
	"b": "strong", "mark": "strong", "i": "em", "cite": "em", "u": "em", "ins": "em",
	"h1": "h2", "h4": "h3", "h5": "h3", "h6": "h3", "dt": "h3",
}

var blockTags = strings.Fields("p div hr h1 h2 h3 h4 h5 h6 blockquote pre figure figcaption ul ol li dl dt dd table thead tbody tfoot tr caption")

// Sanitised markup escapes every other angle bracket, so this is exact.
var tagName = regexp.MustCompile(`</?([a-z0-9]+)`)

// A Picture is one that stood in running text.
type Picture struct{ Source, Alt, Title string }

// A Part is a stretch of markup, or a picture.
type Part struct {
	HTML    string
	Picture *Picture
}

// ForDrupal rewrites sanitised markup with the elements that Drupal's format of the same
// name shows, and gives that format. Drupal shows no picture in text: those that lift picks
// become parts of their own, and the others links.
func ForDrupal(text content.Text, lift func(Picture) bool) (format string, parts []Part) {
	format = text.Format
	if drupalTags[format] == nil {
		format = content.FormatBasic
	}
	w := &drupalWriter{shown: drupalTags[format], lift: lift}
	stripped := func(match []string) bool { return !w.shows(match[1]) }
	if !slices.ContainsFunc(tagName.FindAllStringSubmatch(text.Value, -1), stripped) {
		return format, []Part{{HTML: text.Value}}
	}
	root := &xhtml.Node{Type: xhtml.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := xhtml.ParseFragment(strings.NewReader(text.Value), root)
	if err != nil {
		return format, []Part{{HTML: text.Value}} // too deep to parse, so Drupal strips it
	}
	for _, n := range nodes {
		w.node(n)
	}
	w.endPart()
	return format, w.parts
}

// A drupalWriter writes a start tag only when something comes to stand in it. It can
// therefore close all open elements before a picture, and leave none empty after it.
type drupalWriter struct {
	shown []string
	lift  func(Picture) bool

	parts []Part
	out   strings.Builder
	open  []openElement
	// waiting are the pictures in a list or table, which is not to be cut in two.
	waiting []Part
	// struck and preformatted count the open elements that change how text is written.
	struck, preformatted int
}

type openElement struct {
	name       string
	attributes []xhtml.Attribute
	written    bool
}

func (w *drupalWriter) shows(name string) bool { return slices.Contains(w.shown, name) }

func (w *drupalWriter) isOpen(names ...string) bool {
	return slices.ContainsFunc(w.open, func(e openElement) bool { return slices.Contains(names, e.name) })
}

func (w *drupalWriter) node(n *xhtml.Node) {
	switch {
	case n.Type == xhtml.TextNode:
		w.text(n.Data)
	case n.DataAtom == atom.Br:
		w.write("<br>")
	case n.DataAtom == atom.Img:
		w.picture(Picture{Source: Attribute(n.Attr, "src"), Alt: Attribute(n.Attr, "alt"), Title: Attribute(n.Attr, "title")})
	case w.shows(n.Data):
		w.element(n.Data, n)
	case w.shows(nearest[n.Data]):
		w.element(nearest[n.Data], n)
	default:
		w.substitute(n)
	}
}

func (w *drupalWriter) children(n *xhtml.Node) {
	for child := range n.ChildNodes() {
		w.node(child)
	}
}

func (w *drupalWriter) element(name string, n *xhtml.Node) {
	w.push(name, n.Attr)
	if name == "td" || name == "th" {
		w.write("") // an empty cell keeps the columns in line
	}
	w.children(n)
	w.pop()
}

// substitute says with characters and paragraphs what an element said.
func (w *drupalWriter) substitute(n *xhtml.Node) {
	switch n.DataAtom {
	case atom.Sub:
		w.script(n, subscripts)
	case atom.Sup:
		w.script(n, superscripts)
	case atom.Q:
		w.text("“")
		w.children(n)
		w.text("”")
	case atom.S, atom.Del:
		w.struck++
		w.children(n)
		w.struck--
	case atom.Pre:
		w.preformatted++
		w.paragraphs(n)
		w.preformatted--
	case atom.Td, atom.Th:
		if hasEarlierElement(n) {
			w.text(" | ")
		}
		w.children(n)
	default:
		if isBlock(n) {
			w.paragraphs(n)
		} else {
			w.children(n)
		}
	}
}

// paragraphs writes a block's children, with a paragraph around each run of those that are not blocks.
func (w *drupalWriter) paragraphs(n *xhtml.Node) {
	for child := n.FirstChild; child != nil; {
		if isBlock(child) {
			w.node(child)
			child = child.NextSibling
			continue
		}
		w.push("p", nil)
		for ; child != nil && !isBlock(child); child = child.NextSibling {
			w.node(child)
		}
		w.pop()
	}
}

var (
	subscripts   = runeMap("0123456789+-−=()aeoxn", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓₙ")
	superscripts = runeMap("0123456789+-−=()in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁱⁿ")
)

func runeMap(from, to string) map[rune]rune {
	pairs, targets := map[rune]rune{}, []rune(to)
	for i, r := range []rune(from) {
		pairs[r] = targets[i]
	}
	return pairs
}

// script writes lowered or raised text in Unicode's own characters, if it has them all: 10⁶ is not 106.
func (w *drupalWriter) script(n *xhtml.Node, characters map[rune]rune) {
	for part := range n.Descendants() {
		if part.Type == xhtml.TextNode && !strings.ContainsFunc(part.Data, func(r rune) bool { return characters[r] == 0 }) {
			part.Data = strings.Map(func(r rune) rune { return characters[r] }, part.Data)
		}
	}
	w.children(n)
}

// longStroke strikes out the character before it. Without it, text that was taken back would read as true.
const longStroke = "\u0336"

func (w *drupalWriter) text(text string) {
	if strings.TrimSpace(text) == "" {
		if w.out.Len() > 0 {
			w.out.WriteString(text)
		}
		return
	}
	if w.struck > 0 {
		text = strings.Join(strings.Split(text, ""), longStroke) + longStroke
	}
	text = html.EscapeString(text)
	if w.preformatted > 0 {
		text = strings.ReplaceAll(text, "\n", "<br>")
	}
	w.write(text)
}

func (w *drupalWriter) picture(p Picture) {
	if w.lift(p) {
		w.waiting = append(w.waiting, Part{Picture: &p})
		w.placePictures()
		return
	}
	label := p.Alt
	if strings.TrimSpace(label) == "" {
		label = p.Source
	}
	if p.Source == "" || !w.shows("a") || w.isOpen("a") {
		w.text(label)
		return
	}
	w.push("a", []xhtml.Attribute{{Key: "href", Val: p.Source}})
	w.text(label)
	w.pop()
}

func (w *drupalWriter) placePictures() {
	if w.waiting == nil || w.isOpen("ul", "ol", "table") {
		return
	}
	w.endPart()
	w.parts = append(w.parts, w.waiting...)
	w.waiting = nil
}

func (w *drupalWriter) push(name string, attributes []xhtml.Attribute) {
	w.open = append(w.open, openElement{name: name, attributes: attributes})
}

func (w *drupalWriter) pop() {
	last := len(w.open) - 1
	w.close(&w.open[last])
	w.open = w.open[:last]
	w.placePictures()
}

func (w *drupalWriter) close(e *openElement) {
	if e.written {
		w.out.WriteString("</" + e.name + ">")
		e.written = false
	}
}

func (w *drupalWriter) write(markup string) {
	for i := range w.open {
		if e := &w.open[i]; !e.written {
			w.out.WriteString(xhtml.Token{Type: xhtml.StartTagToken, Data: e.name, Attr: e.attributes}.String())
			e.written = true
		}
	}
	w.out.WriteString(markup)
}

func (w *drupalWriter) endPart() {
	for i := range slices.Backward(w.open) {
		w.close(&w.open[i])
	}
	if w.out.Len() > 0 {
		w.parts = append(w.parts, Part{HTML: w.out.String()})
		w.out.Reset()
	}
}

func isBlock(n *xhtml.Node) bool {
	return n.Type == xhtml.ElementNode && slices.Contains(blockTags, n.Data)
}

func hasEarlierElement(n *xhtml.Node) bool {
	for n = n.PrevSibling; n != nil; n = n.PrevSibling {
		if n.Type == xhtml.ElementNode {
			return true
		}
	}
	return false
}

// Words gives the text of some markup, without the tags.
func Words(sanitised string) string {
	return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllStringFunc(sanitised, func(tag string) string {
		if name := tagName.FindStringSubmatch(tag)[1]; name == "br" || slices.Contains(blockTags, name) {
			return " "
		}
		return ""
	}))), " ")
}

var anyTag = regexp.MustCompile(`</?[a-z0-9][^>]*>`)

package listing

import (
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var markup = regexp.MustCompile(`(?i)</(?:p|a|b|i|u|em|strong|span|div|li|h\d|td|script)>|<br\s*/?>|<p>|<img\s`)

// LooksLikeHTML tells markup from text in the fields for which sources use both.
func LooksLikeHTML(text string) bool { return strings.Contains(text, "<") && markup.MatchString(text) }

var entity = regexp.MustCompile(`&#?\w+;`)

// Unescape reads the entities that sources leave in plain text, such as &amp;. The
// "&copy" of an address stays.
func Unescape(text string) string { return entity.ReplaceAllStringFunc(text, html.UnescapeString) }

// AsHTML marks up plain text.
func AsHTML(text string) string {
	return "<p>" + strings.NewReplacer("\n\n", "</p><p>", "\n", "<br>").Replace(html.EscapeString(text)) + "</p>"
}

// PlainText gives what a browser would show of markup, a line for each block.
func PlainText(markup string) string {
	var text strings.Builder
	hidden := false
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		switch token.DataAtom {
		case atom.Script, atom.Style:
			hidden = token.Type == html.StartTagToken
		case atom.Br, atom.P, atom.Div, atom.Li, atom.Tr, atom.Dt, atom.Dd, atom.Hr, atom.Blockquote, atom.Pre,
			atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
			text.WriteByte('\n')
		case atom.Td, atom.Th:
			text.WriteByte(' ')
		}
		if token.Type == html.TextToken && !hidden {
			text.WriteString(strings.ReplaceAll(token.Data, "\n", " "))
		}
	}
	var lines []string
	for line := range strings.Lines(text.String()) {
		line = OneLine(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// Resolve gives the web address that link stands for on a page at base, or "".
func Resolve(base *url.URL, link string) string {
	link = strings.TrimSpace(link)
	if link == "" {
		return ""
	}
	if u, err := base.Parse(link); err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" {
		return u.String()
	}
	return ""
}

// ResolveLinks makes the links and pictures in markup lead where they did at base.
func ResolveLinks(base *url.URL, markup string) string {
	var out strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		raw := string(tokens.Raw())
		token := tokens.Token()
		for i, attr := range token.Attr {
			if attr.Key != "href" && attr.Key != "src" {
				continue
			}
			if address := Resolve(base, attr.Val); address != "" {
				token.Attr[i].Val = address
				raw = token.String()
			}
		}
		out.WriteString(raw)
	}
	return out.String()
}

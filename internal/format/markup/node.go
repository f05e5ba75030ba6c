package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Attribute gives the value of one of an element's attributes, or "".
func Attribute(attributes []html.Attribute, name string) string {
	for _, a := range attributes {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// inlineTags may begin or end within a word.
var inlineTags = strings.Fields("a abbr b bdi big cite code del em font i ins mark q s small span strong sub sup time u wbr")

// Opening gives the start of an element's text, with a space around each block in it. It
// stops early, since elements may nest and each be asked.
func Opening(element *html.Node) string {
	var text strings.Builder
	nodesLeft := 150
	var writeChildren func(*html.Node)
	writeChildren = func(parent *html.Node) {
		for n := parent.FirstChild; n != nil && nodesLeft > 0; n = n.NextSibling {
			nodesLeft--
			switch {
			case n.Type == html.TextNode:
				text.WriteString(n.Data)
			case n.Type != html.ElementNode:
			case slices.Contains(inlineTags, n.Data):
				writeChildren(n)
			default:
				text.WriteByte(' ')
				writeChildren(n)
				text.WriteByte(' ')
			}
		}
	}
	writeChildren(element)
	return text.String()
}

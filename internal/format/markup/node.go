package markup

import (
	"strings"

	"golang.org/x/net/html"
)

// Attribute gives the value of an element's attribute, or "".
func Attribute(element *html.Node, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// Opening gives the start of what an element says. It stops early, since elements may
// nest and each be asked.
func Opening(element *html.Node) string {
	var text strings.Builder
	nodesLeft := 150
	for n := range element.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data + " ")
		}
		nodesLeft--
		if nodesLeft == 0 {
			break
		}
	}
	return text.String()
}

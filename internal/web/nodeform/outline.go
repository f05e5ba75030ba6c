package nodeform

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// marks holds what stands for an element's start and end in an outline.
var marks = map[string][2]string{
	"p": {"\n", "\n"}, "div": {"\n", "\n"}, "br": {"\n"}, "hr": {"\n―\n"}, "tr": {"\n", "\n"}, "td": {"", " | "}, "th": {"", " | "},
	"h1": {"\n# ", "\n"}, "h2": {"\n## ", "\n"}, "h3": {"\n### ", "\n"}, "h4": {"\n#### ", "\n"}, "li": {"\n• ", "\n"}, "blockquote": {"\n> ", "\n"},
	"strong": {"*", "*"}, "b": {"*", "*"}, "em": {"/", "/"}, "i": {"/", "/"}, "u": {"_", "_"}, "s": {"~", "~"},
}

var lineBreaks = regexp.MustCompile(`\s*\n\s*`)

// outline gives markup as plain text in which a change of format or of a link still shows.
func outline(markup string) string {
	var out strings.Builder
	var target string
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			out.WriteString(token.Data)
		case html.StartTagToken, html.SelfClosingTagToken:
			out.WriteString(marks[token.Data][0])
			switch token.Data {
			case "a":
				target = attributes(token)
			case "img":
				out.WriteString(attributes(token))
			}
		case html.EndTagToken:
			out.WriteString(marks[token.Data][1])
			if token.Data == "a" {
				out.WriteString(target)
			}
		}
	}
	return lineBreaks.ReplaceAllString(out.String(), "\n")
}

func attributes(token html.Token) string {
	var values []string
	for _, a := range token.Attr {
		if a.Key != "rel" {
			values = append(values, a.Val)
		}
	}
	return " [" + strings.Join(values, " ") + "]"
}

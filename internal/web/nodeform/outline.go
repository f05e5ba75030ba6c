package nodeform

import (
	"context"
	"regexp"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/net/html"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/markup"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// marks holds what stands for an element's start and end in an outline.
var marks = map[string][2]string{
	"p": {"\n", "\n"}, "div": {"\n", "\n"}, "br": {"\n"}, "hr": {"\n―\n"}, "tr": {"\n", "\n"}, "td": {"", " | "}, "th": {"", " | "},
	"h1": {"\n# ", "\n"}, "h2": {"\n## ", "\n"}, "h3": {"\n### ", "\n"}, "h4": {"\n#### ", "\n"}, "li": {"\n• ", "\n"}, "blockquote": {"\n> ", "\n"},
	"strong": {"*", "*"}, "b": {"*", "*"}, "em": {"/", "/"}, "i": {"/", "/"}, "u": {"_", "_"}, "s": {"~", "~"},
}

var lineBreaks = regexp.MustCompile(`\s*\n\s*`)

// outline gives markup as plain text in which a change of format or of a link still shows. Its pictures follow that.
func outline(ctx context.Context, at slot, body string) []line {
	var out strings.Builder
	var target string
	var pictures []line
	for tokens := html.NewTokenizer(strings.NewReader(body)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			out.WriteString(token.Data)
		case html.StartTagToken, html.SelfClosingTagToken:
			out.WriteString(marks[token.Data][0])
			switch token.Data {
			case "a":
				target = " [" + destination(ctx, at, markup.Attribute(token.Attr, "href"))
				if markup.Attribute(token.Attr, "target") != "" {
					target += ", " + lang.T(ctx, "Open in a new tab")
				}
			case "img":
				out.WriteString(" [" + strings.TrimSpace(lang.T(ctx, "Picture")+" "+markup.Attribute(token.Attr, "alt")) + "]")
				pictures = append(pictures, pictureLine(ctx, markup.Attribute(token.Attr, "src")))
			}
		case html.EndTagToken:
			out.WriteString(marks[token.Data][1])
			if token.Data == "a" {
				out.WriteString(target + "]")
			}
		}
	}
	return append(saying(ctx, at, lineBreaks.ReplaceAllString(out.String(), "\n")), under(ctx, at.label, pictures)...)
}

// destination gives a node's title or a file's name for its address.
func destination(ctx context.Context, at slot, address string) string {
	if id, err := uuid.Parse(strings.TrimPrefix(address, "/node/")); err == nil {
		return reference{&id}.title(ctx, at)
	}
	if hash, ok := content.FileHash(address); ok {
		return strings.TrimPrefix(address, "/files/"+hash+"-")
	}
	return address
}

func pictureLine(ctx context.Context, source string) line {
	l := line{label: lang.T(ctx, "Picture"), text: source}
	if path, _, _ := strings.Cut(source, "?"); content.Portable(path) {
		l.picture = content.ScaledPath(path, blob.Widths[0])
	}
	return l
}

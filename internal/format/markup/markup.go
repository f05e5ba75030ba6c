// Package markup makes a document safe to store and to show.
package markup

import (
	"regexp"
	"strings"

	"github.com/goccy/go-json"
	"github.com/microcosm-cc/bluemonday"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

var policy = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(
		"p", "br", "hr", "div", "span", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "code",
		"strong", "b", "em", "i", "u", "s", "del", "ins", "mark", "small", "sub", "sup", "abbr", "cite", "q",
		"figure", "figcaption")
	p.AllowLists()
	p.AllowTables()
	p.AllowImages()
	p.AllowURLSchemes("http", "https", "mailto", "tel")
	p.RequireNoFollowOnLinks(false)
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("target").Matching(regexp.MustCompile(`^_blank$`)).OnElements("a")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("alt").OnElements("img")
	p.AllowAttrs("title", "lang", "dir").Globally()
	return p
}()

// Sanitize removes from HTML whatever could run or restyle a page. A second
// pass changes nothing, so a site's copy equals the hub's.
func Sanitize(html string) string {
	if isPlain(html) {
		return html
	}
	return policy.Sanitize(html)
}

// plainMarkup is some of what the policy writes exactly as it read it.
var plainMarkup = func() map[string]bool {
	set := map[string]bool{"&amp;": true, "&lt;": true, "&gt;": true, "&#39;": true, "&#34;": true, "<br/>": true}
	for name := range strings.FieldsSeq("p br h2 h3 h4 strong em b i u ul ol li blockquote") {
		set["<"+name+">"], set["</"+name+">"] = true, true
	}
	return set
}()

// isPlain spares most paragraphs the tokenizer, which is a sixth of a sync's work.
func isPlain(html string) bool {
	for {
		i := strings.IndexAny(html, "<>&'\"\r\x00")
		if i < 0 {
			return true
		}
		end := i + 1 + strings.IndexAny(html[i:], ">;")
		if !plainMarkup[html[i:end]] {
			return false
		}
		html = html[end:]
	}
}

// Clean sanitises a document that was written on the server at base, drops that
// server's name from the addresses of files and nodes, and checks the result.
// Every document passes through here on its way to the store.
func Clean(doc *content.Document, base string) error {
	for text := range content.All[*content.Text](doc) {
		if text.IsHTML() {
			text.Value = Sanitize(text.Value)
		}
	}
	for link := range content.All[*content.Link](doc) {
		if link.Internal() {
			link.URL = nil
		}
	}
	doc.RewriteAddresses(func(address string) string {
		if path, ok := strings.CutPrefix(address, base); ok && content.Portable(path) {
			return path
		}
		return address
	})
	if err := doc.Check(); err != nil {
		return err
	}
	var size byteCounter
	if err := json.NewEncoder(&size).EncodeWithOption(doc, json.DisableHTMLEscape()); err != nil {
		return err
	}
	if size > content.MaxDocumentBytes {
		return fault.Reason("it takes %d bytes; the limit is %d", size, content.MaxDocumentBytes)
	}
	return nil
}

type byteCounter int

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

package mapped

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

// formattingTags are those that a parser opens again in each block until they are closed. Of a, there is only ever one.
var formattingTags = strings.Fields("b big code em font i nobr s small strike strong tt u")

// hasTooManyNodes foresees the size of a page's tree, which package html does not bound.
func hasTooManyNodes(markup string) bool {
	// unclosed holds formatting tags as they are written. A parser keeps only a few that are the same.
	type tag struct{ name, written string }
	var unclosed []tag
	const harmless = 8
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for nodes := 0; nodes <= listing.MaxNodes; {
		kind := tokens.Next()
		name, hasAttributes := tokens.TagName()
		switch kind {
		case html.ErrorToken:
			return false
		case html.EndTagToken:
			for i, open := range slices.Backward(unclosed) {
				if open.name == string(name) {
					unclosed = slices.Delete(unclosed, i, i+1)
					break
				}
			}
			continue
		}
		if slices.Contains(formattingTags, string(name)) {
			opened := tag{string(name), string(tokens.Raw())}
			if !slices.Contains(unclosed, opened) {
				unclosed = append(unclosed, opened)
			}
		}
		nodes += 1 + max(0, len(unclosed)-harmless)
		for ; hasAttributes; _, _, hasAttributes = tokens.TagAttr() {
			nodes++
		}
	}
	return true
}

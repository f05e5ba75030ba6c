package peer

import (
	"slices"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/internal/content"
)

// What a shelfwire server has and Drupal lacks.
var (
	ownFields = []string{"origin", "language", "terms", "hash"}
	// Drupal has these on each node type, and not on their interface.
	notOnInterface = []string{"publicationDate", "paragraphs"}
)

func isOwnType(name string) bool { return name == "Term" || content.BeyondBNF(name) }

// drupalQuery is the client's GetNode, cut down to BNF's schema. Its reply therefore
// decodes into the same Go types, and goes through the same mappers.
var drupalQuery = sync.OnceValue(func() string {
	doc, err := parser.ParseQuery(&ast.Source{Input: client.GetNode_Operation})
	if err != nil {
		panic(err) // the text is generated
	}
	doc.Fragments = slices.DeleteFunc(doc.Fragments, func(f *ast.FragmentDefinition) bool { return isOwnType(f.TypeCondition) })
	for _, fragment := range doc.Fragments {
		fragment.SelectionSet = withoutOwn(fragment.SelectionSet)
	}
	node := doc.Fragments.ForName("Remote")
	var shared, moved ast.SelectionSet
	for _, selection := range node.SelectionSet {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			s.SelectionSet = slices.Concat(moved, s.SelectionSet)
		case *ast.Field:
			if slices.Contains(notOnInterface, s.Name) {
				moved = append(moved, s)
				continue
			}
		}
		shared = append(shared, selection)
	}
	node.SelectionSet = shared

	// A fragment that only our own types spread may name a type that Drupal lacks.
	spread := map[string]bool{}
	markSpread(doc, doc.Operations[0].SelectionSet, spread)
	doc.Fragments = slices.DeleteFunc(doc.Fragments, func(f *ast.FragmentDefinition) bool { return !spread[f.Name] })

	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithIndent(" ")).FormatQueryDocument(doc)
	return text.String()
})

func withoutOwn(selections ast.SelectionSet) ast.SelectionSet {
	return slices.DeleteFunc(selections, func(selection ast.Selection) bool {
		switch s := selection.(type) {
		case *ast.Field:
			return slices.Contains(ownFields, s.Name)
		case *ast.InlineFragment:
			return isOwnType(s.TypeCondition)
		}
		return false
	})
}

// markSpread notes the fragments that selections use, directly or through others.
func markSpread(doc *ast.QueryDocument, selections ast.SelectionSet, spread map[string]bool) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.Field:
			markSpread(doc, s.SelectionSet, spread)
		case *ast.InlineFragment:
			markSpread(doc, s.SelectionSet, spread)
		case *ast.FragmentSpread:
			if !spread[s.Name] {
				spread[s.Name] = true
				markSpread(doc, doc.Fragments.ForName(s.Name).SelectionSet, spread)
			}
		}
	}
}

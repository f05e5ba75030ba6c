package peer

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/prune"
)

// What a shelfwire server has and Drupal lacks.
var (
	ownFields = []string{"origin", "language", "terms", "hash", "workTitle", "workAuthor", "workUrl"}
	// Drupal has these on each node type, and not on their interface.
	notOnInterface = []string{"publicationDate", "paragraphs"}
)

// What Drupal has in their place.
const (
	sliderFields = `{ id underlinedTitle { ...Text } contentReferences { ... on NodeInterface { id } } }`
	termFields   = `{ ... on NodeArticle { tags { ... on TermInterface { id name } } categories { ... on TermInterface { id name } } } }`
)

// drupalQuery is the client's GetNode, cut down to the schema of a Drupal server that has
// those of BNF's later types. Its reply therefore decodes into the same Go types, and
// goes through the same mappers.
func drupalQuery(laterTypes []string, withTerms bool) string {
	doc := mustParse(client.GetNode_Operation)
	prune.Rewrite(doc, func(selection ast.Selection) ast.Selection {
		switch s := selection.(type) {
		case *ast.Field:
			if slices.Contains(ownFields, s.Alias) {
				return nil
			}
		case *ast.InlineFragment:
			if s.TypeCondition == new(content.ContentSlider).TypeName() {
				s.SelectionSet = mustParse(sliderFields).Operations[0].SelectionSet
			}
		}
		return selection
	})
	node := doc.Fragments.ForName("Remote")
	node.SelectionSet = moveToTypes(node.SelectionSet)
	if withTerms {
		node.SelectionSet = append(node.SelectionSet, mustParse(termFields).Operations[0].SelectionSet...)
	}
	prune.Types(doc, func(name string) bool {
		return content.BeyondBNF(name) || content.LateInBNF(name) && !slices.Contains(laterTypes, name)
	})
	return prune.Format(doc)
}

// moveToTypes moves what is notOnInterface into the fragments that follow it.
func moveToTypes(selections ast.SelectionSet) (shared ast.SelectionSet) {
	var moved ast.SelectionSet
	for _, selection := range selections {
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
	return shared
}

// mustParse is for the program's own queries.
func mustParse(query string) *ast.QueryDocument {
	doc, err := parser.ParseQuery(&ast.Source{Input: query})
	if err != nil {
		panic(err)
	}
	return doc
}

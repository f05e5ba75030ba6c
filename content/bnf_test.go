package content_test

import (
	"slices"
	"testing"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
)

func TestATypeThatDrupalLacksIsAnObstacle(t *testing.T) {
	documents := map[string]content.Document{}
	for _, name := range content.NodeTypes() {
		documents[name] = content.Document{Fields: content.EmptyFields(name)}
	}
	for _, name := range content.ParagraphTypes() {
		documents[name] = content.Document{Fields: content.FieldsOf(&content.Page{}), Paragraphs: []content.AnyParagraph{content.EmptyParagraph(name)}}
	}
	for name, document := range documents {
		lacked := !slices.Contains(bnftest.Types(), name)
		if content.BeyondBNF(name) != lacked {
			t.Errorf("BeyondBNF(%q) = %v", name, !lacked)
		}
		if lacked && !slices.Equal(document.BNFObstacles(), []string{name}) {
			t.Errorf("%s gives the obstacles %v", name, document.BNFObstacles())
		}
	}
}

package mappers_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/graph"
	"github.com/shelfwire/shelfwire/mappers"
)

func TestEachUnionMemberHasAFragmentAndAMapper(t *testing.T) {
	schema := graph.NewExecutableSchema(graph.Config{}).Schema()
	query, errs := gqlparser.LoadQueryWithRules(schema, client.Versions_Operation, nil)
	if errs != nil {
		t.Fatal(errs)
	}
	selected := map[string]bool{"ParagraphContentSlider.contentReferences": true} // a site takes their IDs
	var collect func(ast.SelectionSet)
	collect = func(set ast.SelectionSet) {
		for _, selection := range set {
			switch s := selection.(type) {
			case *ast.Field:
				selected[s.ObjectDefinition.Name], selected[s.ObjectDefinition.Name+"."+s.Name] = true, true
				collect(s.SelectionSet)
			case *ast.InlineFragment:
				collect(s.SelectionSet)
			case *ast.FragmentSpread:
				collect(s.Definition.SelectionSet)
			}
		}
	}
	collect(query.Operations[0].SelectionSet)

	known := mappers.Default().KnownTypes()
	for _, union := range []string{"NodeUnion", "ParagraphUnion", "MediaUnion"} {
		for _, member := range schema.Types[union].Types {
			if !selected[member] {
				t.Errorf("client/operations has no fragment on %s", member)
			}
			if !slices.Contains(known, member) {
				t.Errorf("%s has no mapper", member)
			}
			for _, field := range schema.Types[member].Fields {
				if field.Name == "nodes" { // they follow from the IDs
					continue
				}
				if shared := schema.Types["NodeInterface"].Fields.ForName(field.Name) != nil && union == "NodeUnion"; !shared && !selected[member+"."+field.Name] {
					t.Errorf("client/operations does not ask for %s.%s", member, field.Name)
				}
			}
		}
	}
}

func TestAValueOfTheWrongKindFailsItsNode(t *testing.T) {
	const node = `{"__typename": "NodePage", "id": "11111111-1111-4111-8111-111111111111", "title": "Page", "url": "https://hub.example/pages/page",
		"publicationDate": {"timestamp": 1, "timezone": "UTC"}, "paragraphs": [%s]}`
	for paragraph, words := range map[string]string{
		`{"__typename": "ParagraphMedias", "medias": [{"__typename": "MediaVideo"}]}`:                    "is where a *content.MediaImage belongs",
		`{"__typename": "ParagraphVideo", "embedVideo": null}`:                                           "film is missing",
		`{"__typename": "ParagraphGoLinkbox", "goLinkParagraph": {"__typename": "ParagraphGoTextBody"}}`: "is where a *content.GoLink belongs",
		`null`: "a paragraph is missing",
	} {
		var entry client.Entry
		if err := json.Unmarshal(fmt.Appendf(nil, node, paragraph), &entry); err != nil || entry.Err != nil {
			t.Fatal(err, entry.Err)
		}
		if _, err := mappers.Default().Node(entry.Node); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s gave %v", paragraph, err)
		}
		if _, err := mappers.NewRegistry().Node(entry.Node); err == nil || !strings.Contains(err.Error(), "no mapper") {
			t.Errorf("an empty registry gave %v", err)
		}
	}
}

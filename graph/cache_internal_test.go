package graph

import (
	"slices"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

func TestOnlyNamedAndStoredFieldsAreKept(t *testing.T) {
	schema := gqlparser.MustLoadSchema(append(slices.Clone(sources), &ast.Source{Input: `
		extend type NodeArticle { views: Int }
		extend type ParagraphTextBody { likes: Int }
		extend type MediaImage { downloads: Int }
		extend type NodeSync { lastTried: Time }
		extend type Term { followers: Int }`})...)
	for field := range feedFields {
		if definition := schema.Types[field.typeName]; definition == nil || definition.Fields.ForName(field.name) == nil {
			t.Errorf("the schema has no field %s.%s", field.typeName, field.name)
		}
	}
	for selection, wantKept := range map[string]bool{
		"__typename title subtitle teaserImage { ... on MediaImage { name byline mediaImage { url } } }": true,
		"paragraphs { ... on ParagraphTextBody { id body { value } } }":                                  true,
		"paragraphs { ... on ParagraphVideo { embedVideo { ... on MediaVideo { mediaOembedVideo } } } }": true,
		"paragraphs { ... on ParagraphContentSlider { contentReferences { ... on NodePage { url } } } }": true,
		"terms { name url calendarUrl exportUrl(format: atom) }":                                         true,

		"views":                                 false,
		"title: views":                          false,
		"terms { followers }":                   false,
		"sync { lastTried }":                    false,
		"sync { problem }":                      false,
		"sync { subscriptions { __typename } }": false,
		"paragraphs { ... on ParagraphTextBody { likes } }":                                                   false,
		"teaserImage { ... on MediaImage { downloads } }":                                                     false,
		"paragraphs { ... on ParagraphContentSlider { contentReferences { ... on NodeArticle { views } } } }": false,
	} {
		query, errs := gqlparser.LoadQueryWithRules(schema, "{ nodes { nodes { ...Article } } } fragment Article on NodeArticle { "+selection+" }", nil)
		if errs != nil {
			t.Fatal(errs)
		}
		if kept := cacheLimit(&graphql.OperationContext{Operation: query.Operations[0]}) > 0; kept != wantKept {
			t.Errorf("an answer with { %s } is kept: %t, want %t", selection, kept, wantKept)
		}
	}
}

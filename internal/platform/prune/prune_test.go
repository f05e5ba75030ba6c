package prune_test

import (
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shelfwire/shelfwire/internal/platform/prune"
)

func TestFragmentsOnALackingTypeGoWithAllThatOnlyTheyUse(t *testing.T) {
	for query, want := range map[string]string{
		`{ a { ... on Old { b } ... on New { c } ... { d } } }`:                                                   `query { a { ... on Old { b } ... { d } } }`,
		`{ a { ... on Old { b { ... on New { c } } } } }`:                                                         `query { a { ... on Old { b { __typename } } } }`,
		`{ a { b ...N } } fragment N on New { c { ...O } } fragment O on Old { d }`:                               `query { a { b } }`,
		`{ a { ...O ...N } } fragment N on New { c { ...O } } fragment O on Old { d }`:                            `query { a { ... O } } fragment O on Old { d }`,
		`query Q($x: ID, $y: ID) { a(in: {ids: [$x]}) { b ... on New { c(id: $y) } } }`:                           `query Q ($x: ID) { a(in: {ids:[$x]}) { b } }`,
		`query Q($x: Boolean!) { a { b @skip(if: $x) ... on New { ...Loop } } } fragment Loop on Old { ...Loop }`: `query Q ($x: Boolean!) { a { b @skip(if: $x) } }`,
	} {
		doc, err := parser.ParseQuery(&ast.Source{Input: query})
		if err != nil {
			t.Fatal(err)
		}
		isNew := func(name string) bool { return name == "New" }
		pruned := prune.Types(doc, isNew)
		if got := strings.Join(strings.Fields(prune.Format(doc)), " "); got != want || !pruned {
			t.Errorf("%s\ngave %s\nwant %s", query, got, want)
		}
		if prune.Types(doc, isNew) {
			t.Errorf("a second pass over %s found more", query)
		}
	}
}

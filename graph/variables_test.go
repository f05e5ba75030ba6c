package graph_test

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAnEnumsVariableMayHaveAnyLetterCase(t *testing.T) {
	hub := newHub(t)
	hub.Publish(t, "Tides")
	const query = `query($one: NodeType!, $list: [NodeType!], $single: [NodeType!], $filters: [NodeFacetFilter!]) {
		one: nodes(types: [$one]) { totalCount }
		list: nodes(types: $list) { totalCount }
		single: nodes(types: $single) { totalCount }
		filtered: nodes(search: "tides", anyFilters: $filters) { totalCount } }`
	got := hub.Do(t, query, M{"one": "nodearticle", "list": L{"NODEARTICLE"}, "single": "nodearticle", "filters": M{"field": "Type", "value": "NodeArticle"}})
	hubtest.Want(t, got, "one.totalCount", "1", "list.totalCount", "1", "single.totalCount", "1", "filtered.totalCount", "1")
}

func TestAMistakeInARequestIsNamed(t *testing.T) {
	hub := newHub(t)
	for query, want := range map[string]string{
		`query($none: Boolean = true) { info { name @skip(if: $none) } }`:                                 "$none decides a @skip",
		`query($none: Boolean = true) { ...F @include(if: $none) } fragment F on Query { info { name } }`: "$none decides a @skip",
		`query($half: Int) { nodes(first: $half) { totalCount } }`:                                        "must be a whole number",
		`query A { info { name } } query B { info { id } }`:                                               "name one in operationName",
	} {
		if got := hub.Ask(t, "", query, M{"none": nil, "half": 1.5}).Get("errors.0.message").Str; !strings.Contains(got, want) {
			t.Errorf("%s gave %q", query, got)
		}
	}
}

package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestEveryConnectionHasEdges(t *testing.T) {
	types := schema().Types
	for name, connection := range types {
		if !strings.HasSuffix(name, "Connection") {
			continue
		}
		edges := connection.Fields.ForName("edges")
		if edges == nil || types[edges.Type.Name()].Fields.ForName("node").Type.Name() != connection.Fields.ForName("nodes").Type.Name() {
			t.Errorf("%s lacks edges to its nodes", name)
		}
	}
}

func TestAListGoesOnFromTheCursorOfAnyEdge(t *testing.T) {
	hub := newHub(t)
	site := hub.NewSite(t)
	for i := range 4 {
		hub.Publish(t, fmt.Sprint("Apple ", i), hub.Term(t, fmt.Sprint("Term ", i)))
		hub.Load(t, upload.Upload{Collection: fmt.Sprint("Shelf ", i)}, hubtest.Works(2*i+1, 2*i+2))
	}
	for call, server := range map[string]*hubtest.Server{
		"nodes(": hub, "records(": hub, "tickets(": hub, "termsConnection(": hub, "collectionsConnection(": hub, "hubNodes(": site,
	} {
		query := `query($after: String) { list: ` + call + `after: $after) { nodes { id } edges { cursor node { id } } pageInfo { startCursor endCursor } } }`
		whole := server.Do(t, query, nil).Get("list")
		edges := whole.Get("edges").Array()
		if len(edges) < 4 || whole.Get("edges.#.node").Raw != whole.Get("nodes").Raw {
			t.Fatalf("%s gave %s", call, whole.Raw)
		}
		hubtest.Want(t, whole, "pageInfo.startCursor", edges[0].Get("cursor").Str, "pageInfo.endCursor", edges[len(edges)-1].Get("cursor").Str)
		for i, edge := range edges {
			var got, want []string
			for _, id := range server.Do(t, query, M{"after": edge.Get("cursor").Str}).Get("list.nodes.#.id").Array() {
				got = append(got, id.Str)
			}
			for _, later := range edges[i+1:] {
				want = append(want, later.Get("node.id").Str)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s after edge %d gave %v, want %v", call, i, got, want)
			}
		}
		wantError(t, server.Ask(t, server.Token, query, M{"after": "page two~"}), map[bool]string{true: "BAD_INPUT", false: "HUB_FAILED"}[server == hub], "cursor")
	}
}

package graph_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/graph"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// selectAll selects every field of a type but those that leave is true for, each under a name of its own.
func selectAll(schema *ast.Schema, name string, depth int, leave func(field string) bool, fragments map[string]string) string {
	fragment := fmt.Sprint(name, depth)
	if _, written := fragments[fragment]; written {
		return "{ ..." + fragment + " }"
	}
	fields := []string{"__typename"}
	if t := schema.Types[name]; t.IsAbstractType() {
		for _, member := range schema.GetPossibleTypes(t) {
			fields = append(fields, "... on "+member.Name+selectAll(schema, member.Name, depth, leave, fragments))
		}
	} else {
		for _, field := range t.Fields {
			selection := field.Name
			if slices.Contains([]string{"title", "link", "teaserImage"}, field.Name) {
				selection = field.Name + "Of" + name + ": " + field.Name // their types differ within a union
			}
			switch isLeaf := schema.Types[field.Type.Name()].IsLeafType(); {
			case leave(field.Name), len(field.Arguments) > 0, !isLeaf && depth == 0:
			case isLeaf:
				fields = append(fields, selection)
			case field.Name == "goLinkParagraph":
				fields = append(fields, selection+"{ ... on ParagraphGoLink { id link { url internal } targetBlank } }")
			default:
				fields = append(fields, selection+selectAll(schema, field.Type.Name(), depth-1, leave, fragments))
			}
		}
	}
	fragments[fragment] = fmt.Sprintf("fragment %s on %s { %s }", fragment, name, strings.Join(fields, " "))
	return "{ ..." + fragment + " }"
}

// A query's nodes are written directly, and a mutation's by gqlgen.
func TestNodesThatAreWrittenDirectlyEqualGqlgens(t *testing.T) {
	hub := newHub(t)
	target := hub.Publish(t, "Pointed at <\"\u2028\\>")
	ids := append(hub.Save(t, hub.Everything(t, target, hub.Term(t, "News"))...), target)
	schema := graph.NewExecutableSchema(graph.Config{}).Schema()

	for _, id := range ids {
		typeName := hub.Do(t, `query($id: ID!) { node(id: $id) { __typename } }`, M{"id": id}).Get("node.__typename").Str
		// Any field with a resolver leaves the whole node to gqlgen.
		resolved := strings.Fields("contentReferences html nodes node record width height srcset")
		for _, left := range [][]string{resolved, append(resolved, "sync", "terms", "schedule")} {
			fragments := map[string]string{}
			selection := selectAll(schema, typeName, 3, func(field string) bool { return slices.Contains(left, field) }, fragments)
			selection += " } " + strings.Join(slices.Collect(maps.Values(fragments)), "\n")
			direct := hub.Do(t, `query($id: ID!) { node(id: $id) `+selection, M{"id": id}).Get("node")
			usual := hub.Do(t, `mutation($id: ID!) { updateNodes(ids: [$id], set: {}) `+selection, M{"id": id}).Get("updateNodes.0")
			if direct.Raw != usual.Raw {
				t.Errorf("%s without %v differs:\n%s", typeName, left, cmp.Diff(usual.Raw, direct.Raw))
			}
		}
	}
	const skipping = `query($id: ID!, $yes: Boolean!) { node(id: $id) { ... on NodeInterface { id @skip(if: $yes) status @include(if: $yes) } } }`
	hubtest.Want(t, hub.Do(t, skipping, M{"id": target, "yes": true}), "node", `{"status":true}`)
}

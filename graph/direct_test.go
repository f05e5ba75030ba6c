package graph_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/vektah/gqlparser/v2/ast"
	"pgregory.net/rapid"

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

// A selector draws selections as clients write them: with fragments, repeats and conditions.
type selector struct {
	*rapid.T
	schema    *ast.Schema
	fragments []string
}

func (s *selector) selection(t *ast.Definition, depth int) string {
	parts := []string{"__typename"}
	for range rapid.IntRange(1, 2+depth).Draw(s.T, "parts") {
		parts = append(parts, s.part(t, depth))
	}
	return "{ " + strings.Join(parts, " ") + " }"
}

func (s *selector) part(t *ast.Definition, depth int) string {
	condition := rapid.SampledFrom([]string{"", "", "", " @skip(if: $a)", " @include(if: $b)"}).Draw(s.T, "condition")
	if t.Kind == ast.Union || depth > 1 && rapid.IntRange(0, 3).Draw(s.T, "fragment") == 3 {
		member := rapid.SampledFrom(s.schema.GetPossibleTypes(t)).Draw(s.T, "member")
		selection := s.selection(member, max(depth-1, 0))
		if rapid.Bool().Draw(s.T, "inline") {
			return "... on " + member.Name + condition + selection
		}
		s.fragments = append(s.fragments, fmt.Sprint("fragment F", len(s.fragments), " on ", member.Name, selection))
		return fmt.Sprint("...F", len(s.fragments)-1, condition)
	}
	field := rapid.SampledFrom(t.Fields).Draw(s.T, "field")
	if paragraphs := t.Fields.ForName("paragraphs"); paragraphs != nil && rapid.IntRange(0, 5).Draw(s.T, "paragraphs") == 5 {
		field = paragraphs
	}
	name, of := field.Name, s.schema.Types[field.Type.Name()]
	if slices.Contains([]string{"title", "link", "teaserImage"}, name) {
		name += "Of" + t.Name + ": " + name // their types differ within a union
	}
	switch {
	case len(field.Arguments) > 0, !of.IsLeafType() && depth == 0:
		return ""
	case of.IsLeafType():
		return name + condition
	}
	return name + condition + s.selection(of, depth-1)
}

// A query loads only the parts of a node that it selects, and keeps its plan from run to run. A mutation does neither.
func TestAnySelectionIsAnsweredAsGqlgenWould(t *testing.T) {
	hubtest.Must(t, flag.Set("rapid.seed", "1"))
	hub := newHub(t)
	term, schema := hub.Term(t, "News"), schema()
	hub.Save(t, hub.Everything(t, hub.Publish(t, "Pointed at"), term)...)
	const listed = `nodes(termId: $term) { nodes`
	ids := hubtest.Strings(hub.Do(t, `query($term: ID) { `+listed+` { id } } }`, M{"term": term}).Get("nodes.nodes.#.id"))
	rapid.Check(t, func(t *rapid.T) {
		s := selector{T: t, schema: schema}
		selection := s.selection(schema.Types["NodeInterface"], 5)
		rest := "a: __typename @skip(if: $a) @include(if: $b) } " + strings.Join(s.fragments, " ")
		for _, a := range []bool{true, false} {
			variables := M{"term": term, "ids": ids, "a": a, "b": rapid.Bool().Draw(t, "b")}
			direct := hub.Do(t, `query($term: ID, $a: Boolean!, $b: Boolean!) { `+listed+selection+` } `+rest, variables).Get("nodes.nodes")
			usual := hub.Do(t, `mutation($ids: [ID!]!, $a: Boolean!, $b: Boolean!) { updateNodes(ids: $ids, set: {}) `+selection+rest, variables).Get("updateNodes")
			if direct.Raw != usual.Raw || len(direct.Array()) < len(ids) {
				t.Fatalf("%s %v differs:\n%s", selection, s.fragments, cmp.Diff(usual.Raw, direct.Raw))
			}
		}
	})
}

func TestAFragmentIsPlannedAnewWhereItIsMergedWithOtherFields(t *testing.T) {
	hub := newHub(t)
	hub.Publish(t, "Summer reads")
	const query = `{ a: nodes { ...F } b: nodes { ...F nodes { status } } } fragment F on NodeConnection { nodes { title } }`
	for range 3 {
		hubtest.Want(t, hub.Do(t, query, nil), "a.nodes.0", `{"title":"Summer reads"}`, "b.nodes.0", `{"title":"Summer reads","status":true}`)
	}
}

func TestEachFieldOfANodeIsTheSameWhenSelectedAlone(t *testing.T) {
	hub, schema := newHub(t), schema()
	ids := hub.Save(t, hub.Everything(t, hub.Publish(t, "Pointed at"), hub.Term(t, "News"))...)
	for _, id := range ids {
		hub.Update(t, id, M{"schedule": M{"unpublishAt": "2099-01-01T00:00:00Z"}})
		typeName := hub.Do(t, `query($id: ID!) { node(id: $id) { __typename } }`, M{"id": id}).Get("node.__typename").Str
		for _, field := range schema.Types[typeName].Fields {
			selection, fragments := field.Name, map[string]string{}
			if !schema.Types[field.Type.Name()].IsLeafType() {
				selection += selectAll(schema, field.Type.Name(), 0, func(string) bool { return false }, fragments)
			}
			selection = "{ ... on " + typeName + " { " + selection + " } } } " + strings.Join(slices.Collect(maps.Values(fragments)), "\n")
			alone := hub.Do(t, `query($id: ID!) { node(id: $id) `+selection, M{"id": id}).Get("node")
			usual := hub.Do(t, `mutation($id: ID!) { updateNodes(ids: [$id], set: {}) `+selection, M{"id": id}).Get("updateNodes.0")
			if alone.Raw != usual.Raw {
				t.Errorf("%s.%s differs:\n%s", typeName, field.Name, cmp.Diff(usual.Raw, alone.Raw))
			}
		}
	}
}

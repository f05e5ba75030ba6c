package bnftest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"
)

// A release is what Drupal servers of one age serve, and what their client sends.
type release struct {
	schema                            *ast.Schema
	node, nodeTitle, newContent, push operation
}

// An operation is one of the client's, as it is sent and as its answer is read.
type operation struct {
	text       string
	definition *ast.OperationDefinition
}

// described is the latest release, as protocol.go has it.
var described = sync.OnceValue(func() *release {
	return newRelease(describedSchema(), GetNodeQuery(),
		`query GetNodeTitle($id: ID!) { node(id: $id) { ... on NodeInterface { id title } } }`,
		`query NewContent($uuid: String!, $since: Time!) { newContent(uuid: $uuid, since: $since) { uuids youngest errors { message } } }`,
		`mutation Import($uuid: String!, $callbackUrl: String!) { import(uuid: $uuid, callbackUrl: $callbackUrl) { status message } }`)
})

func newRelease(sdl, node, nodeTitle, newContent, push string) *release {
	r := &release{schema: gqlparser.MustLoadSchema(&ast.Source{Input: sdl})}
	r.node, r.nodeTitle = r.operation(node), r.operation(nodeTitle)
	r.newContent, r.push = r.operation(newContent), r.operation(push)
	return r
}

// operation adds __typename to each selection, as the client does.
func (r *release) operation(source string) operation {
	doc, err := parser.ParseQuery(&ast.Source{Input: source})
	if err != nil {
		panic(err)
	}
	addTypename(&doc.Operations[0].SelectionSet)
	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithIndent("  ")).FormatQueryDocument(doc)
	valid, errs := gqlparser.LoadQueryWithRules(r.schema, text.String(), nil)
	if errs != nil {
		panic(errs)
	}
	return operation{text.String(), valid.Operations[0]}
}

func addTypename(set *ast.SelectionSet) {
	needed := len(*set) > 0
	for _, selection := range *set {
		switch s := selection.(type) {
		case *ast.Field:
			needed = needed && s.Name != "__typename"
			addTypename(&s.SelectionSet)
		case *ast.InlineFragment:
			addTypename(&s.SelectionSet)
		}
	}
	if needed {
		*set = append(ast.SelectionSet{&ast.Field{Alias: "__typename", Name: "__typename"}}, *set...)
	}
}

// An Age is a release of the Drupal module.
type Age struct {
	// Current is false for a release that lacks the upright films and does not share sliders.
	Current bool

	release *release
}

// EachAge runs a test with the described protocol, and with the schema and operations of
// each real release that is in use. Those are GPL, and so are read from beside the repository.
func EachAge(t *testing.T, test func(*testing.T, Age)) {
	t.Run("described", func(t *testing.T) { test(t, Age{Current: true, release: described()}) })
	for _, name := range []string{"2026-03", "2026-08"} {
		t.Run(name, func(t *testing.T) { test(t, Age{Current: name != "2026-03", release: realRelease(t, name)}) })
	}
}

func realRelease(t *testing.T, name string) *release {
	folder := filepath.Join(repositoryRoot(t), "..", "shared", "corpus", "bnf", name)
	read := func(file string) string {
		text, err := os.ReadFile(filepath.Join(folder, file+".graphql"))
		if errors.Is(err, fs.ErrNotExist) {
			t.Skipf("the corpus, with Drupal's own operations, is not at %s", folder)
		} else if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	return newRelease(read("schema"), read("node"), read("node-title"), read("new-content"), read("import"))
}

func repositoryRoot(t *testing.T) string {
	folder, err := os.Getwd()
	for err == nil && folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		folder = filepath.Dir(folder)
	}
	t.Fatal("the test does not run inside the repository")
	return ""
}

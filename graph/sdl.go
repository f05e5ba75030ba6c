package graph

import (
	"io"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
)

// WriteSchema writes the schema as one document for clients' tools, without what only gqlgen reads.
func WriteSchema(w io.Writer) {
	schema := *NewExecutableSchema(Config{}).Schema()
	types := schema.Types
	schema.Types, schema.Directives = map[string]*ast.Definition{}, nil
	for name, stored := range types {
		t := *stored
		t.Directives, t.Fields = withoutGo(t.Directives), slices.Clone(t.Fields)
		for i, field := range t.Fields {
			t.Fields[i] = new(*field)
			t.Fields[i].Directives = withoutGo(field.Directives)
		}
		schema.Types[name] = &t
	}
	formatter.NewFormatter(w, formatter.WithIndent("  ")).FormatSchema(&schema)
}

func withoutGo(directives ast.DirectiveList) ast.DirectiveList {
	return slices.DeleteFunc(slices.Clone(directives), func(d *ast.Directive) bool { return strings.HasPrefix(d.Name, "go") })
}

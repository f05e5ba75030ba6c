package graph_test

import (
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/graph"
	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
)

func schema() *ast.Schema { return graph.NewExecutableSchema(graph.Config{}).Schema() }

func TestEverythingInTheSchemaIsDescribed(t *testing.T) {
	check := func(description string, path ...string) {
		if description == "" {
			t.Errorf("%s has no description", strings.Join(path, "."))
		}
	}
	for name, definition := range schema().Types {
		if definition.BuiltIn {
			continue
		}
		check(definition.Description, name)
		for _, value := range definition.EnumValues {
			check(value.Description, name, value.Name)
		}
		for _, field := range definition.Fields {
			if strings.HasPrefix(field.Name, "__") {
				continue
			}
			check(field.Description, name, field.Name)
			for _, argument := range field.Arguments {
				check(argument.Description, name, field.Name, argument.Name)
			}
		}
	}
}

func TestBNFsTypesHaveTheirExactNamesAndNullability(t *testing.T) {
	types := schema().Types
	for _, name := range bnftest.Types() {
		for _, want := range bnftest.Fields(name) {
			if types[name] == nil {
				t.Fatalf("there is no type %s", name)
			}
			if got := types[name].Fields.ForName(want.Name); got == nil || got.Type.String() != want.Type {
				t.Errorf("%s.%s is not a %s", name, want.Name, want.Type)
			}
		}
	}
}

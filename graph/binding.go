package graph

import (
	"reflect"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2/ast"
)

// A binding finds a GraphQL field for a struct as gqlgen does: by its name in any case,
// a resolver before a method, and a method before a field.
type binding struct {
	isPlain bool
	// index leads to a field. Without one, method is a method's number: the struct's, or
	// with a resolver's name, that of the method of Resolver which gives the type's resolvers.
	index    []int
	method   int
	resolver string
}

type bindingKey struct {
	in              reflect.Type
	typeName, field string
}

var bindings sync.Map

func bind(in reflect.Type, object *ast.Definition, field string) binding {
	key := bindingKey{in, object.Name, field}
	b, ok := bindings.Load(key)
	if !ok {
		b, _ = bindings.LoadOrStore(key, findBinding(in, object.Name, object.Fields.ForName(field)))
	}
	return b.(binding)
}

func findBinding(in reflect.Type, typeName string, field *ast.FieldDefinition) binding {
	name := strings.ReplaceAll(field.Name, "_", "")
	if directive := field.Directives.ForName("goField"); directive != nil && directive.Arguments.ForName("name") != nil {
		name = directive.Arguments.ForName("name").Value.Raw
	}
	isNamed := func(goName string) bool { return strings.EqualFold(goName, name) }
	if resolvers, ok := reflect.TypeFor[*Resolver]().MethodByName(typeName); ok {
		for method := range resolvers.Type.Out(0).Methods() {
			if isNamed(method.Name) {
				// The resolver of an address only joins two strings.
				return binding{isPlain: field.Name == "url", method: resolvers.Index, resolver: method.Name}
			}
		}
	}
	for method := range reflect.PointerTo(in).Methods() {
		if isNamed(method.Name) {
			return binding{isPlain: method.Type.NumIn() == 1 && method.Type.NumOut() == 1, method: method.Index}
		}
	}
	member, ok := in.FieldByNameFunc(isNamed)
	return binding{isPlain: ok && member.IsExported(), index: member.Index}
}

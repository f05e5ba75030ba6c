package content

import (
	"iter"
	"reflect"
	"slices"
)

// The Any types are structs of pointers of which one is set.

func members(oneOf reflect.Value) iter.Seq[reflect.Value] {
	return func(yield func(reflect.Value) bool) {
		for i := range oneOf.NumField() { //nolint:modernize // Fields would describe each field too, for every paragraph
			if member := oneOf.Field(i); !member.IsNil() && !yield(member) {
				return
			}
		}
	}
}

func unwrap[Member Typed, OneOf any](oneOf *OneOf) (member Member) {
	for set := range members(reflect.ValueOf(oneOf).Elem()) {
		member, _ = reflect.TypeAssert[Member](set)
		break
	}
	return member
}

func wrap[OneOf any](member Typed) (oneOf OneOf) {
	value, target := reflect.ValueOf(member), reflect.ValueOf(&oneOf).Elem()
	for i := range target.NumField() { //nolint:modernize // as in members
		if field := target.Field(i); field.Type() == value.Type() {
			field.Set(value)
			return oneOf
		}
	}
	panic("content: " + member.TypeName() + " is not a member of " + target.Type().Name())
}

// EmptyFields gives the zero fields of a node type.
func EmptyFields(typeName string) AnyFields {
	return empty[AnyFields](slices.Index(nodeTypes, typeName))
}

// EmptyParagraph gives the zero paragraph of a type.
func EmptyParagraph(typeName string) AnyParagraph {
	return empty[AnyParagraph](slices.Index(ParagraphTypes(), typeName))
}

func empty[OneOf any](member int) OneOf {
	return wrap[OneOf](reflect.New(reflect.TypeFor[OneOf]().Field(member).Type.Elem()).Interface().(Typed))
}

var nodeTypes = NodeTypes()

func typeNames[OneOf any]() []string {
	var names []string
	for field := range reflect.TypeFor[OneOf]().Fields() {
		names = append(names, reflect.Zero(field.Type).Interface().(Typed).TypeName())
	}
	return names
}

// NodeTypes lists the names of all node types.
func NodeTypes() []string { return typeNames[AnyFields]() }

// ParagraphTypes lists the names of all paragraph types.
func ParagraphTypes() []string { return typeNames[AnyParagraph]() }

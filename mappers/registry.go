// Package mappers turns the responses of package client into the types of package content.
//
// A mapper handles one of genqlient's response types, and hands the values nested
// in it back to the registry, which finds their mappers by Go type.
// The program in examples/headlines uses it.
package mappers

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/shelfwire/shelfwire/content"
)

// A Registry holds one mapper for each response type.
type Registry struct {
	mappers   map[reflect.Type]func(*Mapping, any) any
	typeNames []string
}

// Default has a mapper for every type that the client asks for.
func Default() *Registry {
	r := NewRegistry()
	registerValues(r)
	registerMedia(r)
	registerParagraphs(r)
	registerNodes(r)
	registerRecords(r)
	return r
}

// NewRegistry makes an empty registry.
func NewRegistry() *Registry {
	return &Registry{mappers: map[reflect.Type]func(*Mapping, any) any{}}
}

// Register adds or replaces the mapper for a response type. It is never called with nil.
func Register[From, To any](r *Registry, mapper func(*Mapping, *From) *To) {
	r.mappers[reflect.TypeFor[*From]()] = func(m *Mapping, from any) any { return mapper(m, from.(*From)) }
	if typed, ok := any(new(To)).(content.Typed); ok && !slices.Contains(r.typeNames, typed.TypeName()) {
		r.typeNames = append(r.typeNames, typed.TypeName())
	}
}

// KnownTypes names the GraphQL types that the registry can make, in order.
// A site sends them to its hub, and gets a placeholder for any other.
func (r *Registry) KnownTypes() []string { return slices.Sorted(slices.Values(r.typeNames)) }

// A Mapping is the work on one node. It keeps the first error, so that a mapper can
// be one expression.
type Mapping struct {
	registry *Registry
	err      error
}

// Fail refuses the whole node or record, unless an earlier reason has.
func (m *Mapping) Fail(format string, args ...any) {
	if m.err == nil {
		m.err = fmt.Errorf(format, args...)
	}
}

// Map hands a pointer to a response value, or to one of genqlient's interfaces,
// to its mapper. Null gives the zero To.
func Map[To, From any](m *Mapping, from *From) (to To) {
	if from == nil {
		return to
	}
	var response any = from
	if reflect.TypeFor[From]().Kind() == reflect.Interface {
		response = *from
		if response == nil {
			return to
		}
	}
	mapper, ok := m.registry.mappers[reflect.TypeOf(response)]
	if !ok {
		m.Fail("this release has no mapper for %T", response)
		return to
	}
	mapped := mapper(m, response)
	if to, ok = mapped.(To); !ok {
		m.Fail("a %T is where a %v belongs", mapped, reflect.TypeFor[To]())
	}
	return to
}

// Need is Map for a value that must be there.
func Need[To, From any](m *Mapping, from *From) (to To) {
	if mapped := Map[*To](m, from); mapped != nil {
		return *mapped
	}
	m.Fail("a required %s is missing", reflect.TypeFor[To]().Name())
	return to
}

// Each is Need for a list.
func Each[To, From any](m *Mapping, list []From) []*To {
	var mapped []*To
	for i := range list {
		mapped = append(mapped, new(Need[To](m, &list[i])))
	}
	return mapped
}

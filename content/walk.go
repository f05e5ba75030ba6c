package content

import (
	"iter"
	"reflect"
	"sync"
)

// All yields each struct inside root, root included, whose address is a T:
// All[*Link](doc) gives every link, however deep. A new paragraph type is
// therefore sanitised, checked and searched for files with no code of its own.
func All[T, Root any](root *Root) iter.Seq[T] {
	return func(yield func(T) bool) {
		if r := routeBetween[Root, T](); r != nil {
			follow(r, reflect.ValueOf(root), yield)
		}
	}
}

// A route says where in a struct the values of one type can be, so that a walk
// looks nowhere else.
type route struct {
	here   bool
	fields []routeField
}

type routeField struct {
	index int
	*route
}

var routes sync.Map

func routeBetween[From, To any]() *route {
	key := reflect.TypeFor[func(From) To]() // one type is much quicker to look up than a pair
	r, ok := routes.Load(key)
	if !ok {
		r, _ = routes.LoadOrStore(key, planRoute(reflect.TypeFor[From](), reflect.TypeFor[To]()))
	}
	return r.(*route)
}

// planRoute gives nil if there is no way. No type here contains itself, so it ends.
func planRoute(from, to reflect.Type) *route {
	for from.Kind() == reflect.Pointer || from.Kind() == reflect.Slice {
		from = from.Elem()
	}
	if from.Kind() != reflect.Struct {
		return nil
	}
	r := &route{here: reflect.PointerTo(from).AssignableTo(to)}
	for field := range from.Fields() {
		if !field.IsExported() {
			continue
		}
		if next := planRoute(field.Type, to); next != nil {
			r.fields = append(r.fields, routeField{field.Index[0], next})
		}
	}
	if !r.here && r.fields == nil {
		return nil
	}
	return r
}

func follow[T any](r *route, v reflect.Value, yield func(T) bool) bool {
	switch v.Kind() {
	case reflect.Pointer:
		return v.IsNil() || follow(r, v.Elem(), yield)
	case reflect.Slice:
		for i := range v.Len() {
			if !follow(r, v.Index(i), yield) {
				return false
			}
		}
		return true
	}
	if r.here && !yield(v.Addr().Interface().(T)) {
		return false
	}
	for _, field := range r.fields {
		member := v.Field(field.index)
		if member.Kind() == reflect.Pointer && member.IsNil() {
			continue // as all but one of a paragraph's members are
		}
		if !follow(field.route, member, yield) {
			return false
		}
	}
	return true
}

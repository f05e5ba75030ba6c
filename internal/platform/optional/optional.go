// Package optional is for values that may be absent, which is said by a nil pointer in
// some places and by a zero value in others.
package optional

import (
	"slices"
	"strings"
)

// Of gives a pointer to a value, or nil for the zero value.
func Of[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return new(value)
}

// Value gives what a pointer points at, or the zero value for nil.
func Value[T any](pointer *T) T {
	var zero T
	return Or(pointer, zero)
}

// Or gives what a pointer points at, or fallback for nil.
func Or[T any](pointer *T, fallback T) T {
	if pointer == nil {
		return fallback
	}
	return *pointer
}

// Join is strings.Join without the empty parts. It may overwrite a slice that it is given.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

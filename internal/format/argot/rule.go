package argot

import (
	"fmt"
	"slices"

	"github.com/goccy/go-json"
)

// A rule makes one Argot field.
type rule struct {
	field string
	// encode returns the field's JSON, or nil to leave the field out.
	encode func(*record) ([]byte, error)
}

func (rule rule) apply(r *record) (value []byte, err error) {
	defer func() {
		// Rules run beside a server's other work; one record must not end it.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
		if err != nil {
			err = &RuleError{ID: r.id(), Field: rule.field, Err: err}
		}
	}()
	return rule.encode(r)
}

// one is the rule for a field with a single value, left out if that is zero.
func one[T comparable](field string, value func(*record) T) rule {
	return rule{field, func(r *record) ([]byte, error) {
		var zero T
		if v := value(r); v != zero {
			return encode(v)
		}
		return nil, nil
	}}
}

// list is the rule for a field with a list of values, left out if that is empty.
func list[T any](field string, values func(*record) []T) rule {
	return rule{field, func(r *record) ([]byte, error) {
		if v := values(r); len(v) > 0 {
			return encode(v)
		}
		return nil, nil
	}}
}

// set is list without repeated values.
func set[T comparable](field string, values func(*record) []T) rule {
	return list(field, func(r *record) []T { return distinct(values(r)) })
}

// packed is list for objects that Argot keeps as JSON inside strings.
func packed[T any](field string, values func(*record) []T) rule {
	return rule{field, func(r *record) ([]byte, error) {
		var strings []string
		for _, v := range values(r) {
			object, err := encode(v)
			if err != nil {
				return nil, err
			}
			strings = append(strings, string(object))
		}
		if strings == nil {
			return nil, nil
		}
		return encode(strings)
	}}
}

// orElse has the rule write a fixed value where it would leave its field out.
func (rule rule) orElse(empty string) rule {
	encode := rule.encode
	rule.encode = func(r *record) ([]byte, error) {
		value, err := encode(r)
		if value == nil {
			value = []byte(empty)
		}
		return value, err
	}
	return rule
}

func encode[T any](value T) ([]byte, error) {
	return json.MarshalWithOption(value, json.DisableHTMLEscape())
}

// each makes a value of every field that the specs select, and drops zero values.
func each[T comparable](value func(field) T, specs ...string) func(*record) []T {
	return func(r *record) []T { return collect(r.fields(specs...), value) }
}

// every is each for fields that give several values.
func every[T any](values func(field) []T, specs ...string) func(*record) []T {
	return func(r *record) []T {
		var all []T
		for _, f := range r.fields(specs...) {
			all = append(all, values(f)...)
		}
		return all
	}
}

// concat gives the values of one extractor after those of another.
func concat[T any](extractors ...func(*record) []T) func(*record) []T {
	return func(r *record) []T {
		var all []T
		for _, extract := range extractors {
			all = append(all, extract(r)...)
		}
		return all
	}
}

// through passes an extractor's values through a function, and drops zero values.
func through[T any, U comparable](extract func(*record) []T, change func(T) U) func(*record) []U {
	return func(r *record) []U { return collect(extract(r), change) }
}

func collect[T any, U comparable](from []T, change func(T) U) []U {
	var zero U
	var to []U
	for i := range from {
		if v := change(from[i]); v != zero {
			if to == nil {
				to = make([]U, 0, len(from)-i)
			}
			to = append(to, v)
		}
	}
	return to
}

// listOf is a list of one value, or an empty one if the value is zero.
func listOf[T comparable](value T) []T {
	return collect([]T{value}, func(v T) T { return v })
}

// distinct keeps the first of equal values, in place.
func distinct[T comparable](values []T) []T {
	if len(values) < 2 {
		return values
	}
	seen := make(map[T]bool)
	return slices.DeleteFunc(values, func(v T) bool {
		repeated := seen[v]
		seen[v] = true
		return repeated
	})
}

// A toggle is Argot's boolean, which is true unless it says otherwise.
type toggle string

const off toggle = "false"

func offIf(condition bool) toggle {
	if condition {
		return off
	}
	return ""
}

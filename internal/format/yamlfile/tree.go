package yamlfile

import (
	"iter"
	"slices"
	"strconv"
)

// A Tree is settings as they were written, in their order, for showing and changing them.
// It is a mapping, a list or a single value. A nil Tree is absent, and can be read.
type Tree struct {
	shape shape
	// text is that of a single value.
	text string
	// keys has one for each of a mapping's members.
	keys    []string
	members []*Tree
}

type shape int

const (
	mapping shape = iota
	list
	quoted
	// bare is a number, a yes or no, or null, as it was typed.
	bare
)

// String makes a value that is a text.
func String(text string) *Tree { return &Tree{shape: quoted, text: text} }

// Bool makes a value that is true or false.
func Bool(value bool) *Tree { return &Tree{shape: bare, text: strconv.FormatBool(value)} }

// ListOf makes a list.
func ListOf(members ...*Tree) *Tree { return &Tree{shape: list, members: members} }

// IsValue reports whether t is a single value.
func (t *Tree) IsValue() bool { return t != nil && t.shape >= quoted }

// IsMapping reports whether t has keys, or could have.
func (t *Tree) IsMapping() bool { return t != nil && t.shape == mapping }

// Len counts the members.
func (t *Tree) Len() int {
	if t == nil {
		return 0
	}
	return len(t.members)
}

// All yields the members of a mapping by key, and those of a list by index.
func (t *Tree) All() iter.Seq2[string, *Tree] {
	return func(yield func(string, *Tree) bool) {
		for i := range t.Len() {
			if !yield(t.key(i), t.members[i]) {
				return
			}
		}
	}
}

func (t *Tree) key(i int) string {
	if t.shape == mapping {
		return t.keys[i]
	}
	return strconv.Itoa(i)
}

func (t *Tree) index(key string) int {
	for i := range t.Len() {
		if t.key(i) == key {
			return i
		}
	}
	return -1
}

// At gives what stands below some keys, or nil. A number among them is an index in a list.
func (t *Tree) At(keys ...string) *Tree {
	for _, key := range keys {
		i := t.index(key)
		if i < 0 {
			return nil
		}
		t = t.members[i]
	}
	return t
}

// Text gives the single value below some keys, or "".
func (t *Tree) Text(keys ...string) string {
	t = t.At(keys...)
	if t == nil || t.shape == bare && t.text == null {
		return ""
	}
	return t.text
}

// Values gives a list's members, or a single value as the only one, as in a List.
func (t *Tree) Values() []*Tree {
	if t.IsValue() {
		return []*Tree{t}
	}
	if t == nil || t.shape != list {
		return nil
	}
	return t.members
}

// SetText makes t itself a text.
func (t *Tree) SetText(text string) { *t = *String(text) }

// Set puts a value below some keys, and makes the mappings that lead there.
func (t *Tree) Set(value *Tree, keys ...string) {
	i := t.index(keys[0])
	if i < 0 {
		if t.shape != mapping {
			*t = Tree{}
		}
		i = len(t.members)
		t.keys, t.members = append(t.keys, keys[0]), append(t.members, &Tree{})
	}
	if len(keys) == 1 {
		t.members[i] = value
	} else {
		t.members[i].Set(value, keys[1:]...)
	}
}

// Delete removes what stands below some keys, and the mappings that this leaves empty.
func (t *Tree) Delete(keys ...string) {
	i := t.index(keys[0])
	if i < 0 {
		return
	}
	if member := t.members[i]; len(keys) > 1 {
		had := member.Len()
		if member.Delete(keys[1:]...); had == 0 || member.Len() > 0 {
			return
		}
	}
	t.members = slices.Delete(t.members, i, i+1)
	if t.shape == mapping {
		t.keys = slices.Delete(t.keys, i, i+1)
	}
}

// Clone gives a copy that can be changed.
func (t *Tree) Clone() *Tree {
	if t == nil {
		return nil
	}
	clone := &Tree{shape: t.shape, text: t.text, keys: slices.Clone(t.keys)}
	for _, member := range t.members {
		clone.members = append(clone.members, member.Clone())
	}
	return clone
}

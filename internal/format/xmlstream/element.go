package xmlstream

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// An Element is part of one record's tree. A parser takes from it what BibJSON
// has a key for, and keeps the rest. A nil Element is empty.
type Element struct {
	// Name is empty for a run of text.
	Name     string
	Children []*Element

	text  string
	attrs []attribute
	taken bool
}

type attribute struct{ name, value string }

// All returns the descendants, not yet taken, at a path such as "Journal/ISSN".
func (e *Element) All(path string) []*Element {
	if e == nil {
		return nil
	}
	name, rest, deeper := strings.Cut(path, "/")
	var found []*Element
	for _, child := range e.Children {
		switch {
		case child.Name != name || child.taken:
		case deeper:
			found = append(found, child.All(rest)...)
		default:
			found = append(found, child)
		}
	}
	return found
}

// First returns the first of All, or nil.
func (e *Element) First(path string) *Element {
	if e == nil {
		return nil
	}
	name, rest, deeper := strings.Cut(path, "/")
	for _, child := range e.Children {
		if child.Name != name || child.taken {
			continue
		}
		if deeper {
			child = child.First(rest)
		}
		if child != nil {
			return child
		}
	}
	return nil
}

// Attr returns the value of an attribute, or "".
func (e *Element) Attr(name string) string {
	if e != nil {
		for _, attr := range e.attrs {
			if attr.name == name {
				return attr.value
			}
		}
	}
	return ""
}

// TakeAttr returns the value of an attribute and leaves it out of the rest.
func (e *Element) TakeAttr(name string) string {
	value := e.Attr(name)
	if value != "" {
		e.attrs = slices.DeleteFunc(e.attrs, func(attr attribute) bool { return attr.name == name })
	}
	return value
}

// Take returns the text within the element and leaves it out of the rest.
func (e *Element) Take() string {
	e.Drop()
	return e.Text()
}

// Drop leaves the element out of the rest.
func (e *Element) Drop() {
	if e != nil {
		e.taken = true
	}
}

// TakeRest takes the element, and returns its attributes and children that were
// not taken: as text where that is all they hold, otherwise as JSON objects.
func (e *Element) TakeRest() bibjson.Fields {
	if e == nil || e.taken {
		return nil
	}
	e.taken = true
	return e.rest()
}

// Text returns the text within the element that is not yet taken.
func (e *Element) Text() string {
	if e == nil {
		return ""
	}
	if len(e.Children) == 1 && e.Children[0].Name == "" && !e.Children[0].taken {
		return bibjson.Clean(e.Children[0].text)
	}
	return bibjson.Clean(string(e.appendText(nil)))
}

func (e *Element) appendText(dst []byte) []byte {
	dst = append(dst, e.text...)
	afterElement := false
	for _, child := range e.Children {
		if child.taken {
			continue
		}
		// Markup within words was dissolved, so neighbours are separate things.
		if afterElement && child.Name != "" {
			dst = append(dst, ' ')
		}
		dst, afterElement = child.appendText(dst), child.Name != ""
	}
	return dst
}

func (e *Element) rest() bibjson.Fields {
	var fields bibjson.Fields
	for _, attr := range e.attrs {
		fields.Add(bibjson.Key(attr.name), attr.value)
	}
	if slices.ContainsFunc(e.Children, func(child *Element) bool { return strings.TrimSpace(child.text) != "" }) {
		fields.Add("text", e.Text())
		return fields
	}
	for _, child := range e.Children {
		if child.taken {
			continue
		}
		switch rest := child.rest(); {
		case len(rest) == 1 && rest[0].Key == "text" && !rest[0].IsJSON:
			fields.Add(bibjson.Key(child.Name), rest[0].Value)
		case len(rest) > 0:
			fields = append(fields, bibjson.Field{Key: bibjson.Key(child.Name), Value: string(rest.AppendJSON(nil)), IsJSON: true})
		}
	}
	return fields
}

// Rules pair a path with the key of bibjson.Builder.Add that its text goes to.
type Rules [][2]string

// Apply takes what the rules name and adds it to b.
func (e *Element) Apply(rules Rules, b *bibjson.Builder) {
	for _, rule := range rules {
		path, key := rule[0], rule[1]
		for _, found := range e.All(path) {
			b.Add(key, found.Take())
		}
	}
}

// KeepRest adds what TakeRest returns to b as fields of the record.
func (e *Element) KeepRest(b *bibjson.Builder) {
	for _, field := range e.TakeRest() {
		b.Keep(field)
	}
}

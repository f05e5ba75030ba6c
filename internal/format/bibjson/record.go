// Package bibjson holds the bibliographic record that every format is read
// into, and reads and writes it as BibJSON.
package bibjson

import (
	"slices"
	"strings"
)

// A Record describes one work. Empty values are not written.
type Record struct {
	// ID is the source's own name for the record: a control number, a
	// citation key or a row number. It need not be unique.
	ID string
	// Type is a BibTeX or BibLaTeX entry type, in lower case.
	Type  string
	Title string
	// Year is four digits, or the source's words ("in press") if it gave none.
	Year string

	Author, Editor []Person
	Journal        Journal

	Booktitle, Series, Edition string
	Volume, Number, Pages      string
	Publisher, Address         string
	Month, Language, Abstract  string

	Keyword    []string
	Subject    []Subject
	Identifier []Identifier
	Link       []Link
	License    []License

	// Fields holds every other key, and never one of those above.
	Fields Fields
}

// A Person is an author or an editor. An organisation has only a Name.
type Person struct {
	// Name is "Family, Given" where the parts are known.
	Name                string
	Firstname, Lastname string
	Fields              Fields
}

// A Journal is the periodical in which a work appeared.
type Journal struct {
	Name string
	// Shortcode is the abbreviated name.
	Shortcode  string
	Identifier []Identifier
	Fields     Fields
}

// A Subject is a heading from a controlled vocabulary.
type Subject struct {
	Name   string
	Fields Fields
}

// An Identifier names a work or a journal in a scheme such as "doi" or "isbn".
type Identifier struct {
	// Type is in lower case.
	Type   string
	ID     string
	Fields Fields
}

// A Link is a web address, with its label if it has one.
type Link struct {
	URL, Anchor string
	Fields      Fields
}

// A License states the terms on which a work may be used.
type License struct {
	Type, URL, Description string
	Fields                 Fields
}

// A Field is a key that has no place of its own in these types.
type Field struct {
	Key, Value string
	// IsJSON says that Value is compact JSON and not text.
	IsJSON bool
}

// Fields are written in order of key. A key that repeats is written as a list.
type Fields []Field

// Add appends a text field, unless the text is empty.
func (f *Fields) Add(key, text string) {
	if text != "" {
		*f = append(*f, Field{Key: key, Value: text})
	}
}

// Avoiding renames, in place, the fields that have one of the keys.
func (f Fields) Avoiding(keys ...string) Fields {
	for i := range f {
		if slices.Contains(keys, f[i].Key) {
			f[i].Key = "other_" + f[i].Key
		}
	}
	return f
}

// Get returns the first text under key, or "".
func (f Fields) Get(key string) string {
	for _, field := range f {
		if field.Key == key && !field.IsJSON {
			return field.Value
		}
	}
	return ""
}

// IdentifierOf returns the record's first identifier of a type, or "".
func (r *Record) IdentifierOf(typ string) string {
	for _, id := range r.Identifier {
		if strings.EqualFold(id.Type, typ) {
			return id.ID
		}
	}
	return ""
}

// text returns the place of a key whose value is one string, or nil.
func (r *Record) text(key string) *string {
	switch key {
	case "id":
		return &r.ID
	case "type":
		return &r.Type
	case "title":
		return &r.Title
	case "year":
		return &r.Year
	case "month":
		return &r.Month
	case "booktitle":
		return &r.Booktitle
	case "series":
		return &r.Series
	case "edition":
		return &r.Edition
	case "volume":
		return &r.Volume
	case "number":
		return &r.Number
	case "pages":
		return &r.Pages
	case "publisher":
		return &r.Publisher
	case "address":
		return &r.Address
	case "language":
		return &r.Language
	case "abstract":
		return &r.Abstract
	}
	return nil
}

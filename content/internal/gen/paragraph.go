package main

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// A paragraph is one type, as the templates see it.
type paragraph struct {
	Name, Description string
	// Fields leaves out the id, and has the fields of embedded structs in their place.
	Fields []field
}

// Member is the type's name in a stored document and in ParagraphInput.
func (p paragraph) Member() string { return strings.ToLower(p.Name[:1]) + p.Name[1:] }

// HasInput is false for the placeholder, which only a sync makes.
func (p paragraph) HasInput() bool { return p.Name != "Unsupported" }

// Fragment is empty unless the type can stand inside another paragraph.
func (p paragraph) Fragment() string { return valueTypes[p.Name].Fragment }

// Searched lists the plain strings that a search finds.
func (p paragraph) Searched() []field {
	return slices.DeleteFunc(slices.Clone(p.Fields), func(f field) bool { return f.GoType != "string" || f.tag.Get("search") == "-" })
}

// BNFLines lists the strings that are shortened for Drupal.
func (p paragraph) BNFLines() []field {
	return slices.DeleteFunc(slices.Clone(p.Fields), func(f field) bool { return f.tag.Get("drupal") != "line" })
}

// A valueType is a Go type that a paragraph's field may have, or point to, or list.
type valueType struct {
	output, input string
	// Fragment is what the client selects of it; empty for a scalar.
	Fragment string
	// Genqlient is the option with which the client decodes it, if it needs one.
	Genqlient string
}

const (
	flatten   = "flatten: true"
	bindBlock = `bind: "github.com/shelfwire/shelfwire/client.Nested"`
)

var valueTypes = map[string]valueType{
	"string":        {"String", "String", "", ""},
	"bool":          {"Boolean", "Boolean", "", ""},
	"int32":         {"Int", "Int", "", ""},
	"[]uuid.UUID":   {"[String]", "[ID!]", "", `bind: "[]github.com/google/uuid.UUID"`}, // the output is BNF's
	"Text":          {"Text", "TextInput", "Text", ""},
	"Link":          {"Link", "LinkInput", "Link", ""},
	"DateTime":      {"DateTime", "DateTimeInput", "DateTime", ""},
	"WorkID":        {"WorkId", "WorkIdInput", "WorkId", ""},
	"CQLSearch":     {"CQLSearch", "CQLSearchInput", "CQLSearch", ""},
	"MediaImage":    {"MediaUnion", "MediaImageInput", "Asset", flatten},
	"MediaDocument": {"MediaUnion", "MediaDocumentInput", "Asset", flatten},
	"MediaAudio":    {"MediaUnion", "MediaAudioInput", "Asset", flatten},
	"AnyVideo":      {"MediaUnion", "EmbedVideoInput", "Asset", flatten},
	"GoLink":        {"ParagraphUnion", "GoLinkInput", "Button", bindBlock},
}

// A field is one field of a paragraph.
type field struct {
	valueType
	GoName, GoType, Description string
	Optional, List              bool
	tag                         reflect.StructTag
}

// Name is the field's name in a stored document and in GraphQL.
func (f field) Name() string {
	name, _, _ := strings.Cut(f.tag.Get("json"), ",")
	return name
}

// Alias is the name under which the client asks for the field, if that is another.
func (f field) Alias() string { return f.tag.Get("alias") }

// ClientName is the field's name in genqlient's struct.
func (f field) ClientName() string { return capitalise(cmp.Or(f.Alias(), f.Name())) }

// Output and Input are the field's GraphQL types.
func (f field) Output() string { return f.graphQLType(f.output) }
func (f field) Input() string  { return f.graphQLType(f.input) }

func (f field) graphQLType(name string) string {
	if f.List {
		name = "[" + name + "!]"
	}
	if !f.Optional {
		name += "!"
	}
	return name
}

func capitalise(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

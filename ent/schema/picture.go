package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
)

// A Picture is an entry in the picture library. Its ID gives the order of arrival.
type Picture struct{ ent.Schema }

// Fields of the Picture.
func (Picture) Fields() []ent.Field {
	return []ent.Field{
		field.String("hash").Unique().Immutable(),
		field.String("content_type").Immutable(),
		field.Text("name"),
		field.Text("alt"),
		field.Text("credit"),
		field.Text("folded_texts").Comment("The three texts, for searching."),
	}
}

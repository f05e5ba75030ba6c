package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
)

// Synonym is a group of words that search takes for one another.
type Synonym struct{ ent.Schema }

// Fields of the Synonym.
func (Synonym) Fields() []ent.Field { return []ent.Field{field.Text("words")} }

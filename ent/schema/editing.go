package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Draft is a node's next version, which only editors see. Its times are Unix seconds.
type Draft struct{ ent.Schema }

// Fields of the Draft.
func (Draft) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Immutable().Comment("The node's."),
		field.String("secret").Unique().Comment("Whoever has it may read the draft."),
		field.Int("number").Comment("Counts its saves."),
		field.String("author"),
		field.Int64("changed"),
		field.Int64("publish_at").Optional().Nillable(),
		field.Bool("later_dates").Comment("It is for the later dates of its series too."),
		field.Text("base").Comment("The content.Version that it began from, as JSON."),
		field.Text("version").Comment("A content.Version as JSON."),
	}
}

// Place is a branch, or another place where events are held.
type Place struct{ ent.Schema }

// Fields of the Place.
func (Place) Fields() []ent.Field {
	return []ent.Field{randomID(), field.Text("name"), field.Text("street"), field.Text("postal_code"), field.Text("city")}
}

// EventKey is something that events are found by: a place, an audience or a series.
type EventKey struct{ ent.Schema }

// Fields of the EventKey.
func (EventKey) Fields() []ent.Field {
	return []ent.Field{nodeKey(), field.String("kind"), field.String("value"), field.Text("name")}
}

// Edges of the EventKey.
func (EventKey) Edges() []ent.Edge { return []ent.Edge{belongsTo("node", Node.Type)} }

// Indexes of the EventKey.
func (EventKey) Indexes() []ent.Index {
	return []ent.Index{index.Fields("node_id"), index.Fields("kind", "value", "node_id").Unique()}
}

package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

func nodeID() ent.Field { return field.UUID("id", uuid.UUID{}).Immutable().Comment("The node's ID.") }

// Push is, on a site, a node that has been submitted to the hub.
type Push struct{ ent.Schema }

// Fields of the Push.
func (Push) Fields() []ent.Field {
	return []ent.Field{
		nodeID(),
		field.String("state"),
		field.String("note").Default("").Comment("What the hub's editor said, or why it failed."),
		field.Int("revision").Comment("The node's revision when it was submitted."),
		field.Time("submitted_at"),
		field.Int("request").Default(0).Comment("Rises with each editor's request, so that an answer settles only its own."),
	}
}

// Indexes of the Push.
func (Push) Indexes() []ent.Index { return []ent.Index{index.Fields("state")} }

// Submission is, on a hub, the latest version that a site has sent of a node.
type Submission struct{ ent.Schema }

// Fields of the Submission.
func (Submission) Fields() []ent.Field {
	return []ent.Field{
		nodeID(),
		reference("site_id"),
		field.String("state"),
		field.Int("version").Comment("Counts what the site has sent, so that nobody approves what they have not seen."),
		field.String("title"),
		field.String("note").Default(""),
		field.Time("submitted_at"),
		optionalTime("decided_at"),
		field.String("decided_by").Default(""),
		field.UUID("origin", uuid.UUID{}),
		field.String("source_url"),
		field.Time("source_changed"),
		field.Text("document"),
	}
}

// Edges of the Submission.
func (Submission) Edges() []ent.Edge { return []ent.Edge{belongsTo("site", Site.Type)} }

// Indexes of the Submission.
func (Submission) Indexes() []ent.Index { return []ent.Index{index.Fields("state", "submitted_at")} }

// Holding is, on a hub, a site's word that it has a copy of a node.
type Holding struct{ ent.Schema }

// Fields of the Holding.
func (Holding) Fields() []ent.Field {
	return []ent.Field{nodeKey(), reference("site_id"), field.Bool("following"), field.Bool("published")}
}

// Edges of the Holding.
func (Holding) Edges() []ent.Edge {
	return []ent.Edge{belongsTo("node", Node.Type), belongsTo("site", Site.Type)}
}

// Indexes of the Holding.
func (Holding) Indexes() []ent.Index { return []ent.Index{index.Fields("node_id", "site_id").Unique()} }

// Skip is, on a site, a node on the hub that editors have chosen not to import.
type Skip struct{ ent.Schema }

// Fields of the Skip.
func (Skip) Fields() []ent.Field { return []ent.Field{nodeID()} }

// Adoption is a node that was taken over from a Drupal hub.
type Adoption struct{ ent.Schema }

// Fields of the Adoption.
func (Adoption) Fields() []ent.Field {
	return []ent.Field{
		nodeID(),
		field.Time("source_changed"),
		field.Int("revision").Comment("The node's revision when it was last adopted; a later one is an edit made here."),
	}
}

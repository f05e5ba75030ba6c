package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Node is a content.Node. Its times are Unix seconds.
type Node struct{ ent.Schema }

// Fields of the Node. The document comes last, so that reading the others never
// follows its overflow pages.
func (Node) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id").Immutable().Comment("Its first position, so that a new node falls at the end of each index that names it."),
		field.UUID("uuid", uuid.UUID{}).Unique().Immutable(),
		field.Int64("position").Unique(),
		field.Bool("was_published"),
		field.Bool("status"),
		field.Bool("deleted"),
		field.String("type"),
		field.String("slug").Unique(),
		field.Int("revision"),
		field.Int64("created"),
		field.Int64("changed"),
		field.Text("folded_title").Comment("For finding a node by words in its title."),
		field.Int64("publication_date"),
		field.Int64("event_start").Optional().Nillable(),
		field.Int64("event_end").Optional().Nillable(),
		field.Int64("publish_at").Optional().Nillable(),
		field.Int64("unpublish_at").Optional().Nillable(),
		field.Bool("fits_bnf").Comment("BNF's sites get all of it."),
		field.UUID("origin", uuid.UUID{}),
		field.String("author"),
		field.String("sync_state"),
		field.Int64("hub_position"),
		field.Bool("incomplete").Comment("The document holds a placeholder for an unknown type."),
		field.Int("size").Comment("Bytes in the document, so that a page is sized before it is read."),
		field.Text("copy").Comment("A content.Copy as JSON; empty for a local node."),
		field.Text("received").Comment("A content.Received as JSON; empty unless a site pushed the node."),
		field.Text("document").Comment("A content.Document as JSON."),
	}
}

// Indexes of the Node.
func (Node) Indexes() []ent.Index {
	return []ent.Index{
		// Lists are ordered, filtered and counted without touching the rows.
		index.Fields("publication_date", "uuid", "deleted", "status", "type", "sync_state", "changed", "size", "fits_bnf").
			StorageKey("node_listing"),
		index.Fields("event_start", "uuid").Annotations(entsql.IndexWhere("event_start IS NOT NULL")),
		index.Fields("publish_at").Annotations(entsql.IndexWhere("publish_at IS NOT NULL")),
		index.Fields("unpublish_at").Annotations(entsql.IndexWhere("unpublish_at IS NOT NULL")),
		index.Fields("changed", "uuid", "deleted", "status", "type", "sync_state", "size", "fits_bnf", "folded_title").StorageKey("node_changes"),
	}
}

// nodeKey refers to a node by its row.
func nodeKey() ent.Field { return field.Int64("node_id") }

// Revision is a version of a node that a later one replaced.
type Revision struct{ ent.Schema }

// Fields of the Revision.
func (Revision) Fields() []ent.Field {
	return []ent.Field{
		nodeKey(),
		field.Int("number"),
		field.Bool("status"),
		field.Int64("changed"),
		field.String("author"),
		field.JSON("term_ids", []uuid.UUID{}),
		field.Text("document"),
		field.Int("reverted_to").Optional().Nillable().Comment("The revision that the next one went back to."),
		field.Bool("deleted").Optional().Nillable(),
	}
}

// Edges of the Revision.
func (Revision) Edges() []ent.Edge { return []ent.Edge{belongsTo("node", Node.Type)} }

// Indexes of the Revision.
func (Revision) Indexes() []ent.Index { return []ent.Index{index.Fields("node_id", "number").Unique()} }

// Term is a content.Term.
type Term struct{ ent.Schema }

// Fields of the Term.
func (Term) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Immutable(),
		field.Int64("position").Unique(),
		field.String("name"),
		field.String("folded_name").Comment("The name without case, for finding a term by it."),
		field.String("kind"),
		field.String("slug").Unique(),
		field.Int64("hub_position"),
		field.UUID("merged_into", uuid.UUID{}).Optional().Nillable().Comment("The term that this one now stands for."),
	}
}

// Indexes of the Term.
func (Term) Indexes() []ent.Index { return []ent.Index{index.Fields("folded_name")} }

// Membership says that a node has a term, or once had it. It repeats a few of the
// node's columns, so that a term's feed and list each come from one index.
type Membership struct{ ent.Schema }

// Fields of the Membership.
func (Membership) Fields() []ent.Field {
	return []ent.Field{
		nodeKey(),
		field.UUID("node_uuid", uuid.UUID{}).Comment("Orders the nodes of one date alike on every server."),
		reference("term_id"),
		field.Bool("departed"),
		field.Int64("position").Comment("The node's position, or for good that of its departure."),
		field.Bool("was_published"),
		field.Bool("status"),
		field.Bool("deleted"),
		field.Int64("publication_date"),
	}
}

// Edges of the Membership.
func (Membership) Edges() []ent.Edge {
	return []ent.Edge{belongsTo("node", Node.Type), belongsTo("term", Term.Type)}
}

// Indexes of the Membership.
func (Membership) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("node_id", "term_id").Unique(),
		index.Fields("term_id", "position", "was_published"),
		index.Fields("term_id", "publication_date", "node_uuid", "departed", "deleted", "status", "node_id").
			StorageKey("membership_listing"),
	}
}

// NodeLink says that a node points at another, which need not be here.
type NodeLink struct{ ent.Schema }

// Fields of the NodeLink.
func (NodeLink) Fields() []ent.Field {
	return []ent.Field{
		nodeKey(),
		reference("target_id"),
		field.Bool("listed").Comment("The target is in a list of nodes, where a plain address cannot stand in."),
	}
}

// Edges of the NodeLink.
func (NodeLink) Edges() []ent.Edge { return []ent.Edge{belongsTo("node", Node.Type)} }

// Indexes of the NodeLink.
func (NodeLink) Indexes() []ent.Index {
	return []ent.Index{index.Fields("node_id"), index.Fields("target_id", "node_id").Unique()}
}

// NodeFile says that a node uses a file, which decides who may read the file.
type NodeFile struct{ ent.Schema }

// Fields of the NodeFile.
func (NodeFile) Fields() []ent.Field { return []ent.Field{nodeKey(), field.String("hash")} }

// Edges of the NodeFile.
func (NodeFile) Edges() []ent.Edge { return []ent.Edge{belongsTo("node", Node.Type)} }

// Indexes of the NodeFile.
func (NodeFile) Indexes() []ent.Index {
	return []ent.Index{index.Fields("node_id"), index.Fields("hash", "node_id").Unique()}
}

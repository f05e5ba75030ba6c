package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Collection is a named set of records. Until a ticket first stores something in it,
// it has neither position nor slug, and nobody sees it.
type Collection struct{ ent.Schema }

// Fields of the Collection.
func (Collection) Fields() []ent.Field {
	return []ent.Field{
		randomID(),
		field.Int64("position").Optional().Unique(),
		field.Int64("access_position").Default(0).Comment("The position of the last change in who may read it."),
		field.Bool("deleted").Default(false),
		field.String("slug").Optional().Unique(),
		field.String("name"),
		field.String("name_slug").Comment("The name as a slug. Several owners may use the same."),
		field.UUID("owner_id", uuid.UUID{}).Comment("A user or a token; nil for the command line."),
		field.String("owner"),
		field.Text("description").Default(""),
		field.Text("license").Default(""),
		field.Bool("public").Default(false),
		field.JSON("shared_with", []uuid.UUID{}).Optional().Comment("The sites that may read it, in order."),
		field.Int("record_count").Default(0),
		field.UUID("last_ticket_id", uuid.UUID{}).Optional().Nillable().Comment("The ticket that can be undone."),
		createdAt(),
		field.Int64("changed").Default(0).Comment("Unix seconds at the last change to it or to a record."),
		field.Int64("public_changed").Default(0).Comment("Unix seconds at which it last became public, or ceased to be."),
		field.Int64("public_until").Default(0).Comment("The position at which it last ceased to be public; zero if it never has."),
		field.String("last_slug").Default("").Comment("The slug that it had when it was deleted."),
		field.Bool("copied").Default(false).Comment("It came from the hub."),
		field.Bool("hub_public").Optional().Nillable().Comment("Whether a copy's original is public; nil until the hub has said."),
		field.Bool("followed").Default(false).Comment("A subscription keeps it, and nobody else may change it."),
	}
}

// Indexes of the Collection.
func (Collection) Indexes() []ent.Index { return []ent.Index{index.Fields("name_slug")} }

// Record is one bibliographic record, or its tombstone.
type Record struct{ ent.Schema }

// Fields of the Record. The documents come last, so that reading the others never
// follows their overflow pages.
func (Record) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id").Immutable().Comment("Its first position, so that rows lie in the order of their file."),
		field.UUID("uuid", uuid.UUID{}).Unique().Immutable(),
		reference("collection_id"),
		field.Int64("position").Unique(),
		field.Bool("deleted"),
		field.Int64("changed").Comment("Unix seconds."),
		field.UUID("ticket_id", uuid.UUID{}).Optional().Nillable().Comment("The ticket that wrote it; nil after an edit."),
		field.Int64("run").Comment("The run of that ticket, or of the subscription that last met it."),
		field.Int64("alias").Optional().Nillable().Comment("A hash of the collection and the source's id for the record."),
		field.Bytes("fingerprint").Optional(),
		field.String("profile").Optional().Nillable().Comment("The digest of the profile behind its Argot; nil without MARC, and for the hub's Argot."),
		field.Int("size").Comment("Bytes in the documents, so that a page is sized before it is read."),
		field.Text("bibjson").Comment("It holds the MARC too, if there is any."),
		field.Text("argot").Comment("It is made from the public part of the MARC."),
		field.Text("public_bibjson").Optional().Nillable().
			Comment("What all but the owner see. Empty if nothing is private; nil until the record has been screened."),
		field.Text("sources").Default("").Comment("The files that it came from, with what each said if there are several or it is edited. Empty means its ticket's."),
	}
}

// Edges of the Record.
func (Record) Edges() []ent.Edge { return []ent.Edge{belongsTo("collection", Collection.Type)} }

// Indexes of the Record.
func (Record) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("collection_id", "deleted", "id"),
		index.Fields("collection_id", "position"),
		index.Fields("alias").Annotations(entsql.IndexWhere("alias IS NOT NULL")),
		index.Fields("profile").Annotations(entsql.IndexWhere("profile IS NOT NULL")),
		index.Fields("position").StorageKey("record_unscreened").Annotations(entsql.IndexWhere("public_bibjson IS NULL")),
	}
}

// FormerRecord is what a record was before a ticket changed or removed it, under the record's own ID.
type FormerRecord struct{ ent.Schema }

// Fields of the FormerRecord.
func (FormerRecord) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id").Immutable(),
		field.UUID("replaced_by", uuid.UUID{}).Comment("A ticket."),
		field.Int64("replaced_in").Comment("The run of that ticket."),
		field.UUID("ticket_id", uuid.UUID{}).Optional().Nillable(),
		field.Int("size"),
		field.Text("bibjson"),
		field.Text("sources").Default(""),
	}
}

// Indexes of the FormerRecord.
func (FormerRecord) Indexes() []ent.Index { return []ent.Index{index.Fields("replaced_by")} }

// RecordRevision is one change to a record. The earlier versions follow from the present one, latest change first.
type RecordRevision struct{ ent.Schema }

// Fields of the RecordRevision.
func (RecordRevision) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id").Immutable().Comment("The position that the change gave the record."),
		field.Int64("record_id"),
		field.Int64("changed").Comment("Unix seconds."),
		field.String("kind"),
		field.String("author").Comment("Empty for a ticket."),
		field.UUID("ticket_id", uuid.UUID{}).Optional().Nillable(),
		field.Text("former").Comment("A JSON object with the former value of each key that changed, or null."),
	}
}

// Indexes of the RecordRevision.
func (RecordRevision) Indexes() []ent.Index { return []ent.Index{index.Fields("record_id")} }

// RecordConflict marks, under the record's own ID, one in which a source and a person have changed the same field.
type RecordConflict struct{ ent.Schema }

// Fields of the RecordConflict.
func (RecordConflict) Fields() []ent.Field {
	return []ent.Field{field.Int64("id").Immutable(), reference("collection_id")}
}

// Indexes of the RecordConflict.
func (RecordConflict) Indexes() []ent.Index { return []ent.Index{index.Fields("collection_id")} }

// RecordPair is what a person has decided of two records that seemed to be duplicates.
type RecordPair struct{ ent.Schema }

// Fields of the RecordPair.
func (RecordPair) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("record_id"),
		field.Int64("other_id"),
		field.Int64("merged_at").Comment("The position at which the other took the record in; zero if they are no duplicates."),
	}
}

// Indexes of the RecordPair.
func (RecordPair) Indexes() []ent.Index {
	return []ent.Index{index.Fields("record_id", "other_id").Unique(), index.Fields("other_id")}
}

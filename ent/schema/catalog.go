package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Catalog is where an entry under catalogs: stands. A Consumer with the same ID holds its lease.
type Catalog struct{ ent.Schema }

// Fields of the Catalog.
func (Catalog) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Immutable().Comment("Derived from its name."),
		field.UUID("collection_id", uuid.UUID{}).Optional().Nillable(),
		field.Text("checkpoint").Default("{}").Comment("What its runs must remember, as JSON."),
		field.Text("hold").Default("").Comment("Why its last run waits for a person."),
		field.Int("held_deletions").Default(0),
		field.Int("confirmed_deletions").Default(0),
		field.Bool("full_requested").Default(false).Comment("The next run is to read all of the source again."),
	}
}

// CatalogRun is what a ticket of a catalogue has beyond other tickets.
type CatalogRun struct{ ent.Schema }

// Fields of the CatalogRun.
func (CatalogRun) Fields() []ent.Field {
	return []ent.Field{
		reference("catalog_id"),
		reference("ticket_id"),
		field.Text("steps").Comment("The counts and times of each, as JSON."),
		field.Bool("held").Default(false),
	}
}

// Edges of the CatalogRun.
func (CatalogRun) Edges() []ent.Edge { return []ent.Edge{belongsTo("ticket", Ticket.Type)} }

// Indexes of the CatalogRun.
func (CatalogRun) Indexes() []ent.Index {
	return []ent.Index{index.Fields("catalog_id", "id"), index.Fields("ticket_id").Unique()}
}

// Entry is what a catalogue knows of one record of its source, shown or not.
type Entry struct{ ent.Schema }

// Fields of the Entry.
func (Entry) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id").Immutable(),
		reference("catalog_id"),
		field.String("key").Comment("Its MMS ID, or else its whole OAI identifier."),
		field.Int64("datestamp").Comment("The source's Unix seconds for this version."),
		field.Bytes("digest").Optional().Comment("Of its Harvest; empty once the source has withdrawn it."),
		field.Int64("harvested").Comment("Unix seconds."),
		field.Int("stage").Optional().Nillable().Comment("The step that it waits for; nil for none."),
		field.String("class").Comment("How it was sorted."),
		field.Text("note").Comment("What is wrong with it."),
		field.Int64("record_id").Optional().Nillable().Comment("Its record or tombstone."),
		field.Bool("live").Comment("Its record is in the collection."),
		field.String("argot_id").Optional().Nillable(),
		field.Text("former_ids").Comment("Argot ids that it has had before, a line each."),
		field.Text("availability").Comment("The last answer, as JSON."),
		field.Int64("looked_up").Comment("Unix seconds at that answer."),
		field.Int64("lookup_due").Optional().Nillable().Comment("Unix milliseconds; zero is before all others, and nil never."),
		field.Text("lookup_problem"),
	}
}

// Indexes of the Entry.
func (Entry) Indexes() []ent.Index {
	sparse := func(column string, fields ...string) ent.Index {
		return index.Fields(fields...).Annotations(entsql.IndexWhere(column + " IS NOT NULL"))
	}
	return []ent.Index{
		index.Fields("catalog_id", "key").Unique(),
		index.Fields("catalog_id", "class", "id"),
		sparse("stage", "catalog_id", "stage", "id"),
		sparse("lookup_due", "catalog_id", "lookup_due", "id"),
		sparse("argot_id", "catalog_id", "argot_id"),
		sparse("record_id", "record_id"),
	}
}

// Harvest is a record as its source sent it, under its Entry's ID. It has a table of
// its own so that a change to the entry does not write it again.
type Harvest struct{ ent.Schema }

// Fields of the Harvest.
func (Harvest) Fields() []ent.Field {
	return []ent.Field{field.Int64("id").Immutable(), field.Bytes("xml").Comment("Compressed with S2.")}
}

// PrimoID is an id that Alma's Primo publishing gives to a part of a record's inventory.
type PrimoID struct{ ent.Schema }

// Fields of the PrimoID.
func (PrimoID) Fields() []ent.Field {
	return []ent.Field{reference("catalog_id"), field.String("number"), field.String("mms_id")}
}

// Indexes of the PrimoID.
func (PrimoID) Indexes() []ent.Index {
	return []ent.Index{index.Fields("catalog_id", "number").Unique(), index.Fields("catalog_id", "mms_id")}
}

// Rejection is a record that a catalogue's target would not take.
type Rejection struct{ ent.Schema }

// Fields of the Rejection.
func (Rejection) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("target_id", uuid.UUID{}).Comment("The target's Consumer."),
		field.Int64("record_id"),
		field.String("argot_id"),
		field.Text("message"),
		field.Bool("resend").Default(false),
		createdAt(),
	}
}

// Indexes of the Rejection.
func (Rejection) Indexes() []ent.Index {
	return []ent.Index{index.Fields("target_id", "record_id").Unique()}
}

package schema

import (
	"encoding/json"

	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Ticket is one import. While it is unfinished, a Consumer with the same ID holds its lease.
type Ticket struct{ ent.Schema }

// Fields of the Ticket: what was asked for, where the work stands, and what came of it.
func (Ticket) Fields() []ent.Field {
	count := func(name string) ent.Field { return field.Int(name).Default(0) }
	text := func(name, comment string) ent.Field { return field.Text(name).Default("").Comment(comment) }
	flag := func(name, comment string) ent.Field { return field.Bool(name).Default(false).Comment(comment) }
	return []ent.Field{
		randomID(),
		field.UUID("owner_id", uuid.UUID{}).Immutable().Comment("A user or a token; nil for the command line."),
		field.String("owner").Immutable(),
		field.UUID("collection_id", uuid.UUID{}).Optional().Nillable().Comment("Nil if it brings no records."),
		field.String("label").Comment("What it is for, such as the name of its collection."),
		field.Enum("origin").Values("file", "url", "scraper", "importer", "catalog"),
		text("source", "A file's name, an address without its secrets, or a search."),
		field.Text("address").Default("").Sensitive().Comment("The whole address if it holds secrets, until it has been fetched."),
		flag("redacted", "The source is not the whole address."),
		flag("trusted", "An operator named the address, so it may be private."),
		text("format", "Empty recognises it."),
		text("encoding", "Empty recognises it."),
		field.JSON("column_keys", map[string]string{}).Optional(),
		flag("replace", "Records that it does not bring are removed."),
		field.JSON("guard", json.RawMessage{}).Optional().Comment("Limits what replace removes; nil if a person asked for it."),
		flag("only_parse", "Nothing is stored."),
		flag("public", "It makes the collection public."),
		text("description", "For a collection that has none."),
		text("license", "For a collection that has none."),

		field.Enum("state").Values("new", "downloading", "downloaded", "parsing", "parsed", "populating_index", "done",
			"failed", "cancelled", "undoing", "undone"),
		createdAt(),
		field.Time("queued_at").Comment("A collection's tickets are worked in this order."),
		optionalTime("started_at"),
		optionalTime("finished_at"),
		field.Int64("progress").Default(0).Comment("How far the present step has come, in the unit of total."),
		field.Int64("total").Default(0).Comment("Zero is unknown."),
		field.Int64("run").Default(0).Comment("Marks the records that it writes; a new one begins if another ticket came between."),
		field.Int64("checkpoint").Default(0).Comment("Bytes of its BibJSON that are stored."),
		field.Int("checkpoint_record").Default(0).Comment("The number of the last record in those bytes."),

		text("data_hash", "The raw data in the download cache."),
		field.Int64("data_size").Default(0),
		flag("data_cut_off", "The download ended early."),
		text("data_extension", "The ending of a name for the raw data, if an importer has told it."),
		text("filtered_hash", "The output of an importer's filter in the download cache."),
		text("filtered_extension", "The ending of a name for that."),
		text("bibjson_hash", "The parser's output in the download cache."),
		text("read_as", "The formats that were read."),
		flag("cut_off", "Records may be missing from its BibJSON."),
		count("parsed"), count("added"), count("changed"), count("unchanged"), count("removed"), count("rejected"), count("warnings"),
		field.Int("held_deletions").Default(0).Comment("Records that its guard did not let it remove."),
		text("failure", "Why it failed."),
		text("feedback", "What a plugin wrote to standard error."),
		flag("made_public", "The collection was not public before its run."),
	}
}

// Edges of the Ticket.
func (Ticket) Edges() []ent.Edge {
	return []ent.Edge{edge.To("collection", Collection.Type).Field("collection_id").Unique()}
}

// Indexes of the Ticket.
func (Ticket) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("created_at", "id"),
		index.Fields("owner_id", "created_at", "id"),
		index.Fields("collection_id", "finished_at", "queued_at"),
	}
}

// Problem is something that a ticket has to say about one place in its data.
type Problem struct{ ent.Schema }

// Fields of the Problem.
func (Problem) Fields() []ent.Field {
	return []ent.Field{
		reference("ticket_id"),
		field.Enum("severity").Values("warning", "rejected", "fatal"),
		field.Text("file").Comment("The member of an archive."),
		field.Int("line").Comment("From 1; zero is unknown."),
		field.Int("record").Comment("From 1; zero is unknown."),
		field.Text("message"),
	}
}

// Edges of the Problem.
func (Problem) Edges() []ent.Edge { return []ent.Edge{belongsTo("ticket", Ticket.Type)} }

// Indexes of the Problem.
func (Problem) Indexes() []ent.Index { return []ent.Index{index.Fields("ticket_id", "id")} }

// Tally is a part of a set of numbers that an unfinished ticket must remember.
type Tally struct{ ent.Schema }

// Fields of the Tally.
func (Tally) Fields() []ent.Field {
	return []ent.Field{
		reference("ticket_id"),
		field.Enum("kind").Values("seen", "superseded").
			Comment("Stored records that the ticket has met, or records of its file that a later one replaces."),
		field.JSON("numbers", []int64{}),
	}
}

// Edges of the Tally.
func (Tally) Edges() []ent.Edge { return []ent.Edge{belongsTo("ticket", Ticket.Type)} }

// Indexes of the Tally.
func (Tally) Indexes() []ent.Index { return []ent.Index{index.Fields("ticket_id", "kind", "id")} }

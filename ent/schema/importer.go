package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Batch is what is known of one period of an importer's channel. The importer itself
// is in the configuration, and a Consumer holds its lease.
type Batch struct{ ent.Schema }

// Fields of the Batch. The hashes and validators are those of the last import that succeeded.
func (Batch) Fields() []ent.Field {
	text := func(name, comment string) ent.Field { return field.Text(name).Comment(comment) }
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Immutable().Comment("Derived from the importer, the channel and the period."),
		field.UUID("importer_id", uuid.UUID{}),
		field.String("channel"),
		field.Enum("state").Values("imported", "incomplete", "unpublished", "failed"),
		field.Int("items"),
		field.Int("failures").Comment("Failed checks since the last that was not."),
		text("failure", "Why the last check failed."),
		field.Int("held_deletions").Default(0).Comment("Records that its source lacks, and that wait for a person."),
		field.Int("held_size").Default(0).Comment("The size of the collection when they first did."),
		field.Time("checked_at").Comment("When the round that last checked it began."),
		optionalTime("changed_at"),
		optionalTime("paused_until"),
		field.UUID("ticket_id", uuid.UUID{}).Optional().Nillable().Comment("Its last ticket, which may have been deleted."),
		text("source", "The address that was last asked, without its secrets."),
		text("config_hash", "The settings that it was last checked with."),
		text("address_hash", "The address that the validators are for."),
		text("etag", "A validator for a conditional request."),
		text("last_modified", "A validator for a conditional request."),
		text("raw_hash", "Empty if there were several pages."),
		text("filtered_hash", "The filter's output."),
		field.Int64("expanded_until").Comment("Unix seconds up to which its recurrences are expanded; 0 if none goes on."),
		field.Bytes("holdings").Optional().Comment("The nodes that it lists, with their hashes."),
	}
}

// Indexes of the Batch.
func (Batch) Indexes() []ent.Index { return []ent.Index{index.Fields("importer_id", "channel")} }

// RunRequest is an editor's wish to have an importer run now.
type RunRequest struct{ ent.Schema }

// Fields of the RunRequest.
func (RunRequest) Fields() []ent.Field {
	return []ent.Field{
		reference("importer_id"),
		field.String("batch").Comment("The name of one batch; empty for all."),
		field.Bool("force"),
		field.Int("deletions").Default(0).Comment("How many records the run may remove, even past its limit."),
	}
}

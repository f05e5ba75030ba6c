package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Feed is the one row that every write locks first.
type Feed struct{ ent.Schema }

// Fields of the Feed.
func (Feed) Fields() []ent.Field {
	return []ent.Field{
		field.Int("id").Immutable(),
		field.UUID("server_id", uuid.UUID{}).Immutable(),
		field.Int64("head").Comment("The last position given out."),
		field.Int64("clock").Comment("Unix seconds at the last change. It never runs backwards."),
	}
}

// Epoch is a stretch of the feed's history. A cursor names one, which is how a
// restored database recognises cursors from the history that it lost.
type Epoch struct{ ent.Schema }

// Fields of the Epoch.
func (Epoch) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Immutable().Comment("Version 7: random, and ordered by time."),
		field.Int64("begins").Unique().Immutable(),
	}
}

// Consumer is a cursor on a feed, with the state of the work that advances it.
type Consumer struct{ ent.Schema }

// Fields of the Consumer.
func (Consumer) Fields() []ent.Field {
	return []ent.Field{
		randomID(),
		field.String("queue").Immutable(),
		field.String("cursor").Default(""),
		field.Int64("position").Default(0).Comment("The position that the cursor stands for."),
		optionalTime("due_at"),
		field.UUID("lease", uuid.UUID{}).Optional().Nillable(),
		optionalTime("lease_until"),
		field.Int("failures").Default(0).Comment("Failed runs since the last success."),
		field.String("last_error").Default(""),
		optionalTime("last_success"),
		field.Int("waiting").Default(0).Comment("Changes known to lie ahead of the cursor."),
		optionalTime("behind_since"),
	}
}

// Indexes of the Consumer.
func (Consumer) Indexes() []ent.Index { return []ent.Index{index.Fields("due_at")} }

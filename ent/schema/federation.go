package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Pairing is the one row that makes this server a site.
type Pairing struct{ ent.Schema }

// Fields of the Pairing.
func (Pairing) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("hub_id", uuid.UUID{}),
		field.String("name"),
		field.String("url").Comment("Where this site reaches the hub."),
		field.String("public_url").Comment("Where visitors reach the hub."),
		field.String("credential").Sensitive(),
		field.Time("paired_at"),
		field.String("seen").Comment("The furthest cursor had from the hub. Each request has it checked."),
		field.Int64("seen_position"),
		field.Int("generation").Comment("Rises whenever cursors are set back, which voids work in flight."),
		field.Strings("known_types").Comment("The types asked for when copies were last checked."),
		reference("resync_id"),
	}
}

// Edges of the Pairing.
func (Pairing) Edges() []ent.Edge { return []ent.Edge{belongsTo("resync", Consumer.Type)} }

// Subscription follows a term or a collection on the hub.
type Subscription struct{ ent.Schema }

// Fields of the Subscription.
func (Subscription) Fields() []ent.Field {
	return []ent.Field{
		randomID(),
		field.UUID("term_id", uuid.UUID{}).Optional().Unique().Immutable().Comment("The hub's term; nil for a collection."),
		field.UUID("collection_id", uuid.UUID{}).Optional().Nillable().Unique().Immutable(),
		field.String("label"),
		field.JSON("local_term_ids", []uuid.UUID{}),
		field.Bool("publish"),
		field.Bool("only_new"),
		field.String("start").Comment("The cursor at which it began; empty for the beginning."),
		field.Int64("start_position").Default(0),
		field.Int64("run").Default(0).Comment("Marks the records met since it last began on its collection's feed."),
		field.Int("unknown_count").Default(0).Comment("Records that are held, but that this run did not meet."),
		field.Bool("withdrawn").Default(false).Comment("The hub has deleted the collection, or no longer shares it."),
		field.JSON("refused", map[uuid.UUID]string{}).Optional().Comment("Why records were set aside."),
		field.String("fate").Default("").Comment("What is to become of its nodes; empty until it is being deleted."),
		field.String("ended_by").Default("").Comment("Who is deleting it."),
		optionalTime("newest"),
		createdAt(),
		reference("consumer_id"),
	}
}

// Edges of the Subscription.
func (Subscription) Edges() []ent.Edge { return []ent.Edge{belongsTo("consumer", Consumer.Type)} }

// Delivery says that a subscription brought a node, or will once it can be fetched.
type Delivery struct{ ent.Schema }

// Fields of the Delivery.
func (Delivery) Fields() []ent.Field {
	return []ent.Field{
		reference("subscription_id"),
		field.Int64("node_id").Optional().Nillable().Comment("Nil until the node is here."),
		reference("node_uuid"),
	}
}

// Edges of the Delivery.
func (Delivery) Edges() []ent.Edge { return []ent.Edge{belongsTo("subscription", Subscription.Type)} }

// Indexes of the Delivery.
func (Delivery) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("node_id", "subscription_id").Unique(),
		index.Fields("subscription_id", "node_id"),
		index.Fields("node_uuid", "subscription_id").Unique().Annotations(entsql.IndexWhere("node_id IS NULL")),
	}
}

// Backlog is a node that must be fetched from the hub, under the node's own ID.
type Backlog struct{ ent.Schema }

// Fields of the Backlog.
func (Backlog) Fields() []ent.Field {
	return []ent.Field{
		nodeID(),
		field.Int64("position").Comment("A fetch settles the row only if the hub had come this far."),
		optionalTime("due_at"),
		field.Int("failures").Default(0),
		field.String("last_error").Default(""),
		field.String("title").Default(""),
	}
}

// Indexes of the Backlog.
func (Backlog) Indexes() []ent.Index { return []ent.Index{index.Fields("due_at")} }

package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// AuditEntry says who changed what. It is written in the transaction of the change.
type AuditEntry struct{ ent.Schema }

// Fields of the AuditEntry.
func (AuditEntry) Fields() []ent.Field {
	return []ent.Field{
		createdAt(),
		field.String("actor"),
		field.String("role"),
		field.String("action"),
		field.UUID("subject_id", uuid.UUID{}).Optional().Nillable(),
		field.Text("subject").Comment("Its title or name at the time."),
		field.Text("detail").Default("").Comment("What it was changed to, such as a role."),
		field.String("address").Default("").Comment("Where the request came from, for sign-ins and exports."),
	}
}

// Indexes of the AuditEntry.
func (AuditEntry) Indexes() []ent.Index {
	return []ent.Index{index.Fields("subject_id"), index.Fields("actor", "id"), index.Fields("action", "id")}
}

// Purge says that all text of a node or a record has been erased. Its ID gives the order.
type Purge struct{ ent.Schema }

// Fields of the Purge.
func (Purge) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("subject_id", uuid.UUID{}).Unique(),
		field.Text("leftovers").Comment("What is still to be erased outside the database, as JSON; empty once it has been."),
		createdAt(),
	}
}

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
	}
}

// Indexes of the AuditEntry.
func (AuditEntry) Indexes() []ent.Index {
	return []ent.Index{index.Fields("subject_id"), index.Fields("actor", "id")}
}

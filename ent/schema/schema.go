// Package schema describes the database. After changing it, run go generate ./...
// and name the migration as docs/architecture.md says.
package schema

import (
	"time"

	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"github.com/google/uuid"
)

func randomID() ent.Field { return field.UUID("id", uuid.UUID{}).Default(uuid.New).Immutable() }

func reference(name string) ent.Field { return field.UUID(name, uuid.UUID{}) }

// SQLite compares times as text, so all are in UTC.
func createdAt() ent.Field {
	return field.Time("created_at").Default(func() time.Time { return time.Now().UTC() }).Immutable()
}

func optionalTime(name string) ent.Field { return field.Time(name).Optional().Nillable() }

var cascade = entsql.OnDelete(entsql.Cascade)

// belongsTo is a required foreign key, name_id, whose row goes with its owner.
func belongsTo(name string, owner any) ent.Edge {
	return edge.To(name, owner).Field(name + "_id").Unique().Required().Annotations(cascade)
}

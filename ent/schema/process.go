package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
)

// Process is a running server or worker, with what it was given to work with.
type Process struct{ ent.Schema }

// Fields of the Process.
func (Process) Fields() []ent.Field {
	return []ent.Field{
		randomID(),
		field.String("name").Comment("Its machine and its process id."),
		field.Time("started_at"),
		field.Time("seen_at"),
		field.Strings("importers"),
		field.Strings("catalogs"),
		field.Strings("plugins"),
		field.String("files").Comment("Equal for processes that share their files."),
	}
}

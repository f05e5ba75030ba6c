package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"github.com/google/uuid"
)

// User is a person who can sign in.
type User struct{ ent.Schema }

// Fields of the User.
func (User) Fields() []ent.Field {
	return []ent.Field{
		randomID(),
		field.String("name"),
		field.String("folded_name").Unique(),
		field.String("role"),
		field.String("password_hash").Sensitive().Comment("Empty until the user has chosen a password."),
		field.String("email").Default(""),
		field.String("language").Default("").Comment("Empty follows the browser."),
		field.String("provider_id").Optional().Nillable().Unique().Comment("The issuer and subject by which OpenID Connect knows the user."),
		field.String("totp_secret").Default("").Sensitive().Comment("Empty without a second factor."),
		field.Int64("totp_step").Default(0).Comment("The time step of the last code that was taken, so that none works twice."),
		optionalTime("signed_in_at"),
		createdAt(),
	}
}

// Site is a library that is registered on this hub.
type Site struct{ ent.Schema }

// Fields of the Site.
func (Site) Fields() []ent.Field {
	return []ent.Field{
		randomID(),
		field.String("name"),
		field.String("folded_name").Unique(),
		field.String("url"),
		field.UUID("server_id", uuid.UUID{}).Optional().Nillable(),
		optionalTime("paired_at"),
		optionalTime("revoked_at"),
		optionalTime("last_contact"),
		field.Int("lag_seconds").Default(0).Comment("How far behind it said that it was at the last contact."),
		createdAt(),
	}
}

// Credential is any secret that this server checks, stored as its hash.
type Credential struct{ ent.Schema }

// Fields of the Credential.
func (Credential) Fields() []ent.Field {
	return []ent.Field{
		randomID(),
		field.Enum("kind").Values("token", "session", "sign_in_link", "setup_link", "pairing_code", "site",
			"reset_link", "second_step", "recovery_code"),
		field.String("hash").Unique().Sensitive(),
		field.String("prefix").Default("").Comment("The first characters of a token, by which people tell it from others."),
		field.String("name").Default("").Comment("A token's name, or a session's browser."),
		field.String("role").Default("").Comment("A token's role. Users and sites bring their own."),
		field.UUID("collection_id", uuid.UUID{}).Optional().Nillable().Comment("The only collection that a token reaches."),
		field.String("address").Default("").Comment("Where a session began."),
		optionalTime("last_used_at"),
		field.UUID("user_id", uuid.UUID{}).Optional().Nillable(),
		field.UUID("site_id", uuid.UUID{}).Optional().Nillable(),
		optionalTime("expires_at"),
		createdAt(),
	}
}

// Edges of the Credential.
func (Credential) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("user", User.Type).Field("user_id").Unique().Annotations(cascade),
		edge.To("site", Site.Type).Field("site_id").Unique().Annotations(cascade),
	}
}

// Setting is a value that all processes on this database share.
type Setting struct{ ent.Schema }

// Fields of the Setting.
func (Setting) Fields() []ent.Field {
	return []ent.Field{field.String("id").Immutable(), field.String("value")}
}

// Guess counts the recent wrong passwords for a name or from an address, in all processes.
type Guess struct{ ent.Schema }

// Fields of the Guess.
func (Guess) Fields() []ent.Field {
	return []ent.Field{
		field.String("id").Immutable().Comment("A hash, since people type passwords in place of names."),
		field.Int("failures"),
		field.Time("expires_at"),
		field.Time("next_check").Comment("When the next password may be checked, once they are slowed down."),
	}
}

// Receipt is the outcome of a form that must act once, however often it is sent.
type Receipt struct{ ent.Schema }

// Fields of the Receipt.
func (Receipt) Fields() []ent.Field {
	return []ent.Field{
		field.String("id").Immutable().Comment("A hash of the session and the form's key."),
		field.Bytes("sealed").Optional().Sensitive().Comment("Only that session can open it. Empty while the form is at work."),
		field.Time("expires_at"),
	}
}

// Certificate is a certificate, key or challenge of ACME, which all processes share.
type Certificate struct{ ent.Schema }

// Fields of the Certificate.
func (Certificate) Fields() []ent.Field {
	return []ent.Field{field.String("id").Immutable(), field.Bytes("data").Sensitive()}
}

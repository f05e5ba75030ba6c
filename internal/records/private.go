package records

import (
	"context"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/formats/bibtex"
)

// IsPrivate reports whether a BibJSON key is for the collection's owner alone: the paths
// and notes that reference managers add, under BibTeX's, BibLaTeX's and BibDesk's names.
func IsPrivate(key string) bool {
	switch key = strings.ToLower(key); key {
	case "file", "annote", "annotation", "local-url":
		return true
	}
	return strings.HasPrefix(key, "bdsk-file-")
}

// seesPrivate holds for the owner, and for whoever runs a command and so holds the database.
func seesPrivate(ctx context.Context, c *ent.Collection) bool {
	caller := auth.From(ctx)
	if caller.ID() == uuid.Nil {
		return caller.Is(auth.Admin)
	}
	return caller.ID() == c.OwnerID
}

// Redact gives a stored BibJSON document as the caller may see it: without its private
// fields, unless the caller owns its collection. Every Record has been through it.
func Redact(ctx context.Context, c *ent.Collection, document string) string {
	if seesPrivate(ctx, c) {
		return document
	}
	public, _ := splitPrivate(document)
	return object(public)
}

// withPrivateOf gives a document the private fields of another in place of its own.
func withPrivateOf(other, document string) string {
	_, private := splitPrivate(other)
	public, _ := splitPrivate(document)
	return object(append(public, private...))
}

func splitPrivate(document string) (public, private []string) {
	for key, value := range gjson.Parse(document).ForEach {
		if member := document[key.Index : value.Index+len(value.Raw)]; IsPrivate(key.Str) {
			private = append(private, member)
		} else if key.Str == bibtex.SourceKey && value.IsObject() {
			// It repeats, as LaTeX, the fields that had markup.
			if written, _ := splitPrivate(value.Raw); written != nil {
				public = append(public, key.Raw+":"+object(written))
			}
		} else {
			public = append(public, member)
		}
	}
	return public, private
}

func object(members []string) string { return "{" + strings.Join(members, ",") + "}" }

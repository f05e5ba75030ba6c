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
// and notes that reference managers add, under the names of BibTeX, BibLaTeX, BibDesk,
// EndNote, RIS and Zotero's tables.
func IsPrivate(key string) bool {
	switch key = strings.ToLower(key); key {
	case "file", "annote", "annotation", "local-url", "research_note", "research_notes", "file_attachments", "library_path":
		return true
	}
	return strings.HasPrefix(key, "bdsk-file-")
}

// SeesPrivate holds for the owner, and for whoever runs a command and so holds the database.
func SeesPrivate(ctx context.Context, owner uuid.UUID) bool {
	caller := auth.From(ctx)
	if caller.ID() == uuid.Nil {
		return caller.Is(auth.Admin)
	}
	return caller.ID() == owner
}

// Redact gives a stored BibJSON document as the caller may see it: without its private
// fields, unless the caller owns its collection. Every Record has been through it.
func Redact(ctx context.Context, c *ent.Collection, document string) string {
	if SeesPrivate(ctx, c.OwnerID) {
		return document
	}
	return WithoutPrivate(document)
}

// WithoutPrivate gives a BibJSON document as all but its owner see it.
func WithoutPrivate(document string) string {
	public, _ := splitPrivate(document)
	return object(public)
}

// HasPrivate reports whether a BibJSON document has a private field.
func HasPrivate(document []byte) bool {
	_, private := splitPrivate(string(document))
	return private != nil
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

package content

import "github.com/google/uuid"

// A CollectionCopy is what a site takes of a collection on its hub.
type CollectionCopy struct {
	ID                                      uuid.UUID
	Name, Slug, Owner, Description, License string
	Public                                  bool
}

// A RecordCopy is what a site takes of a record: two JSON objects, of which Argot may be nil.
type RecordCopy struct{ BibJSON, Argot []byte }

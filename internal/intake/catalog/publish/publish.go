// Package publish sends a catalogue's changes to other systems.
package publish

import "context"

// A Target takes batches in the order of the feed. After a crash it is sent its last batch again.
type Target interface {
	// Send returns once the target has the batch for good. Records that it refuses
	// are no error. After an error, none of the batch counts as sent.
	Send(ctx context.Context, batch Batch) ([]Rejection, error)
}

// A Batch is some changes. No id is both added and deleted.
type Batch struct {
	Additions []Addition
	// Deletions are Argot ids.
	Deletions []string
	// Serial grows from batch to batch, and is the same for one that is sent again.
	Serial int64
	// IsLast says that the target is up to date with this batch, which may be empty.
	IsLast bool
}

// An Addition is a new or a changed record.
type Addition struct {
	ID, Argot string
	// BibJSON holds the MARC.
	BibJSON string
}

// A Rejection is a target's reason for refusing the addition with an id.
type Rejection struct{ ID, Message string }

func (b Batch) isEmpty() bool { return len(b.Additions)+len(b.Deletions) == 0 }

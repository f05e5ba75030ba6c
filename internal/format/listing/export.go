package listing

import (
	"iter"
	"time"
)

// An Export is a term's content on its way out.
type Export struct {
	// ID is the term's UUID, and Slug the last segment of its address.
	ID, Slug string
	Name     string
	// Publisher is the server's name.
	Publisher string
	// Page is the address of the term's page, Self that of this export, and Next that
	// of its continuation, if it has one.
	Page, Self, Next string
	Changed          time.Time
	// Entries that are events come in order of start.
	Entries iter.Seq[ExportedNode]
}

// An ExportedNode is one node in an export. Its Key is the node's UUID.
type ExportedNode struct {
	Item
	// Page is the address of the node's page.
	Page     string
	Changed  time.Time
	Revision int
}

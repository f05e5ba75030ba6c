// Package ticket is the lifecycle of everything that is imported: an upload, an
// importer's batch or a catalogue's run.
//
// Whoever does the work makes a ticket with Create, and changes it with Update, in the
// transaction of the work that the change tells of. People list, cancel and delete
// tickets through the same Service. No other package writes a ticket or its problems.
package ticket

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/intake/deletion"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A State is where a ticket stands. The names up to Failed are BibServer's.
type State string

// The states.
const (
	New             State = "new"
	Downloading     State = "downloading"
	Downloaded      State = "downloaded"
	Parsing         State = "parsing"
	Parsed          State = "parsed"
	PopulatingIndex State = "populating_index"
	Done            State = "done"
	Failed          State = "failed"
	Cancelled       State = "cancelled"
	Undoing         State = "undoing"
	Undone          State = "undone"
)

// An Origin is where a ticket's data comes from.
type Origin string

// The origins.
const (
	FromFile     Origin = "file"
	FromURL      Origin = "url"
	FromScraper  Origin = "scraper"
	FromImporter Origin = "importer"
	FromCatalog  Origin = "catalog"
)

// BulkFormat is the Format of a ticket whose data is no file of records, but a change to stored ones.
const BulkFormat = "bulk-change"

// IsBulk reports whether the ticket is a bulk change.
func (t *Ticket) IsBulk() bool { return t.Format == BulkFormat }

// A Ticket is one import.
type Ticket struct {
	ID uuid.UUID
	Request
	Result

	State State
	// QueuedAt orders the tickets of one collection.
	CreatedAt, QueuedAt   time.Time
	StartedAt, FinishedAt *time.Time

	// The hashes name files in the download cache: the raw data, and what an importer's filter made of it.
	DataHash, FilteredHash           string
	DataExtension, FilteredExtension string
	DataSize                         int64
	// DataCutOff says that the download ended early.
	DataCutOff bool

	// Run marks the records that the ticket writes, and MadePublic says that the collection was private before it.
	Run        int64
	MadePublic bool

	// Collection is set for a caller who may change it, once something is stored in it.
	Collection *store.Collection
	// target is the collection whoever asks; nil if there is none.
	target *store.Collection
	// unsaved are the problems that have been reported since the ticket was read.
	unsaved []Problem
}

// A Request is what a ticket was asked to do, and by whom.
type Request struct {
	// OwnerID is a user or a token; uuid.Nil for the server's own.
	OwnerID uuid.UUID
	Owner   string
	// CollectionID is nil if the ticket brings no records.
	CollectionID *uuid.UUID
	// Label is what it is for, such as the name of its collection.
	Label string

	Origin Origin
	// Source is a file's name, an address without its secrets, or a search.
	Source string
	// Address is the whole address, if Source is Redacted. Only the worker sees it, and only until it is fetched.
	Address  string
	Redacted bool
	// Trusted says that an operator named the address, so that it may be private.
	Trusted bool

	// Format and Encoding are empty to have them recognised. ColumnKeys maps a table's column names to keys.
	Format, Encoding string
	ColumnKeys       map[string]string

	Replace, OnlyParse, Public bool
	// Guard limits what Replace removes. An upload has one only if it asks for it.
	Guard *deletion.Guard
	// Description and License are for a collection that has none.
	Description, License string
}

// A Result is what has come of a ticket's work so far. A retry begins with an empty one.
type Result struct {
	// Progress is how far the present step has come, of Total. A Total of zero is unknown.
	Progress, Total int64
	// Checkpoint is how many bytes of the BibJSON are stored, and CheckpointRecord the number of the last record in them.
	Checkpoint       int64
	CheckpointRecord int

	// BibjsonHash names the parser's output in the download cache. CutOff says that records may be missing from it.
	BibjsonHash string
	CutOff      bool
	// ReadAs lists the formats that were read.
	ReadAs string

	Counts
	Parsed, Warnings int
	// HeldDeletions counts the records that the guard did not let it remove.
	HeldDeletions int
	// Failure is why it failed or is held up, and Feedback what a plugin wrote to standard error.
	Failure, Feedback string
}

// Counts say what became of the records or the items.
type Counts struct{ Added, Changed, Unchanged, Removed, Rejected int }

// Add adds other to the counts.
func (c *Counts) Add(other Counts) {
	c.Added += other.Added
	c.Changed += other.Changed
	c.Unchanged += other.Unchanged
	c.Removed += other.Removed
	c.Rejected += other.Rejected
}

// Changes is the number that were added, changed or removed.
func (c Counts) Changes() int { return c.Added + c.Changed + c.Removed }

// Begin starts a step, whose size is total.
func (t *Ticket) Begin(state State, total int64) {
	t.State = state
	t.Progress, t.Total = 0, total
	t.StartedAt = cmp.Or(t.StartedAt, new(store.Now()))
}

// Finish ends the ticket as Done, Cancelled or Undone.
func (t *Ticket) Finish(state State) {
	t.State = state
	t.FinishedAt = new(store.Now())
	t.Address = ""
}

// Fail ends the ticket, with a message for its owner.
func (t *Ticket) Fail(message string) {
	t.Failure = Storable(message, maxFailureLength)
	t.Finish(Failed)
}

// IsFinished reports whether nothing more will happen to the ticket by itself.
func (t *Ticket) IsFinished() bool { return t.FinishedAt != nil }

// CanCancel reports whether the ticket can be stopped.
func (t *Ticket) CanCancel() bool { return !t.IsFinished() && t.State != Undoing }

// CanUndo reports whether the ticket is the last that changed its collection.
func (t *Ticket) CanUndo() bool {
	return t.IsFinished() && t.Collection != nil && isLastIn(t.Collection, t.ID)
}

// AwaitsConfirmation reports whether the ticket is an upload whose deletions a retry can confirm.
func (t *Ticket) AwaitsConfirmation() bool {
	return t.State == Failed && t.HeldDeletions > 0 && t.Guard != nil && t.Guard.OfUpload
}

// CanRetry reports whether the caller may have the ticket worked again.
func (t *Ticket) CanRetry(ctx context.Context) bool { return t.CheckRetry(ctx) == nil }

// CheckRetry says why the caller may not have the ticket worked again.
func (t *Ticket) CheckRetry(ctx context.Context) error {
	switch {
	case !t.IsFinished():
		return errUnfinished
	case t.Origin == FromImporter:
		return fault.New(fault.Conflict, "The ticket is an importer's batch. Run the importer to fetch it again.")
	case t.Origin == FromCatalog:
		return fault.New(fault.Conflict, "The ticket is a catalogue's run. Run the catalogue again.")
	case t.IsBulk():
		return fault.New(fault.Conflict, "The ticket is a bulk change. Make it again from a search.")
	case t.target == nil || t.target.Deleted:
		return fault.New(fault.Conflict, "The ticket's collection was deleted. Make a new ticket.")
	case !records.MayChange(ctx, t.target):
		return fault.New(fault.Forbidden, "The ticket's collection has another owner now.")
	}
	return nil
}

// Fraction is how far the present step has come, from 0 to 1; nil if that is not known.
func (t *Ticket) Fraction() *float64 {
	if t.Total == 0 {
		return nil
	}
	return new(min(1, float64(t.Progress)/float64(t.Total)))
}

// Path is the address of the ticket's page.
func (t *Ticket) Path() string { return Path(t.ID) }

// Path is the address of a ticket's page.
func Path(id uuid.UUID) string { return "/ticket/" + id.String() }

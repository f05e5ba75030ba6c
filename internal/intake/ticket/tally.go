package ticket

import (
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/ent/tally"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Tally is a set of numbers that outlasts a crash. It goes when its ticket finishes.
type Tally string

const (
	// Seen holds the stored records that the ticket has met.
	Seen Tally = "seen"
	// Superseded holds the records of its file that a later one replaces.
	Superseded Tally = "superseded"
)

// EarlierReading stands among the Superseded, whose numbers begin at 1, for all that
// the ticket stored before it was told to read its data in another way.
const EarlierReading = 0

// AddToTally adds numbers to one of the ticket's sets.
func (t *Ticket) AddToTally(ctx context.Context, tx *store.Tx, kind Tally, numbers []int64) error {
	for chunk := range slices.Chunk(numbers, 10*store.BatchSize) {
		if err := tx.Tally.Create().SetTicketID(t.ID).SetKind(tally.Kind(kind)).SetNumbers(chunk).Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}

// ReadTally gives one of the ticket's sets.
func (t *Ticket) ReadTally(ctx context.Context, r *store.Reader, kind Tally) (records.Set, error) {
	for set, after := (records.Set{}), 0; ; {
		rows, err := r.Tally.Query().Where(tally.TicketID(t.ID), tally.KindEQ(tally.Kind(kind)), tally.IDGT(after)).Order(tally.ByID()).Limit(100).All(ctx)
		if len(rows) == 0 {
			return set, err
		}
		for _, row := range rows {
			set.Add(row.Numbers...)
			after = row.ID
		}
	}
}

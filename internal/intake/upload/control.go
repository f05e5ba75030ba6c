package upload

import (
	"cmp"
	"context"
	"maps"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/deletion"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Changes says what a retry is to do differently; nil leaves a value as it is.
type Changes struct {
	Format    *string
	Encoding  *string
	Columns   map[string]string
	OnlyParse *bool
	// ConfirmedDeletions is as in an Upload; zero leaves it.
	ConfirmedDeletions int
}

// Retry works a finished ticket again from its start. A URL is fetched again.
func (s *Service) Retry(ctx context.Context, id uuid.UUID, set Changes) (*ticket.Ticket, error) {
	format, err := s.LookupFormat(optional.Value(set.Format))
	encoding, encodingErr := LookupEncoding(optional.Value(set.Encoding))
	if err := cmp.Or(err, encodingErr); err != nil {
		return nil, err
	}
	return s.tickets.Control(ctx, id, "ticket.retried", func(tx *store.Tx, t *ticket.Ticket) error {
		state, err := s.firstState(t)
		if err := cmp.Or(t.CheckRetry(ctx), checkColumns(set.Columns), err); err != nil {
			return err
		}
		before := t.Request
		if set.Format != nil {
			if format.Downloads != (t.Origin == ticket.FromScraper) {
				return fault.New(fault.BadInput, "A ticket cannot change between a scraper and a parser. Make a new one.")
			}
			t.Format = format.Name
		}
		if set.Encoding != nil {
			t.Encoding = string(encoding)
		}
		if set.Columns != nil {
			t.ColumnKeys = set.Columns
		}
		if set.OnlyParse != nil {
			t.OnlyParse = *set.OnlyParse
		}
		if set.ConfirmedDeletions > 0 {
			t.Guard = cmp.Or(t.Guard, deletion.ForUpload(0))
			t.Guard.Confirmed = set.ConfirmedDeletions
		}
		isReadAnew := t.Format != before.Format || t.Encoding != before.Encoding || !maps.Equal(t.ColumnKeys, before.ColumnKeys)
		if before.OnlyParse && !t.OnlyParse && !isReadAnew && s.hasLookedUp(t) {
			return s.tickets.Enqueue(ctx, tx, t, ticket.Parsed, 0)
		}
		if isReadAnew {
			if err := t.AddToTally(ctx, tx, ticket.Superseded, []int64{ticket.EarlierReading}); err != nil {
				return err
			}
		}
		t.Result = ticket.Result{}
		t.StartedAt = nil
		if err := t.ForgetProblems(ctx, tx); err != nil {
			return err
		}
		return s.tickets.Enqueue(ctx, tx, t, state, 0)
	})
}

// hasLookedUp reports whether a ticket still has the services' answers. What was previewed is then stored, and they are not asked twice.
func (s *Service) hasLookedUp(t *ticket.Ticket) bool {
	if !IsLookup(t) || t.State != ticket.Done {
		return false
	}
	_, err := s.cache.Stat(t.BibjsonHash)
	return err == nil
}

// firstState is where a retry begins.
func (s *Service) firstState(t *ticket.Ticket) (ticket.State, error) {
	if t.Origin != ticket.FromFile && !t.Redacted {
		return ticket.New, nil
	}
	if _, err := s.cache.Stat(t.DataHash); err == nil {
		return ticket.Downloaded, nil
	}
	if t.Redacted {
		return "", fault.New(fault.Conflict, "The address held a password or a key, which is not kept. Make a new ticket.")
	}
	return "", errExpired
}

// Undo has a worker take back what a ticket did. Only a collection's last change by a ticket can be undone,
// and that also after the ticket is deleted.
func (s *Service) Undo(ctx context.Context, id uuid.UUID) (*ticket.Ticket, error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, err
	}
	if err := s.tickets.Revive(ctx, id); err != nil {
		return nil, err
	}
	return s.tickets.Control(ctx, id, "ticket.undone", func(tx *store.Tx, t *ticket.Ticket) error {
		if err := t.CheckRetry(ctx); err != nil && !t.CanUndo() && !t.IsBulk() {
			return err
		}
		later, err := ticket.FirstInLine(ctx, &tx.Reader, *t.CollectionID)
		switch {
		case err != nil:
			return err
		case later != uuid.Nil:
			return fault.New(fault.Conflict, "A later ticket is changing the collection.")
		case !t.CanUndo():
			return fault.New(fault.Conflict, "Only the last ticket that changed a collection can be undone, and this is not it.")
		}
		// The records take a worker's time, and must not stay in view meanwhile.
		if t.MadePublic {
			if err := records.Unpublish(ctx, tx, *t.CollectionID, t.Run); err != nil {
				return err
			}
		}
		t.OnlyParse = false
		t.Failure = ""
		t.Progress, t.Total = 0, int64(t.Changes())
		return s.tickets.Enqueue(ctx, tx, t, ticket.Undoing, 0)
	})
}

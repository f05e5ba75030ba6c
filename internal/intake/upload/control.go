package upload

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/problem"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

var errUnfinished = fault.New(fault.Conflict, "The ticket is still being worked. Wait for it, or cancel it.")

// control changes a ticket for its owner or an editor, and gives it as it then is.
func (s *Service) control(ctx context.Context, id uuid.UUID, action string, change func(*store.Tx, *Ticket) error) (*Ticket, error) {
	return store.Update(ctx, s.store, func(tx *store.Tx) (*Ticket, error) {
		t, err := require(ctx, &tx.Reader, id)
		if err == nil {
			auth.Audit(ctx, tx, action, id, t.Label)
			err = change(tx, t)
		}
		if err != nil {
			return nil, err
		}
		return find(ctx, &tx.Reader, id)
	})
}

// Cancel stops a ticket. What it has stored stays, and can be undone.
func (s *Service) Cancel(ctx context.Context, id uuid.UUID) (*Ticket, error) {
	return s.control(ctx, id, "ticket.cancelled", func(tx *store.Tx, t *Ticket) error {
		if !t.CanCancel() {
			return fault.New(fault.Conflict, "The ticket cannot be cancelled: it is %s.", fault.Text(t.State))
		}
		return s.finish(ctx, tx, t.Ticket, ticket.StateCancelled)
	})
}

// Changes says what a retry is to do differently; nil leaves a value as it is.
type Changes struct {
	Format    *string
	Columns   map[string]string
	OnlyParse *bool
}

// Retry works a finished ticket again from its start. A URL is fetched again.
func (s *Service) Retry(ctx context.Context, id uuid.UUID, set Changes) (*Ticket, error) {
	var format Format
	if set.Format != nil {
		var err error
		if format, err = s.LookupFormat(*set.Format); err != nil {
			return nil, err
		}
	}
	return s.control(ctx, id, "ticket.retried", func(tx *store.Tx, t *Ticket) error {
		state, err := s.firstState(t)
		if err := cmp.Or(checkRepeatable(ctx, t), checkColumns(set.Columns), err); err != nil {
			return err
		}
		turn, err := s.enqueue(ctx, tx, id, *t.CollectionID, false)
		if err != nil {
			return err
		}
		update := tx.Ticket.UpdateOneID(id).SetState(state).SetQueuedAt(turn).ClearStartedAt().ClearFinishedAt().SetNillableOnlyParse(set.OnlyParse).
			SetProgress(0).SetTotal(0).SetCheckpoint(0).SetCheckpointRecord(0).SetBibjsonHash("").SetReadAs("").SetCutOff(false).
			SetParsed(0).SetAdded(0).SetChanged(0).SetUnchanged(0).SetRemoved(0).SetHeldDeletions(0).SetRejected(0).SetWarnings(0).SetFailure("").SetFeedback("")
		if set.Format != nil {
			if format.Downloads != (t.Origin == ticket.OriginScraper) {
				return fault.New(fault.BadInput, "A ticket cannot change between a scraper and a parser. Make a new one.")
			}
			update.SetFormat(format.Name)
		}
		if set.Columns != nil {
			update.SetColumnKeys(set.Columns)
		}
		_, err = tx.Problem.Delete().Where(problem.TicketID(id)).Exec(ctx)
		if err != nil {
			return err
		}
		return update.Exec(ctx)
	})
}

func checkRepeatable(ctx context.Context, t *Ticket) error {
	switch c := store.CollectionOf(t.Edges.Collection); {
	case !t.IsFinished():
		return errUnfinished
	case t.Origin == ticket.OriginImporter:
		return fault.New(fault.Conflict, "The ticket is an importer's batch. Run the importer to fetch it again.")
	case t.Origin == ticket.OriginCatalog:
		return fault.New(fault.Conflict, "The ticket is a catalogue's run. Run the catalogue again.")
	case c == nil || c.Deleted:
		return fault.New(fault.Conflict, "The ticket's collection was deleted. Make a new ticket.")
	case !records.MayChange(ctx, c):
		return fault.New(fault.Forbidden, "The ticket's collection has another owner now.")
	}
	return nil
}

// firstState is where a retry begins.
func (s *Service) firstState(t *Ticket) (ticket.State, error) {
	if t.Origin != ticket.OriginFile && !t.Redacted {
		return ticket.StateNew, nil
	}
	if _, err := s.cache.Stat(t.DataHash); err == nil {
		return ticket.StateDownloaded, nil
	}
	if t.Redacted {
		return "", fault.New(fault.Conflict, "The address held a password or a key, which is not kept. Make a new ticket.")
	}
	return "", errExpired
}

// Undo has a worker take back what a ticket did. Only a collection's last change by a ticket can be undone.
func (s *Service) Undo(ctx context.Context, id uuid.UUID) (*Ticket, error) {
	return s.control(ctx, id, "ticket.undone", func(tx *store.Tx, t *Ticket) error {
		if err := checkRepeatable(ctx, t); err != nil && !t.CanUndo() {
			return err
		}
		switch busy, err := line(&tx.Reader, *t.CollectionID).Exist(ctx); {
		case err != nil:
			return err
		case busy:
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
		turn, err := s.enqueue(ctx, tx, id, *t.CollectionID, false)
		if err != nil {
			return err
		}
		return tx.Ticket.UpdateOneID(id).SetState(ticket.StateUndoing).SetOnlyParse(false).SetQueuedAt(turn).ClearFinishedAt().
			SetFailure("").SetProgress(0).SetTotal(int64(t.Added + t.Changed + t.Removed)).Exec(ctx)
	})
}

// Delete forgets a finished ticket. Its records stay, and its files go with the next Tidy.
func (s *Service) Delete(ctx context.Context, id uuid.UUID) error {
	_, err := s.control(ctx, id, "ticket.deleted", func(tx *store.Tx, t *Ticket) error {
		if !t.IsFinished() {
			return errUnfinished
		}
		if err := tx.ClearLastTicket(ctx, id); err != nil {
			return err
		}
		return tx.Ticket.DeleteOneID(id).Exec(ctx)
	})
	return err
}

package ticket

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	ticketrow "github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Queue is that of the tickets which wait for a worker. Each has a consumer with its own ID.
const Queue = "ticket"

// HeadStart is the delay for work that a command is about to do itself. A worker takes it only if the command is killed.
const HeadStart = 3 * time.Second

// A collection takes one ticket at a time. Its line is those that have yet to finish with it.
func line(r *store.Reader, collectionID uuid.UUID) *ent.TicketQuery {
	return r.Ticket.Query().Where(ticketrow.CollectionID(collectionID), ticketrow.FinishedAtIsNil(), ticketrow.OnlyParse(false))
}

// FirstInLine gives the ticket that a collection is waiting for, or uuid.Nil.
func FirstInLine(ctx context.Context, r *store.Reader, collectionID uuid.UUID) (uuid.UUID, error) {
	id, err := line(r, collectionID).Order(ticketrow.ByQueuedAt()).FirstID(ctx)
	return id, ent.MaskNotFound(err)
}

func (t *Ticket) standsInLine() bool { return t.CollectionID != nil && !t.OnlyParse }

// WaitsFor gives the ticket that must be worked for t to get on: t or an earlier one.
// It gives uuid.Nil if t is finished.
func (t *Ticket) WaitsFor(ctx context.Context, r *store.Reader) (uuid.UUID, error) {
	switch {
	case t.IsFinished():
		return uuid.Nil, nil
	case !t.standsInLine():
		return t.ID, nil
	}
	return FirstInLine(ctx, r, *t.CollectionID)
}

// Enqueue puts a new or finished ticket last in its collection's line, and has a worker
// take it up from a state after a delay. The caller goes on to store it.
func (s *Service) Enqueue(ctx context.Context, tx *store.Tx, t *Ticket, state State, delay time.Duration) error {
	last, err := line(&tx.Reader, *t.CollectionID).Order(ent.Desc(ticketrow.FieldQueuedAt)).First(ctx)
	if ent.MaskNotFound(err) != nil {
		return err
	}
	t.State = state
	t.FinishedAt = nil
	t.QueuedAt = store.Now().Truncate(time.Millisecond)
	// A clock that is set back must not let a ticket pass the one being worked.
	if last != nil && !t.QueuedAt.After(last.QueuedAt) {
		t.QueuedAt = last.QueuedAt.Add(time.Millisecond)
	}
	return s.queues.Add(ctx, tx, Queue, t.ID, delay)
}

func (s *Service) dequeue(ctx context.Context, tx *store.Tx, t *Ticket) error {
	if err := s.queues.Remove(ctx, tx, t.ID); err != nil || !t.standsInLine() {
		return err
	}
	next, err := FirstInLine(ctx, &tx.Reader, *t.CollectionID)
	if next == uuid.Nil {
		return err
	}
	return s.queues.Request(ctx, tx, next)
}

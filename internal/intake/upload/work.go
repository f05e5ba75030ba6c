package upload

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/tally"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxAttempts is how often a fault of the server's own, such as a full disk, may stop a
// ticket before it fails. With the queue's backoff they take about two minutes.
const maxAttempts = 8

// A job is a ticket in the hands of a worker.
type job struct {
	*Service
	lease *queue.Lease
	// ticket is the row as the present step found it.
	ticket *ent.Ticket
}

// work takes a ticket to its end, unless it must wait for an earlier one, which will then ask for it.
func (s *Service) work(ctx context.Context, lease *queue.Lease) error {
	j := &job{Service: s, lease: lease}
	for {
		ready, err := j.reload(ctx)
		if !ready {
			return err
		}
		err = j.step(ctx)
		isOurs := fault.CodeOf(err) == fault.Internal
		switch {
		case err == nil:
			continue
		case ctx.Err() != nil, isOurs && lease.Consumer.Failures+1 < maxAttempts:
			return err
		case isOurs:
			s.log.ErrorContext(ctx, "a ticket failed", "ticket", j.ticket.ID, "err", err)
		}
		return lease.InTx(ctx, func(tx *store.Tx) error {
			if err := j.update(tx).SetFailure(storable(fault.Message(err), maxMessageLength)).Exec(ctx); err != nil {
				return err
			}
			return s.finish(ctx, tx, j.ticket, ticket.StateFailed)
		})
	}
}

func (j *job) reload(ctx context.Context) (ready bool, err error) {
	err = j.store.Read(ctx, func(r *store.Reader) (err error) {
		if j.ticket, err = r.Ticket.Get(ctx, j.lease.Consumer.ID); err != nil {
			return err
		}
		next, err := nextFor(ctx, r, j.ticket)
		ready = next == j.ticket.ID
		return err
	})
	return ready, err
}

// nextFor gives the ticket that must be worked for t to get on: t or an earlier one.
// It gives uuid.Nil if t is finished.
func nextFor(ctx context.Context, r *store.Reader, t *ent.Ticket) (uuid.UUID, error) {
	switch {
	case t.FinishedAt != nil:
		return uuid.Nil, nil
	case t.OnlyParse || t.CollectionID == nil:
		return t.ID, nil
	}
	return line(r, *t.CollectionID).Order(ticket.ByQueuedAt()).FirstID(ctx)
}

func (j *job) step(ctx context.Context) (err error) {
	defer func() {
		// Foreign data that trips a parser must cost one ticket, not be tried for ever.
		if cause := recover(); cause != nil {
			j.log.ErrorContext(ctx, "a ticket's step panicked", "ticket", j.ticket.ID, "cause", cause, "stack", string(debug.Stack()))
			err = fault.New(fault.BadInput, "The data met a fault in this program. The server's log has the cause.")
		}
	}()
	switch state := j.ticket.State; state {
	case ticket.StateNew, ticket.StateDownloading:
		return j.download(ctx)
	case ticket.StateDownloaded, ticket.StateParsing:
		return j.parse(ctx)
	case ticket.StateParsed:
		return j.beginRun(ctx)
	case ticket.StatePopulatingIndex:
		return j.populate(ctx)
	case ticket.StateUndoing:
		return j.undo(ctx)
	default:
		return fmt.Errorf("an unfinished ticket is %s", state)
	}
}

func (j *job) update(tx *store.Tx) *ent.TicketUpdate {
	return tx.Ticket.Update().Where(ticket.ID(j.ticket.ID))
}

// begin is the update with which a step starts.
func (j *job) begin(tx *store.Tx, state ticket.State, total int64) *ent.TicketUpdate {
	return j.update(tx).SetState(state).SetStartedAt(*cmp.Or(j.ticket.StartedAt, new(store.Now()))).SetProgress(0).SetTotal(total)
}

// watch has the ticket show how much of r has been read.
func (j *job) watch(ctx context.Context, r io.Reader, total int64) *watchedReader {
	return &watchedReader{r: r, report: func(done int64) {
		// If this fails, so will the step's next write that matters.
		_ = j.lease.InTx(ctx, func(tx *store.Tx) error { return j.update(tx).SetProgress(done).SetTotal(total).Exec(ctx) })
	}}
}

// finish ends a ticket, stops whoever is working it, and lets the next in its collection go on.
func (s *Service) finish(ctx context.Context, tx *store.Tx, t *ent.Ticket, state ticket.State) error {
	_, err := tx.Tally.Delete().Where(tally.TicketID(t.ID)).Exec(ctx)
	err = cmp.Or(err, s.queues.Remove(ctx, tx, t.ID), s.records.CheckArgot(ctx, tx),
		tx.Ticket.Update().Where(ticket.ID(t.ID)).SetState(state).SetFinishedAt(store.Now()).SetAddress("").Exec(ctx))
	if err != nil || t.OnlyParse || t.CollectionID == nil {
		return err
	}
	next, err := firstInLine(ctx, &tx.Reader, *t.CollectionID)
	if err != nil {
		return err
	}
	return s.queues.Request(ctx, tx, next...)
}

// Begin makes a ticket for the operator or an importer to work with Attend. Its URL may be private.
// It first sees the collection's earlier tickets through, those that a crash left too.
func (s *Service) Begin(ctx context.Context, u Upload) (*Ticket, error) {
	if caller := auth.From(ctx); !caller.Is(auth.Admin) || caller.ID() != uuid.Nil {
		return nil, fault.New(fault.Forbidden, "Only a command or an importer may work a ticket itself.")
	}
	// A ticket that had to wait could be taken by a server, whose plugins may be others.
	for {
		earlier, err := store.Update(ctx, s.store, func(tx *store.Tx) ([]uuid.UUID, error) {
			c, err := records.Target(ctx, tx, u.Collection)
			if err != nil {
				return nil, err
			}
			return firstInLine(ctx, &tx.Reader, c.ID)
		})
		if err == nil && len(earlier) == 0 {
			return s.submit(ctx, u, true)
		}
		if err == nil {
			err = s.queues.WorkNow(ctx, earlier[0])
		}
		if err != nil {
			return nil, err
		}
	}
}

// firstInLine gives one ID, or none.
func firstInLine(ctx context.Context, r *store.Reader, collectionID uuid.UUID) ([]uuid.UUID, error) {
	return line(r, collectionID).Order(ticket.ByQueuedAt()).Limit(1).IDs(ctx)
}

// Attend works a ticket to its end in this process. If ctx ends, it cancels the ticket.
func (s *Service) Attend(ctx context.Context, id uuid.UUID) (*Ticket, error) {
	for {
		var t *Ticket
		next, err := store.View(ctx, s.store, func(r *store.Reader) (_ uuid.UUID, err error) {
			if t, err = require(ctx, r, id); err != nil {
				return uuid.Nil, err
			}
			return nextFor(ctx, r, t.Ticket)
		})
		if err == nil && next == uuid.Nil {
			return t, nil
		}
		if err == nil {
			err = s.queues.WorkNow(ctx, next)
		}
		if ctx.Err() != nil {
			return s.Cancel(context.WithoutCancel(ctx), id)
		} else if err != nil {
			return nil, err
		}
	}
}

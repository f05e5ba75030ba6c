package upload

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/problem"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

var errNoTicket = fault.New(fault.NotFound, "There is no such ticket.")

// A Ticket is a ticket as its owner or an editor sees it.
type Ticket struct {
	*ent.Ticket
	// Collection is nil until something is stored in it, and if the caller may not change it.
	Collection *store.Collection
}

// Present takes a row that the caller may see, with its collection as an edge.
func Present(ctx context.Context, row *ent.Ticket) *Ticket {
	t := &Ticket{Ticket: row}
	if c := store.CollectionOf(row.Edges.Collection); c != nil && c.Slug != "" && records.MayChange(ctx, c) {
		t.Collection = c
	}
	row.Address = ""
	return t
}

// IsFinished reports whether nothing more will happen to the ticket by itself.
func (t *Ticket) IsFinished() bool { return t.FinishedAt != nil }

// CanCancel reports whether the ticket can be stopped.
func (t *Ticket) CanCancel() bool { return !t.IsFinished() && t.State != ticket.StateUndoing }

// CanRetry reports whether the caller may have the ticket worked again.
func (t *Ticket) CanRetry(ctx context.Context) bool { return checkRepeatable(ctx, t) == nil }

// CanUndo reports whether the ticket is the last that changed its collection.
func (t *Ticket) CanUndo() bool {
	return t.IsFinished() && t.Collection != nil && t.Collection.LastTicketID != nil && *t.Collection.LastTicketID == t.ID
}

// Fraction is how far the present step has come, from 0 to 1; nil if that is not known.
func (t *Ticket) Fraction() *float64 {
	if t.Total == 0 {
		return nil
	}
	return new(min(1, float64(t.Progress)/float64(t.Total)))
}

// Path is the address of the ticket's page.
func (t *Ticket) Path() string { return "/ticket/" + t.ID.String() }

// Ticket is nil for one that the caller may not see.
func (s *Service) Ticket(ctx context.Context, id uuid.UUID) (*Ticket, error) {
	t, err := store.View(ctx, s.store, func(r *store.Reader) (*Ticket, error) { return find(ctx, r, id) })
	if t != nil && t.State == ticket.StateDone && !t.OnlyParse && time.Since(*t.FinishedAt) < indexLag {
		// Another machine may have worked it, and each has an index of its own.
		// One that cannot be written is a concern of its own, and no reason to hide the ticket.
		_ = s.search.CatchUpRecords(ctx)
	}
	return t, err
}

// indexLag is the longest that one machine's index is taken to trail another's.
const indexLag = 5 * time.Minute

func find(ctx context.Context, r *store.Reader, id uuid.UUID) (*Ticket, error) {
	row, err := r.Ticket.Query().Where(ticket.ID(id)).WithCollection().Only(ctx)
	if err != nil || !auth.From(ctx).Manages(row.OwnerID) {
		return nil, ent.MaskNotFound(err)
	}
	return Present(ctx, row), nil
}

// require is find for a ticket that must be there.
func require(ctx context.Context, r *store.Reader, id uuid.UUID) (*Ticket, error) {
	t, err := find(ctx, r, id)
	if t == nil {
		return nil, cmp.Or(err, auth.Require(ctx, auth.Contributor), errNoTicket)
	}
	return t, nil
}

// A Query asks for a page of tickets. Nil filters keep all.
type Query struct {
	CollectionID *uuid.UUID
	State        *ticket.State
	First        int
	After        string
}

// Tickets lists the caller's tickets, or for an editor all, newest first.
func (s *Service) Tickets(ctx context.Context, q Query) (store.Page[*Ticket], error) {
	if err := cmp.Or(auth.Require(ctx, auth.Contributor), store.CheckPageSize("first", q.First)); err != nil {
		return store.Page[*Ticket]{}, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (page store.Page[*Ticket], err error) {
		query := r.Ticket.Query()
		if caller := auth.From(ctx); !caller.Is(auth.Editor) {
			query.Where(ticket.OwnerID(caller.ID()))
		}
		if q.CollectionID != nil {
			query.Where(ticket.CollectionID(*q.CollectionID))
		}
		if q.State != nil {
			query.Where(ticket.StateEQ(*q.State))
		}
		if page.Total, err = query.Clone().Count(ctx); err != nil {
			return page, err
		}
		if q.After != "" {
			nanoseconds, id, err := store.DecodeCursor(q.After)
			if err != nil {
				return page, err
			}
			created := time.Unix(0, nanoseconds).UTC()
			query.Where(ticket.CreatedAtLTE(created), ticket.Or(ticket.CreatedAtLT(created), ticket.IDLT(id)))
		}
		rows, err := query.Order(ent.Desc(ticket.FieldCreatedAt, ticket.FieldID)).Limit(q.First + 1).WithCollection().All(ctx)
		page.HasMore = len(rows) > q.First
		for _, row := range rows[:min(len(rows), q.First)] {
			page.Items, page.Cursor = append(page.Items, Present(ctx, row)), store.EncodeCursor(row.CreatedAt.UnixNano(), row.ID)
		}
		return page, err
	})
}

// Problems lists a ticket's problems in the order in which they were found.
func (s *Service) Problems(ctx context.Context, id uuid.UUID, first int, after string) (store.Page[*ent.Problem], error) {
	last, err := strconv.Atoi(cmp.Or(after, "0"))
	if err != nil {
		return store.Page[*ent.Problem]{}, store.BadCursor(after)
	}
	return store.View(ctx, s.store, func(r *store.Reader) (page store.Page[*ent.Problem], err error) {
		_, err = require(ctx, r, id)
		if err := cmp.Or(err, store.CheckPageSize("first", first)); err != nil {
			return page, err
		}
		query := r.Problem.Query().Where(problem.TicketID(id))
		if page.Total, err = query.Clone().Count(ctx); err != nil {
			return page, err
		}
		rows, err := query.Where(problem.IDGT(last)).Order(problem.ByID()).Limit(first + 1).All(ctx)
		page.Fill(rows, first, func(p *ent.Problem) string { return strconv.Itoa(p.ID) })
		return page, err
	})
}

package ticket

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	ticketrow "github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// indexLag is the longest that one machine's index is taken to trail another's.
const indexLag = 5 * time.Minute

// Ticket is nil for one that the caller may not see.
func (s *Service) Ticket(ctx context.Context, id uuid.UUID) (*Ticket, error) {
	t, err := store.View(ctx, s.store, func(r *store.Reader) (*Ticket, error) { return Find(ctx, r, id) })
	if t != nil && t.State == Done && !t.OnlyParse && time.Since(*t.FinishedAt) < indexLag {
		// Another machine may have worked it, and each has an index of its own.
		// One that cannot be written is a concern of its own, and no reason to hide the ticket.
		_ = s.search.CatchUpRecords(ctx)
	}
	return t, err
}

// Require gives a ticket that must be there, and that the caller must be allowed to see.
func (s *Service) Require(ctx context.Context, id uuid.UUID) (*Ticket, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*Ticket, error) { return require(ctx, r, id) })
}

func require(ctx context.Context, r *store.Reader, id uuid.UUID) (*Ticket, error) {
	t, err := Find(ctx, r, id)
	if t == nil {
		return nil, cmp.Or(err, auth.Require(ctx, auth.Contributor), errNoTicket)
	}
	return t, nil
}

// Find gives a ticket as its owner or an editor sees it, and nil to anyone else.
func Find(ctx context.Context, r *store.Reader, id uuid.UUID) (*Ticket, error) {
	row, err := r.Ticket.Query().Where(ticketrow.ID(id)).Only(ctx)
	if err != nil || !auth.From(ctx).Manages(row.OwnerID) || !auth.From(ctx).Reaches(row.CollectionID) {
		return nil, ent.MaskNotFound(err)
	}
	tickets, err := present(ctx, r, row)
	return cmp.Or(tickets...), err
}

func present(ctx context.Context, r *store.Reader, rows ...*ent.Ticket) ([]*Ticket, error) {
	var ids []uuid.UUID
	for _, row := range rows {
		ids = append(ids, *cmp.Or(row.CollectionID, &uuid.Nil))
	}
	collections, err := r.CollectionsByID(ctx, ids...)
	if err != nil {
		return nil, err
	}
	tickets := make([]*Ticket, len(rows))
	for i, row := range rows {
		t := fromRow(row)
		t.Address = ""
		if at := slices.IndexFunc(collections, func(c *store.Collection) bool { return c.ID == ids[i] }); at >= 0 {
			t.target = collections[at]
		}
		if t.target != nil && t.target.Slug != "" && records.MayChange(ctx, t.target) {
			t.Collection = t.target
		}
		tickets[i] = t
	}
	return tickets, nil
}

// A Query asks for a page of tickets. Nil filters keep all.
type Query struct {
	CollectionID *uuid.UUID
	State        *State
	First        int
	After        string
}

var newestFirst = store.NewestFirst(ticketrow.FieldCreatedAt, time.Nanosecond, func(t *ent.Ticket) (time.Time, uuid.UUID) { return t.CreatedAt, t.ID })

// List gives the caller's tickets, or for an editor all, newest first.
func (s *Service) List(ctx context.Context, q Query) (page store.Page[*Ticket], _ error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return page, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (store.Page[*Ticket], error) {
		query := r.Ticket.Query()
		if caller := auth.From(ctx); !caller.Is(auth.Editor) {
			query.Where(ticketrow.OwnerID(caller.ID()))
		}
		if only := auth.From(ctx).CollectionID; only != nil {
			query.Where(ticketrow.CollectionID(*only))
		}
		if q.CollectionID != nil {
			query.Where(ticketrow.CollectionID(*q.CollectionID))
		}
		if q.State != nil {
			query.Where(ticketrow.StateEQ(ticketrow.State(*q.State)))
		}
		rows, err := store.ReadCountedPage(ctx, query, newestFirst, q.First, q.After)
		tickets, presentErr := present(ctx, r, rows.Items...)
		return store.WithItems(rows, tickets), cmp.Or(err, presentErr)
	})
}

// Repeats lists the finished tickets with t's collection, owner and source, t among them.
// It leaves out the one with the ID since, and those before it. since may be nil, or gone.
func (t *Ticket) Repeats(ctx context.Context, r *store.Reader, since *uuid.UUID) (repeats []*Ticket, err error) {
	query := r.Ticket.Query().Where(ticketrow.CollectionID(*t.CollectionID), ticketrow.Owner(t.Owner), ticketrow.Source(t.Source), ticketrow.FinishedAtNotNil())
	last, err := Get(ctx, r, *cmp.Or(since, &uuid.Nil))
	if err != nil {
		return nil, err
	}
	if last != nil {
		query.Where(ticketrow.CreatedAtGT(last.CreatedAt))
	}
	rows, err := query.All(ctx)
	for _, row := range rows {
		repeats = append(repeats, fromRow(row))
	}
	return repeats, err
}

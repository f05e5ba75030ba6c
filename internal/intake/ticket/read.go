package ticket

import (
	"cmp"
	"context"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/predicate"
	ticketrow "github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/queue"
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

// watchPause is the least time between two looks at a ticket that is watched.
const watchPause = 100 * time.Millisecond

// Watch is Require with a function that returns when the ticket may have changed since. That is nil for a finished one.
func (s *Service) Watch(ctx context.Context, id uuid.UUID) (_ *Ticket, await func(context.Context), _ error) {
	committed := s.store.NextCommit()
	t, err := s.Ticket(ctx, id)
	if t == nil {
		return nil, nil, cmp.Or(err, auth.Require(ctx, auth.Contributor), errNoTicket)
	}
	if t.IsFinished() {
		return t, nil, nil
	}
	return t, func(ctx context.Context) {
		queue.Sleep(ctx, watchPause)
		s.store.AwaitCommit(ctx, committed)
	}, nil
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
		tickets[i] = presentIn(ctx, row, collections)
	}
	return tickets, nil
}

// presentIn finds the ticket's collection among some.
func presentIn(ctx context.Context, row *ent.Ticket, collections []*store.Collection) *Ticket {
	t := fromRow(row)
	t.Address = ""
	if at := slices.IndexFunc(collections, func(c *store.Collection) bool { return c.ID == *cmp.Or(row.CollectionID, &uuid.Nil) }); at >= 0 {
		t.target = collections[at]
	}
	if t.target != nil && t.target.Slug != "" && records.MayChange(ctx, t.target) {
		t.Collection = t.target
	}
	return t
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
		query := r.Ticket.Query().Where(q.filter(ctx)...)
		rows, err := store.ReadCountedPage(ctx, query, newestFirst, q.First, q.After)
		tickets, presentErr := present(ctx, r, rows.Items...)
		return store.WithItems(rows, tickets), cmp.Or(err, presentErr)
	})
}

// ListOfEach is List for each of some collections, in a fixed number of queries.
func (s *Service) ListOfEach(ctx context.Context, collectionIDs []uuid.UUID, q Query, reserve store.Reserve) (map[uuid.UUID]store.Page[*Ticket], error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, err
	}
	lists := store.Lists{Table: ticketrow.Table, Owners: collectionIDs, Where: func(id uuid.UUID, s *sql.Selector) {
		q.CollectionID = &id
		ticketrow.And(q.filter(ctx)...)(s)
	}}
	return store.View(ctx, s.store, func(r *store.Reader) (map[uuid.UUID]store.Page[*Ticket], error) {
		collectionOf := func(row *ent.Ticket) uuid.UUID { return *row.CollectionID }
		rows, err := store.ReadPages(ctx, r, r.Ticket.Query(), lists, collectionOf, newestFirst, q.First, q.After, reserve)
		if err != nil {
			return nil, err
		}
		collections, err := r.CollectionsByID(ctx, collectionIDs...)
		pages := map[uuid.UUID]store.Page[*Ticket]{}
		for id, page := range rows {
			pages[id] = store.MapPage(page, func(row *ent.Ticket) *Ticket { return presentIn(ctx, row, collections) })
		}
		return pages, err
	})
}

func (q Query) filter(ctx context.Context) (where []predicate.Ticket) {
	if caller := auth.From(ctx); !caller.Is(auth.Editor) {
		where = append(where, ticketrow.OwnerID(caller.ID()))
	}
	if only := auth.From(ctx).CollectionID; only != nil {
		where = append(where, ticketrow.CollectionID(*only))
	}
	if q.CollectionID != nil {
		where = append(where, ticketrow.CollectionID(*q.CollectionID))
	}
	if q.State != nil {
		where = append(where, ticketrow.StateEQ(ticketrow.State(*q.State)))
	}
	return where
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

package editorial

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Node gives a node, or nil if there is none that the caller may see.
func (s *Service) Node(ctx context.Context, id uuid.UUID) (*Node, error) {
	nodes, err := s.NodesByID(ctx, []uuid.UUID{id})
	return nodes[id], err
}

// NodeBySlug is Node for the last segment of a node's address.
func (s *Service) NodeBySlug(ctx context.Context, slug string) (*Node, error) {
	id, err := store.View(ctx, s.store, func(r *store.Reader) (uuid.UUID, error) { return r.NodeIDBySlug(ctx, slug) })
	if id == uuid.Nil {
		return nil, err
	}
	return s.Node(ctx, id)
}

// NodesByID gives those of the nodes that the caller may see.
func (s *Service) NodesByID(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*Node, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (map[uuid.UUID]*Node, error) { return s.load(ctx, r, ids) })
}

func (s *Service) load(ctx context.Context, r *store.Reader, ids []uuid.UUID) (map[uuid.UUID]*Node, error) {
	stored, err := r.NodesByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	presented, err := s.present(ctx, r, slices.Collect(maps.Values(stored))...)
	nodes := make(map[uuid.UUID]*Node, len(presented))
	for _, n := range presented {
		if n != nil {
			nodes[n.ID] = n
		}
	}
	return nodes, err
}

// Locate says where the caller can read a node: here, on the hub if a copy points at it, or nowhere.
func (s *Service) Locate(ctx context.Context, id uuid.UUID) (Target, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (Target, error) {
		locate, err := s.locator(ctx, r, []uuid.UUID{id})
		if err != nil {
			return Target{}, err
		}
		if target := locate(id, false); target.Place == Here {
			return target, nil
		}
		referrers, err := r.Referrers(ctx, []uuid.UUID{id})
		return locate(id, slices.ContainsFunc(referrers[id], func(n *content.Node) bool {
			return n.Copy != nil && readable(ctx, n)
		})), err
	})
}

// A ListQuery asks for one page of nodes.
type ListQuery struct {
	store.NodeFilter
	// Order is store.Newest if empty.
	Order store.NodeOrder
	First int
	After string
}

// A List is one page of nodes.
type List struct {
	Nodes []*Node
	// Cursor is the After of the next page. It is empty if this one is.
	Cursor  string
	HasMore bool
}

// restrict narrows a query to what the caller may see, and reports whether anything is left.
func (q *ListQuery) restrict(ctx context.Context) (ok bool, err error) {
	if isEditor(ctx) {
		return true, nil
	}
	if q.SubscriptionID != nil {
		return false, auth.Require(ctx, auth.Editor)
	}
	ok = q.Status == nil || *q.Status
	q.Status = new(true)
	return ok, nil
}

// Nodes lists the nodes that the caller may read.
func (s *Service) Nodes(ctx context.Context, q ListQuery) (List, error) {
	ok, err := q.restrict(ctx)
	if err := cmp.Or(CheckPageSize("first", q.First), err); !ok || err != nil {
		return List{}, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (List, error) {
		page, err := r.ListNodes(ctx, q.NodeFilter, q.Order, q.After, q.First)
		if err != nil {
			return List{}, err
		}
		nodes, err := s.present(ctx, r, page.Nodes...)
		return List{Nodes: nodes, Cursor: page.Cursor, HasMore: page.HasMore}, err
	})
}

// CountNodes counts the nodes on all pages of a list.
func (s *Service) CountNodes(ctx context.Context, q ListQuery) (int, error) {
	if ok, err := q.restrict(ctx); !ok {
		return 0, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (int, error) { return r.CountNodes(ctx, q.NodeFilter, q.Order) })
}

// maxRevisionPage bounds a page of revisions, each of which is a whole document.
const maxRevisionPage = 50

// Revisions lists a node as it was in each version that a later one replaced, newest first.
func (s *Service) Revisions(ctx context.Context, id uuid.UUID, first int, after string) (List, error) {
	if err := cmp.Or(auth.Require(ctx, auth.Editor), CheckPageSize("first", first)); err != nil {
		return List{}, err
	}
	before, err := strconv.Atoi(cmp.Or(after, strconv.Itoa(math.MaxInt32)))
	if err != nil {
		return List{}, store.BadCursor(after)
	}
	return store.View(ctx, s.store, func(r *store.Reader) (list List, err error) {
		current, err := r.NodeByID(ctx, id)
		if current == nil {
			return list, cmp.Or(err, errNoNode(id))
		}
		revisions, more, err := r.Revisions(ctx, id, before, min(first, maxRevisionPage))
		if err != nil {
			return list, err
		}
		versions, err := versionsOf(ctx, r, current, revisions)
		if err != nil {
			return list, err
		}
		if list.HasMore = more; len(revisions) > 0 {
			list.Cursor = strconv.Itoa(revisions[len(revisions)-1].Number)
		}
		list.Nodes, err = s.present(ctx, r, versions...)
		return list, err
	})
}

func versionsOf(ctx context.Context, r *store.Reader, current *content.Node, revisions []content.Revision) ([]*content.Node, error) {
	var termIDs []uuid.UUID
	for _, revision := range revisions {
		termIDs = append(termIDs, revision.TermIDs...)
	}
	terms, err := r.TermsByID(ctx, termIDs)
	versions := make([]*content.Node, len(revisions))
	for i, revision := range revisions {
		n := *current
		n.Document, n.Status, n.Deleted, n.Terms = revision.Document, revision.Status, false, nil
		n.Revision, n.Author, n.Changed = revision.Number, revision.Author, revision.Changed
		for _, id := range revision.TermIDs {
			if term, ok := terms[id]; ok {
				n.Terms = append(n.Terms, term)
			}
		}
		versions[i] = &n
	}
	return versions, err
}

func errNoNode(id uuid.UUID) error {
	return fault.New(fault.NotFound, "There is no node with the id %s.", id)
}

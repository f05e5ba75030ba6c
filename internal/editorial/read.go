package editorial

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Without gives the service for a caller who only reads, and has no use for some parts of the nodes.
func (s *Service) Without(parts store.NodeParts) *Service {
	lean := *s
	lean.omitted = parts
	return &lean
}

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
	stored, err := r.Without(s.omitted).NodesByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	return s.presentVisible(ctx, r, stored)
}

func (s *Service) presentVisible(ctx context.Context, r *store.Reader, stored map[uuid.UUID]*content.Node) (map[uuid.UUID]*Node, error) {
	var shown []*content.Node
	for _, n := range stored {
		n = visible(ctx, n)
		if n != nil {
			shown = append(shown, n)
		}
	}
	presented, err := s.present(ctx, r, shown...)
	nodes := make(map[uuid.UUID]*Node, len(presented))
	for _, n := range presented {
		nodes[n.ID] = n
	}
	return nodes, err
}

// NodeAt is Node for the path or the whole address of a node's page. The host is not looked at.
func (s *Service) NodeAt(ctx context.Context, address string) (*Node, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return nil, fault.New(fault.BadInput, "%.200q is not an address.", address)
	}
	section, name, _ := strings.Cut(strings.Trim(u.Path, "/"), "/")
	if id, err := uuid.Parse(name); err == nil && section == "node" {
		return s.Node(ctx, id)
	}
	if !slices.Contains(content.Sections, section) {
		return nil, nil
	}
	return s.NodeBySlug(ctx, name)
}

// Locate says where the caller can read a node: here, at the source of a node that points at it, or nowhere.
func (s *Service) Locate(ctx context.Context, id uuid.UUID) (Target, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (Target, error) {
		locate, err := s.locator(ctx, r, []uuid.UUID{id})
		if err != nil {
			return Target{}, err
		}
		target := locate(id, &content.Node{})
		if target.Location == Here {
			return target, nil
		}
		referrers, err := r.Referrers(ctx, []uuid.UUID{id})
		for _, n := range referrers[id] {
			if target.Location == Nowhere && readable(ctx, n) {
				target = locate(id, n)
			}
		}
		return target, err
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

// Restrict narrows a query to what the caller may see, and reports whether anything is left.
func (q *ListQuery) Restrict(ctx context.Context) (ok bool, err error) {
	if len(q.AllTermIDs) > content.MaxTerms {
		return false, fault.New(fault.LimitExceeded, "There are %d filters; the limit is %d.", len(q.AllTermIDs), content.MaxTerms)
	}
	if isEditor(ctx) {
		return true, nil
	}
	if q.SubscriptionID != nil || q.Deleted || q.HasDraft {
		return false, auth.Require(ctx, auth.Editor)
	}
	ok = q.Status == nil || *q.Status
	if auth.From(ctx).BNF {
		asked := q.Types
		q.Types = slices.DeleteFunc(content.BNFNodeTypes(), func(name string) bool { return len(asked) > 0 && !slices.Contains(asked, name) })
		ok = ok && len(q.Types) > 0
	}
	q.Status = new(true)
	return ok, nil
}

// Nodes lists the nodes that the caller may read.
func (s *Service) Nodes(ctx context.Context, q ListQuery) (store.Page[*Node], error) {
	ok, err := q.Restrict(ctx)
	if err := cmp.Or(store.CheckPageSize("first", q.First), err); !ok || err != nil {
		return store.Page[*Node]{}, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (store.Page[*Node], error) {
		page, err := r.Without(s.omitted).ListNodes(ctx, q.NodeFilter, q.Order, q.After, q.First)
		if err != nil {
			return store.Page[*Node]{}, err
		}
		nodes, err := s.present(ctx, r, page.Items...)
		return store.WithItems(page, nodes), err
	})
}

// NodesOfEach is Nodes for each of some terms, in a fixed number of queries. With counted, each page has its Total.
func (s *Service) NodesOfEach(ctx context.Context, termIDs []uuid.UUID, q ListQuery, counted bool, reserve store.Reserve) (map[uuid.UUID]store.Page[*Node], error) {
	ok, err := q.Restrict(ctx)
	if err := cmp.Or(store.CheckPageSize("first", q.First), err); !ok || err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (map[uuid.UUID]store.Page[*Node], error) {
		lists, err := r.ListEntriesOfEach(ctx, termIDs, q.NodeFilter, q.Order, q.After, q.First, reserve)
		if err != nil {
			return nil, err
		}
		var ids []uuid.UUID
		size := 0
		for _, list := range lists {
			for _, entry := range list.Items {
				ids = append(ids, entry.ID)
				size += entry.Size
			}
		}
		if err := reserve(size); err != nil {
			return nil, err
		}
		nodes, err := s.load(ctx, r, content.SortedIDs(ids))
		var counts map[uuid.UUID]int
		if counted && err == nil {
			counts, err = r.CountNodesOfEach(ctx, termIDs, q.NodeFilter, q.Order)
		}
		pages := map[uuid.UUID]store.Page[*Node]{}
		for _, id := range termIDs {
			page := store.MapPage(lists[id], func(entry store.ListEntry) *Node { return nodes[entry.ID] })
			page.Total = counts[id]
			pages[id] = page
		}
		return pages, err
	})
}

// CountNodes counts the nodes on all pages of a list.
func (s *Service) CountNodes(ctx context.Context, q ListQuery) (int, error) {
	if ok, err := q.Restrict(ctx); !ok {
		return 0, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (int, error) { return r.CountNodes(ctx, q.NodeFilter, q.Order) })
}

// ListAmong gives the entries that some nodes have in a list that the caller may read, in no order.
func (s *Service) ListAmong(ctx context.Context, q ListQuery, ids []uuid.UUID) ([]store.ListEntry, error) {
	if ok, err := q.Restrict(ctx); !ok {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) ([]store.ListEntry, error) { return r.ListAmong(ctx, q.NodeFilter, q.Order, ids) })
}

func errNoNode(id uuid.UUID) error {
	return fault.New(fault.NotFound, "There is no node with the id %s.", id)
}

// PageAddresses lists the paths of published nodes, for a sitemap.
func (s *Service) PageAddresses(ctx context.Context, skip, limit int) ([]store.PageAddress, error) {
	return store.View(ctx, s.store, func(r *store.Reader) ([]store.PageAddress, error) { return r.PageAddresses(ctx, skip, limit) })
}

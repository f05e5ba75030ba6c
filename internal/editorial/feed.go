package editorial

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A FeedQuery asks for one page of the feed of nodes and terms.
type FeedQuery struct {
	feed.Query
	// Content asks for the nodes themselves.
	Content bool
	// KnownTypes, unless nil, are the only types that the caller can read.
	KnownTypes []string
}

// A Change is an item at its latest position.
type Change struct {
	store.Change
	// Node is nil if it was not asked for, or if the caller may not see it.
	Node *Node
	// MissingType, if set, is why Node is nil: the caller does not know that type.
	MissingType *string
}

// Changes gives the items that have changed after a cursor, oldest change first.
func (s *Service) Changes(ctx context.Context, q FeedQuery) (feed.Page[Change], error) {
	return store.View(ctx, s.store, func(r *store.Reader) (feed.Page[Change], error) {
		listed, err := feed.Nodes(ctx, r, q.Query, q.Content)
		page := feed.MapPage(listed, func(change store.Change) Change { return Change{Change: change} })
		if err != nil || !q.Content {
			return page, err
		}
		return page, s.loadContent(ctx, r, page.Changes, q.KnownTypes)
	})
}

// A nextChange is all that the result of NextChange depends on.
type nextChange struct {
	base, after   string
	termID        uuid.UUID
	byTerm        bool
	role          auth.Role
	editor, isBNF bool
}

// NextChange is Changes for a page of one, with its node. Callers of one role share it, and must not change it.
func (s *Service) NextChange(ctx context.Context, after string, termID *uuid.UUID) (feed.Page[Change], error) {
	caller := auth.From(ctx)
	key := nextChange{s.base, after, *cmp.Or(termID, &uuid.Nil), termID != nil, caller.Role, isEditor(ctx), caller.BNF}
	return s.nextChanges.Read(s.store, key, func() (feed.Page[Change], error) {
		return s.Changes(context.WithoutCancel(ctx), FeedQuery{Query: feed.Query{After: after, First: 1, TermID: termID}, Content: true})
	})
}

func (s *Service) loadContent(ctx context.Context, r *store.Reader, changes []Change, knownTypes []string) error {
	var ids []uuid.UUID
	for _, change := range changes {
		if change.Term == nil && change.State != store.LeftTerm {
			ids = append(ids, change.ID)
		}
	}
	nodes, err := s.load(ctx, r, ids)
	known := map[string]bool{}
	for _, name := range knownTypes {
		known[name] = true
	}
	for i := range changes {
		change := &changes[i]
		if change.Term != nil {
			continue
		}
		change.Node = nodes[change.ID]
		if change.Node != nil && knownTypes != nil {
			if missing := change.Node.Restrict(known); missing != "" {
				change.Node, change.MissingType = nil, &missing
			}
		}
	}
	return err
}

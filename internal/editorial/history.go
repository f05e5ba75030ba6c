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
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// RevertNode gives a node the text and terms of one of its revisions, as a new
// revision. Whether it is published stays as it is.
func (s *Service) RevertNode(ctx context.Context, id uuid.UUID, revision int, baseRevision *int) (*Node, error) {
	return s.changeOne(ctx, id, func(tx *store.Tx, n *content.Node) error {
		if err := cmp.Or(requireRevision(n, baseRevision), requireEditable(n)); err != nil {
			return err
		}
		found, _, err := tx.Revisions(ctx, id, revision+1, 1)
		if len(found) == 0 || found[0].Number != revision {
			return cmp.Or(err, fault.New(fault.NotFound, "it has no earlier revision with the number %d", revision))
		}
		undelete(n)
		n.Document, n.Terms = found[0].Document, content.TermsByID(found[0].TermIDs)
		return nil
	})
}

// RestoreNode brings a deleted node back, unpublished. A copy has its updates off.
func (s *Service) RestoreNode(ctx context.Context, id uuid.UUID) (*Node, error) {
	return s.changeOne(ctx, id, func(_ *store.Tx, n *content.Node) error {
		undelete(n)
		return nil
	})
}

// changeOne is change for one node that exists, if only as a tombstone.
func (s *Service) changeOne(ctx context.Context, id uuid.UUID, apply func(*store.Tx, *content.Node) error) (*Node, error) {
	nodes, err := s.change(ctx, []uuid.UUID{id}, func(tx *store.Tx, _ int, n *content.Node) (*content.Node, error) {
		if n == nil {
			return nil, fault.New(fault.NotFound, "there is no node with the id %s", id)
		}
		return n, apply(tx, n)
	})
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

// Preview presents a draft as SaveNodes would store it, and stores nothing.
func (s *Service) Preview(ctx context.Context, d Draft) (*Node, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	n := &content.Node{ID: cmp.Or(d.ID, content.NewID()), Document: d.Document, Terms: content.TermsByID(d.TermIDs), Origin: s.store.ServerID()}
	n.Created, n.Changed = store.Now(), store.Now()
	if err := s.clean(&n.Document, n.ID); err != nil {
		return nil, refuse(err, 0, 1)
	}
	n.PublicationDate = cmp.Or(n.PublicationDate, content.At(n.Created))
	return store.View(ctx, s.store, func(r *store.Reader) (*Node, error) {
		terms, err := r.TermsByID(ctx, d.TermIDs)
		if err != nil {
			return nil, err
		}
		n.Terms = content.SortTerms(slices.Collect(maps.Values(terms)))
		return s.presentOne(ctx, r, n)
	})
}

// Present shows an editor a clean node that is not stored, such as the hub's version
// of a copy or a submission. nil stays nil.
func (s *Service) Present(ctx context.Context, n *content.Node) (*Node, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil || n == nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (*Node, error) { return s.presentOne(ctx, r, n) })
}

func (s *Service) presentOne(ctx context.Context, r *store.Reader, n *content.Node) (*Node, error) {
	nodes, err := s.present(ctx, r, n)
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

// maxRevisionPage bounds a page of revisions, each of which is a whole document.
const maxRevisionPage = 50

// Revisions lists a node as it was in each version that a later one replaced, newest first.
func (s *Service) Revisions(ctx context.Context, id uuid.UUID, first int, after string) (List, error) {
	if err := cmp.Or(auth.Require(ctx, auth.Editor), store.CheckPageSize("first", first)); err != nil {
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
		list.HasMore = more
		if len(revisions) > 0 {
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
		n.Schedule = content.Schedule{}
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

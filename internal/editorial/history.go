package editorial

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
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
		found, err := tx.Revisions(ctx, id, 1, store.NumberCursor(int64(revision)+1))
		if len(found.Items) == 0 || found.Items[0].Number != revision {
			return cmp.Or(err, fault.New(fault.NotFound, "it has no earlier revision with the number %d", revision))
		}
		undelete(n)
		before := *n
		n.Document, n.Terms = found.Items[0].Document, content.TermsByID(found.Items[0].TermIDs)
		if err := s.keepSeries(ctx, tx, &before, n, false); err != nil {
			return err
		}
		if err := Save(ctx, tx, n); err != nil {
			return err
		}
		return tx.NoteRevert(ctx, id, before.Revision, revision)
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
		if n == nil || n.Purged() {
			return nil, fault.New(fault.NotFound, "there is no node with the id %s", id)
		}
		return n, apply(tx, n)
	})
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

// Preview presents an input as SaveNodes would store it, and stores nothing.
func (s *Service) Preview(ctx context.Context, in Input) (*Node, error) {
	return s.preview(ctx, ctx, in)
}

// PreviewForVisitors is Preview without the links that visitors would not get.
func (s *Service) PreviewForVisitors(ctx context.Context, in Input) (*Node, error) {
	return s.preview(ctx, asVisitor(ctx), in)
}

func (s *Service) preview(ctx, viewer context.Context, d Input) (*Node, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	n := &content.Node{ID: cmp.Or(d.ID, content.NewID()), Document: d.Document, Terms: content.TermsByID(d.TermIDs), Origin: s.store.ServerID()}
	n.Created, n.Changed = store.Now(), store.Now()
	if err := s.clean(ctx, &n.Document, n.ID); err != nil {
		return nil, refuse(err, 0, 1)
	}
	n.PublicationDate = cmp.Or(n.PublicationDate, content.DateTime{Timestamp: n.Created.Unix(), Timezone: s.zone()})
	return store.View(ctx, s.store, func(r *store.Reader) (*Node, error) { return s.presentUnsaved(viewer, r, n) })
}

func asVisitor(ctx context.Context) context.Context { return auth.As(ctx, auth.Caller{}) }

// presentUnsaved is presentOne for a node of whose terms only the IDs are known.
func (s *Service) presentUnsaved(ctx context.Context, r *store.Reader, n *content.Node) (*Node, error) {
	terms, err := r.TermsByID(ctx, n.TermIDs())
	if err != nil {
		return nil, err
	}
	n.Terms = content.SortTerms(slices.Collect(maps.Values(terms)))
	return s.presentOne(ctx, r, n)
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
func (s *Service) Revisions(ctx context.Context, id uuid.UUID, first int, after string) (page store.Page[*Node], _ error) {
	if err := cmp.Or(auth.Require(ctx, auth.Editor), store.CheckPageSize("first", first)); err != nil {
		return page, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (store.Page[*Node], error) {
		current, err := r.NodeByID(ctx, id)
		if current == nil {
			return page, cmp.Or(err, errNoNode(id))
		}
		revisions, err := r.Revisions(ctx, id, min(first, maxRevisionPage), after)
		if err != nil {
			return page, err
		}
		versions, err := versionsOf(ctx, r, current, revisions.Items)
		if err != nil {
			return page, err
		}
		nodes, err := s.present(ctx, r, versions...)
		for i, n := range nodes {
			n.WasDeleted, n.NextRevertedTo = revisions.Items[i].Deleted, revisions.Items[i].RevertedTo
		}
		return store.WithItems(revisions, nodes), err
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

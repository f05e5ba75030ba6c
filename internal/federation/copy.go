package federation

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A handImport is an editor's request for one node.
type handImport struct {
	id          uuid.UUID
	keepUpdated bool
}

// maxLinkedAtOnce bounds the linked nodes that an editor waits for. node_resync brings the rest.
const maxLinkedAtOnce = 200

// Import copies one node from the hub, with its files and the nodes that it points
// at. New copies are unpublished. A copy that the site has claimed stays as it is.
func (s *Site) Import(ctx context.Context, id uuid.UUID, keepUpdated bool) error {
	local, err := view(ctx, s, func(r *store.Reader) (*content.Node, error) { return r.NodeByID(ctx, id) })
	if err != nil {
		return err
	}
	if local != nil && local.Copy == nil {
		return fault.New(fault.Conflict, "That node was written on this site, so the hub's version cannot replace it.")
	}
	request := &handImport{id: id, keepUpdated: keepUpdated}
	if err := s.importNow(ctx, request); !errors.Is(err, errSetBack) {
		return err
	}
	return s.importNow(ctx, request)
}

func (s *Site) importNow(ctx context.Context, request *handImport) error {
	h, err := s.connect(ctx, 0)
	if err != nil {
		return err
	}
	b, err := s.fetchNodes(ctx, h, []uuid.UUID{request.id})
	if err != nil {
		return s.mendLostHistory(ctx, h, err)
	}
	i := slices.Index(b.ids(), request.id)
	switch {
	case i < 0:
		return errNonsense
	case b.versions[i].state != content.HubPublished:
		return fault.New(fault.NotFound, "The hub has no published node with the id %s.", request.id)
	case b.versions[i].problem != nil:
		return fault.New(fault.HubFailed, "The node was not imported. %s", b.versions[i].problem.reason)
	}

	fetched := []uuid.UUID{request.id}
	for {
		b.byHand = request
		linked, err := store.Update(ctx, s.store, func(tx *store.Tx) ([]uuid.UUID, error) { return s.apply(ctx, tx, b) })
		linked = minus(linked, fetched)
		linked = linked[:min(len(linked), maxLinkedAtOnce-len(fetched), s.options.PageSize)]
		if err != nil || len(linked) == 0 {
			return err
		}
		fetched = append(fetched, linked...)
		if b, err = s.fetchNodes(ctx, h, linked); err != nil {
			return ctx.Err() // the node itself is here, and its links are in the backlog
		}
	}
}

// SetKeepUpdated turns a copy's updates on or off. Turning them on takes the hub's
// version, at once if the hub answers; local edits remain as a revision.
func (s *Site) SetKeepUpdated(ctx context.Context, id uuid.UUID, on bool) error {
	resumed := false
	err := s.edit(ctx, func(tx *store.Tx) error {
		n, err := tx.NodeByID(ctx, id)
		switch {
		case n == nil || n.Deleted:
			return cmp.Or(err, fault.New(fault.NotFound, "There is no node with the id %s.", id))
		case n.Copy == nil:
			return fault.New(fault.BadInput, "That node was written here, so it has no updates to take.")
		}
		c := n.Copy
		resumed = on && !c.Following
		c.Following, c.Released, n.Author = on, false, auth.From(ctx).Name
		if resumed {
			n.Status = n.Status && !c.HubState.Withdrawn()
			// Terms that were dropped in a local edit come back with the hub's version.
			c.GivenTerms = common(c.GivenTerms, n.TermIDs())
			row, err := pairing(ctx, &tx.Reader)
			if err != nil {
				return err
			}
			if err := cmp.Or(addToBacklog(ctx, tx, []uuid.UUID{id}), s.queues.Request(ctx, tx, row.ResyncID)); err != nil {
				return err
			}
		}
		return tx.SaveNodes(ctx, []*content.Node{n})
	})
	if err == nil && resumed {
		if err := s.refresh(ctx, id); err != nil {
			s.log.InfoContext(ctx, "a copy will catch up later", "node", id, "err", err)
		}
	}
	return err
}

func (s *Site) refresh(ctx context.Context, id uuid.UUID) error {
	h, err := s.connect(ctx, 0)
	if err != nil {
		return err
	}
	b, err := s.fetchNodes(ctx, h, []uuid.UUID{id})
	if err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error { _, err := s.apply(ctx, tx, b); return err })
}

package site

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A handImport is an editor's request for one node.
type handImport struct {
	id          uuid.UUID
	keepUpdated bool
	// overwrite takes the hub's version although the copy's updates are off.
	overwrite bool
	shown     *int64
}

func (h *handImport) overwrites(id uuid.UUID) bool { return h != nil && h.overwrite && h.id == id }

// maxLinkedAtOnce bounds the linked nodes that an editor waits for. node_resync brings the rest.
const maxLinkedAtOnce = 200

// Import copies one node from the hub, with its files and the nodes that it points
// at. New copies are unpublished. A copy that the site has claimed stays as it is.
func (s *Service) Import(ctx context.Context, id uuid.UUID, keepUpdated bool) error {
	return s.importByHand(ctx, &handImport{id: id, keepUpdated: keepUpdated})
}

// TakeHubVersion makes a copy say what the hub's version says, once, and leaves its
// updates switch as it is. Local edits remain as a revision.
// shown, if set, is the time at which the version that the editor saw was changed, in Unix seconds.
func (s *Service) TakeHubVersion(ctx context.Context, id uuid.UUID, shown *int64) error {
	return s.importByHand(ctx, &handImport{id: id, overwrite: true, shown: shown})
}

// HubVersion fetches the hub's published version of a node without storing it. It gives nil if there is none.
func (s *Service) HubVersion(ctx context.Context, id uuid.UUID) (*content.Node, error) {
	h, err := s.connectAsEditor(ctx)
	if err != nil {
		return nil, err
	}
	_, v, err := s.fetchOne(ctx, h, id)
	if fault.CodeOf(err) == fault.NotFound {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	n := v.node
	n.Changed, n.Author = n.Copy.SourceChanged, h.Name
	n.Copy.SourceName, n.Copy.HubState = h.Name, content.HubPublished
	return n, nil
}

func (s *Service) fetchOne(ctx context.Context, h hub, id uuid.UUID) (*batch, *version, error) {
	b, err := s.fetchNodes(ctx, h, []uuid.UUID{id})
	if err != nil {
		return nil, nil, s.reconcileIfRestored(ctx, h, err)
	}
	i := slices.Index(b.ids(), id)
	switch {
	case i < 0:
		return nil, nil, errNonsense
	case b.versions[i].state != content.HubPublished:
		return nil, nil, fault.New(fault.NotFound, "The hub has no published node with the id %s.", id)
	case b.versions[i].problem != nil:
		return nil, nil, fault.New(fault.HubFailed, "The node cannot be taken from the hub. %s", b.versions[i].problem.reason)
	}
	return b, b.versions[i], nil
}

func (s *Service) importByHand(ctx context.Context, request *handImport) error {
	local, err := view(ctx, s, func(r *store.Reader) (*content.Node, error) { return r.NodeByID(ctx, request.id) })
	if err != nil {
		return err
	}
	if local != nil && local.Copy == nil {
		return fault.New(fault.Conflict, "That node was written on this site, so the hub's version cannot replace it.")
	}
	if err := s.importNow(ctx, request); !errors.Is(err, errSetBack) {
		return err
	}
	return s.importNow(ctx, request)
}

func (s *Service) importNow(ctx context.Context, request *handImport) error {
	h, err := s.connect(ctx)
	if err != nil {
		return err
	}
	b, asked, err := s.fetchOne(ctx, h, request.id)
	if err != nil {
		return err
	}

	if request.shown != nil && *request.shown != asked.node.Copy.SourceChanged.Unix() {
		return fault.New(fault.StaleRevision, "The hub has a newer version than the one that you saw. Look at that one first.")
	}
	fetched := []uuid.UUID{request.id}
	for {
		b.byHand = request
		linked, err := store.Update(ctx, s.store, func(tx *store.Tx) ([]uuid.UUID, error) {
			if len(fetched) == 1 {
				auth.Audit(ctx, tx, "node.imported", asked.id, asked.title)
			}
			return s.apply(ctx, tx, b)
		})
		linked = content.Minus(linked, fetched)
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
func (s *Service) SetKeepUpdated(ctx context.Context, id uuid.UUID, on bool) error {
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
		auth.Audit(ctx, tx, map[bool]string{true: "node.updates_on", false: "node.updates_off"}[on], id, n.Title)
		resumed = on && !c.Following
		c.Following, c.Released, n.Author = on, false, auth.From(ctx).Name
		if resumed {
			n.Status = n.Status && !c.HubState.Withdrawn()
			restoreGivenTerms(n)
			row, err := pairing(ctx, &tx.Reader)
			if err != nil {
				return err
			}
			if err := addToBacklog(ctx, tx, []uuid.UUID{id}); err != nil {
				return err
			}
			if err := s.queues.Request(ctx, tx, row.ResyncID); err != nil {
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

func (s *Service) refresh(ctx context.Context, id uuid.UUID) error {
	h, err := s.connect(ctx)
	if err != nil {
		return err
	}
	b, err := s.fetchNodes(ctx, h, []uuid.UUID{id})
	if err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error { _, err := s.apply(ctx, tx, b); return err })
}

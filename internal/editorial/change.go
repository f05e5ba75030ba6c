package editorial

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// An applyFunc gives what is to become of the i-th node of a change; n is nil if there is none.
// It may be called again in another transaction, so it must not change what it has captured.
type applyFunc func(tx *store.Tx, i int, n *content.Node) (*content.Node, error)

// A pendingChange is one caller's change to some nodes, on its way through a transaction that others may share.
type pendingChange struct {
	// ctx and service are the caller's, and decide how the results are presented.
	ctx     context.Context
	service *Service
	ids     []uuid.UUID
	apply   applyFunc

	nodes     []*content.Node
	presented []*Node
}

// change saves what apply makes of each node, all or none, and presents the results in the order of ids.
func (s *Service) change(ctx context.Context, ids []uuid.UUID, apply applyFunc) ([]*Node, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	c := &pendingChange{ctx: ctx, service: s, ids: ids, apply: apply}
	if err := s.changes.Write(ctx, c, ids); err != nil {
		return nil, err
	}
	results := make([]*Node, len(ids))
	for i, id := range ids {
		results[i] = c.presented[slices.IndexFunc(c.nodes, func(n *content.Node) bool { return n.ID == id })]
	}
	return results, nil
}

// writeChanges loads and saves the nodes of several changes by the statements that one would take.
func (s *Service) writeChanges(ctx context.Context, tx *store.Tx, changes []*pendingChange) error {
	var ids []uuid.UUID
	for _, c := range changes {
		ids = append(ids, c.ids...)
	}
	stored, err := tx.NodesByID(ctx, ids)
	if err != nil {
		return err
	}
	var nodes []*content.Node
	var callers []auth.Caller
	for _, c := range changes {
		if err := c.applyTo(tx, stored); err != nil {
			return err
		}
		for _, n := range c.nodes {
			nodes, callers = append(nodes, n), append(callers, auth.From(c.ctx))
		}
	}
	if err := saveAs(ctx, tx, nodes, callers); err != nil {
		return err
	}
	if err := addPicturesOf(ctx, tx, nodes); err != nil {
		return err
	}
	if err := s.watchSchedules(ctx, tx, nodes); err != nil {
		return err
	}
	for _, c := range changes {
		if c.presented, err = c.service.present(c.ctx, &tx.Reader, c.nodes...); err != nil {
			return err
		}
	}
	return nil
}

func (c *pendingChange) applyTo(tx *store.Tx, stored map[uuid.UUID]*content.Node) error {
	c.nodes = nil
	for i, id := range c.ids {
		if slices.Contains(c.ids[:i], id) {
			continue
		}
		n, err := c.apply(tx, i, stored[id])
		if err != nil {
			return refuse(err, i, len(c.ids))
		}
		c.nodes = append(c.nodes, n)
	}
	return nil
}

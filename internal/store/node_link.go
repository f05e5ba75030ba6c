package store

import (
	"context"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/nodelink"
	"github.com/shelfwire/shelfwire/ent/predicate"
)

// A Link says that one node points at another, which need not be here.
type Link struct {
	From uuid.UUID `sql:"uuid"`
	To   uuid.UUID `sql:"target_id"`
	// Listed means that the target is in a list of nodes, where a plain address cannot stand in.
	Listed bool `sql:"listed"`
}

func (r *Reader) links(ctx context.Context, where predicate.NodeLink) (links []Link, err error) {
	err = r.NodeLink.Query().Where(where).Modify(func(s *sql.Selector) {
		nodes := sql.Table(node.Table).As("source")
		s.Join(nodes).On(s.C(nodelink.FieldNodeID), nodes.C(node.FieldID))
		s.Select(nodes.C(node.FieldUUID), s.C(nodelink.FieldTargetID), s.C(nodelink.FieldListed))
	}).Scan(ctx, &links)
	return links, err
}

// LinksFrom lists what some nodes point at.
func (r *Reader) LinksFrom(ctx context.Context, ids []uuid.UUID) ([]Link, error) {
	return r.links(ctx, ofNodes(ids...))
}

// Referrers gives, for each target, the outlines of the nodes that point at it.
func (r *Reader) Referrers(ctx context.Context, targets []uuid.UUID) (map[uuid.UUID][]*content.Node, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	links, err := r.links(ctx, nodelink.TargetIDIn(targets...))
	if err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, len(links))
	for i, link := range links {
		ids[i] = link.From
	}
	nodes, err := r.Outlines(ctx, content.SortedIDs(ids))
	referrers := map[uuid.UUID][]*content.Node{}
	for _, link := range links {
		referrers[link.To] = append(referrers[link.To], nodes[link.From])
	}
	return referrers, err
}

package store

import (
	"context"
	"fmt"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/nodefile"
	"github.com/shelfwire/shelfwire/ent/nodelink"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/revision"
	"github.com/shelfwire/shelfwire/internal/content"
)

// NodesByID loads those of the nodes that exist, tombstones too.
func (r *Reader) NodesByID(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*content.Node, error) {
	if len(ids) == 0 {
		return map[uuid.UUID]*content.Node{}, nil
	}
	rows, err := r.Node.Query().Where(node.IDIn(ids...)).All(ctx)
	if err != nil {
		return nil, err
	}
	nodes := make(map[uuid.UUID]*content.Node, len(rows))
	for _, row := range rows {
		if nodes[row.ID], err = nodeOf(row); err != nil {
			return nil, fmt.Errorf("node %s: %w", row.ID, err)
		}
	}
	return nodes, r.loadTerms(ctx, nodes)
}

// NodesInOrder is NodesByID as a list in the order of ids.
func (r *Reader) NodesInOrder(ctx context.Context, ids []uuid.UUID) (nodes []*content.Node, err error) {
	byID, err := r.NodesByID(ctx, ids)
	for _, id := range ids {
		if n := byID[id]; n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes, err
}

// NodeByID is NodesByID for one node. It gives nil if there is none.
func (r *Reader) NodeByID(ctx context.Context, id uuid.UUID) (*content.Node, error) {
	nodes, err := r.NodesByID(ctx, []uuid.UUID{id})
	return nodes[id], err
}

// NodeIDBySlug gives uuid.Nil if no node has the slug.
func (r *Reader) NodeIDBySlug(ctx context.Context, slug string) (uuid.UUID, error) {
	id, err := r.Node.Query().Where(node.Slug(slug)).OnlyID(ctx)
	return id, ent.MaskNotFound(err)
}

// Outlines loads nodes without their terms, and with nothing of their documents but the type.
func (r *Reader) Outlines(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*content.Node, error) {
	nodes := make(map[uuid.UUID]*content.Node, len(ids))
	for batch := range batches(ids) {
		rows, err := r.Node.Query().Where(node.IDIn(batch...)).Select(outlineColumns...).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if nodes[row.ID], err = outlineOf(row); err != nil {
				return nil, fmt.Errorf("node %s: %w", row.ID, err)
			}
			nodes[row.ID].Fields = content.EmptyFields(row.Type)
		}
	}
	return nodes, nil
}

var outlineColumns = without(node.Columns, node.FieldDocument)

func outlineOf(row *ent.Node) (*content.Node, error) {
	n := &content.Node{
		ID: row.ID, Status: row.Status, Deleted: row.Deleted, Origin: row.Origin, Author: row.Author,
		Created: time.Unix(row.Created, 0).UTC(), Changed: time.Unix(row.Changed, 0).UTC(),
		Revision: row.Revision, Position: row.Position, Slug: row.Slug, WasPublished: row.WasPublished,
	}
	n.Submitted = row.SyncState == string(content.Exported)
	n.Schedule = content.Schedule{PublishAt: timeOf(row.PublishAt), UnpublishAt: timeOf(row.UnpublishAt)}
	switch {
	case row.Copy != "":
		n.Copy = &content.Copy{Position: row.HubPosition}
		return n, json.Unmarshal([]byte(row.Copy), n.Copy)
	case row.Received != "":
		return n, json.Unmarshal([]byte(row.Received), &n.Received)
	}
	return n, nil
}

func timeOf(seconds *int64) *time.Time {
	if seconds == nil {
		return nil
	}
	return new(time.Unix(*seconds, 0).UTC())
}

func nodeOf(row *ent.Node) (*content.Node, error) {
	n, err := outlineOf(row)
	if err != nil {
		return nil, err
	}
	return n, json.Unmarshal([]byte(row.Document), &n.Document)
}

// Revisions lists, newest first, up to limit of a node's replaced versions with
// numbers below before, and says whether there are more.
func (r *Reader) Revisions(ctx context.Context, id uuid.UUID, before, limit int) (revisions []content.Revision, more bool, err error) {
	rows, err := r.Revision.Query().Where(revision.NodeID(id), revision.NumberLT(before)).
		Order(revision.ByNumber(sql.OrderDesc())).Limit(limit + 1).All(ctx)
	if err != nil {
		return nil, false, err
	}
	revisions = make([]content.Revision, min(limit, len(rows)))
	for i := range revisions {
		row := rows[i]
		revisions[i] = content.Revision{
			Number: row.Number, Status: row.Status, TermIDs: row.TermIds, Author: row.Author, Changed: time.Unix(row.Changed, 0).UTC(),
		}
		if err := json.Unmarshal([]byte(row.Document), &revisions[i].Document); err != nil {
			return nil, false, fmt.Errorf("node %s: revision %d: %w", id, row.Number, err)
		}
	}
	return revisions, len(rows) > limit, nil
}

// FileIsPublic reports whether a published node uses the file.
func (r *Reader) FileIsPublic(ctx context.Context, hash string) (bool, error) {
	return r.Node.Query().Where(usesFile(hash), node.Status(true), node.Deleted(false)).Exist(ctx)
}

// NodesUsingFile lists the nodes that use a file, tombstones aside.
func (r *Reader) NodesUsingFile(ctx context.Context, hash string) ([]uuid.UUID, error) {
	return r.Node.Query().Where(usesFile(hash), node.Deleted(false)).IDs(ctx)
}

func usesFile(hash string) predicate.Node {
	return idInTable(nodefile.Table, nodefile.FieldNodeID, sql.EQ(nodefile.FieldHash, hash))
}

func idInTable(table, column string, where *sql.Predicate) predicate.Node {
	return func(s *sql.Selector) {
		s.Where(sql.In(s.C(node.FieldID), sql.Select(column).From(sql.Table(table)).Where(where)))
	}
}

// Referrers gives, for each target, the outlines of the nodes that point at it.
func (r *Reader) Referrers(ctx context.Context, targets []uuid.UUID) (map[uuid.UUID][]*content.Node, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	links, err := r.NodeLink.Query().Where(nodelink.TargetIDIn(targets...)).All(ctx)
	if err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, len(links))
	for i, link := range links {
		ids[i] = link.NodeID
	}
	nodes, err := r.Outlines(ctx, content.SortedIDs(ids))
	if err != nil {
		return nil, err
	}
	referrers := map[uuid.UUID][]*content.Node{}
	for _, link := range links {
		referrers[link.TargetID] = append(referrers[link.TargetID], nodes[link.NodeID])
	}
	return referrers, nil
}

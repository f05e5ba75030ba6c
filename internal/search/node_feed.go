package search

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// nodeFeed has drafts and deleted nodes too, which editors can list. Each node is a scope of its own.
type nodeFeed struct{}

func (nodeFeed) Last(ctx context.Context, r *store.Reader) (int64, error) {
	position, err := r.Node.Query().Modify(selectLastPosition).Int(ctx)
	return int64(position), err
}

func (nodeFeed) After(ctx context.Context, r *store.Reader, position int64) ([]index.Document, error) {
	rows, err := r.Node.Query().Where(node.PositionGT(position)).Order(node.ByPosition()).Limit(store.BatchSize).Select(node.FieldSize).All(ctx)
	if err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, store.FitPage(rows, func(row *ent.Node) int { return row.Size }))
	for i := range ids {
		ids[i] = rows[i].ID
	}
	nodes, err := r.NodesInOrder(ctx, ids)
	documents := make([]index.Document, len(nodes))
	for i, n := range nodes {
		documents[i] = index.Document{Key: nodeKey(n.ID), Position: n.Position, Scope: n.ID}
		describeNode(&documents[i], &n.Document)
	}
	return documents, err
}

func (nodeFeed) Count(ctx context.Context, r *store.Reader) (int, error) {
	return r.Node.Query().Count(ctx)
}

func nodeKey(id uuid.UUID) int64 { return int64(query.Hash(string(id[:]))) }

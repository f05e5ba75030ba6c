package search

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// nodeFeed has drafts and deleted nodes too, which editors can list. Each node is a scope of its own.
type nodeFeed struct{}

func (nodeFeed) Last(ctx context.Context, r *store.Reader) (int64, error) {
	return r.LastNodePosition(ctx)
}

func (nodeFeed) After(ctx context.Context, r *store.Reader, position int64) ([]index.Document, error) {
	nodes, err := r.NodesAfter(ctx, position)
	documents := make([]index.Document, len(nodes))
	for i, n := range nodes {
		documents[i] = index.Document{Key: nodeKey(n.ID), Position: n.Position, Scope: n.ID}
		describeNode(&documents[i], &n.Document)
	}
	return documents, err
}

func (nodeFeed) Count(ctx context.Context, r *store.Reader) (int, error) {
	return r.CountAllNodes(ctx)
}

func nodeKey(id uuid.UUID) int64 { return int64(query.Hash(string(id[:]))) }

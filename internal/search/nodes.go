package search

import (
	"context"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A NodeResult is a page of nodes.
type NodeResult struct {
	store.Page[*editorial.Node]
	// Behind is as in a Result.
	Behind bool
	words  query.Query
}

// IsBlank reports whether a text asks for no search at all.
func IsBlank(text string) bool { return strings.TrimSpace(text) == "" }

// Nodes searches within a list of nodes that the caller may read. Without an order, the best match comes first.
func (s *Service) Nodes(ctx context.Context, text string, list editorial.ListQuery) (*NodeResult, error) {
	after, err := Window{First: list.First, After: list.After}.check()
	if err != nil {
		return nil, err
	}
	result := &NodeResult{words: query.Parse(text)}
	ids, ranks, err := s.matchNodes(ctx, result)
	if err != nil {
		return nil, err
	}
	entries, err := s.content.ListAmong(ctx, list, ids)
	if err != nil {
		return nil, err
	}
	var sorted []sortedNode
	for _, e := range entries {
		if p := (sortedNode{e, sortKeyOf(e, list.Order, ranks[e.ID])}); p.sortKey.Compare(after) > 0 {
			sorted = append(sorted, p)
		}
	}
	slices.SortFunc(sorted, func(a, b sortedNode) int { return a.sortKey.Compare(b.sortKey) })
	count := store.FitPage(sorted[:min(list.First, len(sorted))], func(p sortedNode) int { return p.Size })
	result.Total, result.HasMore = len(entries), count < len(sorted)
	return result, s.loadNodes(ctx, result, sorted[:count])
}

type sortedNode struct {
	store.ListEntry
	sortKey index.SortKey
}

// sortKeyOf orders by rank if there is no order, then by the list's time, then by ID.
func sortKeyOf(e store.ListEntry, order store.NodeOrder, rank int64) index.SortKey {
	if order != "" {
		rank = 0
	}
	if order != store.Soonest {
		e.Key = -e.Key
	}
	const signBit = 1 << 63 // flipped, it has the bytes sort as the numbers do
	return index.SortKey{Rank: rank, Text: append(binary.BigEndian.AppendUint64(nil, uint64(e.Key)^signBit), e.ID[:]...)}
}

func (s *Service) matchNodes(ctx context.Context, result *NodeResult) (ids []uuid.UUID, ranks map[uuid.UUID]int64, err error) {
	goal, err := store.View(ctx, s.store, func(r *store.Reader) (feed.Mark, error) { return s.nodeIndex.LastChange(ctx, r) })
	if err != nil {
		return nil, nil, err
	}
	err = s.nodeIndex.Search(ctx, goal, nodeCatchUpWait, func(v *index.View) error {
		hits, err := v.Match(ctx, result.words, index.Filter{AnyScope: true})
		result.Behind, ids, ranks = v.Behind, make([]uuid.UUID, len(hits)), make(map[uuid.UUID]int64, len(hits))
		for i, h := range hits {
			ids[i] = v.Scope(h)
			ranks[ids[i]] = h.Rank()
		}
		return err
	})
	return ids, ranks, err
}

func (s *Service) loadNodes(ctx context.Context, result *NodeResult, page []sortedNode) error {
	ids := make([]uuid.UUID, len(page))
	for i, p := range page {
		ids[i], result.Cursor = p.ID, p.sortKey.Cursor()
	}
	nodes, err := s.content.NodesByID(ctx, ids)
	for _, id := range ids {
		if nodes[id] != nil {
			result.Items = append(result.Items, nodes[id])
		}
	}
	return err
}

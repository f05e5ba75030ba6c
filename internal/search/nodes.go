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
	var placed []placedNode
	for _, e := range entries {
		if p := (placedNode{e, placeOf(e, list.Order, ranks[e.ID])}); p.place.Compare(after) > 0 {
			placed = append(placed, p)
		}
	}
	slices.SortFunc(placed, func(a, b placedNode) int { return a.place.Compare(b.place) })
	count := store.FitPage(placed[:min(list.First, len(placed))], func(p placedNode) int { return p.Size })
	result.Total, result.HasMore = len(entries), count < len(placed)
	return result, s.loadNodes(ctx, result, placed[:count])
}

type placedNode struct {
	store.ListEntry
	place index.Place
}

// placeOf orders by rank if there is no order, then by the list's time, then by ID.
func placeOf(e store.ListEntry, order store.NodeOrder, rank int64) index.Place {
	if order != "" {
		rank = 0
	}
	if order != store.Soonest {
		e.Key = -e.Key
	}
	const signBit = 1 << 63 // flipped, it has the bytes sort as the numbers do
	return index.Place{Rank: rank, Text: append(binary.BigEndian.AppendUint64(nil, uint64(e.Key)^signBit), e.ID[:]...)}
}

func (s *Service) matchNodes(ctx context.Context, result *NodeResult) (ids []uuid.UUID, ranks map[uuid.UUID]int64, err error) {
	goal, err := store.View(ctx, s.store, func(r *store.Reader) (feed.Mark, error) { return s.nodes.Goal(ctx, r) })
	if err != nil {
		return nil, nil, err
	}
	err = s.nodes.Search(ctx, goal, nodePatience, func(v *index.View) error {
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

func (s *Service) loadNodes(ctx context.Context, result *NodeResult, page []placedNode) error {
	ids := make([]uuid.UUID, len(page))
	for i, p := range page {
		ids[i], result.Cursor = p.ID, p.place.Cursor()
	}
	nodes, err := s.content.NodesByID(ctx, ids)
	for _, id := range ids {
		if nodes[id] != nil {
			result.Items = append(result.Items, nodes[id])
		}
	}
	return err
}

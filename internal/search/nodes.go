package search

import (
	"context"
	"encoding/binary"
	"reflect"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A NodeQuery searches within a list of nodes. Without an order, the best match comes first.
type NodeQuery struct {
	editorial.ListQuery
	Text  string
	Match Match
	// Of AnyFilters, one for each field must hold.
	AnyFilters []NodeFilter
}

// IsListing reports whether the database can answer without the index.
func (q NodeQuery) IsListing() bool { return IsBlank(q.Text) && len(q.AnyFilters) == 0 }

// A NodeResult is a page of nodes.
type NodeResult struct {
	store.Page[*editorial.Node]
	Outcome

	store   *store.Store
	filters []NodeFilter
	// listed are the hits that are in the list, before the filters.
	listed *index.Hits
}

func nodeKey(id uuid.UUID) int64 { return int64(query.Hash(string(id[:]))) }

// nodeScope has all that the right to read a node depends on.
func nodeScope(isDeleted, isPublished bool, typeName string) string {
	return strconv.FormatBool(isDeleted) + "/" + strconv.FormatBool(isPublished) + "/" + typeName
}

// viewNodes hands visit the nodes of the states and types that a list has, as far as the caller may read them.
func (s *Service) viewNodes(ctx context.Context, list editorial.ListQuery, visit func(finder) error) error {
	isAllowed, err := list.Restrict(ctx)
	if err != nil {
		return err
	}
	now, err := s.currentState(ctx)
	if err != nil {
		return err
	}
	readable := map[string]bool{}
	for _, typeName := range content.NodeTypes() {
		for _, isPublished := range []bool{true, false} {
			readable[nodeScope(list.Deleted, isPublished, typeName)] = isAllowed &&
				(list.Types == nil || slices.Contains(list.Types, typeName)) && (list.Status == nil || *list.Status == isPublished)
		}
	}
	request := index.Request{Goal: now.lastNode, Wait: nodeCatchUpWait, Reads: func(scope string) bool { return readable[scope] }}
	return s.nodeIndex.Search(ctx, request, func(v *index.View) error { return visit(finder{v, now.synonyms}) })
}

// Nodes searches the nodes that the caller may read.
func (s *Service) Nodes(ctx context.Context, q NodeQuery) (*NodeResult, error) {
	return s.runNodes(ctx, q, byText(ctx, q.Text, q.Match))
}

func (s *Service) runNodes(ctx context.Context, q NodeQuery, find method) (*NodeResult, error) {
	at, err := Window{First: q.First, After: q.After}.check()
	if err != nil {
		return nil, err
	}
	if err := checkFilterCount(len(q.AnyFilters)); err != nil {
		return nil, err
	}
	result := &NodeResult{store: s.store, filters: q.AnyFilters}
	var sorted []sortedNode
	var ranked ranking
	err = s.viewNodes(ctx, q.ListQuery, func(f finder) error {
		found, err := find(f, at.ranking)
		if err != nil {
			return err
		}
		result.Outcome, result.listed, ranked = found.Outcome, found.hits, found.ranking
		sorted, err = s.listNodes(ctx, q.ListQuery, result, at.after)
		return err
	})
	if err != nil {
		return nil, err
	}
	count := store.FitPage(sorted[:min(q.First, len(sorted))], func(n sortedNode) int { return n.Size })
	result.HasMore = result.HasMore || count < len(sorted)
	return result, s.loadNodes(ctx, result, sorted[:count], &ranked)
}

// listNodes counts a result's hits that are in a list, and gives in order those after a sort key, or a page of them.
func (s *Service) listNodes(ctx context.Context, list editorial.ListQuery, result *NodeResult, after index.SortKey) ([]sortedNode, error) {
	// Mostly the index knows all that the list asks, and the database need be asked of one page only.
	byScope := store.NodeFilter{Types: list.Types, Status: list.Status, Deleted: list.Deleted}
	if list.Order == "" && !result.Behind && reflect.DeepEqual(list.NodeFilter, byScope) {
		hits := result.count()
		page := hits.Page(index.ByRelevanceThenTitle, after, 0, list.First+1)
		result.HasMore = len(page) > list.First
		hits, entries, err := s.keepListed(ctx, list, hits.Only(page))
		return sortNodes(hits, entries, list.Order, after), err
	}
	listed, entries, err := s.keepListed(ctx, list, result.listed)
	result.listed = listed
	return sortNodes(result.count(), entries, list.Order, after), err
}

// count fills in the totals, and gives the hits that they are of.
func (r *NodeResult) count() *index.Hits {
	hits := r.narrow("")
	r.Total, r.Matching = hits.Count(), hits.CountFirstTier()
	return hits
}

// keepListed gives the hits that are in a list, and their entries by key. So the database has the last word on rights.
func (s *Service) keepListed(ctx context.Context, list editorial.ListQuery, hits *index.Hits) (*index.Hits, map[int64]*store.ListEntry, error) {
	ids := make([]uuid.UUID, 0, hits.Count())
	for _, id := range hits.Payloads() {
		ids = append(ids, uuid.UUID(id))
	}
	entries, err := s.content.ListAmong(ctx, list, ids)
	byKey := make(map[int64]*store.ListEntry, len(entries))
	for i, e := range entries {
		byKey[nodeKey(e.ID)] = &entries[i]
	}
	return hits.Keep(func(key int64) bool { return byKey[key] != nil }), byKey, err
}

type sortedNode struct {
	*store.ListEntry
	sortKey index.SortKey
}

// sortNodes gives those after a sort key: by score if there is no order, then by the list's time, then by ID.
func sortNodes(hits *index.Hits, entries map[int64]*store.ListEntry, order store.NodeOrder, after index.SortKey) (sorted []sortedNode) {
	hits.Each(index.ByRelevance, func(hit *index.Hit) {
		e := entries[hit.Key]
		key := index.SortKey{Tier: hit.Tier, Text: placeInList(e.Key, order, e.ID), Key: hit.Key}
		if order == "" {
			key.Rank = hit.Rank
		}
		if key.Compare(&after) > 0 {
			sorted = append(sorted, sortedNode{e, key})
		}
	})
	slices.SortFunc(sorted, func(a, b sortedNode) int { return a.sortKey.Compare(&b.sortKey) })
	return sorted
}

// placeInList gives bytes that sort as a list in some order does.
func placeInList(time int64, order store.NodeOrder, id uuid.UUID) []byte {
	if order != store.Soonest {
		time = -time
	}
	const signBit = 1 << 63 // flipped, it has the bytes sort as the numbers do
	return append(binary.BigEndian.AppendUint64(nil, uint64(time)^signBit), id[:]...)
}

func (s *Service) loadNodes(ctx context.Context, result *NodeResult, page []sortedNode, ranked *ranking) error {
	ids := make([]uuid.UUID, len(page))
	for i, n := range page {
		ids[i] = n.ID
	}
	nodes, err := s.content.NodesByID(ctx, ids)
	for _, n := range page {
		result.Cursor = cursor{n.sortKey, ranked}.String()
		if nodes[n.ID] == nil {
			continue
		}
		result.Add(nodes[n.ID], result.Cursor)
		if n.sortKey.Tier == 0 {
			result.firstClose = len(result.Items)
		}
	}
	return err
}

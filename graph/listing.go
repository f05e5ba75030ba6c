package graph

import (
	"context"

	"github.com/shelfwire/shelfwire/graph/model"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
)

// These stand apart from the resolvers, in which the argument search hides the package.
type (
	nodeQuery   = search.NodeQuery
	recordQuery = search.Query
	window      = search.Window
)

func (r *Resolver) listNodes(ctx context.Context, q nodeQuery) (*model.NodeConnection, error) {
	if q.IsListing() {
		list, err := model.ConnectNodes(r.reading(ctx).Nodes(ctx, q.ListQuery))
		list.Query = q.ListQuery
		return list, err
	}
	result, err := r.Search.Nodes(ctx, q)
	if err != nil {
		return nil, err
	}
	list, err := model.ConnectNodes(result.Page, nil)
	list.Result, list.SearchOutcome, list.Counted = result, model.OutcomeOf(result.Outcome), true
	return list, err
}

func (r *Resolver) listRecords(ctx context.Context, q recordQuery, w window) (*model.RecordConnection, error) {
	if q.IsListing() && q.Order == "" && w.Skip == 0 {
		page, err := model.Connect[model.RecordList](r.Records.Records(ctx, records.Query{Collection: q.Collection, First: w.First, After: w.After}))
		if err != nil {
			return nil, err
		}
		return &model.RecordConnection{RecordList: page, MatchCount: page.TotalCount, Query: q}, nil
	}
	result, err := r.Search.Records(ctx, q, w)
	if err != nil {
		return nil, err
	}
	page, err := model.Connect[model.RecordList](result.Page, nil)
	return &model.RecordConnection{RecordList: page, SearchOutcome: model.OutcomeOf(result.Outcome), MatchCount: result.Matching, Query: q, Result: result}, err
}

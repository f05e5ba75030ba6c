package graph

import (
	"context"

	"github.com/shelfwire/shelfwire/graph/model"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// These stand apart from the resolvers, in which the argument search hides the package.

func (r *Resolver) listNodes(ctx context.Context, text string, q editorial.ListQuery) (*model.NodeConnection, error) {
	if search.IsBlank(text) {
		list, err := model.ConnectNodes(r.Content.Nodes(ctx, q))
		list.Query = q
		return list, err
	}
	result, err := r.Search.Nodes(ctx, text, q)
	if err != nil {
		return nil, err
	}
	list, err := model.ConnectNodes(result.Page, nil)
	list.Result = result
	return list, err
}

type recordArguments struct {
	text, collection, after string
	filters                 []search.Filter
	order                   index.Order
	from, to, first, skip   int
}

func (r *Resolver) listRecords(ctx context.Context, a recordArguments) (*model.RecordConnection, error) {
	q := search.Query{Text: a.text, Collection: a.collection, Filters: a.filters, Years: query.Years{From: a.from, To: a.to}, Order: a.order}
	if q.IsListing() && q.Order == "" && a.skip == 0 {
		page, err := model.Connect[model.RecordList](r.Records.Records(ctx, records.Query{Collection: q.Collection, First: a.first, After: a.after}))
		return &model.RecordConnection{RecordList: page, Query: q}, err
	}
	result, err := r.Search.Records(ctx, q, search.Window{First: a.first, After: a.after, Skip: a.skip})
	if err != nil {
		return nil, err
	}
	page, err := model.Connect[model.RecordList](result.Page, nil)
	return &model.RecordConnection{RecordList: page, Query: q, Result: result}, err
}

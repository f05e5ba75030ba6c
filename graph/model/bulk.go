package model

import (
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
)

// A RecordsChangeInput is a search and a change.
type RecordsChangeInput struct {
	Collection          string
	Search              *string
	Filters, AnyFilters []search.Filter
	YearFrom, YearTo    *int
	Action              records.BulkAction
	Field, Find, Value  *string
}

// Bulk gives the request that it makes.
func (in RecordsChangeInput) Bulk() upload.Bulk {
	q := search.Query{Collection: in.Collection, Text: optional.Value(in.Search), Filters: in.Filters, AnyFilters: in.AnyFilters}
	q.Years.From, q.Years.To = optional.Value(in.YearFrom), optional.Value(in.YearTo)
	change := records.BulkChange{Action: in.Action, Field: optional.Value(in.Field), Find: optional.Value(in.Find), Value: optional.Value(in.Value)}
	return upload.Bulk{Query: q, Change: change}
}

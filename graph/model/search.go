package model

import (
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// RecordConnection is a page of a list of records, or of a search.
type RecordConnection struct {
	*RecordList
	SearchOutcome
	MatchCount int
	Query      search.Query
	// Result is nil for a plain list, which the database gives without the index.
	Result *search.Result
}

// Highlights has one for each record of the page.
func (c *RecordConnection) Highlights() []search.Highlight {
	if c.Result == nil {
		return search.Unmarked(c.Nodes)
	}
	return c.Result.Highlights()
}

// Highlights is empty without a search.
func (c *NodeConnection) Highlights() []search.NodeHighlight {
	if c.Result == nil {
		return nil
	}
	return c.Result.Highlights()
}

// SearchOutcome has the fields of a connection that tell how its search went.
type SearchOutcome struct {
	Correction *string
	Ignored    []query.Ignored
	CatchingUp bool
}

// OutcomeOf gives null for no correction.
func OutcomeOf(o search.Outcome) SearchOutcome {
	return SearchOutcome{Correction: optional.Of(o.Correction), Ignored: o.Ignored, CatchingUp: o.Behind}
}

// SearchSuggestion is a search.Suggestion with its query's text alone.
type SearchSuggestion struct {
	Kind   search.SuggestionKind
	Search string
	Count  int
}

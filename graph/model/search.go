package model

import (
	"github.com/shelfwire/shelfwire/internal/search"
)

// RecordConnection is a page of a list of records, or of a search.
type RecordConnection struct {
	*RecordList
	Query search.Query
	// Result is nil for a plain list, which the database gives without the index.
	Result *search.Result
}

// Highlights has one for each record of the page.
func (c *RecordConnection) Highlights() []search.Highlight {
	return search.Highlights(c.Query, c.Nodes)
}

// CatchingUp says that the latest changes are missing.
func (c *RecordConnection) CatchingUp() bool { return c.Result != nil && c.Result.Behind }

// Highlights is empty without a search.
func (c *NodeConnection) Highlights() []search.NodeHighlight {
	if c.Result == nil {
		return nil
	}
	return c.Result.Highlights()
}

// CatchingUp says that the latest changes are missing.
func (c *NodeConnection) CatchingUp() bool { return c.Result != nil && c.Result.Behind }

// SearchSuggestion is a search.Suggestion with its query's text alone.
type SearchSuggestion struct {
	Kind   search.SuggestionKind
	Search string
	Count  int
}

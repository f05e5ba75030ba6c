package model

import (
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
)

// PageInfo is where a page stands in its list.
type PageInfo struct {
	HasNextPage bool
	EndCursor   *string
}

// PageAt makes a PageInfo. An empty cursor is null.
func PageAt(cursor string, more bool) *PageInfo {
	return &PageInfo{HasNextPage: more, EndCursor: orNull(cursor)}
}

// NodeConnection is a page of nodes.
type NodeConnection struct {
	Nodes    []AnyNode
	PageInfo *PageInfo
	// Query lets totalCount be counted only if it is asked for.
	Query editorial.ListQuery
	// Result is nil without a search.
	Result *search.NodeResult
}

// Revision is a version of a node that a later one replaced.
type Revision struct {
	Number int
	Author string
	Node   AnyNode
}

// ChangePage is a page of the feed.
type ChangePage feed.Page[Change]

// Change is a node or a term at its latest position.
type Change struct {
	store.Change
	Node        AnyNode
	MissingType *string
}

// ChangePageOf gives the nodes in a page their GraphQL types.
func ChangePageOf(page feed.Page[editorial.Change]) *ChangePage {
	return new(ChangePage(feed.MapPage(page, func(c editorial.Change) Change {
		return Change{Change: c.Change, Node: NodeOf(c.Node), MissingType: c.MissingType}
	})))
}

package model

import (
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
)

// PageInfo is where a page stands in its list.
type PageInfo struct {
	HasNextPage bool
	EndCursor   *string
}

// A Connection is a page of a list.
type Connection[T any] struct {
	TotalCount int
	Nodes      []T
	PageInfo   *PageInfo
}

// The connections that have nothing besides.
type (
	AuditEntryConnection   Connection[store.AuditEntry]
	CatalogEntryConnection Connection[catalog.Entry]
	DuplicateConnection    Connection[*search.Group]
	HubNodeConnection      Connection[*site.HubNode]
	PictureConnection      Connection[*editorial.Picture]
	PushConnection         Connection[*site.Push]
	RevisionConnection     Connection[Revision]
	SetAsideNodeConnection Connection[site.SetAsideNode]
	TicketConnection       Connection[*ticket.Ticket]
	ProblemConnection      Connection[ticket.Problem]
	SubmissionConnection   Connection[review.Submission]
)

// Connect gives a page the shape that it has in the schema, and passes on the error that came with it.
func Connect[C ~struct {
	TotalCount int
	Nodes      []T
	PageInfo   *PageInfo
}, T any](page store.Page[T], err error) (*C, error) {
	return &C{TotalCount: page.Total, Nodes: page.Items, PageInfo: PageInfoOf(page)}, err
}

// PageInfoOf gives null for an empty cursor.
func PageInfoOf[T any](page store.Page[T]) *PageInfo {
	return &PageInfo{HasNextPage: page.HasMore, EndCursor: orNull(page.Cursor)}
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

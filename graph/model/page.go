package model

import (
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
)

// PageInfo is where a page stands in its list.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}

// An Edge is an item with its cursor.
type Edge[T any] = struct {
	Cursor string
	Node   T
}

// A Connection is a page of a list. gqlgen needs a named type E for each kind of edge.
type Connection[T, E any] = struct {
	TotalCount int
	Nodes      []T
	Edges      []E
	PageInfo   *PageInfo
}

// The edges.
type (
	AuditEntryEdge   Edge[store.AuditEntry]
	CatalogEntryEdge Edge[catalog.Entry]
	CollectionEdge   Edge[*store.Collection]
	ConflictEdge     Edge[*records.ConflictedRecord]
	DuplicateEdge    Edge[*search.Group]
	HubNodeEdge      Edge[*site.HubNode]
	NodeEdge         Edge[AnyNode]
	PictureEdge      Edge[*editorial.Picture]
	ProblemEdge      Edge[ticket.Problem]
	PushEdge         Edge[*site.Push]
	RecordEdge       Edge[*records.Record]
	RevisionEdge     Edge[Revision]
	SetAsideNodeEdge Edge[site.SetAsideNode]
	SubmissionEdge   Edge[review.Submission]
	TermEdge         Edge[content.Term]
	TicketEdge       Edge[*ticket.Ticket]
)

// The connections that have nothing besides.
type (
	AuditEntryConnection   Connection[store.AuditEntry, AuditEntryEdge]
	CatalogEntryConnection Connection[catalog.Entry, CatalogEntryEdge]
	CollectionConnection   Connection[*store.Collection, CollectionEdge]
	ConflictConnection     Connection[*records.ConflictedRecord, ConflictEdge]
	DuplicateConnection    Connection[*search.Group, DuplicateEdge]
	HubNodeConnection      Connection[*site.HubNode, HubNodeEdge]
	PictureConnection      Connection[*editorial.Picture, PictureEdge]
	ProblemConnection      Connection[ticket.Problem, ProblemEdge]
	PushConnection         Connection[*site.Push, PushEdge]
	RevisionConnection     Connection[Revision, RevisionEdge]
	SetAsideNodeConnection Connection[site.SetAsideNode, SetAsideNodeEdge]
	SubmissionConnection   Connection[review.Submission, SubmissionEdge]
	TermConnection         Connection[content.Term, TermEdge]
	TicketConnection       Connection[*ticket.Ticket, TicketEdge]

	// NodeList and RecordList are embedded in the connections that have more.
	NodeList   Connection[AnyNode, NodeEdge]
	RecordList Connection[*records.Record, RecordEdge]
)

// Connect gives a page the shape that it has in the schema, and passes on the error that came with it.
func Connect[C ~Connection[T, E], T any, E ~Edge[T]](page store.Page[T], err error) (*C, error) {
	if err != nil {
		return nil, err
	}
	info := &PageInfo{HasNextPage: page.HasMore, EndCursor: optional.Of(page.Cursor)}
	edges := make([]E, len(page.Cursors))
	for i, cursor := range page.Cursors {
		edges[i] = E{Cursor: cursor, Node: page.Items[i]}
	}
	if len(edges) > 0 {
		info.StartCursor = &page.Cursors[0]
	}
	return &C{TotalCount: page.Total, Nodes: page.Items, Edges: edges, PageInfo: info}, nil
}

// NodeConnection is a page of a list of nodes, or of a search.
type NodeConnection struct {
	*NodeList
	SearchOutcome
	// Unless the list is Counted, Query lets that be done if totalCount is asked for.
	Counted bool
	Query   editorial.ListQuery
	// Result is nil without a search.
	Result *search.NodeResult
}

// ConnectNodes is Connect for nodes.
func ConnectNodes(page store.Page[*editorial.Node], err error) (*NodeConnection, error) {
	list, err := Connect[NodeList](store.MapPage(page, NodeOf), err)
	return &NodeConnection{NodeList: list}, err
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

// NodeChangeEvent is a change with the cursor to resume from.
type NodeChangeEvent struct {
	Cursor string
	Change *Change
}

// RecordChangeEvent is NodeChangeEvent for a record.
type RecordChangeEvent struct {
	Cursor string
	Change *records.Change
}

// ChangePageOf gives the nodes in a page their GraphQL types.
func ChangePageOf(page feed.Page[editorial.Change]) *ChangePage {
	return new(ChangePage(feed.MapPage(page, func(c editorial.Change) Change {
		return Change{Change: c.Change, Node: NodeOf(c.Node), MissingType: c.MissingType}
	})))
}

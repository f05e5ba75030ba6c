// Package content holds the plain types of editorial content: nodes, their
// paragraphs and media, and terms. Their JSON form is the stored format, so a
// tag must not change without a migration.
package content

import (
	"time"

	"github.com/google/uuid"
)

// A Node is one piece of editorial content. It has the same ID on every server.
type Node struct {
	ID uuid.UUID
	Document
	// Status is true while the node is published.
	Status bool
	Terms  []Term
	// Deleted marks a tombstone, which keeps its place in the feed for good.
	Deleted bool
	// Origin is the server on which the node was written.
	Origin uuid.UUID
	// Copy is nil unless the node came from the hub.
	Copy *Copy
	// Received is nil unless one of this hub's sites pushed the node.
	Received *Received
	// Submitted is set on a site's own node from when it is submitted to the hub until it is withdrawn.
	Submitted bool
	Schedule  Schedule
	// Author names whoever made this revision.
	Author  string
	Created time.Time

	// The store sets the rest when it saves the node.

	Changed  time.Time
	Revision int
	Position int64
	Slug     string
	// WasPublished tells a withdrawn node from a draft that nobody has seen.
	WasPublished bool
}

// A Document is what a node says: the part that travels from hub to site unchanged.
type Document struct {
	Title           string   `json:"title"`
	PublicationDate DateTime `json:"publicationDate"`
	// Language is a BCP 47 tag such as "da", or nil if it is not known.
	Language   *string        `json:"language,omitempty"`
	Fields     AnyFields      `json:"fields"`
	Paragraphs []AnyParagraph `json:"paragraphs,omitempty"`
}

// A Schedule says when this server is to publish or unpublish a node. It does not travel.
type Schedule struct {
	PublishAt   *time.Time `json:"publishAt,omitempty"`
	UnpublishAt *time.Time `json:"unpublishAt,omitempty"`
}

// Equal reports whether two schedules name the same seconds.
func (s Schedule) Equal(other Schedule) bool {
	same := func(a, b *time.Time) bool { return a == b || a != nil && b != nil && a.Unix() == b.Unix() }
	return same(s.PublishAt, other.PublishAt) && same(s.UnpublishAt, other.UnpublishAt)
}

// A Revision is a version of a node that a later one replaced.
type Revision struct {
	Number int
	Document
	Status, Deleted bool
	TermIDs         []uuid.UUID
	Author          string
	Changed         time.Time
	// RevertedTo is the revision that the next one went back to, or zero.
	RevertedTo int
}

// Type is the node's type name, such as "NodeArticle".
func (d *Document) Type() string { return d.Fields.Get().TypeName() }

// Teaser is what lists show of the node. It is empty for types that have none.
func (d *Document) Teaser() Teaser {
	if category := d.Fields.GoCategory; category != nil {
		return Teaser{TeaserImage: &category.CategoryMenuImage}
	}
	for teaser := range All[*Teaser](&d.Fields) {
		return *teaser
	}
	return Teaser{}
}

// Path is the node's readable address below the server's root.
func (n *Node) Path() string {
	if n.Slug == "" {
		return NodePath(n.ID)
	}
	return "/" + n.Fields.Get().section() + "/" + n.Slug
}

// NodePath is the address that leads to a node on any server, whatever its title.
func NodePath(id uuid.UUID) string { return "/node/" + id.String() }

// Public reports whether anyone may read the node.
func (n *Node) Public() bool { return n.Status && !n.Deleted }

// Purged reports whether the node has been erased for good. Any other has a title, deleted or not.
func (n *Node) Purged() bool { return n.Deleted && n.Title == "" }

// TermIDs lists the IDs of the node's terms.
func (n *Node) TermIDs() []uuid.UUID { return TermIDs(n.Terms) }

// Stub is what a site learns of a withdrawn node: its type and times, and no text.
func (n *Node) Stub() *Node {
	stub := &Node{
		ID: n.ID, Origin: n.Origin, Deleted: n.Deleted, WasPublished: true,
		Created: n.Created, Changed: n.Changed, Revision: n.Revision, Position: n.Position,
		Document: Document{PublicationDate: At(n.Created), Fields: EmptyFields(n.Type())},
	}
	if article := stub.Fields.GoArticle; article != nil {
		article.TeaserImage = &MediaImage{}
	}
	if event := stub.Fields.Event; event != nil {
		event.Start = stub.PublicationDate
	}
	return stub
}

// NewID makes the ID of a new node. It is random, and ascends with time so that new rows lie together.
func NewID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

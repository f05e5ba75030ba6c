// Package model holds the Go types of the schema that no service has one for.
package model

import (
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
)

// AnyNode is NodeInterface and NodeUnion.
type AnyNode interface{ Source() *editorial.Node }

// Node is the part that all node types share.
type Node struct {
	ID                                uuid.UUID
	Title, URL                        string
	Status                            bool
	Language                          *string
	Changed, Created, PublicationDate content.DateTime
	Paragraphs                        []content.Paragraph
	Terms                             []content.Term
	Revision                          int
	Origin                            uuid.UUID
	Schedule                          content.Schedule

	source *editorial.Node
}

// Source gives the node as the service gave it.
func (n *Node) Source() *editorial.Node { return n.source }

// The node types.
type (
	NodeArticle struct {
		*Node
		*content.Article
	}
	NodePage struct {
		*Node
		*content.Page
	}
	NodeGoArticle struct {
		*Node
		*content.GoArticle
	}
	NodeGoCategory struct {
		*Node
		*content.GoCategory
	}
	NodeGoPage struct{ *Node }
	NodeEvent  struct {
		*Node
		*content.Event
	}
)

// NodeOf gives a node its GraphQL type. nil stays nil.
func NodeOf(n *editorial.Node) AnyNode {
	if n == nil {
		return nil
	}
	shared := &Node{
		ID: n.ID, Title: n.Title, URL: n.URL, Status: n.Status, Language: n.Language,
		Changed: content.At(n.Changed), Created: content.At(n.Created), PublicationDate: n.PublicationDate,
		Paragraphs: make([]content.Paragraph, len(n.Paragraphs)),
		Terms:      n.Terms, Revision: n.Revision, Origin: n.Origin, Schedule: n.Schedule, source: n,
	}
	for i := range n.Paragraphs {
		shared.Paragraphs[i] = n.Paragraphs[i].Get()
	}
	switch fields := n.Fields.Get().(type) {
	case *content.Article:
		return &NodeArticle{shared, fields}
	case *content.Page:
		return &NodePage{shared, fields}
	case *content.GoArticle:
		return &NodeGoArticle{shared, fields}
	case *content.GoCategory:
		return &NodeGoCategory{shared, fields}
	case *content.GoPage:
		return &NodeGoPage{shared}
	case *content.Event:
		return &NodeEvent{shared, fields}
	}
	panic("model: no GraphQL type for " + n.Type())
}

// NodesOf is NodeOf for a list.
func NodesOf(nodes []*editorial.Node) []AnyNode {
	list := make([]AnyNode, len(nodes))
	for i, n := range nodes {
		list[i] = NodeOf(n)
	}
	return list
}

// NodeSync is how a node relates to the hub.
type NodeSync struct {
	State                 content.SyncState
	HubState              *content.HubState
	SourceName, SourceURL *string
	SourceChanged         *content.DateTime
	Outdated              bool
	BnfObstacles          []string
	Subscriptions         []editorial.SubscriptionName
	PendingReferences     []uuid.UUID
	MissingTypes          []string
	Problem               *string
}

// Sync is built only if it is asked for.
func (n *Node) Sync() *NodeSync {
	source := n.source
	sync := &NodeSync{State: source.SyncState(), BnfObstacles: source.BNFObstacles(), MissingTypes: source.MissingTypes()}
	if r := source.Received; r != nil {
		sync.SourceName, sync.SourceURL, sync.SourceChanged = &r.SourceName, &r.SourceURL, new(content.At(r.SourceChanged))
	}
	if c := source.Copy; c != nil {
		sync.HubState, sync.SourceName, sync.SourceURL = &c.HubState, &c.SourceName, &c.SourceURL
		sync.SourceChanged = new(content.At(c.SourceChanged))
		sync.Subscriptions, sync.Problem = source.Subscriptions, optional.Of(source.Problem)
		sync.PendingReferences, sync.Outdated = source.PendingReferences(), c.Outdated
	}
	return sync
}

// Draft is the next version of a published node.
type Draft struct {
	Node    AnyNode
	URL     string
	Clashes bool
}

package editorial

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/backlog"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Node is a node as one caller sees it, with every address in it filled in.
type Node struct {
	*content.Node
	URL string
	// Targets says where each of the node's references leads.
	Targets map[uuid.UUID]Target

	// The rest is set for editors only.

	// Subscriptions are those that brought a copy.
	Subscriptions []SubscriptionName
	// Problem says why the hub's latest version of a copy could not be taken.
	Problem string
	// WasDeleted and NextRevertedTo are those of a content.Revision.
	WasDeleted     bool
	NextRevertedTo int
}

// A SubscriptionName stands for one of the site's subscriptions.
type SubscriptionName struct {
	ID    uuid.UUID
	Label string
}

// A Target is where a reference to a node leads.
type Target struct {
	URL      string
	Location Location
	// Held is false while this server has no such node.
	Held bool
}

// A Location is where a caller can read a node.
type Location int

// The locations.
const (
	Nowhere Location = iota
	Here
	// OnHub is the server that the pointing node came from.
	OnHub
)

// PendingReferences lists the nodes that this one points at and that are not here yet.
func (n *Node) PendingReferences() []uuid.UUID {
	var ids []uuid.UUID
	for id, target := range n.Targets {
		if !target.Held {
			ids = append(ids, id)
		}
	}
	return content.SortedIDs(ids)
}

// readable reports whether the caller may read what a node says.
func readable(ctx context.Context, n *content.Node) bool {
	return n != nil && (n.Public() || (!n.Deleted && isEditor(ctx)))
}

// visible gives what the caller may see of a node: all of it, a stub or nil.
func visible(ctx context.Context, n *content.Node) *content.Node {
	caller := auth.From(ctx)
	switch {
	case readable(ctx, n):
	case n.WasPublished && caller.Is(auth.Site):
		n = n.Stub()
	default:
		return nil
	}
	if caller.BNF && content.BeyondBNF(n.Type()) {
		return nil
	}
	return n
}

// present prepares nodes that the caller may see, in a fixed number of queries.
// The nodes are changed, and must not be saved after.
func (s *Service) present(ctx context.Context, r *store.Reader, nodes ...*content.Node) ([]*Node, error) {
	presented := make([]*Node, len(nodes))
	references, hasAddresses := make([][]uuid.UUID, len(nodes)), make([]bool, len(nodes))
	caller, copies := auth.From(ctx), map[uuid.UUID]*Node{}
	for i, n := range nodes {
		if caller.BNF {
			if err := s.fitParagraphs(ctx, n); err != nil {
				return nil, err
			}
		}
		presented[i] = &Node{Node: n, URL: s.address(n.Path())}
		var files []string
		references[i], files = n.References()
		hasAddresses[i] = len(references[i])+len(files) > 0
		if n.Copy != nil {
			copies[n.ID] = presented[i]
		}
		if caller.Role == auth.Anonymous {
			for byline := range content.All[*content.Byline](&n.Fields) {
				byline.DropHiddenAuthor()
			}
		}
		if !isEditor(ctx) {
			n.Author, n.Schedule = "", content.Schedule{}
		}
	}
	locate, err := s.locator(ctx, r, content.SortedIDs(slices.Concat(references...)))
	if err != nil {
		return nil, err
	}
	for i, n := range presented {
		n.Targets = make(map[uuid.UUID]Target, len(references[i]))
		for _, id := range references[i] {
			n.Targets[id] = locate(id, n.Node)
		}
		if hasAddresses[i] {
			s.fillAddresses(n)
		}
		if caller.BNF {
			if err := s.fitToBNF(ctx, r, n); err != nil {
				return nil, err
			}
		}
	}
	if len(copies) == 0 {
		return presented, nil
	}
	if err := nameHub(ctx, r, copies); err != nil || !isEditor(ctx) {
		return presented, err
	}
	return presented, loadSyncDetails(ctx, r, copies)
}

// nameHub gives copies the name that their hub has today.
func nameHub(ctx context.Context, r *store.Reader, copies map[uuid.UUID]*Node) error {
	hub, err := r.Pairing.Query().First(ctx)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	for _, n := range copies {
		if strings.HasPrefix(n.Copy.SourceURL, hub.PublicURL+"/") {
			n.Copy.SourceName = hub.Name
		}
	}
	return nil
}

// locator looks up nodes that are pointed at. What a copy points at falls back to
// the hub's page, unless the hub is known to have withdrawn it; and what a pushed
// node points at, to its site's.
func (s *Service) locator(ctx context.Context, r *store.Reader, ids []uuid.UUID) (func(id uuid.UUID, from *content.Node) Target, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	outlines, err := r.Outlines(ctx, ids)
	if err != nil {
		return nil, err
	}
	hub, err := r.Pairing.Query().First(ctx)
	return func(id uuid.UUID, from *content.Node) Target {
		n := outlines[id]
		switch {
		case readable(ctx, n):
			return Target{URL: s.address(n.Path()), Location: Here, Held: true}
		case from.Copy != nil && hub != nil && (n == nil || (n.Copy != nil && n.Copy.HubState == content.HubPublished)):
			return Target{URL: hub.PublicURL + content.NodePath(id), Location: OnHub, Held: n != nil}
		case from.Received != nil && from.Received.SiteURL != "" && n == nil:
			return Target{URL: from.Received.SiteURL + content.NodePath(id), Location: OnHub}
		}
		return Target{URL: s.base + content.NodePath(id), Held: n != nil && isEditor(ctx)}
	}, ent.MaskNotFound(err)
}

// address gives a path as the API or a page wants it.
func (s *Service) address(path string) string {
	if s.base == "" {
		return path
	}
	return s.base + (&url.URL{Path: path}).EscapedPath()
}

func (s *Service) fillAddresses(n *Node) {
	n.RewriteAddresses(func(address string) string {
		if content.Portable(address) {
			return s.base + address
		}
		return address
	})
	for link := range content.All[*content.Link](&n.Document) {
		if link.Internal() {
			link.URL = new(n.Targets[*link.ID].URL)
		}
	}
	for media := range content.All[content.FileMedia](&n.Document) {
		file, name := media.StoredFile()
		file.URL = s.base + file.Path(name)
	}
}

func loadSyncDetails(ctx context.Context, r *store.Reader, copies map[uuid.UUID]*Node) error {
	ids := slices.Collect(maps.Keys(copies))
	deliveries, err := r.Deliveries(ctx, ids)
	if err != nil {
		return err
	}
	subscriptions, err := r.Subscription.Query().All(ctx)
	if err != nil {
		return err
	}
	for id, delivering := range deliveries {
		for _, subscriptionID := range delivering {
			i := slices.IndexFunc(subscriptions, func(s *ent.Subscription) bool { return s.ID == subscriptionID })
			copies[id].Subscriptions = append(copies[id].Subscriptions, SubscriptionName{ID: subscriptionID, Label: subscriptions[i].Label})
		}
	}
	problems, err := r.Backlog.Query().Where(backlog.IDIn(ids...)).All(ctx)
	for _, problem := range problems {
		copies[problem.ID].Problem = problem.LastError
	}
	return err
}

// cardBytes is about what a node takes without its paragraphs.
const cardBytes = 2 << 10

// Cards gives those of the nodes that the caller may read. They come without
// paragraphs, so that a card never leads on to further cards.
func (s *Service) Cards(ctx context.Context, ids []uuid.UUID, reserve store.Reserve) (map[uuid.UUID]*Node, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	if err := reserve(len(ids) * cardBytes); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (map[uuid.UUID]*Node, error) {
		stored, err := r.Without(s.omitted|store.NodeParagraphs).NodesByID(ctx, ids)
		if err != nil {
			return nil, err
		}
		maps.DeleteFunc(stored, func(_ uuid.UUID, n *content.Node) bool { return !readable(ctx, n) })
		return s.presentVisible(ctx, r, stored)
	})
}

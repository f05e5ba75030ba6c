package editorial

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// BlankImagePath serves a picture of nothing, for a stub whose type requires one.
const BlankImagePath = "/bnf/blank.png"

// fitToBNF leaves nothing in a presented node that would make a Drupal site drop a
// link or fail the node.
func (s *Service) fitToBNF(ctx context.Context, r *store.Reader, n *Node) error {
	if !n.Public() {
		// The site saves a stub over its copy, and needs a title and a picture for that.
		n.Title = "Withdrawn"
		for image := range content.All[*content.Image](&n.Document) {
			image.URL = s.publicURL + BlankImagePath
		}
		return nil
	}
	graph, err := loadBNFGraph(ctx, r, slices.Collect(maps.Keys(n.Targets)))
	if err != nil {
		return err
	}
	page, err := url.Parse(n.URL)
	if err != nil {
		return err
	}
	n.RewriteAddresses(func(address string) string {
		if u, err := url.Parse(address); err == nil && !u.IsAbs() && !strings.HasPrefix(address, "#") {
			return page.ResolveReference(u).String()
		}
		return address
	})
	for link := range content.All[*content.Link](&n.Document) {
		if link.Internal() && !graph.linkable(*link.ID, bnfDepth) {
			link.ID = nil
		}
		if !link.Internal() && (link.Title == nil || *link.Title == "") {
			link.Title = new(*link.URL) // its own copy, which may be shortened
		}
	}
	for list := range content.All[content.NodeList](&n.Document) {
		*list.NodeIDs() = slices.DeleteFunc(*list.NodeIDs(), func(id uuid.UUID) bool { return !graph.listable(id, bnfDepth) })
	}
	fitValues(&n.Document)
	return nil
}

// A Drupal site imports what a node points at, and fails the node if that is not
// published, cannot be decoded, leads into a cycle, or leads on for more than
// bnfDepth steps. A link can become a plain address and a list's entry cannot, so
// links give way first.
const bnfDepth = 2

// maxBNFGraph bounds the nodes looked at. Those beyond count as out of reach.
const maxBNFGraph = 2000

type bnfGraph struct {
	// edges has an entry for each node that a Drupal site could import.
	edges map[uuid.UUID][]store.Link
	known map[bnfQuestion]bool
}

type bnfQuestion struct {
	id     uuid.UUID
	steps  int
	listed bool
}

func loadBNFGraph(ctx context.Context, r *store.Reader, level []uuid.UUID) (*bnfGraph, error) {
	g := &bnfGraph{edges: map[uuid.UUID][]store.Link{}, known: map[bnfQuestion]bool{}}
	seen := map[uuid.UUID]bool{}
	for range 2 * (bnfDepth + 1) {
		level = slices.DeleteFunc(content.SortedIDs(level), func(id uuid.UUID) bool { return seen[id] })
		if len(level) == 0 || len(seen)+len(level) > maxBNFGraph {
			break
		}
		for _, id := range level {
			seen[id] = true
		}
		fit, err := r.PublishedAmong(ctx, level, content.BNFNodeTypes())
		if err != nil {
			return nil, err
		}
		links, err := r.LinksFrom(ctx, fit)
		if err != nil {
			return nil, err
		}
		for _, id := range fit {
			g.edges[id] = nil
		}
		level = nil
		for _, link := range links {
			g.edges[link.From] = append(g.edges[link.From], link)
			level = append(level, link.To)
		}
	}
	for _, id := range level {
		if !seen[id] {
			g.edges[id] = []store.Link{{To: id, Listed: true}} // unknown, so as bad as a cycle
		}
	}
	return g, nil
}

// linkable reports whether every way on from a node ends within steps.
func (g *bnfGraph) linkable(id uuid.UUID, steps int) bool {
	return g.ends(bnfQuestion{id, steps, false})
}

// listable is linkable, leaving out the links that are served as plain addresses.
func (g *bnfGraph) listable(id uuid.UUID, steps int) bool {
	return g.ends(bnfQuestion{id, steps, true})
}

func (g *bnfGraph) ends(q bnfQuestion) bool {
	if answer, ok := g.known[q]; ok {
		return answer
	}
	edges, answer := g.edges[q.id]
	for _, edge := range edges {
		if _, importable := g.edges[edge.To]; !importable || (q.listed && !edge.Listed && !g.linkable(edge.To, bnfDepth)) {
			continue
		}
		answer = answer && q.steps > 0 && g.ends(bnfQuestion{edge.To, q.steps - 1, q.listed})
	}
	g.known[q] = answer
	return answer
}

// NewContent is BNF's feed: the nodes with a term that changed after a time.
// It leaves out what the caller has pushed, since a Drupal site would replace its original with the hub's copy.
//
// Its clients store youngest and ask for what is strictly later. A write may still
// be stamped with the feed's present second, so youngest stays before that.
func (s *Service) NewContent(ctx context.Context, term string, since time.Time) (ids []string, youngest time.Time, err error) {
	termID, _ := uuid.Parse(term) // what is no UUID is an unknown term, which has no nodes
	youngest = since
	err = s.store.Read(ctx, func(r *store.Reader) error {
		_, clock, err := r.Head(ctx)
		if err != nil {
			return err
		}
		stamps, err := r.ChangedSince(ctx, termID, since, isEditor(ctx), auth.From(ctx).DrupalSiteID)
		for _, stamp := range stamps {
			ids = append(ids, stamp.ID.String())
			if safe := time.Unix(min(stamp.Changed, clock.Unix()-1), 0); safe.After(youngest) {
				youngest = safe
			}
		}
		return err
	})
	return ids, youngest, err
}

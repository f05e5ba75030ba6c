package syndication

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/format/feeds"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Search is one that is followed in a feed reader.
type Search struct {
	Name string
	// Page and Self are the paths of its page and of its feed.
	Page, Self string
}

// A SearchFeed is the latest hits of a search.
type SearchFeed struct{ export listing.Export }

// Write writes it as Atom.
func (f SearchFeed) Write(w io.Writer) error { return feeds.Write(w, f.export) }

// FoundRecords makes the feed of some records, without what is private in them.
func (s *Service) FoundRecords(search Search, found []*records.Record) SearchFeed {
	entries := make([]listing.ExportedNode, len(found))
	for i, r := range found {
		described := records.Describe(r.PublicBibJSON())
		var names []string
		for _, person := range described.Author {
			names = append(names, person.Name)
		}
		imprint := slices.DeleteFunc([]string{cmp.Or(described.Journal.Name, described.Booktitle, described.Publisher), described.Year},
			func(part string) bool { return part == "" })
		entries[i] = listing.ExportedNode{Page: s.PublicURL + r.Path(), Changed: r.Changed, Item: listing.Item{
			Key: r.ID.String(), Title: described.Title, Author: strings.Join(names, "; "), Published: r.Changed,
			Summary: strings.Join(imprint, ", "), Text: described.Abstract,
		}}
	}
	return s.feedOf(search, entries)
}

// FoundNodes makes the feed of some nodes. It reads them again, for their whole addresses.
func (s *Service) FoundNodes(ctx context.Context, search Search, found []*editorial.Node) (SearchFeed, error) {
	ids := make([]uuid.UUID, len(found))
	for i, n := range found {
		ids[i] = n.ID
	}
	nodes, err := s.Content.NodesByID(ctx, ids)
	var entries []listing.ExportedNode
	for _, id := range ids {
		if n := nodes[id]; n != nil {
			entries = append(entries, entryOf(n))
		}
	}
	return s.feedOf(search, entries), err
}

func (s *Service) feedOf(search Search, entries []listing.ExportedNode) SearchFeed {
	self := s.PublicURL + search.Self
	export := listing.Export{
		ID: uuid.NewSHA1(uuid.NameSpaceURL, []byte(self)).String(), Name: search.Name + " · " + s.Name(), Publisher: s.Name(),
		Page: s.PublicURL + search.Page, Self: self, Changed: time.Unix(0, 0).UTC(), Entries: slices.Values(entries),
	}
	for _, entry := range entries {
		if entry.Changed.After(export.Changed) {
			export.Changed = entry.Changed
		}
	}
	return SearchFeed{export}
}

// Latest makes the feed of all that is published, whoever asks.
func (s *Service) Latest(ctx context.Context, search Search) (SearchFeed, error) {
	const size = 50
	page, err := s.Content.Nodes(auth.As(ctx, auth.Caller{}), editorial.ListQuery{Order: store.Latest, First: size})
	entries := make([]listing.ExportedNode, len(page.Items))
	for i, n := range page.Items {
		entries[i] = entryOf(n)
	}
	return s.feedOf(search, entries), err
}

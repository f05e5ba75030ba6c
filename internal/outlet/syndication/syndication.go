// Package syndication publishes a term's nodes for other programs: as iCalendar, XMLTV and Atom.
package syndication

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/format/feeds"
	"github.com/shelfwire/shelfwire/internal/format/ical"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/xmltv"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Format is one in which a term is published.
type Format string

// The formats.
const (
	ICal  Format = "ical"
	XMLTV Format = "xmltv"
	Atom  Format = "atom"
)

var formats = map[Format]struct {
	file, contentType string
	write             func(io.Writer, listing.Export) error
}{
	ICal:  {"calendar.ics", "text/calendar; charset=utf-8", ical.Write},
	XMLTV: {"xmltv.xml", "application/xml; charset=utf-8", xmltv.Write},
	Atom:  {"feed.atom", "application/atom+xml; charset=utf-8", feeds.Write},
}

// Path is where a term is in the format, below the server's root.
func (f Format) Path(t content.Term) string { return t.Path() + "/" + formats[f].file }

// CalendarPath is the address of the page with a term's events.
func CalendarPath(t content.Term) string { return t.Path() + "/calendar" }

// A Service publishes one server's terms.
type Service struct {
	Store *store.Store
	// Content must give whole addresses.
	Content   *editorial.Service
	Name      func() string
	PublicURL string
}

// An Export is a term in a format, ready to be written. It holds what anyone may read, whoever asks.
type Export struct {
	ContentType string
	// ETag is known before any node is read, so that asking again costs little.
	ETag string

	service *Service
	term    content.Term
	format  Format
	after   string
	changed time.Time
}

// Export prepares a term's export. after continues an Atom feed.
func (s *Service) Export(ctx context.Context, term content.Term, f Format, after string) (*Export, error) {
	return store.View(ctx, s.Store, func(r *store.Reader) (*Export, error) {
		position, changed, err := r.LastChange(ctx, term.ID)
		// With the time, a restored server that uses a position again still gets a new tag.
		tag := sha256.Sum256(fmt.Appendln(nil, listing.Version, position, changed, term, f, after, s.Name(), s.PublicURL))
		return &Export{
			ContentType: formats[f].contentType, ETag: fmt.Sprintf(`"%x"`, tag[:12]),
			service: s, term: term, format: f, after: after, changed: time.Unix(changed, 0).UTC(),
		}, err
	})
}

// Write writes all of the term's events or, in Atom, a page of its nodes. After an error, what it wrote is not whole.
func (e *Export) Write(ctx context.Context, w io.Writer) error {
	ctx, root := auth.As(ctx, auth.Caller{}), e.service.PublicURL
	out := listing.Export{
		ID: e.term.ID.String(), Slug: e.term.Slug, Name: e.term.Name, Publisher: e.service.Name(),
		Page: root + e.term.Path(), Self: root + e.format.Path(e.term), Changed: e.changed,
	}
	filter := store.NodeFilter{TermID: &e.term.ID, Status: new(true)}
	if e.format != Atom {
		ids, err := store.View(ctx, e.service.Store, func(r *store.Reader) ([]uuid.UUID, error) { return r.EventIDs(ctx, filter) })
		if err != nil {
			return err
		}
		out.Entries = e.events(ctx, ids, &err)
		writeErr := formats[e.format].write(w, out)
		return cmp.Or(err, writeErr)
	}
	page, err := e.service.Content.Nodes(ctx, editorial.ListQuery{NodeFilter: filter, First: store.BatchSize, After: e.after})
	if err != nil {
		return err
	}
	if page.HasMore {
		out.Next = out.Self + "?" + url.Values{"after": {page.Cursor}}.Encode()
	}
	out.Entries = func(yield func(listing.ExportedNode) bool) {
		for _, n := range page.Items {
			if !yield(entryOf(n)) {
				return
			}
		}
	}
	return formats[e.format].write(w, out)
}

// events loads a batch at a time, and leaves in failure what stops it.
func (e *Export) events(ctx context.Context, ids []uuid.UUID, failure *error) iter.Seq[listing.ExportedNode] {
	return func(yield func(listing.ExportedNode) bool) {
		*failure = store.InBatches(ids, func(ids []uuid.UUID) error {
			nodes, err := e.service.Content.NodesByID(ctx, ids)
			for _, id := range ids {
				// One may have been withdrawn since it was listed.
				if n := nodes[id]; n != nil && n.Fields.Event != nil && !yield(entryOf(n)) {
					return io.ErrShortWrite
				}
			}
			return err
		})
	}
}

func entryOf(n *editorial.Node) listing.ExportedNode {
	item := listing.ItemOf(n.Node, n.URL)
	// The text is read away from its page, where a relative link leads nowhere.
	if page, err := url.Parse(n.URL); err == nil {
		item.HTML = listing.ResolveLinks(page, item.HTML)
	}
	return listing.ExportedNode{Item: item, Page: n.URL, Changed: n.Changed, Revision: n.Revision}
}

// WriteEvent writes one event as iCalendar, if the caller may read it.
func (s *Service) WriteEvent(ctx context.Context, w io.Writer, id uuid.UUID) error {
	n, err := s.Content.Node(ctx, id)
	if n == nil || n.Fields.Event == nil || n.Title == "" {
		return cmp.Or(err, fault.New(fault.NotFound, "There is no such event."))
	}
	return ical.Write(w, listing.Export{Entries: slices.Values([]listing.ExportedNode{entryOf(n)})})
}

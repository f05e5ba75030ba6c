package searching

import (
	"cmp"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/outlet/syndication"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// feedSize is how many of the latest hits a search's feed has. None is a close match.
const feedSize = 100

const atomType = "application/atom+xml"

func (p Pages) recordsFeed(w http.ResponseWriter, r *http.Request) error {
	q := search.ParseQuery(r.Form)
	q.Order = index.ByLastAdded
	found, err := p.Search.Records(r.Context(), q, search.Window{First: feedSize})
	if err != nil {
		return err
	}
	about := syndication.Search{Name: cmp.Or(q.Text, lang.T(r.Context(), "Records")), Page: q.Path(), Self: listing{query: q}.feedPath()}
	return serveAtom(w, p.Syndication.FoundRecords(about, found.Items))
}

func (p Pages) nodesFeed(w http.ResponseWriter, r *http.Request) error {
	ctx, s := r.Context(), parseNodeSearch(r.Form)
	s.order = store.Newest
	found, err := p.Search.Nodes(ctx, s.query(search.All, feedSize, ""))
	if err != nil {
		return err
	}
	about := syndication.Search{Name: cmp.Or(s.text, lang.T(ctx, "Articles and events")), Page: s.path(), Self: s.feedPath()}
	feed, err := p.Syndication.FoundNodes(ctx, about, found.Items)
	if err != nil {
		return err
	}
	return serveAtom(w, feed)
}

func serveAtom(w http.ResponseWriter, feed syndication.SearchFeed) error {
	w.Header().Set("Content-Type", atomType+"; charset=utf-8")
	_ = feed.Write(w) // a reader who has left cannot be told
	return nil
}

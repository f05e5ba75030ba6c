package public

import (
	"context"
	"encoding/xml"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/outlet/syndication"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const (
	sitemapPath = "/sitemap.xml"
	// sitemapSize is well within the protocol's 50,000 addresses.
	sitemapSize = 10_000
)

// sendRobots keeps crawlers out of what has no end, such as every search and every month.
func (p Pages) sendRobots(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	closed := []string{"/admin/", "/sign-in", editorial.DraftsPath, "/search", "/export/", "/citations", "/graphql", "/events?", "/*/calendar?"}
	text := "User-agent: *\nDisallow: " + strings.Join(closed, "\nDisallow: ") + "\n"
	_, _ = io.WriteString(w, text+"\nSitemap: "+p.PublicURL+sitemapPath+"\n") // a crawler that has left cannot be told
	return nil
}

// A sitemap lists pages, or else further sitemaps.
type sitemap struct {
	XMLName  xml.Name
	Pages    []location `xml:"url"`
	Sitemaps []location `xml:"sitemap"`
}

type location struct {
	URL     string `xml:"loc"`
	Changed string `xml:"lastmod,omitempty"`
}

func (p Pages) sendSitemap(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	count, err := p.Content.CountNodes(ctx, editorial.ListQuery{NodeFilter: store.NodeFilter{Status: new(true)}})
	parts := count/sitemapSize + 1
	part, _ := strconv.Atoi(r.FormValue("part")) // 0 is the whole
	m := sitemap{XMLName: xml.Name{Space: "http://www.sitemaps.org/schemas/sitemap/0.9", Local: "urlset"}}
	switch {
	case err != nil:
	case part < 0 || part > parts:
		err = ui.NotFound(ctx)
	case part == 0 && parts > 1:
		m.XMLName.Local = "sitemapindex"
		for i := range parts {
			m.Sitemaps = append(m.Sitemaps, location{URL: p.PublicURL + sitemapPath + "?part=" + strconv.Itoa(i+1)})
		}
	default:
		m.Pages, err = p.locations(ctx, max(part-1, 0)*sitemapSize)
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/xml; charset=utf-8")
	_, _ = io.WriteString(w, xml.Header)
	_ = xml.NewEncoder(w).Encode(m) // a crawler that has left cannot be told
	return nil
}

// locations lists nodes after skipping some, and before the first of them the front page and the terms.
func (p Pages) locations(ctx context.Context, skip int) (all []location, _ error) {
	add := func(path, changed string) {
		all = append(all, location{p.PublicURL + (&url.URL{Path: path}).EscapedPath(), changed})
	}
	if skip == 0 {
		usage, err := p.Content.TermUsage(ctx)
		if err != nil {
			return nil, err
		}
		for _, path := range []string{"/", articles.path, events.path, "/topics"} {
			add(path, "")
		}
		for _, u := range usage {
			if u.NodeCount > 0 {
				add(u.Term.Path(), "")
			}
		}
	}
	pages, err := p.Content.PageAddresses(ctx, skip, sitemapSize)
	for _, page := range pages {
		add(page.Path, page.Changed.Format(time.RFC3339))
	}
	return all, err
}

func (p Pages) sendFeed(w http.ResponseWriter, r *http.Request) error {
	feed, err := p.Syndication.Latest(r.Context(), syndication.Search{Name: lang.T(r.Context(), "News feed"), Page: "/", Self: ui.FeedPath})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/atom+xml; charset=utf-8")
	_ = feed.Write(w) // a reader who has left cannot be told
	return nil
}

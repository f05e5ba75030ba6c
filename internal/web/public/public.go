// Package public has the pages that visitors read: the front page, lists, terms and nodes.
package public

import (
	"embed"
	"net/http"

	"github.com/a-h/templ"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/outlet/syndication"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

//go:embed static
var static embed.FS

var assets = []*ui.Asset{ui.NewAsset(static, "static/public.css")}

// Catalogue is where paragraphs about works lead. Either address may be empty.
type Catalogue struct {
	// WorkURL has the placeholder {id}.
	WorkURL string `yaml:"work_url"`
	// SearchURL has the placeholder {query}.
	SearchURL string `yaml:"search_url"`
}

// Pages holds what these pages need.
type Pages struct {
	Content     *editorial.Service
	Search      *search.Service
	Syndication *syndication.Service
	PublicURL   string
	Catalogue   Catalogue
	// NodeTools and TermTools give what stands over a node's or a term's page, for sharing it.
	NodeTools func(*http.Request, *editorial.Node) (templ.Component, error)
	TermTools func(*http.Request, content.Term) (templ.Component, error)
}

// Register adds the pages.
func (p Pages) Register(rt *ui.Router) {
	rt.Serve(assets...)
	rt.Handle("GET /{$}", auth.Anonymous, p.showFront)
	for _, s := range sections {
		show := func(w http.ResponseWriter, r *http.Request) error { return p.showSection(w, r, s) }
		if s.path == events.path {
			show = p.showEvents
		}
		rt.Handle("GET "+s.path, auth.Anonymous, show)
	}
	for _, section := range content.Sections {
		rt.Handle("GET /"+section+"/{slug}", auth.Anonymous, p.showNode)
	}
	rt.Handle("GET /node/{id}", auth.Anonymous, ui.WithID(p.findNode))
	rt.Handle("GET /node/{id}/event.ics", auth.Anonymous, ui.WithID(p.sendEvent))
	rt.Handle("GET "+editorial.DraftsPath+"{secret}", auth.Anonymous, p.showDraft)
	rt.Handle("GET /robots.txt", auth.Anonymous, p.sendRobots)
	rt.Handle("GET "+sitemapPath, auth.Anonymous, p.sendSitemap)
	rt.Handle("GET "+ui.FeedPath, auth.Anonymous, p.sendFeed)
	rt.Handle("GET /topics", auth.Anonymous, p.showTerms)
	rt.Handle("GET /tags/{slug}", auth.Anonymous, p.showTerm)
	rt.Handle("GET /categories/{slug}", auth.Anonymous, p.showTerm)

	rt.Link(ui.PublicMenu, articles.title, articles.path, auth.Anonymous)
	rt.Link(ui.PublicMenu, events.title, events.path, auth.Anonymous)
	rt.Link(ui.FooterMenu, "News feed", ui.FeedPath, auth.Anonymous)
	rt.Link(ui.PublicMenu, "Topics", "/topics", auth.Anonymous)
}

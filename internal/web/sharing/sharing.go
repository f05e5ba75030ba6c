// Package sharing has the pages through which content passes between a site and its
// hub: pairing, browsing and importing, submitting and reviewing. Where BNF has an
// address for a step, that address is kept, so that its Drupal sites can take part.
package sharing

import (
	"context"
	"net/http"

	"github.com/a-h/templ"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/sharing/peer"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// Pages holds what these pages need.
type Pages struct {
	Accounts *auth.Accounts
	Content  *editorial.Service
	Site     *site.Service
	Review   *review.Service
	Peers    *peer.Fetcher
	// NodePage draws a node as visitors would see it, with something above.
	NodePage func(ctx context.Context, n *editorial.Node, above templ.Component) (templ.Component, error)
	// Difference shows what a submission would change.
	Difference func(ctx context.Context, from, to *editorial.Node) (templ.Component, error)
}

// Register adds the pages.
func (p Pages) Register(rt *ui.Router) {
	// On a hub.
	rt.Handle("GET /bnf/login", auth.Anonymous, p.rememberLibrary)
	rt.Handle("POST /bnf/logout", auth.Anonymous, p.forgetLibrary)
	rt.Handle("GET /bnf/export/{id}", auth.Anonymous, p.redirectToImport)
	rt.Handle("GET /bnf/subscribe/{id}/{label...}", auth.Anonymous, p.redirectToSubscribe)
	rt.Handle("GET /bnf/follow/{id}", auth.Anonymous, p.redirectToFollow)
	rt.Handle("GET /admin/review", auth.Editor, p.listSubmissions)
	rt.Handle("GET /admin/review/{id}", auth.Editor, ui.WithID(p.showSubmission))
	rt.Handle("POST /admin/review/{id}", auth.Editor, ui.WithID(p.decide))
	rt.LinkIf(ui.AdminMenu, "Review", "/admin/review", auth.Editor, p.Accounts.HasSites)

	// On a site.
	rt.Handle("GET /admin/bnf", auth.Editor, func(w http.ResponseWriter, r *http.Request) error { return ui.Redirect(w, r, browsePath) })
	rt.Handle("GET /admin/bnf/login", auth.Editor, p.paired(p.logInToHub))
	rt.Handle("GET "+browsePath, auth.Editor, p.paired(p.browse))
	rt.Handle("POST "+browsePath, auth.Editor, p.paired(p.actOnChosen))
	rt.Handle("GET /admin/bnf/import", auth.Editor, p.paired(p.findByAddress))
	rt.Handle("GET /admin/bnf/import/{id}", auth.Editor, p.paired(p.confirmImport))
	rt.Handle("POST /admin/bnf/import/{id}", auth.Editor, ui.WithID(p.importOne))
	rt.Handle("GET /admin/bnf/pushes", auth.Editor, p.paired(p.listPushes))
	rt.Handle("POST /admin/bnf/pushes/{id}", auth.Editor, ui.WithID(p.push))
	rt.Handle("GET "+pairPath, auth.Admin, p.showPairing)
	rt.Handle("POST "+pairPath, auth.Admin, p.pair)
	rt.Handle("POST /admin/probe", auth.Admin, p.probe)
	rt.LinkIf(ui.AdminMenu, "Hub", "/admin/bnf", auth.Editor, func(ctx context.Context) bool {
		hub, _ := p.Site.Hub(ctx) // the page itself reports a database that fails
		return hub != nil || !p.Accounts.HasSites(ctx)
	})
	rt.Link(ui.HubTabs, "Browse", browsePath, auth.Editor)
	rt.Link(ui.HubTabs, "Import by address", "/admin/bnf/import", auth.Editor)
	rt.Link(ui.HubTabs, "Subscriptions", "/admin/bnf/subscriptions", auth.Editor)
	rt.Link(ui.HubTabs, "Submitted", "/admin/bnf/pushes", auth.Editor)
	rt.Link(ui.HubTabs, "Pairing", pairPath, auth.Admin)
}

const (
	browsePath = "/admin/bnf/browse"
	pairPath   = "/admin/bnf/pair"
	pageSize   = 25
)

// paired gives a page the site's hub, or says what to do about there being none.
func (p Pages) paired(page func(http.ResponseWriter, *http.Request, *site.Hub) error) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		hub, err := p.Site.Hub(r.Context())
		switch {
		case err != nil:
			return err
		case hub == nil:
			return ui.Render(w, r, unpairedPage())
		}
		return page(w, r, hub)
	}
}

package sharing

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A hub remembers in a cookie which library a visitor came from. The cookie is only
// a claim: each use looks it up among the registered sites, and it gives no right.

func libraryCookie(r *http.Request) string {
	sum := sha256.Sum256([]byte(ui.PublicURL(r.Context()))) // the ports of a host share cookies
	return fmt.Sprintf("shelfwire-library-%x", sum[:4])
}

// library gives the registered site that the visitor came from, or nil.
func (p Pages) library(r *http.Request) (*auth.RegisteredSite, error) {
	cookie, err := r.Cookie(libraryCookie(r))
	if errors.Is(err, http.ErrNoCookie) {
		return nil, nil
	}
	address, _ := url.QueryUnescape(cookie.Value) // what cannot be read matches no site
	site, err := p.Accounts.SiteAt(r.Context(), address)
	if fault.CodeOf(err) == fault.Forbidden {
		return nil, nil
	}
	return site, err
}

// rememberLibrary ignores siteName: the registered name cannot be made up.
func (p Pages) rememberLibrary(w http.ResponseWriter, r *http.Request) error {
	address := r.FormValue("callbackUrl")
	if address == "" {
		return ui.Fault(r.Context(), fault.BadInput, "The address lacks callbackUrl. Start from “Log in to the hub” on your library's own site.")
	}
	site, err := p.Accounts.SiteAt(r.Context(), address)
	if err != nil {
		return err
	}
	p.Accounts.SetCookie(w, r, libraryCookie(r), url.QueryEscape(site.URL), 0)
	ui.Flash(w, r, "You are here for %s. Open a page to import it, or a tag or category to subscribe to it.", site.Name)
	http.Redirect(w, r, "/", http.StatusFound)
	return nil
}

func (p Pages) forgetLibrary(w http.ResponseWriter, r *http.Request) error {
	p.Accounts.SetCookie(w, r, libraryCookie(r), "", 0)
	return ui.Redirect(w, r, r.PostFormValue("next"))
}

func (p Pages) redirectToImport(w http.ResponseWriter, r *http.Request) error {
	return p.redirectToLibrary(w, r, func(id uuid.UUID) string { return "/admin/bnf/import/" + id.String() })
}

func (p Pages) redirectToSubscribe(w http.ResponseWriter, r *http.Request) error {
	return p.redirectToLibrary(w, r, func(id uuid.UUID) string {
		return "/admin/bnf/subscriptions/new?uuid=" + id.String() + "&label=" + url.QueryEscape(r.PathValue("label"))
	})
}

func (p Pages) redirectToFollow(w http.ResponseWriter, r *http.Request) error {
	return p.redirectToLibrary(w, r, func(id uuid.UUID) string { return "/admin/bnf/subscriptions/collection?uuid=" + id.String() })
}

// redirectToLibrary sends the visitor to a confirmation on their own site.
func (p Pages) redirectToLibrary(w http.ResponseWriter, r *http.Request, path func(uuid.UUID) string) error {
	id, idErr := ui.PathID(r)
	site, err := p.library(r)
	if err := cmp.Or(idErr, err); err != nil {
		return err
	}
	if site == nil {
		return ui.Render(w, r, noLibraryPage(id))
	}
	http.Redirect(w, r, site.URL+path(id), http.StatusFound)
	return nil
}

func (p Pages) logInToHub(w http.ResponseWriter, r *http.Request, hub *site.Hub) error {
	query := "siteName=" + url.QueryEscape(ui.ServerName(r.Context())) + "&callbackUrl=" + url.QueryEscape(ui.PublicURL(r.Context()))
	http.Redirect(w, r, hub.PublicURL+"/bnf/login?"+query, http.StatusFound)
	return nil
}

// NodeTools is what a node's page offers for sharing: Import to a visitor from a
// library, and to editors where the node stands with the hub or the sites.
func (p Pages) NodeTools(r *http.Request, n *editorial.Node) (templ.Component, error) {
	ctx := r.Context()
	var tools []templ.Component
	site, err := p.library(r)
	if site != nil && n.Public() {
		tools = append(tools, importBar(site, n))
	}
	if err != nil || !auth.From(ctx).Is(auth.Editor) {
		return templ.Join(tools...), err
	}
	hub, hubErr := p.Site.Hub(ctx)
	push, pushErr := p.Site.Push(ctx, n.ID)
	holders, holdersErr := p.Content.Holders(ctx, n.ID)
	if hub != nil && n.Copy == nil && n.Received == nil {
		tools = append(tools, pushBar(hub, n, push))
	}
	if len(holders) > 0 {
		tools = append(tools, holdersBar(holders))
	}
	return templ.Join(tools...), cmp.Or(hubErr, pushErr, holdersErr)
}

// TermTools is Subscribe, for a visitor from a library.
func (p Pages) TermTools(r *http.Request, term content.Term) (templ.Component, error) {
	site, err := p.library(r)
	if site == nil {
		return templ.NopComponent, err
	}
	return subscribeBar(site, "/bnf/subscribe/"+term.ID.String()+"/"+url.PathEscape(term.Name)), nil
}

// CollectionTools is Subscribe, for a visitor from a library that could follow the collection.
// Drupal sites take no records.
func (p Pages) CollectionTools(r *http.Request, c *store.Collection) (templ.Component, error) {
	site, err := p.library(r)
	if site == nil || site.ServerID == nil || !(auth.Caller{Role: auth.Site, SiteID: &site.ID}).Reads(c) {
		return templ.NopComponent, err
	}
	return subscribeBar(site, "/bnf/follow/"+c.ID.String()), nil
}

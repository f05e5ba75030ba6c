// Package subscriptions has the pages on which a site manages its subscriptions.
// Their addresses are BNF's, which a hub's Subscribe button leads to.
package subscriptions

import (
	"cmp"
	"net/http"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const (
	listPath     = "/admin/bnf/subscriptions"
	followPath   = listPath + "/collection"
	syncPath     = "/admin/bnf/sync"
	setAsideSize = 25
)

// Pages holds what these pages need.
type Pages struct {
	Site    *site.Service
	Content *editorial.Service
}

// Register adds the pages.
func (p Pages) Register(rt *ui.Router) {
	rt.Handle("GET "+listPath, auth.Editor, p.showList)
	rt.Handle("GET "+listPath+"/new", auth.Editor, p.begin)
	rt.Handle("GET "+listPath+"/create", auth.Editor, p.showCreate)
	rt.Handle("POST "+listPath+"/create", auth.Editor, p.create)
	rt.Handle("GET "+followPath, auth.Editor, p.showFollow)
	rt.Handle("POST "+followPath, auth.Editor, p.follow)
	rt.Handle("GET "+listPath+"/{id}/edit", auth.Editor, p.with(p.showEdit))
	rt.Handle("POST "+listPath+"/{id}/edit", auth.Editor, p.with(p.edit))
	rt.Handle("GET "+listPath+"/{id}/delete", auth.Editor, p.with(showDelete))
	rt.Handle("POST "+listPath+"/{id}/delete", auth.Editor, p.with(p.delete))
	rt.Handle("POST "+listPath+"/{id}/sync", auth.Editor, p.with(p.syncOne))
	rt.Handle("POST "+syncPath, auth.Editor, func(w http.ResponseWriter, r *http.Request) error { return p.sync(w, r, nil) })
	rt.Mount("GET "+syncPath, http.RedirectHandler(listPath, http.StatusFound))
}

func pathOf(id uuid.UUID, action string) string { return listPath + "/" + id.String() + "/" + action }

// with looks up the subscription in a page's address.
func (p Pages) with(h func(http.ResponseWriter, *http.Request, *site.Subscription) error) ui.Handler {
	return ui.WithItem(p.Site.Subscription, h)
}

// An overview is how a site stands with its hub.
type overview struct {
	// hub is nil if the server is not paired.
	hub           *site.Hub
	subscriptions []*site.Subscription
	setAside      store.Page[site.SetAsideNode]
}

func (p Pages) showList(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	hub, hubErr := p.Site.Hub(ctx)
	subscriptions, listErr := p.Site.Subscriptions(ctx)
	setAside, err := p.Site.SetAside(ctx, setAsideSize, ui.After(ctx))
	if err := cmp.Or(hubErr, listErr, err); err != nil {
		return err
	}
	o := overview{hub, subscriptions, setAside}
	if ui.IsFragment(r) && hub != nil {
		return ui.Render(w, r, o.status())
	}
	return ui.Render(w, r, o.page())
}

func (p Pages) syncOne(w http.ResponseWriter, r *http.Request, sub *site.Subscription) error {
	return p.sync(w, r, &sub.ID)
}

func (p Pages) sync(w http.ResponseWriter, r *http.Request, id *uuid.UUID) error {
	if err := p.Site.RequestSync(r.Context(), id); err != nil {
		return err
	}
	ui.Flash(w, r, "The sync has begun. This page shows how it goes.")
	return ui.Redirect(w, r, listPath)
}

func showDelete(w http.ResponseWriter, r *http.Request, sub *site.Subscription) error {
	return ui.Render(w, r, deletePage(sub))
}

func (p Pages) delete(w http.ResponseWriter, r *http.Request, sub *site.Subscription) error {
	fate := cmp.Or(site.NodeFate(r.PostFormValue("nodes")), site.Keep)
	if err := p.Site.Unsubscribe(r.Context(), sub.ID, fate); err != nil {
		return ui.Refuse(w, r, err, deletePage(sub))
	}
	ui.Flash(w, r, "The subscription “%s” is deleted.", sub.Label)
	return ui.Redirect(w, r, listPath)
}

package subscriptions

import (
	"net/http"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// showFollow is where the Subscribe button of a hub's collection leads.
func (p Pages) showFollow(w http.ResponseWriter, r *http.Request) error {
	collections, err := p.Site.HubCollections(r.Context())
	if err != nil {
		return err
	}
	c, err := site.FindCollection(collections, r.FormValue("uuid"))
	switch {
	case err != nil:
		return err
	case c.SubscriptionID != nil:
		return ui.Redirect(w, r, pathOf(*c.SubscriptionID, "edit"))
	}
	f := form{SubscriptionInput: site.SubscriptionInput{Label: c.Name, Publish: true}}
	isKept, err := p.Site.KeepsCollection(r.Context(), c.ID)
	if err != nil {
		return err
	}
	return ui.Render(w, r, f.followPage(c.Name, isKept))
}

func (p Pages) follow(w http.ResponseWriter, r *http.Request) error {
	f, err := p.postedForm(r)
	if err != nil {
		return err
	}
	f.Collection = r.URL.Query().Get("uuid")
	id, _ := uuid.Parse(f.Collection) // Subscribe refuses what names no collection
	isKept, err := p.Site.KeepsCollection(r.Context(), id)
	if err != nil {
		return err
	}
	again := f.followPage(r.PostFormValue("name"), isKept)
	if isKept && !r.PostForm.Has("overwrite") {
		return ui.Refuse(w, r, ui.Fault(r.Context(), fault.Conflict, "Tick the box to overwrite this site's version."), again)
	}
	return p.subscribe(w, r, f, again)
}

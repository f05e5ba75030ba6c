package subscriptions

import (
	"net/http"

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
	return ui.Render(w, r, f.followPage(c.Name))
}

func (p Pages) follow(w http.ResponseWriter, r *http.Request) error {
	f, err := p.postedForm(r)
	if err != nil {
		return err
	}
	f.Collection = r.URL.Query().Get("uuid")
	return p.subscribe(w, r, f, f.followPage(r.PostFormValue("name")))
}

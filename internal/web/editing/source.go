package editing

import (
	"net/http"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/web/nodeform"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func (p Pages) switchUpdates(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	on := r.PostFormValue("updates") == "on"
	if err := p.Site.SetKeepUpdated(r.Context(), n.ID, on); err != nil {
		return err
	}
	if on {
		return ui.Done(w, r, pathOf(n.ID, "edit"), "Updates are on. Any changes of your own are in the history.")
	}
	return ui.Done(w, r, pathOf(n.ID, "edit"), "Updates are off, and you can edit the node.")
}

func (p Pages) showHubVersion(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	ctx := r.Context()
	if n.Copy == nil {
		return ui.NotFound(ctx)
	}
	theirs, err := p.Site.HubVersion(ctx, n.ID)
	if err != nil {
		return err
	}
	if theirs == nil {
		return ui.Render(w, r, hubPage(n, nil))
	}
	difference, err := p.difference(ctx, nodeform.Version{Document: &n.Document}, nodeform.Version{Document: &theirs.Document})
	if err != nil {
		return err
	}
	return ui.Render(w, r, hubPage(n, difference))
}

func (p Pages) takeHubVersion(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	if err := p.Site.TakeHubVersion(r.Context(), n.ID); err != nil {
		return err
	}
	return ui.Done(w, r, pathOf(n.ID, "edit"), "The node now says what the hub's does. Your version is in the history.")
}

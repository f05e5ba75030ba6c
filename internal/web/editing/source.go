package editing

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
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
	return ui.Done(w, r, pathOf(n.ID, "edit"), "Updates are off, and you can edit the page.")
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
		return ui.Render(w, r, hubPage(n, nil, nil))
	}
	terms, err := p.Content.Terms(ctx, nil, nil)
	if err != nil {
		return err
	}
	// Of this site's terms, only those that the hub gave are the hub's to change.
	given := slices.DeleteFunc(terms, func(t content.Term) bool { return !slices.Contains(n.Copy.HubTerms, t.ID) })
	difference, err := p.difference(ctx,
		nodeform.Version{Document: &n.Document, Terms: content.SortTerms(given)}, nodeform.Version{Document: &theirs.Document, Terms: content.SortTerms(theirs.Terms)})
	if err != nil {
		return err
	}
	return ui.Render(w, r, hubPage(n, theirs, difference))
}

func (p Pages) takeHubVersion(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	shown, _ := strconv.ParseInt(r.PostFormValue("changed"), 10, 64) // a bad one is stale
	if err := p.Site.TakeHubVersion(r.Context(), n.ID, &shown); fault.CodeOf(err) == fault.StaleRevision {
		return ui.Done(w, r, pathOf(n.ID, "hub"), "Nothing was taken: the hub has changed it again. This is its newest version.")
	} else if err != nil {
		return err
	}
	return ui.Done(w, r, pathOf(n.ID, "edit"), "The page now says what the hub's does. Your version is in the history.")
}

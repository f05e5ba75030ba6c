package editing

import (
	"net/http"
	"strconv"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/web/nodeform"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func (p Pages) showDraft(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	ctx := r.Context()
	d, err := p.Content.Draft(ctx, n.ID)
	if err != nil {
		return err
	}
	if d == nil {
		return ui.Redirect(w, r, pathOf(n.ID, "edit"))
	}
	difference, err := p.difference(ctx,
		nodeform.Version{Document: &n.Document, Terms: n.Terms, Schedule: n.Schedule},
		nodeform.Version{Document: &d.Node.Document, Terms: d.Node.Terms, Schedule: d.Node.Schedule})
	if err != nil {
		return err
	}
	return ui.Render(w, r, draftPage(n, d, difference))
}

func (p Pages) discardDraft(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	seen, _ := strconv.Atoi(r.PostFormValue("number")) // a bad one is stale
	if _, err := p.Content.DiscardDraft(r.Context(), n.ID, &seen); err != nil {
		return err
	}
	return ui.Done(w, r, pathOf(n.ID, "edit"), "The draft is discarded.")
}

package sharing

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A browseView is one page of the hub's nodes, and the terms that it can be narrowed to.
type browseView struct {
	hub    *site.Hub
	terms  []site.HubTerm
	term   *site.HubTerm
	search string
	store.Page[*site.HubNode]
}

func (p Pages) browse(w http.ResponseWriter, r *http.Request, hub *site.Hub) (err error) {
	ctx, s := r.Context(), browseView{hub: hub, search: r.FormValue("q")}
	if s.terms, err = p.Site.HubTerms(ctx); err == nil {
		var termID *uuid.UUID
		if i := slices.IndexFunc(s.terms, func(t site.HubTerm) bool { return t.ID.String() == r.FormValue("term") }); i >= 0 {
			s.term, termID = &s.terms[i], &s.terms[i].ID
		}
		s.Page, err = p.Site.Browse(ctx, termID, s.search, pageSize, ui.After(ctx))
	}
	if err != nil {
		return ui.Refuse(w, r, err, hubDownPage(hub))
	}
	return ui.Render(w, r, browsePage(s))
}

func (p Pages) actOnChosen(w http.ResponseWriter, r *http.Request, _ *site.Hub) error {
	ids, err := ui.ParseIDs(r.Context(), r.Form["id"])
	switch action := r.PostFormValue("action"); {
	case err != nil:
	case len(ids) == 0:
		ui.Flash(w, r, "Tick at least one page first.")
	case action == "import":
		err = p.importChosen(w, r, ids)
	default:
		if err = p.Site.SetSkipped(r.Context(), ids, action == "skip"); err == nil {
			ui.Flash(w, r, "The marks are changed.")
		}
	}
	if err != nil {
		return err
	}
	return ui.Redirect(w, r, r.URL.RequestURI())
}

func (p Pages) importChosen(w http.ResponseWriter, r *http.Request, ids []uuid.UUID) error {
	results, err := p.Site.ImportAll(r.Context(), ids, true)
	var imported []uuid.UUID
	var problem error
	for _, result := range results {
		problem = cmp.Or(problem, result.Err)
		if result.Err == nil {
			imported = append(imported, result.ID)
		}
	}
	if err != nil {
		return err
	}
	if err := p.publishIfAsked(r, imported...); err != nil {
		return err
	}
	switch {
	case problem != nil:
		ui.Flash(w, r, "%d of %d were imported. %s", len(imported), len(ids), lang.Error(r.Context(), problem))
	case r.PostFormValue("publish") != "":
		ui.Flash(w, r, "%d pages are imported and published.", len(imported))
	default:
		ui.Flash(w, r, "%d pages are imported as drafts.", len(imported))
	}
	return nil
}

func (p Pages) publishIfAsked(r *http.Request, ids ...uuid.UUID) (err error) {
	if r.PostFormValue("publish") != "" {
		_, err = p.Content.UpdateNodes(r.Context(), ids, editorial.Changes{Status: new(true)})
	}
	return err
}

func (p Pages) findByAddress(w http.ResponseWriter, r *http.Request, hub *site.Hub) error {
	address := r.FormValue("address")
	if address == "" {
		return ui.Render(w, r, addressPage(hub, ""))
	}
	n, err := p.Site.FindOnHub(r.Context(), address)
	if err != nil {
		return ui.Refuse(w, r, err, addressPage(hub, address))
	}
	return ui.Redirect(w, r, "/admin/bnf/import/"+n.ID.String())
}

func (p Pages) confirmImport(w http.ResponseWriter, r *http.Request, hub *site.Hub) error {
	id, err := ui.PathID(r)
	if err != nil {
		return err
	}
	n, err := p.Site.FindOnHub(r.Context(), id.String())
	if err != nil {
		return err
	}
	return ui.Render(w, r, confirmPage(hub, n))
}

func (p Pages) importOne(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	if err := p.Site.Import(r.Context(), id, r.PostFormValue("keep_updated") != ""); err != nil {
		return err
	}
	if err := p.publishIfAsked(r, id); err != nil {
		return err
	}
	if r.PostFormValue("publish") == "" {
		ui.Flash(w, r, "The page is imported as a draft. Visitors see it once you publish it.")
	} else {
		ui.Flash(w, r, "%d pages are imported and published.", 1)
	}
	return p.showNode(w, r, id)
}

// showNode leads straight to a node's page, so that a flash message arrives there.
func (p Pages) showNode(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	n, err := p.Content.Node(r.Context(), id)
	if n == nil {
		return cmp.Or(err, ui.NotFound(r.Context()))
	}
	return ui.Redirect(w, r, n.Path())
}

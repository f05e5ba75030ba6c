package collections

import (
	"cmp"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const groupsShown = 20

func (p Pages) showDuplicates(w http.ResponseWriter, r *http.Request, c *store.Collection) error {
	return p.renderDuplicates(w, r, c, nil)
}

func (p Pages) renderDuplicates(w http.ResponseWriter, r *http.Request, c *store.Collection, refusal error) error {
	groups, err := p.Search.Duplicates(r.Context(), c.ID.String(), search.Window{First: groupsShown, After: ui.After(r.Context())})
	editable, editableErr := p.isEditable(r, c)
	if err := cmp.Or(err, editableErr); err != nil {
		return err
	}
	return ui.Answer(w, r, refusal, duplicatesPage(c, groups, editable))
}

func (p Pages) merge(w http.ResponseWriter, r *http.Request, c *store.Collection) error {
	if r.PostFormValue("distinct") != "" {
		return p.markDistinct(w, r, c)
	}
	ctx := r.Context()
	keep, keepErr := ui.ParseIDs(ctx, r.PostForm["keep"])
	others, err := ui.ParseIDs(ctx, r.PostForm["merge"])
	err = cmp.Or(keepErr, err)
	if err == nil && len(keep) != 1 {
		err = fault.New(fault.BadInput, "Choose the record to keep.")
	}
	if err == nil {
		_, err = p.Records.MergeRecords(ctx, keep[0], others)
	}
	if err != nil {
		return p.renderDuplicates(w, r, c, err)
	}
	ui.Flash(w, r, "The records are merged.")
	return ui.Redirect(w, r, r.URL.RequestURI())
}

func (p Pages) markDistinct(w http.ResponseWriter, r *http.Request, c *store.Collection) error {
	ids, err := ui.ParseIDs(r.Context(), r.PostForm["shown_record"])
	if err == nil {
		err = p.Records.MarkDistinct(r.Context(), ids)
	}
	if err != nil {
		return p.renderDuplicates(w, r, c, err)
	}
	ui.Flash(w, r, "The records will not be offered as duplicates of each other again.")
	return ui.Redirect(w, r, r.URL.RequestURI())
}

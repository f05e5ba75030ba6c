package tickets

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/idlist"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// An uploadForm is what the form shows.
type uploadForm struct {
	url.Values
	formats []upload.Format
	// own are the caller's collections, and target the one, maybe another's, that is named by its UUID.
	own    []*store.Collection
	target *store.Collection
}

func (p Pages) formFor(r *http.Request) (form uploadForm, err error) {
	ctx := r.Context()
	all, listErr := p.Records.Collections(ctx)
	editable, editableErr := p.Records.Editable(ctx, all...)
	form.Values = r.Form
	for _, c := range editable {
		if c.OwnerID == auth.From(ctx).ID() {
			form.own = append(form.own, c)
		}
		if c.ID.String() == form.Get("collection") {
			form.target = c
		}
	}
	form.formats, err = p.Uploads.Formats()
	return form, cmp.Or(auth.Require(ctx, auth.Contributor), listErr, editableErr, err)
}

// showForm takes a source for an upload, as BibServer does, but only with a token:
// any site can make a browser ask for an address with its cookie.
func (p Pages) showForm(w http.ResponseWriter, r *http.Request) error {
	if r.Form.Get("source") != "" && r.Method == http.MethodGet && auth.From(r.Context()).TokenID != nil {
		return p.upload(w, r)
	}
	form, err := p.formFor(r)
	if err != nil {
		return err
	}
	return ui.Render(w, r, uploadPage(form))
}

func (p Pages) upload(w http.ResponseWriter, r *http.Request) error {
	if err := cmp.Or(auth.Require(r.Context(), auth.Contributor), upload.AllowUpload(w, r)); err != nil {
		return err
	}
	refusal := p.submit(w, r)
	if refusal == nil || !ui.IsBrowser(r) {
		return refusal
	}
	form, err := p.formFor(r)
	if err != nil {
		return err
	}
	return ui.Refuse(w, r, refusal, uploadPage(form))
}

// submit answers unless it gives an error.
func (p Pages) submit(w http.ResponseWriter, r *http.Request) error {
	file, err := p.receive(r)
	if err != nil {
		return err
	}
	u, uploadErr := uploadOf(r.Context(), r.Form)
	isKept, err := isOn(r.Context(), r.Form, "keep_current")
	if err := cmp.Or(uploadErr, err); err != nil {
		return err
	}
	u.File = file
	u.AsksFirst = ui.IsBrowser(r)
	if isKept {
		return p.keepCurrent(w, r, u)
	}
	t, err := p.Uploads.Submit(r.Context(), u)
	if err != nil {
		return err
	}
	w.Header().Set("Location", t.Path())
	return ui.JSON(w, http.StatusFound, ticketJSON(t))
}

func (p Pages) keepCurrent(w http.ResponseWriter, r *http.Request, u upload.Upload) error {
	name, err := p.Sources.KeepCurrent(r.Context(), u)
	if err != nil {
		return err
	}
	return ui.Done(w, r, importer.Path(name), "The address is checked every hour, and the collection follows it.")
}

func formatOptions(ctx context.Context, formats []upload.Format) []ui.Option {
	options := []ui.Option{{Label: lang.T(ctx, "Recognise it from the content")}}
	for _, f := range formats {
		if f.IsPlugin {
			f.Label = lang.T(ctx, "%s (plugin)", f.Label)
		} else if f.Name == idlist.Name {
			f.Label = lang.T(ctx, "DOIs, ISBNs, PMIDs or arXiv ids")
		}
		options = append(options, ui.Option{Value: f.Name, Label: f.Label})
	}
	return options
}

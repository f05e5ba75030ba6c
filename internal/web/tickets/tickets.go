// Package tickets has the upload form and the pages of tickets. Their addresses are
// BibServer's, and answer its scripts too.
package tickets

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"io"
	"net/http"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/setup"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/catalogs"
	"github.com/shelfwire/shelfwire/internal/web/collections"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const (
	pageSize    = 50
	previewSize = 10
)

//go:embed static
var static embed.FS

var (
	style  = ui.NewAsset(static, "static/tickets.css")
	script = ui.NewAsset(static, "static/upload.js")
)

// Pages holds what these pages need.
type Pages struct {
	Tickets   *ticket.Service
	Uploads   *upload.Service
	Sources   *setup.Service
	Records   *records.Service
	Catalogs  *catalog.Service
	Importers *importer.Service
}

// Register adds the pages.
func (p Pages) Register(rt *ui.Router) {
	rt.Serve(style, script)
	rt.Link(ui.AdminMenu, "Upload", "/upload", auth.Contributor)
	rt.Link(ui.AdminMenu, "Tickets", "/ticket", auth.Contributor)
	rt.HandleStream("POST /upload", auth.Anonymous, ui.ForPrograms(p.upload))
	rt.Handle("GET "+lookupPath, auth.Contributor, p.showLookup)
	rt.HandleStream("POST "+lookupPath, auth.Contributor, p.lookUp)
	rt.Handle("GET /ticket/{id}/columns", auth.Contributor, p.onTicket(p.showColumns))
	rt.Handle("POST /ticket/{id}/columns", auth.Contributor, p.onTicket(p.mapColumns))
	for pattern, h := range map[string]ui.Handler{
		"GET /upload":               p.showForm,
		"GET /ticket":               p.list,
		"GET /ticket/{$}":           p.list,
		"GET /ticket/{id}":          p.onTicket(p.show),
		"GET /ticket/{id}/data":     download(p.Uploads.OpenData, dataName),
		"GET /ticket/{id}/bibjson":  download(p.Uploads.OpenBibJSON, bibJSONName),
		"GET /ticket/{id}/filtered": download(p.Uploads.OpenFiltered, filteredName),
		"POST /ticket/{id}/cancel":  control(p.Tickets.Cancel),
		"POST /ticket/{id}/undo":    control(p.Uploads.Undo),
		"POST /ticket/{id}/reset":   p.onTicket(p.retry),
		"GET /ticket/{id}/delete":   p.onTicket(confirmDelete),
		"POST /ticket/{id}/delete":  p.onTicket(p.delete),
	} {
		rt.Handle(pattern, auth.Anonymous, ui.ForPrograms(h))
	}
}

func page(title string, width ui.Width) ui.Page {
	return ui.Page{Title: title, Width: width, Assets: []*ui.Asset{collections.Style, catalogs.Styles, style, script}}
}

func (p Pages) list(w http.ResponseWriter, r *http.Request) error {
	q := ticket.Query{First: pageSize, After: ui.After(r.Context())}
	if state := ticket.State(r.FormValue("state")); state != "" {
		q.State = &state
	}
	if id, err := uuid.Parse(r.FormValue("collection")); err == nil {
		q.CollectionID = &id
	}
	list, err := p.Tickets.List(r.Context(), q)
	if err != nil {
		return err
	}
	if ui.WantsJSON(r) {
		return ui.JSON(w, http.StatusOK, listJSON(list))
	}
	return ui.Render(w, r, listPage(list, r.Form))
}

type ticketHandler func(http.ResponseWriter, *http.Request, *ticket.Ticket) error

// onTicket gives a handler the ticket in the address.
func (p Pages) onTicket(h ticketHandler) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		id, err := ui.PathID(r)
		if err := cmp.Or(auth.Require(r.Context(), auth.Contributor), err); err != nil {
			return err
		}
		t, err := p.Tickets.Ticket(r.Context(), id)
		if t == nil {
			return cmp.Or(err, ui.NotFound(r.Context()))
		}
		return h(w, r, t)
	}
}

// A report is what a ticket's page shows.
type report struct {
	*ticket.Ticket
	problems store.Page[ticket.Problem]
	preview  []json.RawMessage
	formats  []upload.Format
	// run is nil but for a catalogue's ticket.
	run *catalog.Run
	// batchPath is empty but for an importer's ticket.
	batchPath string
}

func (p Pages) show(w http.ResponseWriter, r *http.Request, t *ticket.Ticket) error {
	switch {
	case ui.WantsJSON(r):
		return ui.JSON(w, http.StatusOK, ticketJSON(t))
	case ui.IsFragment(r) && t.IsFinished():
		w.Header().Set("HX-Refresh", "true")
		return nil
	case ui.IsFragment(r):
		return ui.Render(w, r, status(t))
	}
	ctx := r.Context()
	problems, problemsErr := p.Tickets.Problems(ctx, t.ID, pageSize, ui.After(ctx))
	preview, previewErr := p.Uploads.Preview(ctx, t.ID, previewSizeOf(t))
	formats, err := p.Uploads.Formats()
	run, runErr := p.Catalogs.RunOf(ctx, t.ID)
	batchPath, batchErr := p.Importers.PathOf(ctx, t)
	if err := cmp.Or(problemsErr, previewErr, runErr, batchErr, err); err != nil {
		return err
	}
	return ui.Render(w, r, ticketPage(report{t, problems, preview, formats, run, batchPath}))
}

// previewSizeOf is large for a list of identifiers, in which any one may be mistyped.
func previewSizeOf(t *ticket.Ticket) int {
	if upload.IsLookup(t) && t.OnlyParse {
		return 50 * previewSize
	}
	return previewSize
}

func control(change func(context.Context, uuid.UUID) (*ticket.Ticket, error)) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		id, err := ui.PathID(r)
		if err := cmp.Or(auth.Require(r.Context(), auth.Contributor), err); err != nil {
			return err
		}
		t, err := change(r.Context(), id)
		if err != nil {
			return err
		}
		return acknowledge(w, r, t.Path())
	}
}

// retry changes only what the form has fields for.
func (p Pages) retry(w http.ResponseWriter, r *http.Request, t *ticket.Ticket) (err error) {
	var set upload.Changes
	if r.Form.Has("format") {
		set.Format = new(r.FormValue("format"))
	}
	if r.Form.Has("encoding") {
		set.Encoding = new(r.FormValue("encoding"))
	}
	if r.Form.Has("only_parse") {
		set.OnlyParse = new(r.FormValue("only_parse") != "")
	}
	if set.ConfirmedDeletions, err = confirmedDeletions(r.Context(), r.Form); err != nil {
		return err
	}
	if r.Form.Has("columns") {
		if set.Columns, err = parseColumns(r.Context(), r.Form["columns"]); err != nil {
			return err
		}
	}
	if _, err := p.Uploads.Retry(r.Context(), t.ID, set); err != nil {
		return err
	}
	return acknowledge(w, r, t.Path())
}

func confirmDelete(w http.ResponseWriter, r *http.Request, t *ticket.Ticket) error {
	return ui.Render(w, r, deletePage(t))
}

func (p Pages) delete(w http.ResponseWriter, r *http.Request, t *ticket.Ticket) error {
	if err := p.Tickets.Delete(r.Context(), t.ID); err != nil {
		return err
	}
	ui.Flash(w, r, "The ticket is deleted. Its records stay.")
	return acknowledge(w, r, "/ticket/")
}

// acknowledge sends a person on to a page, and gives a script BibServer's answer.
func acknowledge(w http.ResponseWriter, r *http.Request, path string) error {
	if ui.IsBrowser(r) {
		return ui.Redirect(w, r, path)
	}
	_, _ = io.WriteString(w, "OK") // a caller who has left cannot be told
	return nil
}

// A stage is how a state is shown.
type stage struct {
	state ticket.State
	label lang.Text
	tone  ui.Tone
}

var stages = []stage{
	{ticket.New, "Waiting to download", ui.Neutral},
	{ticket.Downloading, "Downloading", ui.Neutral},
	{ticket.Downloaded, "Waiting to be read", ui.Neutral},
	{ticket.Parsing, "Reading", ui.Neutral},
	{ticket.Parsed, "Waiting to be stored", ui.Neutral},
	{ticket.PopulatingIndex, "Storing", ui.Neutral},
	{ticket.Done, "Done", ui.Good},
	{ticket.Failed, "Failed", ui.Bad},
	{ticket.Cancelled, "Stopped", ui.Warning},
	{ticket.Undoing, "Undoing", ui.Neutral},
	{ticket.Undone, "Undone", ui.Warning},
}

func stateOptions(ctx context.Context) []ui.Option {
	options := []ui.Option{{Label: lang.T(ctx, "Any state")}}
	for _, s := range stages {
		options = append(options, ui.Option{Value: string(s.state), Label: lang.T(ctx, s.label)})
	}
	return options
}

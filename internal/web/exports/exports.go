// Package exports serves exports, lists of references and visitors' saved lists, and has what leads to them.
package exports

import (
	"context"
	"mime"
	"net/http"
	"slices"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/outlet/export"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// Routes holds what the downloads need.
type Routes struct{ Exports export.Service }

// Register adds the routes.
func (p Routes) Register(rt *ui.Router) {
	rt.Handle("GET /export/{format}", auth.Anonymous, ui.ForPrograms(p.download))
	rt.Handle("GET "+citationsPath, auth.Anonymous, p.showCitations)
	rt.Handle("GET "+embedPath, auth.Anonymous, p.showEmbedded)
	rt.Handle("GET "+savedPath, auth.Anonymous, p.showSaved)
	rt.Handle("POST "+savedPath, auth.Anonymous, changeSaved)
	rt.Serve(Assets...)
	rt.LinkIf(ui.PublicMenu, "My list", savedPath, auth.Anonymous, func(ctx context.Context) bool { return len(saved(ctx)) > 0 })
}

func (p Routes) download(w http.ResponseWriter, r *http.Request) error {
	request, err := requestIn(r)
	if err != nil {
		return err
	}
	ui.AllowOrigins(w, r)
	return p.serve(w, r, r.PathValue("format"), request, "attachment")
}

func requestIn(r *http.Request) (export.Request, error) {
	ids, err := ui.ParseIDs(r.Context(), r.Form["record"])
	if err != nil {
		return export.Request{}, ui.NotFound(r.Context())
	}
	return export.Request{Query: search.ParseQuery(r.Form), RecordIDs: ids}, nil
}

// ServeBibJSON streams a whole collection, for a browser to show.
func ServeBibJSON(w http.ResponseWriter, r *http.Request, stored *records.Service, c *store.Collection) error {
	request := export.Request{Query: search.Query{Collection: c.ID.String()}}
	ui.AllowOrigins(w, r)
	return Routes{export.Service{Records: stored}}.serve(w, r, "bibjson", request, "inline")
}

func (p Routes) serve(w http.ResponseWriter, r *http.Request, formatName string, request export.Request, disposition string) error {
	format, err := export.Lookup(formatName)
	if err != nil {
		return err
	}
	format.Editable = r.Form.Has("editable") || ui.IsBrowser(r) && auth.From(r.Context()).Is(auth.Contributor)
	e, err := p.Exports.Open(r.Context(), format, request)
	if err != nil {
		return err
	}
	if !r.Form.Has(marcOnly) {
		// A file has no place to say that it lacks records, so the caller is asked first.
		if partial, err := p.Exports.IsPartial(r.Context(), format, request); err != nil {
			return err
		} else if partial {
			return askAboutPart(w, r, request, format)
		}
	}
	file := &fileWriter{ResponseWriter: w, export: e, disposition: disposition}
	if r.Method == http.MethodHead {
		_, err := file.Write(nil)
		return err
	}
	_, err = e.Write(r.Context(), file)
	if err != nil && file.begun {
		panic(http.ErrAbortHandler) // half a file must not pass for a whole one
	}
	return err
}

// marcOnly is the parameter that agrees to leave out what did not come from MARC.
const marcOnly = "marc_only"

func askAboutPart(w http.ResponseWriter, r *http.Request, request export.Request, format export.Format) error {
	if !ui.IsBrowser(r) {
		return fault.New(fault.Conflict, "Some of these records did not come from MARC, and %s cannot hold them. Add %s=1 to the address to get the others.", format.Label, marcOnly)
	}
	values := r.URL.Query()
	values.Set(marcOnly, "1")
	return ui.Render(w, r, partPage(request, format, r.URL.Path+"?"+values.Encode()))
}

// A fileWriter sets its headers with the first write, until which an error can still be a page.
type fileWriter struct {
	http.ResponseWriter
	export      *export.Export
	disposition string
	begun       bool
}

func (f *fileWriter) Write(data []byte) (int, error) {
	if !f.begun {
		f.begun = true
		f.Header().Set("Content-Type", f.export.MediaType)
		f.Header().Set("Content-Disposition", mime.FormatMediaType(f.disposition, map[string]string{"filename": f.export.FileName}))
	}
	return f.ResponseWriter.Write(data)
}

// HasMARC reports whether any of the records came from MARC.
func HasMARC(shown ...*records.Record) bool {
	return slices.ContainsFunc(shown, func(r *records.Record) bool { return r.MARC() != nil })
}

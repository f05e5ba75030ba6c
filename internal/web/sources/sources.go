// Package sources has the pages on which an importer or a catalogue is added, changed, paused and removed.
package sources

import (
	"embed"
	"net/http"
	"net/url"
	"strconv"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/intake/setup"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

//go:embed static
var files embed.FS

var (
	styles = ui.NewAsset(files, "static/sources.css")
	script = ui.NewAsset(files, "static/sources.js")
)

// AddPath is the page that takes an address.
const AddPath = "/admin/sources"

// Pages holds what these pages need.
type Pages struct {
	Sources   *setup.Service
	Importers *importer.Service
	Catalogs  *catalog.Service
	Uploads   *upload.Service
}

// Register adds the pages.
func (p Pages) Register(rt *ui.Router) {
	rt.Serve(styles, script)
	rt.Handle("GET "+AddPath, auth.Editor, p.look)
	rt.Handle("POST "+AddPath, auth.Editor, p.add)
	rt.Handle("GET "+AddPath+"/{name}", auth.Editor, func(w http.ResponseWriter, r *http.Request) error { return p.show(w, r, nil) })
	rt.Handle("POST "+AddPath+"/{name}", auth.Editor, p.edit)
	rt.Handle("POST "+AddPath+"/{name}/pause", auth.Editor, p.about(p.pause))
	rt.Handle("GET "+AddPath+"/{name}/remove", auth.Editor, p.about(p.askToRemove))
	rt.Handle("POST "+AddPath+"/{name}/remove", auth.Editor, p.about(p.remove))
}

func page(title string, width ui.Width) ui.Page {
	return ui.Page{Title: title, Width: width, Assets: []*ui.Asset{styles, script}}
}

func settingsPath(name string) string { return AddPath + "/" + url.PathEscape(name) }

func listPath(kind saved.Kind) string {
	if kind == saved.Catalog {
		return catalog.PagePath
	}
	return importer.PagePath
}

// statusPath is the page that tells how a source is doing.
func statusPath(kind saved.Kind, name string) string {
	return listPath(kind) + "/" + url.PathEscape(name)
}

// shownVersion is 0, which no saved source has, if the form names none.
func shownVersion(r *http.Request) *int64 {
	version, _ := strconv.ParseInt(r.PostFormValue("version"), 10, 64)
	return &version
}

// about gives a handler the source that the path names.
func (p Pages) about(handle func(http.ResponseWriter, *http.Request, *setup.Source) error) ui.Handler {
	return ui.WithNamed("name", p.Sources.Get, handle)
}

// show gives a source's settings as they are now, under any refusal.
func (p Pages) show(w http.ResponseWriter, r *http.Request, refusal error) error {
	source, err := p.Sources.Get(r.Context(), r.PathValue("name"))
	if err != nil {
		return err
	}
	if !source.IsSaved() {
		return ui.Answer(w, r, refusal, filePage(source))
	}
	return p.showDraft(w, r, draftOf(*source), refusal)
}

func (p Pages) pause(w http.ResponseWriter, r *http.Request, source *setup.Source) error {
	paused := r.PostFormValue("paused") == "true"
	if err := p.Sources.SetPaused(r.Context(), source.Kind, source.Name, paused, shownVersion(r)); err != nil {
		return p.show(w, r, err)
	}
	return ui.Redirect(w, r, statusPath(source.Kind, source.Name))
}

func (p Pages) askToRemove(w http.ResponseWriter, r *http.Request, source *setup.Source) error {
	if !source.IsSaved() {
		return ui.Render(w, r, filePage(source))
	}
	return ui.Render(w, r, removePage(source))
}

func (p Pages) remove(w http.ResponseWriter, r *http.Request, source *setup.Source) error {
	if err := p.Sources.Remove(r.Context(), source.Kind, source.Name, shownVersion(r)); err != nil {
		return p.show(w, r, err)
	}
	return ui.Done(w, r, listPath(source.Kind), "%s has been removed. What it brought is still here.", source.Name)
}

// Package catalogs has the pages that show the catalogue pipelines and run them.
package catalogs

import (
	"cmp"
	"embed"
	"net/http"
	"net/url"
	"strconv"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

//go:embed catalogs.css
var files embed.FS

// Styles is what Steps needs.
var Styles = ui.NewAsset(files, "catalogs.css")

const (
	root     = catalog.PagePath
	pageSize = 100
)

// Pages holds what these pages need.
type Pages struct {
	Catalogs *catalog.Service
}

// Register adds the pages.
func (p Pages) Register(rt *ui.Router) {
	rt.Serve(Styles)
	rt.LinkIf(ui.AdminMenu, "Catalogues", root, auth.Editor, p.Catalogs.IsConfigured)
	rt.Handle("GET "+root, auth.Editor, p.list)
	rt.Handle("GET "+root+"/{name}", auth.Editor, p.about(p.pipeline))
	rt.Handle("GET "+root+"/{name}/why", auth.Editor, p.about(p.why))
	rt.Handle("GET "+root+"/{name}/records", auth.Editor, p.about(p.records))
	rt.Handle("GET "+root+"/{name}/dry-run", auth.Editor, p.about(p.forecast))
	rt.Handle("POST "+root+"/{name}", auth.Editor, p.about(p.run))
	rt.Handle("POST "+root+"/{name}/dry-run", auth.Editor, p.about(p.dryRun))
	rt.Handle("POST "+root+"/{name}/targets/{id}", auth.Editor, p.about(p.resend))
}

// about gives a handler the catalogue that the path names.
func (p Pages) about(handle func(http.ResponseWriter, *http.Request, *catalog.Status) error) ui.Handler {
	return ui.WithNamed("name", p.Catalogs.Status, handle)
}

func whyPath(s *catalog.Status, key string) string {
	return s.Path() + "/why?id=" + url.QueryEscape(key)
}

func dryRunPath(s *catalog.Status) string { return s.Path() + "/dry-run" }

func recordsPath(s *catalog.Status, filter, value string) string {
	return s.Path() + "/records?" + filter + "=" + value
}

func targetPath(s *catalog.Status, t catalog.TargetStatus) string {
	return s.Path() + "/targets/" + t.ID.String()
}

func (p Pages) list(w http.ResponseWriter, r *http.Request) error {
	all, err := p.Catalogs.Statuses(r.Context())
	if err != nil {
		return err
	}
	return ui.Render(w, r, listPage(all))
}

func (p Pages) pipeline(w http.ResponseWriter, r *http.Request, s *catalog.Status) error {
	runs, runsErr := p.Catalogs.Runs(r.Context(), s.Name, chartedRuns)
	classes, err := p.Catalogs.Classes(r.Context(), s.Name)
	forecast, forecastErr := p.Catalogs.LastForecast(r.Context(), s.Name)
	if err := cmp.Or(runsErr, forecastErr, err); err != nil {
		return err
	}
	return ui.Render(w, r, pipelinePage(s, runs, classes, forecast))
}

func (p Pages) why(w http.ResponseWriter, r *http.Request, s *catalog.Status) error {
	trace, err := p.Catalogs.Explain(r.Context(), s.Name, r.FormValue("id"))
	if err != nil {
		return err
	}
	return ui.Render(w, r, whyPage(s, trace))
}

func (p Pages) records(w http.ResponseWriter, r *http.Request, s *catalog.Status) error {
	sel, title := catalog.Selection{Held: r.FormValue("held") != "", Flagged: r.FormValue("flagged") != ""}, lang.Text("Records")
	switch target, err := uuid.Parse(r.FormValue("rejected")); {
	case err == nil:
		sel.RejectedBy, title = &target, "Rejected"
	case sel.Held:
		title = "To be deleted"
	case sel.Flagged:
		title = "Flagged"
	case r.FormValue("class") != "":
		sel.Class, title = new(catalog.Class(r.FormValue("class"))), labels[r.FormValue("class")]
	}
	page, err := p.Catalogs.List(r.Context(), s.Name, sel, pageSize, r.FormValue("after"))
	if err != nil {
		return err
	}
	return ui.Render(w, r, recordsPage(s, title, page, sel.Held))
}

func (p Pages) run(w http.ResponseWriter, r *http.Request, s *catalog.Status) error {
	deletions, _ := strconv.Atoi(r.PostFormValue("deletions"))
	if err := p.Catalogs.Request(r.Context(), s.Name, catalog.RunOptions{Full: r.PostFormValue("force") != "", Deletions: deletions}); err != nil {
		return err
	}
	return ui.Done(w, r, s.Path(), "The run has been asked for.")
}

func (p Pages) dryRun(w http.ResponseWriter, r *http.Request, s *catalog.Status) error {
	if err := p.Catalogs.RenewForecast(r.Context(), s.Name); err != nil {
		return err
	}
	return ui.Redirect(w, r, dryRunPath(s))
}

func (p Pages) forecast(w http.ResponseWriter, r *http.Request, s *catalog.Status) error {
	forecast, err := p.Catalogs.LastForecast(r.Context(), s.Name)
	if err != nil {
		return err
	}
	return ui.Render(w, r, forecastPage(s, forecast))
}

func (p Pages) resend(w http.ResponseWriter, r *http.Request, s *catalog.Status) error {
	id, err := ui.PathID(r)
	if err == nil {
		err = p.Catalogs.Resend(r.Context(), s.Name, id, r.PostFormValue("all") != "")
	}
	if err != nil {
		return err
	}
	return ui.Done(w, r, s.Path(), "The records will be sent again.")
}

package sources

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/shelfwire/shelfwire/internal/intake/setup"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// edit takes a source's form. Its buttons say what to do; htmx asks for the preview alone.
func (p Pages) edit(w http.ResponseWriter, r *http.Request) error {
	ctx, action := r.Context(), r.PostFormValue("do")
	d, refusal := readDraft(ctx, r.PathValue("name"), r.PostForm)
	d.Version = *shownVersion(r)
	switch {
	case ui.IsFragment(r) && action != "suggest":
		d.preview = &preview{problem: refusal}
		if refusal == nil {
			p.preview(ctx, d)
		}
		return ui.Render(w, r, previewFragment(d, action == "load"))
	case refusal != nil:
	case action == "save":
		return p.save(w, r, d)
	case action == "yaml":
		d.asYAML, d.text = true, d.Settings.YAML()
	case action == "form":
		d.asYAML = false
		d.readBack()
	case action == "suggest":
		p.suggest(ctx, d)
		fallthrough
	default:
		p.preview(ctx, d)
	}
	return p.showDraft(w, r, d, refusal)
}

func (p Pages) showDraft(w http.ResponseWriter, r *http.Request, d *draft, refusal error) error {
	var formatsErr, pluginsErr, err error
	d.plugins, pluginsErr = p.Importers.PluginNames()
	d.formats, formatsErr = p.Uploads.Formats()
	d.profiles, err = p.Catalogs.ProfileNames(r.Context())
	if err := cmp.Or(formatsErr, pluginsErr, err); err != nil {
		return err
	}
	return ui.Answer(w, r, refusal, editPage(d))
}

func (p Pages) save(w http.ResponseWriter, r *http.Request, d *draft) error {
	source := d.Source
	source.Name = d.savedName()
	if problem := d.gap(r.Context()); problem != nil {
		return p.showDraft(w, r, d, problem)
	}
	if r.PostForm.Has("date_order") && d.dateOrder() == "" {
		p.preview(r.Context(), d)
		return p.showDraft(w, r, d, ui.Fault(r.Context(), fault.BadInput, "Say whether the day or the month comes first in the dates."))
	}
	cleared, err := p.Sources.Save(r.Context(), source, &d.Version)
	if fault.CodeOf(err) == fault.StaleRevision {
		// Having seen the newer one, the person may save over it; or anew, if it is gone.
		d.newer, _ = p.Sources.Get(r.Context(), d.Name)
		d.Version = cmp.Or(d.newer, &setup.Source{}).Version
	}
	switch path := statusPath(source.Kind, source.Name); {
	case err != nil:
		return p.showDraft(w, r, d, err)
	case len(cleared) > 0:
		return ui.Done(w, r, path, "The source is saved. Its server has changed, so these secrets were cleared: %s.", strings.Join(cleared, ", "))
	default:
		return ui.Done(w, r, path, "The source is saved.")
	}
}

// gap tells in the form's own words of what it lacks most often. It is nil if nothing of that is missing.
func (d *draft) gap(ctx context.Context) error {
	switch {
	case d.asYAML:
	case d.address().Text() == "" && (d.isCatalog() || formatLabels[d.format()] != ""):
		return ui.Fault(ctx, fault.BadInput, "Give the source's address.")
	case d.isMapped() && (d.value("items") == "" || d.value("fields.title") == ""):
		return ui.Fault(ctx, fault.BadInput, "Say where the items are, and which part of each is its title.")
	case !d.isCatalog() && d.Settings.At("channels").Len() == 0:
		return ui.Fault(ctx, fault.BadInput, "Choose at least one channel.")
	}
	return nil
}

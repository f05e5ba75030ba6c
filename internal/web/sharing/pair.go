package sharing

import (
	"cmp"
	"net/http"

	"github.com/a-h/templ"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func (p Pages) showPairing(w http.ResponseWriter, r *http.Request) error {
	hub, err := p.Site.Hub(r.Context())
	if err != nil {
		return err
	}
	return ui.Render(w, r, pairPage(hub, ui.PublicURL(r.Context()), cmp.Or(hub, &site.Hub{}).URL, ""))
}

func (p Pages) pair(w http.ResponseWriter, r *http.Request) error {
	address, code := r.PostFormValue("url"), r.PostFormValue("code")
	hub, refusal := p.Site.Pair(r.Context(), address, code)
	if refusal != nil {
		hub, err := p.Site.Hub(r.Context())
		return ui.Refuse(w, r, cmp.Or(err, refusal), pairPage(hub, ui.PublicURL(r.Context()), address, code))
	}
	return ui.Done(w, r, browsePath, "This site is now paired with %s.", hub.Name)
}

// probe answers AddressField as the administrator leaves it.
func (p Pages) probe(w http.ResponseWriter, r *http.Request) error {
	if r.PostFormValue("url") == "" {
		return ui.Render(w, r, templ.NopComponent)
	}
	probe, err := p.Peers.Probe(r.Context(), r.PostFormValue("url"))
	if err != nil && fault.CodeOf(err) != fault.BadInput {
		return err
	}
	return ui.Render(w, r, probeResult(probe))
}

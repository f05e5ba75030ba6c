package admin

import (
	"cmp"
	"context"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

type overview struct {
	concerns []upkeep.Concern
	recent   []*editorial.Node
	hub      *site.Hub
	hasSites bool
}

// Each text takes the count.
var concernLines = map[upkeep.Kind]struct {
	tone ui.Tone
	text lang.Text
}{
	upkeep.FailingJobs:      {ui.Bad, "%d jobs are failing"},
	upkeep.PurgedOriginals:  {ui.Bad, "%d copies that were edited here are purged on the hub"},
	upkeep.SetAsideNodes:    {ui.Bad, "%d pages could not be taken from the hub"},
	upkeep.StrayCollections: {ui.Warning, "%d followed collections are withdrawn, or differ from the hub's"},
	upkeep.FailedTickets:    {ui.Bad, "%d imports have failed lately"},
	upkeep.FailedBatches:    {ui.Bad, "%d importer batches are failing"},
	upkeep.StoppedCatalogs:  {ui.Bad, "%d catalogues are held or failing"},
	upkeep.FailingLookups:   {ui.Warning, "%d catalogues get no new availability"},
	upkeep.RejectedRecords:  {ui.Warning, "%d catalogue records were rejected by a target"},
	upkeep.SilentSites:      {ui.Warning, "%d sites have gone silent"},
	upkeep.WaitingReviews:   {ui.Warning, "%d submissions wait for review"},
	upkeep.TurnedDown:       {ui.Warning, "%d submissions were turned down"},
	upkeep.UnfitForDrupal:   {ui.Warning, "%d pages have paragraphs that Drupal sites do not get"},
	upkeep.DraftCopies:      {ui.Neutral, "%d pages from the hub are not published here"},
}

func (o overview) say(ctx context.Context, c upkeep.Concern) (ui.Tone, string) {
	switch c.Kind {
	case upkeep.HubTrouble:
		return ui.Bad, *cmp.Or(o.hub.Progress.LastError, new(""))
	case upkeep.FailingBackups:
		return ui.Bad, lang.T(ctx, "A backup has failed, or is late")
	case upkeep.FailingCertificate:
		return ui.Bad, lang.T(ctx, "This server's certificate is missing, or is about to expire")
	case upkeep.OtherProfile:
		return ui.Bad, lang.T(ctx, "No MARC is converted, since the Argot profile is not that of the stored records. shelfwire doctor says what to do")
	case upkeep.FailingIndex:
		return ui.Bad, lang.T(ctx, "The search index cannot be kept up to date. The server's log says why")
	case upkeep.FrozenWriter:
		return ui.Warning, lang.T(ctx, "A process froze while it was writing, and was cut off. shelfwire doctor says where")
	case upkeep.UnlikeProcesses:
		return ui.Bad, lang.T(ctx, "A process lacks importers, plugins or files that the others have. shelfwire doctor names it")
	}
	return concernLines[c.Kind].tone, lang.T(ctx, concernLines[c.Kind].text, c.Count)
}

func (p Pages) dashboard(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	concerns, concernsErr := p.Upkeep.Concerns(ctx)
	recent, recentErr := p.Content.Nodes(ctx, editorial.ListQuery{Order: store.Latest, First: 8})
	hub, hubErr := p.Site.Hub(ctx)
	if err := cmp.Or(concernsErr, recentErr, hubErr); err != nil {
		return err
	}
	return ui.Render(w, r, dashboardPage(overview{concerns: concerns, recent: recent.Items, hub: hub, hasSites: p.Accounts.HasSites(ctx)}))
}

package admin

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/federation"
	"github.com/shelfwire/shelfwire/internal/review"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

type overview struct {
	concerns []ui.Concern
	recent   []*editorial.Node
	hub      *federation.Hub
	hasSites bool
}

var toneOrder = []ui.Tone{ui.Bad, ui.Warning, ui.Neutral, ui.Good}

func (p Pages) dashboard(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	o := overview{hasSites: p.Accounts.HasSites(ctx)}
	for _, look := range slices.Concat([]ui.Lookout{p.lookAtHub, p.lookAtQueues, p.lookAtReview, p.lookAtSites, p.lookAtDrupal}, p.Lookouts) {
		concerns, err := look(ctx)
		if err != nil {
			return err
		}
		o.concerns = append(o.concerns, concerns...)
	}
	slices.SortStableFunc(o.concerns, func(a, b ui.Concern) int { return slices.Index(toneOrder, a.Tone) - slices.Index(toneOrder, b.Tone) })

	recent, recentErr := p.Content.Nodes(ctx, editorial.ListQuery{Order: store.Latest, First: 8})
	hub, hubErr := p.Site.Hub(ctx)
	if err := cmp.Or(recentErr, hubErr); err != nil {
		return err
	}
	o.recent, o.hub = recent.Nodes, hub
	return ui.Render(w, r, dashboardPage(o))
}

func (p Pages) lookAtHub(ctx context.Context) (concerns []ui.Concern, err error) {
	hub, err := p.Site.Hub(ctx)
	if hub == nil {
		return nil, err
	}
	if hub.Progress.LastError != nil {
		concerns = append(concerns, ui.Concern{Tone: ui.Bad, Text: *hub.Progress.LastError, Path: "/admin/bnf/subscriptions"})
	}
	setAside, setAsideErr := p.Site.SetAside(ctx, 0, "")
	turnedDown, pushErr := p.Site.CountTurnedDown(ctx)
	drafts, draftsErr := p.Content.CountNodes(ctx, editorial.ListQuery{NodeFilter: store.NodeFilter{Status: new(false), SyncState: new(content.Following)}})
	return slices.Concat(concerns,
		ui.Counted(ctx, setAside.TotalCount, ui.Bad, "%d pages could not be taken from the hub", queuesPath),
		ui.Counted(ctx, turnedDown, ui.Warning, "%d submissions were turned down", "/admin/bnf/pushes"),
		ui.Counted(ctx, drafts, ui.Neutral, "%d pages from the hub are not published here", draftCopiesPath),
	), cmp.Or(setAsideErr, pushErr, draftsErr)
}

func (p Pages) lookAtQueues(ctx context.Context) ([]ui.Concern, error) {
	failures, err := p.Queues.Failures(ctx)
	return ui.Counted(ctx, len(failures), ui.Bad, "%d jobs are failing", queuesPath), err
}

func (p Pages) lookAtReview(ctx context.Context) ([]ui.Concern, error) {
	waiting, err := p.Review.Submissions(ctx, new(review.Waiting), 0, "")
	return ui.Counted(ctx, waiting.Total, ui.Warning, "%d submissions wait for review", "/admin/review"), err
}

func (p Pages) lookAtSites(ctx context.Context) ([]ui.Concern, error) {
	if !auth.From(ctx).Is(auth.Admin) {
		return nil, nil
	}
	sites, err := p.Accounts.Sites(ctx)
	silent := slices.DeleteFunc(sites, func(s *ent.Site) bool { return !auth.Silent(s) })
	return ui.Counted(ctx, len(silent), ui.Warning, "%d sites have gone silent", sitesPath), err
}

// lookAtDrupal leaves out events, which nobody can do anything about.
func (p Pages) lookAtDrupal(ctx context.Context) ([]ui.Concern, error) {
	if enabled, err := p.Accounts.BNFEnabled(ctx); !enabled {
		return nil, err
	}
	types := slices.DeleteFunc(content.NodeTypes(), func(name string) bool { return name == new(content.Event).TypeName() })
	unfit, err := p.Content.CountNodes(ctx, editorial.ListQuery{NodeFilter: store.NodeFilter{Status: new(true), FitsBNF: new(false), Types: types}})
	return ui.Counted(ctx, unfit, ui.Warning, "%d pages cannot be received by Drupal sites", unfitPath), err
}

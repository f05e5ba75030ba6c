package editorial

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/holding"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Holding is a site's word on its copy of one node.
type Holding struct {
	ID uuid.UUID
	// Held is false once the site has deleted the copy.
	Held, Following, Published bool
}

// ReportHoldings records what the calling site says of its copies. With reset, what it said before is forgotten.
func (s *Service) ReportHoldings(ctx context.Context, holdings []Holding, reset bool) error {
	siteID, err := auth.RequireSite(ctx)
	if err := cmp.Or(err, CheckPageSize("The number of holdings", len(holdings))); err != nil {
		return err
	}
	latest := make(map[uuid.UUID]Holding, len(holdings))
	for _, h := range holdings {
		latest[h.ID] = h
	}
	ids := slices.Collect(maps.Keys(latest))
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		outdated := tx.Holding.Delete().Where(holding.SiteID(siteID))
		if !reset {
			outdated.Where(holding.NodeIDIn(ids...))
		}
		if _, err := outdated.Exec(ctx); err != nil {
			return err
		}
		known, err := tx.Node.Query().Where(node.IDIn(ids...)).IDs(ctx)
		if err != nil {
			return err
		}
		known = slices.DeleteFunc(known, func(id uuid.UUID) bool { return !latest[id].Held })
		return tx.Holding.MapCreateBulk(known, func(row *ent.HoldingCreate, i int) {
			h := latest[known[i]]
			row.SetNodeID(h.ID).SetSiteID(siteID).SetFollowing(h.Following).SetPublished(h.Published)
		}).Exec(ctx)
	})
}

// A Holder is a site that has a copy of a node.
type Holder struct {
	Name, URL            string
	Following, Published bool
}

// Holders lists, by name, the sites that have said that they hold a node.
func (s *Service) Holders(ctx context.Context, id uuid.UUID) (holders []Holder, err error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	rows, err := store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Holding, error) {
		return r.Holding.Query().Where(holding.NodeID(id)).WithSite().Order(holding.BySiteField(site.FieldFoldedName)).All(ctx)
	})
	for _, row := range rows {
		holders = append(holders, Holder{Name: row.Edges.Site.Name, URL: row.Edges.Site.URL, Following: row.Following, Published: row.Published})
	}
	return holders, err
}

package store

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/holding"
	"github.com/shelfwire/shelfwire/ent/site"
)

// A Holding is a site's word on its copy of one node.
type Holding struct {
	ID uuid.UUID
	// Held is false once the site has deleted the copy.
	Held, Following, Published bool
}

// SaveHoldings records what a site says of its copies, of which the last word counts. Unknown
// nodes are passed over. With reset, what the site said before is forgotten.
func (tx *Tx) SaveHoldings(ctx context.Context, siteID uuid.UUID, holdings []Holding, reset bool) error {
	latest := make(map[uuid.UUID]Holding, len(holdings))
	for _, h := range holdings {
		latest[h.ID] = h
	}
	keys, err := tx.rowKeys(ctx, slices.Collect(maps.Keys(latest)))
	if err != nil {
		return err
	}
	outdated := tx.Holding.Delete().Where(holding.SiteID(siteID))
	if !reset {
		outdated.Where(holding.NodeIDIn(slices.Collect(maps.Values(keys))...))
	}
	if _, err := outdated.Exec(ctx); err != nil {
		return err
	}
	held := slices.DeleteFunc(slices.Collect(maps.Keys(keys)), func(id uuid.UUID) bool { return !latest[id].Held })
	return UpsertEach(ctx, &tx.Reader, holding.Table, held, func(id uuid.UUID) Row {
		return Row{
			Key(holding.FieldNodeID, keys[id]), Key(holding.FieldSiteID, siteID),
			Set(holding.FieldFollowing, latest[id].Following), Set(holding.FieldPublished, latest[id].Published),
		}
	})
}

// A Holder is a site that has a copy of a node.
type Holder struct {
	Name, URL            string
	Following, Published bool
}

// Holders lists, by name, the sites that have said that they hold a node.
func (r *Reader) Holders(ctx context.Context, id uuid.UUID) (holders []Holder, err error) {
	rows, err := r.Holding.Query().Where(ofNodes(id)).WithSite().Order(holding.BySiteField(site.FieldFoldedName)).All(ctx)
	for _, row := range rows {
		holders = append(holders, Holder{Name: row.Edges.Site.Name, URL: row.Edges.Site.URL, Following: row.Following, Published: row.Published})
	}
	return holders, err
}

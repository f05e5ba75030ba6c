package editorial

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// ReportHoldings records what the calling site says of its copies. With reset, what it said before is forgotten.
func (s *Service) ReportHoldings(ctx context.Context, holdings []store.Holding, reset bool) error {
	siteID, err := auth.RequireSite(ctx)
	if err := cmp.Or(err, store.CheckPageSize("The number of holdings", len(holdings))); err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error { return tx.SaveHoldings(ctx, siteID, holdings, reset) })
}

// Holders lists, by name, the sites that have said that they hold a node.
func (s *Service) Holders(ctx context.Context, id uuid.UUID) ([]store.Holder, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) ([]store.Holder, error) { return r.Holders(ctx, id) })
}

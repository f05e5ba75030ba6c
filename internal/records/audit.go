package records

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// auditChanges gives each change in who may read a collection an entry of its own.
func auditChanges(ctx context.Context, tx *store.Tx, before, c *store.Collection) error {
	if c.Name != before.Name || c.Description != before.Description || c.License != before.License {
		auth.Audit(ctx, tx, "collection.changed", c.ID, c.Name)
	}
	if c.Public != before.Public {
		AuditVisibility(ctx, tx, c)
	}
	if c.OwnerID != before.OwnerID {
		auth.AuditDetail(ctx, tx, "collection.handed_over", c.ID, c.Name, c.Owner)
	}
	if slices.Equal(c.SharedWith, before.SharedWith) {
		return nil
	}
	names, err := tx.Site.Query().Where(site.IDIn(c.SharedWith...)).Order(site.ByFoldedName()).Select(site.FieldName).Strings(ctx)
	auth.AuditDetail(ctx, tx, "collection.shared", c.ID, c.Name, strings.Join(names, ", "))
	return err
}

// AuditVisibility records that the caller has made a collection public or private.
func AuditVisibility(ctx context.Context, tx *store.Tx, c *store.Collection) {
	if c.Public {
		auth.Audit(ctx, tx, "collection.made_public", c.ID, c.Name)
	} else {
		auth.Audit(ctx, tx, "collection.made_private", c.ID, c.Name)
	}
}

// Audited passes on the records of an export in a format. Before the first of each
// collection that shows what a visitor may not see, it says so in the audit trail.
func (s *Service) Audited(ctx context.Context, format string, exported iter.Seq2[*Record, error]) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		audited := map[uuid.UUID]bool{}
		for r, err := range exported {
			if err == nil && !audited[r.Collection.ID] && (!r.Collection.Public || string(r.BibJSON) != r.public) {
				audited[r.Collection.ID] = true
				err = auth.AuditAccess(ctx, s.store, "export.records", r.Collection.ID, r.Collection.Name, format)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

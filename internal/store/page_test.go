package store_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/auditentry"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// wantEachOnce reads a list two at a time.
func wantEachOnce[T any](t *testing.T, name string, count int, read func(first int, after string) (store.Page[T], error), compare func(a, b T) int) {
	t.Helper()
	var all []T
	for item, err := range store.AllPages(func(after string) (store.Page[T], error) { return read(2, after) }) {
		hubtest.Must(t, err)
		if len(all) > 0 && compare(all[len(all)-1], item) >= 0 {
			t.Fatalf("%s: item %d is repeated or out of order", name, len(all))
		}
		all = append(all, item)
	}
	if page, _ := read(0, ""); len(all) != count || page.Total != count {
		t.Errorf("%s: the pages have %d items and a total of %d, want %d", name, len(all), page.Total, count)
	}
	if _, err := read(2, "page 2"); err == nil || fault.CodeOf(err) != fault.BadInput {
		t.Errorf("%s: a made-up cursor gave %v", name, err)
	}
	if _, err := read(store.MaxPageSize+1, ""); err == nil || fault.CodeOf(err) != fault.LimitExceeded {
		t.Errorf("%s: too large a page gave %v", name, err)
	}
}

func TestEachOrderGivesEachRowOnce(t *testing.T) {
	const count = 5
	ctx, noon := t.Context(), time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	hubtest.Must(t, hubtest.NewHub(t).Store.InTx(ctx, func(tx *store.Tx) error {
		for i := range count {
			// Three share a time, so that a page ends among them.
			at := noon.Add(time.Duration(max(i, 2)) * time.Second)
			tx.Collection.Create().SetName("n").SetNameSlug("n").SetOwner("o").SetOwnerID(uuid.Nil).SetCreatedAt(at).ExecX(ctx)
			tx.AuditEntry.Create().SetActor("pager").SetRole("admin").SetAction("tried").SetSubject("s").ExecX(ctx)
		}
		collections := func(order store.Order[*ent.Collection]) func(int, string) (store.Page[*ent.Collection], error) {
			return func(first int, after string) (store.Page[*ent.Collection], error) {
				return store.ReadCountedPage(ctx, tx.Collection.Query(), order, first, after)
			}
		}
		entries := func(first int, after string) (store.Page[*ent.AuditEntry], error) {
			order := store.ByID(func(e *ent.AuditEntry) int { return e.ID })
			return store.ReadCountedPage(ctx, tx.AuditEntry.Query().Where(auditentry.Actor("pager")), order, first, after)
		}
		byUUID := collections(store.ByUUID(func(c *ent.Collection) uuid.UUID { return c.ID }))
		newest := collections(store.NewestFirst(collection.FieldCreatedAt, time.Microsecond, func(c *ent.Collection) (time.Time, uuid.UUID) { return c.CreatedAt, c.ID }))
		compareIDs := func(a, b *ent.Collection) int { return slices.Compare(a.ID[:], b.ID[:]) }

		wantEachOnce(t, "ByID", count, entries, func(a, b *ent.AuditEntry) int { return a.ID - b.ID })
		wantEachOnce(t, "ByUUID", count, byUUID, compareIDs)
		wantEachOnce(t, "NewestFirst", count, newest, func(a, b *ent.Collection) int { return 2*b.CreatedAt.Compare(a.CreatedAt) + compareIDs(b, a) })

		firstEntry, _ := entries(1, "")
		firstCollection, _ := byUUID(1, "")
		laterEntries, _ := entries(count, strconv.Itoa(firstEntry.Items[0].ID))
		laterCollections, _ := byUUID(count, firstCollection.Items[0].ID.String())
		if len(laterEntries.Items) != count-1 || len(laterCollections.Items) != count-1 {
			t.Errorf("the first release's cursors gave %d and %d rows, want %d", len(laterEntries.Items), len(laterCollections.Items), count-1)
		}
		return nil
	}))
}

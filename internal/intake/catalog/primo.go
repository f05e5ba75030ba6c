package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/ent/primoid"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/harvester"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// physicalPrefix begins the Primo ids of physical inventory.
const physicalPrefix = "21"

func (r *runner) readPrimo(ctx context.Context) error {
	files, err := unreadFiles(r.Primo.DropFolder, r.state.PrimoFiles)
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := r.readPrimoFile(ctx, f); err != nil {
			return err
		}
	}
	if !r.state.HasPrimo {
		return holdf("No Primo ids have been read yet from files named %s in %s. Run Alma's Primo publishing job, or check primo.dir and primo.pattern.",
			r.Primo.Pattern, r.Primo.Dir)
	}
	return nil
}

// A primoLink gives a Primo id to an MMS ID, or without one takes it away.
type primoLink struct {
	number, mmsID string
	err           error
}

func (r *runner) readPrimoFile(ctx context.Context, f publishedFile) error {
	var usable, linked int
	var firstErr error
	err := f.read(ctx, func(items []harvester.Item) error {
		owners := map[string]string{}
		for _, link := range parallel.Map(items, r.primoLinkOf) {
			firstErr = cmp.Or(firstErr, link.err)
			if link.err != nil {
				r.reject("In %s, %s.", f.name, link.err)
				continue
			}
			owners[link.number] = link.mmsID
			usable++
			if link.mmsID != "" {
				linked++
			}
		}
		r.step.add(CountIDs, len(owners))
		return r.commit(ctx, func(tx *store.Tx) error { return r.savePrimoIDs(ctx, tx, owners) })
	})
	switch {
	case err != nil:
		return err
	case firstErr != nil && linked == 0:
		return holdf("%s gives no ids: %s. Check primo.mms_id and primo.id_prefix.", f.path, firstErr)
	}
	r.state.HasPrimo = r.state.HasPrimo || usable > 0
	return r.markRead(ctx, &r.state.PrimoFiles, f)
}

var lastDigits = regexp.MustCompile(`\d+$`)

func (c *Catalog) primoLinkOf(item harvester.Item) (link primoLink) {
	link.number = lastDigits.FindString(item.Identifier)
	if c.Primo.IDPrefix != "" {
		_, link.number, _ = strings.Cut(item.Identifier, string(c.Primo.IDPrefix))
	}
	if link.number == "" || len(link.number) > maxKeyLength {
		link.err = fmt.Errorf("the identifier %.80q has no Primo id", item.Identifier)
	}
	if item.IsDeleted || link.err != nil {
		return link
	}
	if record, err := parseMARC(item.Metadata); err == nil {
		for _, value := range valuesAt(record, string(c.Primo.MMSID)) {
			if number := lastDigits.FindString(value); len(number) <= maxKeyLength && (link.mmsID == "" || isMMSID(number) && !isMMSID(link.mmsID)) {
				link.mmsID = number
			}
		}
	}
	if link.mmsID == "" {
		link.err = fmt.Errorf("the record %s has no MMS ID in %s", link.number, c.Primo.MMSID)
	}
	return link
}

// savePrimoIDs takes each id's MMS ID. A record whose ids change is looked up again.
func (r *runner) savePrimoIDs(ctx context.Context, tx *store.Tx, owners map[string]string) error {
	stored, err := tx.PrimoID.Query().Where(primoid.CatalogID(r.id), primoid.NumberIn(slices.Collect(maps.Keys(owners))...)).All(ctx)
	if err != nil {
		return err
	}
	var outdated []int
	var affected []string
	for _, row := range stored {
		if owners[row.Number] == row.MmsID {
			delete(owners, row.Number)
		} else {
			outdated = append(outdated, row.ID)
			affected = append(affected, row.MmsID)
		}
	}
	var additions []*ent.PrimoIDCreate
	for _, number := range slices.Sorted(maps.Keys(owners)) {
		if owner := owners[number]; owner != "" {
			additions = append(additions, tx.PrimoID.Create().SetCatalogID(r.id).SetNumber(number).SetMmsID(owner))
			affected = append(affected, owner)
		}
	}
	if _, err := tx.PrimoID.Delete().Where(primoid.IDIn(outdated...)).Exec(ctx); err != nil {
		return err
	}
	if err := tx.PrimoID.CreateBulk(additions...).Exec(ctx); err != nil || r.Availability == nil {
		return err
	}
	return tx.Entry.Update().Where(entry.CatalogID(r.id), entry.KeyIn(affected...), entry.ClassIn(string(Physical), string(Unsorted))).SetLookupDue(0).Exec(ctx)
}

// primoIDs gives the ids of each MMS ID, in order.
func (c *Catalog) primoIDs(ctx context.Context, r *store.Reader, mmsIDs ...string) (map[string][]string, error) {
	rows, err := r.PrimoID.Query().Where(primoid.CatalogID(c.id), primoid.MmsIDIn(mmsIDs...)).All(ctx)
	ids := map[string][]string{}
	for _, row := range rows {
		ids[row.MmsID] = append(ids[row.MmsID], row.Number)
	}
	for _, numbers := range ids {
		slices.Sort(numbers)
	}
	return ids, err
}

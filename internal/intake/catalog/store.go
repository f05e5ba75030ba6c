package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/availability"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A convertedEntry is an entry with its record for the collection. Without a draft or an error, the record is to be removed.
type convertedEntry struct {
	*ent.Entry
	draft   *records.Draft
	argotID string
	err     error
}

func (r *runner) converter() argot.Converter {
	return argot.Converter{Profile: r.profile, AsOf: r.options.Now()}
}

func (r *runner) convert(e entryXML) convertedEntry {
	record, _, err := e.record()
	if err != nil {
		return convertedEntry{Entry: e.Entry, err: err}
	}
	defer record.Release()
	availability.Write(record, r.profile.Fields, answersOf(e.Entry))
	c := r.draft(record)
	c.Entry = e.Entry
	return c
}

func (r *runner) draft(record *marc.Record) (c convertedEntry) {
	c.draft, c.argotID, c.err = records.DraftMARC(record, r.converter())
	if len(c.argotID) > 2*maxKeyLength {
		c.err = fmt.Errorf("its 001 is longer than %d characters", 2*maxKeyLength)
	}
	return c
}

// storeAll makes the deletions first, since they may free an id. If they are held, the rest is stored all the same.
// It ends when the records can be found.
func (r *runner) storeAll(ctx context.Context) error {
	held := r.storeDeletions(ctx)
	if held != nil && !errors.As(held, new(hold)) {
		return held
	}
	if err := r.storeStage(ctx, toStore, r.convert); err != nil {
		return err
	}
	return held
}

func (r *runner) storeStage(ctx context.Context, stage int, prepare func(entryXML) convertedEntry, where ...predicate.Entry) error {
	return r.search.Alongside(ctx, func() error {
		return workStage(ctx, r, stage, prepare, func(batch []convertedEntry) error {
			return r.commit(ctx, func(tx *store.Tx) error { return r.save(ctx, tx, batch) })
		}, where...)
	})
}

// plan sets aside what cannot be stored, and gives the rest with a write for each.
func (r *runner) plan(ctx context.Context, db *store.Reader, step *Step, batch []convertedEntry, holders map[string]string) ([]convertedEntry, []store.RecordWrite, error) {
	var fit []convertedEntry
	var wantedRecords []records.MirrorRecord
	for _, c := range batch {
		switch holder := cmp.Or(holders[c.argotID], c.Key); {
		case c.err != nil:
			c.Note = c.err.Error()
			setClass(c.Entry, Unreadable)
		case c.draft != nil && holder != c.Key:
			c.Note = fmt.Sprintf("%s has the same id, %s", holder, c.argotID)
			setClass(c.Entry, Duplicate)
		default:
			holders[c.argotID] = c.Key
			fit = append(fit, c)
			wantedRecords = append(wantedRecords, records.MirrorRecord{Key: c.Key, Stored: c.RecordID, Draft: c.draft})
			continue
		}
		step.add(CountRejected, 1)
		r.reject("Record %s cannot be stored: %s.", c.Key, c.Note)
	}
	writes, err := records.PlanMirror(ctx, db, r.collectionID, r.ticketID, r.converter(), wantedRecords)
	for i, w := range writes {
		switch c := fit[i]; {
		case c.draft == nil:
			step.add(CountRemoved, 1)
			r.logDeletion(ctx, c.Entry, "is deleted")
		case w.New == nil:
			step.add(CountUnchanged, 1)
		case c.Live:
			step.add(CountChanged, 1)
		default:
			step.add(CountAdded, 1)
		}
	}
	return fit, writes, err
}

func argotIDs(batch []convertedEntry) []string {
	ids := make([]string, len(batch))
	for i, c := range batch {
		ids[i] = c.argotID
	}
	return ids
}

// holdersOf gives the key of the record in the collection that has each Argot id.
func (c *Catalog) holdersOf(ctx context.Context, db *store.Reader, ids []string) (map[string]string, error) {
	holders := map[string]string{}
	return holders, store.InBatches(ids, func(ids []string) error {
		rows, err := c.entries(db).Where(entry.ArgotIDIn(ids...), entry.ArgotIDNotNil(), entry.Live(true)).Select(entry.FieldKey, entry.FieldArgotID).All(ctx)
		for _, row := range rows {
			holders[*row.ArgotID] = row.Key
		}
		return err
	})
}

func (r *runner) save(ctx context.Context, tx *store.Tx, batch []convertedEntry) error {
	holders, err := r.holdersOf(ctx, &tx.Reader, argotIDs(batch))
	if err != nil {
		return err
	}
	if err := r.saveRecords(ctx, tx, r.step, batch, holders); err != nil {
		return err
	}
	return saveEntries(ctx, tx, entriesOf(batch))
}

func entriesOf(batch []convertedEntry) []*ent.Entry {
	entries := make([]*ent.Entry, len(batch))
	for i, c := range batch {
		entries[i] = c.Entry
	}
	return entries
}

// saveRecords changes the entries, and does not save them.
func (r *runner) saveRecords(ctx context.Context, tx *store.Tx, step *Step, batch []convertedEntry, holders map[string]string) error {
	fit, writes, err := r.plan(ctx, &tx.Reader, step, batch, holders)
	if err == nil {
		err = records.SaveMirror(ctx, tx, r.collectionID, writes)
	}
	if err != nil {
		return err
	}
	for i, c := range fit {
		c.Stage, c.Live = nil, c.draft != nil
		if !c.Live {
			continue
		}
		if c.ArgotID != nil && *c.ArgotID != c.argotID && !slices.Contains(formerIDs(c.Entry), *c.ArgotID) {
			c.FormerIds += *c.ArgotID + "\n"
		}
		c.ArgotID, c.RecordID = &c.argotID, &cmp.Or(writes[i].New, writes[i].Old).ID
	}
	return nil
}

func formerIDs(e *ent.Entry) []string {
	return strings.FieldsFunc(e.FormerIds, func(c rune) bool { return c == '\n' })
}

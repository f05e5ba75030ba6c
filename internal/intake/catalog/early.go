package catalog

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/harvester"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A harvest takes each record as far as it can go while its XML is at hand, and commits that with
// the page. So most records are read once, and their entries written once. One that waits for its
// availability is stored between the look-ups. Whatever needs a decision, such as a deletion or
// an id that another record has, waits for its own step.

// earlyWork is what was made of a record before its page is committed.
type earlyWork struct {
	verdict
	// converted has no entry yet. It has no draft if the record is not to be stored early.
	converted convertedEntry
}

// storesEarly does not hold without Primo's ids, when nothing is added or changed.
func (r *runner) storesEarly() bool { return r.dryRun == nil && !r.lacksPrimo }

// indexingEarly has the search index follow what a step stores early.
func (r *runner) indexingEarly(ctx context.Context, step func() error) error {
	if !r.storesEarly() {
		return step()
	}
	return r.search.Alongside(ctx, step)
}

// readItems makes harvested records on all cores, and does the early work on those that are new or changed.
// Unless they are the latest that the source has, it only sorts them.
func (r *runner) readItems(ctx context.Context, items []harvester.Item, sent time.Time, areLatest bool) ([]harvestedRecord, error) {
	keys, size := make([]string, len(items)), 0
	for i, item := range items {
		keys[i] = keyOf(item.Identifier)
		size += len(item.Metadata)
	}
	known, err := store.View(ctx, r.store, func(db *store.Reader) (map[string]*ent.Entry, error) { return r.entriesByKey(ctx, db, keys) })
	if err != nil {
		return nil, err
	}
	// The records of a very large page would not fit in memory, nor in one commit.
	converts := areLatest && r.storesEarly() && size <= 2*store.MaxBatchBytes
	return parallel.Map(items, func(item harvester.Item) harvestedRecord {
		h := harvestedRecordOf(item, sent)
		isKnown := known[h.key] != nil && bytes.Equal(known[h.key].Digest, h.digest)
		if r.dryRun == nil && !isKnown && h.withdrawn == "" && h.problem == nil {
			h.early = r.workEarly(h.key, item.Metadata, converts)
		}
		return h
	}), nil
}

func (r *runner) workEarly(key string, xml []byte, converts bool) *earlyWork {
	record, isMARC, err := parseRecord(key, xml)
	if err != nil {
		return nil // sorting reports it
	}
	defer record.Release()
	work := &earlyWork{verdict: r.judge(record, isMARC)}
	if converts && work.class.IsKept() && !r.looksUp(work.verdict) {
		work.converted = r.draft(record)
	}
	return work
}

// saveEarly sorts the new versions that have early work, and stores those that nothing stands in
// the way of. It changes their entries, and leaves it to the caller to save them.
func (r *runner) saveEarly(ctx context.Context, tx *store.Tx, versions []newVersion) (added []*ent.Entry, err error) {
	var sorted []*ent.Entry
	var batch []convertedEntry
	isSeen := map[*ent.Entry]bool{}
	for _, v := range slices.Backward(versions) { // of two in one page, the last counts
		if !isSeen[v.Entry] && v.early != nil {
			sorted = append(sorted, r.sortAs(v.Entry, v.early.verdict))
			if c := v.early.converted; c.draft != nil {
				c.Entry = v.Entry
				batch = append(batch, c)
			}
		}
		isSeen[v.Entry] = true
	}
	if sorted == nil {
		return nil, nil
	}
	slices.Reverse(sorted)
	slices.Reverse(batch)
	r.noteSorted(ctx, r.stepAhead(StepSort), sorted)
	return r.saveUncontested(ctx, tx, batch)
}

// saveUncontested stores the records that could be converted, and whose ids are free or their own.
// It changes their entries, and gives those that were not in the collection.
func (r *runner) saveUncontested(ctx context.Context, tx *store.Tx, batch []convertedEntry) (added []*ent.Entry, err error) {
	batch = slices.DeleteFunc(batch, func(c convertedEntry) bool { return c.err != nil })
	if len(batch) == 0 {
		return nil, nil
	}
	holders, err := r.holdersOf(ctx, &tx.Reader, argotIDs(batch))
	if err != nil {
		return nil, err
	}
	batch = slices.DeleteFunc(batch, func(c convertedEntry) bool {
		if holders[c.argotID] == "" {
			holders[c.argotID] = c.Key
		}
		return holders[c.argotID] != c.Key
	})
	for _, c := range batch {
		if !c.Live {
			added = append(added, c.Entry)
		}
	}
	return added, r.saveRecords(ctx, tx, r.stepAhead(StepStore), batch, holders)
}

// storeLookedUp stores early those of some entries that wait for it.
func (r *runner) storeLookedUp(ctx context.Context, ids []int64) error {
	return workStage(ctx, r, toStore, r.convert, func(batch []convertedEntry) error {
		entries := entriesOf(batch)
		return r.commit(ctx, func(tx *store.Tx) error {
			if _, err := r.saveUncontested(ctx, tx, batch); err != nil {
				return err
			}
			return saveEntries(ctx, tx, entries)
		})
	}, entry.IDIn(ids...))
}

// stepAhead gives a later step, which gets the counts of what is done early.
func (r *runner) stepAhead(name StepName) *Step {
	step := stepNamed(r.steps, name)
	if !slices.Contains(r.steps, step) {
		r.steps = append(r.steps, step)
	}
	step.Unfinished = true
	return step
}

package catalog

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/harvester"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxKeyLength keeps a key within what an index takes.
const maxKeyLength = 500

// A harvestedRecord is one record as the source sent it, or the notice that it was deleted.
type harvestedRecord struct {
	key   string
	stamp int64
	// withdrawn is Deleted or Missing for a record that is gone, and otherwise empty.
	withdrawn      Class
	digest, packed []byte
	problem        error
	wasCleaned     bool
	// early is nil for a record that is left to the later steps.
	early *earlyWork
}

var errNoMetadata = errors.New("it has no metadata")

// harvestedRecordOf takes the time of the reply or the file for an item without a datestamp.
func harvestedRecordOf(item harvester.Item, sent time.Time) harvestedRecord {
	record := harvestedRecord{key: keyOf(item.Identifier), stamp: cmp.Or(item.Datestamp, sent).Unix(), problem: item.Problem, wasCleaned: item.WasCleaned}
	if item.Identifier == "" {
		if parsed, err := parseMARC(item.Metadata); err == nil {
			record.key = parsed.ID()
		}
	}
	if item.IsDeleted {
		record.withdrawn = Deleted
		return record
	}
	if item.Metadata == nil {
		record.problem = cmp.Or(record.problem, errNoMetadata)
	}
	sum := sha256.Sum256(item.Metadata) // stored digests are compared with it
	record.digest, record.packed = sum[:16], pack(item.Metadata)
	return record
}

// A mergeResult is what some harvested records do to the entries.
type mergeResult struct {
	// all has the entry of each record, and written those that change.
	all, written []*ent.Entry
	// newVersions has the entries whose content is new, with that content.
	newVersions []newVersion
}

type newVersion struct {
	entryXML
	early *earlyWork
}

func (r *runner) merge(ctx context.Context, db *store.Reader, harvested []harvestedRecord) (result mergeResult, err error) {
	keys := make([]string, len(harvested))
	for i, record := range harvested {
		keys[i] = record.key
	}
	entries, err := r.entriesByKey(ctx, db, keys)
	if err != nil {
		return result, err
	}
	for _, record := range harvested {
		if record.key == "" || len(record.key) > maxKeyLength {
			r.reject("A record has neither an identifier nor a 001 of up to %d characters.", maxKeyLength)
			continue
		}
		e, isKnown := entries[record.key]
		if !isKnown {
			e = &ent.Entry{CatalogID: r.id, Key: record.key, Datestamp: record.stamp}
			entries[record.key] = e
		}
		result.all = append(result.all, e)
		// A missing record that is now deleted has changed, though it has no content either way.
		isSame := isKnown && bytes.Equal(e.Digest, record.digest) && (Class(e.Class) != Missing || record.withdrawn != Deleted)
		// A record that the source lists again is back, whatever its datestamp.
		if record.stamp < e.Datestamp && Class(e.Class) != Missing || record.stamp == e.Datestamp && isSame {
			continue
		}
		e.Datestamp = record.stamp
		result.written = append(result.written, e)
		if !isSame {
			r.setVersion(e, record)
			result.newVersions = append(result.newVersions, newVersion{entryXML{e, record.packed}, record.early})
		}
	}
	r.step.add(CountNew, len(result.newVersions))
	return result, nil
}

func (r *runner) setVersion(e *ent.Entry, record harvestedRecord) {
	e.Digest = record.digest
	e.Harvested = r.options.Now().Unix()
	e.Stage = new(toSort)
	e.Class = string(cmp.Or(record.withdrawn, Waiting))
	e.Note = ""
	e.LookupDue = nil
	if record.problem != nil {
		e.Note = record.problem.Error()
	}
	if record.wasCleaned {
		r.warn("%s had characters that XML forbids, which were left out.", e.Key)
	}
}

// saveHarvested commits records together with what advance does to the checkpoint. advance is
// given their entries, and may be nil.
func (r *runner) saveHarvested(ctx context.Context, harvested []harvestedRecord, advance func(all []*ent.Entry)) error {
	apply := func(db *store.Reader, keep func(mergeResult) error) error {
		result, err := r.merge(ctx, db, harvested)
		if err == nil {
			err = keep(result)
		}
		if err == nil && advance != nil {
			advance(result.all)
		}
		return err
	}
	if r.dryRun != nil {
		return r.store.Read(ctx, func(db *store.Reader) error {
			return apply(db, func(result mergeResult) error {
				withXML := make([]entryXML, len(result.newVersions))
				for i, v := range result.newVersions {
					withXML[i] = v.entryXML
				}
				return r.simulateStore(ctx, db, withXML)
			})
		})
	}
	return r.commit(ctx, func(tx *store.Tx) error {
		return apply(&tx.Reader, func(result mergeResult) error {
			added, err := r.saveEarly(ctx, tx, result.newVersions)
			if err != nil {
				return err
			}
			if err := saveEntries(ctx, tx, result.written); err != nil {
				return err
			}
			for _, e := range added {
				r.addedEarly.Add(e.ID)
			}
			var harvests []*ent.Harvest
			for _, e := range result.newVersions {
				if e.packed != nil { // a withdrawn record keeps its last version
					harvests = append(harvests, &ent.Harvest{ID: e.ID, XML: e.packed})
				}
			}
			return saveHarvests(ctx, tx, harvests)
		})
	})
}

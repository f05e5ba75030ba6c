package catalog

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/harvester"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxKeyLength keeps a key within what an index takes.
const maxKeyLength = 500

// An arrival is a source's word on one record.
type arrival struct {
	key   string
	stamp int64
	// withdrawn is Deleted or Missing for a record that is no more, and otherwise empty.
	withdrawn      Class
	digest, packed []byte
	problem        error
	wasCleaned     bool
}

var errNoMetadata = errors.New("it has no metadata")

// arrivalOf takes the time of the reply or the file for an item without a datestamp.
func arrivalOf(item harvester.Item, sent time.Time) arrival {
	a := arrival{key: keyOf(item.Identifier), stamp: cmp.Or(item.Datestamp, sent).Unix(), problem: item.Problem, wasCleaned: item.WasCleaned}
	if item.Identifier == "" {
		if record, err := parseMARC(item.Metadata); err == nil {
			a.key = record.ID()
		}
	}
	if item.IsDeleted {
		a.withdrawn = Deleted
		return a
	}
	if item.Metadata == nil {
		a.problem = cmp.Or(a.problem, errNoMetadata)
	}
	sum := sha256.Sum256(item.Metadata)
	a.digest, a.packed = sum[:16], slices.Clone(s2.Encode(nil, item.Metadata))
	return a
}

// An intake is what some arrivals do to the entries.
type intake struct {
	// met has the entry of each arrival, and written those that change.
	met, written []*ent.Entry
	// news has the entries with a new version, and what the source sent of them.
	news []piece
}

func (r *runner) merge(ctx context.Context, db *store.Reader, arrivals []arrival) (in intake, err error) {
	keys := make([]string, len(arrivals))
	for i, a := range arrivals {
		keys[i] = a.key
	}
	entries, err := r.entriesByKey(ctx, db, keys)
	if err != nil {
		return in, err
	}
	for _, a := range arrivals {
		if a.key == "" || len(a.key) > maxKeyLength {
			r.reject("A record has neither an identifier nor a 001 of up to %d characters.", maxKeyLength)
			continue
		}
		e, isKnown := entries[a.key]
		if !isKnown {
			e = &ent.Entry{CatalogID: r.id, Key: a.key, Datestamp: a.stamp}
			entries[a.key] = e
		}
		in.met = append(in.met, e)
		// That a missing record is deleted is news, though neither has any content.
		isSame := isKnown && bytes.Equal(e.Digest, a.digest) && (Class(e.Class) != Missing || a.withdrawn != Deleted)
		// A record that the source lists again is back, whatever its datestamp.
		if a.stamp < e.Datestamp && Class(e.Class) != Missing || a.stamp == e.Datestamp && isSame {
			continue
		}
		e.Datestamp, in.written = a.stamp, append(in.written, e)
		if !isSame {
			r.renew(e, a)
			in.news = append(in.news, piece{e, a.packed})
		}
	}
	r.step.add(CountNew, len(in.news))
	return in, nil
}

func (r *runner) renew(e *ent.Entry, a arrival) {
	e.Digest, e.Harvested, e.Stage = a.digest, r.options.Now().Unix(), new(unsorted)
	e.Class, e.Note, e.LookupDue = string(cmp.Or(a.withdrawn, Waiting)), "", nil
	if a.problem != nil {
		e.Note = a.problem.Error()
	}
	if a.wasCleaned {
		r.warn("%s had characters that XML forbids, which were left out.", e.Key)
	}
}

// take commits arrivals together with what advance does to the checkpoint. advance is
// given their entries, and may be nil.
func (r *runner) take(ctx context.Context, arrivals []arrival, advance func(met []*ent.Entry)) error {
	apply := func(db *store.Reader, keep func(intake) error) error {
		in, err := r.merge(ctx, db, arrivals)
		if err == nil {
			err = keep(in)
		}
		if err == nil && advance != nil {
			advance(in.met)
		}
		return err
	}
	if r.rehearsal != nil {
		return r.store.Read(ctx, func(db *store.Reader) error {
			return apply(db, func(in intake) error { return r.foresee(ctx, db, in.news) })
		})
	}
	return r.commit(ctx, func(tx *store.Tx) error {
		return apply(&tx.Reader, func(in intake) error {
			if err := saveEntries(ctx, tx, in.written); err != nil {
				return err
			}
			var harvests []*ent.Harvest
			for _, p := range in.news {
				if p.packed != nil { // a withdrawn record keeps its last version
					harvests = append(harvests, &ent.Harvest{ID: p.ID, XML: p.packed})
				}
			}
			return saveHarvests(ctx, tx, harvests)
		})
	})
}

package catalog

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/ent/harvest"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/availability"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// An entry's stage is the step that it waits for. The stages are stored, so their numbers stay.
const (
	toSort = iota + 1
	toStore
	toRemove
)

func (c *Catalog) entries(r *store.Reader) *ent.EntryQuery {
	return r.Entry.Query().Where(entry.CatalogID(c.id))
}

func (c *Catalog) entriesByKey(ctx context.Context, r *store.Reader, keys []string) (map[string]*ent.Entry, error) {
	found := make(map[string]*ent.Entry, len(keys))
	return found, store.InBatches(keys, func(keys []string) error {
		rows, err := c.entries(r).Where(entry.KeyIn(keys...)).All(ctx)
		for _, row := range rows {
			found[row.Key] = row
		}
		return err
	})
}

// saveEntries writes a catalogue's entries whole, and gives each new one its ID.
func saveEntries(ctx context.Context, tx *store.Tx, entries []*ent.Entry) error {
	last, err := tx.Entry.Query().Order(ent.Desc(entry.FieldID)).FirstID(ctx)
	if ent.MaskNotFound(err) != nil {
		return err
	}
	var added, changed []*ent.Entry
	for _, e := range entries {
		if e.ID == 0 {
			last++
			e.ID = last
			added = append(added, e)
		} else {
			changed = append(changed, e)
		}
	}
	return store.SaveEach(ctx, &tx.Reader, entry.Table, added, changed, func(id store.CellMaker, e *ent.Entry) store.Row {
		return store.Row{
			id(entry.FieldID, e.ID), store.Initial(entry.FieldCatalogID, e.CatalogID), store.Initial(entry.FieldKey, e.Key),
			store.Set(entry.FieldDatestamp, e.Datestamp), store.Set(entry.FieldDigest, e.Digest), store.Set(entry.FieldHarvested, e.Harvested),
			store.Set(entry.FieldStage, e.Stage), store.Set(entry.FieldClass, e.Class), store.Set(entry.FieldNote, e.Note),
			store.Set(entry.FieldRecordID, e.RecordID), store.Set(entry.FieldLive, e.Live), store.Set(entry.FieldArgotID, e.ArgotID), store.Set(entry.FieldFormerIds, e.FormerIds),
			store.Set(entry.FieldAvailability, e.Availability), store.Set(entry.FieldLookedUp, e.LookedUp),
			store.Set(entry.FieldLookupDue, e.LookupDue), store.Set(entry.FieldLookupProblem, e.LookupProblem),
		}
	})
}

// saveHarvests writes what a source sent.
func saveHarvests(ctx context.Context, tx *store.Tx, harvests []*ent.Harvest) error {
	last, err := tx.Harvest.Query().Order(ent.Desc(harvest.FieldID)).FirstID(ctx)
	if ent.MaskNotFound(err) != nil {
		return err
	}
	var added, others []*ent.Harvest
	for _, h := range harvests {
		if h.ID > last {
			added, last = append(added, h), h.ID
		} else {
			others = append(others, h)
		}
	}
	return store.SaveEach(ctx, &tx.Reader, harvest.Table, added, others, func(id store.CellMaker, h *ent.Harvest) store.Row {
		return store.Row{id(harvest.FieldID, h.ID), store.Set(harvest.FieldXML, h.XML)}
	})
}

func isMMSID(id string) bool {
	const shortest = 8
	return len(id) >= shortest && strings.HasPrefix(id, "99") && strings.Trim(id, "0123456789") == ""
}

// keyOf gives an identifier's MMS ID. Other identifiers may need all their parts to differ.
func keyOf(identifier string) string {
	if local := localID(identifier); isMMSID(local) || strings.HasPrefix(identifier, "oai:alma.") {
		return local
	}
	return identifier
}

func localID(identifier string) string { return identifier[strings.LastIndexByte(identifier, ':')+1:] }

func answersOf(e *ent.Entry) (answers []availability.Holding) {
	if e.Availability != "" {
		_ = json.Unmarshal([]byte(e.Availability), &answers) // we wrote it
	}
	return answers
}

// An entryXML is an entry with the XML that its source sent, still compressed.
type entryXML struct {
	*ent.Entry
	packed []byte
}

// size is that of its XML.
func (e entryXML) size() int {
	size, _ := s2.DecodedLen(e.packed) // zero without any
	return size
}

func (e entryXML) xml() ([]byte, error) {
	if len(e.packed) == 0 {
		return nil, nil
	}
	return s2.Decode(nil, e.packed)
}

var packBuffers = sync.Pool{New: func() any { return new([]byte) }}

// pack compresses XML. The encoder needs room for the worst case, which is not kept.
func pack(xml []byte) []byte {
	buffer := packBuffers.Get().(*[]byte)
	defer packBuffers.Put(buffer)
	*buffer = s2.Encode((*buffer)[:cap(*buffer)], xml)
	return slices.Clone(*buffer)
}

func loadXML(ctx context.Context, r *store.Reader, entries []*ent.Entry) ([]entryXML, error) {
	ids, withXML := make([]int64, len(entries)), make([]entryXML, len(entries))
	for i, e := range entries {
		ids[i] = e.ID
	}
	rows, err := r.Harvest.Query().Where(harvest.IDIn(ids...)).All(ctx)
	packed := make(map[int64][]byte, len(rows))
	for _, row := range rows {
		packed[row.ID] = row.XML
	}
	for i, e := range entries {
		withXML[i] = entryXML{e, packed[e.ID]}
	}
	return withXML, err
}

// workStage has all cores prepare each batch of the entries at a stage, while the batch before it is committed.
func workStage[T any](ctx context.Context, r *runner, stage int, prepare func(entryXML) T, commit func([]T) error, where ...predicate.Entry) error {
	return parallel.Overlap(ctx, commit, func(ctx context.Context, emit func([]T) error) error {
		// limit follows the records' size, so that few are read only to be left for the next batch.
		for after, limit := int64(0), store.BatchSize; ; {
			withXML, err := store.View(ctx, r.store, func(db *store.Reader) ([]entryXML, error) {
				entries, err := r.entries(db).Where(entry.Stage(stage), entry.IDGT(after)).Where(where...).Order(entry.ByID()).Limit(limit).All(ctx)
				if err != nil {
					return nil, err
				}
				return loadXML(ctx, db, entries)
			})
			if err != nil || len(withXML) == 0 {
				return err
			}
			withXML = withXML[:store.FitPage(withXML, entryXML.size)]
			after, limit = withXML[len(withXML)-1].ID, min(store.BatchSize, len(withXML)+len(withXML)/8+1)
			if err := emit(parallel.Map(withXML, prepare)); err != nil {
				return err
			}
		}
	})
}

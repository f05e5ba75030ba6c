package records

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/bibjsonfile"
	"github.com/shelfwire/shelfwire/internal/format/dialect"
	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

var errNoRecord = fault.New(fault.NotFound, "There is no such record.")

// A Record is a stored record as a caller sees it.
type Record struct {
	ID         uuid.UUID
	Collection *store.Collection
	BibJSON    json.RawMessage
	// Argot is nil for a record without MARC.
	Argot json.RawMessage
	// TicketID is nil for a record that was last changed by hand.
	TicketID *uuid.UUID
	Position int64
	Changed  time.Time

	public string
}

// Present gives a row as the caller may see it, who must be allowed to read its collection.
func Present(ctx context.Context, row *store.Record, c *store.Collection) *Record {
	public, argotJSON := Public(row)
	document := public
	if SeesPrivate(ctx, c.OwnerID) {
		document = row.BibJSON
	}
	r := &Record{
		ID: row.UUID, Collection: c, BibJSON: json.RawMessage(document), public: public,
		TicketID: row.TicketID, Position: row.Position, Changed: time.Unix(row.Changed, 0).UTC(),
	}
	if argotJSON != "" {
		r.Argot = json.RawMessage(argotJSON)
	}
	return r
}

// PublicBibJSON is the record as all but its owner see it.
func (r *Record) PublicBibJSON() string { return r.public }

// document is BibJSON as a string, which for most records needs no copy.
func (r *Record) document() string {
	if string(r.BibJSON) == r.public {
		return r.public
	}
	return string(r.BibJSON)
}

// Path is the address of the record's page.
func (r *Record) Path() string { return "/records/" + r.ID.String() }

// Title is nil for a record that has none.
func (r *Record) Title() *string {
	if title := gjson.GetBytes(r.BibJSON, "title"); title.Str != "" {
		return &title.Str
	}
	return nil
}

// MARC gives the record's source as MARC-in-JSON, or nil.
func (r *Record) MARC() json.RawMessage {
	if origin := gjson.GetBytes(r.BibJSON, marcbib.Key); origin.IsObject() {
		return json.RawMessage(origin.Raw)
	}
	return nil
}

// UntranslatedMARC is ConformingMARC, but leaves a record in another dialect as it came.
func (r *Record) UntranslatedMARC() *marc.Record {
	origin := marcIn(r.document())
	if origin != nil && origin.Dialect == marc.MARC21 {
		origin.Conform()
	}
	return origin
}

// ConformingMARC gives the record's source as MARC 21 that other programs accept, or nil.
func (r *Record) ConformingMARC() *marc.Record {
	origin := marcIn(r.document())
	if origin == nil {
		return nil
	}
	origin = dialect.MARC21(origin)
	origin.Conform()
	return origin
}

// Description is the record's BibJSON without its MARC.
func (r *Record) Description() *bibjson.Record { return Describe(r.document()) }

// Describe parses a stored document without its MARC.
func Describe(document string) *bibjson.Record {
	var parsed bibjson.Record
	in := jsonwalk.New(document)
	for key := range in.Members {
		if key != marcbib.Key {
			parsed.Read(key, in)
		}
	}
	return &parsed
}

// A Query asks for a page of records.
type Query struct {
	// Collection is a UUID, a slug or a name; empty is all that the caller may read.
	Collection string
	First      int
	After      string
}

// Records lists records in the order in which they first came. A collection that the
// caller may not read has none.
func (s *Service) Records(ctx context.Context, q Query) (store.Page[*Record], error) {
	if err := store.CheckPageSize("first", q.First); err != nil {
		return store.Page[*Record]{}, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (page store.Page[*Record], err error) {
		collections, err := Scope(ctx, r, q.Collection)
		if err != nil {
			return page, err
		}
		list, err := r.ListRecords(ctx, collections, q.First, q.After)
		return store.MapPage(list, func(row *store.Record) *Record { return Present(ctx, row, row.Collection) }), err
	})
}

// RecordsOfEach is Records for each of some collections, in a fixed number of queries.
func (s *Service) RecordsOfEach(ctx context.Context, ids []uuid.UUID, first int, after string, reserve store.Reserve) (map[uuid.UUID]store.Page[*Record], error) {
	if err := store.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (map[uuid.UUID]store.Page[*Record], error) {
		collections, err := r.CollectionsByID(ctx, ids...)
		if err != nil {
			return nil, err
		}
		collections = slices.DeleteFunc(collections, func(c *store.Collection) bool { return !mayRead(ctx, c) })
		lists, err := r.ListRecordsOfEach(ctx, collections, first, after, reserve)
		pages := map[uuid.UUID]store.Page[*Record]{}
		for id, list := range lists {
			pages[id] = store.MapPage(list, func(row *store.Record) *Record { return Present(ctx, row, row.Collection) })
		}
		return pages, err
	})
}

// Scope gives the collection with a name, or for "" all, as far as the caller may read them.
func Scope(ctx context.Context, r *store.Reader, name string) ([]*store.Collection, error) {
	if name == "" {
		return readable(ctx, r, "")
	}
	c, err := find(ctx, r, name)
	if c == nil {
		return nil, err
	}
	return []*store.Collection{c}, err
}

// Record is nil for a record that the caller may not read.
func (s *Service) Record(ctx context.Context, id uuid.UUID) (*Record, error) {
	row, err := store.View(ctx, s.store, func(r *store.Reader) (*store.Record, error) { return readableRecord(ctx, r, id) })
	if row == nil {
		return nil, err
	}
	return Present(ctx, row, row.Collection), nil
}

// MergedInto gives the record that took another in, or nil.
func (s *Service) MergedInto(ctx context.Context, id uuid.UUID) (*Record, error) {
	kept, err := store.View(ctx, s.store, func(r *store.Reader) (*store.Record, error) {
		row, err := r.RecordByUUID(ctx, id)
		if row == nil || !row.Deleted {
			return nil, err
		}
		merges, err := r.MergesOf(ctx, []int64{row.ID})
		if len(merges) == 0 {
			return nil, err
		}
		return r.RecordByID(ctx, merges[0].OtherID)
	})
	if kept == nil {
		return nil, err
	}
	return s.Record(ctx, kept.UUID)
}

func readableRecord(ctx context.Context, r *store.Reader, id uuid.UUID) (*store.Record, error) {
	row, err := r.RecordByUUID(ctx, id)
	if row == nil || row.Deleted || !mayRead(ctx, row.Collection) {
		return nil, err
	}
	return row, nil
}

// RecordsCalled finds a collection's records by their source's id, or else one by its UUID.
func (s *Service) RecordsCalled(ctx context.Context, collectionName, id string) ([]*Record, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (found []*Record, err error) {
		c, err := find(ctx, r, collectionName)
		if c == nil {
			return nil, err
		}
		asUUID, _ := uuid.Parse(id) // no record has the nil UUID
		alias := aliasOf(c.ID, id)
		rows, err := r.Records(ctx, store.RecordKeys{Aliases: []int64{alias}, UUIDs: []uuid.UUID{asUUID, mirrorID(c.ID, id)}})
		for _, row := range rows {
			isCalled := row.UUID == asUUID || row.Alias == nil || *row.Alias == alias
			if isCalled && row.CollectionID == c.ID && !row.Deleted {
				found = append(found, Present(ctx, row, c))
			}
		}
		return found, err
	})
}

// normalise reads one record as an upload of it would be read.
func normalise(ctx context.Context, document []byte) (normal []byte, err error) {
	if err := json.Unmarshal(document, new(json.RawMessage)); err != nil {
		return nil, fault.Wrap(err, fault.BadInput, "The record is not valid JSON: %s.", err)
	}
	for parsed, problem := range bibjsonfile.Parser.Parse(ctx, bytes.NewReader(slices.Concat([]byte("["), document, []byte("]")))) {
		if err = cmp.Or(errors.Unwrap(problem), problem); err == nil {
			normal, err = Encode(nil, &parsed)
		}
	}
	return normal, fault.Input(err)
}

// DeleteRecord leaves a tombstone.
func (s *Service) DeleteRecord(ctx context.Context, id uuid.UUID) error {
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		old, err := changeableRecord(ctx, &tx.Reader, id)
		if err != nil {
			return err
		}
		auth.Audit(ctx, tx, "record.deleted", id, gjson.Get(old.BibJSON, "title").Str)
		return tx.SaveRecords(ctx, old.CollectionID, []store.RecordWrite{store.Removal(old)})
	})
}

// CheckDeletable fails where DeleteRecord would.
func CheckDeletable(ctx context.Context, r *store.Reader, id uuid.UUID) error {
	_, err := changeableRecord(ctx, r, id)
	return err
}

// editableRecord gives a record that the caller may correct, with its Collection.
func editableRecord(ctx context.Context, r *store.Reader, id uuid.UUID) (*store.Record, error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, err
	}
	row, err := readableRecord(ctx, r, id)
	if row == nil {
		return nil, cmp.Or(err, errNoRecord)
	}
	_, err = changeable(ctx, r, row.CollectionID)
	return row, err
}

// changeableRecord gives one that the caller may also delete and merge, as is not so in a catalogue.
func changeableRecord(ctx context.Context, r *store.Reader, id uuid.UUID) (*store.Record, error) {
	row, err := editableRecord(ctx, r, id)
	if err != nil {
		return nil, err
	}
	return row, refuseMirror(ctx, r, row.Collection, changeAtSource)
}

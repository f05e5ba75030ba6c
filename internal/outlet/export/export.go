// Package export streams a collection, a search or a record in the formats that other
// programs read, within the caller's rights.
package export

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
)

// flushSize is how much is gathered for one write. What fails before that has written nothing.
const flushSize = 64 << 10

// A Service exports one server's records.
type Service struct {
	Records *records.Service
	Search  *search.Service
}

// A Request names the records of a query, or else some by their IDs.
type Request struct {
	search.Query
	RecordIDs []uuid.UUID
}

// Path is the address at which a format of the request is served.
func (q Request) Path(f Format) string {
	return strings.TrimSuffix("/export/"+f.Name+"?"+q.Values().Encode(), "?")
}

// Values are the parameters that name the request in an address.
func (q Request) Values() url.Values {
	values := q.Query.Values()
	for _, id := range q.RecordIDs {
		values.Add("record", id.String())
	}
	return values
}

// An Export is ready to be written, once.
type Export struct {
	Format
	// FileName is the one to save it under.
	FileName string

	records iter.Seq2[*records.Record, error]
}

// Open checks a request. It reads no record of a query yet.
func (s Service) Open(ctx context.Context, f Format, q Request) (*Export, error) {
	e, err := s.open(ctx, f, q)
	if err != nil {
		return nil, err
	}
	e.records = s.Records.Audited(ctx, f.Name, e.records)
	return e, nil
}

func (s Service) open(ctx context.Context, f Format, q Request) (*Export, error) {
	if len(q.RecordIDs) > 0 {
		found, err := s.Chosen(ctx, q.RecordIDs)
		if len(found) == 0 {
			return nil, cmp.Or[error](err, fault.New(fault.NotFound, "There is no such record."))
		}
		name := "records"
		if len(found) == 1 {
			name = content.Slug(found[0].Description().Title, "record")
		}
		return &Export{f, name + f.Extension, func(yield func(*records.Record, error) bool) {
			for _, r := range found {
				if !yield(r, nil) {
					return
				}
			}
		}}, nil
	}
	c, err := s.collectionOf(ctx, &q.Query)
	switch isWhole := q.IsListing(); {
	case err != nil:
		return nil, err
	case !isWhole || c == nil:
		return &Export{f, content.Slug(q.Text, "records") + f.Extension, s.Search.Stream(ctx, q.Query)}, nil
	case f.start == bibJSONStart:
		metadata, _ := json.Marshal(records.MetadataOf(c)) // texts, numbers and times cannot fail
		f.start = `{"metadata":` + string(metadata) + "," + bibJSONStart[len("{"):]
	}
	// A whole collection needs no index.
	return &Export{f, c.Slug + f.Extension, s.Records.All(ctx, c.ID, f.Name == "argot")}, nil
}

// MaxChosen is how many records can be named by their IDs.
const MaxChosen = 150

// Chosen gives those of some records that the caller may read, in order.
func (s Service) Chosen(ctx context.Context, ids []uuid.UUID) (found []*records.Record, _ error) {
	if len(ids) > MaxChosen {
		return nil, fault.New(fault.LimitExceeded, "A list can hold %d records.", MaxChosen)
	}
	for _, id := range ids {
		r, err := s.Records.Record(ctx, id)
		if err != nil {
			return nil, err
		}
		if r != nil {
			found = append(found, r)
		}
	}
	return found, nil
}

// Each gives the records of a request.
func (s Service) Each(ctx context.Context, q Request) (iter.Seq2[*records.Record, error], error) {
	e, err := s.open(ctx, Format{}, q)
	if err != nil {
		return nil, err
	}
	return e.records, nil
}

// collectionOf finds the collection that a query is within, if any. An address gives it as a filter.
func (s Service) collectionOf(ctx context.Context, q *search.Query) (*store.Collection, error) {
	i := slices.IndexFunc(q.Filters, func(f search.Filter) bool { return f.Field == search.Collection })
	if i >= 0 && q.Collection == "" {
		q.Collection, q.Filters = q.Filters[i].Value, slices.Concat(q.Filters[:i], q.Filters[i+1:])
	}
	if q.Collection == "" {
		return nil, nil
	}
	c, err := s.Records.Collection(ctx, q.Collection)
	if c == nil {
		return nil, cmp.Or[error](err, fault.New(fault.NotFound, "There is no collection %.100q.", q.Collection))
	}
	return c, nil
}

// IsPartial reports whether a format can hold only some of the records of a request.
func (s Service) IsPartial(ctx context.Context, f Format, q Request) (bool, error) {
	if !f.NeedsMARC {
		return false, nil
	}
	if len(q.RecordIDs) > 0 {
		found, err := s.Chosen(ctx, q.RecordIDs)
		all := len(found)
		marc := len(slices.DeleteFunc(found, func(r *records.Record) bool { return r.MARC() == nil }))
		return 0 < marc && marc < all, err
	}
	if _, err := s.collectionOf(ctx, &q.Query); err != nil {
		return false, err
	}
	all, marc, err := s.Search.CountMARC(ctx, q.Query)
	return 0 < marc && marc < all, err
}

// A Tally counts the records of an export, and those that it left out for not being from MARC.
type Tally struct{ Written, LeftOut int }

// Write streams the file. It is an error if the format can hold none of the records.
func (e *Export) Write(ctx context.Context, w io.Writer) (Tally, error) {
	if e.pack == nil {
		return e.write(ctx, w)
	}
	packed := e.pack(w)
	tally, err := e.write(ctx, packed)
	if err != nil {
		return tally, err
	}
	return tally, packed.Close()
}

func (e *Export) write(ctx context.Context, w io.Writer) (tally Tally, err error) {
	buffer, separator := append(make([]byte, 0, 2*flushSize), e.start...), ""
	encode := e.open(e.Format)
	write := func(batch []*records.Record) error {
		for _, appendTo := range parallel.Map(batch, encode) {
			if appendTo == nil {
				tally.LeftOut++
				continue
			}
			buffer = appendTo(append(buffer, separator...))
			separator = e.separator
			tally.Written++
			if len(buffer) >= flushSize {
				if _, err := w.Write(buffer); err != nil {
					return err
				}
				buffer = buffer[:0]
			}
		}
		return nil
	}
	if err := parallel.Overlap(ctx, write, e.read); err != nil {
		return tally, err
	}
	if tally.Written == 0 && tally.LeftOut > 0 {
		return tally, fault.New(fault.BadInput, "Only records that came from MARC can be exported as %s, and none of these did.", e.Label)
	}
	_, err = w.Write(append(buffer, e.end...))
	return tally, err
}

func (e *Export) read(_ context.Context, emit func([]*records.Record) error) error {
	const batchBytes = 256 << 10
	var batch []*records.Record
	size := 0
	for r, err := range e.records {
		if err != nil {
			return err
		}
		batch = append(batch, r)
		size += len(r.BibJSON)
		if size >= batchBytes {
			if err := emit(batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
	}
	return emit(batch)
}

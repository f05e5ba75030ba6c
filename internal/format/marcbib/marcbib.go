// Package marcbib maps MARC records to BibJSON.
package marcbib

import (
	"context"
	"errors"
	"io"
	"iter"
	"sync"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/dialect"
	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// Key is the BibJSON key that holds the whole record, as MARC-in-JSON.
const Key = "marc"

// A Parser reads one serialisation of MARC. A caller that wants the MARC too
// can take it from Read and call Map itself, which saves decoding it again.
type Parser struct {
	Read func(context.Context, io.Reader) iter.Seq2[*marc.Record, error]
}

// Parse implements format.Parser.
func (p Parser) Parse(ctx context.Context, r io.Reader) iter.Seq2[bibjson.Record, error] {
	return marc.Convert(p.Read(ctx, r), func(record *marc.Record) (bibjson.Record, error) { return Map(record), nil })
}

// ErrNoMARC says that a record did not come from MARC.
var ErrNoMARC = errors.New("the record has no MARC")

// Source returns the MARC that a record was mapped from.
func Source(record *bibjson.Record) (*marc.Record, error) {
	if text := Text(record); text != "" {
		return marc.ParseJSON(text)
	}
	return nil, ErrNoMARC
}

// Text gives that MARC as MARC-in-JSON, or "".
func Text(record *bibjson.Record) string {
	for _, field := range record.Fields {
		if field.Key == Key && field.IsJSON {
			return field.Value
		}
	}
	return ""
}

// In gives the MARC of a BibJSON document, or ErrNoMARC.
func In(document string) (*marc.Record, error) {
	in := jsonwalk.New(document)
	for key := range in.Members {
		if key == Key && in.Peek() == '{' {
			return marc.ParseJSON(in.Rest())
		}
	}
	return nil, ErrNoMARC
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// JSON gives the value of Key.
func JSON(record *marc.Record) string {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = record.AppendJSON((*buffer)[:0])
	return string(*buffer)
}

// Map returns the record as BibJSON. What BibJSON has no key for is under Key.
func Map(record *marc.Record) bibjson.Record {
	whole := JSON(record)
	mapped := describe(record, mayHaveMarks(whole))
	mapped.Fields = append(mapped.Fields, bibjson.Field{Key: Key, Value: whole, IsJSON: true})
	return mapped
}

// Describe is Map without Key.
func Describe(record *marc.Record) bibjson.Record { return describe(record, true) }

func describe(record *marc.Record, mayHaveMarks bool) bibjson.Record {
	m := mapper{record: dialect.MARC21(record), mayHaveMarks: mayHaveMarks}
	m.Fields = make(bibjson.Fields, 0, 6)
	m.mapRecord()
	mapped, _ := m.Finish() // what has no room in a list is still in the MARC
	return mapped
}

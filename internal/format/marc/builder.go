package marc

import (
	"errors"
	"slices"
	"sync"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

var errNoFields = errors.New("the record has no fields")

// A builder collects one record after another in reused space, so that each
// costs a few allocations however many subfields it has.
type builder struct {
	leader    string
	declared  string // the dialect, if the file names one
	fields    []Field
	subfields []Subfield
	starts    []int // where each field's subfields begin
	text      source.Arena
}

var (
	builders     = sync.Pool{New: func() any { return new(builder) }}
	spareRecords = sync.Pool{New: func() any { return new(Record) }}
)

// Release lets another record use this one's space. Its texts may be kept, but not its fields.
func (r *Record) Release() {
	const roomiest = 2048 // or in time every spare record would have room for the largest
	if cap(r.subfields) > roomiest {
		return
	}
	// What a shorter record leaves standing would keep its texts alive.
	clear(r.Fields)
	clear(r.subfields)
	spareRecords.Put(r)
}

func (b *builder) control(tag, value string) {
	b.add(Field{Tag: tag, Value: value})
}

func (b *builder) data(tag string, ind1, ind2 byte) {
	b.add(Field{Tag: tag, Ind1: indicator(ind1), Ind2: indicator(ind2)})
}

func (b *builder) add(f Field) {
	if !b.isOverfull() {
		b.fields = append(b.fields, f)
		b.starts = append(b.starts, len(b.subfields))
	}
}

// subfield adds to the latest data field.
func (b *builder) subfield(code rune, value string) {
	if !b.isOverfull() {
		b.subfields = append(b.subfields, Subfield{code, value})
	}
}

// isOverfull says that finish will fail, so that nothing more need be kept.
func (b *builder) isOverfull() bool { return len(b.fields)+len(b.subfields) > source.MaxValues }

func (b *builder) isEmpty() bool { return b.leader == "" && len(b.fields) == 0 }

// finish is take for a file, whose records must be in a dialect that is read.
func (b *builder) finish() (*Record, error) {
	record, err := b.take()
	if err != nil {
		return nil, err
	}
	if err := record.Dialect.check(); err != nil {
		return nil, err
	}
	return record, nil
}

// take returns the record and starts the next.
func (b *builder) take() (*Record, error) {
	defer b.reset()
	if len(b.fields) == 0 {
		return nil, errNoFields
	}
	if b.isOverfull() {
		return nil, source.ErrValues
	}
	record := spareRecords.Get().(*Record)
	*record = Record{Leader: b.leader, Fields: append(record.Fields[:0], b.fields...), subfields: append(record.subfields[:0], b.subfields...)}
	subfields := record.subfields
	for i, start := range slices.Backward(b.starts) {
		if start < len(subfields) {
			record.Fields[i].Subfields = slices.Clip(subfields[start:])
			subfields = subfields[:start]
		}
	}
	record.Dialect = dialectOf(record, b.declared)
	return record, nil
}

func (b *builder) reset() {
	b.leader, b.declared = "", ""
	b.fields, b.subfields, b.starts = b.fields[:0], b.subfields[:0], b.starts[:0]
}

// indicator reads the signs that catalogues print for a blank as a blank.
func indicator(c byte) byte {
	if c < ' ' || c > '~' || c == '#' || c == '\\' {
		return ' '
	}
	return c
}

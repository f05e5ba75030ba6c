package marc

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// Each part of a record that is too long for ISO 2709 ends with a local field, such as
// "999 $a continued $n 2 $t 5 $r 14": the second part of five, whose first 14 fields stand in each.
const (
	partTag   = "999"
	partWord  = "continued"
	partBytes = entryBytes + 64
)

type part struct{ number, total, repeated int }

func (p part) field() encodedField {
	return encodedField{partTag, []byte("  \x1fa" + partWord + "\x1fn" + strconv.Itoa(p.number) +
		"\x1ft" + strconv.Itoa(p.total) + "\x1fr" + strconv.Itoa(p.repeated) + fieldTerminator)}
}

// partOf gives the zero value for a whole record.
func partOf(r *Record) part {
	if r == nil || len(r.Fields) == 0 {
		return part{}
	}
	f := &r.Fields[len(r.Fields)-1]
	if f.Tag != partTag || f.First('a') != partWord {
		return part{}
	}
	number, numberErr := strconv.Atoi(f.First('n'))
	total, totalErr := strconv.Atoi(f.First('t'))
	repeated, err := strconv.Atoi(f.First('r'))
	if cmp.Or(numberErr, totalErr, err) != nil || number < 1 || number > total || repeated < 0 || repeated >= len(r.Fields) {
		return part{}
	}
	return part{number, total, repeated}
}

var errMissingPart = errors.New("the record is written in several parts, and some are missing")

// joinParts makes one record of those that AppendBinary has made of one. One that lacks
// a part is rejected, since it would replace the whole.
func joinParts(records iter.Seq2[*Record, error]) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		var whole *Record
		var last part
		number, size := 0, 0
		for r, err := range records {
			p := partOf(r)
			continues := whole != nil && p == part{last.number + 1, last.total, last.repeated} && r.ID() == whole.ID()
			if whole != nil && !continues {
				whole = nil
				if !yield(nil, source.Skip(0, number, errMissingPart)) {
					return
				}
			}
			number++
			switch {
			case continues:
				size += r.size()
				if size > source.MaxRecordSize {
					yield(nil, source.Stop(0, number, source.ErrRecordSize))
					return
				}
				whole.Fields = append(whole.Fields, r.Fields[p.repeated:len(r.Fields)-1]...)
			case p.number == 1:
				whole, size = r, r.size()
				whole.Fields = r.Fields[:len(r.Fields)-1]
			case p.number > 1:
				r, err = nil, source.Skip(0, number, errMissingPart)
			}
			last = p
			if whole != nil && p.number < p.total {
				continue
			}
			if whole != nil {
				r, whole = whole, nil
				// The bulk goes back to its block of tags, within which order has a meaning.
				slices.SortStableFunc(r.Fields, func(a, b Field) int { return strings.Compare(a.Tag[:min(1, len(a.Tag))], b.Tag[:min(1, len(b.Tag))]) })
			}
			if !yield(r, err) {
				return
			}
		}
		if whole != nil {
			yield(nil, source.Skip(0, number, errMissingPart))
		}
	}
}

package marc

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// ISO 2709 has four digits for a field's length and five for a record's.
const (
	maxFieldBytes  = 9_999
	maxRecordBytes = 99_999
	// frameBytes is a leader and two terminators, and entryBytes a field's line in the directory.
	frameBytes, entryBytes = 26, 12
	// maxRepeatedBytes is how much of a record each of its continuations repeats.
	maxRepeatedBytes = 30_000
)

// An encodedField is a tag and the field's bytes, with its terminator.
type encodedField struct {
	tag  string
	data []byte
}

// AppendBinary appends a record that has been through Conform as ISO 2709, in UTF-8. A field
// that is too long becomes several with its tag. A record that is too long becomes several
// too, each with the description and a share of the bulk, which is mostly items. Binary joins those again.
func (r *Record) AppendBinary(dst []byte) []byte {
	if size := r.size(); size <= maxFieldBytes { // as most are, and then nothing can be too long
		return r.appendShort(dst, size)
	}
	fields := make([]encodedField, 0, len(r.Fields))
	for i := range r.Fields {
		fields = r.Fields[i].appendEncoded(fields)
	}
	if frameBytes+sizeOf(fields...) <= maxRecordBytes {
		return appendFrame(dst, r.Leader, fields)
	}
	byTag := map[string]int{}
	for _, f := range fields {
		byTag[f.tag] += sizeOf(f)
	}
	var repeated, bulk []encodedField
	repeatedSize := 0
	for _, f := range fields {
		if byTag[f.tag] < maxFieldBytes && repeatedSize < maxRepeatedBytes {
			repeated = append(repeated, f)
			repeatedSize += sizeOf(f)
		} else {
			bulk = append(bulk, f)
		}
	}
	var shares [][]encodedField
	for len(bulk) > 0 {
		count := 0
		for size := frameBytes + partBytes + repeatedSize; count < len(bulk) && size+sizeOf(bulk[count]) <= maxRecordBytes; count++ {
			size += sizeOf(bulk[count])
		}
		shares, bulk = append(shares, bulk[:count]), bulk[count:]
	}
	for i, share := range shares {
		dst = appendFrame(dst, r.Leader, append(slices.Concat(repeated, share), part{i + 1, len(shares), len(repeated)}.field()))
	}
	return dst
}

// appendShort writes each field once, and then its entry in the directory.
func (r *Record) appendShort(dst []byte, size int) []byte {
	dst = appendLeader(slices.Grow(dst, size), r.Leader, size, len(r.Fields))
	directory := dst[len(dst):]
	dst = append(dst[:len(dst)+entryBytes*len(r.Fields)], '\x1e')
	base := len(dst)
	for i := range r.Fields {
		f, start := &r.Fields[i], len(dst)
		if f.IsControl() {
			dst = append(dst, f.Value...)
		} else {
			dst = append(dst, f.Ind1, f.Ind2)
		}
		for _, sub := range f.Subfields {
			dst = append(append(dst, '\x1f', byte(sub.Code)), sub.Value...)
		}
		dst = append(dst, '\x1e')
		directory = appendEntry(directory, f.Tag, len(dst)-start, start-base)
	}
	return append(dst, '\x1d')
}

func appendLeader(dst []byte, leader string, size, fields int) []byte {
	dst = append(appendDigits(dst, size, 5), leader[5:12]...)
	return append(appendDigits(dst, leaderSize+entryBytes*fields+1, 5), leader[17:]...)
}

func appendEntry(dst []byte, tag string, size, offset int) []byte {
	return appendDigits(appendDigits(append(dst, tag...), size, 4), offset, 5)
}

func sizeOf(fields ...encodedField) (size int) {
	for _, f := range fields {
		size += entryBytes + len(f.data)
	}
	return size
}

func (f *Field) appendEncoded(fields []encodedField) []encodedField {
	const room = maxFieldBytes - len("12\x1fa\x1e")
	if f.IsControl() {
		for piece := range pieces(f.Value, room) {
			fields = append(fields, encodedField{f.Tag, append([]byte(piece), '\x1e')})
		}
		return fields
	}
	data := append(make([]byte, 0, 64), f.Ind1, f.Ind2)
	for _, sub := range f.Subfields {
		for piece := range pieces(sub.Value, room) {
			if len(data)+len(piece)+len("\x1fa\x1e") > maxFieldBytes {
				fields = append(fields, encodedField{f.Tag, append(data, '\x1e')})
				data = []byte{f.Ind1, f.Ind2}
			}
			data = append(append(data, '\x1f', byte(sub.Code)), piece...)
		}
	}
	return append(fields, encodedField{f.Tag, append(data, '\x1e')})
}

// pieces cuts a text into parts of up to size bytes, after a space if there is one near.
func pieces(text string, size int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for len(text) > size {
			end := strings.LastIndexByte(text[:size], ' ') + 1
			if end < size/2 {
				for end = size; end > size-utf8.UTFMax && !utf8.RuneStart(text[end]); {
					end--
				}
			}
			if !yield(text[:end]) {
				return
			}
			text = text[end:]
		}
		yield(text)
	}
}

func appendFrame(dst []byte, leader string, fields []encodedField) []byte {
	dst = appendLeader(dst, leader, frameBytes+sizeOf(fields...), len(fields))
	offset := 0
	for _, f := range fields {
		dst = appendEntry(dst, f.tag, len(f.data), offset)
		offset += len(f.data)
	}
	dst = append(dst, '\x1e')
	for _, f := range fields {
		dst = append(dst, f.data...)
	}
	return append(dst, '\x1d')
}

func appendDigits(dst []byte, n, width int) []byte {
	dst = append(dst, "00000"[:width]...)
	for i := len(dst) - 1; n > 0; i, n = i-1, n/10 {
		dst[i] = byte('0' + n%10)
	}
	return dst
}

package marc

import (
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// AppendJSON appends the record as MARC-in-JSON, the form that yaz-marcdump,
// pymarc and MARC4J exchange. Another dialect than MARC 21 is named under "format".
func (r *Record) AppendJSON(dst []byte) []byte {
	dst = bibjson.AppendString(append(dst, `{"leader":`...), r.Leader)
	if r.Dialect != MARC21 {
		dst = bibjson.AppendString(append(dst, `,"format":`...), string(r.Dialect))
	}
	dst = append(dst, `,"fields":[`...)
	for i := range r.Fields {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = r.Fields[i].appendJSON(dst)
	}
	return append(dst, "]}"...)
}

func (f *Field) appendJSON(dst []byte) []byte {
	if f.Number() >= 0 {
		dst = append(dst, '{', '"', f.Tag[0], f.Tag[1], f.Tag[2], '"', ':')
	} else {
		dst = append(bibjson.AppendString(append(dst, '{'), f.Tag), ':')
	}
	if f.IsControl() {
		return append(bibjson.AppendString(dst, f.Value), '}')
	}
	dst = appendCode(append(dst, `{"ind1":`...), rune(f.Ind1))
	dst = appendCode(append(dst, `,"ind2":`...), rune(f.Ind2))
	dst = append(dst, `,"subfields":[`...)
	for i, sub := range f.Subfields {
		if i > 0 {
			dst = append(dst, ',')
		}
		if isPlainCode(sub.Code) {
			dst = append(dst, '{', '"', byte(sub.Code), '"', ':')
		} else {
			dst = append(appendCode(append(dst, '{'), sub.Code), ':')
		}
		dst = append(bibjson.AppendString(dst, sub.Value), '}')
	}
	return append(dst, "]}}"...)
}

func isPlainCode(code rune) bool { return ' ' <= code && code <= '~' && code != '"' && code != '\\' }

func appendCode(dst []byte, code rune) []byte {
	if !isPlainCode(code) {
		return bibjson.AppendString(dst, string(code))
	}
	return append(dst, '"', byte(code), '"')
}

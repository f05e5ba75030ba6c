package marc

import (
	"errors"
	"unicode/utf8"

	"github.com/tidwall/gjson"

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
	dst = append(bibjson.AppendString(append(dst, '{'), f.Tag), ':')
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
		dst = append(appendCode(append(dst, '{'), sub.Code), ':')
		dst = append(bibjson.AppendString(dst, sub.Value), '}')
	}
	return append(dst, "]}}"...)
}

func appendCode(dst []byte, code rune) []byte {
	if code < ' ' || code > '~' || code == '"' || code == '\\' {
		return bibjson.AppendString(dst, string(code))
	}
	return append(dst, '"', byte(code), '"')
}

// ParseJSON reads one record of MARC-in-JSON.
func ParseJSON(text string) (*Record, error) {
	if !gjson.Valid(text) {
		return nil, errors.New("the MARC record is not valid JSON")
	}
	b := builders.Get().(*builder)
	defer builders.Put(b)
	b.reset()
	b.leader, b.declared = gjson.Get(text, "leader").Str, gjson.Get(text, "format").Str
	eachMember(gjson.Get(text, "fields"), func(tag string, field gjson.Result) {
		if !field.IsObject() {
			b.control(tag, field.Str)
			return
		}
		var ind1, ind2, subfields gjson.Result
		for key, value := range field.ForEach {
			switch key.Str {
			case "ind1":
				ind1 = value
			case "ind2":
				ind2 = value
			case "subfields":
				subfields = value
			}
		}
		b.data(tag, Fixed(ind1.Str).At(0), Fixed(ind2.Str).At(0))
		eachMember(subfields, func(name string, value gjson.Result) {
			code, _ := utf8.DecodeRuneInString(name)
			b.subfield(code, value.Str)
		})
	})
	return b.take()
}

// eachMember visits a list of objects with one member each.
func eachMember(list gjson.Result, visit func(string, gjson.Result)) {
	for _, object := range list.ForEach {
		for name, value := range object.ForEach {
			visit(name.Str, value)
		}
	}
}

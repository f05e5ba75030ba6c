package marc

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
)

var errJSON = errors.New("the MARC record is not MARC-in-JSON")

// ParseJSON reads the record of MARC-in-JSON with which a text begins. Its values are parts of the text.
func ParseJSON(text string) (*Record, error) {
	r := jsonReader{Reader: *jsonwalk.New(text), builder: builders.Get().(*builder)}
	defer builders.Put(r.builder)
	r.reset()
	for key := range r.Members {
		switch key {
		case "leader":
			r.leader = r.Text()
		case "format":
			r.declared = r.Text()
		case "fields":
			for range r.List {
				if !r.takeOwnField() {
					r.readField()
				}
			}
		}
	}
	if r.Failed() {
		return nil, errJSON
	}
	return r.take()
}

type jsonReader struct {
	*builder
	jsonwalk.Reader
}

func (r *jsonReader) readField() {
	for tag := range r.Members {
		if r.Peek() == '{' {
			r.readDataField(tag)
		} else {
			r.control(tag, r.Text())
		}
	}
}

func (r *jsonReader) readDataField(tag string) {
	r.data(tag, ' ', ' ')
	for key := range r.Members {
		switch f := &r.fields[len(r.fields)-1]; key {
		case "ind1":
			f.Ind1 = indicator(Fixed(r.Text()).At(0))
		case "ind2":
			f.Ind2 = indicator(Fixed(r.Text()).At(0))
		case "subfields":
			for range r.List {
				for name := range r.Members {
					code, _ := utf8.DecodeRuneInString(name)
					r.subfield(code, r.Text())
				}
			}
		}
	}
}

// takeOwnField reads a data field that is spelt just as AppendJSON does, by the places of its
// parts. That is three times as fast. For any other it reads nothing, and reports false.
func (r *jsonReader) takeOwnField() bool {
	const head = `{"245":{"ind1":"1","ind2":"0","subfields":[`
	text := r.Rest()
	if len(text) < len(head) || text[:2] != head[:2] || text[5:16] != head[5:16] || text[17:27] != head[17:27] || text[28:len(head)] != head[28:] ||
		digits(text[2:5]) < 0 || !isPlainCode(rune(text[16])) || !isPlainCode(rune(text[27])) {
		return false
	}
	start, fields, subfields := r.Reader, len(r.fields), len(r.subfields)
	r.data(text[2:5], text[16], text[27])
	for r.Advance(len(head)); ; {
		sub := r.Rest()
		if len(sub) < len(`{"a":"`) || sub[:2] != `{"` || !isPlainCode(rune(sub[2])) || sub[3:6] != `":"` {
			break
		}
		r.Advance(len(`{"a":`))
		r.subfield(rune(sub[2]), r.Text())
		if rest := r.Rest(); strings.HasPrefix(rest, "}]}}") {
			r.Advance(len("}]}}"))
			return true
		} else if !strings.HasPrefix(rest, "},") {
			break
		}
		r.Advance(len("},"))
	}
	r.Reader, r.fields, r.starts, r.subfields = start, r.fields[:fields], r.starts[:fields], r.subfields[:subfields]
	return false
}

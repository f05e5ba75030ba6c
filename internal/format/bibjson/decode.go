package bibjson

import (
	"errors"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
)

// UnmarshalJSON reads what AppendJSON writes, and the looser shapes in which
// others write it: a string for an object, one item for a list, a number for a
// string. A value that fits no shape of its key goes under "other_" and the key.
func (r *Record) UnmarshalJSON(data []byte) error { return r.Parse(string(data)) }

// Parse is UnmarshalJSON for a string, of which the record's texts are then parts.
func (r *Record) Parse(document string) error {
	in := jsonwalk.New(document)
	if in.Peek() != '{' {
		return errors.New("a record must be a JSON object")
	}
	*r = Record{}
	for key := range in.Members {
		r.Read(key, in)
	}
	return nil
}

// Decode is Read for a value that has been found already.
func (r *Record) Decode(key string, value gjson.Result) { r.Read(key, jsonwalk.New(value.Raw)) }

// Read adds one member of a JSON object to the record, as UnmarshalJSON does.
func (r *Record) Read(key string, in *jsonwalk.Reader) {
	switch key {
	case "author":
		decodeList(&r.Author, key, in, &r.Fields, decodePerson)
	case "editor":
		decodeList(&r.Editor, key, in, &r.Fields, decodePerson)
	case "subject":
		decodeList(&r.Subject, key, in, &r.Fields, decodeSubject)
	case "identifier":
		decodeList(&r.Identifier, key, in, &r.Fields, decodeIdentifier)
	case "link":
		decodeList(&r.Link, key, in, &r.Fields, decodeLink)
	case "license":
		decodeList(&r.License, key, in, &r.Fields, decodeLicense)
	case "keyword":
		decodeList(&r.Keyword, key, in, &r.Fields, decodeString)
	case "journal":
		if in.Peek() == '{' {
			r.Journal.decode(in)
		} else {
			decodeText(&r.Journal.Name, key, in, &r.Fields)
		}
	default:
		decodeText(r.text(key), key, in, &r.Fields)
	}
}

func (j *Journal) decode(in *jsonwalk.Reader) {
	for key := range in.Members {
		switch key {
		case "name":
			decodeText(&j.Name, key, in, &j.Fields)
		case "shortcode":
			decodeText(&j.Shortcode, key, in, &j.Fields)
		case "identifier":
			decodeList(&j.Identifier, key, in, &j.Fields, decodeIdentifier)
		default:
			j.Fields.read(key, in)
		}
	}
}

func decodeString(in *jsonwalk.Reader) (_ string, ok bool) {
	text := in.Text()
	return Printable(text), text != ""
}

func decodePerson(in *jsonwalk.Reader) (p Person, ok bool) {
	if in.Peek() == '"' {
		p = ParseName(in.Text())
		return p, p.Name != ""
	}
	ok = decodeItem(in, &p.Fields, member{"name", &p.Name}, member{"firstname", &p.Firstname}, member{"lastname", &p.Lastname})
	if p.Name == "" {
		p.Name = NewPerson(p.Lastname, p.Firstname, "").Name
	}
	return p, ok
}

func decodeSubject(in *jsonwalk.Reader) (s Subject, ok bool) {
	ok = decodeItem(in, &s.Fields, member{"name", &s.Name})
	return s, ok
}

func decodeIdentifier(in *jsonwalk.Reader) (id Identifier, ok bool) {
	ok = decodeItem(in, &id.Fields, member{"id", &id.ID}, member{"type", &id.Type})
	id.Type = strings.ToLower(id.Type)
	return id, ok
}

func decodeLink(in *jsonwalk.Reader) (l Link, ok bool) {
	ok = decodeItem(in, &l.Fields, member{"url", &l.URL}, member{"anchor", &l.Anchor})
	return l, ok
}

func decodeLicense(in *jsonwalk.Reader) (l License, ok bool) {
	ok = decodeItem(in, &l.Fields, member{"type", &l.Type}, member{"url", &l.URL}, member{"description", &l.Description})
	return l, ok
}

// A member is a key of an object and the place for its text.
type member struct {
	key  string
	text *string
}

// decodeItem reads an object, or a string as its first member.
func decodeItem(in *jsonwalk.Reader, rest *Fields, members ...member) (ok bool) {
	if in.Peek() != '{' {
		*members[0].text, ok = decodeString(in)
		return ok
	}
	for key := range in.Members {
		var slot *string
		for _, m := range members {
			if m.key == key {
				slot = m.text
			}
		}
		decodeText(slot, key, in, rest)
	}
	return true
}

func decodeList[T any](list *[]T, key string, in *jsonwalk.Reader, rest *Fields, decode func(*jsonwalk.Reader) (T, bool)) {
	for range in.Items {
		start := *in
		if item, ok := decode(in); ok {
			*list = append(*list, item)
		} else {
			rest.read("other_"+key, &start)
		}
	}
}

// Items yields those of a list, or a lone value. Result.Array would hold them all at once.
func Items(value gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if value.IsArray() {
			value.ForEach(func(_, item gjson.Result) bool { return yield(item) })
		} else if value.Type != gjson.Null {
			yield(value)
		}
	}
}

// decodeText puts a value in slot, or in rest if slot is nil or has no room.
func decodeText(slot *string, key string, in *jsonwalk.Reader, rest *Fields) {
	switch first := in.Peek(); {
	case slot == nil:
		rest.read(key, in)
	case first == '[':
		for range in.List {
			decodeText(slot, key, in, rest)
		}
	case *slot == "" && first == '"':
		*slot = Printable(in.Text())
	case *slot == "" && (first == '-' || isDigit(first)):
		*slot = in.Raw()
	default:
		rest.read("other_"+key, in)
	}
}

// AddJSON appends a field of any JSON type, unless it is null or "".
func (f *Fields) AddJSON(key string, value gjson.Result) { f.read(key, jsonwalk.New(value.Raw)) }

func (f *Fields) read(key string, in *jsonwalk.Reader) {
	if in.Peek() == '"' {
		f.Add(key, Printable(in.Text()))
		return
	}
	value := in.Raw()
	if value == "" || value == "null" {
		return
	}
	if !jsonwalk.IsCompact(value) {
		value = gjson.Get(value, "@ugly").Raw
	}
	if !utf8.ValidString(value) { // many times faster than what mends it
		value = strings.ToValidUTF8(value, "\uFFFD")
	}
	*f = append(*f, Field{Key: key, Value: value, IsJSON: true})
}

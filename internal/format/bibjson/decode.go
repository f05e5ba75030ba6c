package bibjson

import (
	"errors"
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// UnmarshalJSON reads what AppendJSON writes, and the looser shapes in which
// others write it: a string for an object, one item for a list, a number for a
// string. A value that fits no shape of its key goes under "other_" and the key.
func (r *Record) UnmarshalJSON(data []byte) error {
	object := gjson.Parse(string(data))
	if !object.IsObject() {
		return errors.New("a record must be a JSON object")
	}
	*r = Record{}
	for key, value := range object.ForEach {
		r.Decode(key.Str, value)
	}
	return nil
}

// Decode adds one member of a JSON object to the record, as UnmarshalJSON does.
func (r *Record) Decode(key string, value gjson.Result) {
	switch key {
	case "author":
		decodeList(&r.Author, key, value, &r.Fields, decodePerson)
	case "editor":
		decodeList(&r.Editor, key, value, &r.Fields, decodePerson)
	case "subject":
		decodeList(&r.Subject, key, value, &r.Fields, decodeSubject)
	case "identifier":
		decodeList(&r.Identifier, key, value, &r.Fields, decodeIdentifier)
	case "link":
		decodeList(&r.Link, key, value, &r.Fields, decodeLink)
	case "license":
		decodeList(&r.License, key, value, &r.Fields, decodeLicense)
	case "keyword":
		decodeList(&r.Keyword, key, value, &r.Fields, func(v gjson.Result) (string, bool) { return Printable(v.Str), v.Str != "" })
	case "journal":
		if value.IsObject() {
			r.Journal.decode(value)
		} else {
			decodeText(&r.Journal.Name, key, value, &r.Fields)
		}
	default:
		decodeText(r.text(key), key, value, &r.Fields)
	}
}

func (j *Journal) decode(object gjson.Result) {
	for key, value := range object.ForEach {
		switch key.Str {
		case "name":
			decodeText(&j.Name, key.Str, value, &j.Fields)
		case "shortcode":
			decodeText(&j.Shortcode, key.Str, value, &j.Fields)
		case "identifier":
			decodeList(&j.Identifier, key.Str, value, &j.Fields, decodeIdentifier)
		default:
			j.Fields.AddJSON(key.Str, value)
		}
	}
}

func decodePerson(value gjson.Result) (p Person, ok bool) {
	if value.Type == gjson.String {
		p = ParseName(value.Str)
		return p, p.Name != ""
	}
	ok = decodeItem(value, &p.Fields, member{"name", &p.Name}, member{"firstname", &p.Firstname}, member{"lastname", &p.Lastname})
	if p.Name == "" {
		p.Name = NewPerson(p.Lastname, p.Firstname, "").Name
	}
	return p, ok
}

func decodeSubject(value gjson.Result) (s Subject, ok bool) {
	ok = decodeItem(value, &s.Fields, member{"name", &s.Name})
	return s, ok
}

func decodeIdentifier(value gjson.Result) (id Identifier, ok bool) {
	ok = decodeItem(value, &id.Fields, member{"id", &id.ID}, member{"type", &id.Type})
	id.Type = strings.ToLower(id.Type)
	return id, ok
}

func decodeLink(value gjson.Result) (l Link, ok bool) {
	ok = decodeItem(value, &l.Fields, member{"url", &l.URL}, member{"anchor", &l.Anchor})
	return l, ok
}

func decodeLicense(value gjson.Result) (l License, ok bool) {
	ok = decodeItem(value, &l.Fields, member{"type", &l.Type}, member{"url", &l.URL}, member{"description", &l.Description})
	return l, ok
}

// A member is a key of an object and the place for its text.
type member struct {
	key  string
	text *string
}

// decodeItem reads an object, or a string as its first member.
func decodeItem(item gjson.Result, rest *Fields, members ...member) bool {
	if !item.IsObject() {
		*members[0].text = Printable(item.Str)
		return item.Str != ""
	}
	for key, value := range item.ForEach {
		var slot *string
		for _, m := range members {
			if m.key == key.Str {
				slot = m.text
			}
		}
		decodeText(slot, key.Str, value, rest)
	}
	return true
}

func decodeList[T any](list *[]T, key string, value gjson.Result, rest *Fields, decode func(gjson.Result) (T, bool)) {
	for raw := range Items(value) {
		if item, ok := decode(raw); ok {
			*list = append(*list, item)
		} else {
			rest.AddJSON("other_"+key, raw)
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
func decodeText(slot *string, key string, value gjson.Result, rest *Fields) {
	switch {
	case slot == nil:
		rest.AddJSON(key, value)
	case value.IsArray():
		for _, item := range value.ForEach {
			decodeText(slot, key, item, rest)
		}
	case *slot == "" && value.Type == gjson.String:
		*slot = Printable(value.Str)
	case *slot == "" && value.Type == gjson.Number:
		*slot = value.Raw
	default:
		rest.AddJSON("other_"+key, value)
	}
}

// AddJSON appends a field of any JSON type, unless it is null or "".
func (f *Fields) AddJSON(key string, value gjson.Result) {
	switch value.Type {
	case gjson.Null:
	case gjson.String:
		f.Add(key, Printable(value.Str))
	default:
		compact := strings.ToValidUTF8(value.Get("@ugly").Raw, "\uFFFD")
		*f = append(*f, Field{Key: key, Value: compact, IsJSON: true})
	}
}

package bibjson

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/swar"
)

// AppendJSON appends the record as one line of JSON. Equal records give equal
// bytes, whatever the order of the keys in their source.
func (r *Record) AppendJSON(dst []byte) []byte {
	o := object(append(dst, '{'))
	o.text("id", r.ID)
	o.text("type", r.Type)
	o.text("title", r.Title)
	list(&o, "author", r.Author, (*Person).AppendJSON)
	list(&o, "editor", r.Editor, (*Person).AppendJSON)
	o.text("year", r.Year)
	o.text("month", r.Month)
	if j := &r.Journal; j.Name != "" || j.Shortcode != "" || len(j.Identifier)+len(j.Fields) > 0 {
		o.key("journal")
		o = j.appendJSON(o)
	}
	o.text("booktitle", r.Booktitle)
	o.text("series", r.Series)
	o.text("edition", r.Edition)
	o.text("volume", r.Volume)
	o.text("number", r.Number)
	o.text("pages", r.Pages)
	o.text("publisher", r.Publisher)
	o.text("address", r.Address)
	o.text("language", r.Language)
	o.text("abstract", r.Abstract)
	list(&o, "keyword", r.Keyword, func(s *string, dst []byte) []byte { return AppendString(dst, *s) })
	list(&o, "subject", r.Subject, (*Subject).appendJSON)
	list(&o, "identifier", r.Identifier, (*Identifier).appendJSON)
	list(&o, "link", r.Link, (*Link).appendJSON)
	list(&o, "license", r.License, (*License).appendJSON)
	return o.end(r.Fields)
}

// MarshalJSON implements json.Marshaler.
func (r Record) MarshalJSON() ([]byte, error) { return r.AppendJSON(nil), nil }

// AppendJSON appends the person as a JSON object.
func (p *Person) AppendJSON(dst []byte) []byte {
	o := object(append(dst, '{'))
	o.text("name", p.Name)
	o.text("firstname", p.Firstname)
	o.text("lastname", p.Lastname)
	return o.end(p.Fields)
}

// AppendJSON appends the fields as a JSON object.
func (f Fields) AppendJSON(dst []byte) []byte {
	return object(append(dst, '{')).end(f)
}

func (j *Journal) appendJSON(dst []byte) []byte {
	o := object(append(dst, '{'))
	o.text("name", j.Name)
	o.text("shortcode", j.Shortcode)
	list(&o, "identifier", j.Identifier, (*Identifier).appendJSON)
	return o.end(j.Fields)
}

func (s *Subject) appendJSON(dst []byte) []byte {
	o := object(append(dst, '{'))
	o.text("name", s.Name)
	return o.end(s.Fields)
}

func (id *Identifier) appendJSON(dst []byte) []byte {
	o := object(append(dst, '{'))
	o.text("type", id.Type)
	o.text("id", id.ID)
	return o.end(id.Fields)
}

func (l *Link) appendJSON(dst []byte) []byte {
	o := object(append(dst, '{'))
	o.text("url", l.URL)
	o.text("anchor", l.Anchor)
	return o.end(l.Fields)
}

func (l *License) appendJSON(dst []byte) []byte {
	o := object(append(dst, '{'))
	o.text("type", l.Type)
	o.text("url", l.URL)
	o.text("description", l.Description)
	return o.end(l.Fields)
}

func (f *Field) appendJSON(dst []byte) []byte {
	if f.IsJSON {
		return append(dst, f.Value...)
	}
	return AppendString(dst, f.Value)
}

// An object is a buffer that ends inside a JSON object.
type object []byte

func (o *object) separate() {
	if (*o)[len(*o)-1] != '{' {
		*o = append(*o, ',')
	}
}

// key starts a member whose name needs no escaping.
func (o *object) key(name string) {
	o.separate()
	*o = append(append(append(*o, '"'), name...), '"', ':')
}

func (o *object) text(key, value string) {
	if value != "" {
		o.key(key)
		*o = AppendString(*o, value)
	}
}

func (o object) end(fields Fields) []byte {
	byKey := func(a, b Field) int { return strings.Compare(a.Key, b.Key) }
	if !slices.IsSortedFunc(fields, byKey) {
		fields = slices.Clone(fields)
		slices.SortStableFunc(fields, byKey)
	}
	for len(fields) > 0 {
		n := 1
		for n < len(fields) && fields[n].Key == fields[0].Key {
			n++
		}
		o.separate()
		o = append(AppendString(o, fields[0].Key), ':')
		if n == 1 {
			o = fields[0].appendJSON(o)
		} else {
			o = appendArray(o, fields[:n], (*Field).appendJSON)
		}
		fields = fields[n:]
	}
	return append(o, '}')
}

func list[T any](o *object, key string, items []T, appendItem func(*T, []byte) []byte) {
	if len(items) > 0 {
		o.key(key)
		*o = appendArray(*o, items, appendItem)
	}
}

func appendArray[T any](dst []byte, items []T, appendItem func(*T, []byte) []byte) []byte {
	dst = append(dst, '[')
	for i := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendItem(&items[i], dst)
	}
	return append(dst, ']')
}

// isPlain marks the bytes that stand for themselves in a JSON string, whatever is around them.
var isPlain = func() (plain [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()

// needsEscape holds also for bytes outside ASCII, which must be looked at.
func needsEscape(w swar.Word) bool {
	return w.NonASCII()|w.Below(' ')|w.Equal('"')|w.Equal('\\') != 0
}

// AppendString appends s as a JSON string. Invalid UTF-8 becomes U+FFFD.
func AppendString(dst []byte, s string) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	for i := 0; ; {
		for i+8 <= len(s) && !needsEscape(swar.At(s, i)) {
			i += 8
		}
		if len(s) >= 8 && i+8 > len(s) && !needsEscape(swar.At(s, len(s)-8)) {
			i = len(s)
		}
		for i < len(s) && isPlain[s[i]] {
			i++
		}
		if i == len(s) {
			return append(append(dst, s...), '"')
		}
		c := s[i]
		if _, size := utf8.DecodeRuneInString(s[i:]); size > 1 {
			i += size
			continue
		}
		dst = append(dst, s[:i]...)
		switch {
		case c >= utf8.RuneSelf:
			dst = utf8.AppendRune(dst, utf8.RuneError)
		case c >= ' ':
			dst = append(dst, '\\', c)
		case c == '\n':
			dst = append(dst, '\\', 'n')
		default:
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		}
		s, i = s[i+1:], 0
	}
}

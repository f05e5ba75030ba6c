package bibjson

import (
	"cmp"
	"slices"
	"strings"
)

// Complete gives the record what another has and it lacks. Identifiers, links, keywords,
// subjects and licences add up, and so do the texts of the fields for which joins holds.
func (r *Record) Complete(other *Record, joins func(key string) bool) {
	for _, key := range []string{
		"id", "type", "title", "year", "month", "booktitle", "series", "edition", "volume", "number",
		"pages", "publisher", "address", "language", "abstract",
	} {
		*r.text(key) = cmp.Or(*r.text(key), *other.text(key))
	}
	if r.Author == nil {
		r.Author = other.Author
	}
	if r.Editor == nil {
		r.Editor = other.Editor
	}
	identifierKey := func(id Identifier) string { return id.Type + " " + id.ID }
	r.Journal.Name, r.Journal.Shortcode = cmp.Or(r.Journal.Name, other.Journal.Name), cmp.Or(r.Journal.Shortcode, other.Journal.Shortcode)
	r.Journal.Identifier = union(r.Journal.Identifier, other.Journal.Identifier, identifierKey)
	r.Journal.Fields = union(r.Journal.Fields, other.Journal.Fields, func(f Field) string { return f.Key })
	r.Identifier = union(r.Identifier, other.Identifier, identifierKey)
	r.Keyword = union(r.Keyword, other.Keyword, func(keyword string) string { return keyword })
	r.Subject = union(r.Subject, other.Subject, func(s Subject) string { return s.Name })
	r.Link = union(r.Link, other.Link, func(l Link) string { return l.URL })
	r.License = union(r.License, other.License, func(l License) string { return l.Type + " " + l.URL })

	for _, field := range other.Fields {
		if !joins(field.Key) {
			continue
		}
		if i := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Key == field.Key }); i >= 0 && !strings.Contains(r.Fields[i].Value, field.Value) {
			if r.Fields[i].IsJSON || field.IsJSON {
				r.Fields = append(r.Fields, field)
			} else {
				r.Fields[i].Value += "; " + field.Value
			}
		}
	}
	r.Fields = union(r.Fields, other.Fields, func(f Field) string { return f.Key })
}

func union[T any](held, more []T, key func(T) string) []T {
	known := map[string]bool{}
	for _, item := range held {
		known[strings.ToLower(key(item))] = true
	}
	for _, item := range more {
		if !known[strings.ToLower(key(item))] {
			held = append(held, item)
		}
	}
	return held
}

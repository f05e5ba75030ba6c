// Package dublincore reads Dublin Core, plain and qualified, as repositories write it.
package dublincore

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

// A Description is the values of one record. A term is an element, such as "issued", or in DSpace's
// way an element and its qualifier, such as "date.issued". The zero value is ready to use.
type Description struct {
	// terms are in the order in which they came.
	terms  []string
	byTerm map[string][]string
	count  int
	// longest is kept by longestDescription.
	longest string
}

// Add adds a value, unless it is empty or the record is past its limit.
func (d *Description) Add(term, value string) {
	value = bibjson.Clean(value)
	if value == "" {
		return
	}
	d.count++
	if d.count > source.MaxValues {
		return
	}
	if d.byTerm == nil {
		d.byTerm = map[string][]string{}
	}
	if d.byTerm[term] == nil {
		d.terms = append(d.terms, term)
	}
	d.byTerm[term] = append(d.byTerm[term], value)
}

// first gives the first value of the first of the terms that has one.
func (d *Description) first(terms ...string) string {
	for _, term := range terms {
		if values := d.byTerm[term]; values != nil {
			return values[0]
		}
	}
	return ""
}

func (d *Description) kind() workKind {
	var types []string
	for _, term := range d.terms {
		if term == "type" || strings.HasPrefix(term, "type.") {
			types = append(types, d.byTerm[term]...)
		}
	}
	return kindOf(types)
}

// date is that of publication, as it is written.
func (d *Description) date() string {
	if issued := d.first("issued", "date.issued"); bibjson.FindYear(issued) != "" {
		return issued
	}
	return cmp.Or(publicationAmong(d.byTerm["date"]), publicationAmong(d.byTerm["created"]), d.first("date.created", "date.copyright", "datecopyrighted"))
}

// host reads a source as Open Journal Systems writes it: "Journal; Vol. 3 No. 2 (2019); 12-20".
func (d *Description) host() (title, place string) {
	if parts := strings.Split(d.first("source"), "; "); len(parts) > 1 && bibjson.FindYear(parts[1]) != "" {
		return parts[0], strings.Join(parts[1:], ", p. ")
	}
	return "", ""
}

// heading matches "dc.contributor.author[en_US]", "dcterms:issued" and Omeka's "Dublin Core:Title".
var heading = regexp.MustCompile(`^(dc|dcterms|dct|dublin core|thesis|oaire)[.:] ?(\pL[\w.]*) ?(?:\[[^\]]*\])?$`)

// TermOf gives the term that a column's heading names, or "".
func TermOf(name string) string {
	if !strings.ContainsAny(name, ".:") {
		return ""
	}
	parts := heading.FindStringSubmatch(strings.ToLower(strings.TrimSpace(name)))
	if parts == nil {
		return ""
	}
	return termIn(parts[1], parts[2])
}

// termIn keeps the name of a schema that is not Dublin Core's own.
func termIn(schema, term string) string {
	if schema == "" || strings.HasPrefix(schema, "dc") || schema == "dublin core" {
		return strings.ToLower(term)
	}
	return strings.ToLower(schema + "." + term)
}

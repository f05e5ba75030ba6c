package records

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
)

// Each of these decodes only its own key, so a list of titles and years never parses an abstract or MARC.

func (r *Record) only(key string) *bibjson.Record {
	var part bibjson.Record
	part.Decode(key, gjson.GetBytes(r.BibJSON, key))
	return &part
}

// SourceID is the source's own name for the record, or nil.
func (r *Record) SourceID() *string { return optional.Of(r.only("id").ID) }

// Type is a BibTeX or BibLaTeX entry type, or nil.
func (r *Record) Type() *string { return optional.Of(r.only("type").Type) }

// Year is nil if the source gave none, or only words such as "in press".
func (r *Record) Year() *int {
	year, err := strconv.ParseInt(r.only("year").Year, 10, 16)
	if err != nil {
		return nil
	}
	return new(int(year))
}

// Authors are in the source's order.
func (r *Record) Authors() []bibjson.Person { return r.only("author").Author }

// Editors are in the source's order.
func (r *Record) Editors() []bibjson.Person { return r.only("editor").Editor }

// A Journal is the periodical in which a work appeared.
type Journal struct {
	Name, Shortcode string
	Identifiers     []bibjson.Identifier
}

// Journal is nil for a record that names none.
func (r *Record) Journal() *Journal {
	j := r.only("journal").Journal
	if j.Name == "" && j.Shortcode == "" && j.Identifier == nil {
		return nil
	}
	return &Journal{j.Name, j.Shortcode, j.Identifier}
}

// Booktitle is that of the book or the proceedings that the work is a part of, or nil.
func (r *Record) Booktitle() *string { return optional.Of(r.only("booktitle").Booktitle) }

// Series is nil for a record without one.
func (r *Record) Series() *string { return optional.Of(r.only("series").Series) }

// Edition is nil for a record without one.
func (r *Record) Edition() *string { return optional.Of(r.only("edition").Edition) }

// Volume is nil for a record without one.
func (r *Record) Volume() *string { return optional.Of(r.only("volume").Volume) }

// Number is that of the issue or the report, or nil.
func (r *Record) Number() *string { return optional.Of(r.only("number").Number) }

// Pages is nil for a record without them.
func (r *Record) Pages() *string { return optional.Of(r.only("pages").Pages) }

// Publisher is nil for a record without one.
func (r *Record) Publisher() *string { return optional.Of(r.only("publisher").Publisher) }

// Address is the place of publication, or nil.
func (r *Record) Address() *string { return optional.Of(r.only("address").Address) }

// Language is as the source named it, or nil.
func (r *Record) Language() *string { return optional.Of(r.only("language").Language) }

// Abstract is nil for a record without one.
func (r *Record) Abstract() *string { return optional.Of(r.only("abstract").Abstract) }

// Identifiers are the work's own, and not its journal's.
func (r *Record) Identifiers() []bibjson.Identifier { return r.only("identifier").Identifier }

// Keywords are free words, as an author gives them.
func (r *Record) Keywords() []string { return r.only("keyword").Keyword }

// Subjects are headings from controlled vocabularies.
func (r *Record) Subjects() (names []string) {
	for _, subject := range r.only("subject").Subject {
		names = append(names, subject.Name)
	}
	return names
}

// Links leaves out what is no web address, and so is not safe to put in a page.
func (r *Record) Links() []bibjson.Link {
	return slices.DeleteFunc(r.only("link").Link, func(link bibjson.Link) bool { return !IsWebAddress(link.URL) })
}

// IsWebAddress reports whether a browser would only fetch an address.
func IsWebAddress(address string) bool {
	scheme, _, found := strings.Cut(address, "://")
	return found && slices.Contains([]string{"http", "https", "ftp"}, strings.ToLower(scheme))
}

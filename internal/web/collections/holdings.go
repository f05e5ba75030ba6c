package collections

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

var typeNames = map[string]lang.Text{
	"article": "Journal article", "book": "Book", "incollection": "Chapter", "inbook": "Part of a book",
	"inproceedings": "Conference paper", "proceedings": "Proceedings", "phdthesis": "Thesis", "mastersthesis": "Master's thesis",
	"techreport": "Technical report", "unpublished": "Manuscript", "online": "Web page", "dataset": "Data set", "software": "Software",
	"patent": "Patent", "booklet": "Booklet", "manual": "Handbook", "periodical": "Periodical", "misc": "Miscellaneous",
	"music": "Printed music", "video": "Film", "audio": "Sound recording", "image": "Picture", "standard": "Standard",
}

// TypeName spells a BibTeX type for a person.
func TypeName(ctx context.Context, name string) string {
	if text, ok := typeNames[name]; ok {
		return lang.T(ctx, text)
	}
	return name
}

// Imprint says what a record is, where and when it appeared, and which collection has it.
func Imprint(ctx context.Context, r *records.Record) string {
	get := func(path string) string { return gjson.GetBytes(r.BibJSON, path).Str }
	return optional.Join(" · ", TypeName(ctx, get("type")), get("edition"), venue(r.BibJSON), get("year"), r.Collection.Name)
}

// Byline tells a record from others with its title. It is never empty.
func Byline(ctx context.Context, r *records.Record) string {
	return cmp.Or(byline(r.BibJSON), Imprint(ctx, r))
}

// A shelving is an item or a holding.
type shelving struct{ location, callNumber, details, status string }

func shelvings(r *records.Record, field string, places records.LocationNames) (all []shelving) {
	for _, s := range records.Shelvings(gjson.GetBytes(r.Argot, field)) {
		details := append([]string{s.Copy, s.Barcode, s.Summary, s.Index, s.Supplement}, s.Notes...)
		all = append(all, shelving{optional.Join(" › ", places.Of(r, s)...), s.CallNumber, marcbib.Readable(optional.Join(" · ", details...)), s.Status})
	}
	return all
}

// bestShelving prefers an item that is on the shelf. It is zero for a record with no items or holdings.
func bestShelving(r *records.Record, places records.LocationNames) shelving {
	all := append(shelvings(r, "items", places), shelvings(r, "holdings", places)...)
	if i := slices.IndexFunc(all, shelving.isAvailable); i >= 0 {
		return all[i]
	}
	return cmp.Or(all...)
}

func (s shelving) isAvailable() bool { return argot.IsOnShelf(s.status) }

func (s shelving) tone() ui.Tone {
	if s.isAvailable() {
		return ui.Good
	}
	return ui.Neutral
}

// A link is one of the record's web addresses.
type link struct{ address, text, note string }

func links(r *records.Record) (all []link) {
	for _, item := range gjson.GetBytes(r.Argot, "url").Array() {
		item = gjson.Parse(item.Str) // Argot keeps it as JSON inside a string
		if address := item.Get("href").Str; records.IsWebAddress(address) {
			all = append(all, link{address, cmp.Or(marcbib.Readable(item.Get("text").Str), address), marcbib.Readable(item.Get("note").Str)})
		}
	}
	return all
}

// marcOf is nil for a record without MARC.
func marcOf(r *records.Record) *marc.Record {
	if r.MARC() == nil {
		return nil
	}
	source, _ := marc.ParseJSON(string(r.MARC())) // a "marc" key that holds no MARC shows nothing
	return source
}

// A lead is a search that begins at a record.
type lead struct{ label, path string }

func leads(r *records.Record) (all []lead) {
	const each = 8
	for _, from := range []struct{ path, field string }{{"author.#.name", "author"}, {"subject.#.name", "subject"}, {"keyword", "subject"}} {
		names := gjson.GetBytes(r.BibJSON, from.path).Array()
		for _, name := range names[:min(len(names), each)] {
			all = append(all, lead{name.Str, search.Query{Text: from.field + `:"` + strings.ReplaceAll(name.Str, `"`, " ") + `"`}.Path()})
		}
	}
	return all
}

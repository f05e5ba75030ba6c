package mods

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// Start and End enclose the records of a file.
const (
	Start = `<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<modsCollection xmlns="http://www.loc.gov/mods/v3" xmlns:xlink="http://www.w3.org/1999/xlink">` + "\n"
	End = "</modsCollection>\n"
)

// Append appends a record as MODS 3.7, on one line.
func Append(dst []byte, r *bibjson.Record) []byte {
	w := &writer{dst}
	k := kindOf(r.Type)
	w.within("mods", func() {
		w.title(r.Title, r.Fields.Get("subtitle"))
		w.within("titleInfo", func() { w.text("title", r.Fields.Get("shorttitle")) }, "type", "abbreviated")
		w.people(r, k)
		w.text("typeOfResource", cmp.Or(k.resource, "text"))
		w.text("genre", k.genre, "authority", "marcgt")
		w.text("genre", degreeGenres[r.Type], "authority", "bibutilsgt")
		w.text("genre", r.Type, "authority", typeAuthority)
		w.origin(r)
		w.within("language", func() { w.text("languageTerm", r.Language, "type", "text") })
		w.within("physicalDescription", func() { w.text("extent", r.Fields.Get("extent")) })
		w.description(r)
		w.relations(r, k)
		w.identifiers(r.Identifier)
		w.text("identifier", r.ID, "type", "citekey")
		w.links(r)
		w.within("recordInfo", func() { w.text("recordIdentifier", r.ID) })
	}, "version", "3.7")
	return append(w.xml, '\n')
}

var degreeGenres = map[string]string{"phdthesis": "Ph.D. thesis", "mastersthesis": "Masters thesis", "unpublished": "unpublished"}

type writer struct{ xml []byte }

// within writes an element around what content writes, unless that is nothing.
// The attributes are names and values in turn, and those without a value are left out.
func (w *writer) within(name string, content func(), attributes ...string) {
	before := len(w.xml)
	w.xml = append(append(w.xml, '<'), name...)
	for pair := range slices.Chunk(attributes, 2) {
		if pair[1] != "" {
			w.xml = append(append(append(w.xml, ' '), pair[0]...), `="`...)
			w.xml = append(xmlstream.AppendText(w.xml, pair[1]), '"')
		}
	}
	w.xml = append(w.xml, '>')
	start := len(w.xml)
	content()
	if len(w.xml) == start {
		w.xml = w.xml[:before]
		return
	}
	w.xml = append(append(append(w.xml, "</"...), name...), '>')
}

func (w *writer) text(name, value string, attributes ...string) {
	if value != "" {
		w.within(name, func() { w.xml = xmlstream.AppendText(w.xml, value) }, attributes...)
	}
}

func (w *writer) title(title, subtitle string) {
	w.within("titleInfo", func() {
		w.text("title", title)
		if !strings.HasSuffix(title, subtitle) {
			w.text("subTitle", subtitle)
		}
	})
}

func (w *writer) people(r *bibjson.Record, k kind) {
	w.names(r.Author, "author")
	if k.hostGenre == "" || r.Booktitle == "" {
		w.names(r.Editor, "editor")
	}
	w.names(r.People(bibjson.TranslatorKey), "translator")
	for _, p := range r.People(bibjson.ContributorKey) {
		role := cmp.Or(p.Fields.Get("role"), "contributor")
		if p.IsTranslator() {
			role = "translator"
		}
		w.names([]bibjson.Person{p}, role)
	}
	role, body := issuerRole, r.Institution()
	if r.IsThesis() {
		role, body = grantorRole, cmp.Or(body, r.Publisher)
	}
	w.names([]bibjson.Person{{Name: body}}, role)
}

func (w *writer) names(people []bibjson.Person, role string) {
	for _, p := range people {
		if p.Name == "" {
			continue
		}
		suffix := p.Fields.Get("suffix")
		hasParts := p.Lastname != "" && (suffix == "" || bibjson.IsSuffix(suffix)) && bibjson.NewPerson(p.Lastname, p.Firstname, suffix).Name == p.Name
		typ := "personal"
		if p.Lastname == "" {
			typ = "corporate" // or a person who cannot be told from one, whose name must stay whole
		}
		w.within("name", func() {
			if hasParts {
				w.text("namePart", p.Firstname, "type", "given")
				w.text("namePart", p.Lastname, "type", "family")
				w.text("namePart", suffix, "type", "termsOfAddress")
			} else {
				w.text("namePart", p.Name)
			}
			w.text("namePart", p.Fields.Get("dates"), "type", "date")
			w.text("nameIdentifier", p.Fields.Get("orcid"), "type", "orcid")
			for _, affiliation := range p.Fields.Texts("affiliation") {
				w.text("affiliation", affiliation)
			}
			w.within("role", func() { w.text("roleTerm", role, "authority", "marcrelator", "type", "text") })
		}, "type", typ)
	}
}

func (w *writer) origin(r *bibjson.Record) {
	w.within("originInfo", func() {
		w.within("place", func() { w.text("placeTerm", r.Address, "type", "text") })
		w.text("publisher", cmp.Or(r.Publisher, cmp.Or(r.Issuers()...)))
		w.text("dateIssued", r.ISODate())
		w.text("edition", r.Edition)
		if len(r.Addresses()) == 0 {
			w.text("dateCaptured", r.Accessed())
		}
	})
}

func (w *writer) description(r *bibjson.Record) {
	w.text("abstract", r.Abstract)
	w.text("tableOfContents", strings.Join(r.Fields.Texts("contents"), " "))
	w.text("note", r.Fields.Get("work_type"), "type", workTypeNote)
	for _, note := range r.Fields.Texts("note") {
		w.text("note", note)
	}
	for _, keyword := range r.Keyword {
		w.within("subject", func() { w.text("topic", keyword) })
	}
	for _, subject := range r.Subject {
		w.within("subject", func() {
			for part := range strings.SplitSeq(subject.Name, " -- ") {
				w.text("topic", part)
			}
		}, "authority", cmp.Or(subject.Fields.Get("scheme"), localScheme))
	}
}

func (w *writer) relations(r *bibjson.Record, k kind) {
	w.within("relatedItem", func() {
		w.within("titleInfo", func() {
			w.text("title", r.Series)
			w.text("partNumber", r.Fields.Get("series_number"))
		})
	}, "type", "series")
	container := cmp.Or(r.Journal.Name, r.Booktitle)
	if container == "" {
		w.part(r)
		return
	}
	w.within("relatedItem", func() {
		w.title(container, r.Fields.Get("booksubtitle"))
		w.within("titleInfo", func() { w.text("title", r.Journal.Shortcode) }, "type", "abbreviated")
		if k.hostGenre != "" && r.Booktitle != "" {
			w.names(r.Editor, "editor")
		}
		w.text("genre", k.hostGenre, "authority", "marcgt")
		w.identifiers(r.Journal.Identifier)
		w.part(r)
	}, "type", "host", "displayLabel", publishedIn)
}

func (w *writer) part(r *bibjson.Record) {
	w.within("part", func() {
		w.within("detail", func() { w.text("number", r.Volume) }, "type", "volume")
		w.within("detail", func() { w.text("number", r.Number) }, "type", "issue")
		w.within("extent", func() {
			if first, last := r.PageSpan(); last != "" {
				w.text("start", first)
				w.text("end", last)
			} else {
				w.text("list", r.Pages)
			}
		}, "unit", "pages")
	})
}

func (w *writer) identifiers(all []bibjson.Identifier) {
	for _, id := range all {
		w.text("identifier", id.ID, "type", id.Type)
	}
}

func (w *writer) links(r *bibjson.Record) {
	w.within("location", func() {
		for i, address := range r.Addresses() {
			var label string
			if i < len(r.Link) {
				label = r.Link[i].Anchor
			}
			w.text("url", address, "displayLabel", label, "dateLastAccessed", r.Accessed())
		}
	})
	for _, license := range r.License {
		w.text("accessCondition", cmp.Or(license.Description, license.Type, license.URL), "type", "use and reproduction", "xlink:href", license.URL)
	}
}

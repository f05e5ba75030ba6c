package marcbib

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// Write makes a record say what a description does under some BibJSON keys, and changes as little
// else as it can.
func Write(record *marc.Record, wanted *bibjson.Record, keys []string) {
	w := writer{Record: record, layout: layouts[record.Dialect], had: Map(record), wanted: wanted}
	for _, key := range keys {
		if write := writers[key]; write != nil && w.layout != nil {
			write(w)
		}
	}
}

type writer struct {
	*marc.Record
	*layout
	had    bibjson.Record
	wanted *bibjson.Record
}

var writers = map[string]func(writer){
	"title":     writer.title,
	"author":    writer.authors,
	"editor":    writer.editors,
	"year":      writer.year,
	"language":  writer.language,
	"abstract":  writer.abstract,
	"journal":   writer.hostTitle,
	"booktitle": writer.hostTitle,
	"volume":    writer.placeInHost,
	"number":    writer.placeInHost,
	"pages":     writer.placeInHost,
	"edition":   func(w writer) { w.replace(w.field(w.editionTag), 'a', w.had.Edition, w.wanted.Edition) },
	"address":   func(w writer) { w.replace(w.imprint(), 'a', w.had.Address, w.wanted.Address) },
	"publisher": func(w writer) {
		w.replace(w.imprint(), w.publisherCode, w.had.Publisher, w.wanted.Publisher)
	},
	"series":  func(w writer) { w.list(w.series, func(r *bibjson.Record) []string { return given(r.Series) }) },
	"note":    func(w writer) { w.list(w.notes, func(r *bibjson.Record) []string { return r.Fields.Texts("note") }) },
	"keyword": func(w writer) { w.list(w.keywords, func(r *bibjson.Record) []string { return r.Keyword }) },
	"subject": func(w writer) { w.list(w.subjects, (*bibjson.Record).Subjects) },
	"link":    func(w writer) { w.list(w.links, addresses) },
	"identifier": func(w writer) {
		w.list(w.isbns, func(r *bibjson.Record) []string { return r.IdentifiersOf("isbn") })
		w.list(w.dois, func(r *bibjson.Record) []string { return r.IdentifiersOf("doi") })
	},
}

func given(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

func addresses(r *bibjson.Record) (all []string) {
	for _, link := range r.Link {
		all = append(all, link.URL)
	}
	return all
}

// insert puts a field after those with its own or a lower tag.
func (w writer) insert(f marc.Field) *marc.Field {
	at := len(w.Fields)
	for at > 0 && w.Fields[at-1].Tag > f.Tag {
		at--
	}
	w.Fields = slices.Insert(w.Fields, at, f)
	return &w.Fields[at]
}

// field gives the first with a tag, or a new and empty one.
func (w writer) field(tag string) *marc.Field {
	if f := w.First(tag); f != nil {
		return f
	}
	return w.insert(marc.Field{Tag: tag, Ind1: w.blank, Ind2: w.blank})
}

// imprint gives the field that Map takes the publisher from, or a new and empty one.
func (w writer) imprint() *marc.Field {
	if w.Dialect == marc.UNIMARC && w.First("210") == nil && w.First("214") != nil {
		return w.First("214")
	}
	if w.Dialect != marc.MARC21 {
		return w.field(w.imprintTag)
	}
	var m mapper
	for i, f := range w.Fields {
		if f.Tag == "260" || f.Tag == "264" {
			m.noteImprint(&w.Fields[i])
		}
	}
	if m.imprint != nil {
		return m.imprint
	}
	return w.insert(marc.Field{Tag: "264", Ind1: ' ', Ind2: '1'})
}

// replace changes a value in a field's first subfield with a code, and keeps the marks around it.
func (w writer) replace(f *marc.Field, code rune, old, text string) {
	f.Subfields = slices.Clone(f.Subfields)
	switch at := slices.IndexFunc(f.Subfields, func(sub marc.Subfield) bool { return sub.Code == code }); {
	case old == text:
	case at >= 0 && text == "":
		f.Subfields = slices.Delete(f.Subfields, at, at+1)
	case at >= 0 && old != "" && strings.Contains(f.Subfields[at].Value, old):
		f.Subfields[at].Value = strings.Replace(f.Subfields[at].Value, old, text, 1)
	case at >= 0:
		f.Subfields[at].Value = text
	case text != "":
		at = slices.IndexFunc(f.Subfields, func(sub marc.Subfield) bool { return sub.Code > code })
		if at < 0 {
			at = len(f.Subfields)
		}
		f.Subfields = slices.Insert(f.Subfields, at, marc.Subfield{Code: code, Value: text})
	}
	w.dropEmpty(f.Tag)
}

func (w writer) dropEmpty(tag string) {
	w.Fields = slices.DeleteFunc(w.Fields, func(f marc.Field) bool { return f.Tag == tag && len(f.Subfields) == 0 })
}

// alone gives what one field says.
func (w writer) alone(f marc.Field) *bibjson.Record {
	return new(Map(&marc.Record{Dialect: w.Dialect, Fields: []marc.Field{f}}))
}

// list drops the fields in a place whose items are no longer wanted, and adds one for each new item.
func (w writer) list(in place, itemsOf func(*bibjson.Record) []string) {
	if in.newField == nil {
		return
	}
	had, wanted := itemsOf(&w.had), itemsOf(w.wanted)
	isDropped := func(item string) bool { return slices.Contains(had, item) && !slices.Contains(wanted, item) }
	var orphans []string // they shared a field with an item that is dropped
	w.Fields = slices.DeleteFunc(w.Fields, func(f marc.Field) bool {
		if !slices.Contains(strings.Fields(in.tags), f.Tag) {
			return false
		}
		items := itemsOf(w.alone(f))
		if !slices.ContainsFunc(items, isDropped) {
			return false
		}
		orphans = append(orphans, items...)
		return true
	})
	for _, item := range wanted {
		if !slices.Contains(had, item) || slices.Contains(orphans, item) {
			w.insert(in.newField(item))
		}
	}
}

func (w writer) abstract() {
	if w.had.Abstract == w.wanted.Abstract {
		return
	}
	w.Fields = slices.DeleteFunc(w.Fields, func(f marc.Field) bool {
		return f.Tag == w.summary.tags && f.Has("ab") && strings.Contains(w.had.Abstract, w.alone(f).Abstract)
	})
	if w.wanted.Abstract != "" {
		w.insert(w.summary.newField(w.wanted.Abstract))
	}
}

func (w writer) title() {
	text := w.wanted.Title
	if text == w.had.Title {
		return
	}
	f := w.field(w.titleTag)
	var before, title, after []marc.Subfield
	for _, sub := range f.Subfields {
		if sub.In("68") {
			before = append(before, sub)
		} else if !sub.In(w.titleCodes) {
			after = append(after, sub)
		}
	}
	if text != "" {
		title = []marc.Subfield{{Code: 'a', Value: text}}
	}
	if text != "" && w.Dialect == marc.MARC21 {
		if main, rest, found := strings.Cut(text, ": "); found {
			title = []marc.Subfield{{Code: 'a', Value: main + ":"}, {Code: 'b', Value: rest}}
		}
		if len(after) > 0 && after[0].Code == 'c' {
			title[len(title)-1].Value += " /"
		}
		f.Ind1, f.Ind2 = max(f.Ind1, '0'), nonfiling(f.Ind2, w.had.Title, text)
	}
	f.Subfields = slices.Concat(before, title, after)
	w.dropEmpty(w.titleTag)
}

// nonfiling gives the indicator with the length of a title's article: the old one's, or an English one's.
func nonfiling(indicator byte, old, title string) byte {
	if n := int(indicator) - '0'; 0 < n && n <= min(9, len(old)) && strings.HasPrefix(title, old[:n]) {
		return indicator
	}
	for _, article := range []string{"The ", "An ", "A "} {
		if strings.HasPrefix(title, article) {
			return '0' + byte(len(article))
		}
	}
	return '0'
}

func (w writer) year() {
	if w.had.Year == w.wanted.Year {
		return
	}
	w.setYear(w, cmp.Or(bibjson.FindYear(w.wanted.Year), "uuuu"))
	w.replace(w.imprint(), w.dateCode, w.had.Year, w.wanted.Year)
}

// language leaves the record as it is for a name such as "Danish", since MARC has only codes.
func (w writer) language() {
	if code := strings.ToLower(w.wanted.Language); code != w.had.Language && (code == "" || len(code) == 3) {
		w.setLanguage(w, code)
	}
}

// overwritten gives fixed data with a text at a position, if it has that position.
func overwritten(data string, at int, text string) string {
	if len(data) < at+len(text) {
		return data
	}
	return data[:at] + text + data[at+len(text):]
}

func (w writer) setFixed(at int, text string) {
	if f := w.First("008"); f != nil {
		f.Value = overwritten(f.Value, at, text)
	}
}

// setSubfield makes the field if it must.
func (w writer) setSubfield(tag string, code rune, text string) {
	w.replace(w.field(tag), code, w.Subfield(tag, code), text)
}

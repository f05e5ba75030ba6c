package marcbib

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// Write makes a record say what a description does under some BibJSON keys, and changes as little
// else as it can. In another dialect than MARC 21 it writes only the title.
func Write(record *marc.Record, wanted *bibjson.Record, keys []string) {
	w := writer{Record: record, had: Map(record), wanted: wanted}
	for _, key := range keys {
		if write := writers[key]; write != nil && (record.Dialect == marc.MARC21 || key == "title") {
			write(w)
		}
	}
}

type writer struct {
	*marc.Record
	had    bibjson.Record
	wanted *bibjson.Record
}

var writers = map[string]func(writer){
	"title":    writer.title,
	"author":   writer.authors,
	"editor":   writer.editors,
	"year":     writer.year,
	"language": writer.language,
	"abstract": writer.abstract,
	"edition":  func(w writer) { w.replace(w.field("250"), 'a', w.had.Edition, w.wanted.Edition) },
	"address":  func(w writer) { w.replace(w.imprint(), 'a', w.had.Address, w.wanted.Address) },
	"publisher": func(w writer) {
		w.replace(w.imprint(), 'b', w.had.Publisher, w.wanted.Publisher)
	},
	"series": func(w writer) {
		w.list("440 490 830", func(r *bibjson.Record) []string { return given(r.Series) }, plain("4900 ", 'a'))
	},
	"note": func(w writer) {
		w.list("500", func(r *bibjson.Record) []string { return r.Fields.Texts("note") }, plain("500  ", 'a'))
	},
	"keyword": func(w writer) {
		w.list("653", func(r *bibjson.Record) []string { return r.Keyword }, plain("653  ", 'a'))
	},
	"subject": func(w writer) {
		w.list("600 610 611 630 647 648 650 651 655", (*bibjson.Record).Subjects, subjectField)
	},
	"link": func(w writer) { w.list("856", addresses, plain("8564 ", 'u')) },
	"identifier": func(w writer) {
		w.list("020", func(r *bibjson.Record) []string { return r.IdentifiersOf("isbn") }, plain("020  ", 'a'))
		w.list("024", func(r *bibjson.Record) []string { return r.IdentifiersOf("doi") }, plain("0247 ", 'a', marc.Subfield{Code: '2', Value: "doi"}))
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

// plain makes fields with a tag and two indicators, such as "0247 ", and a text under a code.
func plain(head string, code rune, more ...marc.Subfield) func(string) marc.Field {
	return func(text string) marc.Field {
		return marc.Field{Tag: head[:3], Ind1: head[3], Ind2: head[4], Subfields: append([]marc.Subfield{{Code: code, Value: text}}, more...)}
	}
}

func subjectField(name string) marc.Field {
	parts := strings.Split(name, " -- ")
	f := plain("650 4", 'a')(parts[0])
	for _, part := range parts[1:] {
		f.Subfields = append(f.Subfields, marc.Subfield{Code: 'x', Value: part})
	}
	return f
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
	return w.insert(marc.Field{Tag: tag, Ind1: ' ', Ind2: ' '})
}

// imprint gives the field that Map takes the publisher from, or a new and empty one.
func (w writer) imprint() *marc.Field {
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
		if at = slices.IndexFunc(f.Subfields, func(sub marc.Subfield) bool { return sub.Code > code }); at < 0 {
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
func alone(f marc.Field) *bibjson.Record { return new(Map(&marc.Record{Fields: []marc.Field{f}})) }

// list drops the fields with one of the tags whose items are no longer wanted, and adds one for each new item.
func (w writer) list(tags string, itemsOf func(*bibjson.Record) []string, newField func(string) marc.Field) {
	had, wanted := itemsOf(&w.had), itemsOf(w.wanted)
	isDropped := func(item string) bool { return slices.Contains(had, item) && !slices.Contains(wanted, item) }
	var orphans []string // they shared a field with an item that is dropped
	w.Fields = slices.DeleteFunc(w.Fields, func(f marc.Field) bool {
		if !slices.Contains(strings.Fields(tags), f.Tag) {
			return false
		}
		items := itemsOf(alone(f))
		if !slices.ContainsFunc(items, isDropped) {
			return false
		}
		orphans = append(orphans, items...)
		return true
	})
	for _, item := range wanted {
		if !slices.Contains(had, item) || slices.Contains(orphans, item) {
			w.insert(newField(item))
		}
	}
}

func (w writer) abstract() {
	if w.had.Abstract == w.wanted.Abstract {
		return
	}
	w.Fields = slices.DeleteFunc(w.Fields, func(f marc.Field) bool {
		return f.Tag == "520" && f.Has("ab") && strings.Contains(w.had.Abstract, alone(f).Abstract)
	})
	if w.wanted.Abstract != "" {
		w.insert(plain("520  ", 'a')(w.wanted.Abstract))
	}
}

// titleFields has each dialect's tag, and the codes of the subfields that make up the title.
var titleFields = map[marc.Dialect]struct{ tag, codes string }{
	marc.MARC21: {"245", "abfgknps"}, marc.UNIMARC: {"200", "acdehi"}, marc.DanMARC2: {"245", "abcgnopuxy"},
}

func (w writer) title() {
	text, place := w.wanted.Title, titleFields[w.Dialect]
	if text == w.had.Title {
		return
	}
	f := w.field(place.tag)
	var before, title, after []marc.Subfield
	for _, sub := range f.Subfields {
		if sub.In("68") {
			before = append(before, sub)
		} else if !sub.In(place.codes) {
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
	w.dropEmpty(place.tag)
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
	w.setFixed(7, cmp.Or(bibjson.FindYear(w.wanted.Year), "uuuu"))
	w.replace(w.imprint(), 'c', w.had.Year, w.wanted.Year)
}

// language leaves the record as it is for a name such as "Danish", since MARC has only codes.
func (w writer) language() {
	if code := cmp.Or(w.wanted.Language, "   "); len(code) == 3 {
		w.setFixed(35, strings.ToLower(code))
	}
}

// setFixed writes at a position of field 008, if the record has that position.
func (w writer) setFixed(at int, text string) {
	if f := w.First("008"); f != nil && len(f.Value) >= at+len(text) {
		f.Value = f.Value[:at] + text + f.Value[at+len(text):]
	}
}

func (w writer) authors() {
	fields := w.takeNames(func(r *bibjson.Record) []bibjson.Person { return r.Author })
	hasMainEntry := slices.ContainsFunc(w.Fields, func(f marc.Field) bool { return "100" <= f.Tag && f.Tag <= "130" })
	for i, f := range fields {
		switch {
		case i == 0 && !hasMainEntry && f.Tag != "720":
			f.Tag = "1" + f.Tag[1:]
		case f.Tag[0] == '1':
			f.Tag = "7" + f.Tag[1:]
			if len(alone(f).Author) == 0 { // only the main entry is an author without saying so
				f.Subfields = append(slices.Clone(f.Subfields), marc.Subfield{Code: '4', Value: "aut"})
			}
		}
		w.insert(f)
	}
}

func (w writer) editors() {
	for _, f := range w.takeNames(func(r *bibjson.Record) []bibjson.Person { return r.Editor }) {
		if len(alone(f).Editor) == 0 {
			f.Subfields = append(f.Subfields, marc.Subfield{Code: 'e', Value: "editor"})
		}
		w.insert(f)
	}
}

// takeNames takes out the fields of the people in a role, and gives one for each who is
// wanted, in order: the one that they had, or a new one. It gives none if nothing is to change.
func (w writer) takeNames(peopleOf func(*bibjson.Record) []bibjson.Person) (fields []marc.Field) {
	if slices.EqualFunc(peopleOf(&w.had), peopleOf(w.wanted), func(a, b bibjson.Person) bool { return a.Name == b.Name }) {
		return nil
	}
	known := map[string]marc.Field{}
	w.Fields = slices.DeleteFunc(w.Fields, func(f marc.Field) bool {
		if !slices.Contains([]string{"100", "110", "111", "700", "710", "711", "720"}, f.Tag) {
			return false
		}
		people := peopleOf(alone(f))
		if len(people) > 0 {
			known[people[0].Name] = f
		}
		return len(people) > 0
	})
	for _, person := range peopleOf(w.wanted) {
		f, isKnown := known[person.Name]
		if !isKnown && strings.Contains(person.Name, ",") {
			f = plain("7001 ", 'a')(person.Name)
		} else if !isKnown {
			f = plain("7000 ", 'a')(person.Name)
		}
		fields = append(fields, f)
	}
	return fields
}

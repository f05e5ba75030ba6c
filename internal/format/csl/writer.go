package csl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// A variable is one of CSL's, with the keys under which a record may have it.
type variable struct {
	name string
	keys []string
}

// variables reads names, each of which may be followed by "=" and what other formats call it.
func variables(list string) (all []variable) {
	for spec := range strings.FieldsSeq(list) {
		keys := strings.Split(spec, "=")
		name := keys[0]
		keys[0] = bibjson.Key(name)
		all = append(all, variable{name, keys})
	}
	return all
}

// The variables of CSL's schema that have no place of their own in a record. The schema allows no others.
var (
	textVariables = variables(`annote archive archive_collection archive_location archive-place authority call-number
		chapter-number=chapter citation-key citation-label collection-number=series_number dimensions division event
		event-title=eventtitle event-place=venue jurisdiction medium number-of-pages=pagetotal number-of-volumes=volumes
		original-publisher=origpublisher original-publisher-place=origlocation original-title=origtitle part part-title printing
		references reviewed-genre reviewed-title scale section source status supplement title-short=shorttitle version
		volume-title volume-title-short year-suffix`)
	nameVariables = variables(`chair collection-editor=series_editor compiler composer container-author=bookauthor curator director
		editorial-director executive-producer guest host illustrator interviewer narrator organizer original-author performer producer
		recipient reviewed-author script-writer series-creator`)
	dateVariables = variables(`available-date event-date=eventdate original-date=origdate submitted`)
)

// A Writer writes the items of one file. The zero value is ready to use.
type Writer struct{ keys bibjson.CitationKeys }

// Append appends a record as one item of the file's array.
func (w *Writer) Append(dst []byte, r *bibjson.Record) []byte {
	it := item(bibjson.AppendString(append(dst, `{"id":`...), w.keys.Next(r)))
	it.text("type", r.Kind().CSL)
	it.text("title", r.FullTitle())
	it.names("author", r.Author)
	it.names("editor", r.Editor)
	it.names("translator", r.Translators())
	it.names("contributor", slices.DeleteFunc(r.People(bibjson.ContributorKey), bibjson.Person.IsTranslator))
	it.date("issued", issued(r))
	it.date("accessed", r.Accessed())
	it.text("container-title", cmp.Or(r.Journal.Name, r.FullBooktitle()))
	it.text("container-title-short", r.Journal.Shortcode)
	it.text("collection-title", r.Series)
	it.text("edition", r.Edition)
	it.text("volume", r.Volume)
	if other := r.Fields.Get("other_number"); r.Journal.Name != "" || other != "" {
		it.text("issue", r.Number)
		it.text("number", other)
	} else {
		it.text("number", r.Number)
	}
	it.text("page", r.Pages)
	it.text("publisher", strings.Join(r.Issuers(), "; "))
	it.text("publisher-place", r.Address)
	it.text("genre", cmp.Or(r.Genre(), r.Fields.Get("genre")))
	it.text("language", r.Language)
	it.text("DOI", r.IdentifierOf("doi"))
	it.text("PMID", r.IdentifierOf("pmid"))
	it.text("PMCID", r.IdentifierOf("pmcid"))
	it.text("ISBN", strings.Join(r.IdentifiersOf("isbn"), ", "))
	it.text("ISSN", strings.Join(r.IdentifiersOf("issn"), ", "))
	it.text("URL", cmp.Or(r.Addresses()...))
	it.text("keyword", bibjson.JoinTerms(r.Keyword))
	list(&it, "categories", r.Subjects(), bibjson.AppendString)
	it.text("abstract", r.Abstract)
	it.text("note", strings.Join(r.Fields.Texts("note"), "\n"))
	if len(r.Fields) > 0 {
		it.others(r)
	}
	if identifiers := r.OtherIdentifiers("doi", "pmid", "pmcid"); identifiers != "" {
		it.key("custom")
		it = append(bibjson.AppendString(append(it, `{"identifiers":`...), identifiers), '}')
	}
	return append(it, '}')
}

// issued keeps a span of years, which CSL writes as two dates.
func issued(r *bibjson.Record) string {
	if from, to, _ := strings.Cut(r.Date(), "/"); dateParts(from) != "" && dateParts(to) != "" {
		return r.Date()
	}
	return r.ISODate()
}

// An item is a buffer that ends inside a JSON object, after its first member.
type item []byte

func (it *item) key(name string) { *it = append(append(append(*it, `,"`...), name...), `":`...) }

func (it *item) text(name, value string) {
	if value != "" {
		it.key(name)
		*it = bibjson.AppendString(*it, value)
	}
}

func list[T any](it *item, name string, values []T, appendValue func([]byte, T) []byte) {
	if len(values) == 0 {
		return
	}
	it.key(name)
	separator := byte('[')
	for _, value := range values {
		*it = appendValue(append(*it, separator), value)
		separator = ','
	}
	*it = append(*it, ']')
}

func (it *item) names(name string, people []bibjson.Person) { list(it, name, people, appendName) }

func appendName(dst []byte, p bibjson.Person) []byte {
	suffix := p.Fields.Get("suffix")
	if p.Lastname == "" || bibjson.NewPerson(p.Lastname, p.Firstname, suffix).Name != p.Name {
		return append(bibjson.AppendString(append(dst, `{"literal":`...), p.Name), '}')
	}
	name := item(bibjson.AppendString(append(dst, `{"family":`...), p.Lastname))
	name.text("given", p.Firstname)
	name.text("suffix", suffix)
	return append(name, '}')
}

// date takes ISO 8601, with a slash in a range. Other text is given as it is.
func (it *item) date(name, text string) {
	if text == "" {
		return
	}
	it.key(name)
	ends := strings.SplitN(text, "/", 2)
	for i, end := range ends {
		ends[i] = dateParts(end)
	}
	if slices.Contains(ends, "") {
		*it = append(bibjson.AppendString(append(*it, `{"literal":`...), text), '}')
	} else {
		*it = append(*it, `{"date-parts":[`+strings.Join(ends, ",")+"]}"...)
	}
}

// dateParts gives "[2019,5]" for "2019-05", and nothing for what is no such date.
func dateParts(text string) string {
	day, err := time.Parse(time.DateOnly[:min(len(text), len(time.DateOnly))], text)
	if err != nil || len(text) < len("2006") {
		return ""
	}
	parts := []string{strconv.Itoa(day.Year()), strconv.Itoa(int(day.Month())), strconv.Itoa(day.Day())}
	return "[" + strings.Join(parts[:1+strings.Count(text, "-")], ",") + "]"
}

func (it *item) others(r *bibjson.Record) {
	keyOf := func(v variable) (string, bool) {
		i := slices.IndexFunc(r.Fields, func(f bibjson.Field) bool { return slices.Contains(v.keys, f.Key) })
		return r.Fields[max(i, 0)].Key, i >= 0
	}
	for _, v := range textVariables {
		if key, found := keyOf(v); found {
			it.text(v.name, strings.Join(r.Fields.Texts(key), "; "))
		}
	}
	for _, v := range nameVariables {
		if key, found := keyOf(v); found {
			it.names(v.name, r.People(key))
		}
	}
	for _, v := range dateVariables {
		if key, found := keyOf(v); found {
			it.date(v.name, cmp.Or(r.Fields.Get(key), date(r.Fields.JSON(key))))
		}
	}
}

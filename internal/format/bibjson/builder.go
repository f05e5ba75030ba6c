package bibjson

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// maxListed bounds the text that a record's lists are read from, since they take many times its size.
// A paper with 15,000 authors uses a third of it.
const maxListed = 1 << 20

// The reasons for which a Builder has no record.
var (
	ErrBlank = fault.Reason("the record has no fields")
	ErrLists = fmt.Errorf("over the limit of %d MB for the names, terms and identifiers of one record", maxListed>>20)
)

// A Builder gathers the fields of one source record. Every format goes through
// it, so that all give the same BibJSON. The zero value is ready to use.
type Builder struct {
	Record

	container, firstPage, lastPage, date string

	contributors []Person
	// isTypeRead says that the type is our reading of the source's word, which other fields may refine.
	isTypeRead bool

	listed int
}

// Add files a value under a key. These keys have a meaning:
//
//	id title booktitle series edition volume number pages publisher
//	address language abstract month year date journal journal_abbreviation
//	first_page last_page
//	type             any format's word for the kind of work
//	container        the journal or the book, as the type decides
//	author editor    one name
//	authors editors  a list of names
//	keyword subject  one term
//	keywords subjects  a list of terms
//	doi pmid pmcid arxiv isbn issn url license
//	standard_number  ISBNs or ISSNs, as their shape decides
//	identifiers      a list such as "oclc:123; lccn:456"
//
// Any other key is kept as it is. So is a value that does not fit its key, or a
// second one where there is room for one: they go under "other_" and the key.
func (b *Builder) Add(key, value string) {
	value = Clean(value)
	if value == "" {
		return
	}
	if isProse(key) && HasEntity(value) {
		value = Clean(Unescape(value))
	}
	if slot := b.slot(key); slot != nil {
		if key != "id" {
			value = stripMarkup(value)
		}
		if key != "abstract" {
			value = oneLine(value)
		}
		b.fill(slot, key, value)
	} else if add := adders[key]; add != nil && b.Admit(value) {
		add(b, value)
	} else {
		b.Fields.Add(freeKey(key), value)
	}
}

// isProse holds for the lists and notes in which an entity cannot be meant as it is written.
func isProse(key string) bool {
	switch key {
	case "author", "authors", "editor", "editors", "keyword", "keywords", "subject", "subjects", "note", "subtitle", "school", "institution", TranslatorKey:
		return true
	}
	return false
}

// Admit reports whether there is room to read a text into one of the record's lists.
// If there is not, Finish fails.
func (b *Builder) Admit(text string) bool {
	b.listed += len(text)
	return b.listed <= maxListed
}

// Err says why what was added is no record, if it is none.
func (b *Builder) Err() error {
	switch {
	case b.listed > maxListed:
		return ErrLists
	case b.IsBlank():
		return ErrBlank
	}
	return nil
}

// Keep adds a field under its source's name, without reading a meaning into it.
func (b *Builder) Keep(field Field) {
	if !field.IsJSON {
		field.Value = Clean(field.Value)
	}
	if field.Value != "" {
		field.Key = freeKey(field.Key)
		b.Fields = append(b.Fields, field)
	}
}

// AddIdentifier adds an identifier in any scheme.
func (b *Builder) AddIdentifier(scheme, id string) {
	scheme = strings.ToLower(scheme)
	switch scheme {
	case "doi", "pmid", "pmcid", "arxiv", "isbn", "issn":
		b.Add(scheme, id)
	case "pubmed":
		b.Add("pmid", id)
	case "pmc":
		b.Add("pmcid", id)
	default:
		b.identify(cmp.Or(scheme, "other"), oneLine(Clean(id)))
	}
}

// Finish returns the record and Err, and empties the Builder.
func (b *Builder) Finish() (Record, error) {
	b.finishContributors()
	b.finishContainer()
	b.refineType()
	b.finishPages()
	b.finishDate()
	b.finishIdentifiers()
	record, err := b.Record, b.Err()
	*b = Builder{}
	return record, err
}

func (b *Builder) slot(key string) *string {
	switch key {
	case "journal":
		return &b.Journal.Name
	case "journal_abbreviation":
		return &b.Journal.Shortcode
	case "container":
		return &b.container
	case "first_page":
		return &b.firstPage
	case "last_page":
		return &b.lastPage
	case "type", "year":
		return nil
	}
	return b.text(key)
}

var adders = map[string]func(*Builder, string){
	"type":            (*Builder).addType,
	"year":            (*Builder).addYear,
	"date":            (*Builder).addDate,
	"author":          func(b *Builder, name string) { b.Author = append(b.Author, ParseName(name)) },
	"editor":          func(b *Builder, name string) { b.Editor = append(b.Editor, ParseName(name)) },
	"authors":         func(b *Builder, list string) { b.Author = append(b.Author, ParseNames(list)...) },
	"editors":         func(b *Builder, list string) { b.Editor = append(b.Editor, ParseNames(list)...) },
	"keyword":         (*Builder).addKeyword,
	"subject":         (*Builder).addSubject,
	"keywords":        func(b *Builder, list string) { eachTerm(list, b.addKeyword) },
	"subjects":        func(b *Builder, list string) { eachTerm(list, b.addSubject) },
	"doi":             (*Builder).addDOI,
	"pmid":            func(b *Builder, id string) { b.identify("pmid", id) },
	"pmcid":           (*Builder).addPMCID,
	"arxiv":           func(b *Builder, id string) { b.identify("arxiv", strings.TrimPrefix(id, "arXiv:")) },
	"isbn":            func(b *Builder, list string) { b.addStandardNumbers("isbn", list) },
	"issn":            func(b *Builder, list string) { b.addStandardNumbers("issn", list) },
	"standard_number": func(b *Builder, list string) { b.addStandardNumbers("standard_number", list) },
	"identifiers":     (*Builder).addIdentifiers,
	"url":             (*Builder).addURLs,
	"license":         (*Builder).addLicense,
}

// freeKey moves a key out of the way of those that have a meaning.
func freeKey(key string) string {
	if adders[key] != nil || new(Builder).slot(key) != nil || key == "identifier" || key == "link" {
		return "other_" + key
	}
	return key
}

func (b *Builder) fill(slot *string, key, value string) {
	switch {
	case *slot == "":
		*slot = value
	case *slot != value:
		b.Fields.Add("other_"+key, value)
	}
}

func (b *Builder) addKeyword(term string) { b.Keyword = append(b.Keyword, oneLine(term)) }
func (b *Builder) addSubject(term string) {
	b.Subject = append(b.Subject, Subject{Name: oneLine(term)})
}

func (b *Builder) addLicense(terms string) {
	if isURL(terms) && !strings.ContainsAny(terms, " \n") {
		b.License = append(b.License, License{URL: terms})
	} else {
		b.License = append(b.License, License{Description: terms})
	}
}

// eachTerm splits a list at the surest separator that it holds: terms such as
// "Aged, 80 and over" have commas of their own.
func eachTerm(list string, add func(string)) {
	atCommas := !strings.ContainsAny(list, ";\n|")
	start, depth := 0, 0
	for i, c := range list + ";" {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ';' || c == '\n' || c == '|' || c == ',' && atCommas && depth <= 0:
			if term := strings.TrimSpace(list[start:i]); term != "" {
				add(term)
			}
			start = i + 1
		}
	}
}

func (b *Builder) finishContainer() {
	switch {
	case b.container == "":
	case b.Type == "book" || b.Type == "techreport" || b.Type == "proceedings":
		b.fill(&b.Series, "series", b.container)
	case b.Type == "incollection" || b.Type == "inbook" || b.Type == "inproceedings":
		b.fill(&b.Booktitle, "booktitle", b.container)
	default:
		b.fill(&b.Journal.Name, "journal", b.container)
	}
	b.Journal.Name = cmp.Or(b.Journal.Name, b.Journal.Shortcode)
	switch {
	case b.Type != "":
	case b.Journal.Name != "":
		b.Type = "article"
	case b.Booktitle != "" && b.Booktitle != b.Title && b.Title != "":
		b.Type = "incollection"
	case b.Booktitle != "" || b.IdentifierOf("isbn") != "":
		b.Type = "book"
	default:
		b.Type = "misc"
	}
}

func (b *Builder) finishPages() {
	span := cmp.Or(b.firstPage, b.lastPage)
	if b.lastPage != "" && !strings.HasSuffix(span, "-"+b.lastPage) && span != b.lastPage {
		span += "-" + b.lastPage
	}
	b.Pages = PageRange(b.Pages)
	span = PageRange(span)
	if span != "" && !strings.HasPrefix(b.Pages, span+"-") {
		b.fill(&b.Pages, "pages", span)
	}
}

var pageDash = regexp.MustCompile(`\b +to +\b| *[-–—‐][-–—‐ ]*`)

// PageRange returns pages with a plain hyphen for each dash or "to".
func PageRange(pages string) string {
	pages = strings.ReplaceAll(pages, "--", "-")
	if strings.Contains(pages, "--") || strings.ContainsFunc(pages, func(r rune) bool { return r == ' ' || r > '~' }) {
		return pageDash.ReplaceAllString(pages, "-")
	}
	return pages
}

// IsBlank reports whether the record says nothing but its type.
func (r *Record) IsBlank() bool {
	texts := cmp.Or(r.ID, r.Title, r.Year, r.Journal.Name, r.Booktitle, r.Series, r.Edition, r.Volume,
		r.Number, r.Pages, r.Publisher, r.Address, r.Month, r.Language, r.Abstract)
	lists := len(r.Author) + len(r.Editor) + len(r.Keyword) + len(r.Subject) + len(r.Identifier) + len(r.Link) + len(r.License)
	return texts == "" && lists == 0 && !slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Key != sourceTypeKey })
}

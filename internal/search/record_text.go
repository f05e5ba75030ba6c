package search

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/bibtex"
	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// sortKeyLength is in bytes. Titles that are alike so far stay in their order of arrival.
const sortKeyLength = 80

func describeRecord(d *index.Document, scope, document, argot string) {
	d.Values = append(d.Values, index.Value{Facet: index.Scope, Text: scope})
	r := records.Describe(document) // without the MARC, for which Argot speaks
	d.Add(query.Title, r.Title)
	d.Add(query.OtherTitles, r.Booktitle)
	d.Add(query.Series, r.Series)
	d.Add(query.Journal, r.Journal.Name)
	d.Add(query.Journal, r.Journal.Shortcode)
	d.Add(query.Publisher, r.Publisher)
	for _, text := range [...]string{r.Abstract, r.Year, r.Address, r.Edition} {
		d.Add(query.Text, text)
	}
	for _, field := range r.Fields {
		describeOther(d, field)
	}
	describePeople(d, r)
	for _, keyword := range r.Keyword {
		d.Add(query.Subject, keyword)
		Subject.add(d, keyword)
	}
	for _, subject := range r.Subject {
		d.Add(query.Subject, subject.Name)
		if argot == "" {
			Subject.add(d, subject.Name)
		}
	}
	Type.add(d, strings.ToLower(r.Type))
	if year, err := strconv.Atoi(r.Year); err == nil && 0 < year && year < 10_000 {
		d.Year = uint16(year)
		Year.add(d, strconv.Itoa(year))
	}
	d.SortTitle = sortKey(withoutArticle(r.Title))
	describeIdentifiers(d, r)
	if argot != "" {
		d.Values = append(d.Values, fromMARC)
		describeArgot(d, argot)
		respellSortTitle(d, r.Title)
	}
	if !Language.isIn(d) {
		for _, name := range LanguageNames(r.Language) {
			Language.add(d, name)
		}
	}
	d.Languages = languagesOf(r)
}

func languagesOf(r *bibjson.Record) words.Languages {
	return words.LanguagesOf(statedLanguages(r.Language), r.Title, r.Abstract)
}

func describePeople(d *index.Document, r *bibjson.Record) {
	for _, people := range [...][]bibjson.Person{r.Author, r.Editor} {
		for _, person := range people {
			d.Add(query.Author, person.Name)
			Author.add(d, person.Name)
			for _, field := range person.Fields {
				if field.Key == "alternate" {
					addField(d, query.Author, field)
				}
			}
			if d.SortAuthor == nil {
				d.SortAuthor = sortKey(person.Name)
			}
		}
	}
}

func describeOther(d *index.Document, field bibjson.Field) {
	switch key := field.Key; {
	case key == "call_number" && !field.IsJSON:
		d.AddMark(query.CallNumber(field.Value))
	case key == bibtex.SourceKey && field.IsJSON: // the LaTeX of fields that are searched as text
	case key == "subtitle":
		addField(d, query.Title, field)
	case strings.HasSuffix(key, "title"):
		addField(d, query.OtherTitles, field)
	case !strings.Contains(key, "url"):
		addField(d, query.Text, field)
	}
}

func addField(d *index.Document, to query.Field, field bibjson.Field) {
	if field.IsJSON {
		addStrings(d, to, jsonwalk.New(field.Value))
	} else {
		d.Add(to, field.Value)
	}
}

// addStrings adds a text, or the texts in a list or an object.
func addStrings(d *index.Document, to query.Field, in *jsonwalk.Reader) {
	if in.Peek() == '{' {
		for range in.Members {
			d.Add(to, in.Text())
		}
		return
	}
	for range in.Items {
		d.Add(to, in.Text())
	}
}

// isWorkScheme holds for the identifiers by which records point to each other.
func isWorkScheme(scheme string) bool { return scheme == "doi" || scheme == "isbn" || scheme == "oclc" }

// describeIdentifiers keeps as the payload the hashes that are equal for records that may be duplicates.
func describeIdentifiers(d *index.Document, r *bibjson.Record) {
	addDuplicateKey := func(text string) { d.Payload = binary.LittleEndian.AppendUint64(d.Payload, query.Hash(text)) }
	d.AddMark(query.Identifier("id", r.ID))
	mainTitle, _, _ := strings.Cut(r.Title, ":")
	for _, id := range slices.Concat(r.Identifier, r.Journal.Identifier) {
		mark := query.Identifier(id.Type, id.ID)
		d.AddMark(mark)
		switch {
		case mark == "" || !isWorkScheme(id.Type):
		case id.Type == "isbn":
			// The chapters of a book all bear its ISBN.
			addDuplicateKey(mark + words.Fold(mainTitle))
		default:
			addDuplicateKey(mark)
		}
	}
	title := words.Fold(r.Title)
	addTitleMarks(d, r.Title, title)
	if title == "" || len(r.Author) == 0 {
		return
	}
	family, given, _ := strings.Cut(r.Author[0].Name, ",")
	family = words.Fold(cmp.Or(r.Author[0].Lastname, family))
	if r.Year != "" {
		addDuplicateKey(strings.Join([]string{title, family, r.Year, r.Volume, r.Edition}, "\n"))
	}
	// Two pieces in a journal with one title, such as "Editorial", are no editions.
	if r.Journal.Name == "" {
		initial := words.AppendInitial(nil, []byte(strings.TrimSpace(given)))
		d.Work = query.Hash(strings.Join([]string{withoutArticle(title), words.Fold(r.Fields.Get("subtitle")), family, string(initial), r.Volume}, "\n"))
	}
}

// addTitleMarks lets a title that has an operator be found in capitals, with or without its subtitle.
func addTitleMarks(d *index.Document, title, folded string) {
	d.AddMark(query.TitleMark(folded))
	if mainTitle, _, hasMore := strings.Cut(title, ":"); hasMore {
		d.AddMark(query.TitleMark(words.Fold(mainTitle)))
	}
}

func sortKey(text string) []byte {
	key := words.AppendSortKey(make([]byte, 0, sortKeyLength), text)
	return key[:min(len(key), sortKeyLength)]
}

// respellSortTitle gives back the Æ and Å that Argot's title_sort has made plain. That title
// still tells where filing begins, which is within the first few characters.
func respellSortTitle(d *index.Document, title string) {
	const mostNonfiling = 9
	if !strings.ContainsAny(title, "ÆæÅå") {
		return
	}
	filed, _, _ := strings.Cut(strings.ReplaceAll(string(d.SortTitle), "|", "o"), " ") // Ø, as it is folded
	for at := range title {
		if first, _, _ := strings.Cut(words.Fold(title[at:]), " "); first == filed {
			d.SortTitle = sortKey(title[at:])
			return
		}
		if at > mostNonfiling {
			return
		}
	}
}

// withoutArticle knows English only: the articles of other languages are words in English.
func withoutArticle(title string) string {
	if first, rest, ok := strings.Cut(title, " "); ok && slices.Contains([]string{"the", "a", "an"}, strings.ToLower(first)) {
		return rest
	}
	return title
}

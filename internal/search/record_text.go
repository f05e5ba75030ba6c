package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// sortKeyLength is in bytes. Titles that are alike so far stay in their order of arrival.
const sortKeyLength = 80

func describeRecord(d *index.Document, document, argot string) {
	r := records.Describe(document) // without the MARC, for which Argot speaks
	d.Add(query.Title, r.Title)
	d.Add(query.OtherTitles, r.Booktitle)
	d.Add(query.OtherTitles, r.Series)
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
		d.Year = year
		d.AddIdentifier(query.Year(year))
	}
	d.SortTitle = sortKey(withoutArticle(r.Title))
	describeIdentifiers(d, r)
	if argot != "" {
		d.Values = append(d.Values, fromMARC)
		describeArgot(d, argot)
	}
	if !Language.isIn(d) {
		for _, name := range LanguageNames(r.Language) {
			Language.add(d, name)
		}
	}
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
		d.AddIdentifier(query.CallNumber(field.Value))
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
		addStrings(d, to, gjson.Parse(field.Value))
	} else {
		d.Add(to, field.Value)
	}
}

// addStrings adds a text, or a list of texts.
func addStrings(d *index.Document, to query.Field, value gjson.Result) {
	for _, item := range value.ForEach {
		d.Add(to, item.Str)
	}
}

// isWorkScheme holds for the identifiers by which records point to each other.
func isWorkScheme(scheme string) bool { return scheme == "doi" || scheme == "isbn" || scheme == "oclc" }

func describeIdentifiers(d *index.Document, r *bibjson.Record) {
	d.AddIdentifier(query.Identifier("id", r.ID))
	title := words.Fold(r.Title)
	mainTitle, _, _ := strings.Cut(r.Title, ":")
	for _, id := range slices.Concat(r.Identifier, r.Journal.Identifier) {
		word := query.Identifier(id.Type, id.ID)
		d.AddIdentifier(word)
		switch {
		case word == "" || !isWorkScheme(id.Type):
		case id.Type == "isbn":
			// The chapters of a book all bear its ISBN.
			d.DuplicateKeys = append(d.DuplicateKeys, query.Hash(word+words.Fold(mainTitle)))
		default:
			d.DuplicateKeys = append(d.DuplicateKeys, query.Hash(word))
		}
	}
	if title != "" && r.Year != "" && len(r.Author) > 0 {
		family, _, _ := strings.Cut(cmp.Or(r.Author[0].Lastname, r.Author[0].Name), ",")
		d.DuplicateKeys = append(d.DuplicateKeys, query.Hash(strings.Join([]string{title, words.Fold(family), r.Year, r.Volume, r.Edition}, "\n")))
	}
}

func sortKey(text string) []byte {
	key := words.Append(make([]byte, 0, sortKeyLength), text)
	return key[:min(len(key), sortKeyLength)]
}

// withoutArticle knows English only: the articles of other languages are words in English.
func withoutArticle(title string) string {
	if first, rest, ok := strings.Cut(title, " "); ok && slices.Contains([]string{"the", "a", "an"}, strings.ToLower(first)) {
		return rest
	}
	return title
}

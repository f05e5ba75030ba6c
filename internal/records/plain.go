package records

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/bibtex"
	"github.com/shelfwire/shelfwire/internal/format/idlist"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// A Field is a part of a record as a person types it, in a form or in a bulk change.
type Field struct {
	Key string
	// IsList says that it has any number of values, one on each line.
	IsList bool

	get func(*bibjson.Record) []string
	set func(*bibjson.Record, []string)
	// check, if it is set, gives a typed value in its stored spelling.
	check func(string) (string, error)
}

// Fields are the common ones, in the order in which they are offered.
var Fields = []Field{
	textField("type", checkType, func(r *bibjson.Record) *string { return &r.Type }),
	textField("title", nil, func(r *bibjson.Record) *string { return &r.Title }),
	freeField("subtitle", false),
	peopleField("author", func(r *bibjson.Record) *[]bibjson.Person { return &r.Author }),
	peopleField("editor", func(r *bibjson.Record) *[]bibjson.Person { return &r.Editor }),
	textField("year", checkYear, func(r *bibjson.Record) *string { return &r.Year }),
	textField("month", nil, func(r *bibjson.Record) *string { return &r.Month }),
	textField("journal", nil, func(r *bibjson.Record) *string { return &r.Journal.Name }),
	textField("booktitle", nil, func(r *bibjson.Record) *string { return &r.Booktitle }),
	textField("volume", nil, func(r *bibjson.Record) *string { return &r.Volume }),
	textField("number", nil, func(r *bibjson.Record) *string { return &r.Number }),
	textField("pages", nil, func(r *bibjson.Record) *string { return &r.Pages }),
	textField("publisher", nil, func(r *bibjson.Record) *string { return &r.Publisher }),
	textField("address", nil, func(r *bibjson.Record) *string { return &r.Address }),
	textField("edition", nil, func(r *bibjson.Record) *string { return &r.Edition }),
	textField("series", nil, func(r *bibjson.Record) *string { return &r.Series }),
	freeField("school", false),
	freeField("institution", false),
	textField("language", nil, func(r *bibjson.Record) *string { return &r.Language }),
	identifierField("doi"), identifierField("isbn"), identifierField("issn"), identifierField("pmid"), identifierField("arxiv"),
	listField("link", checkLink, func(r *bibjson.Record) *[]bibjson.Link { return &r.Link },
		func(l bibjson.Link) string { return l.URL }, func(address string) bibjson.Link { return bibjson.Link{URL: address} }),
	textField("abstract", nil, func(r *bibjson.Record) *string { return &r.Abstract }),
	{
		Key: "keyword", IsList: true,
		get: func(r *bibjson.Record) []string { return r.Keyword },
		set: func(r *bibjson.Record, words []string) { r.Keyword = words },
	},
	listField("subject", nil, func(r *bibjson.Record) *[]bibjson.Subject { return &r.Subject },
		func(s bibjson.Subject) string { return s.Name }, func(name string) bibjson.Subject { return bibjson.Subject{Name: name} }),
	freeField("note", true),
	listField("license", nil, func(r *bibjson.Record) *[]bibjson.License { return &r.License },
		func(l bibjson.License) string { return cmp.Or(l.URL, l.Description, l.Type) }, newLicense),
}

// FieldNamed gives one of Fields, or any other key of a record as a field of text.
func FieldNamed(key string) (Field, error) {
	if i := slices.IndexFunc(Fields, func(f Field) bool { return strings.EqualFold(f.Key, key) }); i >= 0 {
		return Fields[i], nil
	}
	reserved := []string{"", "id", "identifier", marcbib.Key, privateMARCKey, bibtex.SourceKey, table.IDKey, table.RevisionKey, table.ColumnsKey}
	if slices.Contains(reserved, strings.ToLower(key)) || content.CheckName("the field", key) != nil {
		return Field{}, fault.New(fault.BadInput, "%.60q is not a field that can be changed in this way.", key)
	}
	return freeField(key, false), nil
}

// Values gives what a record has in the field.
func (f Field) Values(r *bibjson.Record) []string { return f.get(r) }

// Split gives the values in a typed text.
func (f Field) Split(text string) []string {
	if f.IsList {
		return tidy(strings.Split(text, "\n"))
	}
	return tidy([]string{text})
}

func tidy(texts []string) (values []string) {
	for _, text := range texts {
		text = bibjson.Clean(text)
		if text != "" {
			values = append(values, text)
		}
	}
	return values
}

// Set replaces the field's values. One that the record has already is not checked, and keeps its details.
func (f Field) Set(r *bibjson.Record, values []string) (err error) {
	if f.check != nil {
		held := f.get(r)
		values = slices.Clone(values)
		for i, value := range values {
			if slices.Contains(held, value) {
				continue
			}
			if values[i], err = f.check(value); err != nil {
				return err
			}
		}
	}
	f.set(r, values)
	return nil
}

func textField(key string, check func(string) (string, error), place func(*bibjson.Record) *string) Field {
	return Field{
		Key: key, check: check,
		get: func(r *bibjson.Record) []string {
			if *place(r) == "" {
				return nil
			}
			return []string{*place(r)}
		},
		set: func(r *bibjson.Record, values []string) { *place(r) = cmp.Or(values...) },
	}
}

func freeField(key string, isList bool) Field {
	return Field{
		Key: key, IsList: isList,
		get: func(r *bibjson.Record) []string { return r.Fields.Texts(key) },
		set: func(r *bibjson.Record, values []string) {
			r.Fields = slices.DeleteFunc(r.Fields, func(f bibjson.Field) bool { return f.Key == key })
			for _, value := range values {
				r.Fields.Add(key, value)
			}
		},
	}
}

func listField[T any](key string, check func(string) (string, error), place func(*bibjson.Record) *[]T, textOf func(T) string, newItem func(string) T) Field {
	return Field{
		Key: key, IsList: true, check: check,
		get: func(r *bibjson.Record) (texts []string) {
			for _, item := range *place(r) {
				texts = append(texts, textOf(item))
			}
			return texts
		},
		set: func(r *bibjson.Record, texts []string) { *place(r) = itemsFor(texts, *place(r), textOf, newItem) },
	}
}

// itemsFor gives an item for each text: a held one that has it, or else a new one.
func itemsFor[T any](texts []string, held []T, textOf func(T) string, newItem func(string) T) (items []T) {
	unused := make(map[string][]T, len(held))
	for _, item := range held {
		unused[textOf(item)] = append(unused[textOf(item)], item)
	}
	for _, text := range texts {
		if same := unused[text]; len(same) > 0 {
			items, unused[text] = append(items, same[0]), same[1:]
		} else {
			items = append(items, newItem(text))
		}
	}
	return items
}

func peopleField(key string, place func(*bibjson.Record) *[]bibjson.Person) Field {
	field := listField(key, nil, place, func(p bibjson.Person) string { return p.Name }, bibjson.ParseName)
	setLines := field.set
	// Pages print people with semicolons between them, and so that is how some type them.
	field.set = func(r *bibjson.Record, lines []string) {
		var names []string
		for _, line := range lines {
			if slices.Contains(field.get(r), line) {
				names = append(names, line)
			} else {
				names = append(names, tidy(strings.Split(line, ";"))...)
			}
		}
		setLines(r, names)
	}
	return field
}

func identifierField(scheme string) Field {
	return Field{
		Key: scheme, IsList: true,
		check: func(text string) (string, error) { return idlist.Check(scheme, text) },
		get:   func(r *bibjson.Record) []string { return r.IdentifiersOf(scheme) },
		set: func(r *bibjson.Record, ids []string) {
			isOfScheme := func(id bibjson.Identifier) bool { return id.Type == scheme }
			held := slices.DeleteFunc(slices.Concat(r.Identifier, r.Journal.Identifier), func(id bibjson.Identifier) bool { return !isOfScheme(id) })
			r.Identifier = slices.DeleteFunc(r.Identifier, isOfScheme)
			r.Journal.Identifier = slices.DeleteFunc(r.Journal.Identifier, isOfScheme)
			place := &r.Identifier
			if scheme == "issn" && r.Journal.Name != "" {
				place = &r.Journal.Identifier
			}
			*place = append(*place, itemsFor(ids, held, func(id bibjson.Identifier) string { return id.ID },
				func(id string) bibjson.Identifier { return bibjson.Identifier{Type: scheme, ID: id} })...)
			slices.SortStableFunc(*place, func(a, b bibjson.Identifier) int { return strings.Compare(a.Type, b.Type) })
		},
	}
}

func newLicense(terms string) bibjson.License {
	if IsWebAddress(terms) {
		return bibjson.License{URL: terms}
	}
	return bibjson.License{Description: terms}
}

func checkType(name string) (string, error) {
	if typ := bibjson.TypeFor(name); typ != "" {
		return typ, nil
	}
	return "", fault.New(fault.BadInput, "%.60q is not a type of work. Give one such as article, book or incollection.", name)
}

var word = regexp.MustCompile(`\pL{2}`)

// checkYear lets words pass, such as "in press" and "AD 888".
func checkYear(text string) (string, error) {
	year := bibjson.FindYear(text)
	isMistyped := strings.ContainsFunc(text, unicode.IsDigit) && !word.MatchString(text) // as 2O21
	if (isMistyped || !strings.ContainsFunc(text, unicode.IsLetter)) && year == "" || strings.Trim(text, "0123456789") == "" && year != text {
		return "", fault.New(fault.BadInput, "%.60q is not a year. Give four digits, or words such as “in press”.", text)
	}
	return text, nil
}

func checkLink(address string) (string, error) {
	if strings.HasPrefix(address, "www.") {
		address = "https://" + address
	}
	if !IsWebAddress(address) {
		return "", fault.New(fault.BadInput, "%.60q is not a web address that begins with http:// or https://.", address)
	}
	return address, nil
}

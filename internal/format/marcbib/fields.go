package marcbib

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

type mapper struct {
	bibjson.Builder
	record *marc.Record
	// imprint is the field that says who published the work.
	imprint *marc.Field
	// contributors is a JSON list that lacks its closing bracket.
	contributors []byte
	// originals are the 880s by their links, such as "100-01".
	originals map[string]*marc.Field
}

func (m *mapper) mapRecord() {
	leader, general := marc.Fixed(m.record.Leader), marc.Fixed(m.record.Control("008"))
	m.Add("id", m.record.ID())
	m.Type = m.entryType(leader, general)
	m.findOriginals()
	for i := range m.record.Fields {
		m.mapField(&m.record.Fields[i])
	}
	var stated string
	if f := m.imprint; f != nil {
		m.Add("address", trim(f.First('a')))
		m.Add("publisher", trim(f.First('b')))
		stated = f.First('c')
	}
	m.Year = cmp.Or(bibjson.FindYear(general.Range(7, 10)), bibjson.FindYear(stated), m.Year)
	if language := general.Range(35, 37); len(language) == 3 && strings.Trim(language, "abcdefghijklmnopqrstuvwxyz") == "" {
		m.Language = language
	}
	if m.contributors != nil {
		m.Keep(bibjson.Field{Key: "contributor", Value: string(append(m.contributors, ']')), IsJSON: true})
	}
}

var typesByLeader = map[byte]string{
	'c': "music", 'd': "music", 'g': "video", 'i': "audio", 'j': "audio", 'k': "image", 'm': "software", 't': "unpublished",
}

func (m *mapper) entryType(leader, general marc.Fixed) string {
	thesis := m.record.First("502")
	switch {
	case thesis != nil && mastersDegree.MatchString(thesis.Join("ab", " ")):
		return "mastersthesis"
	case thesis != nil:
		return "phdthesis"
	case leader.Is(6, "m") && general.Is(26, "a"):
		return "dataset"
	case !leader.Is(6, "a "):
		return cmp.Or(typesByLeader[leader.At(6)], "misc")
	case leader.Is(7, "a") && general.Is(29, "1"):
		return "inproceedings"
	case leader.Is(7, "ab"):
		// The host's control subfield says whether it is a monograph.
		if host := m.record.First("773"); host != nil && (host.Has("z") || marc.Fixed(host.First('7')).Is(3, "m")) {
			return "incollection"
		}
		return "article"
	case leader.Is(7, "s"):
		return "periodical"
	case leader.Is(7, "i"):
		return "online"
	case m.record.First("111") != nil:
		return "proceedings"
	case general.Is(24, "t"):
		return "techreport"
	}
	return "book"
}

var mastersDegree = regexp.MustCompile(`[Mm]aster|(^|\()M\. ?[A-CE-Z]`)

func (m *mapper) mapField(f *marc.Field) {
	switch f.Tag {
	case "010":
		m.AddIdentifier("lccn", f.First('a'))
	case "020":
		m.addISBN(f)
	case "022":
		m.Add("issn", trim(f.First('a')))
	case "024":
		m.AddIdentifier(cmp.Or(standardNumbers[f.Ind1], trim(f.First('2'))), f.First('a'))
	case "035":
		if number, ok := strings.CutPrefix(f.First('a'), "(OCoLC)"); ok {
			m.AddIdentifier("oclc", strings.TrimLeft(number, "ocmn0 "))
		}
	case "100", "110", "111", "700", "710", "711", "720":
		m.addName(f)
	case "245":
		m.Add("title", title(f))
		if original := m.originalOf(f); original != nil {
			m.Add("original_title", title(original))
		}
	case "250":
		m.Add("edition", strings.TrimRight(f.First('a'), " /=,"))
	case "260", "264":
		if isPublisher := f.Tag == "260" || f.Ind2 == '1'; m.imprint == nil || isPublisher && m.imprint.Tag == "264" && m.imprint.Ind2 != '1' {
			m.imprint = f
		}
	case "300":
		m.Add("extent", trim(f.Join("abcef", " ")))
	case "440", "490", "830":
		if m.Series == "" {
			m.Add("series", trim(f.Join("anp", " ")))
			m.Add("series_number", trim(f.First('v')))
		}
	case "500", "502":
		m.Add("note", f.Join("abcd", " "))
	case "505":
		m.Add("contents", f.Join("agrt", " "))
	case "520":
		m.Add("abstract", f.Join("ab", " "))
	case "540":
		if terms := bibjson.Clean(f.First('a')); terms != "" || f.Has("fu") {
			m.License = append(m.License, bibjson.License{Type: trim(f.First('f')), URL: bibjson.Clean(f.First('u')), Description: terms})
		}
	case "600", "610", "611", "630", "647", "648", "650", "651", "655":
		m.addSubject(f)
	case "653":
		for _, term := range f.Values("a") {
			m.Add("keyword", trim(term))
		}
	case "773":
		m.addHost(f)
	case "856":
		for _, address := range f.Values("u") {
			address = bibjson.Clean(address)
			if address != "" {
				m.Link = append(m.Link, bibjson.Link{URL: address, Anchor: bibjson.Clean(cmp.Or(f.First('y'), f.First('3'), f.First('z')))})
			}
		}
	}
}

var standardNumbers = map[byte]string{'0': "isrc", '1': "upc", '2': "ismn", '3': "ean", '4': "sici"}

func (m *mapper) addISBN(f *marc.Field) {
	// What follows the number is a binding or a price, and may hold commas.
	number := strings.TrimSpace(f.First('a'))
	if end := strings.IndexAny(number, "(:"); end >= 0 {
		number = number[:end]
	}
	m.Add("isbn", trim(number))
}

// title drops the medium in $h, but keeps the mark that follows it.
func title(f *marc.Field) string {
	parts := make([]string, 0, 4)
	for _, sub := range f.Subfields {
		if sub.In("abfgknps") {
			parts = append(parts, sub.Value)
		} else if _, mark, _ := strings.Cut(sub.Value, "]"); sub.Code == 'h' && strings.ContainsAny(mark, ":;=") {
			parts = append(parts, mark)
		}
	}
	return nonSortingMarks.Replace(trim(strings.Join(parts, " ")))
}

// nonSortingMarks enclose an initial article in German and Dutch catalogues.
var nonSortingMarks = strings.NewReplacer("\u0098", "", "\u009c", "")

var thesauri = map[byte]string{'0': "lcsh", '1': "lcshac", '2': "mesh", '3': "nal", '5': "cash", '6': "rvm"}

func (m *mapper) addSubject(f *marc.Field) {
	parts := append(make([]string, 0, 6), trim(f.Join("abcdfgklmnopqrstu", " ")))
	for _, sub := range f.Subfields {
		if sub.In("vxyz") {
			parts = append(parts, trim(sub.Value))
		}
	}
	if name := bibjson.Clean(strings.Join(parts, " -- ")); name != "" {
		subject := bibjson.Subject{Name: strings.TrimPrefix(name, "-- ")}
		subject.Fields.Add("scheme", cmp.Or(thesauri[f.Ind2], trim(f.First('2'))))
		m.Subject = append(m.Subject, subject)
	}
}

// Where in its host a part is, as in "Vol. 12, no. 3 (1874), p. 157-174".
var hostPlaces = []struct {
	key     string
	pattern *regexp.Regexp
}{
	{"volume", regexp.MustCompile(`(?i)\b(?:v|vol|volume|bd|jg)\b\.? *(\d+)`)},
	{"number", regexp.MustCompile(`(?i)\b(?:no|nr|issue|heft)\b\.? *(\d+)`)},
	{"pages", regexp.MustCompile(`(?i)\b(?:pp?|pages?|s)\b\.? *(\d+(?: ?- ?\d+)?)`)},
}

// addHost reads 773 for articles and chapters only: in a book it names a vendor's package.
func (m *mapper) addHost(f *marc.Field) {
	if m.Type != "article" && m.Type != "incollection" && m.Type != "inproceedings" {
		return
	}
	m.Add("container", trim(cmp.Or(f.First('t'), f.First('s'))))
	m.Add("journal_abbreviation", f.First('p'))
	m.Add("issn", trim(f.First('x')))
	place := f.Join("g", " ")
	if _, date, ok := strings.Cut(place, "("); ok {
		date, _, _ = strings.Cut(date, ")")
		m.Year = bibjson.FindYear(date)
	}
	for _, part := range hostPlaces {
		if match := part.pattern.FindStringSubmatch(place); match != nil {
			m.Add(part.key, match[1])
		}
	}
}

func (m *mapper) findOriginals() {
	for i := range m.record.Fields {
		if f := &m.record.Fields[i]; f.Tag == "880" {
			if m.originals == nil {
				m.originals = make(map[string]*marc.Field)
			}
			link, _, _ := strings.Cut(f.First('6'), "/")
			m.originals[link] = f
		}
	}
}

// originalOf returns the field in its original script, or nil.
func (m *mapper) originalOf(f *marc.Field) *marc.Field {
	if m.originals == nil {
		return nil
	}
	link := f.Tag + marc.Fixed(f.First('6')).Range(3, 5)
	defer delete(m.originals, link) // an 880 belongs to one field
	return m.originals[link]
}

// trim removes the punctuation that cataloguing rules put after a value.
func trim(s string) string {
	return marc.TrimPunctuation(strings.TrimRight(s, " ="))
}

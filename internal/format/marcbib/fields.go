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
	// mayHaveMarks is false if no field needs to be made readable.
	mayHaveMarks bool
	// originals are the 880s by their links, such as "100-01".
	originals map[string]*marc.Field
}

func (m *mapper) mapRecord() {
	leader, general := marc.Fixed(m.record.Leader), marc.Fixed(m.record.Control("008"))
	m.Add("id", m.record.ID())
	m.Type = m.entryType(leader, general)
	m.findOriginals()
	fields := m.fields()
	for i := range fields {
		if tag := fields[i].Number(); tag >= 0 && adders[tag] != nil {
			adders[tag](m, m.readable(&fields[i]))
		}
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
}

var typesByLeader = map[byte]string{
	'c': "music", 'd': "music", 'g': "video", 'i': "audio", 'j': "audio", 'k': "image", 'm': "software", 't': "unpublished",
}

func (m *mapper) entryType(leader, general marc.Fixed) string {
	thesis := m.record.First("502")
	switch {
	case thesis != nil:
		return bibjson.ThesisType(thesis.Join("ab", " "))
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

// adders has what each tag adds to the record.
var adders = func() (byTag [1000]func(*mapper, *marc.Field)) {
	for tags, add := range map[string]func(*mapper, *marc.Field){
		"010":                                 func(m *mapper, f *marc.Field) { m.AddIdentifier("lccn", f.First('a')) },
		"020":                                 (*mapper).addISBN,
		"022":                                 func(m *mapper, f *marc.Field) { m.Add("issn", trim(f.First('a'))) },
		"024":                                 (*mapper).addStandardNumber,
		"035":                                 (*mapper).addOCLCNumber,
		"100 110 111 700 710 711 720":         (*mapper).addName,
		"245":                                 (*mapper).addTitle,
		"250":                                 func(m *mapper, f *marc.Field) { m.Add("edition", strings.TrimRight(f.First('a'), " /=,")) },
		"260 264":                             (*mapper).noteImprint,
		"300":                                 func(m *mapper, f *marc.Field) { m.Add("extent", trim(f.Join("abcef", " "))) },
		"440 490 830":                         (*mapper).addSeries,
		"500":                                 func(m *mapper, f *marc.Field) { m.Add("note", f.Join("abcd", " ")) },
		"502":                                 (*mapper).addThesis,
		"505":                                 func(m *mapper, f *marc.Field) { m.Add("contents", f.Join("agrt", " ")) },
		"520":                                 func(m *mapper, f *marc.Field) { m.Add("abstract", f.Join("ab", " ")) },
		"540":                                 (*mapper).addLicense,
		"600 610 611 630 647 648 650 651 655": (*mapper).addSubject,
		"653":                                 (*mapper).addKeywords,
		"773":                                 (*mapper).addHost,
		"856":                                 (*mapper).addLinks,
	} {
		for tag := range strings.FieldsSeq(tags) {
			byTag[(&marc.Field{Tag: tag}).Number()] = add
		}
	}
	return byTag
}()

func (m *mapper) addStandardNumber(f *marc.Field) {
	m.AddIdentifier(cmp.Or(standardNumbers[f.Ind1], trim(f.First('2'))), f.First('a'))
}

func (m *mapper) addOCLCNumber(f *marc.Field) {
	if number, ok := strings.CutPrefix(f.First('a'), "(OCoLC)"); ok {
		m.AddIdentifier("oclc", strings.TrimLeft(number, "ocmn0 "))
	}
}

func (m *mapper) addTitle(f *marc.Field) {
	m.Add("title", title(f))
	if original := m.originalOf(f); original != nil {
		m.Add("original_title", title(original))
	}
}

func (m *mapper) noteImprint(f *marc.Field) {
	isPublisher := f.Tag == "260" || f.Ind2 == '1'
	if m.imprint == nil || isPublisher && m.imprint.Tag == "264" && m.imprint.Ind2 != '1' {
		m.imprint = f
	}
}

func (m *mapper) addSeries(f *marc.Field) {
	if m.Series == "" {
		m.Add("series", trim(f.Join("anp", " ")))
		m.Add("series_number", trim(f.First('v')))
	}
}

// grantor finds the school in a note such as "Thesis (Ph. D.)--Fen University, 2015."
var grantor = regexp.MustCompile(`\) ?(?:--|[-–—]) ?(.+?)(?:, [^,]*\d{4}.*)?$`)

func (m *mapper) addThesis(f *marc.Field) {
	m.Add("note", f.Join("abcd", " "))
	school := f.First('c')
	if match := grantor.FindStringSubmatch(f.First('a')); match != nil {
		school = match[1]
	}
	m.Add("school", trim(school))
}

func (m *mapper) addLicense(f *marc.Field) {
	if terms := bibjson.Clean(f.First('a')); terms != "" || f.Has("fu") {
		m.License = append(m.License, bibjson.License{Type: trim(f.First('f')), URL: bibjson.Clean(f.First('u')), Description: terms})
	}
}

func (m *mapper) addKeywords(f *marc.Field) {
	for _, term := range f.Values("a") {
		m.Add("keyword", trim(term))
	}
}

func (m *mapper) addLinks(f *marc.Field) {
	for _, address := range f.Values("u") {
		address = bibjson.Clean(address)
		if address != "" {
			m.Link = append(m.Link, bibjson.Link{URL: address, Anchor: bibjson.Clean(cmp.Or(f.First('y'), f.First('3'), f.First('z')))})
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
	return trim(strings.Join(parts, " "))
}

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

// addHost reads 773 for articles and chapters only: in a book it names a vendor's package.
func (m *mapper) addHost(f *marc.Field) {
	if !isPart(m.Type) {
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
	m.AddPlace(place)
}

// trim removes the punctuation that cataloguing rules put after a value.
func trim(s string) string {
	for strings.HasSuffix(s, " ") || strings.HasSuffix(s, "=") {
		s = s[:len(s)-1]
	}
	return marc.TrimPunctuation(s)
}

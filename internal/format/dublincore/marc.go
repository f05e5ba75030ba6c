package dublincore

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// crosswalk gives the tag, the indicators and the subfield for an element's first value, and for any others.
var crosswalk = map[string][]string{
	"title": {"24500a", "24633a"}, "alternative": {"24633a"},
	"creator": {"1001 a", "7001 a"},
	"subject": {"650 4a"}, "coverage": {"651 4a"}, "spatial": {"651 4a"}, "temporal": {"648 4a"},
	"description": {"520  a"}, "abstract": {"520  a"}, "tableOfContents": {"5050 a"},
	"format": {"340  a"}, "extent": {"300  a"}, "language": {"546  a"}, "rights": {"540  a"}, "license": {"540  a"},
	"source": {"7860 n"}, "relation": {"7870 n"}, "isPartOf": {"7730 t"},
}

var (
	doiForm    = regexp.MustCompile(`(?i)^(?:doi:\s*|info:doi/|https?://(?:dx\.)?doi\.org/)?(10\.\d{4,}/\S+)$`)
	numberForm = regexp.MustCompile(`(?i)^(?:urn:)?is([bs])n[: ]\s*(\S+)`)
)

// A crosswalked record is MARC that is being made of a description.
type crosswalked struct{ marc.Record }

// add takes a spec as in crosswalk.
func (r *crosswalked) add(spec, value string, more ...marc.Subfield) {
	subfields := append([]marc.Subfield{{Code: rune(spec[5]), Value: value}}, more...)
	subfields = slices.DeleteFunc(subfields, func(s marc.Subfield) bool { return s.Value == "" })
	if len(subfields) > 0 {
		r.Fields = append(r.Fields, marc.Field{Tag: spec[:3], Ind1: spec[3], Ind2: spec[4], Subfields: subfields})
	}
}

// DecodeMARC makes MARC of the element at whose start the document stands, for a catalogue.
func DecodeMARC(xml *xmlstream.Reader) (*marc.Record, error) {
	record, values := &crosswalked{}, &Description{}
	for xml.Depth() > 0 {
		kind, err := xml.Next()
		if err != nil {
			return nil, err
		} else if kind != xmlstream.Start {
			continue
		}
		name := string(xml.Name())
		text, err := xml.Content()
		if err != nil {
			return nil, err
		}
		if value := bibjson.Clean(string(text)); value != "" {
			record.addElement(name, value, len(values.byTerm[name]))
			values.Add(name, value)
		}
	}
	if values.count == 0 {
		return nil, errors.New("its Dublin Core is empty")
	}
	record.addSummary(values)
	slices.SortStableFunc(record.Fields, func(a, b marc.Field) int { return strings.Compare(a.Tag, b.Tag) })
	return &record.Record, nil
}

// addElement adds a value that has a field of its own. earlier counts those of its name before it.
func (r *crosswalked) addElement(name, value string, earlier int) {
	switch specs := crosswalk[name]; {
	case specs != nil:
		r.add(specs[min(earlier, len(specs)-1)], value)
	case name == "contributor":
		r.add("7001 a", value, marc.Subfield{Code: 'e', Value: "contributor"})
	case name == "type" && !notGenre.MatchString(value):
		r.add("655 4a", value)
	case name == "identifier":
		r.addIdentifier(value)
	}
}

// addSummary adds what takes all of the values to tell: the kind of work, its year and its language.
func (r *crosswalked) addSummary(values *Description) {
	kind := values.kind()
	r.Leader = "00000n" + kind.leader + " a22000003u 4500"
	r.add("502  a", kind.degree)
	if kind.host != "" {
		r.addHost(kind, values)
	}
	year := bibjson.FindYear(values.date())
	r.add("264 1b", values.first("publisher"), marc.Subfield{Code: 'c', Value: year})
	var lang string
	for _, tag := range values.byTerm["language"] {
		lang = cmp.Or(lang, marcLanguage(tag))
	}
	general := fmt.Sprintf("000000s%s    xx %6s%-11s%-3s d", cmp.Or(year, "uuuu"), "", kind.detail, lang)
	r.Fields = append(r.Fields, marc.Field{Tag: "008", Value: general})
}

// addHost says what a part belongs to.
func (r *crosswalked) addHost(kind workKind, values *Description) {
	control := marc.Subfield{Code: '7', Value: kind.host}
	if host := r.First("773"); host != nil {
		host.Subfields = append(host.Subfields, control)
		return
	}
	title, place := values.host()
	r.add("7730 t", title, marc.Subfield{Code: 'g', Value: place}, control)
}

func (r *crosswalked) addIdentifier(value string) {
	doi, number, isAddress := doiForm.FindStringSubmatch(value), numberForm.FindStringSubmatch(value), strings.HasPrefix(value, "http")
	switch {
	case doi != nil:
		r.add("0247 a", doi[1], marc.Subfield{Code: '2', Value: "doi"})
	case number != nil && strings.EqualFold(number[1], "b"):
		r.add("020  a", number[2])
	case number != nil:
		r.add("022  a", number[2])
	case !isAddress:
		r.add("0248 a", value)
	}
	if isAddress {
		r.add("85640u", value)
	}
}

// bibliographicCodes are MARC's for the languages of which ISO 639-2 has two.
var bibliographicCodes = strings.NewReplacer("sqi", "alb", "hye", "arm", "eus", "baq", "mya", "bur", "zho", "chi", "ces", "cze", "nld", "dut", "fra", "fre",
	"kat", "geo", "deu", "ger", "ell", "gre", "isl", "ice", "mkd", "mac", "mri", "mao", "msa", "may", "fas", "per", "ron", "rum", "slk", "slo", "bod", "tib", "cym", "wel")

// marcLanguage gives the code for a tag such as en_US, or else nothing.
func marcLanguage(tag string) string {
	parsed, err := language.Parse(tag)
	if err != nil {
		return ""
	}
	base, _, _ := parsed.Raw()
	return bibliographicCodes.Replace(base.ISO3())
}

package catalog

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
	"creator": {"1001 a", "7001 a"}, "contributor": {"7001 a"},
	"subject": {"650 4a"}, "coverage": {"651 4a"}, "spatial": {"651 4a"}, "temporal": {"648 4a"}, "type": {"655 4a"},
	"description": {"520  a"}, "abstract": {"520  a"}, "tableOfContents": {"5050 a"},
	"format": {"340  a"}, "extent": {"300  a"}, "language": {"546  a"}, "rights": {"540  a"}, "license": {"540  a"},
	"source": {"7860 n"}, "relation": {"7870 n"}, "isPartOf": {"7730 t"},
}

var (
	fourDigits = regexp.MustCompile(`\d{4}`)
	doiForm    = regexp.MustCompile(`(?i)^(?:doi:\s*|info:doi/|https?://(?:dx\.)?doi\.org/)?(10\.\d{4,}/\S+)$`)
	numberForm = regexp.MustCompile(`(?i)^(?:urn:)?is([bs])n[: ]\s*(\S+)`)
)

// fromDublinCore reads the element at whose start the document stands.
func fromDublinCore(xml *xmlstream.Reader) (*marc.Record, error) {
	record, seen := &marc.Record{Leader: "00000nam a22000003u 4500"}, map[string]int{}
	add := func(spec, value string, more ...marc.Subfield) {
		subfields := append([]marc.Subfield{{Code: rune(spec[5]), Value: value}}, more...)
		record.Fields = append(record.Fields, marc.Field{Tag: spec[:3], Ind1: spec[3], Ind2: spec[4], Subfields: subfields})
	}
	var publisher, issued, dated, lang string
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
		value := bibjson.Clean(string(text))
		switch specs := crosswalk[name]; {
		case value == "":
			continue
		case specs != nil:
			add(specs[min(seen[name], len(specs)-1)], value)
		case name == "identifier":
			addIdentifier(add, value)
		case name == "publisher":
			publisher = cmp.Or(publisher, value)
		case name == "issued":
			issued = cmp.Or(issued, fourDigits.FindString(value))
		case name == "date", name == "created":
			// Repositories also give the day on which they got the work, which is later.
			if year := fourDigits.FindString(value); year != "" {
				dated = min(cmp.Or(dated, year), year)
			}
		}
		seen[name]++
		if name == "language" {
			lang = cmp.Or(lang, marcLanguage(value))
		}
	}
	if len(seen) == 0 {
		return nil, errors.New("its Dublin Core is empty")
	}
	year := cmp.Or(issued, dated)
	imprint := slices.DeleteFunc([]marc.Subfield{{Code: 'b', Value: publisher}, {Code: 'c', Value: year}}, func(s marc.Subfield) bool { return s.Value == "" })
	if len(imprint) > 0 {
		record.Fields = append(record.Fields, marc.Field{Tag: "264", Ind1: ' ', Ind2: '1', Subfields: imprint})
	}
	record.Fields = append(record.Fields, marc.Field{Tag: "008", Value: fmt.Sprintf("000000s%s    xx %17s%s d", cmp.Or(year, "uuuu"), "", cmp.Or(lang, "   "))})
	slices.SortStableFunc(record.Fields, func(a, b marc.Field) int { return strings.Compare(a.Tag, b.Tag) })
	return record, nil
}

func addIdentifier(add func(spec, value string, more ...marc.Subfield), value string) {
	doi, number, isAddress := doiForm.FindStringSubmatch(value), numberForm.FindStringSubmatch(value), strings.HasPrefix(value, "http")
	switch {
	case doi != nil:
		add("0247 a", doi[1], marc.Subfield{Code: '2', Value: "doi"})
	case number != nil && strings.EqualFold(number[1], "b"):
		add("020  a", number[2])
	case number != nil:
		add("022  a", number[2])
	case !isAddress:
		add("0248 a", value)
	}
	if isAddress {
		add("85640u", value)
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

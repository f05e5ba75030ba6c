// Package nbib reads the MEDLINE format, as PubMed and ERIC export it.
package nbib

import (
	"cmp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/tagged"
)

// Parser reads nbib.
var Parser = &tagged.Dialect{
	Cut:      cut,
	Start:    []string{"PMID", "OWN"},
	Title:    []string{"TI"},
	IsCutOff: isCutOff,
	Build:    build,
}

// Recognize reports whether a file is nbib.
func Recognize(head source.Head) bool { return Parser.Has(head, Parser.Start...) }

// keys gives the meaning of each tag. Any other tag is its own key.
var keys = map[string]string{
	"PMID": "pmid", "PMC": "pmcid", "IS": "issn", "ISSN": "issn", "ISBN": "isbn",
	"TI": "title", "TT": "original_title", "BTI": "booktitle", "CTI": "series", "EN": "edition",
	"JT": "journal", "TA": "journal_abbreviation", "VI": "volume", "IP": "number", "PG": "pages",
	"DP": "date", "PB": "publisher", "PL": "address", "LA": "language", "PT": "type",
	"AB": "abstract", "OAB": "abstract", "MH": "subject", "OT": "keyword", "GN": "note",
	"SO": "citation", "CI": "copyright", "GR": "grant", "RN": "substance", "COIS": "conflict_of_interest",
	"OWN": "owner_code", "STAT": "status", "AD": "affiliation",
}

// cut reads a tag padded to four letters and a dash. ERIC writes "ISSN - ".
func cut(line string) (tag, value string, ok bool) {
	dash := strings.IndexByte(line[:min(len(line), len("ISSN -"))], '-')
	if dash < 3 {
		return "", "", false
	}
	tag = strings.TrimRight(line[:dash], " ")
	return tag, line[dash+1:], len(tag) >= 2 && strings.Trim(tag, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

// isCutOff relies on PubMed's ending every article with its citation.
func isCutOff(previous, last tagged.Record, unended bool) bool {
	if last.Get("PMID") == "" || cmp.Or(last.Get("SO"), last.Get("BTI")) != "" {
		return false
	}
	return previous.Get("SO") != "" || unended && last.Get("STAT") != ""
}

func build(e tagged.Record, b *bibjson.Builder) {
	b.Add("id", cmp.Or(e.Get("PMID"), e.Get("OID")))
	if book := e.Get("BTI"); book != "" {
		b.Type = "incollection"
		if e.Get("TI") == "" {
			b.Type = "book"
			b.Add("title", book)
		}
	}
	// People come as a full name, a short one or both, and then their details.
	var person *bibjson.Person
	previousTag, isERIC := "", e.Get("OWN") == "ERIC"
	for _, field := range e {
		value := tagged.Unwrap(field.Value)
		switch tag := field.Tag; {
		case value == "":
		case (tag == "AU" || tag == "ED") && previousTag == "F"+tag && person != nil:
			person.AddAlternate(value)
		case tag == "FAU" || tag == "AU":
			person = add(&b.Author, bibjson.ParseName(value))
		case tag == "FED" || tag == "ED":
			person = add(&b.Editor, bibjson.ParseName(value))
		case tag == "CN":
			person = add(&b.Author, bibjson.Person{Name: bibjson.Clean(value)})
		case tag == "AD" && person != nil:
			person.Fields.Add("affiliation", bibjson.Clean(value))
		case tag == "AUID" && person != nil:
			person.Fields.Add("id", bibjson.Clean(value))
		case tag == "AID" || tag == "LID":
			addLocation(b, tag, value)
		case tag == "OID" && isERIC:
			b.AddIdentifier("eric", value)
		default:
			if tag == "FIR" || tag == "IR" {
				person = nil // the details that follow are an investigator's
			}
			b.Add(cmp.Or(keys[tag], strings.ToLower(tag)), value)
		}
		previousTag = field.Tag
	}
}

func add(people *[]bibjson.Person, person bibjson.Person) *bibjson.Person {
	*people = append(*people, person)
	return &(*people)[len(*people)-1]
}

// addLocation reads PubMed's "10.1000/1 [doi]" and ERIC's web addresses.
func addLocation(b *bibjson.Builder, tag, value string) {
	if id, scheme, found := strings.Cut(value, " ["); found {
		b.AddIdentifier(strings.TrimSuffix(scheme, "]"), id)
	} else if _, isDOI := bibjson.FindDOI(value); isDOI {
		b.Add("doi", value)
	} else if strings.Contains(value, "://") {
		b.Add("url", value)
	} else {
		b.Add(strings.ToLower(tag), value)
	}
}

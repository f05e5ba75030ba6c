package dublincore

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// ProvenanceKey has DSpace's notes on who deposited a work, with their e-mail addresses.
// DSpace shows them to its administrators only.
const ProvenanceKey = "description_provenance"

// termKeys lists, for each key of bibjson.Builder.Add, the terms that fill it.
var termKeys = map[string]string{
	"title":        "title",
	"subtitle":     "title.subtitle",
	"authors":      "creator contributor.author",
	"abstract":     "abstract description.abstract",
	"keyword":      "subject subject.keyword subject.keywords subject.other",
	"subject":      "subject.lcsh subject.mesh",
	"publisher":    "publisher",
	"address":      "publisher.place oaire.citation.conferenceplace",
	"language":     "language language.iso language.rfc3066",
	"license":      "rights rights.uri rights.license license",
	"series":       "relation.ispartofseries",
	"container":    "ispartof relation.ispartof relation.journal source.journal source.title journal.title oaire.citation.title oaire.citationtitle",
	"volume":       "source.volume citation.volume description.volume bibliographiccitation.volume oaire.citation.volume oaire.citationvolume volume",
	"number":       "source.issue citation.issue description.issue bibliographiccitation.issue oaire.citation.issue oaire.citationissue issue",
	"first_page":   "citation.spage source.spage oaire.citation.startpage oaire.citationstartpage",
	"last_page":    "citation.epage source.epage oaire.citation.endpage oaire.citationendpage",
	"pages":        "source.pagenumber citation.pages",
	"edition":      "oaire.citation.edition",
	"school":       "thesis.degree.grantor degree.grantor grantor",
	"work_type":    "thesis.degree.name degree.name description.degree type.qualificationname",
	"doi":          "identifier.doi",
	"isbn":         "identifier.isbn",
	"issn":         "identifier.issn identifier.eissn relation.issn",
	"pmid":         "identifier.pmid identifier.pubmed",
	"extent":       "extent format.extent",
	"contents":     "tableofcontents description.tableofcontents",
	"citation":     "bibliographiccitation identifier.citation",
	"other_title":  "alternative title.alternative",
	ProvenanceKey:  "provenance description.provenance",
	"identifier":   "identifier identifier.uri identifier.url",
	"date":         "issued date.issued date",
	"type":         "type",
	"contributors": "contributor",
}

var keysByTerm = func() map[string]string {
	keys := map[string]string{}
	for key, terms := range termKeys {
		for term := range strings.FieldsSeq(terms) {
			keys[term] = key
		}
	}
	return keys
}()

// KeyOf gives the key that a term fills, or "".
func KeyOf(term string) string { return keysByTerm[term] }

// Build adds the description to b. A term that BibJSON has no key for is kept under its own name.
func (d *Description) Build(b *bibjson.Builder) {
	d.addType(b)
	date := d.date()
	day, _, _ := strings.Cut(date, "T")
	b.Add("date", day)
	for _, term := range d.terms {
		for _, value := range d.byTerm[term] {
			if key := keysByTerm[term]; key != "date" || value != date {
				d.addValue(b, term, key, value)
			}
		}
	}
	if title, place := d.host(); title != "" {
		b.Add("container", title)
		b.AddPlace(place)
	} else if cited := eprintsCitation.FindStringSubmatch(strings.Join(d.byTerm["identifier"], "\n")); cited != nil && b.Type == "article" {
		for i, key := range []string{"container", "volume", "number", "pages"} {
			b.Add(key, cited[i+1])
		}
	}
}

// eprintsCitation matches the end of "Holt, M. (2019) Tides. Fen Studies, 3 (2). pp. 12-20."
var eprintsCitation = regexp.MustCompile(`\(\d{4}\) .*[.?!] ([^.\n]+), (\d+)(?: \(([^)]+)\))?\.(?: pp?\. (\w+(?:-\w+)?))?`)

func (d *Description) addType(b *bibjson.Builder) {
	kind := d.kind()
	b.Type = kind.typ
	degree := d.first("thesis.degree.level", "thesis.degree.name", "degree.level", "degree.name", "description.degree", "type.qualificationlevel", "type.qualificationname")
	if cited := eprintsThesis.FindStringSubmatch(strings.Join(d.byTerm["identifier"], "\n")); cited != nil && kind.degree != "" {
		degree += " " + cited[1]
		b.Add("school", cited[2])
	}
	if kind.degree == "Thesis" || kind.typ == "" && degree != "" {
		b.Type = bibjson.ThesisType(degree + " " + strings.Join(d.byTerm["type"], " "))
	}
}

// eprintsThesis matches the end of "Holt, M. (2017) Silt. Masters thesis, Fen University."
var eprintsThesis = regexp.MustCompile(`(?m)[.?!] ([\w()]+) thesis, (.+?)\.?$`)

func (d *Description) addValue(b *bibjson.Builder, term, key, value string) {
	role, isContributor := strings.CutPrefix(term, "contributor.")
	switch {
	case key == "type":
		b.Add("type", value) // which, since the type is set, mostly keeps the word
	case key == "authors" && strings.Contains(value, "; "):
		b.Add(key, value)
	case key == "authors":
		b.Add("author", value)
	case key == "contributors", isContributor:
		if b.Admit(value) {
			b.AddInRole(bibjson.ParseName(value), role)
		}
	case key == "identifier":
		addIdentifier(b, value)
	case key == "keyword" && strings.Contains(value, ";"):
		b.Add("keywords", value)
	case key == "language" && b.Language == "":
		b.Add(key, strings.ReplaceAll(value, "_", "-"))
	case key == "series":
		name, number, _ := strings.Cut(value, ";") // as DSpace's form joins them
		b.Add(key, name)
		b.Add("series_number", number)
	case key == "container" && (bibjson.IsWebAddress(value) || numberForm.MatchString(value)):
		b.Keep(bibjson.Field{Key: "is_part_of", Value: value})
	case term == "description" && b.Abstract == "" && d.first("abstract", "description.abstract") == "" && value == d.longestDescription():
		b.Add("abstract", value)
	case term == "description":
		b.Add("note", value)
	case term == "relation" && doiForm.MatchString(value) && d.isFromEPrints():
		b.Add("doi", value)
	case key == "" || key == "date":
		b.Keep(bibjson.Field{Key: bibjson.Key(term), Value: value})
	default:
		b.Add(key, value)
	}
}

// longestDescription is the abstract, where plain Dublin Core has made notes and sponsors descriptions too.
func (d *Description) longestDescription() string {
	if d.longest == "" {
		d.longest = slices.MaxFunc(d.byTerm["description"], func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	}
	return d.longest
}

// isFromEPrints tells the repositories that give a work's own DOI as a relation.
func (d *Description) isFromEPrints() bool {
	types := d.byTerm["type"]
	return slices.ContainsFunc(types[:min(len(types), 5)], func(name string) bool { return strings.HasSuffix(name, "PeerReviewed") })
}

func addIdentifier(b *bibjson.Builder, value string) {
	number := numberForm.FindStringSubmatch(value)
	switch isAddress := bibjson.IsWebAddress(value); {
	case doiForm.MatchString(value):
		b.Add("doi", doiForm.FindStringSubmatch(value)[1])
		if isAddress {
			b.Add("url", value)
		}
	case number != nil:
		b.Add("standard_number", number[2])
	case isAddress:
		b.Add("url", value)
	case bareNumber.MatchString(value):
		b.Add("standard_number", value)
	case strings.Contains(value, " "):
		b.Add("citation", value)
	default:
		b.AddIdentifier("other", value)
	}
}

// bareNumber matches an ISSN or an ISBN whose form tells it from a local number.
var bareNumber = regexp.MustCompile(`^(?:\d{4}-\d{3}[\dX]|97[89](?:-?\d){10}|\d+-\d+-\d+-[\dX])$`)

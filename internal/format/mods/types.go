package mods

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// A kind is how MODS marks a type of work, in MARC's genres and with the hosts that bibutils and Zotero expect.
type kind struct {
	resource, genre string
	// hostGenre is set for a part of something.
	hostGenre string
}

var kinds = map[string]kind{
	"article":       {"text", "article", "periodical"},
	"book":          {"text", "book", ""},
	"incollection":  {"text", "", "book"},
	"inproceedings": {"text", "", "conference publication"},
	"proceedings":   {"text", "conference publication", ""},
	"phdthesis":     {"text", "thesis", ""},
	"techreport":    {"text", "technical report", ""},
	"online":        {"text", "web site", ""},
	"periodical":    {"text", "periodical", ""},
	"patent":        {"text", "patent", ""},
	"manual":        {"text", "instruction", ""},
	"dataset":       {"software, multimedia", "numeric data", ""},
	"software":      {"software, multimedia", "", ""},
	"video":         {"moving image", "", ""},
	"audio":         {"sound recording", "", ""},
	"music":         {"notated music", "", ""},
	"image":         {"still image", "", ""},
}

// nearestKinds are those of the types that MODS does not tell apart.
var nearestKinds = map[string]string{
	"mvbook": "book", "collection": "book", "inbook": "incollection", "inreference": "incollection", "conference": "inproceedings",
	"mastersthesis": "phdthesis", "thesis": "phdthesis", "report": "techreport",
}

// typeAuthority marks the genre that gives the record's own type.
const typeAuthority = "bibtex"

func addType(record, host *element, b *bibjson.Builder) {
	resource := record.First("typeOfResource")
	var genres []string
	for _, genre := range record.All("genre") {
		if genre.Attr("authority") == typeAuthority {
			b.Type = strings.ToLower(genre.Take())
		} else if text := genre.Take(); text != "" {
			genres = append(genres, text)
		}
	}
	if b.Type == "" {
		b.Type = typeOf(record, host, genres)
		b.Add("source_type", strings.Join(genres, "; "))
	} else if i := slices.IndexFunc(genres, func(genre string) bool { return genre != kindOf(b.Type).genre }); i >= 0 {
		b.Add("source_type", genres[i])
	}
	if resource.Text() == "text" || resource.Text() == kindOf(b.Type).resource {
		resource.Drop()
	}
	for _, genre := range host.All("genre") {
		genre.Drop()
	}
}

func kindOf(typ string) kind { return kinds[cmp.Or(nearestKinds[typ], typ)] }

// typeOf goes by the genres, then by what the work is part of, and last by its material.
func typeOf(record, host *element, genres []string) string {
	named := namedType(genres)
	hostType := namedType(textsOf(host.All("genre")))
	for _, id := range host.All("identifier") {
		hostType = cmp.Or(hostType, typesByIdentifier[strings.ToLower(id.Attr("type"))])
	}
	notes := record.All("note")
	thesisNote := slices.IndexFunc(notes, func(note *element) bool { return note.Attr("type") == "thesis" })
	switch resource := record.First("typeOfResource"); {
	case thesisNote >= 0:
		return bibjson.ThesisType(strings.Join(genres, " ") + " " + notes[thesisNote].Text())
	case strings.HasSuffix(named, "thesis"):
		return bibjson.ThesisType(strings.Join(genres, " "))
	case host != nil && (named == "proceedings" || hostType == "proceedings") && named != "book":
		return "inproceedings"
	case named != "" && (named != "periodical" || host == nil):
		return named
	case host != nil && (hostType == "book" || host.First("originInfo/issuance").Text() == "monographic"):
		return "incollection"
	case host != nil && (hostType != "" || host.First("part") != nil || record.First("part") != nil || host.First("originInfo/issuance") != nil):
		return "article"
	case resource.Attr("manuscript") == "yes":
		return "unpublished"
	case resource.Text() != "text" && resource != nil:
		return cmp.Or(typesByResource[strings.SplitN(resource.Text(), "-", 2)[0]], "misc")
	}
	return typesByIssuance[record.First("originInfo/issuance").Text()]
}

var (
	typesByResource = map[string]string{
		"software, multimedia": "software", "moving image": "video", "sound recording": "audio", "notated music": "music", "still image": "image",
	}
	typesByIdentifier = map[string]string{"issn": "periodical", "eissn": "periodical", "isbn": "book"}
	typesByIssuance   = map[string]string{
		"monographic": "book", "single unit": "book", "multipart monograph": "book", "continuing": "periodical", "serial": "periodical",
	}
	// typesByGenre has the words that mean something else, or nothing, in other formats.
	typesByGenre = map[string]string{
		"conference publication": "proceedings", "journal": "periodical", "academic journal": "periodical", "magazine": "periodical",
		"newspaper": "periodical", "collection": "book", "instruction": "manual", "numeric data": "dataset", "database": "dataset",
		"ph.d. thesis": "phdthesis", "conferenceobject": "inproceedings", "bachelorthesis": "thesis", "review": "", "letter": "", "encyclopedia": "book",
	}
)

func namedType(genres []string) string {
	for _, genre := range genres {
		genre = strings.ToLower(path.Base(genre)) // it may be such as info:eu-repo/semantics/article
		typ, known := typesByGenre[genre]
		if !known {
			typ = bibjson.TypeNamed(genre)
		}
		if typ != "" {
			return typ
		}
	}
	return ""
}

func textsOf(elements []*element) (texts []string) {
	for _, e := range elements {
		texts = append(texts, e.Text())
	}
	return texts
}

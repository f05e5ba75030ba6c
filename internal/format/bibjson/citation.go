package bibjson

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A record keeps a field under its source's name for it. These methods find it under any, for the writers.

// FullTitle is the title with its subtitle, for formats that have one field for both.
func (r *Record) FullTitle() string { return WithSubtitle(r.Title, r.Fields.Get("subtitle")) }

// FullBooktitle is the same for the book that a work is part of.
func (r *Record) FullBooktitle() string {
	return WithSubtitle(r.Booktitle, r.Fields.Get("booksubtitle"))
}

// WithSubtitle joins the two, unless the title already ends so.
func WithSubtitle(title, subtitle string) string {
	switch {
	case strings.HasSuffix(title, subtitle): // or there is none
		return title
	case title == "" || strings.ContainsAny(title[len(title)-1:], "?!:"):
		return strings.TrimSpace(title + " " + subtitle)
	}
	return title + ": " + subtitle
}

// IsThesis holds for a thesis of any degree.
func (r *Record) IsThesis() bool { return strings.HasSuffix(r.Type, "thesis") }

// IsReport holds for BibTeX's and BibLaTeX's type.
func (r *Record) IsReport() bool { return r.Type == "techreport" || r.Type == "report" }

// Institution is a thesis's school, or the body behind a report or a manual.
func (r *Record) Institution() string {
	if r.IsThesis() {
		return cmp.Or(r.Fields.Get("school"), r.Fields.Get("institution"), r.Fields.Get("university"))
	}
	return cmp.Or(r.Fields.Get("institution"), r.Fields.Get("school"), r.Fields.Get("organization"))
}

// Issuers lists who brought a work out, for formats that have only a publisher. A thesis's
// school and a report's institution come first, as they do in a citation.
func (r *Record) Issuers() []string {
	institution := r.Institution()
	switch how := r.Fields.Get("howpublished"); {
	case institution != "" && r.Publisher != "" && institution != r.Publisher && (r.IsThesis() || r.IsReport()):
		return []string{institution, r.Publisher}
	case r.Publisher != "" || institution != "":
		return []string{cmp.Or(r.Publisher, institution)}
	case how != "" && !webAddress.MatchString(how):
		return []string{how}
	}
	return nil
}

// Genre is the kind of work in words. Where types do not tell theses apart, it gives the degree.
func (r *Record) Genre() string {
	switch genre := r.Fields.Get("work_type"); {
	case !r.IsThesis():
		return genre
	case genre == "mathesis", genre == "" && r.Type == "mastersthesis":
		return "Master's thesis"
	case genre == "phdthesis", genre == "" && r.Type == "phdthesis" && r.Fields.Get(sourceTypeKey) == "":
		return "PhD thesis"
	case r.Type == "mastersthesis" && ThesisType(genre) != r.Type:
		return genre + " (master's thesis)"
	default:
		return genre
	}
}

var webAddress = regexp.MustCompile(`(?:https?://|ftp://|\bwww\.)[^\s<>{}"]*[^\s<>{}".,;)]`)

// Addresses is URLs, and for a record without links the address that classic BibTeX,
// which has no field for one, puts in howpublished or a note.
func (r *Record) Addresses() []string {
	if len(r.Link) > 0 {
		return r.URLs()
	}
	if found := webAddress.FindAllString(r.Fields.Get("howpublished"), -1); found != nil {
		return found
	}
	if note := r.Fields.Get("note"); note != "" && webAddress.FindString(note) == note {
		return []string{note}
	}
	return nil
}

// Accessed is the day on which a web address was read, in ISO 8601 if it has one reading.
func (r *Record) Accessed() string {
	text := strings.TrimRight(r.Fields.Get("urldate"), "/ ")
	if day, month := isoDate(text); month != 0 {
		return day
	}
	return text
}

// ISODate is as much of the day of publication as is known: "1859", "1859-11" or "1859-11-24".
// It is the year's own words if those are no number.
func (r *Record) ISODate() string {
	if _, err := time.Parse(time.DateOnly, r.Date()); err == nil {
		return r.Date()
	}
	if day, month := isoDate(r.Year + " " + r.Month); month != 0 && r.Year == FindYear(r.Year) {
		return day
	}
	return r.Year
}

// A Kind is one kind of work, by its names in the formats that are written.
type Kind struct {
	// Type is that of a record; several kinds may share one.
	Type, CSL, RIS string
}

// kinds has the usual kind of each type before its others.
var kinds = []Kind{
	{"article", "article-journal", "JOUR"},
	{"article", "article-magazine", "MGZN"},
	{"article", "article-newspaper", "NEWS"},
	{"article", "article", "JOUR"},
	{"article", "review", "JOUR"},
	{"article", "review-book", "JOUR"},
	{"book", "book", "BOOK"},
	{"book", "book", "EDBOOK"},
	{"book", "book", "EBOOK"},
	{"mvbook", "book", "BOOK"},
	{"collection", "book", "EDBOOK"},
	{"manual", "book", "GEN"},
	{"proceedings", "book", "CONF"},
	{"incollection", "chapter", "CHAP"},
	{"incollection", "entry-encyclopedia", "ENCYC"},
	{"incollection", "entry-dictionary", "DICT"},
	{"incollection", "entry", "CHAP"},
	{"inbook", "chapter", "CHAP"},
	{"inreference", "entry-encyclopedia", "ENCYC"},
	{"inproceedings", "paper-conference", "CPAPER"},
	{"conference", "paper-conference", "CPAPER"},
	{"phdthesis", "thesis", "THES"},
	{"mastersthesis", "thesis", "THES"},
	{"thesis", "thesis", "THES"},
	{"techreport", "report", "RPRT"},
	{"report", "report", "RPRT"},
	{"unpublished", "manuscript", "UNPB"},
	{"unpublished", "manuscript", "MANSCPT"},
	{"online", "webpage", "ELEC"},
	{"online", "post-weblog", "BLOG"},
	{"online", "post", "ELEC"},
	{"electronic", "webpage", "ELEC"},
	{"www", "webpage", "ELEC"},
	{"dataset", "dataset", "DATA"},
	{"software", "software", "COMP"},
	{"patent", "patent", "PAT"},
	{"booklet", "pamphlet", "PAMP"},
	{"periodical", "periodical", "JFULL"},
	{"video", "motion_picture", "VIDEO"},
	{"video", "motion_picture", "MPCT"},
	{"audio", "song", "SOUND"},
	{"music", "musical_score", "MUSIC"},
	{"image", "graphic", "ART"},
	{"standard", "standard", "STAND"},
	{"misc", "document", "GEN"},
	{"misc", "bill", "BILL"},
	{"misc", "broadcast", "GEN"},
	{"misc", "classic", "CLSWK"},
	{"misc", "collection", "GEN"},
	{"misc", "event", "GEN"},
	{"misc", "figure", "FIGURE"},
	{"misc", "hearing", "HEAR"},
	{"misc", "interview", "GEN"},
	{"misc", "legal_case", "CASE"},
	{"misc", "legislation", "STAT"},
	{"misc", "map", "MAP"},
	{"misc", "performance", "GEN"},
	{"misc", "personal_communication", "PCOMM"},
	{"misc", "regulation", "LEGAL"},
	{"misc", "speech", "SLIDE"},
	{"misc", "standard", "STAND"},
	{"misc", "treaty", "GEN"},
}

// IsType reports whether a word is one of BibTeX's or BibLaTeX's types, as a record spells it.
func IsType(word string) bool {
	return slices.ContainsFunc(kinds, func(k Kind) bool { return k.Type == word })
}

// kindNames has other formats' words for the kinds that a type does not tell.
var kindNames = map[string]string{
	"newspaperarticle": "NEWS", "newspaper": "NEWS", "magazinearticle": "MGZN", "magazine": "MGZN", "blogpost": "BLOG",
	"encyclopediaarticle": "ENCYC", "dictionaryentry": "DICT", "editedbook": "EDBOOK",
}

// Kind is that which the source named, while the record still has its type, and else the type's usual one.
func (r *Record) Kind() Kind {
	word := cmp.Or(r.Fields.Get(sourceTypeKey), r.Fields.Get("entrysubtype"))
	if word != "" {
		word = cmp.Or(kindNames[Fold(word)], word)
	}
	for _, isWanted := range []func(Kind) bool{
		func(k Kind) bool { return k.Type == r.Type && (k.CSL == word || k.RIS == word) },
		func(k Kind) bool { return k.Type == r.Type },
	} {
		if i := slices.IndexFunc(kinds, isWanted); i >= 0 {
			return kinds[i]
		}
	}
	return Kind{"misc", "document", "GEN"}
}

// JSON gives the first value under a key that is not text.
func (f Fields) JSON(key string) gjson.Result {
	for _, field := range f {
		if field.Key == key && field.IsJSON {
			return gjson.Parse(field.Value)
		}
	}
	return gjson.Result{}
}

// PageSpan gives the first and the last page of a simple range. Other pages are all in first.
func (r *Record) PageSpan() (first, last string) {
	first, last, _ = strings.Cut(r.Pages, "-")
	if first == "" || last == "" || strings.ContainsAny(last, "-, ") {
		return r.Pages, ""
	}
	return first, last
}

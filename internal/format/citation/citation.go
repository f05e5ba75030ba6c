// Package citation writes a record as an entry in a list of references, in English.
// Titles keep their letter case, since only a person can tell a name from a word.
package citation

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// A Style is a way to write references.
type Style struct {
	// ID is its name in the API.
	ID, Name string
	write    func(work) string
}

// Styles lists them all.
var Styles = []Style{
	{"APA", "APA", apa}, {"MLA", "MLA", mla}, {"CHICAGO", "Chicago", chicago}, {"HARVARD", "Harvard", harvard}, {"VANCOUVER", "Vancouver", vancouver},
}

// Lookup finds a style by its ID, in any letter case.
func Lookup(id string) (Style, bool) {
	i := slices.IndexFunc(Styles, func(s Style) bool { return strings.EqualFold(s.ID, id) })
	return Styles[max(i, 0)], i >= 0
}

// A Citation is text in runs, of which every other one is in italics, from the second on.
type Citation []string

func (c Citation) String() string { return strings.Join(c, "") }

// Cite writes a record's entry.
func (s Style) Cite(r *bibjson.Record) Citation { return strings.Split(s.write(workOf(r)), mark) }

// mark begins and ends italics while an entry is put together.
const mark = "\x00"

// A shape is what the styles tell apart.
type shape int

const (
	whole shape = iota
	article
	chapter
	paper // in proceedings
	thesis
	report
)

// A work has the texts that a reference can hold, each on one line.
type work struct {
	shape
	authors, editors                            []name
	title, host, year, volume, number, pages    string
	edition, publisher, place, genre, doi, link string
}

func workOf(r *bibjson.Record) work {
	w := work{
		authors: namesOf(r.Author), editors: namesOf(r.Editor), title: line(r.FullTitle()), host: line(cmp.Or(r.Journal.Name, r.FullBooktitle())),
		year: line(r.Year), volume: line(r.Volume), number: line(r.Number), pages: dashes.ReplaceAllString(line(r.Pages), "–"),
		edition: line(r.Edition), publisher: line(strings.Join(r.Issuers(), "; ")), place: line(r.Address), genre: line(r.Genre()),
		doi: line(r.IdentifierOf("doi")), link: line(cmp.Or(r.Addresses()...)),
	}
	switch {
	case r.Journal.Name != "":
		w.shape = article
	case w.host != "" && r.Kind().CSL == "paper-conference":
		w.shape = paper
	case w.host != "":
		w.shape = chapter
	case r.IsThesis():
		w.shape = thesis
	case r.IsReport():
		w.shape = report
	}
	return w
}

var dashes = regexp.MustCompile(` ?[-–]+ ?`)

func line(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func (w work) isPart() bool { return w.host != "" }

// leaders are whom an entry begins with. hostEditors are the editors unless they lead.
func (w work) leaders() (people []name, areEditors bool) {
	if len(w.authors) == 0 && !w.isPart() {
		return w.editors, len(w.editors) > 0
	}
	return w.authors, false
}

func (w work) hostEditors() []name {
	if _, lead := w.leaders(); lead || w.shape == article {
		return nil
	}
	return w.editors
}

func (w work) address() string {
	return cmp.Or(around("https://doi.org/", w.doi, ""), w.link)
}

func (w work) imprint() string { return join(": ", w.place, w.publisher) }

var editionNumber = regexp.MustCompile(`(?i)^(\d+)(?:\.|st|nd|rd|th)?(?: ?(?:ed|edn|edition|udg|udgave)\.?)?$`)

// nthEdition leaves out a first edition, and keeps words such as "Revised edition" as they are.
func (w work) nthEdition(word string) string {
	match := editionNumber.FindStringSubmatch(w.edition)
	if match == nil {
		return w.edition
	}
	n, _ := strconv.Atoi(match[1]) // what is too large is left out
	if n <= 1 {
		return ""
	}
	ending := "th"
	if n%100/10 != 1 && n%10 >= 1 && n%10 <= 3 {
		ending = []string{"st", "nd", "rd"}[n%10-1]
	}
	return match[1] + ending + " " + word
}

// pageLabel gives the word for one page or for several.
func (w work) pageLabel(pages string) string {
	if strings.ContainsAny(pages, "–,") {
		return around("pp. ", pages, "")
	}
	return around("p. ", pages, "")
}

// shortPages drops the digits that the last page shares with the first, but keeps some.
func (w work) shortPages(keep func(first int) int) string {
	from, to, _ := strings.Cut(w.pages, "–")
	first, firstErr := strconv.Atoi(from)
	if _, err := strconv.Atoi(to); firstErr != nil || err != nil || len(from) != len(to) {
		return w.pages
	}
	shared := 0
	for shared < len(to)-keep(first) && from[shared] == to[shared] {
		shared++
	}
	return from + "–" + to[shared:]
}

func italic(text string) string { return around(mark, text, mark) }

func around(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

// join leaves out what is empty, and a full stop after what has ended its sentence.
func join(separator string, parts ...string) (joined string) {
	for _, part := range parts {
		switch {
		case part == "":
			continue
		case joined == "":
		case strings.HasPrefix(separator, "."):
			joined = stop(joined) + separator[1:]
		default:
			joined += separator
		}
		joined += part
	}
	return joined
}

// stop ends a sentence, inside an American closing quote.
func stop(text string) string {
	bare := strings.TrimRight(text, mark+"”")
	switch {
	case bare == "" || strings.ContainsAny(bare[len(bare)-1:], ".?!"):
		return text
	case strings.HasSuffix(text, "”"):
		return strings.TrimSuffix(text, "”") + ".”"
	}
	return text + "."
}

func sentences(parts ...string) string { return stop(join(". ", parts...)) }

package citation

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// A name is a person's, or with nothing but a family name an organisation's.
type name struct{ family, given, suffix string }

func namesOf(people []bibjson.Person) []name {
	names := make([]name, len(people))
	for i, p := range people {
		names[i] = name{line(p.Lastname), line(p.Firstname), line(p.Fields.Get("suffix"))}
		if p.Lastname == "" {
			names[i] = name{family: line(p.Name)}
		}
	}
	return names
}

// runTogether matches initials that were written without stops, as PubMed does.
var runTogether = regexp.MustCompile(`^\p{Lu}{2,3}$`)

// initials shortens given names, as in "J.-L." for "Jean-Luc".
func (n name) initials(dot, between string) string {
	words := strings.FieldsFunc(n.given, func(r rune) bool { return r == ' ' || r == '.' })
	if runTogether.MatchString(n.given) {
		words = strings.Split(n.given, "")
	}
	var short strings.Builder
	for i, word := range words {
		for j, part := range strings.Split(word, "-") {
			first, size := utf8.DecodeRuneInString(part)
			switch {
			case size == 0:
				continue
			case j > 0 && dot != "":
				short.WriteString("-")
			case i > 0:
				short.WriteString(between)
			}
			short.WriteString(string(first) + dot)
		}
	}
	return short.String()
}

func (n name) inverted() string { return join(", ", n.family, n.given, n.suffix) }
func (n name) natural() string  { return join(" ", n.given, n.family, n.suffix) }

func spell(names []name, one func(name) string) []string {
	spelled := make([]string, len(names))
	for i, n := range names {
		spelled[i] = one(n)
	}
	return spelled
}

// firstInverted spells names in full, the first with its family name first.
func firstInverted(names []name) []string {
	spelled := spell(names, name.natural)
	if len(names) > 0 {
		spelled[0] = names[0].inverted()
	}
	return spelled
}

// list joins items with commas, but for the last: with pair if there are two, and else with last.
func list(items []string, pair, last string) string {
	if len(items) <= 2 {
		return strings.Join(items, pair)
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// editorsWord gives the word for one editor or for several, and nothing for none.
func editorsWord(people []name, one, several string) string {
	return []string{"", one, several}[min(len(people), 2)]
}

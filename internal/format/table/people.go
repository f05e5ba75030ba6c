package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

var scopusID = regexp.MustCompile(` \(\d{6,}\)`)

// addNames adds a cell of authors or editors. One that says more than the names is also kept whole.
func (t *table) addNames(b *bibjson.Builder, c column, cell string) {
	names := bibjson.TrimEtAl(cell)
	if strings.Contains(names, "(") {
		names = scopusID.ReplaceAllString(names, "")
	}
	if names != cell {
		b.Keep(bibjson.Field{Key: c.name, Value: cell})
	}
	isList := strings.HasSuffix(c.key, "s")
	if isList && (strings.HasSuffix(names, "\n") || t.styles[c.index].keepsCommas() && bibjson.MayBeOneName(names)) {
		names += ";" // then a lone name is not split at its comma
	}
	b.Add(c.key, names)
}

// A nameStyle is how the first cells of a column write their names. It settles only
// what a cell cannot: whether "Pardo Bazán, Emilia Antonia" is one person or two.
type nameStyle struct {
	// Cells such as "Lyell, C.; Hooker, J.", and such as "Lyell C, Hooker J".
	semicolonLists, commaLists int
}

func (s *nameStyle) note(cell string) {
	switch {
	case !strings.Contains(cell, ","):
	case strings.Contains(cell, ";"):
		s.semicolonLists++
	case !bibjson.MayBeOneName(cell) && len(bibjson.ParseNames(cell)) > 1:
		s.commaLists++
	}
}

func (t *table) noteStyles(next rowSource) {
	lists := slices.DeleteFunc(slices.Clone(t.columns), func(c column) bool { return c.key != "authors" && c.key != "editors" })
	for sample, err := next(); err == nil; sample, err = next() {
		for _, c := range lists {
			if c.index < len(sample.cells) {
				style := t.styles[c.index]
				style.note(sample.cells[c.index])
				t.styles[c.index] = style
			}
		}
	}
}

func (s nameStyle) keepsCommas() bool { return s.semicolonLists > s.commaLists }

// The parts of a name that may each have a column.
const (
	family = iota
	given
	middle
	suffix
	nameParts
)

var (
	// The headings are folded, and have lost their number and their role.
	partHeadings = [nameParts]*regexp.Regexp{
		family: regexp.MustCompile(`^(?:(?:last|family|sur|l)names?|last|family|efternavn|etternavn|efternamn|nachname|achternaam|nom|apellidos?|cognome)$`),
		given:  regexp.MustCompile(`^(?:(?:first|given|fore|f)names?|first|given|initials|fornavne?|förnamn|vorname|voornaam|prénom|nombre)$`),
		middle: regexp.MustCompile(`^(?:(?:middle|m)names?|middle|middleinitials?|mellemnavn)$`),
		suffix: regexp.MustCompile(`^suffix$`),
	}
	roleWord      = regexp.MustCompile(`(?:of)?(?:(editor|redaktør|herausgeber)|author|creator|forfatter|författare|autor|verfasser|auteur)(?:ens)?`)
	toSemicolons  = strings.NewReplacer("\n", ";", "|", ";")
	possessives   = strings.NewReplacer("'s", "", "’s", "", "(s)", "")
	headingNumber = regexp.MustCompile(`\d+`)
)

// A splitName is the columns that together name a person, such as "Author 2 first name" and "Author 2 last name".
type splitName struct {
	isEditor bool
	number   string
	// columns holds each part's index in the row, or -1.
	columns [nameParts]int
}

// namePart reads a heading. hasRole is false for a plain "Last name", which could be a borrower's.
func namePart(heading string) (name splitName, part int, hasRole bool) {
	heading = bibjson.Fold(possessives.Replace(heading))
	name = splitName{number: headingNumber.FindString(heading), columns: [nameParts]int{-1, -1, -1, -1}}
	heading = headingNumber.ReplaceAllString(heading, "")
	spellings := []string{heading}
	if role := roleWord.FindStringSubmatch(heading); role != nil {
		name.isEditor, hasRole = role[1] != "", true
		spellings = []string{strings.Replace(heading, role[0], "", 1), strings.Replace(heading, role[0]+"s", "", 1)}
	}
	part = slices.IndexFunc(partHeadings[:], func(p *regexp.Regexp) bool { return slices.ContainsFunc(spellings, p.MatchString) })
	return name, part, hasRole
}

// findSplitNames gives the people of a header, in its order, and marks their columns.
func findSplitNames(headings []string, columns []column) (names []splitName) {
	const most, longestHeading = 200, 60
	hasAuthors := slices.ContainsFunc(columns, func(c column) bool { return c.key == "authors" || c.key == "author" })
	for _, c := range slices.SortedFunc(slices.Values(columns), func(a, b column) int { return a.index - b.index }) {
		heading := cmp.Or(c.key, headings[c.index])
		if len(heading) > longestHeading || len(names) == most {
			continue
		}
		name, part, hasRole := namePart(heading)
		if part < 0 || !hasRole && hasAuthors {
			continue
		}
		i := slices.IndexFunc(names, func(n splitName) bool {
			return n.isEditor == name.isEditor && n.number == name.number && n.columns[part] < 0
		})
		if i < 0 {
			i = len(names)
			names = append(names, name)
		}
		names[i].columns[part] = c.index
	}
	names = slices.DeleteFunc(names, func(n splitName) bool { return n.columns[family] < 0 })
	for i, c := range columns {
		columns[i].isNamePart = slices.ContainsFunc(names, func(n splitName) bool { return slices.Contains(n.columns[:], c.index) })
	}
	return names
}

// people reads a row's cells, each of which may list several people's parts in the same order.
func (n splitName) people(b *bibjson.Builder, cells []string) (people []bibjson.Person) {
	var lists [nameParts][]string
	for part, index := range n.columns {
		if cell := valueAt(cells, index); cell != "" && b.Admit(cell) {
			lists[part] = strings.Split(toSemicolons.Replace(bibjson.TrimEtAl(cell)), ";")
		}
	}
	for i := range max(len(lists[family]), len(lists[given])) {
		var parts [nameParts]string
		for part, list := range lists {
			if i < len(list) {
				parts[part] = list[i]
			}
		}
		if person := bibjson.NewPerson(parts[family], parts[given]+" "+parts[middle], parts[suffix]); person.Name != "" {
			people = append(people, person)
		}
	}
	return people
}

// addSplitNames adds the people of the split columns. If other columns have named the row's, the parts are only kept.
func (t *table) addSplitNames(b *bibjson.Builder, cells []string) {
	hasAuthors, hasEditors := len(b.Author) > 0, len(b.Editor) > 0
	for _, name := range t.splitNames {
		switch {
		case name.isEditor && !hasEditors:
			b.Editor = append(b.Editor, name.people(b, cells)...)
		case !name.isEditor && !hasAuthors:
			b.Author = append(b.Author, name.people(b, cells)...)
		default:
			for _, index := range name.columns {
				b.Keep(bibjson.Field{Key: bibjson.Key(valueAt(t.header.names, index)), Value: valueAt(cells, index)})
			}
		}
	}
}

// valueAt gives "" for a cell that is absent, or says that it has no value.
func valueAt(cells []string, index int) string {
	if index < 0 || index >= len(cells) {
		return ""
	}
	if cell := unwrap(cells[index]); !isPlaceholder(cell) {
		return cell
	}
	return ""
}

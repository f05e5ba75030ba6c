package bibjson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	conjunction = regexp.MustCompile(`,? (?:and|AND|&|og|och|und|…|\.\.\.|\. \. \.) `)
	// No person's name has these words.
	organisation = regexp.MustCompile(` (?:of|for|för|für) |\b(?:Administration|Agency|Association|Board|Cent(?:er|re)s?|Commi(?:ssion|ttee)|` +
		`Company|Consortium|Council|Department|Foundation|Group|Inc|Institut\pL*|Library|Ltd|Minist\pL+|Organi[sz]ation|Society|Universit\pL+)\b`)
	etAl = regexp.MustCompile(`[ ,]*(?:^|[ ,;\n(\[])(?:(?i:et\.? ?al|et alii|and others|& others)|m\. ?fl|u\. ?a|og andre)\.?[)\]]?(?:,? \(\pL{2,4}\.?\))?;?\s*$`)
)

// TrimEtAl removes the "et al." that ends a list of names.
func TrimEtAl(list string) string {
	const longest = 30
	tail := max(0, len(list)-longest)
	if at := etAl.FindStringIndex(list[tail:]); at != nil {
		return list[:tail+at[0]]
	}
	return list
}

// ParseNames reads a list of names, separated by semicolons, line breaks, "and"
// or commas.
func ParseNames(list string) []Person {
	var people []Person
	for _, name := range splitNames(TrimEtAl(Clean(list))) {
		if person := ParseName(name); person.Name != "" {
			people = append(people, person)
		}
	}
	return people
}

// MayBeOneName reports whether ParseNames would part a text that could as well name one
// person or body, as "Pardo Bazán, Emilia Antonia" could.
func MayBeOneName(text string) bool {
	if strings.ContainsFunc(text, partsNames) {
		return false
	}
	names := splitAtWords(text)
	switch {
	case len(names) < 2:
		return false
	case organisation.MatchString(text):
		return !slices.ContainsFunc(names, isPerson)
	}
	return len(names) == 2 && !hasConjunction(text) && !all(names, isPerson)
}

func partsNames(r rune) bool { return r == ';' || r == '\n' || r == '|' }

func hasConjunction(text string) bool {
	const fewestSpaces = 4 // as in "Gray A & Owen R"
	return strings.Count(text, " ") >= fewestSpaces && conjunction.MatchString(text)
}

func all(names []string, holds func(string) bool) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !holds(name) })
}

// isPerson reports whether a name's form shows which part is the family's.
func isPerson(name string) bool {
	return ParseName(name).Firstname != "" && !organisation.MatchString(name)
}

// mayBePerson also takes "Charles Darwin".
func mayBePerson(name string) bool {
	return strings.Contains(strings.TrimSpace(name), " ") && !organisation.MatchString(name)
}

func splitNames(list string) (names []string) {
	if !strings.ContainsFunc(list, partsNames) {
		return splitAtWords(list)
	}
	items := strings.FieldsFunc(list, partsNames)
	if len(items) > 1 && strings.HasSuffix(list, ";") {
		return items // each name is closed, as JoinNames does where one could be taken for several
	}
	for i, item := range items {
		isLast := i == len(items)-1 && strings.HasSuffix(list, item)
		if isLast {
			word, rest, _ := strings.Cut(strings.TrimSpace(item), " ")
			if conjunction.MatchString(" " + word + " ") {
				item = rest // "; and Gray, Asa"
			}
		}
		names = append(names, splitItem(item, isLast)...)
	}
	return names
}

// splitItem parts what stands between two semicolons only if it clearly names several people.
func splitItem(item string, isLast bool) []string {
	isJoined := hasConjunction(item)
	if !isJoined && strings.Count(item, ",") < 3 && !startsWithWholeName(item) {
		return []string{item}
	}
	names := splitAtWords(item)
	if all(names, isPerson) || isLast && isJoined && all(names, mayBePerson) {
		return names
	}
	return []string{item}
}

// startsWithWholeName reports whether the text before a comma is such as "Darwin CR".
func startsWithWholeName(list string) bool {
	first, _, found := strings.Cut(list, ",")
	space := strings.LastIndexByte(first, ' ')
	return found && space > 0 && IsInitials(first[space+1:])
}

// splitAtWords parts a list at its conjunctions and commas.
func splitAtWords(list string) []string {
	groups := conjunction.Split(list, -1)
	if len(groups) == 1 {
		return splitAtCommas(list)
	}
	var names []string
	for _, group := range groups {
		names = append(names, splitAtCommas(group)...)
	}
	hasOneWord := slices.ContainsFunc(groups, func(group string) bool { return !strings.Contains(group, " ") })
	isBody := organisation.MatchString(groups[0])
	switch {
	// Neither "Food and Drug Administration" nor "Ministry of Health, Labour and Welfare" is two people.
	case !strings.Contains(list, ",") && (hasOneWord || isBody && !slices.ContainsFunc(names, isPerson)), hasOneWord && isBody:
		return []string{list}
	case all(groups, func(group string) bool { return strings.Count(group, ",") == 1 }) && !all(names, isPerson):
		return groups
	}
	return names
}

// splitAtCommas tells the commas between names from those within them.
func splitAtCommas(list string) []string {
	var names []string
	parts := betweenCommas(list)
	if isDottedInitials(parts[0]) && (len(parts) <= 3 || len(parts) == 4 && IsSuffix(parts[3])) {
		return []string{list}
	}
	for len(parts) > 0 {
		n := 1
		if len(parts) > 1 && isInverted(strings.Fields(parts[0]), strings.Fields(parts[1])) {
			n++
		}
		if len(parts) > n && (IsSuffix(parts[n]) || lifeDates.MatchString(parts[n])) {
			n++
		}
		names = append(names, strings.Join(parts[:n], ","))
		parts = parts[n:]
	}
	// PubMed ends a list of undotted initials with a full stop.
	if last := len(names) - 1; last > 0 && strings.Count(list, ".") == 1 && !strings.Contains(names[last], ",") {
		names[last] = strings.TrimSuffix(names[last], ".")
	}
	return names
}

var (
	bracketsOrComma = regexp.MustCompile(`\([^()]*\)|,`)
	// As catalogues write them: "1809-1882", "1947-", "b. 1947".
	lifeDates = regexp.MustCompile(`^ ?(?:(?:[bdf]|ca|fl)\. ?)?\d{3,4}\??(?:[-–](?:\d{3,4}\??)?)?\.?$`)
)

// betweenCommas passes over those within brackets, as in "Holt, M. (Fen University, Ely)".
func betweenCommas(list string) (parts []string) {
	if !strings.Contains(list, "(") {
		return strings.Split(list, ",")
	}
	start := 0
	for _, at := range bracketsOrComma.FindAllStringIndex(list, -1) {
		if list[at[0]] == ',' {
			parts = append(parts, list[start:at[0]])
			start = at[1]
		}
	}
	return append(parts, list[start:])
}

// isInverted reports whether the words on the two sides of a comma are a family
// name and its given names.
func isInverted(left, right []string) bool {
	if len(left) == 0 || len(right) == 0 {
		return false
	}
	if len(left) == 1 || !slices.ContainsFunc(right, func(word string) bool { return !IsInitials(word) }) {
		return true
	}
	if slices.ContainsFunc(left, IsInitials) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(left[0])
	return len(right) == 1 || unicode.IsLower(first) || IsInitials(right[len(right)-1])
}

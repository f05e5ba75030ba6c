package bibjson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// NewPerson returns the person with these parts of a name, any of which may be
// empty. The family name includes its particles; a suffix is "Jr." or "III".
func NewPerson(family, given, suffix string) Person {
	p := Person{Lastname: oneLine(Clean(family)), Firstname: oneLine(Clean(given))}
	if p.Lastname == "" || p.Firstname == "" {
		p.Name = p.Lastname + p.Firstname
	} else {
		p.Name = p.Lastname + ", " + p.Firstname
	}
	suffix = oneLine(Clean(suffix))
	if suffix != "" {
		p.Name += ", " + suffix
		p.Fields.Add("suffix", suffix)
	}
	return p
}

// AddAlternate notes another form of the name. It is meant to be called once.
func (p *Person) AddAlternate(name string) {
	name = Clean(name)
	if name != p.Name {
		p.Fields = append(p.Fields, Field{Key: "alternate", Value: string(append(AppendString([]byte{'['}, name), ']')), IsJSON: true})
	}
}

// ParseName reads "Darwin, Charles", "Darwin CR" or "C. R. Darwin". Other names
// stay whole, since "Charles Darwin" has the shape of "Royal Society".
func ParseName(name string) Person {
	name = oneLine(Clean(name))
	if family, given, found := strings.Cut(name, ","); found {
		if given == "" {
			// EndNote marks an organisation with a final comma.
			return Person{Name: family}
		}
		first, last, found := strings.Cut(given, ",")
		switch {
		case !found:
			return NewPerson(family, given, "")
		case IsSuffix(last) || FindYear(last) != "":
			return NewPerson(family, first, last)
		case IsSuffix(first):
			return NewPerson(family, last, first)
		case last == "":
			return Person{Name: strings.TrimSuffix(name, ",")}
		}
		return NewPerson(family, given, "")
	}
	words := strings.Fields(name)
	var suffix string
	if len(words) > 2 && IsSuffix(words[len(words)-1]) {
		words, suffix = words[:len(words)-1], words[len(words)-1]
	}
	end := len(words)
	for end > 1 && IsInitials(words[end-1]) {
		end--
	}
	if end < len(words) {
		return NewPerson(strings.Join(words[:end], " "), strings.Join(words[end:], " "), suffix)
	}
	start := slices.IndexFunc(words, func(word string) bool { return !IsInitials(word) || !strings.HasSuffix(word, ".") })
	if start > 0 {
		return NewPerson(strings.Join(words[start:], " "), strings.Join(words[:start], " "), suffix)
	}
	return Person{Name: name}
}

// IsInitials reports whether a word is such as "C", "CR", "C.R." or "J.-P.".
func IsInitials(word string) bool {
	run := 0
	for _, r := range word {
		switch {
		case r == '.':
			run = 0
		case unicode.IsUpper(r) && run < 3:
			run++
		case r != '-':
			return false
		}
	}
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// IsSuffix reports whether a word is such as "Jr." or "III".
func IsSuffix(word string) bool {
	return slices.Contains([]string{"Jr", "Sr", "II", "III", "2nd", "3rd", "4th"}, strings.Trim(word, " ."))
}

var (
	conjunction = regexp.MustCompile(`,? (?:and|AND|&|og|och|und) `)
	// No person's name has these words.
	organisation = regexp.MustCompile(` (?:of|for|för|für) `)
)

// ParseNames reads a list of names, separated by semicolons, line breaks, "and"
// or commas.
func ParseNames(list string) []Person {
	var people []Person
	for _, name := range splitNames(Clean(list)) {
		if person := ParseName(name); person.Name != "" {
			people = append(people, person)
		}
	}
	return people
}

func splitNames(list string) []string {
	if names := strings.FieldsFunc(list, func(r rune) bool { return r == ';' || r == '\n' || r == '|' }); len(names) != 1 || names[0] != list {
		return names
	}
	groups := conjunction.Split(list, -1)
	if len(groups) > 1 {
		// "Food and Drug Administration" is not two people.
		oneWord := func(group string) bool { return !strings.Contains(group, " ") }
		if !strings.Contains(list, ",") && (slices.ContainsFunc(groups, oneWord) || organisation.MatchString(groups[0])) {
			return []string{list}
		}
		if !slices.ContainsFunc(groups, func(group string) bool { return strings.Count(group, ",") != 1 }) {
			return groups
		}
	}
	var names []string
	for _, group := range groups {
		names = append(names, splitAtCommas(group)...)
	}
	return names
}

// splitAtCommas tells the commas between names from those within them.
func splitAtCommas(list string) []string {
	var names []string
	for parts := strings.Split(list, ","); len(parts) > 0; {
		n := 1
		if len(parts) > 1 && isInverted(strings.Fields(parts[0]), strings.Fields(parts[1])) {
			n++
		}
		if len(parts) > n && IsSuffix(parts[n]) {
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

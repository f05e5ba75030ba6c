package bibjson

import (
	"cmp"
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
		// Scopus writes "C.R., Darwin, Charles Robert".
		case isDottedInitials(family) && !isDottedInitials(first):
			fullGiven, suffix, _ := strings.Cut(last, ",")
			return NewPerson(first, cmp.Or(fullGiven, family), suffix)
		// As in "Martin Luther King, Jr.", whose first part is no family name.
		case !found && IsSuffix(given):
			return Person{Name: name}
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

// isDottedInitials also takes those of two letters, as in "Yu.V.".
func isDottedInitials(text string) bool {
	return strings.HasSuffix(text, ".") && dottedInitials.MatchString(text)
}

var dottedInitials = regexp.MustCompile(`^ ?(?:\pL\pL?\.[ -]?)+$`)

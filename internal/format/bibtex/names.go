package bibtex

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/latex"
)

// parseNames reads a list of names by BibTeX's rules.
func parseNames(list string, tex *latex.Decoder) []bibjson.Person {
	var buffer [32]string
	words := appendWords(buffer[:0], list)
	people := make([]bibjson.Person, 0, 1+len(words)/4)
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(word string) bool { return word == ";" || strings.EqualFold(word, "and") })
		if end < 0 {
			end = len(words)
		}
		people = appendName(people, words[:end], tex)
		words = words[min(end+1, len(words)):]
	}
	return slices.DeleteFunc(people, func(p bibjson.Person) bool { return p.Name == "" || p.Name == "others" })
}

// appendWords splits at the spaces and ties outside braces. A comma or a
// semicolon there is a word of its own.
func appendWords(words []string, list string) []string {
	start, depth := 0, 0
	for i := 0; i <= len(list); i++ {
		c := byte(' ')
		if i < len(list) {
			c = list[i]
		}
		switch {
		case c == '\\' && i+1 < len(list):
			// The space in "\v s" ends a command, not a word.
			i++
			if isLetter(list[i]) && i+2 < len(list) && list[i+1] == ' ' && !strings.HasPrefix(list[i+2:], "and ") {
				i++
			}
		case c == '{':
			depth++
		case c == '}':
			depth--
		case (depth <= 0 || i == len(list)) && (c == ' ' || c == '~' || c == ',' || c == ';'):
			if start < i {
				words = append(words, list[start:i])
			}
			if c == ',' || c == ';' {
				words = append(words, list[i:i+1])
			}
			start = i + 1
		}
	}
	return words
}

func appendName(people []bibjson.Person, words []string, tex *latex.Decoder) []bibjson.Person {
	if len(words) > 0 && !slices.Contains(words, ",") {
		return append(people, directName(words, tex))
	}
	parts := make([]string, 0, 3)
	for rest := words; len(rest) > 0; {
		end := slices.Index(rest, ",")
		if end < 0 {
			end = len(rest)
		}
		if end > 0 {
			parts = append(parts, tex.Decode(strings.Join(rest[:end], " ")))
		}
		rest = rest[min(end+1, len(rest)):]
	}
	switch {
	case len(parts) == 0:
		return people
	case slices.ContainsFunc(parts, func(part string) bool { return strings.HasPrefix(part, "family=") }):
		return append(people, extendedName(parts))
	case len(parts) == 1:
		return append(people, directName(slices.DeleteFunc(words, func(word string) bool { return word == "," }), tex))
	case len(parts) == 2:
		return append(people, bibjson.NewPerson(parts[0], parts[1], ""))
	case len(parts) == 3 && bibjson.IsSuffix(parts[2]):
		return append(people, bibjson.NewPerson(parts[0], parts[1], parts[2]))
	case len(parts) == 3 && !strings.Contains(parts[1], " "):
		return append(people, bibjson.NewPerson(parts[0], parts[2], parts[1]))
	}
	// The writer has put commas where BibTeX wants "and".
	return append(people, bibjson.ParseNames(strings.Join(parts, ", "))...)
}

// directName reads "First von Last": the family name starts at the first word
// in lower case, or else is the last word.
func directName(words []string, tex *latex.Decoder) bibjson.Person {
	text := func(words []string) string { return tex.Decode(strings.Join(words, " ")) }
	if len(words) == 1 {
		return bibjson.Person{Name: bibjson.Clean(text(words))}
	}
	var suffix string
	if last := len(words) - 1; last > 1 && bibjson.IsSuffix(words[last]) {
		words, suffix = words[:last], words[last]
	}
	last := len(words) - 1
	isWord := len(words[last]) > 2 && !strings.Contains(words[last], ".") && strings.ContainsAny(words[last], "AEIOU")
	if bibjson.IsInitials(words[last]) && !isWord && len(words[0]) > 1 && !strings.HasSuffix(words[0], ".") {
		// Databases write "Darwin CR", which BibTeX would take for Mr CR. "Ann LEE" is Ms Lee.
		return bibjson.ParseName(text(words) + " " + suffix)
	}
	family := slices.IndexFunc(words[:last], func(word string) bool {
		if isLetter(word[0]) || word[0] == '{' && !strings.HasPrefix(word, `{\`) {
			return unicode.IsLower(rune(word[0]))
		}
		word = tex.Decode(word)
		first := strings.IndexFunc(word, unicode.IsLetter)
		return first >= 0 && first == strings.IndexFunc(word, unicode.IsLower)
	})
	if family < 0 {
		family = last
	}
	return bibjson.NewPerson(text(words[family:]), text(words[:family]), suffix)
}

// extendedName reads BibLaTeX's "family=Beethoven, given=Ludwig, prefix=van".
func extendedName(parts []string) bibjson.Person {
	values := make(map[string]string)
	for _, part := range parts {
		key, value, _ := strings.Cut(part, "=")
		values[strings.TrimSpace(key)] = value
	}
	return bibjson.NewPerson(values["prefix"]+" "+values["family"], cmp.Or(values["given"], values["given-i"]), values["suffix"])
}

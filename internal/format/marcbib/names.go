package marcbib

import (
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// addName files the main entry as an author, unless it is an editor, and an added entry by its role.
// A person with no role is taken for an author; a body, for a contributor.
func (m *mapper) addName(f *marc.Field) {
	isMain, isPerson := f.Tag[0] == '1', f.Tag[1:] == "00" || f.Tag == "720"
	if namesAWork := f.Has("t"); namesAWork && !isMain {
		return
	}
	person := newPerson(f, isPerson)
	if person.Name == "" {
		return
	}
	if original := m.originalOf(f); original != nil {
		person.AddAlternate(newPerson(original, isPerson).Name)
	}
	roles := f.Values(f.RelatorCodes())
	if isMain && !bibjson.HasRole(roles, "editor") || isPerson && roles == nil {
		m.Author = append(m.Author, person)
	} else {
		m.AddInRole(person, roles...)
	}
}

func newPerson(f *marc.Field, isPerson bool) bibjson.Person {
	if !isPerson {
		return bibjson.Person{Name: bibjson.Clean(trim(f.Join("abcdn", " ")))}
	}
	var person bibjson.Person
	if family, given, inverted := strings.Cut(trim(f.First('a')), ","); inverted {
		person = bibjson.NewPerson(family, given, "")
	} else {
		person.Name = bibjson.Clean(trim(f.Join("abc", " ")))
	}
	person.Fields.Add("dates", bibjson.Clean(trim(f.First('d'))))
	return person
}

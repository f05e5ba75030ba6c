package marcbib

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

var (
	authorRoles = []string{"aut", "author", "joint author", "jt. author", "cre", "creator"}
	editorRoles = []string{"edt", "edc", "ed", "editor", "joint ed", "joint editor", "editor of compilation", "hrsg", "herausgeber"}
)

// addName files the main entry as an author, and an added entry by its role.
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
	for i, role := range roles {
		roles[i] = strings.ToLower(strings.Trim(role, " .,"))
	}
	has := func(wanted []string) bool {
		return slices.ContainsFunc(roles, func(role string) bool { return slices.Contains(wanted, role) })
	}
	switch {
	case isMain || has(authorRoles) || isPerson && roles == nil:
		m.Author = append(m.Author, person)
	case has(editorRoles):
		m.Editor = append(m.Editor, person)
	default:
		person.Fields.Add("role", bibjson.Clean(strings.Join(roles, ", ")))
		separator := byte(',')
		if m.contributors == nil {
			separator = '['
		}
		m.contributors = person.AppendJSON(append(m.contributors, separator))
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

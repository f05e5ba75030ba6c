package jats

import (
	"cmp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// maxSharedAffiliation bounds the text that is copied to everyone who points to it.
const maxSharedAffiliation = 1000

func addContributors(b *bibjson.Builder, meta *xmlstream.Element) {
	affiliations := make(map[string]string)
	for _, aff := range append(meta.All("aff"), meta.All("contrib-group/aff")...) {
		aff.First("label").Take()
		text := aff.Take()
		b.Add("affiliation", text)
		if len(text) <= maxSharedAffiliation {
			affiliations[aff.Attr("id")] = text
		}
	}
	for _, group := range meta.All("contrib-group") {
		addGroup(b, group, affiliations)
	}
}

func addGroup(b *bibjson.Builder, group *xmlstream.Element, affiliations map[string]string) {
	role := "author"
	if strings.Contains(group.Attr("content-type"), "editor") {
		role = "editor"
	}
	for _, contrib := range group.All("contrib") {
		var people *[]bibjson.Person
		switch strings.ToLower(cmp.Or(contrib.Attr("contrib-type"), role)) {
		case "author", "authors":
			people = &b.Author
		case "editor":
			people = &b.Editor
		default:
			continue
		}
		name := cmp.Or(contrib.First("name"), contrib.First("string-name"), contrib.First("name-alternatives/name"), contrib.First("collab"))
		if name == nil {
			continue
		}
		contrib.TakeAttr("contrib-type")
		members := name.First("contrib-group").TakeRest()
		person := personOf(name)
		for _, xref := range contrib.All("xref") {
			if xref.Attr("ref-type") == "aff" {
				xref.Take()
				for id := range strings.FieldsSeq(xref.Attr("rid")) {
					person.Fields.Add("affiliation", affiliations[id])
				}
			}
		}
		for _, aff := range contrib.All("aff") {
			person.Fields.Add("affiliation", aff.Take())
		}
		person.Fields = append(person.Fields, append(members, contrib.TakeRest()...).Avoiding("name", "firstname", "lastname")...)
		*people = append(*people, person)
	}
}

// personOf takes a name, string-name or collab element.
func personOf(name *xmlstream.Element) bibjson.Person {
	surname := name.First("surname")
	switch {
	case name.Name == "collab":
		return bibjson.Person{Name: name.Take()}
	case surname == nil:
		return bibjson.ParseName(name.Take())
	}
	person := bibjson.NewPerson(surname.Take(), name.First("given-names").Take(), name.First("suffix").Take())
	person.Fields.Add("prefix", name.First("prefix").Take())
	name.Take()
	return person
}

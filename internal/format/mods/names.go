package mods

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// addNames takes a name with no role for an author. Of a host's names it takes only the editors.
func addNames(e *element, b *bibjson.Builder, isHost bool) {
	for _, name := range e.All("name") {
		var roles []string
		for _, role := range name.All("role/roleTerm") {
			roles = append(roles, strings.ToLower(cmp.Or(role.Text(), path.Base(role.Attr("valueURI")))))
		}
		if name.Attr("type") == "conference" && (isHost || name.Attr("usage") != "primary") {
			b.Add("eventtitle", personOf(name).Name)
			continue
		}
		if isHost && roles != nil && !bibjson.HasRole(roles, "editor") {
			continue
		}
		switch person := personOf(name); {
		case person.Name == "" || !b.Admit(person.Name):
		case slices.Contains(roles, grantorRole), slices.Contains(roles, "dgg"), slices.Contains(roles, "degree granting institution"):
			b.Add("school", person.Name)
		case slices.Contains(roles, issuerRole), slices.Contains(roles, "isb"):
			b.Add("institution", person.Name)
		case isHost:
			b.Editor = append(b.Editor, person)
		case roles == nil:
			b.Author = append(b.Author, person)
		default:
			b.AddInRole(person, roles...)
		}
	}
}

const (
	grantorRole = "degree grantor"
	issuerRole  = "issuing body"
)

// personOf takes a name.
func personOf(name *element) bibjson.Person {
	var family, given, whole []string
	var suffix, dates string
	for _, part := range name.All("namePart") {
		switch text := part.Text(); part.Attr("type") {
		case "family":
			family = append(family, text)
		case "given":
			given = append(given, text)
		case "date":
			dates = text
		case "termsOfAddress", "suffix":
			suffix = text
		default:
			whole = append(whole, strings.TrimSuffix(text, ","))
		}
	}
	if family == nil && given == nil && whole == nil {
		whole = append(whole, name.First("displayForm").Text())
	}
	var person bibjson.Person
	switch typ := name.Attr("type"); {
	case family != nil || given != nil:
		if family == nil {
			family = whole
		}
		if suffix != "" && !bibjson.IsSuffix(suffix) {
			suffix = "" // a title, such as "Dr"
		}
		person = bibjson.NewPerson(strings.Join(family, " "), strings.Join(given, " "), suffix)
	case typ == "corporate" || typ == "conference":
		for i := range len(whole) - 1 {
			whole[i] = strings.TrimSuffix(whole[i], ".")
		}
		person.Name = strings.Join(whole, ". ")
	default:
		person = bibjson.ParseName(strings.Join(whole, " "))
	}
	person.Fields.Add("dates", dates)
	for _, affiliation := range name.All("affiliation") {
		person.Fields.Add("affiliation", affiliation.Text())
	}
	for _, id := range name.All("nameIdentifier") {
		if strings.EqualFold(id.Attr("type"), "orcid") {
			person.Fields.Add("orcid", id.Text())
		}
	}
	name.Drop()
	return person
}

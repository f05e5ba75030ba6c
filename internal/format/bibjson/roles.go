package bibjson

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
)

// The keys of people other than authors and editors.
const (
	ContributorKey = "contributor"
	TranslatorKey  = "translator"
)

// roleNames lists MARC's codes for the roles that citations tell apart, and what catalogues call them.
var roleNames = map[string]string{
	"author": `aut, cre, dis, auth, creator, dissertant, writer, joint author, jt author, co-author, verfasser, verfasserin, verf,
		mitverfasser, autor, autorin, autora, autore, autrice, auteur, auteure, schrijver, coauteur, coautor, forfatter, forf, medforfatter,
		författare, kirjoittaja, tekijä, höfundur, szerző, автор, авт, συγγραφέας, 著, 著者, 지음`,
	"editor": `edt, edc, ed, eds, joint ed, joint editor, co-editor, editor of compilation, hrsg, hg, herausgeber, herausgeberin,
		éditeur, éditeur intellectuel, éditeur scientifique, directeur de publication, éd, editora, editor literario, curatore,
		redaktør, redigeret af, edited by, redaktör, redaktor, redacteur, red, toimittaja, ritstjóri, szerkesztő, редактор, ред`,
	TranslatorKey: `trl, tr, trans, transl, übersetzer, übersetzerin, übers, traducteur, traductrice, trad, traductor, traductora,
		traduttore, tradutor, oversætter, oversat af, translated by, oversetter, overs, översättare, vertaler, kääntäjä, tłumacz, překladatel, переводчик`,
}

var rolesByName = byFoldedName(roleNames)

// byFoldedName turns lists of names around. A key is also a name for itself.
func byFoldedName(lists map[string]string) map[string]string {
	keys := make(map[string]string)
	for key, names := range lists {
		for name := range strings.SplitSeq(names+","+key, ",") {
			keys[Fold(name)] = key
		}
	}
	delete(keys, "")
	return keys
}

var roleSeparators = strings.NewReplacer(";", ",", "/", ",", " & ", ",", " and ", ",", " und ", ",", " og ", ",", " och ", ",", " et ", ",")

// HasRole reports whether one of the names is for an author, an editor or a translator, as role says.
// It reads codes, words in any of the languages, and addresses that end in a code.
func HasRole(names []string, role string) bool {
	for _, name := range names {
		if IsWebAddress(name) {
			name = path.Base(name)
		}
		if strings.ContainsAny(name, "; /") {
			name = roleSeparators.Replace(name)
		}
		for part := range strings.SplitSeq(name, ",") {
			if rolesByName[Fold(part)] == role {
				return true
			}
		}
	}
	return false
}

// AddInRole files a person as an author or an editor if one of the roles says so,
// and otherwise as a contributor who has them.
func (b *Builder) AddInRole(p Person, roles ...string) {
	switch {
	case p.Name == "":
	case HasRole(roles, "author"):
		b.Author = append(b.Author, p)
	case HasRole(roles, "editor"):
		b.Editor = append(b.Editor, p)
	default:
		words := texts(roles, func(role string) string { return strings.ToLower(strings.Trim(role, " .,")) })
		p.Fields.Add("role", Clean(strings.Join(words, ", ")))
		b.contributors = append(b.contributors, p)
	}
}

func (b *Builder) finishContributors() {
	if b.contributors != nil {
		b.Keep(Field{Key: ContributorKey, Value: string(appendArray(nil, b.contributors, (*Person).AppendJSON)), IsJSON: true})
	}
}

// People reads the names under a key, as their source left them: as text, or as the objects of BibJSON or CSL.
func (r *Record) People(key string) (people []Person) {
	for _, field := range r.Fields {
		if field.Key != key {
			continue
		}
		if !field.IsJSON {
			people = append(people, peopleIn(field.Value)...)
			continue
		}
		for item := range Items(gjson.Parse(field.Value)) {
			if item.IsObject() {
				people = append(people, personOf(item))
			} else {
				people = append(people, peopleIn(item.Str)...)
			}
		}
	}
	return slices.DeleteFunc(people, func(p Person) bool { return p.Name == "" })
}

func peopleIn(list string) []Person {
	if strings.HasSuffix(list, ",") {
		return []Person{ParseName(list)}
	}
	return ParseNames(list)
}

func personOf(object gjson.Result) Person {
	get := func(key string) string { return object.Get(key).Str }
	if family := get("family"); family != "" {
		return NewPerson(get("dropping-particle")+" "+get("non-dropping-particle")+" "+family, get("given"), get("suffix"))
	}
	p, _ := decodePerson(jsonwalk.New(object.Raw))
	p.Name = cmp.Or(p.Name, Clean(get("literal")))
	return p
}

// Translators lists them, whether they have a key of their own or are among the contributors.
func (r *Record) Translators() []Person {
	return append(r.People(TranslatorKey), slices.DeleteFunc(r.People(ContributorKey), func(p Person) bool { return !p.IsTranslator() })...)
}

// IsTranslator reports whether that is among a contributor's roles.
func (p Person) IsTranslator() bool { return HasRole(p.Fields.Texts("role"), TranslatorKey) }

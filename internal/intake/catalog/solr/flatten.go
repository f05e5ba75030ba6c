// Package solr turns Argot into flat documents, and holds a config set that takes them.
// The suffixes of their fields' names are not all those of TRLN's own index.
package solr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
)

// A document is Solr's fields, in the order in which they first got a value.
type document struct {
	fields    []field
	positions map[fieldKey]int
}

// A fieldKey is a flat name before its suffix. With a script it is for text in that script.
type fieldKey struct{ name, script string }

type field struct {
	fieldKey
	values []string
}

// AppendDocument appends the Solr document for an Argot record, as JSON.
func AppendDocument(dst []byte, argot string) []byte {
	d := document{fields: make([]field, 0, 96), positions: make(map[fieldKey]int, 96)}
	for key, value := range gjson.Parse(argot).ForEach {
		flatten, isSpecial := flatteners[key.Str]
		if !isSpecial {
			d.plain(key.Str, value)
			continue
		}
		for _, member := range value.ForEach {
			flatten(&d, key.Str, member)
		}
	}
	if at, ok := d.positions[fieldKey{name: "title_main"}]; ok {
		d.fields[at].values = []string{strings.Join(d.fields[at].values, " / ")}
	}
	return d.appendJSON(dst)
}

func (d *document) add(name string, values ...string) { d.addIn(name, "", values...) }

func (d *document) addIn(name, script string, values ...string) {
	for _, value := range values {
		if value != "" {
			d.put(fieldKey{name, script}, value)
		}
	}
}

func (d *document) put(key fieldKey, value string) {
	at, ok := d.positions[key]
	if !ok {
		at = len(d.fields)
		d.fields = append(d.fields, field{fieldKey: key})
		d.positions[key] = at
	}
	d.fields[at].values = append(d.fields[at].values, value)
	if suggester := suggesters[key.name]; suggester != "" {
		d.add(suggester, value)
	}
}

func (d *document) appendJSON(dst []byte) []byte {
	dst = append(dst, '{')
	for i, f := range d.fields {
		if i > 0 {
			dst = append(dst, ',')
		}
		suffix := f.suffix()
		dst = append(bibjson.AppendString(dst, f.name+suffix), ':')
		if len(f.values) == 1 || strings.HasSuffix(suffix, "_single") {
			dst = bibjson.AppendString(dst, f.values[0])
			continue
		}
		separator := byte('[')
		for _, value := range f.values {
			dst = bibjson.AppendString(append(dst, separator), value)
			separator = ','
		}
		dst = append(dst, ']')
	}
	return append(dst, '}')
}

// plain joins nested keys with an underscore, so that a list of objects becomes parallel lists.
func (d *document) plain(name string, value gjson.Result) {
	switch {
	case value.IsArray():
		for _, member := range value.ForEach {
			d.plain(name, member)
		}
	case value.IsObject():
		for key, member := range value.ForEach {
			switch key.Str {
			case "lang", "marc":
			case "value", "name":
				if script := value.Get("lang").Str; script != "" {
					d.addIn(name, script, member.Str)
				} else {
					d.plain(name, member)
				}
			default:
				d.plain(name+"_"+key.Str, member)
			}
		}
	default:
		d.put(fieldKey{name: name}, value.String()) // an empty one too, which keeps lists parallel
	}
}

// A flattener adds one member of a field whose shown and searched forms differ.
type flattener func(d *document, name string, member gjson.Result)

var flatteners = map[string]flattener{
	"title_main": mainTitle, "title_variant": variantTitle, "names": person, "series_statement": series,
	"misc_id": number, "upc": number,
	"this_work": work, "included_work": work, "related_work": work, "series_work": work,
	"edition": note, "physical_description": note, "physical_description_details": note,
	"note_binding": note, "note_cited_in": note, "note_general": note, "note_local": note,
	"note_performer_credits": note, "note_related_work": note, "note_reproduction": note,
}

func isOn(member gjson.Result, flag string) bool { return member.Get(flag).Str != "false" }

func texts(list gjson.Result) (values []string) {
	for _, member := range list.Array() {
		values = append(values, member.Str)
	}
	return values
}

func note(d *document, name string, member gjson.Result) { labelled(d, name, member, "") }

func labelled(d *document, name string, member gjson.Result, ending string) {
	value := member.Get("value").Str
	if isOn(member, "display") && value != "" {
		d.add(name, optional.Join(": ", member.Get("label").Str, value)+ending)
	}
	if isOn(member, "indexed") {
		d.addIn(name+"_indexed", member.Get("lang").Str, cmp.Or(member.Get("indexed_value").Str, value))
	}
}

func mainTitle(d *document, name string, member gjson.Result) {
	value := member.Get("value").Str
	if at, ok := d.positions[fieldKey{name: name}]; !ok || !slices.Contains(d.fields[at].values, value) {
		d.add(name, value)
	}
	if script := member.Get("lang").Str; script != "" {
		d.addIn(name, script, value)
	} else {
		d.add(name+"_indexed", value)
	}
	d.add("title_suggest", value)
}

func variantTitle(d *document, _ string, member gjson.Result) {
	name, issn, ending := "title_"+cmp.Or(member.Get("type").Str, "variant"), member.Get("issn").Str, ""
	if issn != "" {
		ending = ". ISSN: " + issn
	}
	labelled(d, name, member, ending)
	d.add(name+"_issn", issn)
}

func series(d *document, name string, member gjson.Result) {
	note(d, name, member)
	d.add(name+"_issn", texts(member.Get("issn"))...)
	d.add(name+"_other_ids", texts(member.Get("other_ids"))...)
}

func number(d *document, name string, member gjson.Result) {
	value := member.Get("value").Str
	if isOn(member, "display") {
		shown := optional.Join(": ", member.Get("type").Str, value)
		if qualifier := member.Get("qual").Str; qualifier != "" {
			shown += " (" + qualifier + ")"
		}
		d.add(name, shown)
	}
	d.add(name+"_indexed", value)
}

var authorKinds = []string{"creator", "director", "editor", "contributor", "no_rel"}

func person(d *document, name string, member gjson.Result) {
	who, kind := member.Get("name").Str, cmp.Or(member.Get("type").Str, "no_rel")
	shown := bibjson.AppendString([]byte(`{"name":`), who)
	if roles := texts(member.Get("rel")); len(roles) > 0 {
		shown = bibjson.AppendString(append(shown, `,"rel":`...), strings.Join(roles, ", "))
	}
	d.add(name, string(shown)+"}")
	d.addIn(name+"_"+kind, member.Get("lang").Str, who)
	d.add("author_suggest", who)
	if slices.Contains(authorKinds, kind) {
		d.add("author_facet", who)
	}
}

var shownOfWork = []string{"label", "author", "title", "title_variation", "details", "isbn", "issn"}

func work(d *document, _ string, member gjson.Result) {
	kind, author, title := cmp.Or(member.Get("type").Str, "included"), member.Get("author").Str, strings.Join(texts(member.Get("title")), " ")
	if isOn(member, "display") {
		var members []string
		for key, value := range member.ForEach {
			if slices.Contains(shownOfWork, key.Str) {
				members = append(members, key.Raw+":"+value.Raw)
			}
		}
		d.add(kind+"_work", "{"+strings.Join(members, ",")+"}")
	}
	d.add(kind+"_work_indexed", optional.Join(" ", author, title))
	d.add(kind+"_author", author)
	d.add(kind+"_title", title, member.Get("title_nonfiling").Str, member.Get("title_variation").Str)
	for _, key := range []string{"isbn", "issn", "other_ids"} {
		d.add(kind+"_"+key, texts(member.Get(key))...)
	}
}

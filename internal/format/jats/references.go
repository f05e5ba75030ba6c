package jats

import (
	"cmp"
	"slices"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// appendReferences takes each cited work within e, as a BibJSON record.
func appendReferences(references []string, e *xmlstream.Element) []string {
	for _, ref := range e.All("ref") {
		id, label := ref.TakeAttr("id"), ref.First("label").Take()
		for _, path := range []string{
			"element-citation", "mixed-citation", "citation", "nlm-citation", "citation-alternatives/element-citation",
		} {
			for _, citation := range ref.All(path) {
				var b bibjson.Builder
				b.Add("id", id)
				b.Add("label", label)
				id, label = "", ""
				addCitation(&b, citation)
				record, _ := b.Finish()
				references = append(references, string(record.AppendJSON(nil)))
			}
		}
	}
	for _, inner := range append(e.All("ref-list"), e.All("sec")...) {
		references = appendReferences(references, inner)
	}
	return references
}

func addCitation(b *bibjson.Builder, citation *xmlstream.Element) {
	// Where text stands between the elements, only the whole is the citation.
	isProse := slices.ContainsFunc(citation.Children, func(child *xmlstream.Element) bool { return child.Name == "" })
	if isProse {
		b.Add("citation", citation.Text())
	}
	b.Add("type", cmp.Or(citation.TakeAttr("publication-type"), citation.TakeAttr("citation-type")))
	citation.Apply(citationRules, b)
	citation.Apply(locationRules, b)
	switch container := citation.First("source").Take(); {
	case b.Type == "book" && b.Title != "":
		b.Type = "incollection"
		b.Add("booktitle", container)
	case b.Type != "article" && b.Title == "":
		b.Add("title", container)
	default:
		b.Add("container", container)
	}
	for _, group := range append(citation.All("person-group"), citation) {
		people := &b.Author
		if group.TakeAttr("person-group-type") == "editor" {
			people = &b.Editor
		}
		for _, name := range group.Children {
			if name.Name == "name" || name.Name == "string-name" || name.Name == "collab" {
				*people = append(*people, personOf(name))
			}
		}
	}
	addIdentifiers(b, citation.All("pub-id"))
	for _, link := range append(citation.All("ext-link"), citation.All("uri")...) {
		b.Add("url", cmp.Or(link.Attr("href"), link.Take()))
	}
	if isProse {
		citation.Take()
	} else {
		citation.KeepRest(b)
	}
}

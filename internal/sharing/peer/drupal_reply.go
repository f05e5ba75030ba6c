package peer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
)

// An object is a part of Drupal's reply. It stays untyped until translate has been
// over it, since genqlient refuses a whole node over one thing that it does not know.
type object = map[string]any

func textOf(o object, key string) string {
	text, _ := o[key].(string)
	return text
}

// idOf gives uuid.Nil for anything but a UUID.
func idOf(value any) uuid.UUID {
	text, _ := value.(string)
	id, err := uuid.Parse(text)
	if err != nil {
		return uuid.Nil
	}
	return id
}

// objectsIn lists every object within a value, and the value itself.
func objectsIn(value any) (all []object) {
	switch v := value.(type) {
	case object:
		all = append(all, v)
		for _, key := range slices.Sorted(maps.Keys(v)) {
			all = append(all, objectsIn(v[key])...)
		}
	case []any:
		for _, item := range v {
			all = append(all, objectsIn(item)...)
		}
	}
	return all
}

// translate makes a Drupal node look as a shelfwire server would send it, and downloads its media.
func (d *Drupal) translate(ctx context.Context, node object, files *downloads) error {
	paragraphs, _ := node["paragraphs"].([]any)
	for _, item := range paragraphs {
		if paragraph, ok := item.(object); ok {
			d.translateParagraph(paragraph)
		}
	}
	links := map[uuid.UUID][]object{}
	for _, o := range objectsIn(node) {
		if internal, isLink := o["internal"].(bool); isLink {
			if target := idOf(o["id"]); internal && target != uuid.Nil {
				links[target] = append(links[target], o)
			} else {
				unlink(o)
			}
		} else if id, ok := o["id"]; ok {
			o["id"] = idOf(id) // Drupal's own numbers give way to IDs of ours
		}
		for key, value := range o {
			switch value := value.(type) {
			case []any:
				if strings.HasSuffix(key, "Uuids") {
					o[key] = slices.DeleteFunc(value, func(id any) bool { return idOf(id) == uuid.Nil })
				}
			case object:
				if key == "mediaImage" || key == "mediaFile" || key == "mediaAudioFile" {
					hash, err := files.get(ctx, textOf(value, "url"), "")
					if err != nil {
						return err
					}
					value["hash"] = hash
				}
			}
		}
	}
	if d.Unlink == nil || len(links) == 0 {
		return nil
	}
	targets, err := d.Unlink(ctx, slices.Collect(maps.Keys(links)))
	for _, target := range targets {
		for _, link := range links[target] {
			unlink(link)
		}
	}
	return err
}

// translateParagraph makes a placeholder of a paragraph that uses a type which this
// release lacks, and gives a slider its nodes by ID.
func (d *Drupal) translateParagraph(paragraph object) {
	known := d.mappers.KnownTypes()
	for _, o := range objectsIn(paragraph) {
		name := textOf(o, "__typename")
		if (strings.HasPrefix(name, "Paragraph") || strings.HasPrefix(name, "Media")) && !slices.Contains(known, name) {
			id := paragraph["id"]
			clear(paragraph)
			paragraph["__typename"] = new(content.Unsupported).TypeName()
			paragraph["id"] = id
			paragraph["missingType"] = fmt.Sprintf("%.80s", name)
			return
		}
	}
	if references, ok := paragraph["contentReferences"]; ok {
		var ids []any
		for _, reference := range objectsIn(references) {
			ids = append(ids, reference["id"])
		}
		paragraph["contentReferenceUuids"] = ids
	}
}

// termsOf gives an article's tags and categories. Drupal tells those of no other node.
func termsOf(node object) (terms []content.Term) {
	add := func(key string, kind content.TermKind) {
		for _, o := range objectsIn(node[key]) {
			term := content.Term{ID: idOf(o["id"]), Name: strings.TrimSpace(textOf(o, "name")), Kind: kind}
			if term.ID != uuid.Nil && content.CheckName("", term.Name) == nil {
				terms = append(terms, term)
			}
		}
	}
	add("categories", content.Category)
	add("tags", content.Tag)
	return terms
}

// unlink leaves a link its address. Drupal's "no link" has none, and leads to the page itself.
func unlink(link object) {
	link["id"], link["url"] = nil, cmp.Or(textOf(link, "url"), "#")
}

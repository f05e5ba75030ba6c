package nodeform

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A list is items that can be added, moved and removed in the browser. Each posts its
// key under the list's name, so the order of the page is that of the list.
type list[T comparable] struct {
	items *[]T
	// edit gives an item's name and widget. An item that it leaves zero is dropped.
	edit func(*T) (lang.Text, widget)
	// add labels the button for a zero item.
	add lang.Text
}

// newKey stands in the controls of an item that is yet to be added, where editor.js replaces it.
const newKey = "*"

func listOf[T any](items *[]*T, name, add lang.Text, edit func(*T) widget) widget {
	return list[*T]{items, func(item **T) (lang.Text, widget) { return name, optional(item, edit) }, add}
}

func nodes(ids *[]uuid.UUID) widget {
	return list[uuid.UUID]{ids, func(id *uuid.UUID) (lang.Text, widget) { return "Page", reference{id} }, "Add a page"}
}

func (l list[T]) read(at slot, in *input) {
	var items []T
	seen := map[string]bool{}
	for i, key := range in.values[at.name] {
		if seen[key] {
			continue
		}
		seen[key] = true
		var item, zero T
		before := in.problem
		readOriginal(at.part(key).part("was"), in, &item)
		name, w := l.edit(&item)
		w.read(at.part(key), in)
		if item != zero {
			items = append(items, item)
		}
		if before == nil && in.problem != nil {
			in.problem = ui.Fault(in.ctx, fault.BadInput, "Number %d, %s: %s", i+1, lang.T(in.ctx, name), fault.Message(in.problem))
		}
	}
	*l.items = items
}

func (l list[T]) say(ctx context.Context, at slot) (said []line) {
	for i := range *l.items {
		name, w := l.edit(&(*l.items)[i])
		said = append(said, w.say(ctx, slot{label: name, names: at.names})...)
	}
	return said
}

// A paragraphList is the list whose items are of many types.
type paragraphList struct {
	list[content.AnyParagraph]
	fields content.AnyFields
}

func paragraphs(d *content.Document) widget {
	return paragraphList{list[content.AnyParagraph]{items: &d.Paragraphs, edit: func(p *content.AnyParagraph) (lang.Text, widget) {
		k := ParagraphKind(p.Get())
		return k.Name, k.fields
	}}, d.Fields}
}

// offers gives a blank paragraph of each type: those that belong on this type of node, and the others.
func (l paragraphList) offers() (usual, others []content.AnyParagraph) {
	probe := content.Document{Fields: l.fields}
	if probe.Fields.Event != nil {
		probe.Fields = content.FieldsOf(&content.Article{})
	}
	for _, name := range content.ParagraphTypes() {
		p := content.EmptyParagraph(name)
		switch {
		case p.Unsupported != nil:
		case !probe.BNFTakes(&p):
			others = append(others, p)
		case p.TextBody != nil || p.GoTextBody != nil:
			usual = slices.Insert(usual, 0, p)
		default:
			usual = append(usual, p)
		}
	}
	return usual, others
}

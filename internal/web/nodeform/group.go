package nodeform

import (
	"cmp"
	"context"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// Widgets that are made of others.

// A field is a widget under a label, which also gives it its name in the form.
type field struct {
	label, hint lang.Text
	widget
}

func ask(label lang.Text, w widget) field { return field{label: label, widget: w} }

// together makes several fields one, with no label of its own.
func together(fields ...field) field { return field{widget: group(fields)} }

func (f field) hinted(hint lang.Text) field {
	f.hint = hint
	return f
}

func (f field) within(parent slot) slot {
	at := slot{name: parent.name, names: parent.names}
	if _, isSection := f.widget.(section); f.label != "" && !isSection {
		at = parent.part(content.Slug(string(f.label), ""))
	}
	at.label, at.hint = f.label, f.hint
	return at
}

// A group is some fields, in a frame if it has a label.
type group []field

func (g group) read(at slot, in *input) {
	for _, f := range g {
		f.read(f.within(at), in)
	}
}

func (g group) say(ctx context.Context, at slot) (said []line) {
	for _, f := range g {
		said = append(said, f.say(ctx, f.within(at))...)
	}
	return under(ctx, at.label, said)
}

// A section is a group that sets fields apart on the page, and nowhere else.
type section struct{ group }

func (s section) say(ctx context.Context, at slot) []line {
	at.label = ""
	return s.group.say(ctx, at)
}

// optional edits a value that is nil while it is blank.
func optional[T any](target **T, edit func(*T) widget) widget {
	value := cmp.Or(*target, new(T))
	return checked{edit(value), func(blank bool, _ slot, _ *input) {
		*target = value
		if blank {
			*target = nil
		}
	}}
}

func required(w widget) widget {
	return checked{w, func(blank bool, at slot, in *input) {
		if blank {
			in.complain("“%s” must be filled in.", lang.T(in.ctx, at.label))
		}
	}}
}

// A checked widget acts on whether what was posted is blank.
type checked struct {
	widget
	after func(blank bool, at slot, in *input)
}

func (c checked) read(at slot, in *input) {
	c.widget.read(at, in)
	c.after(len(c.say(in.ctx, at)) == 0, at, in)
}

// unlessBlank is for a value that old content may have, and new content should not get.
type unlessBlank struct{ widget }

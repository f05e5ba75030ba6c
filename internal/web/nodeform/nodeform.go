// Package nodeform turns a document into a form, a posted form back into a document,
// and two documents into their difference. All three work from one description of
// each type, in types.go.
//
// A form carries the JSON that each of its parts was made from, and is read on top of
// that. What an editor did not touch, or the form does not show, so stays as it was.
package nodeform

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A widget edits the value that it was made for.
type widget interface {
	control(at slot) templ.Component
	// read sets the value from a posted form.
	read(at slot, in *input)
	// say puts the value into words. It gives nothing for a value that is blank.
	say(ctx context.Context, at slot) []line
}

// Names are the words for what a document names by ID.
type Names struct {
	Titles map[uuid.UUID]string
	// Places are those that an event can be given.
	Places []content.Place
}

// A slot is a widget's place in a form.
type slot struct {
	// name begins the names of its controls.
	name        string
	label, hint lang.Text
	names       Names
}

func (at slot) part(name string) slot {
	return slot{name: strings.TrimPrefix(at.name+"."+name, "."), names: at.names}
}

func (at slot) field(value string) ui.Field {
	return ui.Field{Name: at.name, Label: at.label, Hint: at.hint, Value: value}
}

// An input is a posted form. Reading goes on after a problem, so that nothing typed is lost.
type input struct {
	ctx     context.Context
	values  url.Values
	problem error
}

func (in *input) text(at slot) string {
	return strings.ReplaceAll(in.values.Get(at.name), "\r\n", "\n")
}

func (in *input) complain(text lang.Text, args ...any) {
	in.problem = cmp.Or(in.problem, ui.Fault(in.ctx, fault.BadInput, text, args...))
}

// readOriginal decodes the JSON that a part of the form was made from.
func readOriginal[T any](at slot, in *input, value *T) {
	if json.Unmarshal([]byte(in.text(at)), value) != nil {
		in.complain("The address or the form cannot be read.")
	}
}

// originalName is that of the control which carries the document without its paragraphs.
const originalName = "document"

// Posted reports whether a form holds a document.
func Posted(values url.Values) bool { return values.Has(originalName) }

// Read gives the document in a posted form. With an error it still gives what was
// typed, or nil if the form is not one that Controls made.
func Read(ctx context.Context, values url.Values) (*content.Document, error) {
	in, doc := &input{ctx: ctx, values: values}, &content.Document{}
	readOriginal(slot{name: originalName}, in, doc)
	if doc.Fields.Get() == nil {
		in.complain("The address or the form cannot be read.")
		return nil, in.problem
	}
	documentForm(doc).read(slot{}, in)
	return doc, in.problem
}

// Controls are the fields of a document's form. They need editor.js of package editing.
func Controls(doc *content.Document, names Names) templ.Component {
	bare := *doc
	bare.Paragraphs = nil
	return templ.Join(original(originalName, &bare), documentForm(doc).control(slot{names: names}))
}

// Moment is a field for an instant that may be missing, outside any document.
func Moment(name string, label lang.Text, value *content.DateTime) templ.Component {
	return optional(&value, moment).control(slot{name: name, label: label})
}

// ReadMoment gives what was posted for a Moment that showed was.
func ReadMoment(ctx context.Context, values url.Values, name string, was *content.DateTime) (*content.DateTime, error) {
	in := &input{ctx: ctx, values: values}
	optional(&was, moment).read(slot{name: name}, in)
	return was, in.problem
}

package marcrules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

func (e *edit) copy() { e.transfer(nil, false) }
func (e *edit) move() { e.transfer(nil, true) }

// transfer takes what the rule selects to its destination, through change unless that is nil.
func (e *edit) transfer(change func(string) string, removes bool) {
	from, to := e.action.path, e.destination()
	if from.isField() {
		e.chooseLinked()
	}
	var made []marc.Field
	var loose []string // for a destination that is there already
	for _, i := range e.chosen {
		f := &e.fields[i]
		source := *f
		if removes {
			e.remove(f)
		}
		if to.isField() {
			made = append(made, e.retagged(source)...)
			continue
		}
		switch values := e.taken(&source, change); {
		case len(values) == 0:
		case to.isControl() || e.Into.isSet():
			loose = append(loose, values...)
		case from.tag == to.tag && e.Split == "":
			f.Tag = source.Tag // which remove may have emptied
			e.extend(f, values)
		case e.Split != "":
			for _, value := range values {
				made = append(made, e.fieldOf(source.Tag, value))
			}
		default:
			made = append(made, e.fieldOf(source.Tag, values...))
		}
	}
	e.sweep()
	e.insert(made)
	e.deliver(loose)
}

func (e *edit) remove(f *marc.Field) {
	f.Subfields = slices.DeleteFunc(slices.Clone(f.Subfields), e.action.path.selects)
	if len(f.Subfields) == 0 {
		f.Tag = ""
	}
}

// taken gives a field's selected values. Those of several codes are joined, and those of one stay apart.
func (e *edit) taken(f *marc.Field, change func(string) string) (values []string) {
	for value := range e.action.path.values(f) {
		if change != nil {
			value = change(value)
		}
		if strings.TrimSpace(value) != "" {
			values = append(values, value)
		}
	}
	separator := " "
	if e.Join != nil {
		separator = *e.Join
	}
	if len(values) > 1 && (e.Join != nil || utf8.RuneCountInString(e.action.path.codes) > 1) {
		e.written += len(values) * len(separator)
		if e.isOvergrown() {
			return nil
		}
		values = []string{strings.Join(values, separator)}
	}
	if e.Split == "" {
		return values
	}
	var parts []string
	for _, value := range values {
		for part := range strings.SplitSeq(value, e.Split) {
			part = strings.TrimSpace(part)
			if part != "" {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// destinationTag keeps a field's own where the destination is a range.
func (e *edit) destinationTag(own string) string {
	if e.To.isRange() {
		return own
	}
	return e.To.tag
}

// retagged gives a field's selected subfields, with their codes, under the destination's tag.
func (e *edit) retagged(source marc.Field) []marc.Field {
	f := marc.Field{Tag: e.destinationTag(source.Tag), Ind1: source.Ind1, Ind2: source.Ind2}
	e.setIndicators(&f)
	isAlternate := source.Tag == "880" && e.action.path.isField() && e.action.path.tag != "880"
	for _, sub := range source.Subfields {
		if isAlternate && sub.Code == '6' && len(sub.Value) >= 3 {
			sub.Value = e.destinationTag(sub.Value[:3]) + sub.Value[3:]
		}
		if e.action.path.selects(sub) {
			f.Subfields = append(f.Subfields, e.subfield(string(sub.Code), sub.Value))
		}
	}
	if isAlternate {
		f.Tag = "880"
	}
	if f.Subfields == nil {
		return nil
	}
	return []marc.Field{f}
}

func (e *edit) fieldOf(sourceTag string, values ...string) marc.Field {
	f := e.newField(e.destinationTag(sourceTag))
	e.extend(&f, values)
	return f
}

func (e *edit) extend(f *marc.Field, values []string) {
	f.Subfields = slices.Clip(f.Subfields)
	for _, value := range values {
		f.Subfields = append(f.Subfields, e.subfield(e.destination().codes, value))
	}
	e.setIndicators(f)
}

// deliver gives a control field the first of the values, or each data field all of them.
// If the record has no such field it gets one, so that a move loses nothing.
func (e *edit) deliver(values []string) {
	to := e.destination()
	if len(values) == 0 {
		return
	}
	if to.isControl() {
		e.setControl(to, values[0])
		return
	}
	isDelivered := false
	for i := range e.fields {
		if f := &e.fields[i]; to.namesTag(f.Tag) && !f.IsControl() && !e.isOvergrown() {
			e.extend(f, values)
			isDelivered = true
		}
	}
	if !isDelivered {
		f := e.newField(to.tag)
		e.extend(&f, values)
		e.insert([]marc.Field{f})
	}
}

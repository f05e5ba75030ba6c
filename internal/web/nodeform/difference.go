package nodeform

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// A line is one value of a document, in words.
type line struct {
	label, text string
	// picture is the address of a thumbnail, which stands in for the text.
	picture string
	// id tells apart two things that have the same words. It is not shown.
	id string
}

func standingFor(id string, said []line) []line {
	for i := range said {
		said[i].id = id
	}
	return said
}

func saying(ctx context.Context, at slot, text string) []line {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil
	}
	return under(ctx, at.label, []line{{text: text}})
}

// under begins the label of each line with another.
func under(ctx context.Context, label lang.Text, said []line) []line {
	for i, l := range said {
		if outer := lang.T(ctx, label); outer != "" && outer != l.label {
			said[i].label = strings.TrimSuffix(outer+" › "+l.label, " › ")
		}
	}
	return said
}

// A Version is one side of a difference.
type Version struct {
	*content.Document
	// Status is nil, and Terms empty, on both sides if they are not to be compared.
	Status   *bool
	Terms    []content.Term
	Schedule content.Schedule
}

func (v Version) say(ctx context.Context, names Names) (said []line) {
	if v.Document == nil {
		return nil
	}
	said = saying(ctx, slot{label: "Type"}, lang.T(ctx, NodeKind(v.Fields).Name))
	if v.Status != nil {
		said = append(said, flag{v.Status}.say(ctx, slot{label: "Published"})...)
	}
	for _, term := range v.Terms {
		said = append(said, saying(ctx, slot{label: "Term"}, term.Name)...)
	}
	for i, at := range []*time.Time{v.Schedule.PublishAt, v.Schedule.UnpublishAt} {
		if at != nil {
			said = append(said, saying(ctx, slot{label: []lang.Text{"Publish at", "Unpublish at"}[i]}, lang.Moment(ctx, *at))...)
		}
	}
	return append(said, documentForm(v.Document).say(ctx, slot{names: names})...)
}

// Difference shows, field by field and word by word, what turns one version into
// another. The zero Version is nothing at all.
func Difference(ctx context.Context, from, to Version, names Names) templ.Component {
	return differenceTable(changes(from.say(ctx, names), to.say(ctx, names)))
}

// A change is a line before and after. Either may be zero.
type change struct{ from, to line }

func changes(from, to []line) (found []change) {
	var removed []line
	flush := func(count int) {
		for _, l := range removed[:count] {
			found = append(found, change{from: l})
		}
		removed = removed[count:]
	}
	for _, r := range compare(from, to) {
		switch r.operation {
		case diffmatchpatch.DiffDelete:
			removed = append(removed, r.items...)
		case diffmatchpatch.DiffEqual:
			flush(len(removed))
		case diffmatchpatch.DiffInsert:
			for _, l := range r.items {
				c := change{to: l}
				if i := slices.IndexFunc(removed, func(old line) bool { return old.label == l.label }); i >= 0 {
					flush(i)
					c.from, removed = removed[0], removed[1:]
				}
				found = append(found, c)
			}
		}
	}
	flush(len(removed))
	return found
}

// A word takes the space before it, or every space would match and cut a changed phrase to pieces.
var word = regexp.MustCompile(`(?s) ?[\pL\pN]+|.`)

func (c change) words() []run[string] {
	if c.from.text == c.to.text { // one thing has taken the place of another of that name
		return []run[string]{{diffmatchpatch.DiffDelete, []string{c.from.text}}, {diffmatchpatch.DiffInsert, []string{c.to.text}}}
	}
	return compare(word.FindAllString(c.from.text, -1), word.FindAllString(c.to.text, -1))
}

// A run is items that are kept, deleted or inserted together.
type run[T any] struct {
	operation diffmatchpatch.Operation
	items     []T
}

// compare gives each distinct item a rune, since those are what the library compares.
// After a second the library settles for a coarser answer.
func compare[T comparable](from, to []T) (runs []run[T]) {
	const first = 0x10000 // past the surrogates
	runes, distinct := map[T]rune{}, []T{}
	encode := func(items []T) (encoded []rune) {
		for _, item := range items {
			if runes[item] == 0 {
				runes[item], distinct = first+rune(len(distinct)), append(distinct, item)
			}
			encoded = append(encoded, runes[item])
		}
		return encoded
	}
	for _, d := range diffmatchpatch.New().DiffMainRunes(encode(from), encode(to), false) {
		r := run[T]{operation: d.Type}
		for _, code := range d.Text {
			r.items = append(r.items, distinct[code-first])
		}
		runs = append(runs, r)
	}
	return runs
}

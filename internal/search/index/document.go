package index

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A Facet is something that documents are counted and filtered by. The index's user numbers them.
type Facet uint8

const (
	// Scope is the facet that says who may find a document. Each has one value for it.
	Scope Facet = 0
	// FacetCount is how many facets there can be.
	FacetCount = 12
)

// A Value is what a document has for a facet.
type Value struct {
	Facet Facet
	Text  string
}

// A Document is one version of an item in the feed.
type Document struct {
	// Key is the same for all versions of an item.
	Key      int64
	Position int64
	// First says that the item is known to have had no earlier version.
	First   bool
	Removed bool

	// Languages are those by whose rules its words have forms.
	Languages words.Languages
	// Year is zero if it is not known.
	Year uint16
	// Work is equal for the editions of one work, and zero for a document that stands alone.
	Work uint64
	// Values has no value twice.
	Values                []Value
	SortTitle, SortAuthor []byte
	// Payload is kept for the index's user.
	Payload []byte

	text    fieldTexts
	lengths [query.FieldCount]int
	// known has some of the texts that would be dropped as repeats, which need not be split again.
	known []fieldText
}

type fieldText struct {
	field query.Field
	text  string
}

// fieldTexts has each field's spellings and marks, with a space after each.
type fieldTexts [query.FieldCount][]byte

// A workspace is where a document's lists grow.
type workspace struct {
	text   fieldTexts
	values []Value
	known  []fieldText
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Fill has describe add to an empty document, in space that is used again. The document
// then takes no more memory than it needs, and holds on to no part of what it was made from.
func (d *Document) Fill(describe func()) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	d.text, d.Values, d.known = w.text, w.values, w.known
	describe()
	size := 0
	for _, text := range d.text {
		size += len(text)
	}
	all := make([]byte, 0, size)
	for field, text := range d.text {
		all = append(all, text...)
		w.text[field], d.text[field] = text[:0], slices.Clip(all[len(all)-len(text):])
	}
	w.values, d.Values = d.Values[:0], cloneValues(d.Values)
	w.known, d.known = d.known[:0], nil
}

func cloneValues(values []Value) []Value {
	size := 0
	for _, value := range values {
		size += len(value.Text)
	}
	var texts strings.Builder
	texts.Grow(size)
	clones := make([]Value, len(values))
	for i, value := range values {
		texts.WriteString(value.Text)
		clones[i] = Value{value.Facet, texts.String()[texts.Len()-len(value.Text):]}
	}
	return clones
}

const (
	// beside begins a word that takes no place of its own in the text.
	beside = '='
	// gap is a word that no query has. It keeps a phrase from running from one text into the next.
	gap = '|'
)

// Add makes a text searchable in a field.
func (d *Document) Add(field query.Field, text string) {
	if text == "" || slices.Contains(d.known, fieldText{field, text}) {
		return
	}
	held := d.text[field]
	all := slices.Grow(held, len(text)+len(text)/8+48)
	if len(held) > 0 {
		all = append(all, gap, ' ')
	}
	start, length := len(all), 0
	givenNames := len(text)
	if field == query.Author {
		givenNames = strings.IndexByte(text, ',')
	}
	for w := range words.All(text) {
		if w.Extra {
			all = append(append(append(all, beside), w.Spelling...), ' ')
			continue
		}
		all = append(append(all, w.Spelling...), ' ')
		length++
		if w.Start > givenNames {
			all = append(append(all, beside), query.InitialMark...)
			all = append(words.AppendInitial(all, w.Spelling), ' ')
		}
	}
	// A MARC record says most things twice. The bounds keep the searches linear.
	const searched, mostKnown = 4096, 48
	at := bytes.Index(held[:min(len(held), searched)], all[start:])
	repeated := at == 0 || at > 0 && held[at-1] == ' '
	if !repeated {
		d.text[field] = all
		d.lengths[field] += length
	}
	if len(d.known) < mostKnown && (repeated || at < 0 && len(all) <= searched) {
		d.known = append(d.known, fieldText{field, text})
	}
}

// AddMark makes searchable a mark that the query package made. It does nothing with an empty one.
func (d *Document) AddMark(mark string) {
	if mark != "" {
		d.text[query.Text] = append(append(append(d.text[query.Text], beside), mark...), ' ')
	}
}

package index

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

// enoughOccurrences is about how many a builder takes. Each costs 16 bytes, and smaller segments cost more time for each.
const enoughOccurrences = 1_200_000

// An occurrence is a place, after the number of a document or of a word. Those of documents sort by place.
type occurrence uint64

func occurrenceAt(number int, p place) occurrence { return occurrence(number)<<32 | occurrence(p) }

func (o occurrence) number() int  { return int(o >> 32) }
func (o occurrence) place() place { return place(o) }

// A builder makes one segment of documents, in memory.
type builder struct {
	columns
	vocabulary numbering
	// occurrences has those of words in each document, in the order of its text. They are gathered in scratch.
	occurrences [][]occurrence
	scratch     []occurrence
	weights     []fieldWeights
}

func newBuilder() *builder { return &builder{vocabulary: newNumbering()} }

func (b *builder) add(d *Document) {
	b.columns.add(d)
	b.weights = append(b.weights, weigh(d.lengths))
	var at place
	for field, text := range d.text {
		at = at - at%nextWord + place(field)
		for len(text) > 0 {
			end := bytes.IndexByte(text, ' ')
			word := text[:end]
			text = text[end+1:]
			if word[0] == beside {
				b.note(word[1:], at)
				continue
			}
			at += nextWord
			if word[0] != gap {
				b.note(word, at)
			}
		}
	}
	for _, value := range d.Values {
		if value.Facet == Scope {
			b.note([]byte(scopeMark(value.Text)), at)
		}
	}
	b.occurrences = append(b.occurrences, slices.Clone(b.scratch))
	b.scratch = b.scratch[:0]
}

// scopeMark is had by the documents of a scope, which spares a search the scan of a column.
func scopeMark(scope string) string { return query.IdentifierMark + "scope/" + scope }

func (b *builder) note(spelling []byte, at place) {
	b.scratch = append(b.scratch, occurrenceAt(b.vocabulary.numberOf(spelling), at))
}

// invert gives the occurrences of each word in documents. Those of word n end at ends[n], and begin where the last end.
func (b *builder) invert() (inverted []occurrence, ends []uint32) {
	ends = make([]uint32, b.vocabulary.size()+1)
	for _, inDocument := range b.occurrences {
		for _, o := range inDocument {
			ends[o.number()+1]++
		}
	}
	for number := range b.vocabulary.size() {
		ends[number+1] += ends[number]
	}
	// Each start is moved on as its word is filled in, and so becomes its end.
	inverted = make([]occurrence, ends[b.vocabulary.size()])
	for doc, inDocument := range b.occurrences {
		for _, o := range inDocument {
			inverted[ends[o.number()]] = occurrenceAt(doc, o.place())
			ends[o.number()]++
		}
	}
	return inverted, ends
}

func (b *builder) write(dir string) (*segment, error) {
	type entry struct {
		text   string
		number int
	}
	entries := make([]entry, 0, b.vocabulary.size())
	for number := range b.vocabulary.size() {
		for _, text := range entriesOf(string(b.vocabulary.spelling(number))) {
			entries = append(entries, entry{text, number})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.text, b.text) })
	inverted, ends := b.invert()
	return writeSegment(dir, &b.columns, func(w *wordWriter) error {
		var text, steps []byte
		for _, e := range entries {
			var start uint32
			if e.number > 0 {
				start = ends[e.number-1]
			}
			isIdentifier := strings.HasPrefix(e.text, query.IdentifierMark)
			for rest := inverted[start:ends[e.number]]; len(rest) > 0; {
				rest, steps = b.post(w, rest, steps[:0], isIdentifier)
			}
			text = append(text[:0], e.text...)
			if err := w.finish(text); err != nil {
				return err
			}
		}
		return nil
	})
}

// post writes the posting of the first document among a word's occurrences, and gives those that are left.
func (b *builder) post(w *wordWriter, all []occurrence, steps []byte, isIdentifier bool) (rest []occurrence, _ []byte) {
	doc := all[0].number()
	var frequency float32
	var fields query.Fields
	var last place
	for ; len(all) > 0 && all[0].number() == doc; all = all[1:] {
		at := all[0].place()
		frequency += b.weights[doc][at.field()]
		fields |= at.field().Set()
		steps = binary.AppendUvarint(steps, uint64(at-last))
		last = at
	}
	if isIdentifier {
		w.add(doc, math.MaxUint8, fields, nil)
	} else {
		w.add(doc, impactOf(frequency), fields, steps)
	}
	return all, steps
}

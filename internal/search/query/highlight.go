package query

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A Span is a stretch of plain text that matches a query, or lies between matches.
type Span struct {
	Text    string
	Matches bool
}

// Highlight splits a field's text at the query's matches.
func (q Query) Highlight(text string, field Field) []Span {
	places, marked := q.mark(text, field)
	return spans(text, places, marked, 0, len(text))
}

// Excerpt is Highlight for some words around the first match, or nil if there is none.
func (q Query) Excerpt(text string, field Field) []Span {
	const before, length = 10, 36
	places, marked := q.mark(text, field)
	first := slices.Index(marked, true)
	if first < 0 {
		return nil
	}
	from := max(0, first-before)
	to := min(len(places), from+length)
	start, end := 0, len(text)
	var opening, closing []Span
	if from > 0 {
		start, opening = places[from].start, []Span{{Text: "… "}}
	}
	if to < len(places) {
		end, closing = places[to-1].end, []Span{{Text: " …"}}
	}
	return slices.Concat(opening, spans(text, places[from:to], marked[from:to], start, end), closing)
}

type place struct {
	word       string
	start, end int
}

func (q Query) mark(text string, field Field) (places []place, marked []bool) {
	for w := range words.All(text) {
		places = append(places, place{string(w.Folded), w.Start, w.End})
	}
	marked = make([]bool, len(places))
	for _, term := range slices.Concat(q.Required...) {
		for i := range places {
			if term.In&field.Set() != 0 && term.begins(places[i:]) {
				for n := range term.Words {
					marked[i+n] = true
				}
			}
		}
	}
	return places, marked
}

func (t Term) begins(places []place) bool {
	for i, word := range t.Words {
		goesOn := t.Prefix && i == len(t.Words)-1
		if i >= len(places) || places[i].word != word && (!goesOn || !strings.HasPrefix(places[i].word, word)) {
			return false
		}
	}
	return true
}

func spans(text string, places []place, marked []bool, at, end int) (list []Span) {
	add := func(to int, matches bool) {
		if to > at {
			list = append(list, Span{text[at:to], matches})
			at = to
		}
	}
	for i, p := range places {
		if marked[i] && (i == 0 || !marked[i-1]) {
			add(p.start, false)
		}
		if marked[i] && (i == len(places)-1 || !marked[i+1]) {
			add(p.end, true)
		}
	}
	add(end, false)
	return list
}

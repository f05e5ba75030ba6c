package query

import (
	"slices"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A Span is a stretch of plain text that matches a query, or lies between matches.
type Span struct {
	Text    string
	Matches bool
}

// A Highlighter marks what some conditions ask for. It is not for concurrent use.
type Highlighter struct {
	// Languages are those of the document whose texts are being marked.
	Languages words.Languages

	terms    []Term
	matchers map[Pattern]*Matcher
}

// NewHighlighter leaves out stop words, unless the conditions have nothing else.
func NewHighlighter(conditions ...Expr) *Highlighter {
	h := &Highlighter{Languages: words.Usual, matchers: map[Pattern]*Matcher{}}
	clauses := slices.Collect(Clauses(All(conditions)))
	hasOthers := slices.ContainsFunc(clauses, func(c *Clause) bool { return !c.IsStopWord })
	for _, clause := range clauses {
		if clause.IsStopWord && hasOthers {
			continue
		}
		for _, term := range clause.Terms {
			h.add(term)
		}
	}
	return h
}

func (h *Highlighter) add(term Term) {
	if slices.ContainsFunc(h.terms, func(held Term) bool { return held.In == term.In && slices.Equal(held.Patterns, term.Patterns) }) {
		return
	}
	h.terms = append(h.terms, term)
	for _, pattern := range term.Patterns {
		h.matchers[pattern] = pattern.Matcher(words.AnyLanguage)
	}
}

// Highlight splits a field's text at the matches.
func (h *Highlighter) Highlight(text string, field Field) []Span {
	return spans(text, h.mark(text, field), 0, len(text))
}

// Excerpt is Highlight for some words around the first match, or nil if there is none.
func (h *Highlighter) Excerpt(text string, field Field) []Span {
	const before, length = 10, 36
	places := h.mark(text, field)
	first := slices.IndexFunc(places, func(p place) bool { return p.matches })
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
	return slices.Concat(opening, spans(text, places[from:to], start, end), closing)
}

// A place is a word of a text, with its extra readings.
type place struct {
	readings   []reading
	start, end int
	matches    bool
}

type reading struct {
	key, spelling string
	// start is before that of its place if it is a compound.
	start int
}

func placesIn(text string, field Field) (places []place) {
	for w := range words.All(text) {
		if !w.Extra {
			places = append(places, place{start: w.Start, end: w.End})
		}
		last, spelling := &places[len(places)-1], string(w.Spelling)
		for _, key := range words.Keys(spelling) {
			last.readings = append(last.readings, reading{key, spelling, w.Start})
		}
		if field == Author && !w.Extra {
			initial := string(words.AppendInitial([]byte(InitialMark), w.Spelling))
			last.readings = append(last.readings, reading{initial, initial, w.Start})
		}
	}
	return places
}

func (h *Highlighter) mark(text string, field Field) []place {
	places := placesIn(text, field)
	for _, term := range h.terms {
		if term.In&field.Set() == 0 {
			continue
		}
		opening := h.matchers[term.Patterns[0]]
		for i := 0; i+len(term.Patterns) <= len(places); i++ {
			start, found := h.find(opening, places[i], field)
			for n := 1; found && n < len(term.Patterns); n++ {
				_, found = h.find(h.matchers[term.Patterns[n]], places[i+n], field)
			}
			for n := i + len(term.Patterns) - 1; found && n >= 0 && places[n].start >= start; n-- {
				places[n].matches = true
			}
		}
	}
	return places
}

func (h *Highlighter) find(m *Matcher, p place, field Field) (start int, found bool) {
	for _, r := range p.readings {
		if !m.mayMatch(r.key) {
			continue
		}
		if like := m.Match(r.key, r.spelling); like.In&field.Set() != 0 && like.Languages&h.Languages != 0 {
			return r.start, true
		}
	}
	return 0, false
}

// mayMatch spares nearly all words the work of Match. Forms and spellings of a word begin alike.
func (m *Matcher) mayMatch(key string) bool {
	return key == m.initial || slices.ContainsFunc(m.keys, func(own string) bool { return own[0] == key[0] })
}

func spans(text string, places []place, at, end int) (list []Span) {
	add := func(to int, matches bool) {
		if to > at {
			list = append(list, Span{text[at:to], matches})
			at = to
		}
	}
	for i, p := range places {
		if p.matches && (i == 0 || !places[i-1].matches) {
			add(p.start, false)
		}
		if p.matches && (i == len(places)-1 || !places[i+1].matches) {
			add(p.end, true)
		}
	}
	add(end, false)
	return list
}

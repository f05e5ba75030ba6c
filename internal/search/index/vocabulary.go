package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/blevesearch/vellum"
	"github.com/blevesearch/vellum/levenshtein"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// Completions gives the words that begin like one, in some fields of the hits. The commonest come first.
func (h *Hits) Completions(spelling string, in query.Fields) []Count {
	return h.countWords(words.Key(spelling), nil, in)
}

// automata are slow to make, and few processes need them.
var automata = [...]func() (*levenshtein.LevenshteinAutomatonBuilder, error){
	1: sync.OnceValues(func() (*levenshtein.LevenshteinAutomatonBuilder, error) {
		return levenshtein.NewLevenshteinAutomatonBuilder(1, true)
	}),
	2: sync.OnceValues(func() (*levenshtein.LevenshteinAutomatonBuilder, error) {
		return levenshtein.NewLevenshteinAutomatonBuilder(2, true)
	}),
}

// Near is Completions for the words that are within one or two edits of one. Two
// letters that change places are one edit. With two, the first letter must be right.
func (h *Hits) Near(spelling string, edits uint8, in query.Fields) ([]Count, error) {
	builder, err := automata[edits]()
	if err != nil {
		return nil, err
	}
	key, root := words.Key(spelling), ""
	near, err := builder.BuildDfa(key, edits)
	if err != nil {
		return nil, err
	}
	if edits > 1 {
		_, size := utf8.DecodeRuneInString(key)
		root = key[:size]
	}
	return h.countWords(root, byKey{near}, in), nil
}

// byKey lets an automaton for keys accept their entries.
type byKey struct{ vellum.Automaton }

// inSpelling is the state after a key that has been accepted.
const inSpelling = -1

func (a byKey) IsMatch(state int) bool  { return state == inSpelling || a.Automaton.IsMatch(state) }
func (a byKey) CanMatch(state int) bool { return state == inSpelling || a.Automaton.CanMatch(state) }
func (a byKey) WillAlwaysMatch(state int) bool {
	return state == inSpelling
}

func (a byKey) Accept(state int, b byte) int {
	switch {
	case state == inSpelling, b == spelledAs[0] && a.IsMatch(state):
		return inSpelling
	case b == spelledAs[0]:
		return int(levenshtein.SinkState)
	}
	return a.Automaton.Accept(state, b)
}

func (h *Hits) countWords(root string, accepted vellum.Automaton, in query.Fields) []Count {
	counts := map[string]int{}
	withScratch(func(sc *scratch) {
		for number, docs := range h.docs {
			s := h.view.parts[number].segment
			if docs.isEmpty() {
				continue
			}
			// A spelling with two keys is met twice.
			inPart := map[string]int{}
			for entry, at := range s.dictionary().withRoot(root, accepted) {
				if _, spelling := splitEntry(entry); !query.IsMark(spelling) {
					p := s.postings(at, sc)
					inPart[spelling] = p.count(docs, in)
				}
			}
			for spelling, hits := range inPart {
				counts[spelling] += hits
			}
		}
	})
	maps.DeleteFunc(counts, func(_ string, hits int) bool { return hits == 0 })
	found := make([]Count, 0, len(counts))
	for spelling, hits := range counts {
		found = append(found, Count{spelling, hits})
	}
	slices.SortFunc(found, func(a, b Count) int { return cmp.Or(cmp.Compare(b.Hits, a.Hits), strings.Compare(a.Text, b.Text)) })
	return found
}

func (p *postings) count(docs docSet, in query.Fields) (hits int) {
	for _, rank := range p.among(docs) {
		hits += count(query.Fields(p.fields[rank])&in != 0)
	}
	return hits
}

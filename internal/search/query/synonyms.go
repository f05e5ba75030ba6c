package query

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

const (
	// LongestSynonym is in words.
	LongestSynonym = 6
	// maxSynonyms bounds those that one query is widened by.
	maxSynonyms = 100
)

// Synonyms are sets of words and phrases that stand for each other. Nil has none.
type Synonyms struct {
	// byWords is by folded words, and byStem has those of one word again.
	byWords map[string][]synonym
	byStem  map[words.Stem][]synonym
}

// A synonym is one member of a set. Each member is a list of spellings.
type synonym struct {
	set    [][]string
	member int
}

// NewSynonyms takes the members of each set.
func NewSynonyms(sets [][]string) *Synonyms {
	if len(sets) == 0 {
		return nil
	}
	s := &Synonyms{byWords: map[string][]synonym{}, byStem: map[words.Stem][]synonym{}}
	for _, texts := range sets {
		set := make([][]string, len(texts))
		for i, text := range texts {
			set[i] = words.Split(text)
			folded := words.Fold(text)
			s.byWords[folded] = append(s.byWords[folded], synonym{set, i})
			if len(set[i]) == 1 {
				for _, stem := range words.Stems(set[i][0], words.Usual) {
					s.byStem[stem] = append(s.byStem[stem], synonym{set, i})
				}
			}
		}
	}
	return s
}

// attach gives each token of a run the synonyms of that run. For "heart attack", that
// asks for heart or infarct, and for attack or infarct, which is either of the two.
func (s *Synonyms) attach(tokens []token) {
	if s == nil {
		return
	}
	room := maxSynonyms
	for first := range tokens {
		var run []string
		for last := first; last < min(len(tokens), first+LongestSynonym) && continuesRun(tokens, first, last); last++ {
			run = append(run, tokens[last].text)
			terms := s.of(strings.Join(run, " "))
			terms = terms[:min(len(terms), room)]
			room -= len(terms)
			for i := first; i <= last; i++ {
				tokens[i].synonyms = append(tokens[i].synonyms, terms...)
			}
		}
	}
}

func continuesRun(tokens []token, first, last int) bool {
	t := tokens[last]
	if t.kind != operand || t.quoted || t.isPrefix() || len(words.Split(t.text)) == 0 {
		return false
	}
	isExcluded := tokens[first].negated || first > 0 && tokens[first-1].kind == not
	return last == first || !isExcluded && !t.negated && t.field == ""
}

func (s *Synonyms) of(text string) (terms []Term) {
	add := func(found []synonym, in words.Languages) {
		for _, one := range found {
			terms = append(terms, one.others(in)...)
		}
	}
	add(s.byWords[words.Fold(text)], words.AnyLanguage)
	if spellings := words.Split(text); terms == nil && len(spellings) == 1 {
		for _, stem := range words.Stems(spellings[0], words.Usual) {
			add(s.byStem[stem], stem.Language)
		}
	}
	return terms
}

func (s synonym) others(in words.Languages) (terms []Term) {
	for _, spellings := range slices.Concat(s.set[:s.member], s.set[s.member+1:]) {
		term := Term{Synonym: in}
		for _, spelling := range spellings {
			term.Patterns = append(term.Patterns, Pattern{Word: spelling})
		}
		terms = append(terms, term)
	}
	return terms
}

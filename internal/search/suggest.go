package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// The bounds on the searches that one piece of help may cost.
const (
	maxSuggestedWords = 6
	maxSpellings      = 8
	maxSuggestions    = 4
)

// A Suggestion is a query like one that found nothing, and how many records it finds.
type Suggestion struct {
	Kind  SuggestionKind
	Query Query
	Count int
}

// A SuggestionKind says how a suggestion differs from the query.
type SuggestionKind string

// The kinds.
const (
	Respelled      SuggestionKind = "RESPELLED"
	WithoutFilters SuggestionKind = "WITHOUT_FILTERS"
	FewerWords     SuggestionKind = "FEWER_WORDS"
)

// Suggest helps with a query that found nothing. Each suggestion has been tried within
// the caller's rights, so none tells of a word that only a private record has.
func (s *Service) Suggest(ctx context.Context, q Query) (found []Suggestion, err error) {
	try := func(kind SuggestionKind, other Query) {
		if err == nil && len(found) < maxSuggestions {
			var count int
			count, err = s.count(ctx, other)
			if count > 0 {
				found = append(found, Suggestion{kind, other, count})
			}
		}
	}
	with := func(text string) Query {
		other := q
		other.Text = text
		return other
	}
	if len(q.Filters) > 0 || q.Years != (query.Years{}) || q.Collection != "" {
		try(WithoutFilters, Query{Text: q.Text, Order: q.Order})
	}
	typed := strings.Fields(strings.ReplaceAll(q.Text, `"`, " "))
	if len(typed) > maxSuggestedWords || err != nil {
		return found, err
	}
	respelled, err := s.respell(ctx, q, typed)
	if !slices.Equal(respelled, typed) {
		try(Respelled, with(strings.Join(respelled, " ")))
	}
	if len(typed) > 1 && strings.Contains(q.Text, `"`) {
		try(FewerWords, with(strings.Join(typed, " ")))
	}
	for i := len(typed) - 1; i >= 0 && len(typed) > 1; i-- {
		try(FewerWords, with(strings.Join(slices.Concat(typed[:i], typed[i+1:]), " ")))
	}
	return found, err
}

func (s *Service) count(ctx context.Context, q Query) (int, error) {
	result, err := s.Records(ctx, q, Window{})
	if err != nil {
		return 0, err
	}
	return result.Total, nil
}

// respell replaces each word that finds nothing with the commonest that is one edit away and finds something.
func (s *Service) respell(ctx context.Context, q Query, typed []string) ([]string, error) {
	respelled := slices.Clone(typed)
	for i, token := range typed {
		field := token[:strings.Index(token, ":")+1]
		word := words.Fold(token[len(field):])
		if len(word) < 4 || len(word) > 24 || token[0] == '-' || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
			continue
		}
		q.Text = token
		if count, err := s.count(ctx, q); err != nil {
			return nil, err
		} else if count > 0 {
			continue
		}
		known, err := s.knownSpellings(ctx, word)
		for _, spelling := range known {
			q.Text = field + spelling
			var count int
			count, err = s.count(ctx, q)
			if count > 0 || err != nil {
				respelled[i] = q.Text
				break
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return respelled, nil
}

func (s *Service) knownSpellings(ctx context.Context, word string) ([]string, error) {
	p, err := s.plan(ctx, Query{})
	if err != nil {
		return nil, err
	}
	var frequencies map[string]int
	err = s.recordIndex.Search(ctx, p.goal, catchUpWait, func(v *index.View) (err error) {
		frequencies, err = v.Frequencies(ctx, oneEditAway([]rune(word)))
		return err
	})
	known := slices.SortedFunc(maps.Keys(frequencies), func(a, b string) int {
		return cmp.Or(cmp.Compare(frequencies[b], frequencies[a]), cmp.Compare(a, b))
	})
	return known[:min(len(known), maxSpellings)], err
}

// oneEditAway lists the words with one letter less, more or changed, or two swapped.
func oneEditAway(word []rune) (all []string) {
	alphabet := "abcdefghijklmnopqrstuvwxyz"
	switch {
	case unicode.Is(unicode.Greek, word[0]):
		alphabet = "αβγδεζηθικλμνξοπρστυφχψω"
	case unicode.Is(unicode.Cyrillic, word[0]):
		alphabet = "абвгдежзиклмнопрстуфхцчшщъыьэюяієґ"
	}
	for i := range len(word) + 1 {
		before, after := string(word[:i]), word[i:]
		for _, letter := range alphabet {
			all = append(all, before+string(letter)+string(after))
			if len(after) > 0 && letter != after[0] {
				all = append(all, before+string(letter)+string(after[1:]))
			}
		}
		if len(after) > 0 {
			all = append(all, before+string(after[1:]))
		}
		if len(after) > 1 {
			all = append(all, before+string(after[1])+string(after[0])+string(after[2:]))
		}
	}
	return all
}

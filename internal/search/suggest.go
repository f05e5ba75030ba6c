package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

const (
	// These bound the searches that one piece of help may cost.
	maxSuggestedWords = 6
	maxSuggestions    = 4

	// FewHits is the most that a search has for which another spelling is suggested.
	FewHits = 20
	// betterBy is how many times as many that spelling must find.
	betterBy = 5
)

// A Suggestion is a query like one that found little or nothing, and how many records match it.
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

// A suggester tries other queries than that of a plan.
type suggester struct {
	finder
	plan *plan
}

// Suggest helps with a query that few records match, or none. Each suggestion has been
// tried within the caller's rights, so none tells of a word that only a private record has.
func (s *Service) Suggest(ctx context.Context, q Query) (found []Suggestion, err error) {
	p, err := s.plan(ctx, q)
	if err != nil {
		return nil, err
	}
	var matching int
	err = s.view(ctx, p, func(f finder) error {
		own, err := suggester{f, p}.try(ctx, "", q.Text)
		matching = own.Count
		if matching > FewHits || err != nil {
			return err
		}
		found, err = suggester{f, p}.others(ctx, matching)
		return err
	})
	if err != nil || matching > 0 || !q.IsNarrowed() && q.Collection == "" {
		return found, err
	}
	unfiltered := Query{Text: q.Text, Order: q.Order}
	result, err := s.Records(ctx, unfiltered, Window{})
	if err != nil || result.Total == 0 {
		return found, err
	}
	found = slices.Insert(found, 0, Suggestion{WithoutFilters, unfiltered, result.Total})
	return found[:min(len(found), maxSuggestions)], nil
}

func (s suggester) try(ctx context.Context, kind SuggestionKind, text string) (Suggestion, error) {
	other := s.plan.Query
	other.Text = text
	found, err := s.find(ctx, text, All, nil)
	if err != nil {
		return Suggestion{}, err
	}
	return Suggestion{kind, other, s.plan.narrow(found.hits, "").Count()}, nil
}

func (s suggester) others(ctx context.Context, matching int) (found []Suggestion, _ error) {
	q, err := s.parse(ctx, s.plan.Text)
	if err != nil || len(q.Words) > maxSuggestedWords {
		return nil, err
	}
	best, err := s.bestSpelling(ctx, q, matching)
	if err != nil {
		return nil, err
	}
	if best.Count > 0 && best.Count >= betterBy*matching {
		found = append(found, best)
	}
	if matching > 0 {
		return found, nil
	}
	for _, text := range q.Shorter() {
		shorter, err := s.try(ctx, FewerWords, text)
		if err != nil {
			return nil, err
		}
		if shorter.Count > 0 && len(found) < maxSuggestions {
			found = append(found, shorter)
		}
	}
	return found, nil
}

// bestSpelling corrects the words that nothing has. If that finds nothing, it tries another for each word in turn.
func (s suggester) bestSpelling(ctx context.Context, q query.Query, matching int) (best Suggestion, _ error) {
	if matching == 0 {
		corrected, err := s.correct(ctx, q)
		if corrected != "" {
			best, err = s.try(ctx, Respelled, corrected)
		}
		if best.Count > 0 || err != nil {
			return best, err
		}
	}
	for i, w := range q.Words {
		if !mayBeMisspelt(w) {
			continue
		}
		spelling, err := s.likeliest(ctx, w, slices.Concat(q.Words[:i], q.Words[i+1:]))
		if err != nil {
			return best, err
		}
		other, err := s.try(ctx, Respelled, respelled(q.Text, w, cmp.Or(spelling, w.Spelling)))
		if err != nil {
			return best, err
		}
		if other.Count > best.Count && !strings.EqualFold(other.Query.Text, q.Text) {
			best = other
		}
	}
	return best, nil
}

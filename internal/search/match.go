package search

import (
	"context"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// A Match says how closely a text must match. The zero value is All.
type Match string

const (
	// All finds what has every word.
	All Match = "ALL"
	// Best finds that first, and then close matches if it is little.
	Best Match = "BEST"
)

const (
	// enoughHits need no close matches after them.
	enoughHits = 10
	// closeShare is how much of the best score a close match must have.
	closeShare = 0.3
)

// IsBlank reports whether a text asks for no search at all.
func IsBlank(text string) bool { return strings.TrimSpace(text) == "" }

// An Outcome is what a search has to say besides its hits.
type Outcome struct {
	// Matching counts the hits, on all pages, that are not just close matches.
	Matching int
	// Correction is the text with its typos corrected, if close matches were found by that.
	Correction string
	Ignored    []query.Ignored
	// Behind says that the index is catching up, and the latest changes are missing.
	Behind bool

	// conditions are those of the tiers, to highlight by.
	conditions []query.Expr
	// firstClose is the number of the page's items that come before its close matches.
	firstClose int
}

// A finder searches for texts in one view of an index.
type finder struct {
	*index.View
	synonyms *query.Synonyms
}

// A finding is what a text finds, before any filter. So a filter never calls up more close matches than its count promised.
type finding struct {
	Outcome
	hits    *index.Hits
	ranking ranking
}

// A method is a way to find hits. It ranks as an earlier page did, unless earlier is nil.
type method func(f finder, earlier *ranking) (*finding, error)

func byText(ctx context.Context, text string, match Match) method {
	return func(f finder, earlier *ranking) (*finding, error) { return f.find(ctx, text, match, earlier) }
}

func satisfying(ctx context.Context, condition query.Expr) method {
	return func(f finder, _ *ranking) (*finding, error) {
		hits, err := f.Match(ctx, condition)
		return &finding{Outcome: Outcome{Behind: f.Behind}, hits: hits}, err
	}
}

// parse reads a text in capitals as plain words if it is the title of something in view.
func (f finder) parse(ctx context.Context, text string) (query.Query, error) {
	q := query.Parse(text, f.synonyms)
	if q.AsTitle == nil {
		return q, nil
	}
	titled, err := f.Match(ctx, q.AsTitle)
	if err == nil && titled.Count() > 0 {
		q = query.Parse(strings.ToLower(text), f.synonyms)
	}
	return q, err
}

// find ranks as an earlier page did, unless earlier is nil.
func (f finder) find(ctx context.Context, text string, match Match, earlier *ranking) (*finding, error) {
	q, err := f.parse(ctx, text)
	if err != nil {
		return nil, err
	}
	found := &finding{Outcome: Outcome{Ignored: q.Ignored, Behind: f.Behind}}
	if found.hits, err = f.tier(ctx, found, q.Root, earlier); err != nil || match != Best {
		return found, err
	}

	if earlier != nil {
		found.Correction = earlier.correction
	} else if found.hits.Count() == 0 {
		if found.Correction, err = f.correct(ctx, q); err != nil {
			return nil, err
		}
	}
	if found.Correction != "" {
		found.ranking.correction = found.Correction
		q = query.Parse(found.Correction, f.synonyms)
		corrected, err := f.tier(ctx, found, q.Root, earlier)
		if err != nil {
			return nil, err
		}
		found.hits = found.hits.Then(corrected)
	}
	return found, f.addCloseMatches(ctx, found, q, earlier)
}

func (f finder) addCloseMatches(ctx context.Context, found *finding, q query.Query, earlier *ranking) error {
	isWanted := found.hits.Count() < enoughHits
	if earlier != nil {
		isWanted = earlier.lowest > 0
	}
	if !isWanted {
		return nil
	}
	loose := q.Loose()
	if loose == nil {
		return nil
	}
	hits, err := f.tier(ctx, found, loose, earlier)
	if err != nil {
		return err
	}
	if earlier != nil {
		found.ranking.lowest = earlier.lowest
	} else {
		found.ranking.lowest = closeShare * hits.BestScore()
	}
	found.hits = found.hits.Then(hits.From(found.ranking.lowest))
	return nil
}

// tier gives the hits of a finding's next condition, and notes how they are weighed.
func (f finder) tier(ctx context.Context, found *finding, condition query.Expr, earlier *ranking) (*index.Hits, error) {
	hits, err := f.Match(ctx, condition)
	if err != nil {
		return nil, err
	}
	if number := len(found.conditions); earlier != nil && number < len(earlier.weights) {
		hits = hits.Weighed(earlier.weights[number])
	}
	found.conditions = append(found.conditions, condition)
	found.ranking.weights = append(found.ranking.weights, hits.Weights())
	return hits, nil
}

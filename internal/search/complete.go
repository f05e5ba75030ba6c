package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// shortestCompleted is in letters, and longestCompleted in bytes.
	shortestCompleted = 2
	longestCompleted  = 200
	wordCompletions   = 5
	recordCompletions = 4
	nodeCompletions   = 2
)

// A Completion is something that a person who is typing may mean.
type Completion struct {
	Search string
	// Record or Node is the one whose title Search is. Both are nil if it is no title.
	Record *records.Record
	Node   *editorial.Node
}

// Complete gives the commonest ways to finish a text's last word, among the records and published
// nodes that have its other words. Then come the records whose titles and authors match best, and such nodes.
func (s *Service) Complete(ctx context.Context, text string) ([]Completion, error) {
	if len(text) > longestCompleted {
		return nil, nil
	}
	q := query.Parse(text, nil)
	if len(q.Words) == 0 {
		return nil, nil
	}
	last := q.Words[len(q.Words)-1]
	if last.End < len(q.Text) || utf8.RuneCountInString(last.Spelling) < shortestCompleted {
		return nil, nil
	}
	counts, err := s.countEndings(ctx, q.Text+"*", last)
	if err != nil {
		return nil, err
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	var completions []Completion
	for _, spelling := range commonest[:min(len(commonest), wordCompletions)] {
		completions = append(completions, Completion{Search: respelled(q.Text, last, spelling)})
	}
	titles, err := s.completeTitles(ctx, q.Text+"*")
	return append(completions, titles...), err
}

// published is the list of nodes that completions come from, whoever asks.
func published() editorial.ListQuery {
	return editorial.ListQuery{NodeFilter: store.NodeFilter{Status: new(true)}, First: nodeCompletions}
}

func (s *Service) countEndings(ctx context.Context, text string, last query.TypedWord) (map[string]int, error) {
	p, err := s.plan(ctx, Query{})
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	count := func(f finder) error {
		hits, err := f.Match(ctx, query.Parse(text, nil).Root)
		// An index that is behind may have words that have been withdrawn.
		if err != nil || f.Behind {
			return err
		}
		for _, c := range hits.Completions(last.Spelling, last.In) {
			counts[c.Text] += c.Hits
		}
		return nil
	}
	if err := s.view(ctx, p, count); err != nil {
		return nil, err
	}
	return counts, s.viewNodes(ctx, published(), count)
}

// completeTitles finds by titles and authors alone, which is what a list of completions shows.
func (s *Service) completeTitles(ctx context.Context, text string) (completions []Completion, _ error) {
	named := query.Parse(text, nil).Root
	for clause := range query.Clauses(named) {
		for i := range clause.Terms {
			clause.Terms[i].In &= query.Title.Set() | query.Author.Set()
		}
	}
	best, err := s.matching(ctx, named, recordCompletions, true)
	if err != nil {
		return nil, err
	}
	for _, r := range best {
		if title := r.Title(); title != nil {
			completions = append(completions, Completion{Search: *title, Record: r})
		}
	}
	nodes, err := s.runNodes(ctx, NodeQuery{ListQuery: published()}, satisfying(ctx, named))
	if err != nil {
		return nil, err
	}
	for _, n := range nodes.Items {
		completions = append(completions, Completion{Search: n.Title, Node: n})
	}
	return completions, nil
}

package index_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A question is a query, with the test that a brute-force search makes of each item.
type question struct {
	text  string
	holds func(item) bool
}

func randomQuestion(random *rand.Rand, depth int) question {
	if depth == 0 || random.IntN(3) == 0 {
		return randomClause(random)
	}
	a, b := randomQuestion(random, depth-1), randomQuestion(random, depth-1)
	switch random.IntN(3) {
	case 0:
		return question{"(" + a.text + " " + b.text + ")", func(it item) bool { return a.holds(it) && b.holds(it) }}
	case 1:
		return question{"(" + a.text + " OR " + b.text + ")", func(it item) bool { return a.holds(it) || b.holds(it) }}
	}
	return question{"(NOT " + a.text + ")", func(it item) bool { return !a.holds(it) }}
}

func randomClause(random *rand.Rand) question {
	word, next := vocabulary[random.IntN(len(vocabulary))], vocabulary[random.IntN(len(vocabulary))]
	isForm := func(other string) bool { return forms[other] == forms[word] }
	anywhere := func(test func(string) bool) func(item) bool {
		return func(it item) bool { return slices.ContainsFunc(slices.Concat(it.title, it.text), test) }
	}
	hasPhrase := func(text []string) bool {
		return strings.Contains(" "+strings.Join(text, " ")+" ", " "+word+" "+next+" ")
	}
	clauses := []question{
		{word, anywhere(isForm)},
		{`"` + word + `"`, anywhere(func(other string) bool { return other == word })},
		{word[:3] + "*", anywhere(func(other string) bool { return other[:3] == word[:3] })},
		{"title:" + word, func(it item) bool { return slices.ContainsFunc(it.title, isForm) }},
		{`"` + word + " " + next + `"`, func(it item) bool { return hasPhrase(it.title) || hasPhrase(it.text) }},
		{"year:1995..", func(it item) bool { return it.year >= 1995 }},
	}
	return clauses[random.IntN(len(clauses))]
}

// An answer is all that a search tells.
type answer struct {
	byTitle, byRelevance []int64
	// counts has those of the colours, and of two decades among the red or green.
	counts map[string]int
}

// ask pages through the hits, some at a time.
func ask(t *testing.T, ix *index.Index, f *fakeFeed, text string, readable []string) (a answer) {
	t.Helper()
	request := index.Request{Goal: f.markAt(f.head), Wait: time.Minute, Reads: func(scope string) bool { return slices.Contains(readable, scope) }}
	must(t, ix.Search(t.Context(), request, func(v *index.View) error {
		hits, err := v.Match(t.Context(), query.Parse(text, nil).Root)
		if err != nil || v.Behind {
			return cmp.Or(err, os.ErrDeadlineExceeded)
		}
		a = answer{byRelevance: hits.Keys(index.ByRelevance), counts: map[string]int{}}
		for after := index.BeforeAll; len(a.byTitle) < hits.Count(); {
			for _, hit := range hits.Page(index.ByTitle, after, 0, 1+hits.Count()/3) {
				a.byTitle, after = append(a.byTitle, hit.Key), hit.SortKey
			}
		}
		for _, count := range append(hits.AllValues(colour), hits.With(colour, "red", "green").With(decade, "1990", "2010").AllValues(decade)...) {
			a.counts[count.Text] = count.Hits
		}
		return nil
	}))
	return a
}

func bruteForce(f *fakeFeed, q question, readable []string) answer {
	found := slices.DeleteFunc(slices.Clone(f.items), func(it item) bool {
		return it.removed || !slices.Contains(readable, it.scope) || !q.holds(it)
	})
	slices.SortFunc(found, func(a, b item) int {
		if (a.title == nil) != (b.title == nil) {
			return len(b.title) - len(a.title) // those without one come last
		}
		return cmp.Or(slices.Compare(a.title, b.title), cmp.Compare(a.key, b.key))
	})
	a := answer{counts: map[string]int{}}
	for _, it := range found {
		a.byTitle = append(a.byTitle, it.key)
		for _, text := range it.colours {
			a.counts[text]++
		}
		if slices.Contains(it.colours, "green") && (it.year == 1990 || it.year == 2010) {
			a.counts[fmt.Sprint(it.year)]++
		}
	}
	return a
}

// wantRight also holds the ranking against that of a new index, which has only what may be read.
func wantRight(t *testing.T, ix *index.Index, f *fakeFeed, random *rand.Rand) {
	t.Helper()
	readable := scopes[:1+random.IntN(len(scopes))]
	visible := &fakeFeed{items: slices.DeleteFunc(slices.Clone(f.items), func(it item) bool { return !slices.Contains(readable, it.scope) })}
	if len(visible.items) > 0 {
		visible.head = visible.items[len(visible.items)-1].position
	}
	fresh := index.New(t.TempDir(), visible)
	for range 8 {
		q := randomQuestion(random, 3)
		got, want := ask(t, ix, f, q.text, readable), bruteForce(f, q, readable)
		if !slices.Equal(got.byTitle, want.byTitle) || !maps.Equal(got.counts, want.counts) {
			t.Fatalf("%s in %s finds %d items with %d values, want %d with %d; or their order or counts differ",
				q.text, readable, len(got.byTitle), len(got.counts), len(want.byTitle), len(want.counts))
		}
		if !slices.Equal(got.byRelevance, ask(t, fresh, visible, q.text, readable).byRelevance) {
			t.Fatalf("the ranking of %s in %s depends on the index's past, or on hidden items", q.text, readable)
		}
	}
}

// damage changes a byte of one of an index's files, cuts it short, or removes it.
func damage(t *testing.T, dir string, random *rand.Rand) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*.segment"))
	must(t, err)
	path := append(files, filepath.Join(dir, "manifest"))[random.IntN(len(files)+1)]
	data, err := os.ReadFile(path)
	if err != nil || len(data) == 0 {
		return // it has been damaged before
	}
	at := random.IntN(len(data))
	must(t, os.Remove(path))
	switch random.IntN(3) {
	case 0:
		data[at] ^= 1 << random.IntN(8)
		must(t, os.WriteFile(path, data, 0o600))
	case 1:
		must(t, os.WriteFile(path, data[:at], 0o600))
	}
}

func TestTheIndexFindsWhatBruteForceDoes(t *testing.T) {
	// The largest has words in so many documents that they are stored as bits.
	for seed, size := range []int{0, 0, 10, 100, 1_000, 7_000} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, f, dir := rand.New(rand.NewPCG(uint64(seed), 0)), &fakeFeed{}, t.TempDir()
			for range size {
				f.save(randomItem(random))
			}
			processes := []*index.Index{index.New(dir, f), index.New(dir, f)}
			for range 90 - size/100 {
				for range random.IntN(20) {
					f.change(random)
				}
				number := random.IntN(len(processes))
				switch ix, event := processes[number], random.IntN(20); {
				case event == 0:
					must(t, ix.Rebuild(t.Context()))
				case event == 1:
					must(t, ix.Expunge(t.Context()))
				case event == 2:
					f.restore()
				case event == 3:
					damage(t, dir, random)
					processes[number] = index.New(dir, f)
				case event < 6:
					processes[number] = index.New(dir, f)
				case event < 9:
					_, err := ix.Merge(t.Context())
					must(t, err)
				case event < 14:
					wantRight(t, ix, f, random)
				default:
					must(t, ix.CatchUp(t.Context()))
				}
			}
			wantRight(t, processes[0], f, random)
		})
	}
}

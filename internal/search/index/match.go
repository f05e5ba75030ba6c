package index

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// A View is the index at one moment. It is valid only inside Search.
type View struct {
	*columns
	file    *file
	loading *sync.RWMutex
	// Behind says that some changes before the goal are not in it yet.
	Behind bool
}

// Search runs visit once the index has reached a goal, or on what there is when catchUpWait
// has run out or the index cannot be written, as on a full disk. visit may run twice, and must not wait for anything slow.
func (ix *Index) Search(ctx context.Context, goal feed.Mark, catchUpWait time.Duration, visit func(*View) error) error {
	return ix.withFile(func(f *file) error {
		if ran, err := ix.searchIfAt(f, goal, visit); ran && err == nil {
			return nil
		}
		waiting, stop := context.WithTimeout(ctx, catchUpWait)
		defer stop()
		err := ix.reach(waiting, f, goal)
		if isUnusable(err) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		behind := err != nil // whoever follows the feed meets the same trouble, and reports it
		if err := ix.refresh(ctx, f); err != nil {
			return err
		}
		ix.loading.RLock()
		defer ix.loading.RUnlock()
		return visit(&View{columns: ix.columns, file: f, loading: &ix.loading, Behind: behind})
	})
}

// Warm reads into memory what every search needs, so that the first does not wait for it.
func (ix *Index) Warm(ctx context.Context) error {
	return ix.withFile(func(f *file) error { return ix.refresh(ctx, f) })
}

// searchIfAt is the usual case, in which nothing has changed. It fails if another
// process has rebuilt the index since the columns were loaded.
func (ix *Index) searchIfAt(f *file, goal feed.Mark, visit func(*View) error) (ran bool, err error) {
	ix.loading.RLock()
	defer ix.loading.RUnlock()
	if ix.columns.Cursor != goal.Cursor {
		return false, nil
	}
	return true, visit(&View{columns: ix.columns, file: f, loading: &ix.loading})
}

// A Hit is a document that matches.
type Hit struct {
	doc   int32
	Score float32
}

// Key gives the key of a hit's document.
func (v *View) Key(h Hit) int64 { return v.entries[h.doc].key }

// Year is zero if it is not known.
func (v *View) Year(h Hit) int { return int(v.entries[h.doc].year) }

// Scope gives the scope of a hit's document.
func (v *View) Scope(h Hit) uuid.UUID { return v.scopeOf(v.entries[h.doc].scope) }

func (v *View) scopeOf(number int32) (id uuid.UUID) {
	copy(id[:], v.labels[number][1:])
	return id
}

// A Filter narrows a search.
type Filter struct {
	// Scopes are those that may be searched, unless AnyScope leaves that to the caller.
	Scopes   []uuid.UUID
	AnyScope bool
	// Values must all be had.
	Values []Value
	Years  query.Years
}

// Match gives the documents that match, in the order in which they were indexed.
func (v *View) Match(ctx context.Context, q query.Query, f Filter) (hits []Hit, err error) {
	passes := v.test(f, q.Years)
	switch {
	case q.Nothing || passes == nil:
		return nil, nil
	case len(q.Required) > 0:
		hits, err = v.find(ctx, q.Required, passes)
	default:
		hits = make([]Hit, 0, len(v.entries))
		for doc := range int32(len(v.entries)) {
			if passes(doc) {
				hits = append(hits, Hit{doc: doc})
			}
		}
	}
	if err != nil || len(q.Excluded) == 0 || len(hits) == 0 {
		return hits, err
	}
	unwanted, err := v.find(ctx, [][]query.Term{q.Excluded}, passes)
	return slices.DeleteFunc(hits, func(h Hit) bool {
		for len(unwanted) > 0 && unwanted[0].doc < h.doc {
			unwanted = unwanted[1:]
		}
		return len(unwanted) > 0 && unwanted[0].doc == h.doc
	}), err
}

// test gives nil if no document can pass.
func (v *View) test(f Filter, years query.Years) func(doc int32) bool {
	var scopes, values []int32
	for _, id := range f.Scopes {
		if n, known := v.number(Value{scopeFacet, string(id[:])}); known {
			scopes = append(scopes, n)
		}
	}
	for _, value := range f.Values {
		n, known := v.number(value)
		if !known {
			return nil
		}
		values = append(values, n)
	}
	if len(v.entries) == 0 || scopes == nil && !f.AnyScope {
		return nil
	}
	slices.Sort(scopes)
	// Neighbours are mostly of one scope.
	lastScope, allowed := int32(-1), true
	return func(doc int32) bool {
		e := &v.entries[doc]
		if e.scope != lastScope && !f.AnyScope {
			_, allowed = slices.BinarySearch(scopes, e.scope)
			lastScope = e.scope
		}
		if e.dead || !allowed || !f.Years.Has(int(e.year)) || !years.Has(int(e.year)) {
			return false
		}
		for _, n := range values {
			if !slices.Contains(v.valuesOf(doc), n) {
				return false
			}
		}
		return true
	}
}

// Frequencies says in how many documents, of any scope and outdated ones too, each known word stands.
func (v *View) Frequencies(ctx context.Context, words []string) (map[string]int, error) {
	found := map[string]int{}
	if len(v.entries) == 0 {
		return found, nil
	}
	var word string
	var count int
	list, _ := json.Marshal(words) // strings always encode
	err := each(ctx, v.file.readers, v.sql("SELECT term, documents FROM json_each(?) CROSS JOIN vocabulary# ON term = value WHERE col = '*'"),
		[]any{string(list)}, []any{&word, &count}, func() error {
			found[word] = count
			return nil
		})
	return found, err
}

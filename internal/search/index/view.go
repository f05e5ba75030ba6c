package index

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/shelfwire/shelfwire/internal/feed"
)

// A View is the documents of some scopes at one moment. Nothing that it
// tells, be it a score or a word, depends on any other document.
type View struct {
	index    *Index
	snapshot *snapshot
	// parts have as live only the documents of the view.
	parts []part
	size  int
	// Behind says that some changes before the goal are not in it yet.
	Behind bool
}

// A Request says what a search is to see.
type Request struct {
	// Goal is the last change that the index should have, and Wait how long it may take to get there.
	Goal feed.Mark
	Wait time.Duration
	// Reads reports whether the documents of a scope may be found.
	Reads func(scope string) bool
}

// Search runs visit once the index has reached the goal, or on what there is when the wait has run out
// or the index cannot be written, as on a full disk. If visit meets damage, it runs again on a new index.
func (ix *Index) Search(ctx context.Context, r Request, visit func(*View) error) error {
	err := ix.search(ctx, r, visit)
	if errors.Is(err, ErrDamaged) {
		return ix.search(ctx, r, visit)
	}
	return err
}

func (ix *Index) search(ctx context.Context, r Request, visit func(*View) error) error {
	v := &View{index: ix, snapshot: ix.latest.Load()}
	if v.snapshot == nil || v.snapshot.Cursor != r.Goal.Cursor {
		waiting, stop := context.WithTimeout(ctx, r.Wait)
		defer stop()
		// Whoever follows the feed meets the same trouble, and reports it.
		v.Behind = ix.reach(waiting, r.Goal) != nil
		if err := ctx.Err(); err != nil {
			return err
		}
		var err error
		if v.snapshot, err = ix.load(); err != nil {
			return err
		}
	}
	return ix.read(v.snapshot, func() error {
		for _, p := range v.snapshot.parts {
			p = p.within(r.Reads)
			if p.liveCount > 0 {
				v.parts = append(v.parts, p)
				v.size += p.liveCount
			}
		}
		return visit(v)
	})
}

// within gives the part without the documents of the scopes that are not read.
func (p part) within(reads func(scope string) bool) part {
	labels := p.list(p.Facets[Scope].Labels)
	var hidden []string
	for ordinal := range len(labels.ends) - 1 {
		if scope := string(labels.at(ordinal)); !reads(scope) {
			hidden = append(hidden, scope)
		}
	}
	switch len(hidden) {
	case 0:
		return p
	case len(labels.ends) - 1:
		return part{segment: p.segment}
	}
	p.live = slices.Clone(p.live)
	withScratch(func(sc *scratch) {
		unread := sc.borrow(p.live)
		for _, scope := range hidden {
			for _, at := range p.dictionary().withKey(scopeMark(scope)) {
				docs := p.postings(at, sc)
				docs.addTo(unread)
			}
		}
		p.live.andNot(unread)
		sc.giveBack(unread)
	})
	p.liveCount = p.live.count()
	return p
}

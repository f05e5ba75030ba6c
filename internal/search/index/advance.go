package index

import (
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
)

// maxChanges bounds those of one step, with room for the pages that are under way when it is reached.
const maxChanges = maxDocs / 2

// CatchUp returns once all that is in the feed now can be found.
func (ix *Index) CatchUp(ctx context.Context) error {
	goal, err := ix.feed.Last(ctx)
	if err != nil {
		return err
	}
	return ix.reach(ctx, goal)
}

func (ix *Index) reach(ctx context.Context, goal feed.Mark) error {
	for ended := false; !ended; {
		s, err := ix.load()
		if err != nil {
			return err
		}
		if reached, err := ix.hasReached(ctx, s, goal); reached || err != nil {
			return err
		}
		err = ix.write(ctx, func(ctx context.Context, s *snapshot) (err error) {
			// The writer that this one waited for may have done the work.
			if ended, err = ix.hasReached(ctx, s, goal); ended || err != nil {
				return err
			}
			ended, err = ix.step(ctx, s)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (ix *Index) hasReached(ctx context.Context, s *snapshot, goal feed.Mark) (bool, error) {
	if s.Position <= goal.Position {
		return s.Cursor == goal.Cursor, nil
	}
	isLost, err := ix.feed.IsLost(ctx, s.Mark)
	return !isLost && err == nil, err
}

// A batch is the changes of one step.
type batch struct {
	*builder
	// end is the mark of the last.
	end feed.Mark
	// latest has the keys that may have earlier versions, each with its last document in the builder, or removed.
	latest map[int64]int
}

const removed = -1

func (b *batch) add(page []Document) error {
	for i := range page {
		switch d := &page[i]; {
		case d.Removed:
			b.latest[d.Key] = removed
		case d.First:
			b.builder.add(d)
		default:
			b.latest[d.Key] = b.size()
			b.builder.add(d)
		}
	}
	return nil
}

// step commits the next changes after a snapshot as one segment, and reports whether they were the last.
func (ix *Index) step(ctx context.Context, s *snapshot) (ended bool, err error) {
	isLost, err := ix.feed.IsLost(ctx, s.Mark)
	if err != nil {
		return false, err
	}
	if isLost {
		s = &snapshot{}
	}
	b := &batch{builder: newBuilder(), end: s.Mark, latest: map[int64]int{}}
	err = parallel.Overlap(ctx, b.add, func(ctx context.Context, emit func([]Document) error) (err error) {
		ended, err = ix.readChanges(ctx, &b.end, emit)
		return err
	})
	if err != nil {
		return false, err
	}
	parts := make([]part, len(s.parts), len(s.parts)+1)
	for i, p := range s.parts {
		parts[i] = p.without(b.latest, false)
	}
	if b.size() > 0 {
		added, err := b.write(ix.dir)
		if err != nil {
			return false, err
		}
		parts = append(parts, partOf(added, fullDocSet(added.size())).without(b.latest, true))
	}
	// A feed that is never quiet must not leave a segment for each edit.
	if parts, err = ix.merge(parts, pickCrumbs(parts)); err != nil {
		return false, err
	}
	return ended, ix.commit(b.end, parts)
}

// readChanges emits pages until they are enough for a segment, and moves a mark past them.
func (ix *Index) readChanges(ctx context.Context, mark *feed.Mark, emit func([]Document) error) (ended bool, _ error) {
	for changes, occurrences := 0, 0; changes < maxChanges && occurrences < enoughOccurrences; {
		page, end, err := ix.feed.After(ctx, mark.Position)
		if err != nil || len(page) == 0 {
			return true, err
		}
		*mark = end
		changes += len(page)
		for i := range page {
			for _, length := range page[i].lengths {
				occurrences += length
			}
		}
		if err := emit(page); err != nil {
			return false, err
		}
	}
	return false, nil
}

// without gives the part less the documents that a batch has outdated. isOwn says that the batch made it.
func (p part) without(latest map[int64]int, isOwn bool) part {
	if len(latest) == 0 {
		return p
	}
	live := slices.Clone(p.live)
	for key, kept := range latest {
		for _, doc := range p.find(key) {
			if !isOwn || int(doc) != kept {
				live.remove(int(doc))
			}
		}
	}
	return partOf(p.segment, live)
}

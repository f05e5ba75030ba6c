package index

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/blevesearch/vellum"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

const (
	// maxMergedSize bounds the bytes that one merge reads, and so how long others wait for their turn.
	maxMergedSize = 96 << 20
	// mostMerged bounds the segments of one merge.
	mostMerged = 16
	// A crumb is a segment so small that merging it takes no longer than a commit.
	crumbSize  = 256 << 10
	manyCrumbs = 8
)

// Merge joins some segments, since a search must look in each, or rewrites one of which
// much is outdated. It takes up to a second, and reports whether it found anything to do.
func (ix *Index) Merge(ctx context.Context) (merged bool, _ error) {
	s, err := ix.load()
	if err != nil || pickUntidy(s.parts) == nil {
		return false, err
	}
	return ix.mergePicked(ctx, pickUntidy)
}

func (ix *Index) mergePicked(ctx context.Context, pick func([]part) []part) (merged bool, err error) {
	err = ix.write(ctx, func(_ context.Context, s *snapshot) error {
		picked := pick(s.parts)
		merged = picked != nil
		if !merged {
			return nil
		}
		parts, err := ix.merge(s.parts, picked)
		if err != nil {
			return err
		}
		return ix.commit(s.Mark, parts)
	})
	return merged, err
}

func pickNamed(parts []part, name string) []part {
	if i := slices.IndexFunc(parts, func(p part) bool { return p.name == name }); i >= 0 {
		return parts[i : i+1]
	}
	return nil
}

func pickCrumbs(parts []part) []part {
	crumbs := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return len(p.body) > crumbSize })
	if len(crumbs) < manyCrumbs {
		return nil
	}
	return pickAlike(crumbs)
}

func pickUntidy(parts []part) []part {
	if alike := pickAlike(parts); alike != nil {
		return alike
	}
	if i := slices.IndexFunc(parts, func(p part) bool { return 5*p.liveCount < 4*p.size() }); i >= 0 {
		return parts[i : i+1]
	}
	return nil
}

// pickAlike gives the most of the smallest parts that fit in one segment, of which the largest grows by half
// or is a crumb. So a document is rewritten only a few times, however many small changes follow it.
func pickAlike(parts []part) (picked []part) {
	parts = slices.SortedFunc(slices.Values(parts), func(a, b part) int { return cmp.Compare(a.liveCount, b.liveCount) })
	docs, size := 0, 0
	for i, p := range parts[:min(len(parts), mostMerged)] {
		if docs+p.liveCount > maxDocs || size+len(p.body) > maxMergedSize {
			break
		}
		if i > 0 && (p.liveCount <= 2*docs || len(p.body) <= crumbSize) {
			picked = parts[:i+1]
		}
		docs += p.liveCount
		size += len(p.body)
	}
	return picked
}

// merge gives the parts with one new segment in place of some. That has nothing of their outdated documents.
func (ix *Index) merge(parts, picked []part) ([]part, error) {
	if picked == nil {
		return parts, nil
	}
	parts = slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return pickNamed(picked, p.name) != nil })
	var all columns
	var sources []*mergeSource
	for _, p := range picked {
		if p.liveCount > 0 {
			sources = append(sources, newMergeSource(p, all.size()))
			all.copyFrom(p)
		}
	}
	if sources == nil {
		return parts, nil
	}
	merged, err := writeSegment(ix.dir, &all, func(w *wordWriter) error { return mergeWords(w, sources) })
	if err != nil {
		return nil, err
	}
	for _, p := range picked {
		p.release(span{End: uint64(len(p.body))})
	}
	return append(parts, partOf(merged, fullDocSet(merged.size()))), nil
}

// A mergeSource walks through the words of a part that is being merged.
type mergeSource struct {
	part
	// renumbered has the new number of each live document.
	renumbered []uint16
	entries    *vellum.FSTIterator
	// entry is nil after the last.
	entry []byte
	at    uint64
}

func newMergeSource(p part, first int) *mergeSource {
	s := &mergeSource{part: p, renumbered: make([]uint16, p.size())}
	for doc := range p.live.all() {
		s.renumbered[doc] = uint16(first)
		first++
	}
	var err error
	s.entries, err = p.dictionary().Iterator(nil, nil)
	s.arrive(err)
	return s
}

// arrive takes the outcome of moving the iterator.
func (s *mergeSource) arrive(err error) {
	switch {
	case err == nil:
		s.entry, s.at = s.entries.Current()
	case errors.Is(err, vellum.ErrIteratorDone):
		s.entry = nil
	default:
		panic(ErrDamaged)
	}
}

func mergeWords(w *wordWriter, sources []*mergeSource) error {
	sc := new(scratch)
	for entry := []byte(nil); ; {
		sources = slices.DeleteFunc(sources, func(s *mergeSource) bool { return s.entry == nil })
		if len(sources) == 0 {
			return nil
		}
		first := slices.MinFunc(sources, func(a, b *mergeSource) int { return bytes.Compare(a.entry, b.entry) })
		entry = append(entry[:0], first.entry...)
		for _, s := range sources {
			if bytes.Equal(s.entry, entry) {
				s.copyPostings(w, sc)
				s.arrive(s.entries.Next())
			}
		}
		if err := w.finish(entry); err != nil {
			return err
		}
	}
}

func (s *mergeSource) copyPostings(w *wordWriter, sc *scratch) {
	p := s.postings(s.at, sc)
	places := placeReader{rest: s.bytes(p.places)}
	for doc, rank := range p.among(s.live) {
		w.add(int(s.renumbered[doc]), p.impacts[rank], query.Fields(p.fields[rank]), places.list(rank))
	}
}

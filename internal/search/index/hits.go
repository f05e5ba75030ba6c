package index

import (
	"iter"
	"slices"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

// Hits are some documents of a view, in tiers of which each comes before the next in every order.
// They never change. They can be used inside Search, and afterwards inside Revisit.
type Hits struct {
	view *View
	// docs goes by the view's parts.
	docs  []docSet
	tiers []*tier
}

// A tier is what one condition found, and no earlier one.
type tier struct {
	docs    []docSet
	clauses []*scoredClause
	// weights has each clause's rarity.
	weights []byte
}

// Revisit lets the hits be used after their search. It may fail with ErrDamaged.
func (h *Hits) Revisit(visit func()) error {
	return h.view.index.read(h.view.snapshot, func() error {
		visit()
		return nil
	})
}

// Count says how many there are.
func (h *Hits) Count() (count int) {
	for _, docs := range h.docs {
		count += docs.count()
	}
	return count
}

// CountFirstTier says how many are in the first tier.
func (h *Hits) CountFirstTier() int {
	if len(h.tiers) == 1 {
		return h.Count()
	}
	return h.edited(func(number int, docs docSet) { docs.and(h.tiers[0].docs[number]) }).Count()
}

// edited gives a copy, whose set for each part has been changed.
func (h *Hits) edited(edit func(number int, docs docSet)) *Hits {
	other := &Hits{view: h.view, docs: make([]docSet, len(h.docs)), tiers: h.tiers}
	for number, docs := range h.docs {
		other.docs[number] = slices.Clone(docs)
		edit(number, other.docs[number])
	}
	return other
}

// Then adds as a last tier the other hits of one condition.
func (h *Hits) Then(later *Hits) *Hits {
	last := *later.tiers[0]
	last.docs = later.edited(func(number int, docs docSet) { docs.andNot(h.docs[number]) }).docs
	both := h.edited(func(number int, docs docSet) { docs.or(later.docs[number]) })
	both.tiers = append(slices.Clip(h.tiers), &last)
	return both
}

// Weights gives all that the scores of one condition's hits owe to other documents.
func (h *Hits) Weights() []byte { return h.tiers[0].weights }

// Weighed gives the hits of one condition scored by the Weights of an earlier search, if those fit.
func (h *Hits) Weighed(weights []byte) *Hits {
	only := *h.tiers[0]
	if len(weights) == len(only.weights) {
		only.weights = weights
	}
	return &Hits{view: h.view, docs: h.docs, tiers: []*tier{&only}}
}

// BestScore is zero if there are no hits.
func (h *Hits) BestScore() (best float32) {
	h.eachScore(func(_, _, _ int, score float32) { best = max(best, score) })
	return best
}

// From keeps those that reach a score.
func (h *Hits) From(lowest float32) *Hits {
	kept := h.edited(func(_ int, docs docSet) { clear(docs) })
	h.eachScore(func(_, number, doc int, score float32) {
		if score >= lowest {
			kept.docs[number].add(doc)
		}
	})
	return kept
}

// eachSet visits the hits of each tier in each part that has any.
func (h *Hits) eachSet(visit func(tier, number int, docs docSet, sc *scratch)) {
	withScratch(func(sc *scratch) {
		for i, t := range h.tiers {
			for number, all := range h.docs {
				docs := sc.borrow(all)
				copy(docs, all)
				docs.and(t.docs[number])
				if !docs.isEmpty() {
					visit(i, number, docs, sc)
				}
				sc.giveBack(docs)
			}
		}
	})
}

func (h *Hits) eachScore(visit func(tier, number, doc int, score float32)) {
	h.eachSet(func(tier, number int, docs docSet, sc *scratch) {
		s := h.view.parts[number].segment
		tallies, titleLengths := h.tiers[tier].tallyUp(h.view, number, docs, sc), column[uint8](s, s.TitleLengths)
		for doc := range docs.all() {
			visit(tier, number, doc, tallies[doc].score(titleLengths[doc]))
		}
	})
}

// Within keeps those of some years.
func (h *Hits) Within(years query.Years) *Hits {
	if years == (query.Years{}) {
		return h
	}
	return h.edited(func(number int, docs docSet) { h.view.parts[number].keepYears(docs, years) })
}

// With keeps those that have one of some values for a facet.
func (h *Hits) With(f Facet, texts ...string) *Hits {
	hashes := make([]uint64, len(texts))
	for i, text := range texts {
		hashes[i] = query.Hash(text)
	}
	return h.edited(func(number int, docs docSet) {
		s := h.view.parts[number].segment
		var wanted []uint32
		for _, hash := range hashes {
			if ordinal, isHad := slices.BinarySearch(column[uint64](s, s.Facets[f].Hashes), hash); isHad {
				wanted = append(wanted, uint32(ordinal))
			}
		}
		if wanted == nil {
			clear(docs)
			return
		}
		values := s.facet(f)
		for doc := range docs.all() {
			if !slices.ContainsFunc(values.of(doc), func(ordinal uint32) bool { return slices.Contains(wanted, ordinal) }) {
				docs.remove(doc)
			}
		}
	})
}

// Keep keeps those whose key passes a test.
func (h *Hits) Keep(passes func(key int64) bool) *Hits {
	return h.edited(func(number int, docs docSet) {
		s := h.view.parts[number].segment
		keys := column[int64](s, s.Keys)
		for doc := range docs.all() {
			if !passes(keys[doc]) {
				docs.remove(doc)
			}
		}
	})
}

// Only keeps those of one of its pages.
func (h *Hits) Only(page []Hit) *Hits {
	only := h.edited(func(_ int, docs docSet) { clear(docs) })
	for _, hit := range page {
		only.docs[hit.part].add(hit.doc)
	}
	return only
}

// Payloads yields each one's key and payload, which is valid until the next.
func (h *Hits) Payloads() iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		for number, docs := range h.docs {
			s := h.view.parts[number].segment
			keys, payloads := column[int64](s, s.Keys), s.list(s.Payloads)
			for doc := range docs.all() {
				if !yield(keys[doc], payloads.at(doc)) {
					return
				}
			}
		}
	}
}

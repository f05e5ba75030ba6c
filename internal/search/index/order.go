package index

import (
	"bytes"
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
)

// An Order is an order for hits. Equal ones come in order of their keys.
type Order string

// The orders. A hit that lacks the year, title or author comes last.
const (
	ByRelevance Order = "RELEVANCE"
	ByNewest    Order = "NEWEST"
	ByOldest    Order = "OLDEST"
	ByTitle     Order = "TITLE"
	ByAuthor    Order = "AUTHOR"
	ByLastAdded Order = "LAST_ADDED"
	// ByRelevanceThenTitle orders equal scores by SortTitle.
	ByRelevanceThenTitle Order = "RELEVANCE_THEN_TITLE"
)

// A SortKey is where a hit stands in an order, whatever other hits there are.
type SortKey struct {
	Tier int
	Rank int64
	Text []byte
	Key  int64
}

// BeforeAll comes before any hit.
var BeforeAll = SortKey{Tier: -1}

// Compare is negative if k comes first.
func (k *SortKey) Compare(other *SortKey) int {
	switch {
	case k.Tier != other.Tier:
		return cmp.Compare(k.Tier, other.Tier)
	case k.Rank != other.Rank:
		return cmp.Compare(k.Rank, other.Rank)
	}
	if order := bytes.Compare(k.Text, other.Text); order != 0 {
		return order
	}
	return cmp.Compare(k.Key, other.Key)
}

// A Hit is one of some hits, with its place in an order.
type Hit struct {
	SortKey
	part, doc int
}

func compareHits(a, b Hit) int { return a.Compare(&b.SortKey) }

// kept gives a copy that stays valid.
func (h *Hit) kept() Hit {
	hit := *h
	hit.Text = bytes.Clone(h.Text)
	return hit
}

// manyHits is how many a part must have for its sort keys to be worth releasing.
const manyHits = 2_000

// Each visits all, in no order but each with its place in one. The hit is valid during the visit.
func (h *Hits) Each(order Order, visit func(*Hit)) {
	var hit Hit
	h.eachSet(func(tier, number int, docs docSet, sc *scratch) {
		s := h.view.parts[number].segment
		keys := column[int64](s, s.Keys)
		hit = Hit{SortKey: SortKey{Tier: tier}, part: number}
		offer := func(doc int, rank int64) {
			hit.doc, hit.Key, hit.Rank = doc, keys[doc], rank
			visit(&hit)
		}
		switch order {
		case ByNewest, ByOldest:
			years := column[uint16](s, s.Years)
			for doc := range docs.all() {
				offer(doc, rankOfYear(years[doc], order))
			}
		case ByLastAdded:
			for doc := range docs.all() {
				offer(doc, -keys[doc])
			}
		case ByTitle, ByAuthor:
			at := map[Order]listSpan{ByTitle: s.SortTitles, ByAuthor: s.SortAuthors}[order]
			texts := s.list(at)
			for doc := range docs.all() {
				hit.Text = texts.at(doc)
				offer(doc, int64(count(len(hit.Text) == 0)))
			}
			if docs.count() > manyHits {
				s.release(span{at.Ends.Start, at.Bytes.End})
				s.release(s.Keys)
			}
		default:
			tallies, titleLengths := h.tiers[tier].tallyUp(h.view, number, docs, sc), column[uint8](s, s.TitleLengths)
			var texts list
			if order == ByRelevanceThenTitle {
				texts = s.list(s.SortTitles)
			}
			for doc := range docs.all() {
				if texts.ends != nil {
					hit.Text = texts.at(doc)
				}
				offer(doc, -int64(math.Float32bits(tallies[doc].score(titleLengths[doc]))))
			}
		}
	})
}

func rankOfYear(year uint16, order Order) int64 {
	if order == ByNewest {
		return -int64(year)
	}
	return int64(cmp.Or(year, math.MaxUint16))
}

// farSkip is the most hits that are skipped by holding them all in memory.
const farSkip = 1_000

// Page gives count hits after a sort key, leaving out the first few. However many
// those are, its memory grows only with the square root of the hits.
func (h *Hits) Page(order Order, after SortKey, skip, count int) []Hit {
	if count == 0 || skip > 0 && skip >= h.Count() {
		return nil
	}
	if skip > farSkip {
		after, skip = h.approach(order, after, skip)
	}
	best := top[Hit]{limit: skip + count, compare: compareHits}
	h.Each(order, func(hit *Hit) {
		if last := best.last(); (last == nil || hit.Compare(&last.SortKey) < 0) && hit.Compare(&after) > 0 {
			best.add(hit.kept())
		}
	})
	hits := best.sorted()
	return hits[min(skip, len(hits)):]
}

// approach moves a sort key on by nearly skip hits, and says how many are left to skip.
// It takes a random sample as milestones, and counts the hits from each to the next.
func (h *Hits) approach(order Order, after SortKey, skip int) (SortKey, int) {
	var milestones []Hit
	stride := int(math.Sqrt(float64(h.Count())))
	h.Each(order, func(hit *Hit) {
		if rand.IntN(stride) == 0 && hit.Compare(&after) > 0 {
			milestones = append(milestones, hit.kept())
		}
	})
	slices.SortFunc(milestones, compareHits)
	upTo := make([]int, len(milestones)+1)
	h.Each(order, func(hit *Hit) {
		if hit.Compare(&after) > 0 {
			upTo[sort.Search(len(milestones), func(i int) bool { return milestones[i].Compare(&hit.SortKey) >= 0 })]++
		}
	})
	for i := 0; i < len(milestones) && upTo[i] <= skip; i++ {
		after, skip = milestones[i].SortKey, skip-upTo[i]
	}
	return after, skip
}

// Keys gives those of all hits, in an order. It sorts a part at a time, since a hit is many times the size of its key.
func (h *Hits) Keys(order Order) []int64 {
	total := h.Count()
	keys := make([]int64, 0, total)
	for after := BeforeAll; len(keys) < total; {
		for _, hit := range h.Page(order, after, 0, max(10*farSkip, total/10)) {
			keys = append(keys, hit.Key)
			after = hit.SortKey
		}
	}
	return keys
}

// A top keeps the first few of the items that it is given.
type top[T any] struct {
	// limit is above zero.
	limit   int
	compare func(a, b T) int
	items   []T
	isCut   bool
}

// last gives an item after which none is wanted, or nil.
func (t *top[T]) last() *T {
	if !t.isCut {
		return nil
	}
	return &t.items[t.limit-1]
}

func (t *top[T]) add(item T) {
	t.items = append(t.items, item)
	if len(t.items)/2 >= t.limit {
		t.items, t.isCut = t.sorted(), true
	}
}

func (t *top[T]) sorted() []T {
	slices.SortFunc(t.items, t.compare)
	return t.items[:min(len(t.items), t.limit)]
}

package index

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/base64"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/shelfwire/shelfwire/internal/store"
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
)

// A SortKey is where a hit stands in an order, whatever other hits there are.
type SortKey struct {
	Rank int64
	Text []byte
	Key  int64
}

var beforeAll = SortKey{Rank: math.MinInt64}

func (p SortKey) clone() SortKey {
	p.Text = bytes.Clone(p.Text)
	return p
}

// Compare is negative if p comes first.
func (p SortKey) Compare(other SortKey) int {
	if p.Rank != other.Rank {
		return cmp.Compare(p.Rank, other.Rank)
	}
	return cmp.Or(bytes.Compare(p.Text, other.Text), cmp.Compare(p.Key, other.Key))
}

// Cursor spells the sort key for ParseSortKey.
func (p SortKey) Cursor() string {
	return base64.RawURLEncoding.EncodeToString(seal(append(binary.AppendVarint(binary.AppendVarint(nil, p.Rank), p.Key), p.Text...)))
}

// ParseSortKey reads a cursor. The empty one is before all hits.
func ParseSortKey(cursor string) (p SortKey, err error) {
	if cursor == "" {
		return beforeAll, nil
	}
	sealed, _ := base64.RawURLEncoding.DecodeString(cursor) // the checksum tells
	raw, _ := unseal(sealed)
	reader := bytes.NewBuffer(raw)
	if p.Rank, err = binary.ReadVarint(reader); err == nil {
		p.Key, err = binary.ReadVarint(reader)
	}
	p.Text = reader.Bytes()
	if err != nil {
		return p, store.BadCursor(cursor)
	}
	return p, nil
}

// Rank orders scores, the best first.
func (h Hit) Rank() int64 { return -int64(math.Float32bits(h.Score)) }

// farSkip is the most hits that are skipped by holding them all in memory.
const farSkip = 1_000

// Page gives the sort keys of count hits after a sort key, leaving out the first few.
// However many those are, its memory grows only with the square root of the hits.
func (v *View) Page(ctx context.Context, hits []Hit, order Order, after SortKey, skip, count int) (_ []SortKey, err error) {
	if skip >= len(hits) {
		return nil, nil
	}
	if skip > farSkip {
		if after, skip, err = v.approach(ctx, hits, order, after, skip); err != nil {
			return nil, err
		}
	}
	best := top[SortKey]{limit: skip + count, compare: SortKey.Compare}
	err = v.eachSortKey(ctx, hits, order, after, func(p SortKey) {
		if best.wants(p) {
			best.add(p.clone())
		}
	})
	sortKeys := best.sorted()
	return sortKeys[min(skip, len(sortKeys)):], err
}

// approach moves a sort key on by nearly skip hits, and says how many are left to skip.
// It takes a random sample as milestones, and counts the hits from each to the next.
func (v *View) approach(ctx context.Context, hits []Hit, order Order, after SortKey, skip int) (SortKey, int, error) {
	var sample []Hit
	stride := int(math.Sqrt(float64(len(hits))))
	for part := range slices.Chunk(hits, stride) {
		sample = append(sample, part[rand.IntN(len(part))])
	}
	var milestones []SortKey
	if err := v.eachSortKey(ctx, sample, order, after, func(p SortKey) { milestones = append(milestones, p.clone()) }); err != nil {
		return after, 0, err
	}
	slices.SortFunc(milestones, SortKey.Compare)
	upTo := make([]int, len(milestones)+1)
	err := v.eachSortKey(ctx, hits, order, after, func(p SortKey) {
		next, _ := slices.BinarySearchFunc(milestones, p, SortKey.Compare)
		upTo[next]++
	})
	for i := 0; i < len(milestones) && upTo[i] <= skip; i++ {
		after, skip = milestones[i], skip-upTo[i]
	}
	return after, skip, err
}

// Keys gives those of all hits, in an order. It sorts a part at a time, since a sort key is many times the size of a key.
func (v *View) Keys(ctx context.Context, hits []Hit, order Order) ([]int64, error) {
	keys, part := make([]int64, 0, len(hits)), max(10*farSkip, len(hits)/10)
	for after := beforeAll; len(keys) < len(hits); {
		sortKeys, err := v.Page(ctx, hits, order, after, 0, part)
		if err != nil || len(sortKeys) == 0 {
			return keys, err
		}
		for _, p := range sortKeys {
			keys = append(keys, p.Key)
		}
		after = sortKeys[len(sortKeys)-1]
	}
	return keys, nil
}

// eachSortKey visits the hits that come after a sort key. A sort key's text is valid during the visit.
func (v *View) eachSortKey(ctx context.Context, hits []Hit, order Order, after SortKey, visit func(SortKey)) error {
	offer := func(p SortKey) {
		if p.Compare(after) > 0 {
			visit(p)
		}
	}
	if order != ByTitle && order != ByAuthor {
		for _, h := range hits {
			offer(SortKey{Rank: v.rank(h, order), Key: v.Key(h)})
		}
		return nil
	}
	return v.EachDetails(ctx, hits, func(h Hit, d *Details) {
		p := SortKey{Text: d.SortTitle, Key: v.Key(h)}
		if order == ByAuthor {
			p.Text = d.SortAuthor
		}
		if len(p.Text) == 0 {
			p.Rank = 1
		}
		offer(p)
	})
}

func (v *View) rank(h Hit, order Order) int64 {
	switch order {
	case ByNewest:
		return -int64(v.Year(h))
	case ByOldest:
		return int64(cmp.Or(v.Year(h), math.MaxInt16))
	case ByLastAdded:
		return -v.Key(h)
	default:
		return h.Rank()
	}
}

// EachDetails reads the details of hits, which are in Match's order. They are valid during the visit.
func (v *View) EachDetails(ctx context.Context, hits []Hit, visit func(Hit, *Details)) (err error) {
	var sealed sql.RawBytes
	var details Details
	for len(hits) > 0 && err == nil {
		after, _ := slices.BinarySearch(v.firsts, hits[0].doc+1)
		doc, left := v.firsts[after-1], len(hits)
		err = each(ctx, v.file.readers, v.sql("SELECT details FROM details# WHERE first = ?"), []any{doc}, []any{&sealed}, func() error {
			d, err := unseal(sealed)
			for ; len(d) > 0 && len(hits) > 0; doc++ {
				d.details(&details)
				if hits[0].doc == doc {
					visit(hits[0], &details)
					hits = hits[1:]
				}
			}
			return err
		})
		if err == nil && len(hits) == left {
			err = errUnusable
		}
	}
	return err
}

// A top keeps the first few of the items that it is given.
type top[T any] struct {
	limit   int
	compare func(a, b T) int
	items   []T
	// cut says that items has been cut to the limit, so that nothing after its last is wanted.
	cut bool
}

func (t *top[T]) wants(item T) bool {
	return t.limit > 0 && (!t.cut || t.compare(item, t.items[t.limit-1]) < 0)
}

func (t *top[T]) add(item T) {
	t.items = append(t.items, item)
	if len(t.items)/2 >= t.limit {
		t.items, t.cut = t.sorted(), true
	}
}

func (t *top[T]) sorted() []T {
	slices.SortFunc(t.items, t.compare)
	return t.items[:min(len(t.items), t.limit)]
}

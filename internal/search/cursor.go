package search

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"math"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Window is the part of a result that is to be loaded.
type Window struct {
	First int
	After string
	// Skip leaves out hits, after the cursor if there is one.
	Skip int
}

func (w Window) check() (cursor, error) {
	if err := store.CheckPageSize("first", w.First); err != nil {
		return cursor{}, err
	}
	if w.Skip < 0 || w.Skip > math.MaxInt32 {
		return cursor{}, fault.New(fault.BadInput, "skip must be from 0 to %d.", math.MaxInt32)
	}
	return parseCursor(w.After)
}

// A ranking is all that the order of a search's hits owes to other documents than each hit's own.
// Later pages take it from the first, so that none repeats or skips a hit while others write.
type ranking struct {
	// weights has those of each tier's words.
	weights    [][]byte
	correction string
	// lowest is the score that a close match must reach. It is zero if there are none.
	lowest float32
}

// maxTiers are those of the text, its correction and its close matches.
const maxTiers = 3

// A cursor is a place among a search's hits.
type cursor struct {
	after index.SortKey
	// ranking is nil before the first page.
	ranking *ranking
}

func (c cursor) String() string {
	raw := make([]byte, 0, 64)
	for _, n := range [...]int64{int64(c.after.Tier), c.after.Rank, c.after.Key, int64(math.Float32bits(c.ranking.lowest))} {
		raw = binary.AppendVarint(raw, n)
	}
	for _, text := range append([][]byte{c.after.Text, []byte(c.ranking.correction)}, c.ranking.weights...) {
		raw = append(binary.AppendVarint(raw, int64(len(text))), text...)
	}
	return base64.RawURLEncoding.EncodeToString(binary.LittleEndian.AppendUint32(raw, crc32.ChecksumIEEE(raw)))
}

// parseCursor takes the empty one to be before all hits.
func parseCursor(text string) (cursor, error) {
	if text == "" {
		return cursor{after: index.BeforeAll}, nil
	}
	raw, err := base64.RawURLEncoding.DecodeString(text)
	end := len(raw) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(raw[:end]) != binary.LittleEndian.Uint32(raw[end:]) {
		return cursor{}, store.BadCursor(text)
	}
	r := cursorReader{rest: raw[:end]}
	c := cursor{after: index.SortKey{Tier: int(r.number()), Rank: r.number(), Key: r.number()}}
	c.ranking = &ranking{lowest: math.Float32frombits(uint32(r.number()))}
	c.after.Text = r.text()
	c.ranking.correction = string(r.text())
	for len(r.rest) > 0 && len(c.ranking.weights) < maxTiers {
		c.ranking.weights = append(c.ranking.weights, r.text())
	}
	if r.failed || len(r.rest) > 0 {
		return cursor{}, store.BadCursor(text)
	}
	return c, nil
}

type cursorReader struct {
	rest   []byte
	failed bool
}

func (r *cursorReader) number() int64 {
	n, size := binary.Varint(r.rest)
	if size <= 0 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *cursorReader) text() []byte {
	size := r.number()
	if size < 0 || size > int64(len(r.rest)) {
		r.failed = true
		return nil
	}
	text := r.rest[:size]
	r.rest = r.rest[size:]
	return text
}

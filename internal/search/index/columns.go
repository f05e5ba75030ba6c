package index

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
)

// An entry is what every search needs to know of a document.
type entry struct {
	key   int64
	scope int32
	// valuesEnd is where its values end in columns.values. They begin where the last entry's end.
	valuesEnd               uint32
	year                    int16
	titleLength, textLength uint8
	// dead marks a removal, and a version that a later one has replaced.
	dead bool
}

// columns are a generation's blocks in memory.
type columns struct {
	generation
	entries []entry
	values  []int32
	// firsts has the number of each block's first document.
	firsts []int32

	// A label is a facet's number in one byte, and then a value's text.
	labels  []string
	numbers map[string]int32
	// facets repeats the first byte of each label, close together for counting.
	facets []uint8
}

func newColumns() *columns { return &columns{numbers: map[string]int32{}} }

func (c *columns) valuesOf(doc int32) []int32 {
	var start uint32
	if doc > 0 {
		start = c.entries[doc-1].valuesEnd
	}
	return c.values[start:c.entries[doc].valuesEnd]
}

func (c *columns) number(value Value) (n int32, known bool) {
	n, known = c.numbers[string([]byte{value.Facet})+value.Text]
	return n, known
}

// refresh brings the columns up to what any process has written.
func (ix *Index) refresh(ctx context.Context, f *file) error {
	all, err := generations(ctx, f.readers)
	ix.loading.RLock()
	fresh := len(all) > 0 && all[0] == ix.columns.generation
	ix.loading.RUnlock()
	if fresh || err != nil {
		return err
	}
	ix.loading.Lock()
	defer ix.loading.Unlock()
	// Others wait for this load, so the caller's leaving must not end it.
	if ix.columns, err = ix.columns.load(context.WithoutCancel(ctx), f); err != nil {
		ix.columns = newColumns()
	}
	return err
}

func (c *columns) load(ctx context.Context, f *file) (*columns, error) {
	tx, err := f.readers.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback() //nolint:errcheck // there is nothing to undo
	all, err := generations(ctx, tx)
	if err != nil || len(all) == 0 {
		return newColumns(), err
	}
	if all[0].id != c.id {
		c = newColumns()
	}
	c.generation, c.entries = all[0], slices.Grow(c.entries, max(0, all[0].size-len(c.entries)))

	var labels, entries sql.RawBytes
	latest := map[int64]int{}
	err = each(ctx, tx, c.sql("SELECT labels, entries FROM blocks# WHERE first >= ? ORDER BY first"), []any{len(c.entries)},
		[]any{&labels, &entries}, func() error { return c.addBlock(labels, entries, latest) })
	if err == nil && len(c.entries) != c.size {
		err = errUnusable
	}
	if len(latest) > 0 {
		for doc := range c.entries {
			if e := &c.entries[doc]; !e.dead {
				e.dead = doc < latest[e.key]
			}
		}
	}
	return c, err
}

// addBlock notes in latest the documents that replace others.
func (c *columns) addBlock(sealedLabels, sealedEntries []byte, latest map[int64]int) error {
	labels, labelsErr := unseal(sealedLabels)
	entries, err := unseal(sealedEntries)
	if err := cmp.Or(labelsErr, err); err != nil {
		return err
	}
	var numbers []int32
	for label := []byte(nil); len(labels) > 0; {
		label = append(label[:0], labels.take(1)...)
		label = append(label, labels.bytes()...)
		numbers = append(numbers, c.intern(label))
	}
	c.firsts = append(c.firsts, int32(len(c.entries)))
	for len(entries) > 0 {
		head := entries.take(3)
		e := entry{dead: head[0]&flagRemoved != 0, titleLength: head[1], textLength: head[2]}
		e.key, e.year, e.scope = int64(entries.number()), int16(entries.number()), numbers[entries.number()]
		for range entries.number() {
			c.values = append(c.values, numbers[entries.number()])
		}
		e.valuesEnd = uint32(len(c.values))
		if head[0]&flagReplaces != 0 {
			latest[e.key] = len(c.entries)
		}
		c.entries = append(c.entries, e)
	}
	return nil
}

func (c *columns) intern(label []byte) int32 {
	n, known := c.numbers[string(label)]
	if !known {
		n = int32(len(c.labels))
		c.labels = append(c.labels, string(label))
		c.numbers[c.labels[n]] = n
		c.facets = append(c.facets, label[0])
	}
	return n
}

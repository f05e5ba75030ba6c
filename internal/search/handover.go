package search

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// What a handover may hold. Past that, the index has fallen behind, and reads the feed.
const (
	maxHandedRecords = 10_000
	maxHandedBytes   = 64 << 20
)

// A handover describes the records that this process stores in bulk while they are still in
// memory, and keeps their documents for the index. It only saves reading them again: the
// feed alone says what is to be indexed, by this process or by another.
type handover struct {
	mu sync.Mutex
	// users counts those who have it open, and stop ends its watch on the store.
	users int
	stop  func()
	pages []handedPage
}

// A handedPage is records with positions in a row.
type handedPage struct {
	count, size int
	last        stamp
	documents   func() []index.Document
}

// A stamp tells one write of a record from any other.
type stamp struct {
	id, collectionID  uuid.UUID
	position, changed int64
}

func stampOf(row *store.Record) stamp {
	return stamp{row.UUID, row.CollectionID, row.Position, row.Changed}
}

// open has it take records until the function that it gives is called.
func (h *handover) open(st *store.Store) (done func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.users == 0 {
		h.stop = st.WatchRecords(h.add)
	}
	h.users++
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.users--
		if h.users == 0 {
			h.stop()
			h.pages = nil
		}
	}
}

func (h *handover) add(rows []*store.Record) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for rows := range slices.Chunk(rows, feedPage) {
		if h.users == 0 || h.holds(1) {
			return
		}
		page := handedPage{count: len(rows), last: stampOf(rows[len(rows)-1])}
		for _, row := range rows {
			page.size += row.Size
		}
		page.documents = sync.OnceValue(func() []index.Document { return describeRecords(rows) })
		h.pages = append(h.pages, page)
		go func() {
			defer func() { _ = recover() }() // whoever takes the page gets the panic
			page.documents()
		}()
	}
}

// holds reports whether it holds a share of what it may.
func (h *handover) holds(share float64) bool {
	count, size := 0, 0
	for _, page := range h.pages {
		count += page.count
		size += page.size
	}
	return float64(count) >= share*maxHandedRecords || float64(size) >= share*maxHandedBytes
}

// gather waits a moment, during bulk work, for enough records to make a large segment of.
// A search that comes meanwhile does not wait, since it advances the index itself.
func (h *handover) gather(ctx context.Context) {
	const longest, tick = time.Second, 20 * time.Millisecond
	wantsMore := func() bool {
		h.mu.Lock()
		defer h.mu.Unlock()
		return len(h.pages) > 0 && !h.holds(0.5)
	}
	for waited := time.Duration(0); waited < longest && wantsMore() && queue.Sleep(ctx, tick); {
		waited += tick
	}
}

// take gives the documents that come right after a position, or nil if it does not have them.
func (h *handover) take(ctx context.Context, r *store.Reader, position int64) ([]index.Document, error) {
	page, found := h.pop(position)
	if !found {
		return nil, nil
	}
	// A database that has been restored may have another record at that position.
	stored, err := r.NextRecordChange(ctx, page.last.position-1, page.last.collectionID)
	if stored == nil || stampOf(stored) != page.last {
		return nil, err
	}
	return page.documents()[page.count-int(page.last.position-position):], nil
}

// pop takes out the page that has the position after one, and drops those before it.
func (h *handover) pop(position int64) (page handedPage, found bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.pages = slices.DeleteFunc(h.pages, func(page handedPage) bool { return page.last.position <= position })
	if len(h.pages) == 0 || h.pages[0].last.position-int64(h.pages[0].count) > position {
		return page, false
	}
	page = h.pages[0]
	h.pages = slices.Delete(h.pages, 0, 1)
	return page, true
}

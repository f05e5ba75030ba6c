package site

import (
	"context"
	"iter"
	"time"

	"github.com/shelfwire/shelfwire/client"
)

// An extent says how much of the hub's feed a page covers.
type extent struct {
	end          client.Mark
	more         bool
	count, bytes int
	// commitSize is how many items are best saved together at this point.
	commitSize int
}

type fetchedPage[Content any] struct {
	content Content
	extent
}

type pageFetcher[Content any] func(ctx context.Context, after string) (Content, extent, error)

// commits yields a subscription's pages for one timeSlice, as many at a time as are to be
// saved together. It fetches the next ones while the caller saves these.
func commits[Content any](ctx context.Context, cursor string, maxBytes int, fetch pageFetcher[Content]) iter.Seq2[[]fetchedPage[Content], error] {
	type result struct {
		pages []fetchedPage[Content]
		err   error
	}
	return func(yield func([]fetchedPage[Content], error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		next := make(chan result, 1)
		request := func(after string) {
			pages, err := fetchCommit(ctx, after, maxBytes, fetch)
			next <- result{pages, err}
		}
		began := time.Now()
		request(cursor)
		for {
			got := <-next
			if len(got.pages) == 0 {
				yield(nil, got.err)
				return
			}
			last := got.pages[len(got.pages)-1]
			goOn := got.err == nil && last.more && time.Since(began) < timeSlice
			if goOn {
				go request(last.end.Cursor)
			}
			// What came before a failure is saved first.
			if !yield(got.pages, nil) {
				return
			}
			if got.err != nil {
				yield(nil, got.err)
			}
			if !goOn {
				return
			}
		}
	}
}

func fetchCommit[Content any](ctx context.Context, after string, maxBytes int, fetch pageFetcher[Content]) (pages []fetchedPage[Content], err error) {
	count, bytes := 0, 0
	for {
		content, covered, err := fetch(ctx, after)
		if err != nil {
			return pages, err
		}
		pages = append(pages, fetchedPage[Content]{content, covered})
		count += covered.count
		bytes += covered.bytes
		if !covered.more || count >= covered.commitSize || bytes >= maxBytes {
			return pages, nil
		}
		after = covered.end.Cursor
	}
}

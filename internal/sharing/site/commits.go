package site

import (
	"cmp"
	"context"
	"iter"
	"sync"
	"time"

	"github.com/shelfwire/shelfwire/client"
)

// An extent says how much of the hub's feed a page covers.
type extent struct {
	end          client.Mark
	more         bool
	count, bytes int
	// commitSize is the fewest items that are worth a commit at this point.
	commitSize int
}

type fetchedPage[Content any] struct {
	content Content
	extent
}

type pageFetcher[Content any] func(ctx context.Context, after string) (Content, extent, error)

// maxCommitPages bounds a commit of items that weigh nothing, such as tombstones.
const maxCommitPages = 12

// commits yields a subscription's pages for one timeSlice, as many at a time as are to be
// saved together. Fetching goes on while the caller saves, so the slower the saving, the larger
// the commits. What came before a failure is yielded before it.
func commits[Content any](ctx context.Context, cursor string, maxBytes int, fetch pageFetcher[Content]) iter.Seq2[[]fetchedPage[Content], error] {
	return func(yield func([]fetchedPage[Content], error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var stages sync.WaitGroup
		defer stages.Wait()
		defer cancel()
		pages, gathered := make(chan fetchedPage[Content]), make(chan []fetchedPage[Content])
		var err error
		stages.Go(func() {
			defer close(pages)
			err = fetchPages(ctx, cursor, fetch, pages)
		})
		stages.Go(func() {
			defer close(gathered)
			gather(ctx, pages, maxBytes, gathered)
		})
		for commit := range gathered {
			if !yield(commit, nil) {
				return
			}
		}
		stages.Wait()
		if err := cmp.Or(err, ctx.Err()); err != nil {
			yield(nil, err)
		}
	}
}

func fetchPages[Content any](ctx context.Context, after string, fetch pageFetcher[Content], pages chan<- fetchedPage[Content]) error {
	for began := time.Now(); time.Since(began) < timeSlice; {
		content, covered, err := fetch(ctx, after)
		if err != nil {
			return err
		}
		select {
		case pages <- fetchedPage[Content]{content, covered}:
		case <-ctx.Done():
			return ctx.Err()
		}
		if !covered.more {
			break
		}
		after = covered.end.Cursor
	}
	return nil
}

// gather offers pages as a commit once they are worth one, and adds to it until it is taken or full.
func gather[Content any](ctx context.Context, pages <-chan fetchedPage[Content], maxBytes int, commits chan<- []fetchedPage[Content]) {
	var commit []fetchedPage[Content]
	var count, bytes int
	for pages != nil || commit != nil {
		take, offer := pages, commits
		switch {
		case bytes >= maxBytes || len(commit) == maxCommitPages:
			take = nil
		case commit == nil || pages != nil && count < commit[len(commit)-1].commitSize:
			offer = nil
		}
		select {
		case page, ok := <-take:
			if !ok {
				pages = nil
				continue
			}
			commit = append(commit, page)
			count += page.count
			bytes += page.bytes
		case offer <- commit:
			commit, count, bytes = nil, 0, 0
		case <-ctx.Done():
			return
		}
	}
}

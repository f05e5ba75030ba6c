package search

import (
	"context"
	"sync"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// catchUpWait is how long a search waits for an index to catch up.
	catchUpWait = 2 * time.Second
	// Nodes are indexed when the feed has been quiet for a while, so that a first sync has
	// the machine to itself. A search that comes sooner does the work itself, and so needs longer.
	nodeLull        = 2 * time.Second
	nodeCatchUpWait = 15 * time.Second
	longestDelay    = time.Minute
	// stepPause lets changes gather, since a small segment costs more for each.
	stepPause    = 250 * time.Millisecond
	mergeLull    = time.Second
	failurePause = 5 * time.Second
	// expungePeriod bounds how long deleted text stays on a machine that nobody asks to expunge it.
	expungePeriod = time.Hour
)

// CatchUpRecords returns once every record that is stored now can be found on this machine.
func (s *Service) CatchUpRecords(ctx context.Context) error { return s.recordIndex.CatchUp(ctx) }

// CatchUpNodes is CatchUpRecords for nodes.
func (s *Service) CatchUpNodes(ctx context.Context) error { return s.nodeIndex.CatchUp(ctx) }

// Reindex builds this machine's indexes again. Searches go on meanwhile.
func (s *Service) Reindex(ctx context.Context) error {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return err
	}
	if err := s.nodeIndex.Rebuild(ctx); err != nil {
		return err
	}
	return s.recordIndex.Rebuild(ctx)
}

// Expunge catches up, and returns once this machine's index files have nothing of
// the records and nodes that are gone, nor of the earlier versions of the others.
func (s *Service) Expunge(ctx context.Context) error {
	if err := s.nodeIndex.Expunge(ctx); err != nil {
		return err
	}
	return s.recordIndex.Expunge(ctx)
}

// Follow keeps the indexes up with the feed, and tidy, until ctx ends.
func (s *Service) Follow(ctx context.Context) {
	var group sync.WaitGroup
	group.Go(func() { s.follow(ctx, s.recordIndex, 0, true) })
	group.Go(func() { s.follow(ctx, s.nodeIndex, nodeLull, true) })
	for queue.Sleep(ctx, expungePeriod); ctx.Err() == nil; queue.Sleep(ctx, expungePeriod) {
		if err := s.Expunge(ctx); err != nil && ctx.Err() == nil {
			s.log.ErrorContext(ctx, "deleted text could not be taken out of the search index", "err", err)
		}
	}
	group.Wait()
}

// Alongside indexes records while write stores them, and returns once they can be found.
func (s *Service) Alongside(ctx context.Context, write func() error) error {
	defer s.fresh.open(s.store)()
	following, stop := context.WithCancel(ctx)
	var group sync.WaitGroup
	group.Go(func() { s.follow(following, s.recordIndex, 0, false) })
	defer group.Wait()
	defer stop()
	if err := write(); err != nil {
		return err
	}
	return s.recordIndex.CatchUp(ctx)
}

func (s *Service) follow(ctx context.Context, ix *index.Index, lull time.Duration, merge bool) {
	step := func() (int64, error) {
		if ix == s.recordIndex {
			s.fresh.gather(ctx)
		}
		head, err := feed.AwaitLull(ctx, s.store, lull, longestDelay)
		if err == nil {
			err = ix.CatchUp(ctx)
		}
		if err == nil && merge {
			err = s.mergeWhileQuiet(ctx, ix, head)
		}
		s.noteOutcome(ctx, ix, err)
		return head, err
	}
	_ = feed.Follow(ctx, s.store, feed.Follower{Step: step, Pause: stepPause, RetryAfter: failurePause}) // it retries every error
}

// mergeWhileQuiet goes on for as long as the feed stays at a head.
func (s *Service) mergeWhileQuiet(ctx context.Context, ix *index.Index, head int64) error {
	for pause := mergeLull; feed.StaysAt(ctx, s.store, head, pause) && ctx.Err() == nil; pause = 10 * time.Millisecond {
		if merged, err := ix.Merge(ctx); !merged || err != nil {
			return err
		}
	}
	return nil
}

// A Trouble is why an index cannot follow the feed.
type Trouble struct {
	Since time.Time
	Err   error
}

func (s *Service) noteOutcome(ctx context.Context, ix *index.Index, err error) {
	switch {
	case ctx.Err() != nil:
	case err == nil:
		s.troubles.Delete(ix)
	default:
		s.troubles.LoadOrStore(ix, Trouble{Since: store.Now(), Err: err})
		s.log.ErrorContext(ctx, "the search index could not follow the feed", "err", err)
	}
}

// Trouble tells how an index of this process began to fail. It is nil while both follow the feed.
func (s *Service) Trouble() *Trouble {
	for _, ix := range []*index.Index{s.recordIndex, s.nodeIndex} {
		if trouble, failing := s.troubles.Load(ix); failing {
			return new(trouble.(Trouble))
		}
	}
	return nil
}

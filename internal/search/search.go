// Package search finds records and nodes for a caller. Two embedded indexes follow the feed
// and know nothing of rights: what a caller may see is asked of the database at each search.
package search

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Folder is where in the data folder the indexes are.
const Folder = "search"

const (
	// catchUpWait is how long a search waits for an index to catch up.
	catchUpWait = 2 * time.Second
	// Nodes are indexed when the feed has been quiet for a while, so that a first sync has
	// the machine to itself. A search that comes sooner does the work itself, and so needs longer.
	nodeLull        = 2 * time.Second
	nodeCatchUpWait = 15 * time.Second
	longestDelay    = time.Minute
	stepPause       = 100 * time.Millisecond
	mergeLull       = time.Second
	failurePause    = 5 * time.Second
)

// A Service searches one server.
type Service struct {
	store   *store.Store
	records *records.Service
	content *editorial.Service
	log     *slog.Logger

	// Each has its own cursor, so that nodes never wait behind a large import.
	recordIndex, nodeIndex *index.Index
	// troubles holds a Trouble for each index that is failing.
	troubles *sync.Map
}

// A Trouble is why an index cannot follow the feed.
type Trouble struct {
	Since time.Time
	Err   error
}

// New makes the service. It opens no file until it is used.
func New(dataDir string, st *store.Store, stored *records.Service, content *editorial.Service, log *slog.Logger) *Service {
	return &Service{
		store: st, records: stored, content: content, log: log, troubles: new(sync.Map),
		recordIndex: index.New(filepath.Join(dataDir, Folder, "records.db"), st, recordFeed{}),
		nodeIndex:   index.New(filepath.Join(dataDir, Folder, "nodes.db"), st, nodeFeed{}),
	}
}

// Relative returns a service that gives the addresses of nodes as paths, for pages.
func (s *Service) Relative() *Service {
	relative := *s
	relative.content = s.content.Relative()
	return &relative
}

// Close closes the indexes.
func (s *Service) Close() error { return errors.Join(s.recordIndex.Close(), s.nodeIndex.Close()) }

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

// Follow keeps the indexes up with the feed, and rebuilds one that is mostly outdated, until ctx ends.
func (s *Service) Follow(ctx context.Context) {
	var group sync.WaitGroup
	group.Go(func() {
		_ = s.recordIndex.Warm(ctx) // follow meets and reports the same trouble
		s.follow(ctx, s.recordIndex, 0, true)
	})
	group.Go(func() { s.follow(ctx, s.nodeIndex, nodeLull, true) })
	group.Wait()
}

// Alongside indexes records while write stores them, and returns once they can be found.
func (s *Service) Alongside(ctx context.Context, write func() error) error {
	following, stop := context.WithCancel(ctx)
	var group sync.WaitGroup
	group.Go(func() { s.follow(following, s.recordIndex, 0, false) })
	err := func() error {
		defer group.Wait()
		defer stop()
		return write()
	}()
	if err != nil {
		return err
	}
	return s.recordIndex.CatchUp(ctx)
}

func (s *Service) follow(ctx context.Context, ix *index.Index, lull time.Duration, renew bool) {
	step := func() (int64, error) {
		head, err := feed.AwaitLull(ctx, s.store, lull, longestDelay)
		if err == nil {
			err = ix.CatchUp(ctx)
		}
		if err == nil && renew {
			err = s.maintain(ctx, ix, head)
		}
		s.noteOutcome(ctx, ix, err)
		return head, err
	}
	_ = feed.Follow(ctx, s.store, feed.Follower{Step: step, Pause: stepPause, RetryAfter: failurePause}) // it retries every error
}

// maintain rebuilds an index that is mostly outdated, and merges its pieces for as long as the feed stays at a head.
func (s *Service) maintain(ctx context.Context, ix *index.Index, head int64) error {
	err := ix.Renew(ctx)
	for pause, more := mergeLull, true; more && err == nil && feed.StaysAt(ctx, s.store, head, pause); pause = time.Millisecond {
		more, err = ix.Merge(ctx)
	}
	return err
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

// Package index is an embedded search index that follows the feed. It is a folder of segments,
// which never change, and a manifest that lists them with a cursor on the feed. Any
// process may advance it, and it can always be built again.
package index

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/shelfwire/shelfwire/internal/feed"
)

// A Feed is the changes that an index follows.
type Feed interface {
	// Last gives the latest change.
	Last(ctx context.Context) (feed.Mark, error)
	// After gives the next few changes after a position, in order, and the mark of the last. At the end it gives none.
	After(ctx context.Context, position int64) ([]Document, feed.Mark, error)
	// IsLost reports whether the database has been restored to before a mark, or is another.
	IsLost(ctx context.Context, mark feed.Mark) (bool, error)
}

// An Index is safe for concurrent use.
type Index struct {
	dir  string
	feed Feed

	// latest is the last snapshot that this process has read or written, or nil.
	latest atomic.Pointer[snapshot]
	// loading orders the changes to latest, and guards damaged.
	loading sync.Mutex
	// damaged names the segments of a snapshot in which damage was met.
	damaged map[string]bool

	// writing orders this process's writers, and a lock on a file those of all.
	writing chan struct{}
}

// New makes the index that is kept in a folder. It opens nothing until it is used.
func New(dir string, changes Feed) *Index {
	return &Index{dir: dir, feed: changes, damaged: map[string]bool{}, writing: make(chan struct{}, 1)}
}

// load gives the index as any process last left it. One that is missing, damaged or of another format is empty.
func (ix *Index) load() (*snapshot, error) {
	ix.loading.Lock()
	defer ix.loading.Unlock()
	var tried []byte
	for {
		manifest, err := os.ReadFile(filepath.Join(ix.dir, manifestName))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		s, err := ix.open(manifest)
		isMissing := errors.Is(err, fs.ErrNotExist)
		switch {
		case isMissing && string(manifest) != string(tried):
			tried = manifest // another process may have merged a segment away meanwhile
			continue
		case isMissing || errors.Is(err, ErrDamaged):
			s = &snapshot{}
		case err != nil:
			return nil, err
		}
		ix.latest.Store(s)
		return s, nil
	}
}

// read guards the reading of a snapshot, and gives the snapshot up if it is damaged.
func (ix *Index) read(s *snapshot, read func() error) error {
	err := guard(s, read)
	if errors.Is(err, ErrDamaged) {
		ix.loading.Lock()
		defer ix.loading.Unlock()
		for _, p := range s.parts {
			ix.damaged[p.name] = true
		}
		ix.latest.Store(nil)
	}
	return err
}

// lockPause is how often a lock that another process holds is tried.
const lockPause = 5 * time.Millisecond

// lockFile waits for a lock that ends with its process.
func (ix *Index) lockFile(ctx context.Context, name string) (unlock func(), _ error) {
	// The folder keeps the words of drafts and private records from other users.
	if err := os.MkdirAll(ix.dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(ix.dir, name))
	if _, err := lock.TryLockContext(ctx, lockPause); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// write runs change on the latest snapshot, as the only writer. A change is short, and is not undone
// by whoever stops waiting for it. If it meets damage it runs again, on an empty snapshot.
func (ix *Index) write(ctx context.Context, change func(context.Context, *snapshot) error) error {
	select {
	case ix.writing <- struct{}{}:
		defer func() { <-ix.writing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	unlock, err := ix.lockFile(ctx, WriteLock)
	if err != nil {
		return err
	}
	defer unlock()
	try := func() error {
		s, err := ix.load()
		if err != nil {
			return err
		}
		return ix.read(s, func() error { return change(context.WithoutCancel(ctx), s) })
	}
	if err := try(); !errors.Is(err, ErrDamaged) {
		return err
	}
	return try()
}

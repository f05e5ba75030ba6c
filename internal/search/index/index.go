// Package index is an embedded search index that follows the feed. SQLite's FTS4 finds
// the documents with some words. Ranking, filtering and counting are done in Go, on
// columns in memory. Any process may advance an index, and it can always be built again.
package index

import (
	"context"
	"errors"
	"os"
	"sync"

	"github.com/shelfwire/shelfwire/internal/store"
)

// A Feed is the part of the store's feed that an index follows.
type Feed interface {
	// Last gives the position of the latest change, or zero.
	Last(ctx context.Context, r *store.Reader) (int64, error)
	// After gives the next few changes after a position, in order, and none at the end.
	After(ctx context.Context, r *store.Reader, position int64) ([]Document, error)
	// Count says how many items there are to find.
	Count(ctx context.Context, r *store.Reader) (int, error)
}

// An Index is safe for concurrent use.
type Index struct {
	path  string
	store *store.Store
	feed  Feed

	opening sync.Mutex
	// file is nil until first use, which most commands never reach.
	file   *file
	closed bool

	// writing orders this process's writers.
	writing chan struct{}

	// loading guards columns, which are read from the file by Warm or the first search.
	loading sync.RWMutex
	columns *columns
}

// New makes the index that is kept in a file.
func New(path string, st *store.Store, feed Feed) *Index {
	return &Index{path: path, store: st, feed: feed, writing: make(chan struct{}, 1), columns: newColumns()}
}

// Close closes the file.
func (ix *Index) Close() error {
	ix.opening.Lock()
	defer ix.opening.Unlock()
	ix.closed = true
	if ix.file == nil {
		return nil
	}
	return ix.file.close()
}

// open gives the file. If that is the damaged one, it starts an empty file in its place.
func (ix *Index) open(damaged *file) (_ *file, err error) {
	ix.opening.Lock()
	defer ix.opening.Unlock()
	switch {
	case ix.closed:
		err = os.ErrClosed
	case ix.file == nil:
		ix.file, err = openFile(ix.path, false)
	case ix.file == damaged:
		_ = damaged.close() // it is about to be removed
		ix.file, err = openFile(ix.path, true)
	}
	return ix.file, err
}

// withFile runs use, and once more on an empty file if the file turns out to be damaged.
func (ix *Index) withFile(use func(*file) error) error {
	f, err := ix.open(nil)
	if err != nil {
		return err
	}
	err = use(f)
	if !isUnusable(err) {
		return err
	}
	f, openErr := ix.open(f)
	if openErr != nil {
		return errors.Join(err, openErr)
	}
	return use(f)
}

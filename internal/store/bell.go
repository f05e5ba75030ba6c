package store

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A bell wakes any number of callers who wait for the next commit.
type bell struct {
	mu   sync.Mutex
	rung chan struct{}
}

func (b *bell) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rung == nil {
		b.rung = make(chan struct{})
	}
	return b.rung
}

func (b *bell) ring() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rung != nil {
		close(b.rung)
		b.rung = nil
	}
}

// NextCommit gives a channel that is closed after the next commit, and sometimes without
// one. On PostgreSQL another process's commit counts only if it moves the feed or is announced.
func (s *Store) NextCommit() <-chan struct{} { return s.commits.next() }

// UnheardCommitDelay is how often to read again what NextCommit may not tell of.
func (s *Store) UnheardCommitDelay() time.Duration {
	if s.committed != nil {
		return bellSafetyNet
	}
	return 250 * time.Millisecond
}

// AwaitCommit returns once a channel from NextCommit is closed, after UnheardCommitDelay, or when ctx ends.
func (s *Store) AwaitCommit(ctx context.Context, committed <-chan struct{}) {
	select {
	case <-committed:
	case <-time.After(s.UnheardCommitDelay()):
	case <-ctx.Done():
	}
}

// bellSafetyNet is how soon a commit is noticed if its process was killed before it could tell.
const bellSafetyNet = 5 * time.Second

// A bellFile lies beside an SQLite database, which cannot tell one process of another's commits.
// Each process writes to it after a commit, and has the system report the others' writes.
type bellFile struct{ *os.File }

func openBellFile(database string) (bellFile, error) {
	file, err := os.OpenFile(database+".bell", os.O_CREATE|os.O_WRONLY, 0o600)
	return bellFile{file}, err
}

// ring may fail, as on a full disk. The others then look a little later.
func (b bellFile) ring() { _, _ = b.WriteAt([]byte{0}, 0) }

// unwatchedPollInterval serves where the system has no more watches to give.
const unwatchedPollInterval = 50 * time.Millisecond

func (b bellFile) watch(ctx context.Context, look func(heard bool)) {
	var rings <-chan fsnotify.Event
	var overflows <-chan error
	interval := unwatchedPollInterval
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		defer watcher.Close()
		if watcher.Add(b.Name()) == nil {
			rings, overflows, interval = watcher.Events, watcher.Errors, bellSafetyNet
		}
	}
	look(true)
	for ticks := time.Tick(interval); ctx.Err() == nil; {
		select {
		case <-rings:
			look(true)
		case <-overflows:
			look(true)
		case <-ticks:
			look(rings == nil)
		case <-ctx.Done():
		}
	}
}

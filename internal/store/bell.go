package store

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/google/uuid"
)

// A bell wakes any number of callers who wait for the next commit of some kind.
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

// NextAnnouncement is NextCommit for the few that call Announce, in any process and on either
// database. One can be missed if its process is killed.
func (s *Store) NextAnnouncement() <-chan struct{} { return s.announcements.next() }

// A hearing is what a process has learnt of the commits of all.
type hearing int

const (
	// heardNothing means that it is only time to make sure.
	heardNothing hearing = iota
	heardCommit
	heardAnnouncement
)

func (s *Store) ring(heard hearing) {
	if heard >= heardCommit {
		s.commits.ring()
	}
	if heard == heardAnnouncement {
		s.announcements.ring()
	}
}

// unheardCommitDelay is how often to read again what NextCommit may not tell of.
func (s *Store) unheardCommitDelay() time.Duration {
	if s.committed != nil {
		return bellSafetyNet
	}
	return 250 * time.Millisecond
}

// AwaitCommit returns once a channel from NextCommit is closed, after unheardCommitDelay, or when ctx ends.
func (s *Store) AwaitCommit(ctx context.Context, committed <-chan struct{}) {
	select {
	case <-committed:
	case <-time.After(s.unheardCommitDelay()):
	case <-ctx.Done():
	}
}

// bellSafetyNet is how soon a commit is noticed if its process was killed before it could tell.
const bellSafetyNet = 5 * time.Second

// A bellFile lies beside an SQLite database, which cannot tell one process of another's commits.
// Each process writes to it after a commit, and has the system report the others' writes.
// It begins with a random stamp, which each announcement replaces.
type bellFile struct{ *os.File }

func openBellFile(database string) (bellFile, error) {
	file, err := os.OpenFile(database+".bell", os.O_CREATE|os.O_RDWR, 0o600)
	return bellFile{file}, err
}

// ring may fail, as on a full disk. The others then look a little later.
func (b bellFile) ring(heard hearing) {
	if heard == heardAnnouncement {
		stamp := uuid.New()
		_, _ = b.WriteAt(stamp[:], 0)
		return
	}
	_, _ = b.WriteAt([]byte{0}, int64(len(uuid.Nil)))
}

func (b bellFile) stamp() (stamp uuid.UUID) {
	_, _ = b.ReadAt(stamp[:], 0) // a new file has none
	return stamp
}

// unwatchedPollInterval serves where the system has no more watches to give.
const unwatchedPollInterval = 50 * time.Millisecond

func (b bellFile) watch(ctx context.Context, look func(hearing)) {
	var rings <-chan fsnotify.Event
	var overflows <-chan error
	interval := unwatchedPollInterval
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		defer watcher.Close()
		if watcher.Add(b.Name()) == nil {
			rings, overflows, interval = watcher.Events, watcher.Errors, bellSafetyNet
		}
	}
	var last uuid.UUID
	for ticks, heard := time.Tick(interval), heardCommit; ctx.Err() == nil; {
		if stamp := b.stamp(); stamp != last {
			last, heard = stamp, heardAnnouncement
		}
		look(heard)
		heard = heardCommit
		select {
		case <-rings:
		case <-overflows:
		case <-ticks:
			if rings != nil {
				heard = heardNothing
			}
		case <-ctx.Done():
		}
	}
}

package feed

import (
	"sync"

	"github.com/shelfwire/shelfwire/internal/store"
)

// maxSharedReads bounds what is kept for subscribers who are catching up, each at a place of its own.
const maxSharedReads = 32

// SharedReads lets the many who are woken by one change read it once. The key must
// hold all that the result depends on, and no caller may change the result.
type SharedReads[K comparable, V any] struct {
	mu    sync.Mutex
	head  int64
	reads map[K]func() (V, error)
}

// Read gives what read gives, or gave another caller since the feed last moved.
func (s *SharedReads[K, V]) Read(st *store.Store, key K, read func() (V, error)) (V, error) {
	s.mu.Lock()
	head := st.LastPosition()
	shared := s.reads[key]
	if head != s.head || s.reads == nil || shared == nil && len(s.reads) >= maxSharedReads {
		s.head, s.reads, shared = head, map[K]func() (V, error){}, nil
	}
	if shared == nil {
		shared = sync.OnceValues(read)
		s.reads[key] = shared
	}
	s.mu.Unlock()

	result, err := shared()
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.reads, key)
	}
	return result, err
}

// Package search finds records and nodes for a caller. Two embedded indexes follow the feed
// and know nothing of rights: what a caller may see is asked of the database at each search.
package search

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Folder is where in the data folder the indexes are.
const Folder = "search"

// A Service searches one server.
type Service struct {
	store   *store.Store
	records *records.Service
	content *editorial.Service
	log     *slog.Logger

	// Each has its own cursor, so that nodes never wait behind a large import.
	recordIndex, nodeIndex *index.Index
	fresh                  *handover
	// troubles holds a Trouble for each index that is failing.
	troubles *sync.Map
	state    *atomic.Pointer[state]
}

// New makes the service. It opens no index until it is used.
func New(dataDir string, st *store.Store, stored *records.Service, content *editorial.Service, log *slog.Logger) *Service {
	dir := filepath.Join(dataDir, Folder)
	removeFirstIndexes(dir)
	fresh := new(handover)
	return &Service{
		store: st, records: stored, content: content, log: log, troubles: new(sync.Map), state: new(atomic.Pointer[state]),
		recordIndex: index.New(filepath.Join(dir, "records"), recordSource(st, fresh)),
		fresh:       fresh,
		nodeIndex:   index.New(filepath.Join(dir, "nodes"), nodeSource(st)),
	}
}

// removeFirstIndexes removes the SQLite files in which the first release kept them.
func removeFirstIndexes(dir string) {
	for _, name := range []string{"records.db", "nodes.db"} {
		for _, suffix := range []string{"", "-wal", "-shm", ".lock"} {
			_ = os.Remove(filepath.Join(dir, name+suffix)) // mostly there is none, and the next start tries again
		}
	}
}

// Relative returns a service that gives the addresses of nodes as paths, for pages.
func (s *Service) Relative() *Service {
	relative := *s
	relative.content = s.content.Relative()
	return &relative
}

// A state is what every search needs of the database, and what changes only when the feed moves.
type state struct {
	version              store.Version
	lastRecord, lastNode feed.Mark
	synonymLines         []string
	synonyms             *query.Synonyms
}

func (s *Service) currentState(ctx context.Context) (_ *state, err error) {
	held := s.state.Load()
	if held != nil && s.store.IsAt(ctx, held.version) {
		return held, nil
	}
	now := &state{version: s.store.LastVersion()}
	if now.lastRecord, err = recordSource(s.store, s.fresh).Last(ctx); err != nil {
		return nil, err
	}
	if now.lastNode, err = nodeSource(s.store).Last(ctx); err != nil {
		return nil, err
	}
	if err := s.loadSynonyms(ctx, now, held); err != nil {
		return nil, err
	}
	s.state.Store(now)
	return now, nil
}

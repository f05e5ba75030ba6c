// Package upkeep is for those who run a server: what needs their attention, alerts
// about it, metrics, and clearing away what is no longer needed.
package upkeep

import (
	"context"
	"sync/atomic"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Service looks after one server.
type Service struct {
	// These must be set before use.
	Catalogs *catalog.Service
	Records  *records.Service
	Search   *search.Service
	Tickets  *ticket.Service
	Saved    *settings.Service
	Backups  *backup.Scheduler

	store    *store.Store
	places   backup.Places
	accounts *auth.Accounts
	queues   *queue.Queues
	fetcher  *fetch.Fetcher
	settings Settings
	// attending is set while this process is on the list of those that run.
	attending atomic.Bool
}

// New makes the service and registers its work with the queues.
func New(st *store.Store, places backup.Places, accounts *auth.Accounts, queues *queue.Queues, fetcher *fetch.Fetcher, fixed Settings) *Service {
	s := &Service{store: st, places: places, accounts: accounts, queues: queues, fetcher: fetcher, settings: fixed}
	queues.Handle(retentionQueue, 1, func(ctx context.Context, lease *queue.Lease) error {
		lease.Again(store.Now().Add(retentionInterval))
		return s.ClearAway(ctx, store.Now())
	})
	for _, way := range s.ways() {
		queues.Handle(way.queue, 1, func(ctx context.Context, lease *queue.Lease) error { return s.alert(ctx, lease, way) })
	}
	return s
}

// Schedule starts the recurring work. Each piece has one row and one lease, so it runs
// once however many processes there are, and a restart does not put it off.
func (s *Service) Schedule(ctx context.Context) error {
	current := s.Saved.Current()
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		if err := s.scheduleAlerts(ctx, tx, current); err != nil {
			return err
		}
		return s.queues.RequestBy(ctx, tx, retentionQueue, queue.FixedID(retentionQueue), store.Now().Add(retentionInterval))
	})
}

// BackupStatus tells an editor how the scheduled backups have gone. It is nil if there are none.
func (s *Service) BackupStatus(ctx context.Context) (*backup.Status, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (*backup.Status, error) { return s.Backups.Status(ctx, r) })
}

// Package site makes a server a site: it pairs with a hub, subscribes to its
// terms and collections, and keeps copies of its nodes and records in step.
//
// One long poll (watch.go) learns which cursors have work. Two queues do it:
// subscription_pull pages through each subscription's feed (pull.go), and
// node_resync keeps up the copies that are held (resync.go). They, and an import by
// hand, all end in apply.go, which alone decides what a version from the hub does.
// A few changes are taken by the poll itself, with no job (news.go).
// A collection's records take the same poll and pull, and end in collection_pull.go.
// What the site tells the hub in turn is in outbox.go.
package site

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/mappers"
)

// The queues.
const (
	PullQueue   = "subscription_pull"
	ResyncQueue = "node_resync"
)

const (
	// timeSlice is how long one consumer is worked before others get their chance.
	timeSlice = 3 * time.Second
	// safetyNetInterval is how often the hub is asked, whatever the long poll does.
	safetyNetInterval = 5 * time.Minute
)

// Options tune a site. The zero value is right for production.
type Options struct {
	// KnownTypes are the types to ask the hub for; by default, all that have a mapper.
	KnownTypes []string
	// PageSize is the number of nodes in one request and one transaction.
	PageSize int
	// RecordPageSize is the number of records in one request.
	RecordPageSize int
	// FirstRetry is the wait before a node that was set aside is tried again. It
	// doubles each time, and after MaxAttempts the node waits for a person.
	FirstRetry  time.Duration
	MaxAttempts int
	// Silence is how long the hub may send nothing.
	Silence time.Duration
}

// A Service is this server's side of the link to its hub. Until it is paired it does nothing.
type Service struct {
	store   *store.Store
	files   *blob.Store
	records *records.Service
	queues  *queue.Queues
	fetcher *fetch.Fetcher
	mappers *mappers.Registry
	log     *slog.Logger
	options Options
}

// New makes the site and registers its work with the queues.
func New(st *store.Store, files *blob.Store, recordService *records.Service, queues *queue.Queues, fetcher *fetch.Fetcher, log *slog.Logger, options Options) *Service {
	s := &Service{store: st, files: files, records: recordService, queues: queues, fetcher: fetcher, mappers: mappers.Default(), log: log}
	s.options = Options{
		KnownTypes:     options.KnownTypes,
		PageSize:       cmp.Or(options.PageSize, 200),
		RecordPageSize: cmp.Or(options.RecordPageSize, store.BatchSize),
		FirstRetry:     cmp.Or(options.FirstRetry, 2*time.Second),
		MaxAttempts:    cmp.Or(options.MaxAttempts, 13),
		Silence:        cmp.Or(options.Silence, 10*time.Second),
	}
	if options.KnownTypes == nil {
		s.options.KnownTypes = s.mappers.KnownTypes()
	}
	queues.Handle(PullQueue, 2, s.withHub(s.pull))
	queues.Handle(ResyncQueue, 1, s.withHub(s.resync))
	queues.Handle(unsubscribeQueue, 1, s.finishUnsubscribing)
	queues.Handle(pushQueue, 1, s.withHub(s.sendPushes))
	queues.Handle(reportQueue, 1, s.withHub(s.reportHoldings))
	queues.Every("survey", safetyNetInterval, s.safetyNet)
	return s
}

// view runs a read for an editor.
func view[T any](ctx context.Context, s *Service, read func(*store.Reader) (T, error)) (result T, err error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return result, err
	}
	return store.View(ctx, s.store, read)
}

// edit runs a write for an editor.
func (s *Service) edit(ctx context.Context, write func(*store.Tx) error) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	return s.store.InTx(ctx, write)
}

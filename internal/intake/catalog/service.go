package catalog

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/catalog"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/harvester"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	runQueue     = "catalog"
	publishQueue = "catalog_publish"
)

// Options are for programs and tests that embed a server. The zero value serves.
type Options struct {
	// Now replaces the clock that says when look-ups and reconciling are due.
	Now func() time.Time
	// FirstWait is the pause before a failed request is repeated.
	FirstWait time.Duration
}

// A Service is the catalogues of one server.
type Service struct {
	catalogs []*Catalog
	store    *store.Store
	tickets  *ticket.Service
	search   *search.Service
	queues   *queue.Queues
	fetcher  *fetch.Fetcher
	log      *slog.Logger
	options  Options
}

// New takes what Compile gave. Nothing runs before Schedule or Run.
func New(catalogs []*Catalog, st *store.Store, tickets *ticket.Service, index *search.Service, queues *queue.Queues, fetcher *fetch.Fetcher, log *slog.Logger, options Options) *Service {
	if options.Now == nil {
		options.Now = time.Now
	}
	s := &Service{catalogs: catalogs, store: st, tickets: tickets, search: index, queues: queues, fetcher: fetcher, log: log, options: options}
	queues.Handle(runQueue, 2, s.work)
	queues.Handle(publishQueue, 4, s.catchUp)
	return s
}

// IsConfigured reports whether there is any catalogue.
func (s *Service) IsConfigured(context.Context) bool { return len(s.catalogs) > 0 }

// Names lists the catalogues.
func (s *Service) Names() (names []string) {
	for _, c := range s.catalogs {
		names = append(names, c.name)
	}
	return names
}

// find gives the catalogue with a name to an editor.
func (s *Service) find(ctx context.Context, name string) (*Catalog, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	names := s.Names()
	if i := slices.Index(names, name); i >= 0 {
		return s.catalogs[i], nil
	}
	if len(names) == 0 {
		return nil, fault.New(fault.NotFound, "There is no catalogue %.100q. The configuration has none.", name)
	}
	return nil, fault.New(fault.NotFound, "There is no catalogue %.100q. The configuration has %s.", name, strings.Join(names, ", "))
}

func (s *Service) caller(peer, address string) *fetch.Caller {
	limits := fetch.Limits{Silence: 5 * time.Minute, Total: 30 * time.Minute, Bytes: harvester.MaxPageSize, Trusted: address}
	return &fetch.Caller{Peer: peer, Client: s.fetcher.Client(limits), FirstWait: s.options.FirstWait}
}

// Schedule has the workers run every catalogue. Each run then asks for the next.
func (s *Service) Schedule(ctx context.Context) error {
	if len(s.catalogs) == 0 {
		return nil
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		for _, c := range s.catalogs {
			if err := s.request(ctx, tx, c, RunOptions{}, 0); err != nil {
				return err
			}
		}
		return nil
	})
}

// RunOptions are what a person asks of a run.
type RunOptions struct {
	// Full reads all of the source again, and reconciles, converts and looks up every record.
	Full bool
	// Deletions is how many the run may make, even if they are more than the limit.
	Deletions int
}

func (s *Service) request(ctx context.Context, tx *store.Tx, c *Catalog, options RunOptions, delay time.Duration) error {
	if options.Deletions < 0 {
		return fault.New(fault.BadInput, "The number of deletions cannot be negative.")
	}
	if err := tx.Upsert(ctx, catalog.Table, store.Key(catalog.FieldID, c.id)); err != nil {
		return err
	}
	update := tx.Catalog.Update().Where(catalog.ID(c.id))
	if options.Full {
		update.SetFullRequested(true)
	}
	if options.Deletions > 0 {
		update.SetConfirmedDeletions(options.Deletions)
		auth.Audit(ctx, tx, "catalog.deletions_confirmed", uuid.Nil, c.name)
	}
	if err := update.Exec(ctx); err != nil {
		return err
	}
	return s.queues.Add(ctx, tx, runQueue, c.id, delay)
}

// Request asks the workers for a run, and returns at once.
func (s *Service) Request(ctx context.Context, name string, options RunOptions) error {
	c, err := s.find(ctx, name)
	if err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		auth.Audit(ctx, tx, "catalog.run_requested", uuid.Nil, name)
		return s.request(ctx, tx, c, options, 0)
	})
}

// Run works a catalogue in this process, and tells observe of each step as it ends. It
// waits for any run that is under way. A run that fails or is held is a result, and no error.
func (s *Service) Run(ctx context.Context, name string, options RunOptions, observe func(Step)) (*Run, error) {
	c, err := s.find(ctx, name)
	if err != nil {
		return nil, err
	}
	if err := s.store.InTx(ctx, func(tx *store.Tx) error { return s.request(ctx, tx, c, options, ticket.HeadStart) }); err != nil {
		return nil, err
	}
	r := s.newRunner(c, observe)
	if err := s.queues.Hold(ctx, c.id, r.work); err != nil {
		return nil, err
	}
	return s.RunOf(ctx, r.ticketID)
}

func (s *Service) work(ctx context.Context, lease *queue.Lease) error {
	i := slices.IndexFunc(s.catalogs, func(c *Catalog) bool { return c.id == lease.Consumer.ID })
	if i < 0 {
		return nil // it has left the configuration, and its records stay
	}
	return s.newRunner(s.catalogs[i], func(Step) {}).work(ctx, lease)
}

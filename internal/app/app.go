// Package app wires a server's parts together, for the commands, the demo and the tests.
package app

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/setup"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/operations/erasure"
	"github.com/shelfwire/shelfwire/internal/operations/ledger"
	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/outlet/export"
	"github.com/shelfwire/shelfwire/internal/outlet/syndication"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/sharing/adopt"
	"github.com/shelfwire/shelfwire/internal/sharing/peer"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/letters"
)

// DefaultListen is loopback, so that a new server is not public by accident.
const DefaultListen = "127.0.0.1:8080"

// Options say where a server keeps its data and how it behaves.
type Options struct {
	DataDir string
	// Database is the URL of a PostgreSQL database, or empty for SQLite in DataDir.
	Database string
	// Storage is the URL of a bucket for a new database's files. The database remembers it.
	Storage string
	// TakeOverStorage lets a restore use a Storage that holds the files of a database which is lost.
	TakeOverStorage bool
	// Ledgers adds to the places where a restore looks for them. NoLedger has it look nowhere.
	Ledgers  ledger.Search
	NoLedger bool
	// Migrations is nil but in tests of a change of format.
	Migrations fs.FS
	// Config's empty PublicURL means the one under which a server last ran on this data.
	Config config.Config
	// AsLastServed takes what Config.Imports leaves unset from the server that last ran on this data.
	AsLastServed bool
	// NoLastProfile leaves the Argot profile out of that.
	NoLastProfile bool
	Log           *slog.Logger
	Federation    site.Options
	Importers     importer.Options
	Catalogs      catalog.Options
}

// An App is one server's services on an open data folder.
type App struct {
	Config config.Config
	// Argot is in force for uploads. It may be the last server's, as Config's is not.
	Argot    config.Argot
	Log      *slog.Logger
	Store    *store.Store
	Settings *settings.Service
	Accounts *auth.Accounts
	Letters  letters.Sender
	Feed     *feed.Service
	Content  *editorial.Service
	Site     *site.Service
	Review   *review.Service
	Peers    *peer.Fetcher
	Adopter  *adopt.Service
	Queues   *queue.Queues
	Upkeep   upkeep.Doctor
	Erasure  *erasure.Service
	Ledger   *ledger.Keeper
	Records  *records.Service
	Search   *search.Service
	Exports  export.Service
	Tickets  *ticket.Service
	Uploads  *upload.Service

	Importers   *importer.Service
	Catalogs    *catalog.Service
	Sources     *setup.Service
	Syndication *syndication.Service

	fetcher *fetch.Fetcher
	places  backup.Places
	// storage is nil if the files are in the data folder.
	storage *blob.Storage
	// indexing is set while a server that has just started builds its search indexes.
	indexing atomic.Bool
}

// Open opens a data folder, creating it on first use. It starts no work.
func Open(ctx context.Context, options Options) (*App, error) {
	st, err := openStore(ctx, options)
	if err != nil {
		return nil, err
	}
	return openOn(ctx, st, options)
}

func openOn(ctx context.Context, st *store.Store, options Options) (*App, error) {
	a := &App{Config: options.Config, Log: options.Log, Store: st, fetcher: fetch.New()}
	if err := a.wire(ctx, options); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) wire(ctx context.Context, options Options) error {
	stored, err := loadSettings(ctx, a.Store)
	if err != nil {
		return err
	}
	a.Config.PublicURL = cmp.Or(a.Config.PublicURL, stored[store.PublicURL], "http://"+DefaultListen)
	configured, err := a.Config.Settings()
	if err != nil {
		return err
	}
	if a.Settings, err = settings.New(ctx, a.Store, configured, a.Config.PrivateOrigins); err != nil {
		return err
	}

	imports, importsErr := options.imports(stored[store.Imports])
	storage, err := options.settleStorage(ctx, a.Store, stored)
	if err := cmp.Or(importsErr, err); err != nil {
		return err
	}
	a.storage = storage
	if a.places, err = options.places(storage, imports); err != nil {
		return err
	}
	files := a.places.Files
	a.Queues = queue.New(a.Store, a.Log)
	a.Accounts = auth.New(a.Store, a.fetcher, a.Config.PublicURL, a.Config.SignIn)
	a.Letters = letters.Sender{Accounts: a.Accounts, Settings: a.Settings, Log: a.Log}
	a.Feed = feed.New(a.Store)
	a.Content = editorial.New(a.Store, files, a.Queues, a.Config.PublicURL)
	a.Content.TimeZone = func() string { return a.Settings.Current().TimeZone }
	a.Argot = imports.Argot
	a.Records = records.New(a.Store, a.Queues, imports.Argot.Profile)
	a.Site = site.New(a.Store, files, a.Records, a.Queues, a.fetcher, a.Log, options.Federation)
	a.Peers = peer.New(a.fetcher, files)
	a.Review = review.New(a.Store, a.Accounts, a.Content, a.Peers)
	a.Adopter = adopt.New(a.Store, a.Peers)
	a.Upkeep = upkeep.Doctor{Service: upkeep.New(a.Store, a.places, a.Accounts, a.Queues, a.fetcher, a.Config.Upkeep()), Site: a.Site}
	a.Search = search.New(options.DataDir, a.Store, a.Records, a.Content, a.Log)
	a.Content.FindWorks = a.Search.Works
	a.Upkeep.Records, a.Upkeep.Search = a.Records, a.Search
	a.Erasure = erasure.New(a.Store, a.places, a.Search, a.Queues)
	a.Ledger = ledger.NewKeeper(a.Store, a.Queues, options.DataDir, a.Config.Backups.To, a.Log)
	a.Upkeep.Backups = backup.NewScheduler(a.Config.Backups, options.backupSource(), a.Store, a.Queues, a.Log)
	a.Upkeep.Backups.Zone = func() *time.Location { return a.Settings.Current().Zone }
	a.Exports = export.Service{Records: a.Records, Search: a.Search}
	a.Tickets = ticket.NewService(a.Store, a.Records, a.Search, a.Queues)
	a.Upkeep.Tickets, a.Upkeep.Saved = a.Tickets, a.Settings
	a.Uploads = upload.New(a.Store, a.Tickets, a.Records, a.Search, a.Queues, a.fetcher, a.places.Cache, imports.Uploads, a.Log)
	err = cmp.Or(a.wireImporters(options.Importers, imports.Uploads), a.wireCatalogs(options.Catalogs))
	a.Sources = setup.New(a.Store, a.Importers, a.Catalogs, a.fetcher, a.Config.PrivateOrigins, a.Content.TimeZone)
	return err
}

// Close releases the data folder. Serve and Work must have returned.
func (a *App) Close() error {
	a.fetcher.Close()
	return a.Store.Close()
}

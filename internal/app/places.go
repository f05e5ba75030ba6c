package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/backup"
	"github.com/shelfwire/shelfwire/internal/blob"
	"github.com/shelfwire/shelfwire/internal/config"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/migrations"
)

func (o Options) location() store.Location {
	return store.Location{Dir: o.DataDir, URL: o.Database, Migrations: o.Migrations}
}

// openStore takes a backup before it lets a database change its format.
func openStore(ctx context.Context, options Options) (*store.Store, error) {
	st, err := store.Open(ctx, options.location())
	if !errors.Is(err, migrations.ErrOlder) {
		return st, err
	}
	dir := filepath.Join(options.DataDir, "backups")
	path := filepath.Join(dir, "before-upgrade-"+time.Now().UTC().Format("20060102T150405.000")+".tar.gz")
	options.Log.WarnContext(ctx, "the database needs a newer format; taking a backup first", "backup", path)
	if err = os.MkdirAll(dir, 0o700); err == nil {
		_, err = Backup(ctx, options, path)
	}
	if err != nil {
		return nil, fmt.Errorf("the database was not upgraded, since the backup before it failed: %w", err)
	}
	if err := store.Migrate(ctx, options.location()); err != nil {
		return nil, fmt.Errorf("upgrade %s: %w", options.location(), err)
	}
	return store.Open(ctx, options.location())
}

// imports completes the options with what a server last saved, and with the defaults.
func (o Options) imports(saved string) (config.Imports, error) {
	var last config.Imports
	var err error
	if o.AsLastServed && saved != "" {
		err = json.Unmarshal([]byte(saved), &last)
	}
	given, absErr := o.Config.Imports.Absolute()
	return given.Or(last).Or(config.DefaultImports(o.DataDir)), cmp.Or(err, absErr)
}

// places opens the stores of files. With storage, their folders hold only what is being written.
func (o Options) places(storage string, imports config.Imports) (at backup.Places, err error) {
	open := func(dir, name string) (*blob.Store, error) {
		if storage == "" {
			return blob.Open(dir)
		}
		return blob.OpenBucket(storage+"/"+name, dir)
	}
	at.Plugins = imports.Uploads.Plugins
	if at.Files, err = open(filepath.Join(o.DataDir, "files"), "files"); err == nil {
		at.Cache, err = open(imports.Uploads.DownloadCache, "download_cache")
	}
	return at, err
}

// settleStorage gives the database's storage. That is chosen once, while the database
// is new, so that no process can put files where the others do not look.
func settleStorage(ctx context.Context, st *store.Store, stored, given string) (string, error) {
	given = strings.TrimRight(given, "/")
	if given == "" || given == stored {
		return stored, nil
	}
	if err := blob.CheckBucket(given); err != nil {
		return "", err
	}
	return given, st.InTx(ctx, func(tx *store.Tx) error {
		stored, err := tx.SettingValue(ctx, store.Storage)
		head, _, headErr := tx.Head(ctx)
		tickets, ticketErr := tx.Ticket.Query().Exist(ctx)
		if err := cmp.Or(err, headErr, ticketErr); err != nil || stored == given {
			return err
		}
		if stored != "" || head > 0 || tickets {
			return fmt.Errorf("this database keeps its files in %s; to move them, take a backup and restore it with --storage", cmp.Or(stored, "the data folder"))
		}
		return tx.SaveSetting(ctx, store.Storage, given)
	})
}

// Backup writes everything that a server has into a new file. It needs no open App,
// and a server may be running on the data.
func Backup(ctx context.Context, options Options, path string) (backup.Summary, error) {
	options.AsLastServed = true
	return backup.Write(ctx, path, options.location(), func(settings map[store.SettingName]string) (backup.Places, error) {
		imports, err := options.imports(settings[store.Imports])
		if err != nil {
			return backup.Places{}, err
		}
		return options.places(settings[store.Storage], imports)
	})
}

// Restore fills an empty data folder or database from a backup. The files go where
// the options say, wherever they were before.
func Restore(ctx context.Context, options Options, path string) (backup.Summary, error) {
	storage := strings.TrimRight(options.Storage, "/")
	imports, err := options.imports("")
	if err := cmp.Or(err, store.CheckEmpty(ctx, options.location())); err != nil {
		return backup.Summary{}, err
	}
	at, err := options.places(storage, imports)
	if err != nil {
		return backup.Summary{}, err
	}
	return backup.Restore(ctx, path, options.location(), at, func(tx *store.Tx) error {
		return cmp.Or(tx.SaveSetting(ctx, store.Storage, storage), saveImports(ctx, tx, options.Config.Imports))
	})
}

// saveImports leaves out the defaults, so that the data folder can be moved.
func saveImports(ctx context.Context, tx *store.Tx, imports config.Imports) error {
	imports, err := imports.Absolute()
	saved, marshalErr := json.Marshal(imports)
	return cmp.Or(err, marshalErr, tx.SaveSetting(ctx, store.Imports, string(saved)))
}

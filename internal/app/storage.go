package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/store"
)

// The names of the two stores of files.
const (
	filesStore = "files"
	cacheStore = "download_cache"
)

func (o Options) storageURL() string { return strings.TrimRight(o.Storage, "/") }

// openStorage gives nil for no address, which means the data folder.
func (o Options) openStorage(address, key string) (*blob.Storage, error) {
	if address == "" {
		return nil, nil
	}
	return blob.OpenStorage(address, key, o.location().Home)
}

// places opens the stores of files. With storage, their folders hold only what is being written.
func (o Options) places(storage *blob.Storage, imports config.Imports) (at backup.Places, err error) {
	open := func(name, dir string) (*blob.Store, error) {
		if storage == nil {
			return blob.Open(dir)
		}
		return storage.Open(name, dir)
	}
	at.Plugins = imports.Uploads.Plugins
	if at.Files, err = open(filesStore, filepath.Join(o.DataDir, filesStore)); err != nil {
		return at, err
	}
	at.Cache, err = open(cacheStore, imports.Uploads.DownloadCache)
	return at, err
}

// claimStorage takes the storage that the options name, if any, for a new database with a key.
func (o Options) claimStorage(ctx context.Context, key string) (*blob.Storage, error) {
	storage, err := o.openStorage(o.storageURL(), key)
	if storage == nil || err != nil {
		return nil, err
	}
	err = storage.Claim(ctx, o.TakeOverStorage, filesStore, cacheStore)
	if errors.Is(err, blob.ErrInUse) {
		return nil, fmt.Errorf("%s: %w, and each would remove the other's. Give --storage another prefix; "+
			"or, if that database is lost, restore its backup with --take-over-storage", o.storageURL(), err)
	}
	return storage, err
}

func (o Options) saveStorage(ctx context.Context, tx *store.Tx, key string) error {
	if err := tx.SaveSetting(ctx, store.Storage, o.storageURL()); err != nil {
		return err
	}
	return tx.SaveSetting(ctx, store.StorageKey, key)
}

// settleStorage gives the database's storage. That is chosen once, while the database
// is new, so that no process can put files where the others do not look.
func (o Options) settleStorage(ctx context.Context, st *store.Store, settings map[store.SettingName]string) (*blob.Storage, error) {
	stored, given := settings[store.Storage], o.storageURL()
	if given == "" || given == stored {
		return o.openStorage(stored, settings[store.StorageKey])
	}
	if err := st.Read(ctx, func(r *store.Reader) error { return o.checkStorageIsOpen(ctx, r) }); err != nil {
		return nil, err
	}
	// Processes that start together on a new database make the same claim.
	key := settings[store.StorageKey]
	storage, err := o.claimStorage(ctx, key)
	if err != nil {
		return nil, err
	}
	err = st.InTx(ctx, func(tx *store.Tx) error {
		if err := o.checkStorageIsOpen(ctx, &tx.Reader); err != nil {
			return err
		}
		return o.saveStorage(ctx, tx, key)
	})
	if err != nil {
		return nil, err
	}
	return storage, storage.Confirm(ctx)
}

// checkStorageIsOpen fails if the database may have files somewhere else.
func (o Options) checkStorageIsOpen(ctx context.Context, r *store.Reader) error {
	stored, err := r.SettingValue(ctx, store.Storage)
	head, _, headErr := r.Head(ctx)
	tickets, ticketErr := r.Ticket.Query().Exist(ctx)
	if err := cmp.Or(err, headErr, ticketErr); err != nil || stored == o.storageURL() {
		return err
	}
	if stored != "" || head > 0 || tickets {
		return fmt.Errorf("this database keeps its files in %s; to move them, take a backup and restore it with --storage", cmp.Or(stored, "the data folder"))
	}
	return nil
}

// loadSettings reads the settings, and first gives the database a key for its storage if it has none.
func loadSettings(ctx context.Context, st *store.Store) (map[store.SettingName]string, error) {
	settings, err := store.View(ctx, st, func(r *store.Reader) (map[store.SettingName]string, error) { return r.Settings(ctx) })
	if err != nil || settings[store.StorageKey] != "" {
		return settings, err
	}
	return store.Update(ctx, st, func(tx *store.Tx) (map[store.SettingName]string, error) {
		key, err := tx.SettingValue(ctx, store.StorageKey)
		if err != nil {
			return nil, err
		}
		if err := tx.SaveSetting(ctx, store.StorageKey, cmp.Or(key, rand.Text())); err != nil {
			return nil, err
		}
		return tx.Settings(ctx)
	})
}

// TakeOverStorage makes a database that has been moved the owner of its bucket.
func (a *App) TakeOverStorage(ctx context.Context) error {
	if a.storage == nil {
		return errors.New("this database keeps its files in the data folder, so there is nothing to take over")
	}
	return a.storage.TakeOver(ctx)
}

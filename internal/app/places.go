package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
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
	if err := store.Upgrade(ctx, options.location(), func() error { return options.backUpBeforeUpgrade(ctx) }); err != nil {
		return nil, fmt.Errorf("%s was not upgraded: %w", options.location(), err)
	}
	return store.Open(ctx, options.location())
}

func (o Options) backUpBeforeUpgrade(ctx context.Context) error {
	dir, encryption := filepath.Join(o.DataDir, "backups"), o.Config.Backups.Encryption
	path := filepath.Join(dir, "before-upgrade-"+time.Now().UTC().Format("20060102T150405.000")+encryption.Extension())
	o.Log.WarnContext(ctx, "the database needs a newer format; taking a backup first", "backup", path)
	source := o.backupSource()
	// A command may be the first to start, and knows nothing of the server's configuration.
	source.KeepsEncryption = o.Config.Backups.To == ""
	err := blob.MakeDir(dir, 0o700)
	if err == nil {
		_, err = source.Write(ctx, path, encryption)
	}
	if err != nil {
		return fmt.Errorf("the backup before it failed: %w", err)
	}
	return nil
}

// imports completes the options with what a server last saved, and with the defaults.
func (o Options) imports(saved string) (config.Imports, error) {
	var last config.Imports
	var err error
	if o.AsLastServed && saved != "" {
		err = json.Unmarshal([]byte(saved), &last)
	}
	if o.NoLastProfile {
		last.Argot = config.Argot{}
	}
	given, absErr := o.Config.Imports.Absolute()
	return given.Or(last).Or(config.DefaultImports(o.DataDir)), cmp.Or(err, absErr)
}

// saveImports leaves out the defaults, so that the data folder can be moved.
func saveImports(ctx context.Context, tx *store.Tx, imports config.Imports) error {
	imports, err := imports.Absolute()
	saved, marshalErr := json.Marshal(imports)
	if err := cmp.Or(err, marshalErr); err != nil {
		return err
	}
	return tx.SaveSetting(ctx, store.Imports, string(saved))
}

package app

import (
	"context"
	"encoding/json"

	"github.com/shelfwire/shelfwire/internal/config"
	"github.com/shelfwire/shelfwire/internal/ingest"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

func (a *App) wireImports(ctx context.Context, options Options) (err error) {
	if a.Config.Imports, err = a.Config.Imports.Absolute(); err != nil {
		return err
	}
	var last config.Imports
	if options.AsLastServed {
		saved, err := store.View(ctx, a.Store, func(r *store.Reader) (string, error) { return r.SettingValue(ctx, store.Imports) })
		if saved != "" {
			err = json.Unmarshal([]byte(saved), &last)
		}
		if err != nil {
			return err
		}
	}
	imports := a.Config.Imports.Or(last).Or(config.DefaultImports(options.DataDir))
	a.Records = records.New(a.Store, a.Queues, imports.Argot.Profile)
	a.Ingest, err = ingest.New(a.Store, a.Records, a.Queues, a.fetcher, imports.Uploads, a.Log)
	if err != nil {
		return err
	}
	return a.wireImporters(options.Importers, imports.Uploads)
}

// saveImports leaves out the defaults, so that the data folder can be moved.
func (a *App) saveImports(ctx context.Context, tx *store.Tx) error {
	saved, err := json.Marshal(a.Config.Imports)
	if err != nil {
		return err
	}
	return tx.SaveSetting(ctx, store.Imports, string(saved))
}

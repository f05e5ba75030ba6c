package app

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// AdoptProfiles has uploaded records and catalogues follow this process's profiles, and
// commands take its profile from now on. Without enough consent it changes nothing.
func (a *App) AdoptProfiles(ctx context.Context, consent records.Consent) error {
	err := a.Store.InTx(ctx, func(tx *store.Tx) error {
		if err := a.Records.CheckAdoption(ctx, &tx.Reader, consent); err != nil {
			return err
		}
		if err := a.Catalogs.CheckAdoption(ctx, &tx.Reader, consent); err != nil {
			return err
		}
		saved, err := savedImports(ctx, tx)
		if err != nil {
			return err
		}
		saved.Argot = a.Argot
		return saveImports(ctx, tx, saved)
	})
	if err != nil {
		return err
	}
	if err := a.Records.WithholdNewlyPrivate(ctx); err != nil {
		return err
	}
	if err := a.Catalogs.AdoptProfiles(ctx); err != nil {
		return err
	}
	return a.Records.AdoptProfile(ctx)
}

// shareImports saves a server's settings for commands and workers. One with another profile
// than the stored records may lack its --config, and so takes nothing away from them.
func (a *App) shareImports(ctx context.Context, tx *store.Tx) error {
	err := a.Records.CheckProfile(ctx, &tx.Reader)
	if err == nil {
		return saveImports(ctx, tx, a.Config.Imports)
	}
	if !errors.Is(err, records.ErrOtherProfile) {
		return err
	}
	saved, err := savedImports(ctx, tx)
	if err != nil {
		return err
	}
	saved.Uploads = a.Config.Imports.Uploads.Or(saved.Uploads)
	return saveImports(ctx, tx, saved)
}

func savedImports(ctx context.Context, tx *store.Tx) (imports config.Imports, err error) {
	saved, err := tx.SettingValue(ctx, store.Imports)
	if saved == "" {
		return imports, err
	}
	err = json.Unmarshal([]byte(saved), &imports)
	return imports, err
}

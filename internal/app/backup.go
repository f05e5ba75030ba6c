package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/operations/ledger"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/migrations"
)

func (o Options) backupSource() backup.Source {
	o.AsLastServed = true
	return backup.Source{Database: o.location(), Places: func(settings map[store.SettingName]string) (backup.Places, error) {
		imports, err := o.imports(settings[store.Imports])
		if err != nil {
			return backup.Places{}, err
		}
		storage, err := o.openStorage(settings[store.Storage], settings[store.StorageKey])
		if err != nil {
			return backup.Places{}, err
		}
		return o.places(storage, imports)
	}}
}

// Backup writes everything that a server has into a new file, or to an address in a
// bucket. It needs no open App, and a server may be running on the data.
func Backup(ctx context.Context, options Options, address string) (backup.Summary, error) {
	options.auditBackup(ctx)
	return options.backupSource().Write(ctx, address, options.Config.Backups.Encryption)
}

// StreamBackup is Backup to a stream.
func StreamBackup(ctx context.Context, options Options, w io.Writer) (backup.Summary, error) {
	options.auditBackup(ctx)
	return options.backupSource().Stream(ctx, w, options.Config.Backups.Encryption)
}

// auditBackup does what it can, since a database that cannot be written is one that most needs a backup.
func (o Options) auditBackup(ctx context.Context) {
	if !errors.Is(store.CheckEmpty(ctx, o.location()), store.ErrNotEmpty) {
		return
	}
	st, err := store.Open(ctx, o.location())
	if err == nil {
		err = errors.Join(auth.AuditAccess(auth.As(ctx, auth.Operator), st, "export.backup", uuid.Nil, "", ""), st.Close())
	}
	if err != nil && !errors.Is(err, migrations.ErrOlder) {
		o.Log.WarnContext(ctx, "the backup is not noted in the audit trail", "err", err)
	}
}

// Restored is what came of a restore.
type Restored struct {
	backup.Summary
	ledger.Outcome
}

// Restore fills an empty data folder or database from a backup. The files go where
// the options say, wherever they were before.
func Restore(ctx context.Context, options Options, in io.Reader, backupKey backup.Key) (restored Restored, err error) {
	imports, err := options.imports("")
	if err := cmp.Or(err, store.CheckEmpty(ctx, options.location())); err != nil {
		return restored, err
	}
	key := rand.Text()
	storage, err := options.claimStorage(ctx, key)
	if err != nil {
		return restored, err
	}
	at, err := options.places(storage, imports)
	if err != nil {
		return restored, err
	}
	restored.Summary, err = backup.Restore(ctx, in, backupKey, options.location(), at, func(st *store.Store, of backup.Summary) (err error) {
		if err := st.InTx(ctx, func(tx *store.Tx) error { return options.settleIn(ctx, tx, key) }); err != nil || options.NoLedger {
			return err
		}
		search := options.Ledgers
		search.Likely = append(slices.Clip(search.Likely), options.Config.Backups.To, of.DataDir, options.DataDir)
		search.Former = of.DataDir
		restored.Outcome, err = ledger.Apply(ctx, st, of.Taken, search, options.DataDir, options.Log)
		return err
	})
	if err != nil || storage == nil {
		return restored, err
	}
	return restored, storage.Confirm(ctx)
}

// settleIn takes out of a restored database what held only for the place and the time of its backup.
func (o Options) settleIn(ctx context.Context, tx *store.Tx, storageKey string) error {
	if err := o.saveStorage(ctx, tx, storageKey); err != nil {
		return err
	}
	if err := upkeep.ForgetProcesses(ctx, tx); err != nil {
		return err
	}
	if err := auth.EndAllSessions(ctx, tx); err != nil {
		return err
	}
	return saveImports(ctx, tx, o.Config.Imports)
}

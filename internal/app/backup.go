package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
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

// Restore fills an empty data folder or database from a backup. The files go where
// the options say, wherever they were before.
func Restore(ctx context.Context, options Options, in io.Reader, backupKey backup.Key) (backup.Summary, error) {
	imports, err := options.imports("")
	if err := cmp.Or(err, store.CheckEmpty(ctx, options.location())); err != nil {
		return backup.Summary{}, err
	}
	key := rand.Text()
	storage, err := options.claimStorage(ctx, key)
	if err != nil {
		return backup.Summary{}, err
	}
	at, err := options.places(storage, imports)
	if err != nil {
		return backup.Summary{}, err
	}
	summary, err := backup.Restore(ctx, in, backupKey, options.location(), at, func(tx *store.Tx) error {
		if err := options.saveStorage(ctx, tx, key); err != nil {
			return err
		}
		if err := upkeep.ForgetProcesses(ctx, tx); err != nil {
			return err
		}
		return saveImports(ctx, tx, options.Config.Imports)
	})
	if err != nil || storage == nil {
		return summary, err
	}
	return summary, storage.Confirm(ctx)
}

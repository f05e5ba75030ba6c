package ledger

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"

	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Queue keeps the ledger that lies beside the scheduled backups.
const Queue = "ledger"

// A Keeper writes one server's ledgers: one in the data folder, before an action is answered,
// and one beside the scheduled backups, for when that folder is lost.
type Keeper struct {
	store  *store.Store
	queues *queue.Queues
	log    *slog.Logger
	// backups is empty if none are scheduled.
	dataDir, backups string
}

// NewKeeper makes one, which from then on watches the store's audit trail.
func NewKeeper(st *store.Store, queues *queue.Queues, dataDir, backups string, log *slog.Logger) *Keeper {
	k := &Keeper{store: st, queues: queues, log: log, dataDir: dataDir, backups: backups}
	st.WatchAudit(k.note)
	queues.Handle(Queue, 1, k.writeBesideBackups)
	return k
}

func (k *Keeper) note(ctx context.Context, tx *store.Tx, audited []store.AuditEntry) error {
	entries := entriesAmong(audited)
	if entries == nil {
		return nil
	}
	tx.AfterCommit(func() { k.warnOf(ctx, appendTo(addressIn(k.dataDir, k.store), entries)) })
	// A command does not have the configuration, but the database knows whether backups are taken.
	if scheduled, err := tx.SettingValue(ctx, store.Backups); scheduled == "" {
		return err
	}
	return k.request(ctx, tx)
}

// warnOf only logs, since a revocation must work on a full disk too. The next start makes up for it.
func (k *Keeper) warnOf(ctx context.Context, err error) {
	if err != nil {
		k.log.WarnContext(ctx, "the ledger in the data folder was not written", "err", err)
	}
}

func (k *Keeper) request(ctx context.Context, tx *store.Tx) error {
	return k.queues.RequestBy(ctx, tx, Queue, queue.FixedID(Queue), store.Now())
}

// Schedule brings the ledgers up to date with what other machines, or a process that was killed, have done.
func (k *Keeper) Schedule(ctx context.Context) error {
	entries, err := entriesIn(ctx, k.store)
	if err != nil {
		return err
	}
	k.warnOf(ctx, complete(addressIn(k.dataDir, k.store), entries))
	if k.backups == "" {
		return nil
	}
	return k.store.InTx(ctx, func(tx *store.Tx) error { return k.request(ctx, tx) })
}

// writeBesideBackups keeps the entries that are there, since this database may be older than some of the backups.
func (k *Keeper) writeBesideBackups(ctx context.Context, _ *queue.Lease) error {
	if k.backups == "" {
		return nil
	}
	address := addressIn(k.backups, k.store)
	known, err := read(address)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err != nil && !isNew {
		return err
	}
	entries, err := entriesIn(ctx, k.store)
	lacking := without(entries, known)
	if err != nil || len(lacking) == 0 && !isNew {
		return err
	}
	return backup.Replace(address, format(append(known, lacking...)))
}

package ledger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/erasure"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Search says where a restore looks for ledgers. Each place is a folder, a bucket or a ledger itself.
type Search struct {
	// Named places must have one. Likely places may be empty, or lack it.
	Named, Likely []string
	// Former is the server's data folder. If no place has a ledger, it may have been renamed, as from hub to hub.old.
	Former string
}

// An Outcome is what a restore made of the ledgers.
type Outcome struct {
	// Found has the addresses of those that were read.
	Found []string
	// Redone has what was done again, oldest first.
	Redone []store.AuditEntry
}

// overlap allows for machines whose clocks differ. What the backup has from that time is known from its audit trail.
const overlap = time.Hour

// actor stands in the audit trail for whoever did it the first time.
const actor = "restore"

// Apply does again, on a restored database, what the ledgers say was done after its backup was taken.
// The data folder gets a ledger with all that they have.
func Apply(ctx context.Context, st *store.Store, taken time.Time, search Search, dataDir string, log *slog.Logger) (outcome Outcome, _ error) {
	all, found, err := search.read(ctx, st, log)
	if found == nil && err == nil {
		all, found, err = Search{Likely: namesakesOf(search.Former)}.read(ctx, st, log)
	}
	if found == nil || err != nil {
		return outcome, err
	}
	outcome.Found = found
	held, err := entriesIn(ctx, st)
	if err != nil {
		return outcome, err
	}
	later := slices.DeleteFunc(without(all, held), func(e entry) bool { return e.at.Before(taken.Add(-overlap)) })

	ctx, queues := auth.As(ctx, auth.Caller{Name: actor, Role: auth.Admin}), queue.New(st, log)
	err = st.InTx(ctx, func(tx *store.Tx) error {
		for _, e := range later {
			audited, err := e.redo(ctx, tx, queues)
			if audited != nil && err == nil {
				outcome.Redone = append(outcome.Redone, *audited)
				err = tx.AuditNow(ctx, *audited)
			}
			if err != nil {
				return fmt.Errorf("%s %s: %w", e.action, e.subject, err)
			}
		}
		return nil
	})
	if err != nil {
		return outcome, err
	}
	return outcome, complete(addressIn(dataDir, st), all)
}

func namesakesOf(folder string) (others []string) {
	siblings, _ := os.ReadDir(filepath.Dir(folder)) // this may be another machine
	for _, sibling := range siblings {
		if folder != "" && sibling.IsDir() && strings.Contains(sibling.Name(), filepath.Base(folder)) {
			others = append(others, filepath.Join(filepath.Dir(folder), sibling.Name()))
		}
	}
	return others
}

func (s Search) read(ctx context.Context, st *store.Store, log *slog.Logger) (all []entry, found []string, _ error) {
	for _, place := range slices.Concat(s.Named, s.Likely) {
		address := place
		if !strings.HasSuffix(place, extension) {
			address = addressIn(place, st)
		}
		if place == "" || slices.Contains(found, address) {
			continue
		}
		switch entries, err := read(address); {
		case err == nil:
			all, found = append(all, entries...), append(found, address)
		case slices.Contains(s.Named, place):
			return nil, nil, fmt.Errorf("the ledger cannot be read: %w", err)
		case !errors.Is(err, fs.ErrNotExist):
			log.WarnContext(ctx, "a ledger cannot be read", "err", err)
		}
	}
	return all, found, nil
}

// redo gives the entry for the audit trail, or nil if there was nothing to do.
func (e entry) redo(ctx context.Context, tx *store.Tx, queues *queue.Queues) (_ *store.AuditEntry, err error) {
	audited := &store.AuditEntry{CreatedAt: e.at, Actor: actor, Action: e.action, Detail: string(e.role)}
	if e.subject != uuid.Nil {
		audited.SubjectID = &e.subject
	}
	var isDone bool
	if slices.Contains(erasure.Actions, e.action) {
		isDone, err = erasure.Redo(ctx, tx, queues, e.action, e.subject)
	} else {
		audited.Subject, err = auth.Revocation{Action: e.action, Subject: e.subject, Role: e.role}.Redo(ctx, tx)
		isDone = audited.Subject != ""
	}
	if !isDone {
		return nil, err
	}
	return audited, err
}

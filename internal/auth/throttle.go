package auth

import (
	"context"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/guess"
	"github.com/shelfwire/shelfwire/ent/receipt"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Failed sign-ins allowed in a minute. An address gets more, since a library's staff share one.
const (
	failuresPerName    = 10
	failuresPerAddress = 60
	throttleWindow     = time.Minute
)

// Allowed to each user in a quarter of an hour.
const (
	wrongCodes = 5
	resetLinks = 3
	slowWindow = 15 * time.Minute
)

// Past its failures, an address's BNF passwords are checked this far apart. The longest
// wait is within the 30 seconds that Drupal gives a request.
const (
	checkInterval = time.Second
	longestWait   = 20 * time.Second
)

// A counter names what wrong passwords are counted for. The counts are in the
// database, so that several servers allow no more guesses than one.
type counter struct {
	id     string
	window time.Duration
}

func counterFor(kind, value string) counter {
	return counter{hashSecret(kind + " " + value), throttleWindow}
}

// slowCounterFor is for what is quickly guessed, or a nuisance.
func slowCounterFor(kind, value string) counter {
	return counter{hashSecret(kind + " " + value), slowWindow}
}

// failures gives a counter's count in its present window.
func (a *Accounts) failures(ctx context.Context, r *store.Reader, c counter) (int, error) {
	row, err := r.Guess.Query().Where(guess.ID(c.id), guess.ExpiresAtGT(a.store.Now())).Only(ctx)
	if err != nil {
		return 0, ent.MaskNotFound(err)
	}
	return row.Failures, nil
}

// count adds to a counter and gives its row, which stays locked until the write ends.
func (a *Accounts) count(ctx context.Context, w *store.Reader, c counter, failures int) (*ent.Guess, error) {
	now := a.store.Now()
	if _, err := w.Guess.Delete().Where(guess.ID(c.id), guess.ExpiresAtLTE(now)).Exec(ctx); err != nil {
		return nil, err
	}
	err := w.Upsert(ctx, guess.Table,
		store.Key(guess.FieldID, c.id), store.Add(guess.FieldFailures, failures),
		store.Initial(guess.FieldExpiresAt, now.Add(c.window)), store.Initial(guess.FieldNextCheck, now),
	)
	if err != nil {
		return nil, err
	}
	return w.Guess.Get(ctx, c.id)
}

// beginAttempt counts a person's attempt as failed before it is checked, so that parallel
// ones count too. A success takes it back with countAttempt and -1.
func (a *Accounts) beginAttempt(ctx context.Context, name string) error {
	return a.store.WriteAside(ctx, func(w *store.Reader) error { return a.countAttempt(ctx, w, name, 1) })
}

func (a *Accounts) countAttempt(ctx context.Context, w *store.Reader, name string, failures int) error {
	byAddress, err := a.count(ctx, w, counterFor("address", visitorIn(ctx).address), failures)
	if err != nil {
		return err
	}
	byName, err := a.count(ctx, w, counterFor("name", store.Fold(name)), failures)
	if err != nil {
		return err
	}
	if byName.Failures > failuresPerName || byAddress.Failures > failuresPerAddress {
		return errTooManyAttempts
	}
	return nil
}

// awaitCheck waits for a counter's next turn to have a password checked, unless too many wait already.
func (a *Accounts) awaitCheck(ctx context.Context, c counter) error {
	var wait time.Duration
	err := a.store.WriteAside(ctx, func(w *store.Reader) error {
		row, err := a.count(ctx, w, c, 0)
		if err != nil {
			return err
		}
		now := a.store.Now()
		wait = max(row.NextCheck.Sub(now), 0)
		if wait > longestWait {
			return errTooManyAttempts
		}
		return w.Guess.UpdateOne(row).SetNextCheck(now.Add(wait + checkInterval)).Exec(ctx)
	})
	if err != nil {
		return err
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// ForgetExpired removes the sessions, links, receipts and counts of wrong passwords whose time is up.
// A token stays, so that people can see why their program has stopped.
func (a *Accounts) ForgetExpired(ctx context.Context) error {
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		if _, err := tx.Credential.Delete().Where(credential.ExpiresAtLT(store.Now()), credential.KindNEQ(credential.KindToken)).Exec(ctx); err != nil {
			return err
		}
		if _, err := tx.Receipt.Delete().Where(receipt.ExpiresAtLT(store.Now())).Exec(ctx); err != nil {
			return err
		}
		_, err := tx.Guess.Delete().Where(guess.ExpiresAtLT(a.store.Now())).Exec(ctx)
		return err
	})
}

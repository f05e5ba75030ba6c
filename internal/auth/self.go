package auth

import (
	"context"
	"strings"

	"golang.org/x/text/language"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

var errNoOwnPassword = fault.New(fault.Forbidden, "This account signs in without a password.")

// self gives the user who has signed in. A token cannot stand in, or it could outgrow its limits.
func (a *Accounts) self(ctx context.Context) (*ent.User, error) {
	caller := From(ctx)
	switch {
	case caller.Role == Anonymous:
		return nil, fault.New(fault.Unauthenticated, "Sign in first.")
	case caller.SessionID == nil:
		return nil, fault.New(fault.Forbidden, "Only a person who has signed in has an account; a token has none.")
	}
	return store.View(ctx, a.store, func(r *store.Reader) (*ent.User, error) { return r.User.Get(ctx, *caller.UserID) })
}

// confirmedSelf is self for a change that someone at an unattended browser must not make.
func (a *Accounts) confirmedSelf(ctx context.Context, password string) (*ent.User, error) {
	row, err := a.self(ctx)
	if err != nil || !a.asksPassword(row) {
		return row, err
	}
	if err := a.beginAttempt(ctx, row.Name); err != nil {
		return nil, err
	}
	if !passwordMatches(row.PasswordHash, password) {
		return nil, fault.New(fault.BadInput, "Your present password is wrong.")
	}
	return row, a.store.WriteAside(ctx, func(w *store.Reader) error { return a.countAttempt(ctx, w, row.Name, -1) })
}

func (a *Accounts) asksPassword(row *ent.User) bool {
	return a.TakesPasswords() && row.PasswordHash != ""
}

// An Account is a user as they see themselves.
type Account struct {
	*User
	// MayHavePassword is false if passwords are off, or the user signs in through the provider.
	MayHavePassword bool
	// AsksPassword is set if changes need the present password.
	AsksPassword bool
	// RecoveryCodes counts those that are left.
	RecoveryCodes int
}

// Account gives the caller's.
func (a *Accounts) Account(ctx context.Context) (*Account, error) {
	row, err := a.self(ctx)
	if err != nil {
		return nil, err
	}
	codes, err := store.View(ctx, a.store, func(r *store.Reader) (int, error) {
		return r.Credential.Query().Where(credential.UserID(row.ID), credential.KindEQ(credential.KindRecoveryCode)).Count(ctx)
	})
	return &Account{User: userOf(row), MayHavePassword: a.TakesPasswords() && row.ProviderID == nil, AsksPassword: a.asksPassword(row), RecoveryCodes: codes}, err
}

// ChangePassword gives the caller a new one, and ends their other sessions.
func (a *Accounts) ChangePassword(ctx context.Context, present, password string) error {
	row, err := a.confirmedSelf(ctx, present)
	if err != nil {
		return err
	}
	if !a.TakesPasswords() || row.ProviderID != nil {
		return errNoOwnPassword
	}
	hash, err := hashPassword(password, row.Name)
	if err != nil {
		return err
	}
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		if _, err := otherSessions(ctx, tx).Exec(ctx); err != nil {
			return err
		}
		Audit(ctx, tx, "user.password_changed", row.ID, row.Name)
		return tx.User.UpdateOne(row).SetPasswordHash(hash).Exec(ctx)
	})
}

// ChangeEmail gives the caller another address, or with "" none. It needs the password, since a forgotten one is reset by mail.
func (a *Accounts) ChangeEmail(ctx context.Context, present, email string) error {
	row, err := a.confirmedSelf(ctx, present)
	if err != nil {
		return err
	}
	return a.store.InTx(ctx, func(tx *store.Tx) error { return setEmail(ctx, tx, row, email) })
}

// ChangeLanguage saves the tag of the caller's language. Empty follows the browser.
func (a *Accounts) ChangeLanguage(ctx context.Context, tag string) error {
	row, err := a.self(ctx)
	if err != nil {
		return err
	}
	if _, err := language.Parse(tag); tag != "" && (err != nil || len(tag) > len("zh-Hant-TW")) {
		return fault.New(fault.BadInput, "%.40q is not a language such as da or en.", tag)
	}
	return a.store.WriteAside(ctx, func(w *store.Reader) error { return w.User.UpdateOne(row).SetLanguage(strings.ToLower(tag)).Exec(ctx) })
}

package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"sync"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/user"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// MinPasswordLength is in characters.
const MinPasswordLength = 10

var (
	errDeadLink        = fault.New(fault.NotFound, "This link has been used or has expired. Ask for a new one.")
	errWrongPassword   = fault.New(fault.Unauthenticated, "The name or the password is wrong.")
	errSlowedDown      = fault.New(fault.LimitExceeded, "The name or the password is wrong, as many from this address have been. They are now checked a second apart.")
	errTooManyAttempts = fault.New(fault.LimitExceeded, "There have been too many attempts to sign in. Wait a minute and try again.")
)

func hashPassword(password string) (string, error) {
	const bcryptLimit = 72
	if utf8.RuneCountInString(password) < MinPasswordLength || len(password) > bcryptLimit {
		return "", fault.New(fault.BadInput, "Choose a password of %d to %d characters.", MinPasswordLength, bcryptLimit)
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
	return string(hash), err
}

// decoyHash makes an unknown name take as long to refuse as a wrong password.
var decoyHash = sync.OnceValue(func() string {
	hash, _ := hashPassword(rand.Text())
	return hash
})

// SignIn checks a password and returns the secret of a new session.
// Failures are limited for each name and for each client address.
func (a *Accounts) SignIn(ctx context.Context, name, password, clientAddress string) (string, error) {
	if err := a.beginAttempt(ctx, name, clientAddress); err != nil {
		return "", err
	}
	row, err := store.View(ctx, a.store, func(r *store.Reader) (*ent.User, error) {
		return r.User.Query().Where(user.FoldedName(store.Fold(name)), user.PasswordHashNEQ("")).Only(ctx)
	})
	if ent.IsNotFound(err) {
		row = &ent.User{PasswordHash: decoyHash()}
	} else if err != nil {
		return "", err
	}
	if bcrypt.CompareHashAndPassword([]byte(row.PasswordHash), []byte(password)) != nil {
		return "", errWrongPassword
	}
	var secret string
	err = a.store.WriteAside(ctx, func(w *store.Reader) (err error) {
		if err := a.countAttempt(ctx, w, name, clientAddress, -1); err != nil {
			return err
		}
		secret, err = startSession(ctx, w, row)
		return err
	})
	return secret, err
}

// SignOut ends the session with that secret, if there is one.
func (a *Accounts) SignOut(ctx context.Context, secret string) error {
	return a.store.WriteAside(ctx, func(w *store.Reader) error {
		_, err := w.Credential.Delete().Where(credential.Hash(hashSecret(secret)), credential.KindEQ(credential.KindSession)).Exec(ctx)
		return err
	})
}

func startSession(ctx context.Context, w *store.Reader, row *ent.User) (string, error) {
	secret, _, err := issue(ctx, w.Credential.Create().SetUser(row), credential.KindSession, SessionLifetime)
	return secret, err
}

// LinkUser gives the user whom a sign-in link is for, without using it up.
func (a *Accounts) LinkUser(ctx context.Context, code string) (*User, error) {
	link, err := a.peek(ctx, code, credential.KindSignInLink)
	if err != nil {
		return nil, err
	}
	return userOf(link.Edges.User), nil
}

// SignInByLink uses up a link and returns the secret of a new session. If password
// is empty the user has none, and needs a new link when the session ends.
func (a *Accounts) SignInByLink(ctx context.Context, code, password string) (string, error) {
	return a.redeemLink(ctx, code, credential.KindSignInLink, password, func(tx *store.Tx, link *ent.Credential, hash string) (*ent.User, error) {
		return tx.User.UpdateOne(link.Edges.User).SetPasswordHash(hash).Save(ctx)
	})
}

// SetupLink gives the link that creates the first administrator, or "" if there is one.
// Each server that starts prints its own, and all of them work until one is used.
func (a *Accounts) SetupLink(ctx context.Context) (link string, err error) {
	err = a.store.WriteAside(ctx, func(w *store.Reader) error {
		if exists, err := hasAdmin(ctx, w); exists || err != nil {
			return err
		}
		code, _, err := issue(ctx, w.Credential.Create(), credential.KindSetupLink, linkLifetime)
		link = a.publicURL + "/setup/" + code
		return err
	})
	return link, err
}

func hasAdmin(ctx context.Context, r *store.Reader) (bool, error) {
	return r.User.Query().Where(user.Role(string(Admin))).Exist(ctx)
}

// CheckSetupCode fails unless code is that of a setup link.
func (a *Accounts) CheckSetupCode(ctx context.Context, code string) error {
	_, err := a.peek(ctx, code, credential.KindSetupLink)
	return err
}

// SetUp uses up the setup link to create the first administrator, and returns the
// secret of a new session.
func (a *Accounts) SetUp(ctx context.Context, code, name, password string) (string, error) {
	if password == "" {
		return "", fault.New(fault.BadInput, "Choose a password.")
	}
	if err := checkName(name); err != nil {
		return "", err
	}
	return a.redeemLink(ctx, code, credential.KindSetupLink, password, func(tx *store.Tx, _ *ent.Credential, hash string) (*ent.User, error) {
		if exists, err := hasAdmin(ctx, &tx.Reader); exists || err != nil {
			return nil, cmp.Or(err, errDeadLink)
		}
		return createUser(ctx, tx, name, Admin, hash)
	})
}

func (a *Accounts) peek(ctx context.Context, code string, kind credential.Kind) (*ent.Credential, error) {
	link, err := store.View(ctx, a.store, func(r *store.Reader) (*ent.Credential, error) { return find(ctx, r, code, kind) })
	if link == nil {
		return nil, cmp.Or(err, errDeadLink)
	}
	return link, nil
}

func (a *Accounts) redeemLink(ctx context.Context, code string, kind credential.Kind, password string,
	saveUser func(tx *store.Tx, link *ent.Credential, passwordHash string) (*ent.User, error),
) (string, error) {
	link, err := a.peek(ctx, code, kind)
	var hash string
	if err == nil && password != "" {
		hash, err = hashPassword(password)
	}
	if err != nil {
		return "", err
	}
	return store.Update(ctx, a.store, func(tx *store.Tx) (string, error) {
		if err := tx.Credential.DeleteOne(link).Exec(ctx); err != nil {
			return "", cmp.Or(ent.MaskNotFound(err), errDeadLink)
		}
		row, err := saveUser(tx, link, hash)
		if err != nil {
			return "", err
		}
		Audit(As(ctx, Caller{Name: row.Name}), tx, "user.link_used", row.ID, row.Name)
		return startSession(ctx, &tx.Reader, row)
	})
}

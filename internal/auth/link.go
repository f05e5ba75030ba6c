package auth

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/user"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

var errDeadLink = fault.New(fault.NotFound, "This link has been used or has expired. Ask for a new one.")

// A UserLink is a one-time link with which a user signs in and chooses a password.
type UserLink struct {
	User *User
	URL  string
	// Mailed is set once the link has been sent to the user's address.
	Mailed bool
}

func (a *Accounts) linkFor(ctx context.Context, w *store.Reader, row *ent.User, kind credential.Kind, lifetime time.Duration) (UserLink, error) {
	code, _, err := issue(ctx, w.Credential.Create().SetUser(row), kind, lifetime)
	return UserLink{User: userOf(row), URL: a.publicURL + "/sign-in/" + code}, err
}

// A PasswordNeed says whether a link asks for a password.
type PasswordNeed int

// The needs.
const (
	NoPassword PasswordNeed = iota
	OptionalPassword
	RequiredPassword
)

func (a *Accounts) needOf(link *ent.Credential) PasswordNeed {
	switch {
	case !a.TakesPasswords(), link.Edges.User != nil && link.Edges.User.ProviderID != nil:
		return NoPassword
	case link.Kind == credential.KindSignInLink:
		return OptionalPassword
	}
	return RequiredPassword
}

// LinkUser gives the user whom a link is for, without using it up.
func (a *Accounts) LinkUser(ctx context.Context, code string) (*User, PasswordNeed, error) {
	link, err := a.peek(ctx, code, credential.KindSignInLink, credential.KindResetLink)
	if err != nil {
		return nil, NoPassword, err
	}
	return userOf(link.Edges.User), a.needOf(link), nil
}

// SignInByLink uses up a link. If password is empty the user has none, and needs a new link when the session ends.
func (a *Accounts) SignInByLink(ctx context.Context, code, password string) (Admission, error) {
	link, err := a.peek(ctx, code, credential.KindSignInLink, credential.KindResetLink)
	if err != nil {
		return Admission{}, err
	}
	return a.redeem(ctx, link, link.Edges.User.Name, password, func(tx *store.Tx, hash string) (*ent.User, error) {
		// Whoever knew the old password is shut out.
		others := credential.KindNotIn(credential.KindToken, credential.KindRecoveryCode)
		if _, err := tx.Credential.Delete().Where(credential.UserID(*link.UserID), others).Exec(ctx); err != nil {
			return nil, err
		}
		return tx.User.UpdateOne(link.Edges.User).SetPasswordHash(hash).Save(ctx)
	})
}

// AdmitResetRequest counts a request for ResetLinks against its address. It is the same whoever is asked for.
func (a *Accounts) AdmitResetRequest(ctx context.Context) error {
	if !a.TakesPasswords() {
		return errNoPasswords
	}
	return a.store.WriteAside(ctx, func(w *store.Reader) error {
		row, err := a.count(ctx, w, counterFor("reset from", visitorIn(ctx).address), 1)
		if err == nil && row.Failures > failuresPerName {
			return errTooManyAttempts
		}
		return err
	})
}

// ResetLinks makes links for those with a name or an email address who have forgotten their password.
// They are for mailing, and the caller must learn nothing of them, not even how long this took.
// The old password works until a link is used, and a second factor is still asked for.
func (a *Accounts) ResetLinks(ctx context.Context, nameOrEmail string) (links []UserLink, err error) {
	isNamed := user.Or(user.FoldedName(store.Fold(nameOrEmail)), user.EmailEqualFold(strings.TrimSpace(nameOrEmail)))
	err = a.store.WriteAside(ctx, func(w *store.Reader) error {
		rows, err := w.User.Query().Where(isNamed, user.EmailNEQ(""), user.ProviderIDIsNil()).All(ctx)
		if err != nil {
			return err
		}
		for _, row := range rows {
			sent, err := a.count(ctx, w, slowCounterFor("reset of", row.ID.String()), 1)
			if err != nil {
				return err
			}
			if sent.Failures > resetLinks {
				continue
			}
			link, err := a.linkFor(ctx, w, row, credential.KindResetLink, resetLifetime)
			if err != nil {
				return err
			}
			links = append(links, link)
			if err := auditAccess(As(ctx, Caller{}), w, "user.reset_requested", row.ID, row.Name, ""); err != nil {
				return err
			}
		}
		return nil
	})
	return links, err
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
	link, err := a.peek(ctx, code, credential.KindSetupLink)
	if err := cmp.Or(checkName(name), err); err != nil {
		return "", err
	}
	admission, err := a.redeem(ctx, link, name, password, func(tx *store.Tx, hash string) (*ent.User, error) {
		if exists, err := hasAdmin(ctx, &tx.Reader); exists || err != nil {
			return nil, cmp.Or(err, errDeadLink)
		}
		return createUser(ctx, tx, tx.User.Create().SetPasswordHash(hash), name, Admin)
	})
	return admission.Session, err
}

func (a *Accounts) redeem(ctx context.Context, link *ent.Credential, name, password string,
	saveUser func(tx *store.Tx, passwordHash string) (*ent.User, error),
) (_ Admission, err error) {
	var hash string
	switch need := a.needOf(link); {
	case need == NoPassword && password != "":
		err = errNoOwnPassword
	case need == RequiredPassword && password == "":
		err = fault.New(fault.BadInput, "Choose a password.")
	case password != "":
		hash, err = hashPassword(password, name)
	}
	if err != nil {
		return Admission{}, err
	}
	return store.Update(ctx, a.store, func(tx *store.Tx) (Admission, error) {
		if err := tx.Credential.DeleteOne(link).Exec(ctx); err != nil {
			return Admission{}, cmp.Or(ent.MaskNotFound(err), errDeadLink)
		}
		row, err := saveUser(tx, hash)
		if err != nil {
			return Admission{}, err
		}
		if err := tx.AuditNow(ctx, accessEntryOf(As(ctx, Caller{Name: row.Name}), "user.link_used", row.ID, row.Name, "")); err != nil {
			return Admission{}, err
		}
		return admit(ctx, &tx.Reader, row, byLink)
	})
}

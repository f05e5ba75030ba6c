package auth

import (
	"cmp"
	"context"
	"net/url"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/user"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

var errNoGroup = fault.New(fault.Forbidden, "Your organisation has not put you in a group that may use this server.")

// BeginConnecting is BeginProviderSignIn for a user who is signed in, and will sign in through the provider from now on.
func (a *Accounts) BeginConnecting(ctx context.Context, password string) (address string, flow Flow, _ error) {
	row, err := a.confirmedSelf(ctx, password)
	if err != nil {
		return "", "", err
	}
	address, flow, err = a.BeginProviderSignIn(ctx)
	if err != nil {
		return "", "", err
	}
	_, err = a.Once(ctx, flow.derive("connect"), func(context.Context) ([]byte, error) { return row.ID[:], nil })
	return address, flow, err
}

// FinishProviderSignIn takes the query with which the provider sent the browser back, and returns
// the secret of a new session. It makes the user at the first sign-in, and sets the role at each.
func (a *Accounts) FinishProviderSignIn(ctx context.Context, flow Flow, answer url.Values) (string, error) {
	who, err := a.provider.identify(ctx, flow, answer)
	if err != nil {
		return "", err
	}
	if who.role == Anonymous {
		return "", cmp.Or[error](a.refuse(ctx, who), errNoGroup)
	}
	connecting, err := a.Receipt(ctx, flow.derive("connect"))
	if err != nil {
		return "", err
	}
	return store.Update(ctx, a.store, func(tx *store.Tx) (string, error) {
		row, err := tx.User.Query().Where(user.ProviderID(who.id)).Only(ctx)
		switch {
		case ent.IsNotFound(err):
			row, err = connect(ctx, tx, who, connecting)
		case err == nil && connecting != nil && row.ID != uuid.UUID(connecting):
			err = fault.New(fault.Conflict, "That account at your organisation belongs to the user %s here.", row.Name)
		}
		if err != nil {
			return "", err
		}
		if row, err = a.follow(ctx, tx, row, who); err != nil {
			return "", err
		}
		if err := saveGrant(ctx, &tx.Reader, row.ID, grant{RefreshToken: who.refreshToken, Confirmed: store.Now()}); err != nil {
			return "", err
		}
		return startSession(ctx, &tx.Reader, row, byProvider)
	})
}

// refuse notes the sign-in of someone whom the provider gives no role, and shuts them out if they had one.
func (a *Accounts) refuse(ctx context.Context, who identity) error {
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		row, err := tx.User.Query().Where(user.ProviderID(who.id)).Only(ctx)
		switch {
		case ent.IsNotFound(err):
			row, err = &ent.User{Name: who.name}, nil
		case err == nil:
			err = a.shutOut(ctx, tx, row)
		}
		if err != nil {
			return err
		}
		return auditAccess(As(ctx, Caller{}), &tx.Reader, "sign_in.failed", row.ID, row.Name, byProvider)
	})
}

// shutOut ends the sessions and tokens of someone whom the provider no longer gives a role.
func (a *Accounts) shutOut(ctx context.Context, tx *store.Tx, row *ent.User) error {
	Audit(As(ctx, Caller{Name: a.ProviderLabel()}), tx, "user.shut_out", row.ID, row.Name)
	return removeCredentials(ctx, tx, row)
}

// connect gives an identity that is new here its user. From then on the provider is that user's only way in.
func connect(ctx context.Context, tx *store.Tx, who identity, connecting []byte) (*ent.User, error) {
	began := store.Now()
	row, err := claimedUser(ctx, tx, who, connecting)
	if err != nil {
		return nil, err
	}
	if _, err := tx.Credential.Delete().Where(credential.UserID(row.ID), credential.KindNEQ(credential.KindToken)).Exec(ctx); err != nil {
		return nil, err
	}
	if err := removeSecondFactor(ctx, tx, row); err != nil {
		return nil, err
	}
	var firstRole string
	if isNew := !row.CreatedAt.Before(began); isNew {
		firstRole = row.Role
	}
	AuditDetail(As(ctx, Caller{Name: row.Name}), tx, "user.connected", row.ID, row.Name, firstRole)
	return tx.User.UpdateOne(row).SetProviderID(who.id).SetPasswordHash("").Save(ctx)
}

// claimedUser is the one who asked to connect, or was invited at the address and has never been here, or else a new one.
// A name alone proves nothing, and nor does an address that a user has typed.
func claimedUser(ctx context.Context, tx *store.Tx, who identity, connecting []byte) (*ent.User, error) {
	if connecting != nil {
		row, err := tx.User.Get(ctx, uuid.UUID(connecting))
		return row, orNotFound(err, "There is no such user.")
	}
	if who.verified && who.email != "" {
		row, err := tx.User.Query().Where(user.EmailEqualFold(who.email), user.SignedInAtIsNil(), user.PasswordHash(""), user.ProviderIDIsNil()).
			Order(user.ByCreatedAt()).First(ctx)
		if !ent.IsNotFound(err) {
			return row, err
		}
	}
	if err := checkName(who.name); err != nil {
		return nil, err
	}
	row, err := createUser(ctx, tx, tx.User.Create().SetPasswordHash(""), who.name, who.role)
	if fault.CodeOf(err) == fault.Conflict {
		return nil, fault.New(fault.Conflict, "There is already a user named %q here. If that is you, sign in with your password or an administrator's link, and connect the two under Account.", who.name)
	}
	return row, err
}

// follow takes the role and the address from the provider.
func (a *Accounts) follow(ctx context.Context, tx *store.Tx, row *ent.User, who identity) (*ent.User, error) {
	ctx = As(ctx, Caller{Name: a.ProviderLabel()})
	if checkEmail(who.email) == nil && who.email != "" {
		if err := setEmail(ctx, tx, row, who.email); err != nil {
			return nil, err
		}
	}
	return setRole(ctx, tx, row, who.role)
}

package auth

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/user"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A User is a person who can sign in.
type User struct {
	ID        uuid.UUID
	Name      string
	Role      Role
	CreatedAt time.Time
	// Email may be empty, and Language is for someone who has chosen one.
	Email, Language string
	// HasPassword is false for someone who has been invited, or who signs in by links or through the provider.
	HasPassword, HasSecondFactor, ViaProvider bool
	// SignedInAt is nil if no sign-in is known.
	SignedInAt *time.Time
}

func userOf(row *ent.User) *User {
	return &User{
		ID: row.ID, Name: row.Name, Role: Role(row.Role), CreatedAt: row.CreatedAt, Email: row.Email, Language: row.Language,
		HasPassword: row.PasswordHash != "", HasSecondFactor: hasSecondFactor(row), ViaProvider: row.ProviderID != nil, SignedInAt: row.SignedInAt,
	}
}

// Users lists the users by name.
func (a *Accounts) Users(ctx context.Context) ([]*User, error) {
	return list(ctx, a, userOf, func(r *store.Reader) ([]*ent.User, error) {
		return r.User.Query().Order(user.ByFoldedName()).All(ctx)
	})
}

// InviteUser makes a user who has no password yet. email may be empty.
func (a *Accounts) InviteUser(ctx context.Context, name string, role Role, email string) (link UserLink, err error) {
	email = strings.TrimSpace(email)
	err = a.manage(ctx, cmp.Or(checkName(name), checkUserRole(role), checkEmail(email)), func(tx *store.Tx) error {
		row, err := createUser(ctx, tx, tx.User.Create().SetPasswordHash("").SetEmail(email), name, role)
		if err != nil {
			return err
		}
		AuditDetail(ctx, tx, "user.invited", row.ID, row.Name, row.Role)
		link, err = a.linkFor(ctx, &tx.Reader, row, credential.KindSignInLink, linkLifetime)
		return err
	})
	return link, err
}

// manageUser runs a write on a user for an administrator.
func (a *Accounts) manageUser(ctx context.Context, id uuid.UUID, inputErr error, write func(*store.Tx, *ent.User) error) error {
	return a.manage(ctx, inputErr, func(tx *store.Tx) error {
		row, err := tx.User.Get(ctx, id)
		if err != nil {
			return orNotFound(err, "There is no such user.")
		}
		return write(tx, row)
	})
}

// ResetUser takes away a user's password, second factor, sessions, own tokens and earlier links.
// It gives a new link, which works even if passwords are off or the provider is down.
func (a *Accounts) ResetUser(ctx context.Context, id uuid.UUID) (link UserLink, err error) {
	err = a.manageUser(ctx, id, nil, func(tx *store.Tx, row *ent.User) error {
		row, err := reset(ctx, tx, row)
		if err != nil {
			return err
		}
		Audit(ctx, tx, "user.reset", id, row.Name)
		link, err = a.linkFor(ctx, &tx.Reader, row, credential.KindSignInLink, linkLifetime)
		return err
	})
	return link, err
}

func reset(ctx context.Context, tx *store.Tx, row *ent.User) (*ent.User, error) {
	if err := removeCredentials(ctx, tx, row); err != nil {
		return nil, err
	}
	return tx.User.UpdateOne(row).SetPasswordHash("").SetTotpSecret("").SetTotpStep(0).Save(ctx)
}

// removeCredentials takes away a user's sessions, own tokens, links and codes, and forgets the provider's refresh token.
func removeCredentials(ctx context.Context, tx *store.Tx, row *ent.User) error {
	if _, err := tx.Credential.Delete().Where(credential.UserID(row.ID)).Exec(ctx); err != nil || row.ProviderID == nil {
		return err
	}
	return saveGrant(ctx, &tx.Reader, row.ID, grant{})
}

// SetUserRole changes a user's role, in sessions that are open too.
func (a *Accounts) SetUserRole(ctx context.Context, id uuid.UUID, role Role) (changed *User, err error) {
	err = a.manageUser(ctx, id, checkUserRole(role), func(tx *store.Tx, row *ent.User) error {
		if role != Admin {
			if err := keepAnAdmin(ctx, tx, id); err != nil {
				return err
			}
		}
		row, err := setRole(ctx, tx, row, role)
		if err == nil {
			changed = userOf(row)
		}
		return err
	})
	return changed, err
}

// setRole also revokes the user's own tokens that could do more than the new role.
func setRole(ctx context.Context, tx *store.Tx, row *ent.User, role Role) (*ent.User, error) {
	if row.Role == string(role) {
		return row, nil
	}
	tokens, err := tokensWhere(ctx, &tx.Reader, credential.UserID(row.ID))
	if err != nil {
		return nil, err
	}
	for _, token := range tokens {
		if slices.Contains(role.Within(), token.Role) {
			continue
		}
		if err := revoke(ctx, tx, credential.ID(token.ID)); err != nil {
			return nil, err
		}
	}
	AuditDetail(ctx, tx, "user.role_set", row.ID, row.Name, string(role))
	return tx.User.UpdateOne(row).SetRole(string(role)).Save(ctx)
}

// SetUserEmail gives a user another address, or with "" none.
func (a *Accounts) SetUserEmail(ctx context.Context, id uuid.UUID, email string) error {
	return a.manageUser(ctx, id, nil, func(tx *store.Tx, row *ent.User) error { return setEmail(ctx, tx, row, email) })
}

// setEmail also voids the reset links that went to the old address.
func setEmail(ctx context.Context, tx *store.Tx, row *ent.User, email string) error {
	email = strings.TrimSpace(email)
	if err := checkEmail(email); err != nil || email == row.Email {
		return err
	}
	if _, err := tx.Credential.Delete().Where(credential.UserID(row.ID), credential.KindEQ(credential.KindResetLink)).Exec(ctx); err != nil {
		return err
	}
	Audit(ctx, tx, "user.email_changed", row.ID, row.Name)
	return tx.User.UpdateOne(row).SetEmail(email).Exec(ctx)
}

func checkEmail(email string) error {
	if email == "" {
		return nil
	}
	if strings.ContainsAny(email, " <") {
		return fault.New(fault.BadInput, "Give the email address alone, without a name.")
	}
	return fault.Input(mail.CheckAddress(email))
}

// DeleteUser removes a user, with their sessions and own tokens. Revisions and the audit trail keep the name.
func (a *Accounts) DeleteUser(ctx context.Context, id uuid.UUID) error {
	return a.manageUser(ctx, id, nil, func(tx *store.Tx, row *ent.User) error {
		if err := keepAnAdmin(ctx, tx, id); err != nil {
			return err
		}
		Audit(ctx, tx, store.UserDeleted, id, row.Name)
		return deleteUser(ctx, tx, row)
	})
}

func deleteUser(ctx context.Context, tx *store.Tx, row *ent.User) error {
	if err := removeCredentials(ctx, tx, row); err != nil {
		return err
	}
	return tx.User.DeleteOne(row).Exec(ctx)
}

func keepAnAdmin(ctx context.Context, tx *store.Tx, leaving uuid.UUID) error {
	admins, err := tx.User.Query().Where(user.Role(string(Admin))).Limit(2).IDs(ctx)
	if err == nil && len(admins) == 1 && admins[0] == leaving {
		return fault.New(fault.Conflict, "This is the only administrator. Make another one first.")
	}
	return err
}

func checkUserRole(role Role) error {
	if role == Site {
		return fault.New(fault.BadInput, "The site role is for servers. Choose reader, contributor, editor or admin.")
	}
	return nil
}

func createUser(ctx context.Context, tx *store.Tx, create *ent.UserCreate, name string, role Role) (*ent.User, error) {
	if role == Admin {
		if _, err := tx.Credential.Delete().Where(credential.KindEQ(credential.KindSetupLink)).Exec(ctx); err != nil {
			return nil, err
		}
	}
	row, err := create.SetName(strings.TrimSpace(name)).SetFoldedName(store.Fold(name)).SetRole(string(role)).Save(ctx)
	if ent.IsConstraintError(err) {
		return nil, fault.New(fault.Conflict, "There is already a user named %q.", name)
	}
	return row, err
}

package auth

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/user"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A User is a person who can sign in.
type User struct {
	ID        uuid.UUID
	Name      string
	Role      Role
	CreatedAt time.Time
	// HasPassword is false for someone who has been invited, or who signs in by links alone.
	HasPassword bool
}

func userOf(row *ent.User) *User {
	return &User{ID: row.ID, Name: row.Name, Role: Role(row.Role), CreatedAt: row.CreatedAt, HasPassword: row.PasswordHash != ""}
}

// A UserLink is a one-time link with which a user signs in and chooses a password.
type UserLink struct {
	User *User
	URL  string
}

// Users lists the users by name.
func (a *Accounts) Users(ctx context.Context) ([]*User, error) {
	return list(ctx, a, userOf, func(r *store.Reader) ([]*ent.User, error) {
		return r.User.Query().Order(user.ByFoldedName()).All(ctx)
	})
}

// InviteUser makes a user who has no password yet.
func (a *Accounts) InviteUser(ctx context.Context, name string, role Role) (link UserLink, err error) {
	err = a.manage(ctx, cmp.Or(checkName(name), checkUserRole(role)), func(tx *store.Tx) error {
		row, err := createUser(ctx, tx, name, role, "")
		if err == nil {
			Audit(ctx, tx, "user.invited", row.ID, row.Name+" ("+row.Role+")")
			link, err = a.linkFor(ctx, tx, row)
		}
		return err
	})
	return link, err
}

// ResetUser takes away a user's password, sessions and earlier links, and gives a new link.
func (a *Accounts) ResetUser(ctx context.Context, id uuid.UUID) (link UserLink, err error) {
	err = a.manage(ctx, nil, func(tx *store.Tx) error {
		row, err := tx.User.UpdateOneID(id).SetPasswordHash("").Save(ctx)
		if err != nil {
			return orNotFound(err, "There is no such user.")
		}
		if _, err := tx.Credential.Delete().Where(credential.UserID(id)).Exec(ctx); err != nil {
			return err
		}
		Audit(ctx, tx, "user.reset", id, row.Name)
		link, err = a.linkFor(ctx, tx, row)
		return err
	})
	return link, err
}

// SetUserRole changes a user's role, in sessions that are open too.
func (a *Accounts) SetUserRole(ctx context.Context, id uuid.UUID, role Role) (changed *User, err error) {
	err = a.manage(ctx, checkUserRole(role), func(tx *store.Tx) error {
		if role != Admin {
			if err := keepAnAdmin(ctx, tx, id); err != nil {
				return err
			}
		}
		row, err := tx.User.UpdateOneID(id).SetRole(string(role)).Save(ctx)
		if err != nil {
			return orNotFound(err, "There is no such user.")
		}
		Audit(ctx, tx, "user.role_set", id, row.Name+" ("+row.Role+")")
		changed = userOf(row)
		return nil
	})
	return changed, err
}

// DeleteUser removes a user. Revisions keep the name.
func (a *Accounts) DeleteUser(ctx context.Context, id uuid.UUID) error {
	return a.manage(ctx, nil, func(tx *store.Tx) error {
		row, err := tx.User.Get(ctx, id)
		if err := cmp.Or(orNotFound(err, "There is no such user."), keepAnAdmin(ctx, tx, id)); err != nil {
			return err
		}
		Audit(ctx, tx, "user.deleted", id, row.Name)
		return tx.User.DeleteOne(row).Exec(ctx)
	})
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

func createUser(ctx context.Context, tx *store.Tx, name string, role Role, passwordHash string) (*ent.User, error) {
	if role == Admin {
		if _, err := tx.Credential.Delete().Where(credential.KindEQ(credential.KindSetupLink)).Exec(ctx); err != nil {
			return nil, err
		}
	}
	row, err := tx.User.Create().SetName(strings.TrimSpace(name)).SetFoldedName(store.Fold(name)).
		SetRole(string(role)).SetPasswordHash(passwordHash).Save(ctx)
	if ent.IsConstraintError(err) {
		return nil, fault.New(fault.Conflict, "There is already a user named %q.", name)
	}
	return row, err
}

func (a *Accounts) linkFor(ctx context.Context, tx *store.Tx, row *ent.User) (UserLink, error) {
	code, _, err := issue(ctx, tx.Credential.Create().SetUser(row), credential.KindSignInLink, linkLifetime)
	return UserLink{User: userOf(row), URL: a.publicURL + "/sign-in/" + code}, err
}

package auth

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Revocation is an action of the audit trail that made something stop working, to be done again
// on a restored database. What replaced that thing is not known there, so it only ever takes away.
type Revocation struct {
	Action  string
	Subject uuid.UUID
	// Role is set for a change of role.
	Role Role
}

// A redo gives its subject's name, or "" if the database has no such subject.
type redo func(context.Context, *store.Tx, Revocation) (name string, _ error)

var redos = map[string]redo{
	"token.revoked": redoTokenRevoked,

	store.UserDeleted:             onUser(deleteUser),
	"user.reset":                  onUser(redoReset),
	"user.shut_out":               onUser(removeCredentials),
	"user.password_changed":       onUser(voidPassword),
	"user.link_used":              onUser(voidPassword),
	"user.connected":              onUser(voidPassword),
	"user.second_factor_on":       onUser(voidPassword), // it would work alone
	"user.second_factor_off":      onUser(removeSecondFactor),
	"user.recovery_code_used":     onUser(voidRecoveryCodes),
	"user.recovery_codes_renewed": onUser(voidRecoveryCodes),
	"user.email_changed":          onUser(voidEmail),
	"user.role_set":               redoRoleSet,

	"site.invited": onSite(voidPairingCode),
	"site.paired":  onSite(voidSiteCredentials),
	"site.revoked": onSite(redoSiteRevoked),
	"site.removed": onSite(func(ctx context.Context, tx *store.Tx, id uuid.UUID) error { return tx.Site.DeleteOneID(id).Exec(ctx) }),

	"bnf_password.set":     voidBNFPassword,
	"bnf_password.removed": voidBNFPassword,
}

// RevokingActions lists the actions of Revocations.
func RevokingActions() []string { return slices.Sorted(maps.Keys(redos)) }

// Redo gives the name of the subject, or "" if there was nothing to take away.
func (r Revocation) Redo(ctx context.Context, tx *store.Tx) (name string, _ error) {
	return redos[r.Action](ctx, tx, r)
}

// EndAllSessions is for a restored database, which cannot know who has signed out.
func EndAllSessions(ctx context.Context, tx *store.Tx) error {
	return deleteCredentials(ctx, tx, credential.KindIn(credential.KindSession, credential.KindSecondStep))
}

func deleteCredentials(ctx context.Context, tx *store.Tx, where ...predicate.Credential) error {
	_, err := tx.Credential.Delete().Where(where...).Exec(ctx)
	return err
}

func redoTokenRevoked(ctx context.Context, tx *store.Tx, r Revocation) (string, error) {
	row, err := tx.Credential.Get(ctx, r.Subject)
	if err != nil {
		return "", ent.MaskNotFound(err)
	}
	return row.Name, tx.Credential.DeleteOne(row).Exec(ctx)
}

func onUser(change func(context.Context, *store.Tx, *ent.User) error) redo {
	return func(ctx context.Context, tx *store.Tx, r Revocation) (string, error) {
		row, err := tx.User.Get(ctx, r.Subject)
		if err != nil {
			return "", ent.MaskNotFound(err)
		}
		return row.Name, change(ctx, tx, row)
	}
}

func redoReset(ctx context.Context, tx *store.Tx, row *ent.User) error {
	_, err := reset(ctx, tx, row)
	return err
}

func voidPassword(ctx context.Context, tx *store.Tx, row *ent.User) error {
	if err := deleteCredentials(ctx, tx, credential.UserID(row.ID), credential.KindIn(credential.KindSignInLink, credential.KindResetLink)); err != nil {
		return err
	}
	return tx.User.UpdateOne(row).SetPasswordHash("").Exec(ctx)
}

func voidRecoveryCodes(ctx context.Context, tx *store.Tx, row *ent.User) error {
	return deleteCredentials(ctx, tx, credential.UserID(row.ID), credential.KindEQ(credential.KindRecoveryCode))
}

// voidEmail keeps a new password from being asked for at the old address.
func voidEmail(ctx context.Context, tx *store.Tx, row *ent.User) error {
	if err := deleteCredentials(ctx, tx, credential.UserID(row.ID), credential.KindEQ(credential.KindResetLink)); err != nil {
		return err
	}
	return tx.User.UpdateOne(row).SetEmail("").Exec(ctx)
}

// redoRoleSet passes over a promotion. The tokens that the change revoked have Revocations of their own.
func redoRoleSet(ctx context.Context, tx *store.Tx, r Revocation) (string, error) {
	row, err := tx.User.Get(ctx, r.Subject)
	if err != nil || !slices.Contains(Admin.Within(), r.Role) || slices.Contains(r.Role.Within(), Role(row.Role)) {
		return "", ent.MaskNotFound(err)
	}
	return row.Name, tx.User.UpdateOne(row).SetRole(string(r.Role)).Exec(ctx)
}

func onSite(change func(context.Context, *store.Tx, uuid.UUID) error) redo {
	return func(ctx context.Context, tx *store.Tx, r Revocation) (string, error) {
		row, err := tx.Site.Get(ctx, r.Subject)
		if err != nil {
			return "", ent.MaskNotFound(err)
		}
		return row.Name, change(ctx, tx, row.ID)
	}
}

func voidPairingCode(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	return deleteCredentials(ctx, tx, credential.SiteID(id), credential.KindEQ(credential.KindPairingCode))
}

func voidSiteCredentials(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	return deleteCredentials(ctx, tx, credential.SiteID(id))
}

func redoSiteRevoked(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	if err := tx.Site.UpdateOneID(id).SetRevokedAt(store.Now()).Exec(ctx); err != nil {
		return err
	}
	return voidSiteCredentials(ctx, tx, id)
}

func voidBNFPassword(ctx context.Context, tx *store.Tx, _ Revocation) (string, error) {
	if password, err := tx.SettingValue(ctx, store.BNFPassword); password == "" {
		return "", err
	}
	return BNFUser, tx.SaveSetting(ctx, store.BNFPassword, "")
}

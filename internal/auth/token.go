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
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Token lets a program call with a role.
type Token struct {
	ID   uuid.UUID
	Name string
	Role Role
	// Prefix begins its secret. For a token of the first stored format it is empty until the next use.
	Prefix    string
	CreatedAt time.Time
	// ExpiresAt is nil for never. LastUsedAt is right to within a few minutes.
	ExpiresAt, LastUsedAt *time.Time
	// CollectionID, if set, is the only collection in which it has its role. CollectionName is nil if that is gone.
	CollectionID   *uuid.UUID
	CollectionName *string
	// User is the person in whose name it acts, or nil for a token that acts in its own.
	User *User
}

// Expired reports whether its time is up.
func (t *Token) Expired() bool { return t.ExpiresAt != nil && time.Now().After(*t.ExpiresAt) }

// A TokenRequest describes a token to make.
type TokenRequest struct {
	Name string
	Role Role
	// ExpiresAt is nil for never.
	ExpiresAt    *time.Time
	CollectionID *uuid.UUID
}

// A NewToken is a token with its secret, which is shown this once.
type NewToken struct {
	Token  *Token
	Secret string
}

// CreateToken makes a token for a program.
func (a *Accounts) CreateToken(ctx context.Context, request TokenRequest) (NewToken, error) {
	if err := Require(ctx, Admin); err != nil {
		return NewToken{}, err
	}
	return a.createToken(ctx, request, nil)
}

// CreateOwnToken makes a token that acts in the caller's name, and goes with their account.
func (a *Accounts) CreateOwnToken(ctx context.Context, request TokenRequest) (NewToken, error) {
	self, err := a.self(ctx)
	if err != nil {
		return NewToken{}, err
	}
	if !slices.Contains(Role(self.Role).Within(), request.Role) {
		return NewToken{}, fault.New(fault.Forbidden, "Your own token can have no rights that you lack.")
	}
	return a.createToken(ctx, request, &self.ID)
}

func (a *Accounts) createToken(ctx context.Context, request TokenRequest, userID *uuid.UUID) (NewToken, error) {
	if err := request.check(); err != nil {
		return NewToken{}, err
	}
	return store.Update(ctx, a.store, func(tx *store.Tx) (NewToken, error) {
		if id := request.CollectionID; id != nil {
			if c, err := tx.LiveCollection(ctx, *id); c == nil || !From(ctx).Reads(c) {
				return NewToken{}, cmp.Or[error](err, store.ErrNoCollection)
			}
		}
		create := tx.Credential.Create().SetName(strings.TrimSpace(request.Name)).SetRole(string(request.Role)).
			SetNillableUserID(userID).SetNillableCollectionID(request.CollectionID)
		if request.ExpiresAt != nil {
			create.SetExpiresAt(request.ExpiresAt.UTC())
		}
		secret, row, err := issue(ctx, create, credential.KindToken, 0)
		if err != nil {
			return NewToken{}, err
		}
		AuditDetail(ctx, tx, "token.created", row.ID, row.Name, row.Role)
		tokens, err := tokensWhere(ctx, &tx.Reader, credential.ID(row.ID))
		return NewToken{Token: cmp.Or(tokens...), Secret: secret}, err
	})
}

func (t TokenRequest) check() error {
	switch {
	case t.ExpiresAt != nil && t.ExpiresAt.Before(time.Now()):
		return fault.New(fault.BadInput, "The token would have expired already.")
	case t.CollectionID != nil && t.Role != Reader && t.Role != Contributor:
		return fault.New(fault.BadInput, "A token for one collection is a reader, which reads it, or a contributor, which also changes it.")
	}
	return checkName(t.Name)
}

func tokensWhere(ctx context.Context, r *store.Reader, where ...predicate.Credential) (tokens []*Token, _ error) {
	rows, err := r.Credential.Query().Where(credential.KindEQ(credential.KindToken)).Where(where...).WithUser().Order(credential.ByCreatedAt()).All(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		t := &Token{
			ID: row.ID, Name: row.Name, Role: Role(row.Role), Prefix: row.Prefix,
			CreatedAt: row.CreatedAt, ExpiresAt: row.ExpiresAt, LastUsedAt: row.LastUsedAt, CollectionID: row.CollectionID,
		}
		if row.Edges.User != nil {
			t.User = userOf(row.Edges.User)
		}
		if row.CollectionID != nil {
			c, err := r.CollectionByID(ctx, *row.CollectionID)
			if err != nil {
				return nil, err
			}
			if !c.Deleted {
				t.CollectionName = &c.Name
			}
		}
		tokens = append(tokens, t)
	}
	return tokens, nil
}

// Tokens lists all tokens, people's own too, oldest first.
func (a *Accounts) Tokens(ctx context.Context) ([]*Token, error) {
	if err := Require(ctx, Admin); err != nil {
		return nil, err
	}
	return store.View(ctx, a.store, func(r *store.Reader) ([]*Token, error) { return tokensWhere(ctx, r) })
}

// OwnTokens lists the caller's, oldest first.
func (a *Accounts) OwnTokens(ctx context.Context) ([]*Token, error) {
	self, err := a.self(ctx)
	if err != nil {
		return nil, err
	}
	return store.View(ctx, a.store, func(r *store.Reader) ([]*Token, error) { return tokensWhere(ctx, r, credential.UserID(self.ID)) })
}

// RevokeToken stops any token from working.
func (a *Accounts) RevokeToken(ctx context.Context, id uuid.UUID) error {
	return a.manage(ctx, nil, func(tx *store.Tx) error { return revoke(ctx, tx, credential.ID(id)) })
}

// RevokeOwnToken stops one of the caller's from working.
func (a *Accounts) RevokeOwnToken(ctx context.Context, id uuid.UUID) error {
	self, err := a.self(ctx)
	if err != nil {
		return err
	}
	return a.store.InTx(ctx, func(tx *store.Tx) error { return revoke(ctx, tx, credential.ID(id), credential.UserID(self.ID)) })
}

func revoke(ctx context.Context, tx *store.Tx, where ...predicate.Credential) error {
	row, err := tx.Credential.Query().Where(credential.KindEQ(credential.KindToken)).Where(where...).Only(ctx)
	if err != nil {
		return orNotFound(err, "There is no such token.")
	}
	Audit(ctx, tx, "token.revoked", row.ID, row.Name)
	return tx.Credential.DeleteOne(row).Exec(ctx)
}

func orNotFound(err error, message fault.Text) error {
	if ent.IsNotFound(err) {
		return fault.New(fault.NotFound, "%s", message)
	}
	return err
}

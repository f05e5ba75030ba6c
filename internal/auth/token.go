package auth

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Token lets a program call with a role.
type Token struct {
	ID        uuid.UUID
	Name      string
	Role      Role
	CreatedAt time.Time
}

func tokenOf(row *ent.Credential) *Token {
	return &Token{ID: row.ID, Name: row.Name, Role: Role(row.Role), CreatedAt: row.CreatedAt}
}

// A NewToken is a token with its secret, which is shown this once.
type NewToken struct {
	Token  *Token
	Secret string
}

// CreateToken makes a token for a program.
func (a *Accounts) CreateToken(ctx context.Context, name string, role Role) (created NewToken, err error) {
	err = a.manage(ctx, checkName(name), func(tx *store.Tx) error {
		create := tx.Credential.Create().SetName(strings.TrimSpace(name)).SetRole(string(role))
		secret, row, err := issue(ctx, create, credential.KindToken, 0)
		if err != nil {
			return err
		}
		Audit(ctx, tx, "token.created", row.ID, row.Name+" ("+row.Role+")")
		created = NewToken{Token: tokenOf(row), Secret: secret}
		return nil
	})
	return created, err
}

// Tokens lists the tokens, oldest first.
func (a *Accounts) Tokens(ctx context.Context) ([]*Token, error) {
	return list(ctx, a, tokenOf, func(r *store.Reader) ([]*ent.Credential, error) {
		return r.Credential.Query().Where(credential.KindEQ(credential.KindToken)).Order(credential.ByCreatedAt()).All(ctx)
	})
}

// RevokeToken stops a token from working.
func (a *Accounts) RevokeToken(ctx context.Context, id uuid.UUID) error {
	return a.manage(ctx, nil, func(tx *store.Tx) error {
		row, err := tx.Credential.Query().Where(credential.ID(id), credential.KindEQ(credential.KindToken)).Only(ctx)
		if err != nil {
			return orNotFound(err, "There is no such token.")
		}
		Audit(ctx, tx, "token.revoked", id, row.Name)
		return tx.Credential.DeleteOne(row).Exec(ctx)
	})
}

func orNotFound(err error, message fault.Text) error {
	if ent.IsNotFound(err) {
		return fault.New(fault.NotFound, "%s", message)
	}
	return err
}

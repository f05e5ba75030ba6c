package auth

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A NewToken is a token with its secret, which is shown this once.
type NewToken struct {
	Token  *ent.Credential
	Secret string
}

// CreateToken makes a token for a program.
func (a *Accounts) CreateToken(ctx context.Context, name string, role Role) (created NewToken, err error) {
	err = a.manage(ctx, checkName(name), func(tx *store.Tx) (err error) {
		create := tx.Credential.Create().SetName(strings.TrimSpace(name)).SetRole(string(role))
		created.Secret, created.Token, err = issue(ctx, create, credential.KindToken, 0)
		if err == nil {
			Audit(ctx, tx, "token.created", created.Token.ID, created.Token.Name+" ("+string(role)+")")
		}
		return err
	})
	return created, err
}

// Tokens lists the tokens, oldest first.
func (a *Accounts) Tokens(ctx context.Context) ([]*ent.Credential, error) {
	return view(ctx, a, func(r *store.Reader) ([]*ent.Credential, error) {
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

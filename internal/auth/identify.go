package auth

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Every request with a token asks this, so it is one statement. SQLite would plan it
// anew for each secret if it had outer joins.
//
// Revisions know their author by name alone, so a token whose name is or was a user's signs otherwise.
const whoseSecret = `SELECT kind, id, user_id, site_id, collection_id, role, expires_at, last_used_at,
		coalesce((SELECT name FROM users WHERE id = c.user_id), (SELECT name FROM sites WHERE id = c.site_id),
			(SELECT name || ' (token)' FROM users WHERE name = c.name),
			(SELECT subject || ' (token)' FROM audit_entries WHERE action = '` + store.UserDeleted + `' AND subject = c.name LIMIT 1), name),
		coalesce((SELECT role || ' ' || language FROM users WHERE id = c.user_id), ''),
		user_id IS NOT NULL AND EXISTS (SELECT 1 FROM users WHERE id = c.user_id AND provider_id IS NOT NULL)
	FROM credentials c WHERE hash = $1`

var errUnknownSecret = fault.New(fault.Unauthenticated, "The token is unknown, expired or revoked.")

// Identify tells whose token, session or site credential a secret is.
func (a *Accounts) Identify(ctx context.Context, secret string) (Caller, error) {
	var c Caller
	var row struct {
		kind          credential.Kind
		id            uuid.UUID
		expires, used *time.Time
		user          string
		viaProvider   bool
	}
	err := a.store.Lookup(ctx, whoseSecret, []any{hashSecret(secret)},
		&row.kind, &row.id, &c.UserID, &c.SiteID, &c.CollectionID, &c.Role, &row.expires, &row.used, &c.Name, &row.user, &row.viaProvider)
	if errors.Is(err, sql.ErrNoRows) || row.expires != nil && time.Now().After(*row.expires) {
		return Caller{}, errUnknownSecret
	}
	if err != nil {
		return Caller{}, err
	}
	if row.kind == credential.KindToken && row.viaProvider {
		switch isNews, err := a.confirmWithProvider(ctx, *c.UserID); {
		case err != nil:
			return Caller{}, err
		case isNews:
			return a.Identify(ctx, secret)
		}
	}
	userRole, language, _ := strings.Cut(row.user, " ")
	switch row.kind {
	case credential.KindToken:
		c.TokenID, c.ownOnly = &row.id, Role(userRole) == Contributor
	case credential.KindSession:
		c.SessionID, c.Role, c.Language = &row.id, Role(userRole), language
	case credential.KindSite:
		c.Role = Site
		return c, nil
	default:
		return Caller{}, errUnknownSecret
	}
	if row.used == nil || time.Since(*row.used) > useInterval {
		a.noteUse(ctx, c, row.id, secret)
	}
	return c, nil
}

const (
	// useInterval is how often a credential's use is written down, which costs a flush of the disk.
	useInterval = 5 * time.Minute
	// usePatience is how long a request waits for that. A later one makes up for it.
	usePatience = 100 * time.Millisecond
)

func (a *Accounts) noteUse(ctx context.Context, c Caller, id uuid.UUID, secret string) {
	if _, isBusy := a.noting.LoadOrStore(id, true); isBusy {
		return
	}
	// While the writer is busy, a token waits for it only now and then.
	time.AfterFunc(10*time.Second, func() { a.noting.Delete(id) })
	ctx, cancel := context.WithTimeout(ctx, usePatience)
	defer cancel()
	// A server that cannot write must still be able to answer.
	_ = a.store.WriteAside(ctx, func(w *store.Reader) error {
		update := w.Credential.UpdateOneID(id).SetLastUsedAt(store.Now())
		if c.TokenID != nil {
			update.SetPrefix(prefixOf(secret)) // a token of the first stored format has none
		}
		return update.Exec(ctx)
	})
}

// prefixOf leaves 100 of a secret's 130 bits unknown.
func prefixOf(secret string) string {
	secret = strings.TrimSpace(secret)
	return secret[:min(len(secret), 6)]
}

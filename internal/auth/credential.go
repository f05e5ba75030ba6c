package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// How long secrets last.
const (
	SessionLifetime = 14 * 24 * time.Hour
	linkLifetime    = 7 * 24 * time.Hour
)

// Accounts manages users, tokens and sites.
type Accounts struct {
	store     *store.Store
	publicURL string
	// checking orders the checks of the BNF password; an address always gets the same lock.
	checking [16]sync.Mutex
	// contacts holds the last contact that was written down for each site.
	contacts sync.Map
}

// New makes the service. Links that it gives out begin with publicURL.
func New(st *store.Store, publicURL string) *Accounts {
	return &Accounts{store: st, publicURL: publicURL}
}

// Secrets are random enough that a fast hash protects them.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(secret)))
	return hex.EncodeToString(sum[:])
}

// issue completes and stores a credential, and returns its secret. A zero lifetime has no end.
func issue(ctx context.Context, create *ent.CredentialCreate, kind credential.Kind, lifetime time.Duration) (string, *ent.Credential, error) {
	secret := strings.ToLower(rand.Text())
	create.SetKind(kind).SetHash(hashSecret(secret))
	if lifetime > 0 {
		create.SetExpiresAt(store.Now().Add(lifetime))
	}
	row, err := create.Save(ctx)
	return secret, row, err
}

// find gives the live credential of one of kinds that has the secret, or nil.
func find(ctx context.Context, r *store.Reader, secret string, kinds ...credential.Kind) (*ent.Credential, error) {
	row, err := r.Credential.Query().
		Where(credential.Hash(hashSecret(secret)), credential.KindIn(kinds...),
			credential.Or(credential.ExpiresAtIsNil(), credential.ExpiresAtGT(store.Now()))).
		WithUser().WithSite().Only(ctx)
	return row, ent.MaskNotFound(err)
}

// Every request with a token asks this, so it is one statement. SQLite would plan it
// anew for each secret if it had outer joins.
const whoseSecret = `SELECT kind, id, user_id, site_id,
		coalesce((SELECT name FROM users WHERE id = c.user_id), (SELECT name FROM sites WHERE id = c.site_id), name),
		coalesce((SELECT role FROM users WHERE id = c.user_id), role), expires_at
	FROM credentials c WHERE hash = $1`

// Identify tells whose token, session or site credential a secret is.
func (a *Accounts) Identify(ctx context.Context, secret string) (Caller, error) {
	var c Caller
	var kind credential.Kind
	var expires *time.Time
	err := a.store.Lookup(ctx, whoseSecret, []any{hashSecret(secret)}, &kind, &c.TokenID, &c.UserID, &c.SiteID, &c.Name, &c.Role, &expires)
	switch {
	case err != nil && !errors.Is(err, sql.ErrNoRows):
		return Caller{}, err
	case expires != nil && time.Now().After(*expires):
	case kind == credential.KindToken:
		return c, nil
	case kind == credential.KindSession:
		return Caller{Name: c.Name, Role: c.Role, UserID: c.UserID}, nil
	case kind == credential.KindSite:
		return Caller{Name: c.Name, Role: Site, SiteID: c.SiteID}, nil
	}
	return Caller{}, fault.New(fault.Unauthenticated, "The token is unknown, expired or revoked.")
}

// list reads rows for an administrator, and gives what may be shown of each.
func list[Row, T any](ctx context.Context, a *Accounts, show func(Row) T, read func(*store.Reader) ([]Row, error)) ([]T, error) {
	if err := Require(ctx, Admin); err != nil {
		return nil, err
	}
	rows, err := store.View(ctx, a.store, read)
	shown := make([]T, len(rows))
	for i, row := range rows {
		shown[i] = show(row)
	}
	return shown, err
}

// manage runs a write for an administrator, unless its input has a fault.
func (a *Accounts) manage(ctx context.Context, inputErr error, write func(*store.Tx) error) error {
	if err := cmp.Or(Require(ctx, Admin), inputErr); err != nil {
		return err
	}
	return a.store.InTx(ctx, write)
}

func checkName(name string) error { return fault.Input(content.CheckName("the name", name)) }

package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/store"
)

// How long secrets last.
const (
	SessionLifetime = 14 * 24 * time.Hour
	// providerSessionLifetime is short, since only a new sign-in shows that the provider has let someone go.
	providerSessionLifetime = 12 * time.Hour
	linkLifetime            = 7 * 24 * time.Hour
	resetLifetime           = time.Hour
	secondStepLifetime      = 10 * time.Minute
)

// Settings say how people sign in.
type Settings struct {
	// Passwords is nil for true.
	Passwords *bool     `yaml:"passwords"`
	OIDC      *Provider `yaml:"oidc"`
}

// Accounts manages users, tokens and sites.
type Accounts struct {
	store     *store.Store
	publicURL string
	settings  Settings
	// provider is nil without OpenID Connect.
	provider *relyingParty
	// checking orders the checks of the BNF password; an address always gets the same lock.
	checking [16]sync.Mutex
	// contacts holds the last contact that was written down for each site.
	contacts sync.Map
	// noting holds the credentials whose use is being written down.
	noting sync.Map
	// asking has the requests of one user's tokens share a question to the provider.
	asking singleflight.Group
}

// New makes the service. Links that it gives out begin with publicURL.
func New(st *store.Store, fetcher *fetch.Fetcher, publicURL string, settings Settings) *Accounts {
	return &Accounts{store: st, publicURL: publicURL, settings: settings, provider: newRelyingParty(settings.OIDC, fetcher, publicURL)}
}

// TakesPasswords reports whether people may sign in with a password.
func (a *Accounts) TakesPasswords() bool { return a.settings.Passwords == nil || *a.settings.Passwords }

// Secrets are random enough that a fast hash protects them.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(secret)))
	return hex.EncodeToString(sum[:])
}

// issue completes and stores a credential, and returns its secret. A zero lifetime has no end.
func issue(ctx context.Context, create *ent.CredentialCreate, kind credential.Kind, lifetime time.Duration) (string, *ent.Credential, error) {
	secret := strings.ToLower(rand.Text())
	create.SetKind(kind).SetHash(hashSecret(secret))
	if kind == credential.KindToken {
		create.SetPrefix(prefixOf(secret))
	}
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

// peek is find outside a write. It fails with errDeadLink if there is none.
func (a *Accounts) peek(ctx context.Context, secret string, kinds ...credential.Kind) (*ent.Credential, error) {
	row, err := store.View(ctx, a.store, func(r *store.Reader) (*ent.Credential, error) { return find(ctx, r, secret, kinds...) })
	if row == nil {
		return nil, cmp.Or(err, errDeadLink)
	}
	return row, nil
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

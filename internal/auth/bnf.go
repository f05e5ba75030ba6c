package auth

import (
	"context"
	"crypto/subtle"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/fault"
	"github.com/shelfwire/shelfwire/internal/fetch"
	"github.com/shelfwire/shelfwire/internal/store"
)

// BNFUser is the name with which all of BNF's Drupal sites sign in.
const BNFUser = "bnf_graphql"

// SetBNFPassword turns Basic sign-in on for Drupal sites, or off with an empty password.
func (a *Accounts) SetBNFPassword(ctx context.Context, password string) error {
	return a.manage(ctx, nil, func(tx *store.Tx) error {
		action := "bnf_password.set"
		if password == "" {
			action = "bnf_password.removed"
		}
		Audit(ctx, tx, action, uuid.Nil, "")
		return tx.SaveSetting(ctx, store.BNFPassword, password)
	})
}

// BNFEnabled reports whether Basic sign-in is on.
func (a *Accounts) BNFEnabled(ctx context.Context) (bool, error) {
	if err := Require(ctx, Editor); err != nil {
		return false, err
	}
	password, err := store.View(ctx, a.store, func(r *store.Reader) (string, error) { return r.SettingValue(ctx, store.BNFPassword) })
	return password != "", err
}

func (a *Accounts) identifyBNF(ctx context.Context, name, password, clientAddress string) (Caller, error) {
	want, err := store.View(ctx, a.store, func(r *store.Reader) (string, error) { return r.SettingValue(ctx, store.BNFPassword) })
	if err != nil {
		return Caller{}, err
	}
	if want == "" {
		return Caller{}, fault.New(fault.Unauthenticated, "Basic sign-in is off until an administrator sets the BNF password. Other programs send a token.")
	}
	// Counted by address alone, or one stranger could lock out every site.
	refund, ok := a.attempts.take(BNFUser+" at "+clientAddress, clientAddress)
	if !ok {
		return Caller{}, errTooManyAttempts
	}
	if name != BNFUser || subtle.ConstantTimeCompare([]byte(hashSecret(password)), []byte(hashSecret(want))) != 1 {
		return Caller{}, errWrongPassword
	}
	refund()
	return Caller{Name: BNFUser, Role: Site, BNF: true}, nil
}

// SiteAt gives the registered site, not revoked, whose address or GraphQL address
// this is. Nothing else may be redirected to or called back.
func (a *Accounts) SiteAt(ctx context.Context, address string) (*ent.Site, error) {
	url, _ := fetch.ServerURL(address) // what is no address matches no site
	row, err := store.View(ctx, a.store, func(r *store.Reader) (*ent.Site, error) {
		return r.Site.Query().Where(site.URL(url), site.RevokedAtIsNil()).Order(site.ByCreatedAt()).First(ctx)
	})
	if ent.IsNotFound(err) {
		return nil, fault.New(fault.Forbidden, "%.200q is not the address of a site that is registered on this hub.", address)
	}
	return row, err
}

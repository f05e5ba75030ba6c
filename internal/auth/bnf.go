package auth

import (
	"context"
	"crypto/subtle"
	"net/http"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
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

// DrupalPath is the pattern of an address of the hub that is one Drupal site's own, by that site's host.
const DrupalPath = "/drupal/{drupal}/"

// identifyDrupal is identifyBNF, and knows a site that calls at an address of its own.
func (a *Accounts) identifyDrupal(r *http.Request, name, password string) (Caller, error) {
	caller, err := a.identifyBNF(r.Context(), name, password)
	host := r.PathValue("drupal")
	if err != nil || host == "" {
		return caller, err
	}
	registered, err := a.SiteAt(r.Context(), "https://"+host)
	if fault.CodeOf(err) == fault.Forbidden {
		registered, err = a.SiteAt(r.Context(), "http://"+host)
	}
	if err != nil {
		return Caller{}, err
	}
	caller.DrupalSiteID = &registered.ID
	return caller, nil
}

// identifyBNF slows down an address that has sent many wrong passwords, and never locks it
// out: many sites may be hosted there, and one of them may merely have an old password.
func (a *Accounts) identifyBNF(ctx context.Context, name, password string) (Caller, error) {
	address := counterFor(BNFUser, visitorIn(ctx).address)
	right, slowed, err := a.checkBNF(ctx, name, password, address)
	if err == nil && slowed {
		err = a.awaitCheck(ctx, address)
	}
	switch {
	case err != nil:
		return Caller{}, err
	case right:
		return Caller{Name: BNFUser, Role: Site, BNF: true}, nil
	case slowed:
		return Caller{}, errSlowedDown
	}
	return Caller{}, errWrongPassword
}

// checkBNF takes one password at a time, so that guesses sent together do not all come before the count.
func (a *Accounts) checkBNF(ctx context.Context, name, password string, address counter) (right, slowed bool, err error) {
	lock := &a.checking[int(address.id[0])%len(a.checking)]
	lock.Lock()
	defer lock.Unlock()

	var want string
	var failures int
	err = a.store.Read(ctx, func(r *store.Reader) (err error) {
		if want, err = r.SettingValue(ctx, store.BNFPassword); err != nil {
			return err
		}
		failures, err = a.failures(ctx, r, address)
		return err
	})
	if err != nil {
		return false, false, err
	}
	if want == "" {
		return false, false, fault.New(fault.Unauthenticated, "Basic sign-in is off until an administrator sets the BNF password. Other programs send a token.")
	}
	right = name == BNFUser && subtle.ConstantTimeCompare([]byte(hashSecret(password)), []byte(hashSecret(want))) == 1
	slowed = failures >= failuresPerName
	if !right && !slowed {
		// A guesser who hangs up is counted too.
		ctx := context.WithoutCancel(ctx)
		err = a.store.WriteAside(ctx, func(w *store.Reader) error {
			if _, err := a.count(ctx, w, address, 1); err != nil {
				return err
			}
			return auditAccess(ctx, w, "sign_in.failed", uuid.Nil, BNFUser, byPassword)
		})
	}
	return right, slowed, err
}

// SiteAt gives the registered site, not revoked, whose address or GraphQL address
// this is. Nothing else may be redirected to or called back.
func (a *Accounts) SiteAt(ctx context.Context, address string) (*RegisteredSite, error) {
	url, _ := fetch.ServerURL(address) // what is no address matches no site
	row, err := store.View(ctx, a.store, func(r *store.Reader) (*ent.Site, error) {
		return r.Site.Query().Where(site.URL(url), site.RevokedAtIsNil()).Order(site.ByCreatedAt()).First(ctx)
	})
	if ent.IsNotFound(err) {
		return nil, fault.New(fault.Forbidden, "%.200q is not the address of a site that is registered on this hub.", address)
	} else if err != nil {
		return nil, err
	}
	return siteOf(row), nil
}

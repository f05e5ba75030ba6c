package auth

import (
	"cmp"
	"context"
	neturl "net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A RegisteredSite is a library's server that this hub knows of.
type RegisteredSite struct {
	ID        uuid.UUID
	Name, URL string
	// ServerID and PairedAt are nil until the site has paired, which a Drupal site never does.
	ServerID                         *uuid.UUID
	PairedAt, RevokedAt, LastContact *time.Time
	// LagSeconds is how far behind the site last said that it was.
	LagSeconds int
}

func siteOf(row *ent.Site) *RegisteredSite {
	return &RegisteredSite{
		ID: row.ID, Name: row.Name, URL: row.URL, ServerID: row.ServerID,
		PairedAt: row.PairedAt, RevokedAt: row.RevokedAt, LastContact: row.LastContact, LagSeconds: row.LagSeconds,
	}
}

// An Invitation is a registered site and the one-time code with which it pairs.
type Invitation struct {
	Site *RegisteredSite
	Code string
}

// Sites lists the registered sites by name.
func (a *Accounts) Sites(ctx context.Context) ([]*RegisteredSite, error) {
	return list(ctx, a, siteOf, func(r *store.Reader) ([]*ent.Site, error) {
		return r.Site.Query().Order(site.ByFoldedName()).All(ctx)
	})
}

// SiteByID gives a site that is known to be registered.
func SiteByID(ctx context.Context, r *store.Reader, id uuid.UUID) (*RegisteredSite, error) {
	row, err := r.Site.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return siteOf(row), nil
}

// InviteSite registers a site, or gives a new code and address to the one of that
// name. Its present credential works until the new code is used.
func (a *Accounts) InviteSite(ctx context.Context, name, address string) (invitation Invitation, err error) {
	url, urlErr := fetch.ServerURL(address)
	err = a.manage(ctx, cmp.Or(checkName(name), fault.Input(urlErr)), func(tx *store.Tx) (err error) {
		invitation, err = invite(ctx, tx, name, url)
		return err
	})
	return invitation, err
}

func invite(ctx context.Context, tx *store.Tx, name, url string) (Invitation, error) {
	if err := checkAddressIsFree(ctx, tx, url, site.FoldedName(store.Fold(name))); err != nil {
		return Invitation{}, err
	}
	err := tx.Upsert(ctx, site.Table,
		store.Key(site.FieldFoldedName, store.Fold(name)), store.Set(site.FieldName, strings.TrimSpace(name)), store.Set(site.FieldURL, url),
		store.Initial(site.FieldID, uuid.New()), store.Initial(site.FieldCreatedAt, store.Now()),
	)
	if err != nil {
		return Invitation{}, err
	}
	// A Drupal site never pairs, so a new invitation is what ends its revocation.
	if err := tx.Site.Update().Where(site.FoldedName(store.Fold(name)), site.ServerIDIsNil()).ClearRevokedAt().Exec(ctx); err != nil {
		return Invitation{}, err
	}
	row, err := tx.Site.Query().Where(site.FoldedName(store.Fold(name))).Only(ctx)
	if err != nil {
		return Invitation{}, err
	}
	earlier := tx.Credential.Delete().Where(credential.SiteID(row.ID), credential.KindEQ(credential.KindPairingCode))
	if _, err := earlier.Exec(ctx); err != nil {
		return Invitation{}, err
	}
	AuditDetail(ctx, tx, "site.invited", row.ID, row.Name, url)
	code, _, err := issue(ctx, tx.Credential.Create().SetSite(row), credential.KindPairingCode, linkLifetime)
	return Invitation{Site: siteOf(row), Code: code}, err
}

// checkAddressIsFree refuses to give a site an address that another has. In the first stored
// format two could have the same, and either may keep it.
func checkAddressIsFree(ctx context.Context, tx *store.Tx, url string, taker predicate.Site) error {
	if keeps, err := tx.Site.Query().Where(taker, site.URL(url)).Exist(ctx); keeps || err != nil {
		return err
	}
	others, err := tx.Site.Query().Where(site.Not(taker)).All(ctx)
	for _, other := range others {
		if sameAddress(other.URL, url) {
			return fault.New(fault.Conflict, "%s is the address of %s. Give that site a new code, or rename or remove it.", url, other.Name)
		}
	}
	return err
}

// sameAddress sees past a default port.
func sameAddress(a, b string) bool {
	pathOf := func(address string) string {
		u, _ := neturl.Parse(address) // SameOrigin has parsed it
		return u.Path
	}
	return fetch.SameOrigin(a, b) && pathOf(a) == pathOf(b)
}

// UpdateSite gives a site another name or address. Its credential stays in force.
func (a *Accounts) UpdateSite(ctx context.Context, id uuid.UUID, name, address *string) (changed *RegisteredSite, err error) {
	err = a.manage(ctx, nil, func(tx *store.Tx) error {
		old, err := tx.Site.Get(ctx, id)
		if err != nil {
			return orNotFound(err, "There is no such site.")
		}
		name := strings.TrimSpace(*cmp.Or(name, &old.Name))
		url, urlErr := fetch.ServerURL(*cmp.Or(address, &old.URL))
		if err := cmp.Or(checkName(name), fault.Input(urlErr), checkAddressIsFree(ctx, tx, url, site.ID(id))); err != nil {
			return err
		}
		row, err := tx.Site.UpdateOne(old).SetName(name).SetFoldedName(store.Fold(name)).SetURL(url).Save(ctx)
		if ent.IsConstraintError(err) {
			return fault.New(fault.Conflict, "There is already a site named %q.", name)
		} else if err != nil {
			return err
		}
		if name != old.Name {
			AuditDetail(ctx, tx, "site.renamed", id, old.Name, name)
		}
		if url != old.URL {
			AuditDetail(ctx, tx, "site.moved", id, name, url)
		}
		changed = siteOf(row)
		return nil
	})
	return changed, err
}

// RemoveSite forgets a site, with its credential and its submissions. What was approved of those stays.
func (a *Accounts) RemoveSite(ctx context.Context, id uuid.UUID) error {
	return a.manage(ctx, nil, func(tx *store.Tx) error {
		row, err := tx.Site.Get(ctx, id)
		if err != nil {
			return orNotFound(err, "There is no such site.")
		}
		Audit(ctx, tx, "site.removed", id, row.Name)
		return tx.Site.DeleteOne(row).Exec(ctx)
	})
}

// RedeemPairingCode trades a one-time code for the credential of the server that brings it.
func (a *Accounts) RedeemPairingCode(ctx context.Context, code string, server uuid.UUID) (string, error) {
	if server == a.store.ServerID() {
		return "", fault.New(fault.BadInput, "A server cannot be its own hub. If its data was copied from the hub, start it with an empty folder.")
	}
	errUnknown := fault.New(fault.BadInput, "The pairing code is wrong, used or expired. Ask the hub's administrator for a new one.")
	// Strangers must not be able to hold up the writer.
	if _, err := a.peek(ctx, code, credential.KindPairingCode); fault.CodeOf(err) == fault.NotFound {
		return "", errUnknown
	}
	return store.Update(ctx, a.store, func(tx *store.Tx) (string, error) {
		row, err := find(ctx, &tx.Reader, code, credential.KindPairingCode)
		if row == nil {
			return "", cmp.Or(err, errUnknown)
		}
		id := *row.SiteID
		if _, err := tx.Credential.Delete().Where(credential.SiteID(id)).Exec(ctx); err != nil {
			return "", err
		}
		if err := tx.Site.UpdateOneID(id).SetServerID(server).SetPairedAt(store.Now()).ClearRevokedAt().Exec(ctx); err != nil {
			return "", err
		}
		Audit(As(ctx, Caller{Name: row.Edges.Site.Name}), tx, "site.paired", id, row.Edges.Site.Name)
		secret, _, err := issue(ctx, tx.Credential.Create().SetSiteID(id), credential.KindSite, 0)
		return secret, err
	})
}

// RevokeSite stops a site's credential and any unused code from working.
func (a *Accounts) RevokeSite(ctx context.Context, id uuid.UUID) (revoked *RegisteredSite, err error) {
	err = a.manage(ctx, nil, func(tx *store.Tx) error {
		row, err := tx.Site.UpdateOneID(id).SetRevokedAt(store.Now()).Save(ctx)
		if err != nil {
			return orNotFound(err, "There is no such site.")
		}
		revoked = siteOf(row)
		Audit(ctx, tx, "site.revoked", id, row.Name)
		_, err = tx.Credential.Delete().Where(credential.SiteID(id)).Exec(ctx)
		return err
	})
	return revoked, err
}

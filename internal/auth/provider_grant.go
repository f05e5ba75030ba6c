package auth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/google/uuid"
	"golang.org/x/oauth2"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A provider does not tell when someone leaves, and they will not sign in again. So their own
// tokens work only while the provider, asked with the refresh token of their last sign-in, vouches for them.

const (
	// askInterval is how long the provider's word holds while it can be asked again.
	askInterval = 15 * time.Minute
	// askPause keeps other processes from using a refresh token that may work only once, and spares a provider that is down.
	askPause = time.Minute
)

var errNotConfirmed = fault.New(fault.Unauthenticated, "This token rests until its user signs in through the organisation again.")

// A grant is what the provider has last said of a user. Its JSON form is the stored format.
type grant struct {
	// RefreshToken is empty if the provider gave none, or has refused it.
	RefreshToken string    `json:"refreshToken,omitempty"`
	Confirmed    time.Time `json:"confirmed,omitzero"`
	Asked        time.Time `json:"asked,omitzero"`
}

func readGrant(ctx context.Context, r *store.Reader, userID uuid.UUID) (g grant, _ error) {
	text, err := r.SettingValue(ctx, store.ProviderGrant(userID))
	if text == "" {
		return g, err
	}
	return g, json.Unmarshal([]byte(text), &g)
}

func saveGrant(ctx context.Context, w *store.Reader, userID uuid.UUID, g grant) error {
	text, _ := json.Marshal(g) //nolint:gosec // the refresh token is to be stored, and texts and times cannot fail
	return w.SaveSetting(ctx, store.ProviderGrant(userID), string(text))
}

// confirmWithProvider fails if a user's own tokens are not to work. After news from the provider, they must be looked up again.
func (a *Accounts) confirmWithProvider(ctx context.Context, userID uuid.UUID) (isNews bool, _ error) {
	if a.provider == nil {
		return false, nil
	}
	g, err := store.View(ctx, a.store, func(r *store.Reader) (grant, error) { return readGrant(ctx, r, userID) })
	if err != nil || time.Since(g.Confirmed) < askInterval {
		return false, err
	}
	failure := errNotConfirmed
	if g.RefreshToken != "" {
		// A refresh token that has been used must be replaced, even if the caller hangs up.
		_, err, _ := a.asking.Do(userID.String(), func() (any, error) { return nil, a.askProvider(context.WithoutCancel(ctx), userID) })
		if err == nil {
			return true, nil
		}
		failure = fault.Outage(err, "Your organisation's sign-in does not answer just now. Try again in a moment.")
	}
	if time.Since(g.Confirmed) < providerSessionLifetime {
		return false, nil
	}
	return false, failure
}

// askProvider leaves a grant that is either confirmed or has no refresh token, unless it fails.
func (a *Accounts) askProvider(ctx context.Context, userID uuid.UUID) error {
	var g grant
	row, err := store.Update(ctx, a.store, func(tx *store.Tx) (_ *ent.User, err error) {
		g, err = readGrant(ctx, &tx.Reader, userID)
		switch {
		case err != nil, g.RefreshToken == "", time.Since(g.Confirmed) < askInterval:
			return nil, err
		case time.Since(g.Asked) < askPause:
			return nil, errors.New("the provider has just been asked, and has not answered")
		}
		g.Asked = store.Now()
		if err := saveGrant(ctx, &tx.Reader, userID, g); err != nil {
			return nil, err
		}
		return tx.User.Get(ctx, userID)
	})
	if row == nil {
		return err
	}

	who, askErr := a.provider.refresh(ctx, row, g.RefreshToken)
	err = a.store.InTx(ctx, func(tx *store.Tx) error {
		now, err := readGrant(ctx, &tx.Reader, userID)
		switch {
		case err != nil, !now.Asked.Equal(g.Asked): // a sign-in or a reset has come between
			return err
		case errors.Is(askErr, errGrantRefused):
			// It may merely have expired, so the tokens stay for the next sign-in.
			askErr = nil
			return saveGrant(ctx, &tx.Reader, userID, grant{})
		case askErr != nil:
			g.RefreshToken = cmp.Or(who.refreshToken, g.RefreshToken)
			return saveGrant(ctx, &tx.Reader, userID, g)
		case who.role == Anonymous:
			return a.shutOut(ctx, tx, row)
		}
		if _, err := a.follow(ctx, tx, row, who); err != nil {
			return err
		}
		return saveGrant(ctx, &tx.Reader, userID, grant{RefreshToken: who.refreshToken, Confirmed: store.Now()})
	})
	return cmp.Or(err, askErr)
}

var errGrantRefused = errors.New("the provider has refused the refresh token")

// refresh asks what the provider now says of a user. A new refresh token is given even with an error.
func (rp *relyingParty) refresh(ctx context.Context, row *ent.User, refreshToken string) (identity, error) {
	provider, config, err := rp.discover(ctx)
	if err != nil {
		return identity{}, err
	}
	ctx = oidc.ClientContext(ctx, rp.client)
	token, err := config.TokenSource(ctx, &oauth2.Token{RefreshToken: refreshToken}).Token()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode == "invalid_grant" {
		return identity{}, errGrantRefused
	} else if err != nil {
		return identity{}, withoutDescription(err)
	}
	// A provider may answer without an ID token, and then says only that the user is still there.
	who := identity{role: Role(row.Role)}
	if signed, _ := token.Extra("id_token").(string); signed != "" {
		who, err = rp.identityIn(ctx, provider, token, func(id *oidc.IDToken) bool { return providerID(id) == *row.ProviderID })
	}
	who.refreshToken = token.RefreshToken
	return who, err
}

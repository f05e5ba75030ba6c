package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/tidwall/gjson"
	"golang.org/x/oauth2"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// ProviderCallback is where the provider sends people back to.
const ProviderCallback = "/sign-in/oidc/callback"

// A Provider is an organisation's OpenID Connect service.
type Provider struct {
	Issuer       string        `yaml:"issuer"`
	ClientID     yamlfile.Text `yaml:"client_id"`
	ClientSecret yamlfile.Text `yaml:"client_secret"`
	// Label names it on the button; by default, the issuer's host.
	Label string `yaml:"label"`
	// Scopes are asked for beside openid; by default profile and email, and groups and offline_access if the provider has those.
	Scopes yamlfile.List `yaml:"scopes"`
	// A claim is a name, or a path such as realm_access.roles.
	NameClaim   string `yaml:"name_claim"`
	GroupsClaim string `yaml:"groups_claim"`
	// Roles lists each role's groups. The highest that applies counts, and else DefaultRole; without that, nobody else gets in.
	Roles       map[Role]yamlfile.List `yaml:"roles"`
	DefaultRole Role                   `yaml:"default_role"`
}

// Check finds the first mistake, and names its key.
func (s Settings) Check() (key string, err error) {
	p := s.OIDC
	if p == nil {
		if s.Passwords != nil && !*s.Passwords {
			return "passwords", errors.New("without them, people need oidc to sign in")
		}
		return "", nil
	}
	if _, err := fetch.BaseURL(p.Issuer); err != nil {
		return "oidc.issuer", err
	}
	if p.ClientID == "" {
		return "oidc", errors.New("give client_id")
	}
	if len(p.Roles) == 0 && p.DefaultRole == Anonymous {
		return "oidc", errors.New("give roles or default_role, or nobody can sign in")
	}
	errRole := errors.New("the roles are reader, contributor, editor and admin")
	for role := range maps.Keys(p.Roles) {
		if !slices.Contains(Admin.Within(), role) {
			return "oidc.roles." + string(role), errRole
		}
	}
	if p.DefaultRole != Anonymous && !slices.Contains(Admin.Within(), p.DefaultRole) {
		return "oidc.default_role", errRole
	}
	return "", nil
}

func (p *Provider) roleOf(groups []string) Role {
	for _, role := range slices.Backward(roles) {
		if slices.ContainsFunc(p.Roles[role], func(group string) bool { return slices.Contains(groups, group) }) {
			return role
		}
	}
	return p.DefaultRole
}

// A relyingParty is this server's side of OpenID Connect: the code flow, with PKCE and a nonce.
type relyingParty struct {
	*Provider
	client   *http.Client
	callback string
	// discovered is nil until the provider has answered, so that a server can start while it is down.
	discovered atomic.Pointer[oidc.Provider]
}

func newRelyingParty(p *Provider, fetcher *fetch.Fetcher, publicURL string) *relyingParty {
	if p == nil {
		return nil
	}
	return &relyingParty{Provider: p, callback: publicURL + ProviderCallback, client: &http.Client{Transport: fetcher.TrustingTransport(), Timeout: 20 * time.Second}}
}

// ProviderLabel names the provider, and is empty if there is none.
func (a *Accounts) ProviderLabel() string {
	if a.provider == nil {
		return ""
	}
	issuer, _ := url.Parse(a.provider.Issuer) // it has been checked
	return cmp.Or(a.provider.Label, issuer.Hostname())
}

// CheckProvider fails if there is a provider, and it does not answer as one.
func (a *Accounts) CheckProvider(ctx context.Context) error {
	if a.provider == nil {
		return nil
	}
	_, err := oidc.NewProvider(oidc.ClientContext(ctx, a.provider.client), a.provider.Issuer)
	return err
}

func providerFailed(err error) error {
	return fault.Wrap(err, fault.PeerFailed, "Your organisation's sign-in did not work: %s.", fetch.Problem(err))
}

func (rp *relyingParty) discover(ctx context.Context) (*oidc.Provider, *oauth2.Config, error) {
	if rp == nil {
		return nil, nil, fault.New(fault.NotFound, "This server has no sign-in through an organisation.")
	}
	provider := rp.discovered.Load()
	if provider == nil {
		var err error
		if provider, err = oidc.NewProvider(oidc.ClientContext(ctx, rp.client), rp.Issuer); err != nil {
			return nil, nil, providerFailed(err)
		}
		rp.discovered.Store(provider)
	}
	return provider, &oauth2.Config{
		ClientID: string(rp.ClientID), ClientSecret: string(rp.ClientSecret), Endpoint: provider.Endpoint(), RedirectURL: rp.callback,
		Scopes: append([]string{oidc.ScopeOpenID}, rp.scopes(provider)...),
	}, nil
}

func (rp *relyingParty) scopes(provider *oidc.Provider) []string {
	if rp.Scopes != nil {
		return slices.DeleteFunc(slices.Clone(rp.Scopes), func(scope string) bool { return scope == oidc.ScopeOpenID })
	}
	var offered struct {
		Scopes []string `json:"scopes_supported"`
	}
	_ = provider.Claims(&offered) // a provider need not list them
	isLacking := func(scope string) bool { return !slices.Contains(offered.Scopes, scope) }
	return append([]string{"profile", "email"}, slices.DeleteFunc([]string{"groups", oidc.ScopeOfflineAccess}, isLacking)...)
}

// A Flow is what the browser keeps while it is at the provider. The state, the nonce and
// the PKCE verifier all follow from it, so no process has to remember them.
type Flow string

func (f Flow) derive(purpose string) string { return hashSecret(purpose + " " + string(f)) }

// BeginProviderSignIn gives the address at the provider to send the browser to.
func (a *Accounts) BeginProviderSignIn(ctx context.Context) (address string, flow Flow, _ error) {
	_, config, err := a.provider.discover(ctx)
	if err != nil {
		return "", "", err
	}
	flow = Flow(rand.Text())
	return config.AuthCodeURL(flow.derive("state"), oidc.Nonce(flow.derive("nonce")), oauth2.S256ChallengeOption(flow.derive("verifier"))), flow, nil
}

// An identity is what the provider says of a person.
type identity struct {
	// id is the issuer and the subject, which alone never pass to someone else.
	id, name string
	// email is empty if the provider has none, and verified says that it vouches for it.
	email    string
	verified bool
	role     Role
	// refreshToken lets this server ask again. A provider need not give one.
	refreshToken string
}

// identify trades the answer that the browser brings for the provider's own word.
func (rp *relyingParty) identify(ctx context.Context, flow Flow, answer url.Values) (identity, error) {
	provider, config, err := rp.discover(ctx)
	switch {
	case err != nil:
		return identity{}, err
	case flow == "" || subtle.ConstantTimeCompare([]byte(answer.Get("state")), []byte(flow.derive("state"))) == 0:
		return identity{}, fault.New(fault.BadInput, "The sign-in has taken too long, or began in another browser. Begin again.")
	case answer.Has("error"):
		return identity{}, providerFailed(errors.New(cmp.Or(answer.Get("error_description"), answer.Get("error"))))
	}
	ctx = oidc.ClientContext(ctx, rp.client)
	token, err := config.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(flow.derive("verifier")))
	if err != nil {
		return identity{}, providerFailed(withoutDescription(err))
	}
	return rp.identityIn(ctx, provider, token, func(id *oidc.IDToken) bool { return id.Nonce == flow.derive("nonce") })
}

// withoutDescription leaves out what a provider says of a refusal, which may repeat the client's secret.
func withoutDescription(err error) error {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return errors.New(cmp.Or(refusal.ErrorCode, refusal.Response.Status))
	}
	return err
}

func providerID(token *oidc.IDToken) string { return token.Issuer + " " + token.Subject }

// identityIn reads the provider's answer, if its ID token is the expected one.
func (rp *relyingParty) identityIn(ctx context.Context, provider *oidc.Provider, token *oauth2.Token, isExpected func(*oidc.IDToken) bool) (identity, error) {
	signed, _ := token.Extra("id_token").(string)
	idToken, err := provider.Verifier(&oidc.Config{ClientID: string(rp.ClientID)}).Verify(ctx, signed)
	if err != nil {
		return identity{}, providerFailed(err)
	}
	if !isExpected(idToken) || idToken.Subject == "" {
		return identity{}, providerFailed(errors.New("the ID token is not for this sign-in"))
	}
	all, err := rp.claimsOf(ctx, provider, token, idToken)
	if err != nil {
		return identity{}, providerFailed(err)
	}
	var groups []string
	for _, group := range all.get(rp.groupsClaim()).Array() {
		groups = append(groups, group.String())
	}
	email := all.get("email").Str
	return identity{
		id:    providerID(idToken),
		name:  strings.TrimSpace(cmp.Or(all.get(cmp.Or(rp.NameClaim, "preferred_username")).Str, email, all.get("name").Str, idToken.Subject)),
		email: email, verified: all.get("email_verified").Bool(), role: rp.roleOf(groups), refreshToken: token.RefreshToken,
	}, nil
}

func (p *Provider) groupsClaim() string { return cmp.Or(p.GroupsClaim, "groups") }

// claims are those of the ID token, and then any from the UserInfo endpoint.
type claims []json.RawMessage

func (c claims) get(name string) gjson.Result {
	for _, document := range c {
		// Some providers name a claim by a web address, with dots that are no path.
		for _, path := range []string{gjson.Escape(name), name} {
			if value := gjson.GetBytes(document, path); value.Exists() {
				return value
			}
		}
	}
	return gjson.Result{}
}

// claimsOf asks for more only if the ID token lacks the groups, which some providers keep out of it.
func (rp *relyingParty) claimsOf(ctx context.Context, provider *oidc.Provider, token *oauth2.Token, idToken *oidc.IDToken) (claims, error) {
	all := make(claims, 2)
	if err := idToken.Claims(&all[0]); err != nil || all.get(rp.groupsClaim()).Exists() || provider.UserInfoEndpoint() == "" {
		return all, err
	}
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err != nil {
		return nil, err
	}
	if info.Subject != idToken.Subject {
		return nil, errors.New("its UserInfo is of someone else")
	}
	return all, info.Claims(&all[1])
}

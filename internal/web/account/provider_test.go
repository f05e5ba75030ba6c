package account_test

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/oauth2-proxy/mockoidc"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func hubWithProvider(t *testing.T, passwords bool) (*hubtest.Server, *mockoidc.MockOIDC) {
	t.Helper()
	provider, err := mockoidc.Run()
	hubtest.Must(t, err)
	t.Cleanup(func() { _ = provider.Shutdown() })
	return hubtest.NewHub(t, func(o *app.Options) {
		o.Config.SignIn = auth.Settings{Passwords: &passwords, OIDC: &auth.Provider{
			Issuer: provider.Issuer(), ClientID: yamlfile.Text(provider.ClientID), ClientSecret: yamlfile.Text(provider.ClientSecret), Label: "Town Hall",
			Roles: map[auth.Role]yamlfile.List{auth.Admin: {"it"}, auth.Editor: {"librarians"}},
		}}
	}), provider
}

func employee(subject, name string, groups ...string) *mockoidc.MockUser {
	return &mockoidc.MockUser{Subject: subject, PreferredUsername: name, Email: name + "@example.org", EmailVerified: true, Groups: groups}
}

func TestSingleSignOnInTheBrowser(t *testing.T) {
	b := browsertest.New(t)
	hub, provider := hubWithProvider(t, false)
	provider.QueueUser(employee("1", "desk", "staff", "librarians"))
	b.Open(hub.URL + "/admin/content?state=draft")
	if b.Text("label[for=password]") != "" {
		t.Error("the page asks for a password")
	}
	b.Check("single-sign-on")
	b.Press("Sign in with Town Hall")
	b.WantText(".admin-bar", "desk")
	if at := b.Location(); at != hub.URL+"/admin/content?state=draft" {
		t.Errorf("the sign-in ended at %s", at)
	}
	hubtest.Want(t, hub.Do(t, `{ users { role email viaProvider } }`, nil).Get("users.0"), "role", "editor", "email", "desk@example.org", "viaProvider", "true")
}

func TestTheRoleFollowsTheGroups(t *testing.T) {
	hub, provider := hubWithProvider(t, true)
	provider.QueueUser(employee("1", "desk", "it", "librarians"))
	first := hub.NewVisitor()
	first.Get(t, "/sign-in/oidc?next=/admin/settings/users").Want(t, http.StatusOK, "Invite a user")

	provider.QueueUser(employee("1", "renamed", "librarians"))
	hub.NewVisitor().Get(t, "/sign-in/oidc?next=//elsewhere.example").Want(t, http.StatusOK, "<span>desk</span>")
	first.Get(t, "/admin/settings/users").Want(t, http.StatusForbidden)

	provider.QueueUser(employee("1", "desk"))
	hub.NewVisitor().Get(t, "/sign-in/oidc").Want(t, http.StatusForbidden, "has not put you in a group")
	if first.IsSignedIn(t) {
		t.Error("someone whom the provider has let go is still signed in")
	}
	hub.WantTrail(t, "user.role_set", "Town Hall user.role_set desk editor")
}

func TestAnAccountIsConnectedByItsOwnerOrByAnInvitation(t *testing.T) {
	hub, provider := hubWithProvider(t, true)
	desk := hub.NewUser(t, "desk", auth.Admin, password)
	desk.Post(t, "/account/email", "email", "desk@example.org", "email_password", password).Want(t, http.StatusOK)
	provider.QueueUser(employee("1", "desk", "it"))
	hub.NewVisitor().Get(t, "/sign-in/oidc").Want(t, http.StatusConflict, "already a user named")

	provider.QueueUser(employee("1", "desk", "it"))
	page := desk.Post(t, "/account/connect", "connect_password", password)
	toProvider, err := http.NewRequestWithContext(t.Context(), http.MethodGet,
		html.UnescapeString(regexp.MustCompile(regexp.QuoteMeta(provider.Issuer())+`[^"]+`).FindString(page.Body)), nil)
	hubtest.Must(t, err)
	answer, err := http.DefaultTransport.RoundTrip(toProvider)
	hubtest.Must(t, err)
	hubtest.Must(t, answer.Body.Close())
	back := answer.Header.Get("Location")
	hub.NewVisitor().Get(t, back).Want(t, http.StatusBadRequest, "began in another browser")
	desk.Get(t, back).Want(t, http.StatusOK, "You sign in through your organisation")
	_, old := signIn(t, hub, "desk", password)
	old.Want(t, http.StatusUnauthorized)

	_, err = hub.Accounts.InviteUser(hubtest.Operator(t), "Invited", auth.Reader, "NEW@example.org")
	hubtest.Must(t, err)
	provider.QueueUser(employee("2", "new", "librarians"))
	hub.NewVisitor().Get(t, "/sign-in/oidc").Want(t, http.StatusOK, "<span>Invited</span>")
}

func TestALinkLetsAnAdministratorInWhileTheProviderIsDown(t *testing.T) {
	hub, provider := hubWithProvider(t, false)
	hubtest.Must(t, provider.Shutdown())
	v := hub.NewVisitor()
	v.Get(t, "/sign-in/oidc").Want(t, http.StatusBadGateway, "sign-in did not work")
	v.Post(t, "/sign-in", "name", "chief", "password", password).Want(t, http.StatusForbidden, "switched off")
	if findings := hub.Do(t, `{ doctor { check verdict } }`, nil).Raw; !strings.Contains(findings, `"sign-in","verdict":"FAULT"`) {
		t.Errorf("the doctor finds %s", findings)
	}
	hub.NewUser(t, "chief", auth.Admin, "").Get(t, "/admin/settings/users").Want(t, http.StatusOK)
}

func TestOwnTokensWorkOnlyWhileTheProviderVouchesForTheirUser(t *testing.T) {
	hub, provider := hubWithProvider(t, false)
	desk := employee("1", "desk", "it")
	signIn := func() *hubtest.Visitor {
		provider.QueueUser(desk)
		v := hub.NewVisitor()
		v.Get(t, "/sign-in/oidc").Want(t, http.StatusOK)
		return v
	}
	v := signIn()
	admin := v.Post(t, "/account/tokens", "name", "admin's", "role", "admin").Secrets()[0]
	reader := v.Post(t, "/account/tokens", "name", "reader's", "role", "reader").Secrets()[0]
	grant := store.ProviderGrant(uuid.MustParse(hub.Do(t, `{ users { id } }`, nil).Get("users.0.id").Str))
	yearsPass := func() {
		hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error {
			text, err := tx.SettingValue(t.Context(), grant)
			hubtest.Must(t, err)
			return tx.SaveSetting(t.Context(), grant, regexp.MustCompile(`":"\d{4}-`).ReplaceAllString(text, `":"2001-`))
		}))
	}
	want := func(token string, status int, words ...string) {
		t.Helper()
		hub.Ask(t, token, `{ info { name } }`, nil).Want(t, status, words...)
	}
	answer := func(status int, code string) {
		for range 2 { // the client's secret is tried in two ways
			provider.QueueError(&mockoidc.ServerError{Code: status, Error: code})
		}
	}

	yearsPass()
	want(admin, http.StatusOK)

	desk.Groups = []string{"librarians"}
	yearsPass()
	want(admin, http.StatusUnauthorized, "revoked")
	want(reader, http.StatusOK)

	yearsPass()
	answer(http.StatusInternalServerError, mockoidc.InternalServerError)
	want(reader, http.StatusServiceUnavailable)
	yearsPass()
	want(reader, http.StatusOK)

	yearsPass()
	answer(http.StatusBadRequest, mockoidc.InvalidGrant)
	want(reader, http.StatusUnauthorized, "rests until")
	signIn()
	want(reader, http.StatusOK)

	desk.Groups = nil
	yearsPass()
	want(reader, http.StatusUnauthorized, "revoked")
	hub.WantTrail(t, "user.shut_out", "Town Hall user.shut_out desk")
}

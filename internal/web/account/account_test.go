package account_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const password = "a long enough password"

func TestSetUpSignOutAndSignInAgain(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t)
	b.ExpectStatus(http.StatusUnauthorized)
	b.ExpectStatus(http.StatusNotFound)
	link, err := hub.Accounts.SetupLink(t.Context())
	hubtest.Must(t, err)

	b.Open(link)
	b.Check("setup")
	b.Fill("#name", hubtest.Awkward)
	b.Fill("#password", password)
	b.Press("Create and sign in")
	b.WantText(".admin-bar", hubtest.Awkward)
	b.Open(link)
	b.WantText("main", "has been used")
	b.Check("error")

	b.Follow(".admin-bar form button")
	b.WantText("main", "You are signed out.")
	b.Follow(".sign-in")
	b.Fill("#name", hubtest.Awkward)
	b.Fill("#password", "not the password")
	b.Press("Sign in")
	b.WantText("[role=alert]", "is wrong")
	b.Check("sign-in")
	b.Fill("#password", password) // the name is still there
	b.Press("Sign in")
	b.WantText("main", "You are signed in.")

	b.Follow("footer [value=da]")
	b.WantText(".admin-bar", "Log ud")
	if text := b.Text("main"); strings.Contains(text, "signed in") {
		t.Errorf("the flash message came twice: %s", text)
	}
}

func invite(t *testing.T, hub *hubtest.Server, name string) (path string) {
	t.Helper()
	link, err := hub.Accounts.InviteUser(hubtest.Operator(t), name, auth.Editor, "")
	hubtest.Must(t, err)
	return strings.TrimPrefix(link.URL, hub.URL)
}

func TestOnlyItsButtonUsesUpALink(t *testing.T) {
	hub := hubtest.NewHub(t)
	link := invite(t, hub, "desk")
	hub.Get(t, link).Want(t, http.StatusOK, "signs you in as desk")
	hub.Post(t, "", link, url.Values{"password": {"short"}}).Want(t, http.StatusBadRequest, "Choose a password of")
	hub.Post(t, "", link, nil).WantRedirect(t, "/")
	hub.Post(t, "", link, nil).Want(t, http.StatusNotFound, "has been used")
}

func TestSigningOutEndsTheSession(t *testing.T) {
	hub := hubtest.NewHub(t)
	cookie, _, _ := strings.Cut(hub.Post(t, "", invite(t, hub, "desk"), nil).Header.Get("Set-Cookie"), ";")
	hub.Send(t, "", http.MethodGet, "/sign-in?next=/events", nil, "Cookie", cookie).WantRedirect(t, "/events")
	hub.Post(t, "", "/sign-out", nil, "Cookie", cookie).WantRedirect(t, "/")
	hub.Send(t, "", http.MethodGet, "/sign-in", nil, "Cookie", cookie).Want(t, http.StatusOK, `name="password"`)
}

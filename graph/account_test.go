package graph_test

import (
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const (
	signIn = `mutation($name: String!, $password: String!) { signIn(name: $name, password: $password) }`
	me     = `{ me { name role } }`
)

func TestTheSetupLinkMakesOneAdministrator(t *testing.T) {
	hub := newHub(t)
	const setUp = `mutation($code: String!, $password: String!) { setUp(code: $code, name: "Chief", password: $password) }`
	earlier, err := hub.Accounts.SetupLink(t.Context())
	hubtest.Must(t, err)
	link, err := hub.Accounts.SetupLink(t.Context())
	hubtest.Must(t, err)
	good := M{"code": path.Base(link), "password": "a long password"}

	// A second server's start leaves the first one's link working.
	hubtest.Must(t, hub.Accounts.CheckSetupCode(t.Context(), path.Base(earlier)))
	wantError(t, hub.Ask(t, "", setUp, M{"code": path.Base(link), "password": "short"}), "BAD_INPUT", "10 to 256")
	session := hub.Ask(t, "", setUp, good).Get("data.setUp").Str
	hubtest.Want(t, hub.Ask(t, session, me, nil).Get("data.me"), "name", "Chief", "role", "admin")
	wantError(t, hub.Ask(t, "", setUp, good), "NOT_FOUND", "")
	hub.Get(t, "/setup/"+path.Base(earlier)).Want(t, http.StatusNotFound, "used or has expired")
	if again, err := hub.Accounts.SetupLink(t.Context()); again != "" || err != nil {
		t.Errorf("a later start gives the link %q and %v", again, err)
	}

	id := M{"id": hub.Do(t, `{ users { id } }`, nil).Get("users.0.id").Str}
	wantError(t, hub.Ask(t, session, `mutation($id: ID!) { deleteUser(id: $id) }`, id), "CONFLICT", "only administrator")
	wantError(t, hub.Ask(t, session, `mutation($id: ID!) { setUserRole(id: $id, role: editor) { id } }`, id), "CONFLICT", "only administrator")
	hub.Do(t, `mutation($secret: String!) { signOut(secret: $secret) }`, M{"secret": session})
	wantError(t, hub.Ask(t, session, me, nil), "UNAUTHENTICATED", "")
}

func TestAUsersLifeAndWhatIsStoredOfTheirSecrets(t *testing.T) {
	hub := newHub(t)
	const password = "correct horse"
	invited := hub.Do(t, `mutation { inviteUser(name: "Børnebiblioteket", role: reader) { url user { id } } }`, nil).Get("inviteUser")
	code, id := path.Base(invited.Get("url").Str), M{"id": invited.Get("user.id").Str}
	wantError(t, hub.Ask(t, hub.Token, `mutation { inviteUser(name: "BØRNEBIBLIOTEKET", role: reader) { url } }`, nil), "CONFLICT", "already")
	wantError(t, hub.Ask(t, "", signIn, M{"name": "Børnebiblioteket", "password": ""}), "UNAUTHENTICATED", "wrong")
	wantError(t, hub.Ask(t, code, me, nil), "UNAUTHENTICATED", "")

	hub.Do(t, `mutation($code: String!, $password: String) { signInByLink(code: $code, password: $password) }`, M{"code": code, "password": password})
	session := hub.Ask(t, "", signIn, M{"name": " børnebiblioteket", "password": password}).Get("data.signIn").Str
	hub.Do(t, `mutation($id: ID!) { setUserRole(id: $id, role: editor) { id } }`, id)
	hubtest.Want(t, hub.Ask(t, session, me, nil).Get("data.me"), "role", "editor")

	files, err := filepath.Glob(filepath.Join(hub.Options.DataDir, "shelfwire.db*"))
	hubtest.Must(t, err)
	hub.Stop(t)
	for _, file := range files {
		data, _ := os.ReadFile(file) // the write-ahead log goes with the server
		for _, secret := range []string{password, session, code, hub.Token} {
			if strings.Contains(string(data), secret) {
				t.Errorf("%s holds a secret in the clear", file)
			}
		}
	}
	hub.Start(t)

	hub.Do(t, `mutation($id: ID!) { resetUser(id: $id) { url } }`, id)
	wantError(t, hub.Ask(t, session, me, nil), "UNAUTHENTICATED", "")
	wantError(t, hub.Ask(t, "", signIn, M{"name": "Børnebiblioteket", "password": password}), "UNAUTHENTICATED", "wrong")
}

func TestGuessingPasswordsIsCutShort(t *testing.T) {
	hub := newHub(t)
	guesses := 0
	for guesses < 30 && hub.Ask(t, "", signIn, M{"name": "admin", "password": "guess"}).Code() == "UNAUTHENTICATED" {
		guesses++
	}
	if guesses != 10 {
		t.Errorf("%d guesses were answered", guesses)
	}
	wantError(t, hub.Ask(t, "", signIn, M{"name": "another", "password": "guess"}), "UNAUTHENTICATED", "")
}

func TestARevokedTokenStopsWorking(t *testing.T) {
	hub := newHub(t)
	created := hub.Do(t, `mutation { createToken(name: "newsletter", role: editor) { secret token { id } } }`, nil).Get("createToken")
	hubtest.Want(t, hub.Ask(t, created.Get("secret").Str, me, nil).Get("data.me"), "name", "newsletter", "role", "editor")
	hub.Do(t, `mutation($id: ID!) { revokeToken(id: $id) }`, M{"id": created.Get("token.id").Str})
	wantError(t, hub.Ask(t, created.Get("secret").Str, me, nil), "UNAUTHENTICATED", "revoked")
}

package admin_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestUsersAndTokens(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t)
	b.ExpectStatus(http.StatusConflict)
	b.SignIn(hub, auth.Admin)
	b.Open(hub.URL + "/admin/settings/sites")
	b.Check("sites-empty")

	b.Press("Users")
	b.Fill("#name", hubtest.Awkward)
	b.Press("Invite")
	link := strings.TrimPrefix(b.Text(".secret"), hub.URL)
	b.WantText("tbody", hubtest.Awkward)
	b.Check("users")
	hub.Get(t, link).Want(t, http.StatusOK, "signs you in")
	b.Follow("tbody tr:first-child a")
	b.WantText("main", "Change your password")
	b.Check("user")
	b.Press("Delete the user")
	b.WantText("main", "This is your own account.")
	b.Press("Delete the user")
	b.WantText("[role=alert]", "only administrator")
	b.Press("Cancel")
	b.Press("Cancel")
	b.Follow("tbody tr:last-child a")
	b.Click("[value=reader]")
	b.Press("Save the role")
	b.WantText("tbody tr:last-child", "Reader")
	b.Follow("tbody tr:last-child a")
	b.Press("Reset the password")
	hub.Get(t, link).Want(t, http.StatusOK)
	b.Press("Reset the password")
	hub.Get(t, link).Want(t, http.StatusNotFound)

	b.Press("Tokens")
	b.Fill("#name", strings.Repeat("Signage", 28))
	b.Fill("#days", "90")
	b.Press("Make the token")
	token := b.Text(".secret")
	hubtest.Want(t, hub.Ask(t, token, `{ me { role } }`, nil).Get("data"), "me.role", "reader")
	b.Open(b.Location())
	b.WantText(".secret", token)
	b.WantText("tbody tr:nth-child(2):last-child", token[:6]+"… · Expires on")
	b.Check("tokens")
	if browsertest.Eval[bool](b, `(table => table.scrollWidth > table.clientWidth)(document.querySelector(".overflow-auto"))`) {
		t.Error("the long name pushes the buttons out of view")
	}
	b.Follow("tbody tr:last-child a")
	b.Check("revoke")
	b.Press("Revoke")
	hub.Ask(t, token, `{ me { role } }`, nil).Want(t, http.StatusUnauthorized)
}

func TestAFormThatIsSentTwiceActsOnceAndShowsItsSecretBothTimes(t *testing.T) {
	hub := hubtest.NewHub(t)
	chief := hub.NewUser(t, "chief", auth.Admin, "")
	for path, fields := range map[string][]string{
		"/admin/settings/users":  {"name", "desk", "role", "editor"},
		"/admin/settings/tokens": {"name", "signage", "role", "reader"},
		"/admin/settings/sites":  {"name", "Ribe", "url", "https://ribe.example"},
	} {
		key := regexp.MustCompile(`name="once" value="(\w+)`).FindStringSubmatch(chief.Get(t, path).Body)[1]
		var clicks sync.WaitGroup
		shown := make([]string, 3)
		for i := range shown {
			tab := *chief
			clicks.Go(func() {
				shown[i] = strings.Join(tab.Post(t, path, slices.Concat(fields, []string{"once", key})...).Secrets(), "")
			})
		}
		clicks.Wait()
		if shown[0] == "" || len(slices.Compact(shown)) > 1 {
			t.Errorf("%s showed %q", path, shown)
		}
	}
	hub.WantTrail(t, "site", "chief site.invited Ribe https://ribe.example")
	hub.WantTrail(t, "token", "command line token.created admin admin", "chief token.created signage reader")
}

func TestAnAdministratorCannotLockThemselvesOut(t *testing.T) {
	hub := hubtest.NewHub(t)
	chief := hub.NewUser(t, "chief", auth.Admin, "")
	own := "/admin/settings/users/" + hub.Do(t, `{ users { id } }`, nil).Get("users.0.id").Str
	chief.Post(t, own+"/reset").Want(t, http.StatusConflict, "under Account")
	chief.Post(t, own, "role", "editor").Want(t, http.StatusConflict, "only administrator")
	chief.Get(t, own).Want(t, http.StatusOK)
}

func TestATokenExpiresAndShowsItsLastUse(t *testing.T) {
	hub := hubtest.NewHub(t)
	const create = `mutation($at: Time) { createToken(name: "brief", role: reader, expiresAt: $at) { secret } }`
	hubtest.Want(t, hub.Ask(t, hub.Token, create, hubtest.M{"at": time.Now().Add(-time.Hour)}).Get("errors.0"), "extensions.code", "BAD_INPUT")
	token := hub.Do(t, create, hubtest.M{"at": time.Now().Add(3 * time.Second)}).Get("createToken.secret").Str
	lastUse := func() string { return hub.Do(t, `{ tokens { lastUsedAt } }`, nil).Get("tokens.1.lastUsedAt").Str }
	before := lastUse()
	hub.Ask(t, token, `{ me { name } }`, nil).Want(t, http.StatusOK)
	if before != "" || lastUse() == "" {
		t.Errorf("the last use went from %q to %q", before, lastUse())
	}
	hubtest.Eventually(t, "the token has expired", func() bool { return hub.Ask(t, token, `{ me { name } }`, nil).Status == http.StatusUnauthorized })
	hub.Page(t, "/admin/settings/tokens").Want(t, http.StatusOK, "Expired")
}

func TestATokenForOneCollectionReachesNoOther(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Hide(t)
	own := hub.Load(t, upload.Upload{Collection: "own"}, hubtest.Works(5, 6)).Collection.ID
	for _, role := range []auth.Role{auth.Reader, auth.Contributor} {
		made, err := hub.Accounts.CreateToken(hubtest.Operator(t), auth.TokenRequest{Name: "limited", Role: role, CollectionID: &own})
		hubtest.Must(t, err)
		for _, path := range []string{"/export/bibtex", "/collections/hidden.json", "/search?q=wombat", "/collections", "/ticket.json"} {
			hub.Send(t, made.Secret, http.MethodGet, path, nil).WantNone(t, "Wombat", "collections/hidden")
		}
		hubtest.Want(t, hub.Ask(t, made.Secret, `{ collections { name } }`, nil).Get("data"), "collections.#.name", `["open","own"]`)
		for collection, isAllowed := range map[string]bool{"own": role == auth.Contributor, "hidden": false, "new": false} {
			answer := hub.Send(t, made.Secret, http.MethodPost, "/upload?format=bibtex&collection="+collection, strings.NewReader(hubtest.Works(7, 7)))
			if isAllowed != (answer.Status < http.StatusBadRequest) {
				t.Errorf("an upload to %s as %s gave %d: %.200s", collection, role, answer.Status, answer.Body)
			}
		}
	}
	_, err := hub.Accounts.CreateToken(hubtest.Operator(t), auth.TokenRequest{Name: "limited", Role: auth.Editor, CollectionID: &own})
	if err == nil {
		t.Error("an editor's token, which reaches all content, was limited to a collection")
	}
}

func TestASiteIsRenamedAndRemoved(t *testing.T) {
	hub := hubtest.NewHub(t)
	site, chief := hub.NewSite(t), hub.NewUser(t, "chief", auth.Admin, "")
	id := hub.Do(t, `{ sites { id } }`, nil).Get("sites.0.id").Str
	page, papers := "/admin/settings/sites/"+id, hub.Load(t, upload.Upload{Collection: "papers"}, hubtest.Works(1, 1)).Collection.ID
	share := func() string {
		return hub.Do(t, `mutation($id: ID!, $site: ID!) { c: updateCollection(id: $id, set: {sharedWith: [$site]}) { sharedWith } }`,
			hubtest.M{"id": papers, "site": id}).Get("c.sharedWith.0").Str
	}
	share()
	chief.Post(t, "/admin/settings/sites", "name", "Ribe", "url", "https://ribe.example").Want(t, http.StatusOK)
	chief.Post(t, "/admin/settings/sites", "name", "Twin", "url", "HTTPS://Ribe.example:443/").Want(t, http.StatusConflict, "is the address of Ribe", `value="Twin"`)
	chief.Post(t, page, "name", "Køge", "url", "https://ribe.example").Want(t, http.StatusConflict, "is the address of Ribe")
	chief.Post(t, page, "name", "ribe", "url", site.URL).Want(t, http.StatusConflict, "already a site named")
	chief.Post(t, page, "name", "Køge", "url", site.URL).Want(t, http.StatusOK, "Køge is saved.", "Paired")
	site.Sync(t)

	chief.Get(t, page+"/remove").Want(t, http.StatusOK, "Remove Køge?")
	chief.Post(t, page+"/remove").Want(t, http.StatusOK, "Køge is removed.")
	site.Ask(t, site.Token, `mutation { sync }`, nil).Want(t, http.StatusOK, "does not accept this site")
	hub.Invite(t, site)
	if share() != "" {
		t.Error("a collection is still shared with the site")
	}
}

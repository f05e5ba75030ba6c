package profiles_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const town = "/admin/profiles/town"

var versionField = regexp.MustCompile(`name="version" value="(\d+)"`)

func shownVersion(t *testing.T, hub *hubtest.Server) string {
	return versionField.FindStringSubmatch(hub.Page(t, town).Body)[1]
}

func saving(text, version string) url.Values {
	return url.Values{"do": {"save"}, "name": {"town"}, "profile": {text}, "version": {version}}
}

func TestAnEditorTriesSavesAndRemovesAProfile(t *testing.T) {
	hub, b := hubtest.NewHub(t), browsertest.New(t)
	b.SignIn(hub, auth.Editor)
	b.ExpectStatus(http.StatusBadRequest)
	b.Open(hub.URL + "/admin/profiles")
	b.Check("profiles")
	b.Press("New profile")
	b.Press("Try the profile")
	b.WantText("#trials", `+ =500  \\$aBound in green cloth.`)
	b.Check("profile-tried")
	b.Fill("#name", "town")
	b.Fill("#profile", "rules:\n- {copy: 590a}")
	b.Press("Save")
	b.WantText("main", "line 2: rules[0]: copy needs either to or into")
	b.Fill("#profile", "rules:\n- {copy: 590a, to: 500a}")
	b.Press("Save")
	b.WantText("main", "The profile is saved.")
	b.Press("Remove the profile")
	b.WantText("main", "Its settings and rules are lost.")
	b.Press("Remove the profile")
	b.WantText("main", "The profile is removed.")
}

func TestAChangedProfileReconvertsItsCataloguesAndAsksBeforeItPublishes(t *testing.T) {
	alma := &standin.Repository{}
	alma.Put("99000001", standin.Book("99000001", "Tides", "599 $aSigned", "598 $asecret"), time.Now())
	peer := httptest.NewServer(alma)
	t.Cleanup(peer.Close)
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.PrivateOrigins = []string{peer.URL} })
	editor := hub.NewToken(t, auth.Editor)
	hub.Post(t, editor, "/admin/profiles/_new", saving("private: 598", "0"))
	hub.Do(t, `mutation($s: JSON!) { saveCatalog(name: "books", settings: $s) { name } }`,
		hubtest.M{"s": hubtest.M{"oai": hubtest.M{"url": peer.URL}, "profile": "town", "public": true}})
	wantNotes := func(want string) {
		t.Helper()
		run, err := hub.Catalogs.Run(hubtest.Operator(t), "books", catalog.RunOptions{}, func(catalog.Step) {})
		hubtest.Must(t, err)
		if got := hub.Do(t, `{ records { nodes { argot } } }`, nil).Get("records.nodes.0.argot.note_general.#.value").Raw; got != want {
			t.Errorf("the notes are %s, want %s; %s", got, want, run.Failure)
		}
	}
	wantNotes("")

	const rules = "rules: [{copy: 599a, to: 500a}, {copy: 598a, to: 500a}]"
	first := shownVersion(t, hub)
	hub.Post(t, editor, town, saving("private: 598\n"+rules, first))
	wantNotes(`["Signed"]`)
	hub.Post(t, editor, town, saving("# mine", first)).Want(t, http.StatusConflict, "# mine", "copy: 599a")

	publishing := saving(rules, shownVersion(t, hub))
	hub.Post(t, hub.Token, town, publishing).Want(t, http.StatusConflict, "Publish what 598 has kept private")
	publishing.Set("publish", "598")
	hub.Post(t, editor, town, publishing).Want(t, http.StatusConflict, "An administrator must confirm")
	wantNotes(`["Signed"]`)
	hub.Post(t, hub.Token, town, publishing)
	wantNotes(`["Signed","secret"]`)

	// What becomes private goes even if the catalogue cannot run.
	hub.Post(t, editor, town, saving("private: 598\n"+rules, shownVersion(t, hub)))
	ids, err := store.View(t.Context(), hub.Store, func(r *store.Reader) ([]uuid.UUID, error) {
		return r.Consumer.Query().Where(consumer.Queue("withhold")).IDs(t.Context())
	})
	hubtest.Must(t, err)
	hubtest.Must(t, hub.Queues.WorkNow(t.Context(), ids[0]))
	hub.Ask(t, "", `{ records { nodes { bibjson argot } } }`, nil).Want(t, http.StatusOK, "Signed").WantNone(t, "secret")
	hub.Post(t, editor, town+"/remove", url.Values{"version": {shownVersion(t, hub)}}).Want(t, http.StatusConflict, "Give books another")
}

func TestAPageIsNotTheOperator(t *testing.T) {
	dir := t.TempDir()
	hubtest.Must(t, os.WriteFile(filepath.Join(dir, "profile.yaml"), []byte("id_prefix: OWN"), 0o600))
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Imports.Argot.Profile = dir })
	const record = "=LDR  00000nam\n=001  7\n=245  00$a<script>\n=942  \\\\$n1\n=952  \\\\$aCPL$g9.50\n"
	try := func(path, text, records string) hubtest.Response {
		return hub.Post(t, hub.Token, path, url.Values{"profile": {text}, "records": {records}})
	}
	try("/admin/profiles/_new", "id_prefix: ${HOME}", record).Want(t, http.StatusOK, "${HOME}7").WantNone(t, "$a<script>")
	try("/admin/profiles/_new", "rules: {lookup: 001, file: "+dir+"/profile.yaml}", record).Want(t, http.StatusBadRequest, "only a profile in a folder")
	try("/admin/profiles/_new", "", "@book{a, title={B}}").Want(t, http.StatusOK, "not MARC")
	try("/admin/profiles/koha", "", record).Want(t, http.StatusOK, "its 942n marks it as suppressed", "Private, and not seen")
	hub.Post(t, hub.Token, "/admin/profiles/file:", url.Values{"do": {"save"}, "profile": {"id_prefix: NEW"}, "records": {record}}).Want(t, http.StatusOK, "OWN7")
	for name, status := range map[string]int{"Koha": http.StatusConflict, "../town": http.StatusBadRequest, "file:": http.StatusBadRequest} {
		hub.Post(t, hub.Token, "/admin/profiles/_new", url.Values{"do": {"save"}, "name": {name}, "profile": {"dewey: true"}}).Want(t, status, "dewey: true")
	}
}

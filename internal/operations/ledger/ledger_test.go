package ledger_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/operations/ledger"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

type M = hubtest.M

const password = "a long password"

func revokedToken(t *testing.T, hub *hubtest.Server) (secret, backup string) {
	t.Helper()
	token, err := hub.Accounts.CreateToken(hubtest.Operator(t), auth.TokenRequest{Name: "leaked", Role: auth.Editor})
	hubtest.Must(t, err)
	backup = hub.Backup(t)
	hubtest.Must(t, hub.Accounts.RevokeToken(hubtest.Operator(t), token.Token.ID))
	return token.Secret, backup
}

func wantToken(t *testing.T, hub *hubtest.Server, secret string, status int) {
	t.Helper()
	hub.Ask(t, secret, `{ info { name } }`, nil).Want(t, status)
}

func TestARestoreRevivesNoWayIn(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	site, staying := hub.NewSite(t), hub.NewSite(t)
	hub.SetBNFPassword(t, "the leaked one")
	changing, untouched := hub.NewUser(t, "changing", auth.Editor, password), hub.NewUser(t, "untouched", auth.Admin, password)
	hub.NewUser(t, "demoted", auth.Admin, password)
	hub.NewUser(t, "leaving", auth.Editor, password)
	user := func(name string) M {
		return M{"id": hub.Do(t, `{ users { id name } }`, nil).Get(`users.#(name=="` + name + `").id`).Str}
	}
	token, file := revokedToken(t, hub)

	changing.Post(t, "/account/password", "present", password, "password", "another long one").Want(t, http.StatusOK)
	hub.Do(t, `mutation($id: ID!) { setUserRole(id: $id, role: reader) { id } }`, user("demoted"))
	hub.Do(t, `mutation($id: ID!) { setUserRole(id: $id, role: admin) { id } }`, user("changing"))
	leaving := user("leaving")
	hub.Do(t, `mutation($id: ID!) { deleteUser(id: $id) anonymizeUser(id: $id) }`, leaving)
	hub.Do(t, `mutation($id: ID!) { revokeSite(id: $id) { id } }`, M{"id": hub.Do(t, `{ sites { id url } }`, nil).Get(`sites.#(url=="` + site.URL + `").id`).Str})
	hub.SetBNFPassword(t, "a new one")

	hub.Restore(t, file, hubtest.NewDatabase(t))
	wantToken(t, hub, token, http.StatusUnauthorized)
	hubtest.Want(t, hub.Do(t, `{ users { name role } }`, nil), "users.#.name", `["changing","demoted","untouched"]`, "users.#.role", `["editor","reader","admin"]`)
	if untouched.IsSignedIn(t) {
		t.Error("a session has outlasted the restore")
	}
	for name, works := range map[string]bool{"changing": false, "leaving": false, "untouched": true} {
		if _, err := hub.Accounts.SignIn(t.Context(), name, password); (err == nil) != works {
			t.Errorf("the old password of %s gave %v", name, err)
		}
	}
	if isOn, err := hub.Accounts.BNFEnabled(hubtest.Operator(t)); isOn || err != nil {
		t.Errorf("the old shared password works: %v", err)
	}
	for s, works := range map[*hubtest.Server]bool{site: false, staying: true} {
		if _, err := s.Site.HubTerms(hubtest.Operator(t)); (err == nil) != works {
			t.Errorf("a site that should work (%t) got %v", works, err)
		}
	}
	hub.WantTrail(t, "user.deleted", "restore user.deleted Former user")
}

func TestARecoveryCodeWorksOnceAcrossARestore(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	hub.NewUser(t, "desk", auth.Editor, password)
	signIn := func(code string) (session string, _ error) {
		admission, err := hub.Accounts.SignIn(t.Context(), "desk", password)
		hubtest.Must(t, err)
		return hub.Accounts.Complete(t.Context(), admission, code)
	}
	session, err := signIn("")
	hubtest.Must(t, err)
	desk, err := hub.Accounts.Identify(t.Context(), session)
	hubtest.Must(t, err)
	key, err := hub.Accounts.OfferSecondFactor(auth.As(t.Context(), desk), "Hub")
	hubtest.Must(t, err)
	code, err := totp.GenerateCode(key.Secret(), time.Now())
	hubtest.Must(t, err)
	codes, err := hub.Accounts.TurnOnSecondFactor(auth.As(t.Context(), desk), password, code)
	hubtest.Must(t, err)

	restore := hub.Snapshot(t)
	_, err = signIn(codes[0])
	hubtest.Must(t, err)
	restore()
	if _, err := signIn(codes[0]); err == nil {
		t.Error("it worked again")
	}
}

func TestARestoreBringsBackNothingThatWasPurged(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	cover := hub.Upload(t, "cover.png", hubtest.PNG(1))
	node, kept := hub.Save(t, hubtest.Article("Private", M{"teaserImage": hubtest.Image(cover)}))[0], hub.Publish(t, "Only deleted")
	hub.Load(t, upload.Upload{Collection: "papers"}, hubtest.Works(1, 2))
	record := hub.Do(t, `{ records { nodes { id } } }`, nil).Get("records.nodes.0.id").Str
	restore := hub.Snapshot(t)
	hub.Delete(t, node)
	hub.Delete(t, kept)
	hub.Do(t, `mutation($node: ID!, $record: ID!) { purgeNode(id: $node) deleteRecord(id: $record) purgeRecord(id: $record) }`, M{"node": node, "record": record})

	restore()
	hub.WantNoNode(t, node)
	hub.WantNode(t, kept, "title", "Only deleted")
	hubtest.Want(t, hub.Do(t, `{ records { totalCount } }`, nil), "records.totalCount", "1")
	hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID(store.ErasureQueue)))
	if left, _ := filepath.Glob(filepath.Join(hub.Options.DataDir, "files", "*", cover)); left != nil {
		t.Errorf("its picture is still at %s", left)
	}

	hub.Options.NoLedger = true
	restore()
	hub.WantNode(t, node, "title", "Private")
}

func TestTheLedgerBesideTheBackupsOutlastsTheDataFolder(t *testing.T) {
	t.Parallel()
	for name, place := range map[string]func(*testing.T) string{
		"folder": func(t *testing.T) string { return filepath.Join(t.TempDir(), "new") },
		"bucket": func(t *testing.T) string { return servicetest.NewStorage(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			to := place(t)
			hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Backups.To = to })
			work := func() { hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID(ledger.Queue))) }
			hubtest.Must(t, hub.Upkeep.Backups.Schedule(t.Context()))
			older := hub.Backup(t)
			token, newer := revokedToken(t, hub)
			work()
			hub.Stop(t)
			hubtest.Must(t, os.RemoveAll(hub.Options.DataDir))

			// The older one never had the token, and must not make the ledger forget it.
			hub.Restore(t, older, hubtest.NewDatabase(t))
			revokedToken(t, hub)
			work()
			hub.Restore(t, newer, hubtest.NewDatabase(t))
			wantToken(t, hub, token, http.StatusUnauthorized)
		})
	}
}

func TestALedgerThatHasMovedOrIsTornIsStillRead(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	torn := filepath.Join(hub.Options.DataDir, "shelfwire-"+hub.Store.ServerID().String()[:8]+".ledger")
	hubtest.Must(t, os.WriteFile(torn, []byte("2027-01-02T10:00:00Z token.rev"), 0o600))
	token, file := revokedToken(t, hub)
	hub.Stop(t)
	moved := filepath.Join(t.TempDir(), "old")
	hubtest.Must(t, os.Rename(hub.Options.DataDir, moved))

	hub.Options.Database, hub.Options.Ledgers.Named = hubtest.NewDatabase(t), []string{moved + "-mistyped"}
	if err := hubtest.Restore(t, hub.Options, file); err == nil || !strings.Contains(err.Error(), "mistyped") {
		t.Fatalf("a place without a ledger gave %v", err)
	}
	hub.Options.Ledgers.Named = []string{moved}
	hub.Restore(t, file, hubtest.NewDatabase(t))
	wantToken(t, hub, token, http.StatusUnauthorized)
}

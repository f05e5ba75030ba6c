package upload_test

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func control(t *testing.T, hub *hubtest.Server, call string, id uuid.UUID) hubtest.Response {
	t.Helper()
	return hub.Ask(t, hub.Token, `mutation($id: ID!) { `+call+` { id } }`, hubtest.M{"id": id})
}

func TestUndoTakesBackAReplacement(t *testing.T) {
	hub := hubtest.NewHub(t)
	first := hub.Load(t, adding, hubtest.Works(1, 3))
	last := hub.Load(t, replacing, "@book{key2, title={Corrected}, author={Holm, A.}, year=2001}\n"+hubtest.Works(3, 4))
	wantOutcome(t, last, "done 1 added 1 changed 1 unchanged 1 removed")
	wantTitles(t, hub, "Corrected", "Work 3", "Work 4")

	control(t, hub, "undoTicket(id: $id)", first.ID).Want(t, 200, "Only the last ticket")
	hubtest.Must(t, hub.Uploads.Tidy(t.Context()))
	control(t, hub, "undoTicket(id: $id)", last.ID).WantNone(t, "errors")
	if undone := hub.Attend(t, last.ID); undone.State != "undone" || undone.CanUndo() {
		t.Errorf("the ticket is %s", undone.State)
	}
	wantTitles(t, hub, "Work 1", "Work 2", "Work 3")
}

func TestUndoSparesALaterEdit(t *testing.T) {
	hub := hubtest.NewHub(t)
	ticket := hub.Load(t, adding, hubtest.Works(1, 2))
	control(t, hub, `updateRecord(id: $id, bibjson: {title: "By hand"})`, stored(t, hub)[0].ID).WantNone(t, "errors")
	control(t, hub, "undoTicket(id: $id)", ticket.ID)
	hub.Attend(t, ticket.ID)
	wantTitles(t, hub, "By hand")
}

func TestUndoTakesBackThePublishing(t *testing.T) {
	hub := hubtest.NewHub(t)
	publishing := upload.Upload{Collection: "Papers", Public: true}
	undoAndWant := func(ticket *ticket.Ticket, public string) {
		t.Helper()
		control(t, hub, "undoTicket(id: $id)", ticket.ID).WantNone(t, "errors")
		hubtest.Want(t, hub.Do(t, `{ collections { public } }`, nil), "collections.0.public", public)
		hub.Attend(t, ticket.ID)
		wantTitles(t, hub, "Work 1")
	}
	setPublic := func(id *uuid.UUID, public bool) {
		hub.Do(t, `mutation($id: ID!, $on: Boolean) { updateCollection(id: $id, set: {public: $on}) { id } }`, hubtest.M{"id": id, "on": public})
	}
	hub.Load(t, adding, hubtest.Works(1, 1))
	undoAndWant(hub.Load(t, publishing, hubtest.Works(2, 2)), "false")
	undoAndWant(hub.Load(t, publishing, hubtest.Works(1, 1)), "false")

	overruled := hub.Load(t, publishing, hubtest.Works(2, 2))
	setPublic(overruled.CollectionID, false)
	setPublic(overruled.CollectionID, true)
	undoAndWant(overruled, "true")
	undoAndWant(hub.Load(t, publishing, hubtest.Works(2, 2)), "true")
}

func TestANameMeansTheUploadersOwnCollection(t *testing.T) {
	hub := hubtest.NewHub(t)
	owner := hub.NewToken(t, auth.Contributor)
	for name, slugPointsItOut := range map[string]bool{"Papers": false, "Staff papers": true} {
		theirs := uploadAs(t, hub, owner, "collection="+url.QueryEscape(name)+"&public=1", hubtest.Works(1, 1)).Collection
		for given, want := range map[string]bool{name: false, theirs.Slug: slugPointsItOut, theirs.ID.String(): true} {
			editor, err := hub.Accounts.CreateToken(hubtest.Operator(t), auth.TokenRequest{Name: "for " + given + " in " + theirs.ID.String() + fmt.Sprint(given == name), Role: auth.Editor})
			hubtest.Must(t, err)
			got := uploadAs(t, hub, editor.Secret, "collection="+url.QueryEscape(given), hubtest.Works(2, 2)).Collection
			if isTheirs := got.ID == theirs.ID; isTheirs != want || got.Public != want {
				t.Errorf("%q led to %s, which is public: %t", given, got.Slug, got.Public)
			}
		}
		if hub.Load(t, upload.Upload{Collection: name}, hubtest.Works(3, 3)).Collection.ID == theirs.ID {
			t.Errorf("a command's %q led to another's collection", name)
		}
	}
}

func TestAPreviewStoresNothingUntilItIsImported(t *testing.T) {
	hub := hubtest.NewHub(t)
	ticket := hub.Load(t, previewing, hubtest.Works(1, 2))
	got := hub.Do(t, `query($id: ID!) { collections { id } ticket(id: $id) { parsed preview(first: 1) } }`, hubtest.M{"id": ticket.ID})
	if got := got.Get(`[collections,ticket.parsed,ticket.preview.#.title]`).Raw; got != `[[],2,["Work 1"]]` {
		t.Errorf("the preview gave %s", got)
	}
	control(t, hub, "retryTicket(id: $id, onlyParse: false)", ticket.ID)
	wantOutcome(t, hub.Attend(t, ticket.ID), "done 2 added")
}

func TestACollectionTakesItsTicketsInTurn(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Submit(t, adding, hubtest.Works(1, 600))
	cancelled := hub.Submit(t, adding, hubtest.Works(700, 700))
	last := hub.Submit(t, upload.Upload{Collection: "Papers", Replace: true}, hubtest.Works(600, 601))
	control(t, hub, "cancelTicket(id: $id)", cancelled).WantNone(t, "errors")
	hub.StartWorker(t)
	hubtest.Eventually(t, "the worker has finished the last ticket", func() bool {
		return hub.Do(t, `query($id: ID!) { ticket(id: $id) { finished } }`, hubtest.M{"id": last}).Get("ticket.finished").Bool()
	})
	wantTitles(t, hub, "Work 600", "Work 601")
	control(t, hub, "retryTicket(id: $id)", cancelled)
	wantOutcome(t, hub.Attend(t, cancelled), "done 1 added")
}

func TestContributorsKeepToTheirOwn(t *testing.T) {
	hub := hubtest.NewHub(t)
	theirs := hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, hubtest.Works(1, 1))
	token, ids := hub.NewToken(t, auth.Contributor), hubtest.M{"t": theirs.ID, "c": theirs.CollectionID, "r": stored(t, hub)[0].ID}
	for query, want := range map[string]string{
		`query($t: ID!) { ticket(id: $t) { id } tickets { totalCount } }`:          `{"ticket":null,"tickets":{"totalCount":0}}`,
		`mutation($t: ID!) { undoTicket(id: $t) { id } }`:                          "NOT_FOUND",
		`mutation($c: ID!) { deleteCollection(id: $c) }`:                           "FORBIDDEN",
		`mutation($r: ID!) { deleteRecord(id: $r) }`:                               "FORBIDDEN",
		`mutation($r: ID!) { updateRecord(id: $r, bibjson: {title: "T"}) { id } }`: "FORBIDDEN",
	} {
		hub.Ask(t, token, query, ids).Want(t, 200, want)
	}
	reply := hub.Ask(t, token, `mutation { upload(input: {collection: "Papers", replace: true, bibjson: {title: "Mine"}}) { id } }`, nil)
	own := hub.Attend(t, uuid.MustParse(reply.Get("data.upload.id").Str))
	wantOutcome(t, own, "done 1 added")
	if own.Collection.Slug == theirs.Collection.Slug {
		t.Error("the upload went to another owner's collection")
	}
	hub.Ask(t, "", `{ records { nodes { title } } }`, nil).Want(t, 200, "Work 1").WantNone(t, "Mine")
}

func TestTheCacheKeepsFilesForItsDays(t *testing.T) {
	hub := hubtest.NewHub(t)
	old, recent := hub.Load(t, adding, hubtest.Works(1, 1)), hub.Load(t, adding, hubtest.Works(2, 2))
	longAgo := time.Now().AddDate(0, 0, -31)
	hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error {
		return tx.Ticket.UpdateOneID(old.ID).SetFinishedAt(longAgo.UTC()).Exec(t.Context())
	}))
	hubtest.Must(t, filepath.WalkDir(filepath.Join(hub.Options.DataDir, "download_cache"), func(path string, _ os.DirEntry, _ error) error {
		return os.Chtimes(path, longAgo, longAgo)
	}))
	hubtest.Must(t, hub.Uploads.Tidy(t.Context()))

	if _, _, err := hub.Uploads.OpenData(hubtest.Operator(t), old.ID); fault.CodeOf(err) != fault.NotFound {
		t.Errorf("the old ticket's data gave %v", err)
	}
	file, _, err := hub.Uploads.OpenData(hubtest.Operator(t), recent.ID)
	hubtest.Must(t, err)
	defer file.Close()
	if data, _ := io.ReadAll(file); string(data) != hubtest.Works(2, 2) {
		t.Errorf("the recent ticket's data is %q", data)
	}
	wantTitles(t, hub, "Work 1", "Work 2")
}

func TestARetryWithTheEncodingMendsAGuess(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, adding, hubtest.Works(1, 1))
	guessed := hub.Load(t, adding, "@book{a, author = {Holt, M.}, year = 2019, title = {\xcc\xee\xf0\xe5}}")
	wantOutcome(t, guessed, "done 1 added 1 warnings")
	hub.Page(t, guessed.Path()).Want(t, 200, "its encoding was guessed to be windows-1252")

	control(t, hub, `retryTicket(id: $id, encoding: "klingon")`, guessed.ID).Want(t, 200, "unknown encoding")
	control(t, hub, `retryTicket(id: $id, encoding: "CP1251")`, guessed.ID).WantNone(t, "errors")
	if retried := hub.Attend(t, guessed.ID); retried.Encoding != "windows-1251" || retried.Warnings != 0 {
		t.Errorf("the ticket has the encoding %q and %d warnings", retried.Encoding, retried.Warnings)
	}
	wantTitles(t, hub, "Work 1", "Море")

	control(t, hub, "undoTicket(id: $id)", guessed.ID).WantNone(t, "errors")
	hub.Attend(t, guessed.ID)
	wantTitles(t, hub, "Work 1")
}

package backup_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

type M = hubtest.M

// everything asks for all that a backup must keep.
const everything = `{
	info { id } users { id name role createdAt } tokens { id name role createdAt } sites { id url pairedAt }
	nodes(first: 500) { totalCount nodes { id title url status revision changed { timestamp } terms { id name }
		... on NodeArticle { teaserImage { ... on MediaImage { mediaImage { url } } } } } }
	records(first: 500) { nodes { id bibjson } } submissions { nodes { id state submittedAt } } changes(first: 0) { head { cursor } } }`

func TestABackupHoldsEverythingAndSitesCarryOn(t *testing.T) {
	sqlite := func(*testing.T) string { return "" }
	postgres := func(t *testing.T) string { servicetest.NeedPostgres(t); return hubtest.NewPostgres(t) }
	for name, ends := range map[string][2]func(*testing.T) string{
		"SQLite to SQLite": {sqlite, sqlite}, "SQLite to PostgreSQL": {sqlite, postgres},
		"PostgreSQL to SQLite": {postgres, sqlite}, "PostgreSQL to PostgreSQL": {postgres, postgres},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			from, to := ends[0](t), ends[1](t)
			hub := hubtest.NewHub(t, func(o *app.Options) { o.Database = from })
			site, term := hub.NewSite(t), hub.Term(t, "News")
			site.Subscribe(t, term)
			id, ticket := fill(t, hub, term)
			site.Do(t, `mutation($id: ID!) { submitNode(id: $id) { state } }`, M{"id": site.Publish(t, "Submitted")})
			site.Sync(t)
			before := hub.Do(t, everything, nil)

			hub.Restore(t, hub.Backup(t), to)
			if after := hub.Do(t, everything, nil); after.Raw != before.Raw {
				t.Fatalf("the restore differs:\n%s", cmp.Diff(before.Value(), after.Value()))
			}
			wantFiles(t, hub, ticket)
			hubtest.Want(t, hub.Do(t, `query($id: ID!) { revisions(nodeId: $id) { nodes { number } } }`, M{"id": id}), "revisions.nodes.#", "1")

			// Rows whose IDs the database counts can be added.
			hub.Retitle(t, id, "After the move")
			fresh := hub.Publish(t, "New", term)
			site.Sync(t)
			site.WantNode(t, id, "title", "After the move")
			site.WantNode(t, fresh, "title", "New")
		})
	}
}

const bibtex = "@book{a, title = {Æbler}, year = 2020}\n"

func fill(t *testing.T, hub *hubtest.Server, term string) (node string, ticket uuid.UUID) {
	t.Helper()
	_, err := hub.Accounts.InviteUser(hubtest.Operator(t), hubtest.Awkward, auth.Editor, "")
	hubtest.Must(t, err)
	node = hub.Save(t, hub.Everything(t, hub.Publish(t, "Pointed at"), term)...)[0]
	hub.Retitle(t, node, "Revised")
	return node, hub.Load(t, upload.Upload{Collection: "papers"}, bibtex).ID
}

func wantFiles(t *testing.T, hub *hubtest.Server, ticket uuid.UUID) {
	t.Helper()
	hub.Get(t, fmt.Sprintf("/files/%x", sha256.Sum256(hubtest.PNG(40)))).Want(t, http.StatusOK, string(hubtest.PNG(40)))
	hub.Page(t, "/ticket/"+ticket.String()+"/data").Want(t, http.StatusOK, bibtex)
}

func TestFilesMoveIntoABucketAndOutAgain(t *testing.T) {
	storage, hub := servicetest.NewStorage(t), hubtest.NewHub(t)
	_, ticket := fill(t, hub, hub.Term(t, "News"))
	hub.Options.Storage = storage
	if _, err := app.Open(t.Context(), hub.Options); err == nil || !strings.Contains(err.Error(), "restore it with --storage") {
		t.Fatalf("giving a database in use a bucket gave %v", err)
	}
	hub.Restore(t, hub.Backup(t), hubtest.NewDatabase(t))

	// The database remembers the bucket for processes that are not told.
	hub.Options.Storage = ""
	hub.Restart(t)
	wantFiles(t, hub, ticket)
	site := hub.NewSite(t)
	site.Import(t, hub.Save(t, hubtest.Article("News", M{"teaserImage": hubtest.Image(hub.Upload(t, "new.png", hubtest.PNG(7)))}))[0])
	hub.Load(t, upload.Upload{Collection: "more"}, hubtest.Works(1, 50))
	if local, _ := filepath.Glob(filepath.Join(hub.Options.DataDir, "*", "??", "*")); local != nil {
		t.Errorf("the data folder holds %v", local)
	}

	hub.Restore(t, hub.Backup(t), hubtest.NewDatabase(t))
	wantFiles(t, hub, ticket)
}

func TestABackupTakenDuringWritesIsOfOneMoment(t *testing.T) {
	hub := hubtest.NewHub(t)
	ids := hub.Save(t, hubtest.Article("0"), hubtest.Article("0"))
	writing, stop := context.WithCancel(hubtest.Operator(t))
	var writer sync.WaitGroup
	writer.Go(func() {
		for i := 1; writing.Err() == nil; i++ {
			_, _ = hub.Content.UpdateNodes(writing, []uuid.UUID{uuid.MustParse(ids[0]), uuid.MustParse(ids[1])}, editorial.Changes{Title: new(strconv.Itoa(i))})
		}
	})
	hubtest.Eventually(t, "the writes have begun", func() bool { return hub.Node(t, ids[0]).Get("revision").Int() > 3 })
	file := hub.Backup(t)
	stop()
	writer.Wait()
	hub.Restore(t, file, hubtest.NewDatabase(t))
	n := hub.Node(t, ids[0])
	hub.WantNode(t, ids[1], "title", n.Get("title").Str)
	hubtest.Want(t, hub.Do(t, `query($id: ID!) { revisions(nodeId: $id, first: 1) { nodes { number } } }`, M{"id": ids[0]}), "revisions.nodes.0.number", n.Get("title").Str)
}

func TestNothingIsOverwrittenOrHalfRestored(t *testing.T) {
	hub := hubtest.NewHub(t)
	id, _ := fill(t, hub, hub.Term(t, "News"))
	file := hub.Backup(t)
	if _, err := app.Backup(t.Context(), hub.Options, file); err == nil {
		t.Error("a backup replaced a file")
	}
	if err := hubtest.Restore(t, hub.Options, file); !errors.Is(err, store.ErrNotEmpty) {
		t.Errorf("a restore over data gave %v", err)
	}
	fresh := app.Options{DataDir: t.TempDir(), Database: hubtest.NewDatabase(t)}
	whole, err := os.ReadFile(file)
	hubtest.Must(t, err)
	flipped := slices.Clone(whole)
	flipped[len(flipped)/2] ^= 1
	for name, data := range map[string][]byte{"cut": whole[:len(whole)/2], "cut at the end": whole[:len(whole)-3], "flipped": flipped, "other": []byte("text"), "empty": nil} {
		bad := filepath.Join(t.TempDir(), "backup")
		hubtest.Must(t, os.WriteFile(bad, data, 0o600))
		if err := hubtest.Restore(t, fresh, bad); err == nil || !regexp.MustCompile(`damaged|not a file that`).MatchString(err.Error()) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	err = hubtest.Restore(t, fresh, file)
	hubtest.Must(t, err)
	hub.Stop(t)
	hub.Options.DataDir, hub.Options.Database = fresh.DataDir, fresh.Database
	hub.Start(t)
	hub.WantNode(t, id, "title", "Revised")
}

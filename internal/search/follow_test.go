package search_test

import (
	"bytes"
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func wantCount(t *testing.T, s *search.Service, text string, want int) {
	t.Helper()
	result, err := s.Records(t.Context(), search.Query{Text: text}, search.Window{})
	hubtest.Must(t, err)
	if result.Total != want {
		t.Errorf("%s finds %d, want %d", text, result.Total, want)
	}
}

// another is the search of a second process on the hub's database, with a data folder.
func another(t *testing.T, hub *hubtest.Server, dataDir string) *search.Service {
	t.Helper()
	s := search.New(dataDir, hub.Store, hub.Records, hub.Content, hub.Log)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestChangesAreFoundByEveryProcess(t *testing.T) {
	hub := hubtest.NewHub(t)
	all := []*search.Service{hub.Search, another(t, hub, hub.Options.DataDir), another(t, hub, t.TempDir())}
	wantEverywhere := func(text string, want int) {
		t.Helper()
		for _, s := range all {
			wantCount(t, s, text, want)
		}
	}
	wantEverywhere("work", 0)
	load(t, hub, "Works", hubtest.Works(1, 3))
	wantEverywhere("work", 3)
	replacement := hub.Load(t, upload.Upload{Collection: "Works", Replace: true}, `@book{key1, title = {Tides}, author = {Holm, Author1}, year = 2001}`)
	wantEverywhere("work", 0)
	wantEverywhere("holm", 1)

	hubtest.Must(t, all[1].Reindex(hubtest.Operator(t)))
	wantEverywhere("holm", 1)
	hub.Do(t, `mutation($id: ID!) { undoTicket(id: $id) { id } }`, M{"id": replacement.ID})
	hub.Attend(t, replacement.ID)
	wantEverywhere("work", 3)
	wantEverywhere("tides", 0)
}

func TestSearchesGoOnDuringRebuilds(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Works", hubtest.Works(1, 200))
	command := another(t, hub, hub.Options.DataDir)
	var group errgroup.Group
	for _, s := range []*search.Service{hub.Search, command, command, hub.Search, command} {
		group.Go(func() error { return s.Reindex(hubtest.Operator(t)) })
	}
	for range 300 {
		wantCount(t, hub.Search, "work", 200)
	}
	hubtest.Must(t, group.Wait())
	if code := hub.Ask(t, hub.NewToken(t, auth.Editor), `mutation { reindex }`, nil).Code(); code != "FORBIDDEN" {
		t.Errorf("an editor's reindex gives %q", code)
	}
}

func TestAMissingOrDamagedIndexIsBuiltAgain(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Works", hubtest.Works(1, 3))
	path := filepath.Join(hub.Options.DataDir, search.Folder, "records.db")
	for _, damage := range []func(whole []byte) error{
		func([]byte) error { return os.RemoveAll(filepath.Dir(path)) },
		func([]byte) error { return os.WriteFile(path, bytes.Repeat([]byte("junk"), 5000), 0o600) },
		func(whole []byte) error { return os.WriteFile(path, whole[:len(whole)/2], 0o600) },
		func(whole []byte) error {
			return os.WriteFile(path, bytes.ReplaceAll(whole, []byte("Holm"), []byte("Harm")), 0o600)
		},
	} {
		hub.Stop(t)
		whole, err := os.ReadFile(path)
		hubtest.Must(t, err)
		hubtest.Must(t, damage(whole))
		hub.Start(t)
		wantFound(t, hub, `filters: [{field: AUTHOR, value: "Holm, Author2"}]`, "key2")
	}
}

func TestAnIndexAheadOfARestoreIsBuiltAgain(t *testing.T) {
	hub, dataDir := hubtest.NewHub(t), t.TempDir()
	load(t, hub, "Works", hubtest.Works(1, 1))
	restore := hub.Snapshot(t)
	load(t, hub, "Works", hubtest.Works(2, 9))
	wantCount(t, another(t, hub, dataDir), "work", 9)
	restore()
	load(t, hub, "Works", `@book{t, title = {Tides}}`)
	after := another(t, hub, dataDir)
	wantCount(t, after, "work", 1)
	wantCount(t, after, "tides", 1)
}

func TestNodes(t *testing.T) {
	hub := hubtest.NewHub(t)
	term, site := hub.Term(t, "Sea"), hub.NewSite(t)
	inText := hub.Save(t, hubtest.Article("Notes", M{"paragraphs": []M{hubtest.TextBody("<p>Ebb</p><p>and <b>Ti</b>des &amp; søer</p>")}}))[0]
	hub.Save(t, hubtest.Article("Tides to come", M{"status": false}))
	inTitle := hub.Publish(t, "Tides", term)
	want := func(token, arguments, titles string) {
		t.Helper()
		hubtest.Want(t, hub.Ask(t, token, `{ nodes(`+arguments+`) { nodes { title } } }`, nil).Get("data.nodes"), "nodes.#.title", titles)
	}
	want("", words("tides"), `["Tides","Notes"]`)
	want(hub.Token, words("tides"), `["Tides","Tides to come","Notes"]`)
	want("", words("come"), `[]`)
	want("", words(`"ebb and" soer -amp`), `["Notes"]`)
	want("", words("tides")+`, termId: "`+term+`"`, `["Tides"]`)

	const paged = `query($after: String) { nodes(search: "tides", first: 1, after: $after) {
		totalCount pageInfo { endCursor hasNextPage } highlights { id excerpt { text matches } } } }`
	first := hub.Ask(t, "", paged, nil).Get("data.nodes")
	hubtest.Want(t, hub.Ask(t, "", paged, M{"after": first.Get("pageInfo.endCursor").Str}).Get("data.nodes"),
		"totalCount", "2", "pageInfo.hasNextPage", "false", "highlights.0.id", inText, "highlights.0.excerpt.#(matches==true).text", "Tides")
	hubtest.Want(t, site.Do(t, `{ hubNodes(search: "ebb") { nodes { title } } }`, nil), "hubNodes.nodes.#.title", `["Notes"]`)
	site.Page(t, "/admin/bnf/browse?q=ebb").Want(t, 200, "Notes").WantNone(t, inTitle)

	hub.Retitle(t, inTitle, "Waves")
	hub.Delete(t, inText)
	want("", words("tides OR waves"), `["Waves"]`)
	want("", words("tides"), `[]`)
}

func TestAQuietIndexIsMergedAndFindsTheSame(t *testing.T) {
	hub := hubtest.NewHub(t)
	for n := range 5 {
		load(t, hub, "Works", hubtest.Works(10*n+1, 10*n+10))
	}
	file, err := sql.Open("sqlite3", filepath.Join(hub.Options.DataDir, search.Folder, "records.db"))
	hubtest.Must(t, err)
	defer file.Close()
	pieces := func() (count int) {
		var generation string
		hubtest.Must(t, file.QueryRow("SELECT id FROM generations").Scan(&generation))
		hubtest.Must(t, file.QueryRow("SELECT count(*) FROM words"+generation+"_segdir").Scan(&count))
		return count
	}
	if got := pieces(); got < 5 {
		t.Fatalf("five uploads left %d pieces", got)
	}
	ctx, stop := context.WithCancel(t.Context())
	var following sync.WaitGroup
	following.Go(func() { hub.Search.Follow(ctx) })
	defer following.Wait()
	defer stop()
	hubtest.Eventually(t, "the index is in one piece", func() bool { return pieces() == 1 })
	wantCount(t, hub.Search, "work", 50)
	wantCount(t, hub.Search, `"work 17"`, 1)
}

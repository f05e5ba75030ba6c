package search_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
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
	return search.New(dataDir, hub.Store, hub.Records, hub.Content, hub.Log)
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

func segments(t *testing.T, hub *hubtest.Server, kind string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(hub.Options.DataDir, search.Folder, kind, "*.segment"))
	hubtest.Must(t, err)
	return paths
}

func TestAMissingOrDamagedIndexIsBuiltAgain(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Works", hubtest.Works(1, 3))
	for _, damage := range []func(path string, whole []byte) error{
		func(path string, _ []byte) error { return os.RemoveAll(filepath.Dir(path)) },
		func(path string, whole []byte) error { return os.WriteFile(path, whole[:len(whole)/2], 0o600) },
		func(path string, whole []byte) error {
			return os.WriteFile(path, bytes.ReplaceAll(whole, []byte("Holm"), []byte("Harm")), 0o600)
		},
	} {
		hub.Stop(t)
		path := segments(t, hub, "records")[0]
		whole, err := os.ReadFile(path)
		hubtest.Must(t, err)
		hubtest.Must(t, damage(path, whole))
		hub.Start(t)
		hubtest.Want(t, ask(t, hub, "", words("author2"), "facets(fields: [AUTHOR]) { values { value } }"), "facets.0.values.0.value", "Holm, Author2")
	}
}

func TestTheFirstReleasesIndexIsReplaced(t *testing.T) {
	hub, dataDir := hubtest.NewHub(t), t.TempDir()
	load(t, hub, "Works", hubtest.Works(1, 3))
	old := filepath.Join(dataDir, search.Folder, "records.db")
	hubtest.Must(t, os.Mkdir(filepath.Dir(old), 0o700))
	hubtest.Must(t, os.WriteFile(old, []byte("SQLite format 3"), 0o600))
	wantCount(t, another(t, hub, dataDir), "work", 3)
	if _, err := os.Stat(old); err == nil {
		t.Error("the old index is still there")
	}
}

func TestExpungingTakesDeletedTextOutOfTheFiles(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Works", hubtest.Works(1, 30)+`@book{z, title = {Zirconium}, author = {Secret, Sam}}`)
	isOnDisk := func() bool {
		return slices.ContainsFunc(segments(t, hub, "records"), func(path string) bool {
			data, err := os.ReadFile(path)
			hubtest.Must(t, err)
			return bytes.Contains(data, []byte("zirconium")) || bytes.Contains(data, []byte("Secret"))
		})
	}
	hub.Do(t, `mutation($id: ID!) { deleteRecord(id: $id) }`, M{"id": ask(t, hub, "", words("zirconium"), "nodes { id }").Get("nodes.0.id").Str})
	before := isOnDisk()
	hubtest.Must(t, hub.Search.Expunge(t.Context()))
	if after := isOnDisk(); !before || after {
		t.Errorf("the files had the record before: %t; after: %t", before, after)
	}
	wantCount(t, hub.Search, "work", 30)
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
	pieces := func() int { return len(segments(t, hub, "records")) }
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

// The index takes what its own process stores from memory, and must still end as the feed says.
func TestWhatIsStoredAlongsideIsIndexedAsFromTheFeed(t *testing.T) {
	hub := hubtest.NewHub(t)
	s := another(t, hub, t.TempDir())
	hubtest.Must(t, s.Alongside(t.Context(), func() error {
		load(t, hub, "Works", hubtest.Works(1, 600))
		wantCount(t, s, "work", 600)
		load(t, hub, "Others", hubtest.Works(601, 900))
		hub.Load(t, upload.Upload{Collection: "Works", Replace: true}, `@book{key1, title = {Tides}, author = {Holm, Author1}, year = 2001}`)
		return nil
	}))
	fromFeed := another(t, hub, t.TempDir())
	for _, text := range []string{"work", "tides", "holm"} {
		want, err := fromFeed.Records(t.Context(), search.Query{Text: text}, search.Window{})
		hubtest.Must(t, err)
		if want.Total == 0 {
			t.Fatalf("nothing has %s", text)
		}
		wantCount(t, s, text, want.Total)
	}
}

package erasure_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type (
	M = hubtest.M
	L = hubtest.L
)

// word is what must go. The index keeps it in lower case.
const word = "Quokkazyx"

// traces names the files in a server's data folder that hold the word, and its backup if that does.
func traces(t *testing.T, s *hubtest.Server) (found []string) {
	t.Helper()
	look := func(name string, data []byte, err error) {
		hubtest.Must(t, err)
		if bytes.Contains(bytes.ToLower(data), []byte(strings.ToLower(word))) {
			found = append(found, name)
		}
	}
	packed, err := os.Open(s.Backup(t))
	hubtest.Must(t, err)
	defer packed.Close()
	archive, err := gzip.NewReader(packed)
	hubtest.Must(t, err)
	data, err := io.ReadAll(archive)
	look("the backup", data, err)

	// Closing a descriptor of an open database would drop this process's locks on it.
	s.Stop(t)
	defer s.Start(t)
	folder := os.DirFS(s.Options.DataDir)
	hubtest.Must(t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, err := fs.ReadFile(folder, name)
			look(name, data, err)
		}
		return err
	}))
	return found
}

func wantErased(t *testing.T, servers ...*hubtest.Server) {
	t.Helper()
	for i, s := range servers {
		if found := traces(t, s); found != nil {
			t.Errorf("server %d still has it in %q", i, found)
		}
	}
}

func wantHeld(t *testing.T, servers ...*hubtest.Server) {
	t.Helper()
	for i, s := range servers {
		s.Do(t, `query($word: String) { nodes(search: $word) { totalCount } records(search: $word) { totalCount } }`, M{"word": word}) // this builds the indexes
		if traces(t, s) == nil {
			t.Fatalf("server %d does not have it", i)
		}
	}
}

func purge(t *testing.T, s *hubtest.Server, kind, id string) hubtest.Response {
	return s.Ask(t, s.Token, `mutation($id: ID!) { purged: purge`+kind+`(id: $id) }`, M{"id": id})
}

func attachment(hash string) M {
	return M{"files": M{"files": L{M{"name": "plan", "mediaFile": M{"hash": hash, "name": "plan.pdf"}}}}}
}

func TestANodeIsErasedOnTheHubAndItsSites(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	following, unedited, edited := hub.NewSite(t), hub.NewSite(t), hub.NewSite(t)
	term := hub.Term(t, "news")
	shared, cover := hub.Upload(t, "logo.png", hubtest.PNG(1)), hub.Upload(t, word+".png", hubtest.PNG(2))
	other := hub.Save(t, hubtest.Article("Other", M{"termIds": L{term}, "teaserImage": hubtest.Image(shared)}))[0]
	id := hub.Save(t, hubtest.Article("About "+word, M{"termIds": L{term}, "teaserImage": hubtest.Image(cover), "paragraphs": L{
		hubtest.TextBody(strings.Repeat(word+" ", 5000)), attachment(hub.Upload(t, "plan.pdf", []byte("%PDF-1.4 "+word))),
	}}))[0]
	following.Subscribe(t, term)
	following.Sync(t)
	hub.Save(t, hubtest.Article("More about "+word, M{"id": id, "termIds": L{term}, "teaserImage": hubtest.Image(shared)}))
	following.Sync(t)
	for _, site := range []*hubtest.Server{unedited, edited} {
		site.Import(t, id)
		site.KeepUpdated(t, id, false)
		site.Update(t, id, M{"addTermIds": L{site.Term(t, "ours")}})
	}
	edited.Retitle(t, id, "Our own "+word)
	wantHeld(t, hub, following, unedited)

	hubtest.Want(t, purge(t, hub, "Node", id).Get("errors.0"), "extensions.code", "CONFLICT")
	hub.Delete(t, id)
	following.Sync(t)
	hubtest.Want(t, purge(t, hub, "Record", id).Get("data"), "purged", "false")
	hubtest.Want(t, purge(t, hub, "Node", id).Get("data"), "purged", "true")
	for _, site := range []*hubtest.Server{following, unedited, edited} {
		site.Sync(t)
	}
	wantErased(t, hub, following, unedited)
	for _, s := range []*hubtest.Server{hub, following} {
		s.WantNode(t, other, "title", "Other")
		s.Page(t, "/files/"+shared).Want(t, http.StatusOK)
		s.Page(t, "/files/"+cover).Want(t, http.StatusNotFound)
		s.Page(t, "/admin/content?state=deleted").WantNone(t, id)
		hubtest.Want(t, s.Ask(t, s.Token, `mutation($id: ID!) { restoreNode(id: $id) { id } }`, M{"id": id}).Get("errors.0"), "extensions.code", "NOT_FOUND")
	}
	following.WantTrail(t, "node", "The Hub node.purged")

	editor := edited.NewUser(t, "desk", auth.Editor, "")
	editor.Get(t, "/admin").Want(t, http.StatusOK, "1 copy that was edited here is purged on the hub")
	editor.Get(t, "/admin/content/"+id+"/edit").Want(t, http.StatusOK, "has erased its original")
	editor.Get(t, "/admin/purge").Want(t, http.StatusOK, "Our own "+word)
	editor.Post(t, "/admin/purge/"+id, "position", "1").Want(t, http.StatusConflict, "has changed since")
	position := regexp.MustCompile(`name="position" value="(\d+)`).FindStringSubmatch(editor.Get(t, "/admin/purge/"+id).Body)[1]
	editor.Post(t, "/admin/purge/"+id, "position", position).Want(t, http.StatusOK, "No copy waits")
	editor.Get(t, "/admin/purge/"+id).Want(t, http.StatusForbidden)
	wantErased(t, edited)
}

func TestASubmissionGoesWithItsNodeAndDoesNotComeBack(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	site := hub.NewSite(t)
	id := site.Publish(t, word)
	site.Post(t, site.Token, "/admin/bnf/pushes/"+id, nil)
	hub.Do(t, `mutation($id: ID!) { approveSubmission(id: $id) { id } }`, M{"id": id})
	hub.Delete(t, id)
	wantHeld(t, hub)
	purge(t, hub, "Node", id).Want(t, http.StatusOK, "true")

	site.Retitle(t, id, word+" again")
	site.Post(t, site.Token, "/admin/bnf/pushes/"+id, nil)
	site.Sync(t)
	site.WantNode(t, id, "title", word+" again")
	wantErased(t, hub)
}

func TestASubmissionThatWasNeverApprovedIsErased(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	site := hub.NewSite(t)
	id := site.Save(t, hubtest.Article(word, M{"paragraphs": L{attachment(site.Upload(t, "plan.pdf", []byte("%PDF-1.4 "+word)))}}))[0]
	site.Post(t, site.Token, "/admin/bnf/pushes/"+id, nil)
	wantHeld(t, hub)
	purge(t, hub, "Node", id).Want(t, http.StatusOK, "Decline it first")

	hub.Do(t, `mutation($id: ID!) { declineSubmission(id: $id) { id } }`, M{"id": id})
	hub.Page(t, "/admin/review/"+id).Want(t, http.StatusOK, "/admin/purge/"+id)
	hub.Page(t, "/admin/purge/"+id).Want(t, http.StatusOK, "The site keeps its original")
	purge(t, hub, "Node", id).Want(t, http.StatusOK, "true")
	site.Sync(t)
	site.Post(t, site.Token, "/admin/bnf/pushes/"+id, nil)
	site.Sync(t)
	site.WantNode(t, id, "title", word)
	wantErased(t, hub)
}

func withImporter(t *testing.T, settings string) func(*app.Options) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "shelfwire.yaml")
	hubtest.Must(t, os.WriteFile(file, []byte("importers:\n  news: {period: one, channels: {main: {name: Main}}, "+settings+"}\n"), 0o600))
	loaded, err := config.Load(file)
	hubtest.Must(t, err)
	return func(o *app.Options) { o.Config.Importers = loaded.Importers }
}

func runImporter(t *testing.T, hub *hubtest.Server) {
	t.Helper()
	hubtest.Must(t, hub.Importers.Run(hubtest.Operator(t), "news", importer.Selection{Force: true}, func(importer.Result) {}))
}

func TestAnImportedNodeIsErasedFromItsTicketsAndNotImportedAgain(t *testing.T) {
	t.Parallel()
	source := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<rss version="2.0"><channel><title>News</title><item><guid>1</guid><title>`+word+`</title></item></channel></rss>`)
	}))
	defer source.Close()
	hub := hubtest.NewHub(t, withImporter(t, "format: feed, timezone: UTC, urls: ['"+source.URL+"']"))
	runImporter(t, hub)
	id := hub.Do(t, `{ nodes { nodes { id } } }`, nil).Get("nodes.nodes.0.id").Str
	hub.Delete(t, id)
	purge(t, hub, "Node", id).Want(t, http.StatusOK, "true")
	wantErased(t, hub)
	runImporter(t, hub)
	hub.WantNoNode(t, id)
}

func TestOnlyAPersonBringsBackAPurgedRecord(t *testing.T) {
	t.Parallel()
	works := "@book{key, title = {" + word + "}}\n" + hubtest.Works(1, 2)
	source := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, works) }))
	defer source.Close()
	hub := hubtest.NewHub(t, withImporter(t, "format: bibtex, collection: papers, urls: ['"+source.URL+"']"))
	runImporter(t, hub)
	const list = `{ records(collection: "papers") { totalCount nodes { id } } }`
	id := hub.Do(t, list, nil).Get("records.nodes.0.id").Str
	hub.Do(t, `mutation($id: ID!) { deleteRecord(id: $id) purgeRecord(id: $id) }`, M{"id": id})
	runImporter(t, hub)
	hubtest.Want(t, hub.Do(t, list, nil), "records.totalCount", "2")

	byHand := hub.Load(t, upload.Upload{Collection: "papers"}, works)
	hub.Page(t, byHand.Path()).Want(t, http.StatusOK, "one that has been purged")
	hubtest.Want(t, hub.Do(t, list, nil), "records.totalCount", "3")
}

func TestARestoreIntoTheOldPlaceLeavesNoTraceOfAPurge(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Database = "" })
	id := hub.Publish(t, word)
	for range 60 { // enough to split the page that has it
		hub.Publish(t, strings.Repeat("Filler ", 30))
	}
	file := hub.Backup(t)
	hub.Delete(t, id)
	purge(t, hub, "Node", id).Want(t, http.StatusOK, "true")
	hub.Stop(t)
	hubtest.Must(t, os.Rename(hub.Options.DataDir, hub.Options.DataDir+".old"))
	defer os.RemoveAll(hub.Options.DataDir + ".old")
	hubtest.Must(t, hubtest.Restore(t, hub.Options, file))
	hub.Start(t)
	wantErased(t, hub)
}

func TestARecordIsErasedFromTicketsUndoAndCopies(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	following, kept, edited := hub.NewSite(t), hub.NewSite(t), hub.NewSite(t)
	papers := upload.Upload{Collection: "papers", Public: true}
	collection := hub.Load(t, papers, "@book{key, title = {"+word+"}}\n@book{"+word+", title = {Broken\n"+hubtest.Works(1, 2)).Collection.ID
	id := hub.Do(t, `{ records(collection: "papers") { nodes { id } } }`, nil).Get("records.nodes.0.id").Str
	for _, site := range []*hubtest.Server{following, kept, edited} {
		subscription := site.Do(t, `mutation($id: String!) { createSubscription(input: {collection: $id}) { id } }`, M{"id": collection}).Get("createSubscription.id").Str
		site.Sync(t)
		if site != following {
			site.Unsubscribe(t, subscription, "KEEP")
		}
	}
	edited.Do(t, `mutation($id: ID!, $json: JSON!) { updateRecord(id: $id, bibjson: $json) { id } }`, M{"id": id, "json": M{"title": "Our " + word}})
	wantHeld(t, hub, following, kept)

	papers.Replace = true
	last := hub.Load(t, papers, hubtest.Works(1, 2))
	hubtest.Want(t, purge(t, hub, "Record", id).Get("data"), "purged", "true")
	hub.Ask(t, hub.Token, `mutation($id: ID!) { undoTicket(id: $id) { id } }`, M{"id": last.ID})
	hub.Attend(t, last.ID)
	for _, site := range []*hubtest.Server{following, kept, edited} {
		site.Sync(t)
	}
	wantErased(t, hub, following, kept)
	hubtest.Want(t, kept.Do(t, `{ records { totalCount } }`, nil), "records.totalCount", "2")

	edited.Page(t, "/admin/purge").Want(t, http.StatusOK, "Our "+word)
	edited.Post(t, edited.Token, "/admin/purge/"+id+"/keep", nil)
	edited.Sync(t)
	edited.Page(t, "/admin/purge").Want(t, http.StatusOK, "No copy waits")
	edited.Page(t, "/records/"+id).Want(t, http.StatusOK, "Our "+word)
}

func TestADeletedUserIsMadeAnonymousAndASuccessorKeepsTheName(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	id := hub.Publish(t, "News")
	work := func(title string) (userID string) {
		token := hub.NewUser(t, word, auth.Editor, "").Post(t, "/account/tokens", "name", "script", "role", "editor").Secrets()[0]
		hub.Ask(t, token, `mutation($id: ID!, $title: String) { updateNodes(ids: [$id], set: {title: $title}) { id } }`, M{"id": id, "title": title})
		hub.Send(t, token, http.MethodPost, "/upload?format=bibtex&collection=papers", strings.NewReader(hubtest.Works(1, 2))).WantNone(t, "error")
		hub.NewVisitor().Post(t, "/sign-in", "name", word, "password", "a guess")
		return hub.Do(t, `{ users { id } }`, nil).Get("users.0.id").Str
	}
	const anonymize = `mutation($id: ID!) { anonymizeUser(id: $id) }`
	first := M{"id": work("Edited")}
	hub.Retitle(t, id, "Edited again")
	hubtest.Want(t, hub.Ask(t, hub.Token, anonymize, first).Get("errors.0"), "extensions.code", "NOT_FOUND")
	hub.Do(t, `mutation($id: ID!) { deleteUser(id: $id) }`, first)
	hub.Page(t, "/admin/settings/users").Want(t, http.StatusOK, word, "Make anonymous")
	wantHeld(t, hub)
	hub.Options.NoLedger = true
	restore := hub.Snapshot(t)
	hub.Do(t, anonymize, first)
	wantErased(t, hub)
	hub.Page(t, "/admin/content/"+id+"/revisions").Want(t, http.StatusOK, "Former user")

	restore()
	work("Edited by another")
	hub.Do(t, anonymize, first)
	hub.WantTrail(t, "node.changed", "Former user node.changed Edited", "admin node.changed Edited again", word+" node.changed Edited by another")
}

func TestATokenKeepsItsWorkWhenAUserOfItsNameIsMadeAnonymous(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	token, err := hub.Accounts.CreateToken(hubtest.Operator(t), auth.TokenRequest{Name: "desk", Role: auth.Editor})
	hubtest.Must(t, err)
	id := hub.Publish(t, "News")
	retitle := func(secret, title string) {
		hub.Ask(t, secret, `mutation($id: ID!, $title: String) { updateNodes(ids: [$id], set: {title: $title}) { id } }`, M{"id": id, "title": title})
	}
	retitle(token.Secret, "Before")
	time.Sleep(2 * time.Second) // revisions' times are in seconds, and each has a later one
	retitle(hub.NewUser(t, "desk", auth.Editor, "").Post(t, "/account/tokens", "name", "script", "role", "editor").Secrets()[0], "Own")
	retitle(token.Secret, "Beside")
	user := M{"id": hub.Do(t, `{ users { id } }`, nil).Get("users.0.id").Str}
	hub.Do(t, `mutation($id: ID!) { deleteUser(id: $id) }`, user)
	retitle(token.Secret, "After")

	hub.Do(t, `mutation($id: ID!) { anonymizeUser(id: $id) }`, user)
	hub.WantTrail(t, "node.changed", "desk node.changed Before", "Former user node.changed Own", "desk (token) node.changed Beside", "desk (token) node.changed After")
	hubtest.Want(t, hub.Do(t, `query($id: ID!) { revisions(nodeId: $id) { nodes { author } } }`, M{"id": id}),
		"revisions.nodes.#.author", `["desk (token)","Former user","desk","admin"]`)
}

func TestACopyWithADraftIsFlaggedAndKept(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	site, id := hub.NewSite(t), hub.Publish(t, "Shared")
	site.Update(t, site.Import(t, id), M{"status": true})
	site.KeepUpdated(t, id, false)
	site.Do(t, `mutation($input: NodeInput!) { saveDraft(input: $input) { id } }`, M{"input": hubtest.Article("Our own", M{"id": id})})
	hub.Delete(t, id)
	purge(t, hub, "Node", id)
	site.Sync(t)
	editor := site.NewUser(t, "desk", auth.Editor, "")
	editor.Get(t, "/admin/content/"+id+"/edit").Want(t, http.StatusOK, "has erased its original", "Our own")
}

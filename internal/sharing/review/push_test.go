package review_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type (
	M = hubtest.M
	L = hubtest.L
)

func pair(t *testing.T) (hub, site *hubtest.Server) {
	t.Parallel()
	hub = hubtest.NewHub(t)
	return hub, hub.NewSite(t)
}

func submit(t *testing.T, site *hubtest.Server, id string) gjson.Result {
	t.Helper()
	return site.Do(t, `mutation($id: ID!) { submitNode(id: $id) { state note } }`, M{"id": id}).Get("submitNode")
}

func wantPush(t *testing.T, site *hubtest.Server, id string, pairs ...string) {
	t.Helper()
	hubtest.Want(t, site.Do(t, `query($id: ID!) { push(id: $id) { state note edited } }`, M{"id": id}).Get("push"), pairs...)
}

func submission(t *testing.T, hub *hubtest.Server, id string) gjson.Result {
	t.Helper()
	return hub.Do(t, `query($id: ID!) { submission(id: $id) { title state version siteName } }`, M{"id": id}).Get("submission")
}

const approval = `mutation($id: ID!, $version: Int, $terms: [ID!]) { approveSubmission(id: $id, version: $version, termIds: $terms) { id } }`

func approve(t *testing.T, hub *hubtest.Server, id string, terms ...string) {
	t.Helper()
	hub.Do(t, approval, M{"id": id, "terms": terms})
}

func TestEveryFieldSurvivesAPushAndReachesOtherSites(t *testing.T) {
	hub, site := pair(t)
	other, term := hub.NewSite(t), hub.Term(t, "Shared")
	other.Subscribe(t, term)
	target := site.Publish(t, "Not submitted")
	ids := site.Save(t, site.Everything(t, target)...)
	for _, id := range ids {
		hubtest.Want(t, submit(t, site, id), "state", "WAITING")
		hub.WantNoNode(t, id)
		approve(t, hub, id, term)
	}
	other.Sync(t)
	for _, id := range ids {
		document := func(s *hubtest.Server) content.Document {
			n, err := store.View(t.Context(), s.Store, func(r *store.Reader) (*content.Node, error) { return r.NodeByID(t.Context(), uuid.MustParse(id)) })
			hubtest.Must(t, err)
			return n.Document
		}
		// The hub fetches a node as a visitor would.
		public := document(site)
		for byline := range content.All[*content.Byline](&public) {
			byline.DropHiddenAuthor()
		}
		if diff := cmp.Diff(public, document(other)); diff != "" {
			t.Fatalf("the copy differs from the original:\n%s", diff)
		}
		hub.WantNode(t, id, "status", "true", "sync.state", "PUSHED", "origin", site.Store.ServerID().String())
		wantPush(t, site, id, "state", "APPROVED")
	}
	// A link to what was not submitted leads to the site that has it.
	if links := hub.Node(t, ids[0]).Get("paragraphs").Raw; !strings.Contains(links, site.URL+"/node/"+target) {
		t.Errorf("no link leads to the origin: %s", links)
	}
}

func TestAPushedNodeNeverEchoesBack(t *testing.T) {
	hub, site := pair(t)
	term := hub.Term(t, "Shared")
	site.Subscribe(t, term, M{"localTermIds": L{site.Term(t, "From the hub")}})
	id := site.Publish(t, "The original")
	submit(t, site, id)
	approve(t, hub, id, term)
	hub.Retitle(t, id, "Edited on the hub")
	site.Sync(t)
	hub.Delete(t, id)
	site.Sync(t)
	site.WantNode(t, id, "title", "The original", "status", "true", "revision", "1", "sync.state", "EXPORTED", "terms", "[]")
}

func TestNewVersionsWaitWhileTheApprovedOneStaysLive(t *testing.T) {
	hub, site := pair(t)
	id := site.Publish(t, "First")
	submit(t, site, id)
	submit(t, site, id)
	hubtest.Want(t, submission(t, hub, id), "version", "1")
	approve(t, hub, id, hub.Term(t, "Kept"))
	hubtest.Want(t, submit(t, site, id), "state", "APPROVED")

	site.Retitle(t, id, "Second")
	wantPush(t, site, id, "edited", "true")
	hubtest.Want(t, submit(t, site, id), "state", "WAITING")
	hub.Do(t, `mutation($id: ID!) { declineSubmission(id: $id, note: "Too short") { state } }`, M{"id": id})
	wantPush(t, site, id, "state", "DECLINED", "note", "Too short")
	hub.WantNode(t, id, "title", "First", "status", "true")

	site.Retitle(t, id, "Third")
	submit(t, site, id)
	if code := hub.Ask(t, hub.Token, approval, M{"id": id, "version": 2}).Code(); code != "STALE_REVISION" {
		t.Fatalf("approving a version that was replaced gave %q", code)
	}
	approve(t, hub, id)
	hub.WantNode(t, id, "title", "Third", "terms.0.name", "Kept")

	// The outcome is stored, and so outlasts the hub.
	site.Sync(t)
	hub.Stop(t)
	wantPush(t, site, id, "state", "APPROVED")
}

func TestAPushWhoseReplyIsLostIsSentAgain(t *testing.T) {
	hub, site := pair(t)
	id := site.Publish(t, "News")
	hub.Intercept(func(_ http.ResponseWriter, r *http.Request, server http.Handler) {
		server.ServeHTTP(httptest.NewRecorder(), r)
		panic(http.ErrAbortHandler)
	})
	if got := submit(t, site, id); got.Get("state").Str != "SENDING" || !strings.Contains(got.Get("note").Str, "cannot be reached") {
		t.Fatalf("got %s", got)
	}
	hubtest.Want(t, site.Do(t, `{ failedJobs { queue } }`, nil), "failedJobs.0.queue", "hub_push")
	hub.Intercept(nil)
	site.Sync(t)
	wantPush(t, site, id, "state", "WAITING")
	hubtest.Want(t, submission(t, hub, id), "version", "1")
}

func TestAWithdrawalAppliesAtOnce(t *testing.T) {
	hub, site := pair(t)
	other, term := hub.NewSite(t), hub.Term(t, "Shared")
	other.Subscribe(t, term)
	site.StartWorker(t)
	for name, takeDown := range map[string]func(id string){
		"unpublished": func(id string) { site.Update(t, id, M{"status": false}) },
		"deleted":     func(id string) { site.Delete(t, id) },
		"withdrawn":   func(id string) { site.Do(t, `mutation($id: ID!) { withdrawNode(id: $id) { state } }`, M{"id": id}) },
	} {
		id := site.Publish(t, name)
		submit(t, site, id)
		approve(t, hub, id, term)
		other.Sync(t)
		takeDown(id)
		hubtest.Eventually(t, "the hub has taken down what was "+name, func() bool { return !hub.Node(t, id).Get("status").Bool() })
		other.Sync(t)
		other.WantNode(t, id, "status", "false")
		publish := `mutation($id: ID!) { updateNodes(ids: [$id], set: {status: true}) { id } }`
		for _, mutation := range []string{publish, approval} {
			if code := hub.Ask(t, hub.Token, mutation, M{"id": id}).Code(); code != "CONFLICT" {
				t.Errorf("publishing what was %s gave %q", name, code)
			}
		}
	}
}

func TestOnlyTheOriginReplacesANode(t *testing.T) {
	hub, site := pair(t)
	rival := hub.NewSite(t)
	own, approved, waiting := hub.Publish(t, "The hub's"), site.Publish(t, "Approved"), site.Publish(t, "Waiting")
	submit(t, site, approved)
	submit(t, site, waiting)
	approve(t, hub, approved)
	for _, id := range []string{own, approved, waiting} {
		rival.Save(t, hubtest.Article("Replaced", M{"id": id}))
		if got := submit(t, rival, id); got.Get("state").Str != "REFUSED" || !strings.Contains(got.Get("note").Str, "origin") {
			t.Errorf("got %s", got)
		}
		rival.Do(t, `mutation($id: ID!) { withdrawNode(id: $id) { state } }`, M{"id": id})
	}
	hub.WantNode(t, own, "title", "The hub's", "status", "true")
	hub.WantNode(t, approved, "title", "Approved", "status", "true")
	hubtest.Want(t, submission(t, hub, waiting), "title", "Waiting", "state", "WAITING")

	copied := site.Import(t, own)
	if code := site.Ask(t, site.Token, `mutation($id: ID!) { submitNode(id: $id) { state } }`, M{"id": copied}).Code(); code != "CONFLICT" {
		t.Errorf("submitting a copy gave %q", code)
	}
}

func TestNamingAHashDoesNotPublishAPrivateFile(t *testing.T) {
	hub, site := pair(t)
	hash := hub.Upload(t, "embargoed.png", hubtest.PNG(1))
	site.Upload(t, "embargoed.png", hubtest.PNG(1))
	id := site.Save(t, hubtest.Article("News", M{"teaserImage": hubtest.Image(hash)}))[0]
	site.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.HasPrefix(r.URL.Path, "/files/") {
			_, _ = w.Write(hubtest.PNG(2))
			return
		}
		server.ServeHTTP(w, r)
	})
	if got := submit(t, site, id); got.Get("state").Str != "REFUSED" || !strings.Contains(got.Get("note").Str, "do not match") {
		t.Errorf("got %s", got)
	}
}

func TestARestoredHubHearsOfWithdrawalsAgain(t *testing.T) {
	hub, site := pair(t)
	id := site.Publish(t, "Withdrawn later")
	submit(t, site, id)
	approve(t, hub, id)
	restore := hub.Snapshot(t)
	site.Delete(t, id)
	site.Sync(t)
	site.Sync(t)
	restore()
	site.Sync(t)
	hub.WantNode(t, id, "status", "false")
}

func TestTheQueueIsPaged(t *testing.T) {
	hub, site := pair(t)
	for _, title := range []string{"1", "2", "3"} {
		submit(t, site, site.Publish(t, title))
	}
	for server, field := range map[*hubtest.Server]string{hub: "submissions", site: "pushes"} {
		query := `query($after: String) { page: ` + field + `(first: 2, after: $after) { totalCount nodes { title } pageInfo { endCursor hasNextPage } } }`
		first := server.Do(t, query, nil).Get("page")
		hubtest.Want(t, first, "totalCount", "3", "nodes.#.title", `["3","2"]`, "pageInfo.hasNextPage", "true")
		hubtest.Want(t, server.Do(t, query, M{"after": first.Get("pageInfo.endCursor").Str}), "page.nodes.#.title", `["1"]`, "page.pageInfo.hasNextPage", "false")
	}
}

func TestAWaitingSubmissionKeepsItsFiles(t *testing.T) {
	hub, site := pair(t)
	submitted, unused := site.Upload(t, "cover.png", hubtest.PNG(1)), hub.Upload(t, "unused.pdf", []byte("%PDF-1.4"))
	picture := M{"name": "Cover", "mediaImage": M{"hash": submitted}}
	submit(t, site, site.Save(t, hubtest.Article("With a cover", M{"teaserImage": picture}))[0])

	ctx := hubtest.Operator(t)
	hubtest.Must(t, hub.Upkeep.ClearAway(ctx, time.Now().AddDate(1, 0, 0)))
	for hash, want := range map[string]bool{submitted: true, unused: false} {
		file, _, err := hub.Content.OpenFile(ctx, hash)
		if err == nil {
			hubtest.Must(t, file.Close())
		}
		if kept := err == nil; kept != want {
			t.Errorf("the file %.8s is kept: %t, want %t (%v)", hash, kept, want, err)
		}
	}
}

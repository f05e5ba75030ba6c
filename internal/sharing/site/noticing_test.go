package site_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestSavesWithinOneSecondAllArrive(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	edited := hub.Publish(t, "Edit 0", term)
	for i := 1; i <= 10; i++ {
		before := hub.Node(t, edited).Get("changed.timestamp").Int()
		added := hub.Publish(t, fmt.Sprint("Node ", i), term)
		hub.Retitle(t, edited, fmt.Sprint("Edit ", i))
		site.Sync(t)
		site.WantNode(t, added, "title", fmt.Sprint("Node ", i))
		site.WantNode(t, edited, "title", fmt.Sprint("Edit ", i))
		if after := hub.Node(t, edited).Get("changed.timestamp").Int(); after <= before {
			t.Fatalf("an edit took changed from %d to %d", before, after)
		}
	}
}

func TestTimeCursorsOfBNFSitesLoseNothing(t *testing.T) {
	hub, _, term := pair(t)
	since := "1970-01-01T00:00:00+00:00"
	busy := hub.Publish(t, "Busy", term)
	for i := range 10 {
		// Its edits push the node's time ahead of the clock, which must not carry the cursor along.
		hub.Retitle(t, busy, fmt.Sprint("Busy ", i))
		added := hub.Publish(t, fmt.Sprint("Node ", i), term)
		reply := hub.Do(t, `query($uuid: String!, $since: Time!) { newContent(uuid: $uuid, since: $since) { uuids youngest } }`,
			M{"uuid": term, "since": since}).Get("newContent")
		if listed := hubtest.Strings(reply.Get("uuids")); !slices.Contains(listed, added) || !slices.Contains(listed, busy) {
			t.Fatalf("round %d since %s lists %v", i, since, listed)
		}
		since = reply.Get("youngest").Str
		if strings.Contains(since, ".") {
			t.Fatalf("youngest has a fraction: %s", since)
		}
	}
}

func TestOnlyNewGoesByTheHubsCursor(t *testing.T) {
	hub, site, term := pair(t)
	old, revised := hub.Publish(t, "Old", term), hub.Publish(t, "Revised", term)
	sub := site.Subscribe(t, term, M{"onlyNew": true})
	// By any clock and any date of its own, this one is older than the subscription.
	fresh := hub.Save(t, hubtest.Article("Fresh", M{"termIds": L{term}, "publicationDate": M{"timestamp": 1}}))[0]
	for i := range 5 {
		hub.Retitle(t, revised, fmt.Sprint("Revised ", i))
	}
	listed := hub.Do(t, `query($term: ID!) { changes(termId: $term) { changes { id } } }`, M{"term": term}).Get("changes.changes.#.id")
	if got := hubtest.Strings(listed); !slices.Equal(got, []string{old, fresh, revised}) {
		t.Fatalf("the feed lists %v; want each node once, in the order of its last change", got)
	}
	site.Sync(t)
	site.WantNoNode(t, old)
	site.WantNode(t, fresh, "title", "Fresh")
	site.WantNode(t, revised, "title", "Revised 4")

	site.Do(t, `mutation($id: ID!) { updateSubscription(id: $id, set: {onlyNew: false}) { id } }`, M{"id": sub})
	site.Sync(t)
	site.WantNode(t, old, "title", "Old")
}

func TestAFailedNodeIsRetriedThenShownAndCanBeRerun(t *testing.T) {
	hub, site, term := pair(t, retries(time.Millisecond, 3))
	hash := hub.Upload(t, "cover.png", hubtest.PNG(1))
	failing := hub.Save(t, hubtest.Article("With a cover", M{"termIds": L{term}, "teaserImage": hubtest.Image(hash)}))[0]
	later := hub.Publish(t, "Later", term)
	var downloads atomic.Int32
	hub.Intercept(on("file", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		downloads.Add(1)
		w.WriteHeader(http.StatusBadGateway)
	}))
	sub := site.Subscribe(t, term)
	site.StartWorker(t)

	hubtest.Eventually(t, "the attempts are used up", func() bool {
		return site.SetAside(t).Get("0.attempts").Int() >= 3 && site.SetAside(t).Get("0.nextAttempt").Str == ""
	})
	site.WantNode(t, later, "title", "Later")
	site.WantNoNode(t, failing)
	hubtest.Want(t, site.SetAside(t), "#", "1", "0.id", failing, "0.title", "With a cover")
	wantContains(t, site.SetAside(t).Get("0.reason").Str, "502")
	hubtest.Want(t, site.Subscription(t, sub), "nodeCount", "1", "setAsideCount", "1", "progress.waiting", "0")
	if downloads.Load() < 3 {
		t.Errorf("the file was asked for %d times", downloads.Load())
	}

	hub.Intercept(nil)
	site.Do(t, `mutation($id: ID!) { requestSync(subscriptionId: $id) }`, M{"id": sub})
	awaitNode(t, site, failing, "status", "true")
	site.WantNode(t, failing, "sync.subscriptions.0.id", sub)
	hubtest.Want(t, site.SetAside(t), "#", "0")
}

func TestAnErrorNeverLooksLikeSilence(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault hubtest.Interceptor
		words string
	}{
		"an outage":          {answer(http.StatusBadGateway, "Bad Gateway"), "is down or busy"},
		"a reply cut short":  {on("Versions", cutShort), "the connection broke off"},
		"a sign-in page":     {answer(http.StatusOK, "<html>Welcome to our network</html>"), "is not a shelfwire hub"},
		"other JSON":         {answer(http.StatusOK, `{"ok": true}`), "is not a shelfwire hub"},
		"null data":          {answer(http.StatusOK, `{"data": null}`), "is not a shelfwire hub"},
		"empty data":         {on("Versions", answer(http.StatusOK, `{"data": {}}`)), "is not the hub"},
		"a GraphQL error":    {on("Versions", answer(http.StatusOK, `{"errors": [{"message": "The disk is full."}]}`)), "The disk is full."},
		"a page without end": {on("Versions", rewrite(`"hasMore":false`, `"hasMore":true`)), "contradicts"},
	} {
		t.Run(name, func(t *testing.T) {
			hub, site, term := pair(t)
			sub := site.Subscribe(t, term)
			held := hub.Publish(t, "Held", term)
			site.Sync(t)
			waiting := hub.Publish(t, "Waiting", term)

			hub.Intercept(c.fault)
			if _, err := trySync(t, site); err == nil {
				t.Fatal("the sync succeeded")
			}
			progress := site.Subscription(t, sub).Get("progress")
			wantContains(t, progress.Get("lastError").Str, c.words)
			if progress.Get("lastSuccess").Str == "" {
				t.Error("the last success is forgotten")
			}
			site.WantNode(t, held, "status", "true", "sync.hubState", "PUBLISHED")

			hub.Intercept(nil)
			site.Sync(t)
			site.WantNode(t, waiting, "title", "Waiting")
			hubtest.Want(t, site.Subscription(t, sub), "progress.lastError", "", "progress.lagSeconds", "0")
		})
	}
}

func TestACopyThatLeavesTheTermKeepsFollowing(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	leaving, deleted := hub.Publish(t, "Leaving", term), hub.Publish(t, "Deleted", term)
	site.Sync(t)
	site.WantNode(t, leaving, termNames, `["News"]`)

	passing := hub.Publish(t, "Passing through", term)
	hub.Update(t, passing, M{"removeTermIds": L{term}})
	hub.Update(t, leaving, M{"removeTermIds": L{term}})
	hub.Delete(t, deleted)
	feed := hub.Do(t, `query($term: ID!) { changes(termId: $term) { changes { state } } }`, M{"term": term})
	hubtest.Want(t, feed, "changes.changes.#.state", `["LEFT_TERM","LEFT_TERM","DELETED"]`)
	site.Sync(t)
	site.WantNode(t, leaving, termNames, "[]", "status", "true", "sync.state", "FOLLOWING")
	site.WantNode(t, deleted, "status", "false")
	site.WantNoNode(t, passing)

	hub.Retitle(t, leaving, "Gone, and edited")
	site.Sync(t)
	site.WantNode(t, leaving, "title", "Gone, and edited")
}

func TestAnIdleRoundCostsTheSameHoweverMuchIsHeld(t *testing.T) {
	hub, site, _ := pair(t, pagesOf(10))
	idleRequests := func() int {
		site.Sync(t)
		requests, position := hub.Requests(), head(t, site)
		site.Sync(t)
		if head(t, site) != position {
			t.Fatal("an idle round rewrote a node")
		}
		return hub.Requests() - requests
	}
	empty := idleRequests()

	var terms []string
	for i := range 5 {
		term := hub.Term(t, fmt.Sprint("Term ", i))
		hub.Save(t, slices.Repeat([]M{hubtest.Article("Node", M{"termIds": L{term}})}, 20)...)
		site.Subscribe(t, term)
		terms = append(terms, term)
	}
	if full := idleRequests(); full != empty || count(t, site) != 100 {
		t.Errorf("an idle round takes %d requests with %d nodes, and %d with none", full, count(t, site), empty)
	}

	// Asking again and again adds no jobs.
	for range 20 {
		site.Do(t, `mutation { requestSync }`, nil)
	}
	if jobs := countJobs(t, site); jobs > len(terms)+1 {
		t.Errorf("%d jobs wait for %d cursors", jobs, len(terms)+1)
	}
}

func TestAStalledRequestEndsAndHoldsUpNothingElse(t *testing.T) {
	hub, site, term := pair(t, silence(2*time.Second))
	stalled := hub.Save(t, hubtest.Article("Stalled", M{"termIds": L{term}, "teaserImage": hubtest.Image(hub.Upload(t, "a.png", hubtest.PNG(1)))}))[0]
	other := hub.Publish(t, "Other", term)
	site.Subscribe(t, term)
	hub.Intercept(on("file", stall))
	wantSetAside(t, site, 1)
	wantContains(t, site.SetAside(t).Get("0.reason").Str, "no answer came in time")
	site.WantNode(t, other, "title", "Other")
	site.WantNoNode(t, stalled)

	hub.Intercept(on("Survey", stall))
	if _, err := trySync(t, site); err == nil || !strings.Contains(err.Error(), "no answer came in time") {
		t.Errorf("sync gave %v", err)
	}
}

func TestSyncWaitsAsLongAsTheHubAsks(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	id := hub.Publish(t, "Worth the wait", term)
	// Longer than Sync would try for by itself.
	busyUntil := time.Now().Add(4 * time.Second)
	var refusals atomic.Int32
	hub.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if time.Now().After(busyUntil) {
			server.ServeHTTP(w, r)
			return
		}
		refusals.Add(1)
		w.Header().Set("Retry-After", "4")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	site.Sync(t)
	site.WantNode(t, id, "status", "true")
	if refusals.Load() > 1 {
		t.Errorf("the hub was asked %d times while busy", refusals.Load())
	}
}

package site_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// awaitIdle returns once a site's two queues have nothing to do.
func awaitIdle(t *testing.T, site *hubtest.Server) {
	t.Helper()
	hubtest.Eventually(t, "the queues are idle", func() bool {
		busy := int64(0)
		for _, q := range site.Do(t, `{ queues { running waiting } }`, nil).Get("queues").Array() {
			busy += q.Get("running").Int() + q.Get("waiting").Int()
		}
		return busy == 0
	})
}

func TestAnEditIsFetchedOnceAndNeedsNoJob(t *testing.T) {
	hub, site, term := pair(t)
	id := hub.Publish(t, "Before", term)
	site.Subscribe(t, term)
	site.Sync(t)
	var polls, fetches, scans atomic.Int32
	hub.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if counter := map[string]*atomic.Int32{"Survey": &polls, "Versions": &fetches, "Feed": &scans}[operation(r)]; counter != nil {
			counter.Add(1)
		}
		server.ServeHTTP(w, r)
	})
	site.StartWorker(t)
	hubtest.Eventually(t, "the long poll has begun", func() bool { return polls.Load() > 1 })
	awaitIdle(t, site)
	fetches.Store(0)
	scans.Store(0)

	const edits = 5
	for i := range edits {
		hub.Retitle(t, id, fmt.Sprint("Edit ", i))
		awaitNode(t, site, id, "title", fmt.Sprint("Edit ", i))
	}
	awaitIdle(t, site)
	if fetches.Load() != edits || scans.Load() != 0 {
		t.Errorf("%d edits took %d fetches and %d scans of the feed", edits, fetches.Load(), scans.Load())
	}
}

func TestAWithdrawalArrivesWhileContentStalls(t *testing.T) {
	hub, site, term := pair(t)
	id := hub.Publish(t, "Withdrawn", term)
	site.Subscribe(t, term)
	site.StartWorker(t)
	awaitNode(t, site, id, "title", "Withdrawn")
	awaitIdle(t, site)

	hub.Intercept(on("Versions", stall))
	hub.Update(t, id, M{"status": false})
	awaitNode(t, site, id, "status", "false")
}

func TestNewsDoesNotUndoARewind(t *testing.T) {
	hub, site, term := pair(t)
	older := hub.Publish(t, "Older", term)
	sub := site.Subscribe(t, term, M{"onlyNew": true})
	site.StartWorker(t)
	awaitNode(t, site, hub.Publish(t, "First", term), "title", "First")
	awaitIdle(t, site)

	held, release := holdFirstVersions(t, hub)
	newer := hub.Publish(t, "Newer", term)
	<-held
	site.Do(t, `mutation($id: ID!) { updateSubscription(id: $id, set: {onlyNew: false}) { id } }`, M{"id": sub})
	release()
	awaitNode(t, site, older, "title", "Older")
	awaitNode(t, site, newer, "title", "Newer")
}

package site_test

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestWithTheHubDownASiteServesShowsTheErrorAndCatchesUp(t *testing.T) {
	hub, site, term := pair(t)
	site.StartWorker(t)
	sub := site.Subscribe(t, term)
	id := hub.Publish(t, "Before the outage", term)
	awaitNode(t, site, id, "title", "Before the outage")

	hub.Stop(t)
	hubtest.Eventually(t, "the error shows", func() bool { return site.Subscription(t, sub).Get("progress.lastError").Str != "" })
	wantContains(t, site.Subscription(t, sub).Get("progress.lastError").Str, "cannot be reached")
	hubtest.Want(t, site.Ask(t, "", `{ nodes { nodes { title } } }`, nil).Get("data"), "nodes.nodes.0.title", "Before the outage")

	// The hub is edited while the site still cannot reach it.
	hub.Intercept(answer(http.StatusServiceUnavailable, ""))
	hub.Start(t)
	hub.Retitle(t, id, "During the outage")
	hub.Intercept(nil)
	awaitNode(t, site, id, "title", "During the outage")
	hubtest.Eventually(t, "the error is gone", func() bool { return site.Subscription(t, sub).Get("progress.lastError").Str == "" })
}

func TestAnOlderVersionNeverReplacesANewerOne(t *testing.T) {
	hub, site, term := pair(t)
	id := hub.Publish(t, "Older", term)
	site.Subscribe(t, term, M{"localTermIds": L{site.Term(t, "Local")}})
	held, release := holdFirstVersions(t, hub)
	wait := meanwhile(t, func() error { _, err := trySync(t, site); return err })
	<-held
	hub.Retitle(t, id, "Newer")
	site.Import(t, id)
	release()
	wait()
	site.WantNode(t, id, "title", "Newer", termNames, `["Local","News"]`)
	hubtest.Want(t, site.Do(t, `query($id: ID!) { revisions(nodeId: $id) { nodes { node { title } } } }`, M{"id": id}),
		"revisions.nodes.#.node.title", `["Newer"]`)
}

func TestANodeThatArrivesAfterResyncPassedItIsCheckedAgain(t *testing.T) {
	hub, site, _ := pair(t)
	id := hub.Publish(t, "As fetched")
	held, release := holdFirstVersions(t, hub)
	wait := meanwhile(t, func() error { return site.Site.Import(hubtest.Operator(t), uuid.MustParse(id), true) })
	<-held
	hub.Retitle(t, id, "Changed on the way")
	site.Sync(t)
	release()
	wait()
	site.Sync(t)
	site.WantNode(t, id, "title", "Changed on the way")
}

func TestOverlappingWorkNeverLeavesAnOlderVersion(t *testing.T) {
	hub, site, _ := pair(t, pagesOf(3))
	terms := []string{hub.Term(t, "A"), hub.Term(t, "B"), hub.Term(t, "C")}
	var ids []string
	for range 8 {
		ids = append(ids, hub.Publish(t, "0000", terms...))
	}
	// Replies overtake each other.
	var replies atomic.Int64
	hub.Intercept(on("Versions", func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		reply := replyOf(r, server)
		time.Sleep(time.Duration(replies.Add(1)*7%20) * time.Millisecond)
		_, _ = reply.Body.WriteTo(w)
	}))
	site.StartWorker(t)
	for _, term := range terms {
		site.Subscribe(t, term)
	}
	// The sync command is a second App on the same data.
	command, err := app.Open(t.Context(), site.Options)
	hubtest.Must(t, err)
	defer command.Close()

	var editing atomic.Bool
	var others sync.WaitGroup
	editing.Store(true)
	for _, work := range []func() error{
		func() error { _, err := command.Site.Sync(hubtest.Operator(t)); return err },
		func() error { return site.Site.Import(hubtest.Operator(t), uuid.MustParse(ids[0]), true) },
	} {
		others.Go(func() {
			for editing.Load() {
				if err := work(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	for edit := 1; edit <= 120; edit++ {
		hub.Retitle(t, ids[edit%len(ids)], fmt.Sprintf("%04d", edit))
	}
	editing.Store(false)
	others.Wait()

	for _, id := range ids {
		awaitNode(t, site, id, "title", hub.Node(t, id).Get("title").Str)
		history := site.Do(t, `query($id: ID!) { revisions(nodeId: $id) { nodes { node { title } } } }`, M{"id": id})
		later := site.Node(t, id).Get("title").Str
		for _, title := range hubtest.Strings(history.Get("revisions.nodes.#.node.title")) {
			if title > later {
				t.Errorf("version %s replaced version %s", later, title)
			}
			later = title
		}
	}
}

func TestAfterTheHubIsRestoredASiteReconciles(t *testing.T) {
	hub, site, term := pair(t)
	late := hub.Term(t, "Subscribed to late")
	site.Subscribe(t, term)
	edited, claimed, older := hub.Publish(t, "As backed up", term), hub.Publish(t, "Claimed", term), hub.Publish(t, "Older", late)
	restore := hub.Snapshot(t)

	for i := range 5 {
		hub.Retitle(t, edited, fmt.Sprint("Lost edit ", i))
	}
	lost := hub.Publish(t, "Lost", term)
	site.Subscribe(t, late, M{"onlyNew": true})
	site.Sync(t)
	site.KeepUpdated(t, claimed, false)
	site.Retitle(t, claimed, "Ours")

	// The restored hub goes past the site's cursors before the site looks.
	restore()
	var since []string
	for i := range 10 {
		since = append(since, hub.Publish(t, fmt.Sprint("Since ", i), []string{term, late}[i%2]))
	}
	site.Sync(t)
	site.WantNode(t, edited, "title", "As backed up")
	site.WantNode(t, lost, "title", "Lost", "status", "true", "sync.hubState", "MISSING")
	site.WantNode(t, claimed, "title", "Ours")
	site.WantNoNode(t, older)
	for _, id := range since {
		site.WantNode(t, id, "status", "true")
	}
}

func TestARestoreIsNoticedWhenOnlyAnImportWentPastIt(t *testing.T) {
	hub, site, _ := pair(t)
	id := hub.Publish(t, "As backed up")
	site.Sync(t)
	restore := hub.Snapshot(t)
	hub.Retitle(t, id, "Lost edit")
	site.Import(t, id)
	restore()
	site.Sync(t)
	site.WantNode(t, id, "title", "As backed up")
}

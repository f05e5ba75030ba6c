package upkeep_test

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type (
	M = hubtest.M
	L = hubtest.L
)

func TestTheAuditTrailSaysWhoChangedWhat(t *testing.T) {
	hub := hubtest.NewHub(t)
	editor := hub.NewToken(t, auth.Editor)
	id := hub.Publish(t, "News")
	for range 2 {
		hub.Ask(t, editor, `mutation($id: ID!) { updateNodes(ids: [$id], set: {title: "Edited"}) { id } }`, M{"id": id})
	}
	hub.Ask(t, editor, `mutation($id: ID!) { updateNodes(ids: [$id], set: {addTermIds: [$id]}) { id } }`, M{"id": id})
	hub.Delete(t, id)
	// Neither the repeat nor the refused change left an entry.
	hubtest.Want(t, hub.Do(t, `query($id: ID) { auditTrail(subjectId: $id) { nodes { actor action subject } } }`, M{"id": id}).Get("auditTrail.nodes"),
		"#.actor", `["admin","editor","admin"]`, "#.action", `["node.deleted","node.changed","node.created"]`, "2.subject", "News")

	site := hub.NewSite(t)
	site.Unsubscribe(t, site.Subscribe(t, hub.Term(t, "Shared")), "KEEP")
	hub.SetBNFPassword(t, "a secret to keep")
	hub.Load(t, upload.Upload{Collection: "papers"}, hubtest.Works(1, 2))
	const all = `{ auditTrail(first: 4) { nodes { action } pageInfo { hasNextPage } } }`
	hubtest.Want(t, hub.Do(t, all, nil), "auditTrail.nodes.#.action", `["ticket.made","bnf_password.set","term.saved","site.paired"]`, "auditTrail.pageInfo.hasNextPage", "true")
	hubtest.Want(t, site.Do(t, all, nil), "auditTrail.nodes.#.action", `["subscription.deleted","subscription.created","hub.paired","token.created"]`)
	hub.Page(t, "/admin/settings/audit?actor=editor").Want(t, http.StatusOK, "Edited the page").WantNone(t, "Deleted the page")
	hub.Page(t, "/admin/settings/audit").WantNone(t, "a secret to keep", editor)
}

func TestDiskUseLevelsOff(t *testing.T) {
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Retention.RevisionsKept = 2 })
	hashes := make([]string, 6)
	id := uuid.NewString()
	for i := range hashes {
		hashes[i] = hub.Upload(t, "cover.png", hubtest.PNG(uint8(i)))
		if i < 5 {
			hub.Save(t, hubtest.Article("News", M{"id": id, "paragraphs": L{M{"files": M{"files": L{M{"name": "A file", "mediaFile": M{"hash": hashes[i]}}}}}}}))
		}
	}
	inText, unused := hub.Upload(t, "a.txt", []byte("linked in an old text")), hub.Upload(t, "b.txt", []byte("never used"))
	deleted := hub.Save(t, hubtest.Article("Old", M{"paragraphs": L{hubtest.TextBody(`<a href="/files/` + inText + `">a</a>`)}}))[0]
	hub.Save(t, hubtest.Article("Old", M{"id": deleted}))
	hub.Delete(t, deleted)
	inLibrary, err := hub.Content.AddPicture(hubtest.Operator(t), "cover.png", bytes.NewReader(hubtest.PNG(99)))
	hubtest.Must(t, err)
	first, last := hub.Load(t, upload.Upload{Collection: "papers"}, hubtest.Works(1, 2)), hub.Load(t, upload.Upload{Collection: "papers"}, hubtest.Works(3, 4))

	want := func(days int, revisions, files string, tickets ...*ticket.Ticket) {
		t.Helper()
		hubtest.Must(t, hub.Upkeep.ClearAway(t.Context(), time.Now().UTC().AddDate(0, 0, days)))
		var left []byte
		for _, hash := range append(hashes, inText, unused) {
			left = append(left, map[bool]byte{true: 'y', false: 'n'}[hub.Page(t, "/files/"+hash).Status == http.StatusOK])
		}
		state := hub.Do(t, `query($id: ID!) { revisions(nodeId: $id) { nodes { number } } tickets { totalCount } records { totalCount } }`, M{"id": id})
		hubtest.Want(t, state, "revisions.nodes.#.number", revisions, "tickets.totalCount", strconv.Itoa(len(tickets)), "records.totalCount", "4")
		if string(left) != files {
			t.Errorf("after %d days the files are %s, want %s", days, left, files)
		}
	}
	want(1, "[4,3,2,1]", "yyyyyyyy", first, last)
	want(31, "[4,3,2,1]", "yyyyynyn", first, last)
	want(366, "[4,3]", "nnyyynyn", last)
	want(731, "[4,3]", "nnyyynyn", last)
	hub.Page(t, "/files/"+inLibrary.Hash).Want(t, http.StatusOK)
	hubtest.Want(t, hub.Do(t, `{ auditTrail { nodes { action } } }`, nil), "auditTrail.nodes", "[]")
}

func TestMetricsAreNotPublic(t *testing.T) {
	hub := hubtest.NewHub(t)
	site := hub.NewSite(t)
	site.Subscribe(t, hub.Term(t, "News"))
	site.Page(t, "/metrics").Want(t, http.StatusOK, `shelfwire_queue_jobs{queue="subscription_pull",state="due"} 1`, `subscription="News"}`)
	site.Sync(t)
	hub.Load(t, upload.Upload{Collection: "papers"}, hubtest.Works(1, 2))
	hub.Page(t, "/metrics").Want(t, http.StatusOK, `shelfwire_site_lag_seconds{site="The Site at `, `shelfwire_tickets{state="done"} 1`,
		`shelfwire_request_seconds_count{code="200",kind="graphql",role="site"}`)
	hub.Send(t, "", http.MethodGet, "/metrics", nil, "X-Forwarded-For", "127.0.0.1").Want(t, http.StatusUnauthorized)
	hub.Send(t, hub.NewToken(t, auth.Reader), http.MethodGet, "/metrics", nil).Want(t, http.StatusForbidden)
	hub.Get(t, "/readyz").Want(t, http.StatusOK)
}

func TestTheDoctorSaysHowToMendWhatItFinds(t *testing.T) {
	hub := hubtest.NewHub(t)
	site := hub.NewSite(t, hubtest.WithPlugins(t, map[string]string{"sound": "true"}))
	hubtest.Must(t, os.WriteFile(filepath.Join(site.Options.Config.Imports.Uploads.Plugins, "broken"), []byte("#!/bin/sh\necho rubbish"), 0o700))
	hash := site.Upload(t, "cover.png", hubtest.PNG(1))
	site.Save(t, hubtest.Article("News", M{"teaserImage": hubtest.Image(hash)}))
	unsound := func(options app.Options, configErr error) (checks []string) {
		for _, f := range app.Examine(hubtest.Operator(t), options, configErr) {
			if f.Verdict != upkeep.Sound && f.Remedy != "" {
				checks = append(checks, f.Check)
			}
		}
		return checks
	}
	if got := unsound(hub.Options, nil); got != nil {
		t.Errorf("a sound hub has %v", got)
	}
	hubtest.Must(t, os.WriteFile(filepath.Join(site.Options.DataDir, "files", hash[:2], hash), []byte("damaged"), 0o600))
	hub.Stop(t)
	if got := unsound(site.Options, nil); !slices.Equal(got, []string{"files", "plugins", "hub"}) {
		t.Errorf("the site has %v", got)
	}
	nowhere := app.Options{DataDir: filepath.Join(t.TempDir(), "mistyped")}
	if got := unsound(nowhere, errors.New("line 3")); !slices.Equal(got, []string{"configuration", "database"}) {
		t.Errorf("a mistyped folder has %v", got)
	}
	if _, err := os.Stat(nowhere.DataDir); err == nil {
		t.Error("the doctor made the folder")
	}
}

func TestAFailingSearchIndexIsAConcernUntilItIsMended(t *testing.T) {
	var obstacle string
	hub := hubtest.NewHub(t, func(o *app.Options) {
		obstacle = filepath.Join(o.DataDir, search.Folder)
		hubtest.Must(t, os.WriteFile(obstacle, nil, 0o600))
	})
	followUntil := func(want string) {
		ctx, stop := context.WithCancel(t.Context())
		var following sync.WaitGroup
		defer following.Wait()
		defer stop()
		following.Go(func() { hub.Search.Follow(ctx) })
		hubtest.Eventually(t, "the concerns are "+want, func() bool {
			return hub.Do(t, `{ concerns { kind } }`, nil).Get("concerns.#.kind").Raw == want
		})
	}
	followUntil(`["FAILING_INDEX"]`)
	hub.Page(t, "/admin").Want(t, http.StatusOK, "The search index cannot be kept up to date")
	hubtest.Must(t, os.Remove(obstacle))
	followUntil(`[]`)
}

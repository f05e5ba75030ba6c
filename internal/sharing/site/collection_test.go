package site_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	sites "github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A shelf is a hub with one collection, Papers, and a site that takes three records a page.
type shelf struct {
	*testing.T
	hub, site *hubtest.Server
	papers    *store.Collection
}

func newShelf(t *testing.T, public bool, file string) shelf {
	t.Helper()
	s := shelf{T: t, hub: hubtest.NewHub(t)}
	s.site = s.hub.NewSite(t, func(o *app.Options) { o.Federation.RecordPageSize = 3 })
	s.hub.Load(t, upload.Upload{Collection: "Papers", Public: public}, file)
	var err error
	s.papers, err = s.hub.Records.Collection(hubtest.Operator(t), "papers")
	hubtest.Must(t, err)
	return s
}

func (s shelf) add(file string) { s.hub.Load(s, upload.Upload{Collection: "Papers"}, file) }

func (s shelf) change(set records.CollectionChanges) {
	_, err := s.hub.Records.UpdateCollection(hubtest.Operator(s), s.papers.ID, set)
	hubtest.Must(s, err)
}

func (s shelf) subscribe(onlyNew bool) uuid.UUID {
	sub, err := s.site.Site.Subscribe(hubtest.Operator(s), sites.SubscriptionInput{Collection: "papers", Publish: true, OnlyNew: onlyNew})
	hubtest.Must(s, err)
	return sub.ID
}

func (s shelf) sync() int64 { return s.site.Do(s, `mutation { sync }`, nil).Get("sync").Int() }

// holdings gives each record's BibJSON and Argot under its UUID.
func (s shelf) holdings(server *hubtest.Server) map[string]string {
	held := map[string]string{}
	answer := server.Do(s, `query($c: String) { records(collection: $c, first: 500) { nodes { id bibjson argot } } }`, hubtest.M{"c": s.papers.ID})
	for _, record := range answer.Get("records.nodes").Array() {
		held[record.Get("id").Str] = record.Raw
	}
	return held
}

func (s shelf) wantLevel(count int) {
	s.Helper()
	s.sync()
	onHub := s.holdings(s.hub)
	if diff := cmp.Diff(onHub, s.holdings(s.site)); diff != "" || len(onHub) != count {
		s.Fatalf("the hub has %d records, want %d; on the site:\n%s", len(onHub), count, diff)
	}
}

func (s shelf) wantHeld(count int) {
	s.Helper()
	s.sync()
	if len(s.holdings(s.site)) != count {
		s.Fatalf("the site holds %d records, want %d", len(s.holdings(s.site)), count)
	}
}

func (s shelf) idOf(key string) string {
	return s.hub.Do(s, `query($id: String!) { recordsBySourceId(collection: "papers", id: $id) { id } }`, hubtest.M{"id": key}).Get("recordsBySourceId.0.id").Str
}

func (s shelf) delete(key string) {
	s.hub.Do(s, `mutation($id: ID!) { deleteRecord(id: $id) }`, hubtest.M{"id": s.idOf(key)})
}

func (s shelf) wantPage(parts ...string) {
	s.Helper()
	s.site.Page(s, "/admin/bnf/subscriptions").Want(s, http.StatusOK, parts...)
}

func TestAFollowedCollectionTakesChangesAndDeletions(t *testing.T) {
	s := newShelf(t, true, hubtest.Works(1, 8))
	s.add("=LDR  00000nam a2200000 a 4500\n=001  77\n=245  10$aÆbler <og> pærer\n")
	s.site.Load(t, upload.Upload{Collection: "Papers"}, hubtest.Works(50, 50))
	s.subscribe(false)
	s.wantLevel(9)
	s.site.Get(t, "/collections/papers-"+s.papers.ID.String()[:8]+".json").Want(t, http.StatusOK, "Work 8").WantNone(t, "Work 50")

	s.add(strings.Replace(hubtest.Works(8, 9), "2001", "2002", 1))
	s.delete("key1")
	s.change(records.CollectionChanges{Name: new("Staff papers")})
	s.wantLevel(9)
	s.wantPage("Staff papers", "9 records", "Up to date")

	before := s.hub.Requests()
	s.sync()
	if s.hub.Requests()-before > 2 {
		t.Errorf("an idle round took %d requests", s.hub.Requests()-before)
	}
	hubtest.Must(t, s.hub.Records.DeleteCollection(hubtest.Operator(t), s.papers.ID))
	s.wantLevel(0)
	s.wantPage("The hub has deleted the collection")
	s.site.Page(t, "/admin").Want(t, http.StatusOK, "1 followed collection is withdrawn")
}

func TestAFollowedCollectionIsReadOnlyUntilItIsKept(t *testing.T) {
	s := newShelf(t, true, hubtest.Works(1, 2))
	id := s.subscribe(false)
	s.wantLevel(2)
	ids := hubtest.M{"record": s.idOf("key1"), "collection": s.papers.ID}
	deleteRecord := `mutation($record: ID!) { deleteRecord(id: $record) }`
	for _, change := range []string{
		deleteRecord,
		`mutation($record: ID!) { updateRecord(id: $record, bibjson: {title: "Mine"}) { id } }`,
		`mutation($collection: ID!) { updateCollection(id: $collection, set: {name: "Mine"}) { id } }`,
		`mutation($collection: ID!) { deleteCollection(id: $collection) }`,
		`mutation { upload(input: {collection: "papers", text: "@book{a, title={Mine}}"}) { id } }`,
	} {
		if answer := s.site.Ask(t, s.site.Token, change, ids); answer.Code() != string(fault.Forbidden) {
			t.Errorf("%s gave %s", change, answer.Body)
		}
	}
	hubtest.Must(t, s.site.Site.Unsubscribe(hubtest.Operator(t), id, sites.Keep))
	s.site.Do(t, deleteRecord, ids)
	s.wantHeld(1)

	id = s.subscribe(false)
	s.wantLevel(2)
	hubtest.Must(t, s.site.Site.Unsubscribe(hubtest.Operator(t), id, sites.Delete))
	s.wantHeld(0)
	s.subscribe(false)
	s.wantLevel(2)
}

func TestAPrivateCollectionReachesOnlyTheSitesItIsSharedWith(t *testing.T) {
	s := newShelf(t, false, hubtest.Works(1, 4))
	if _, err := s.site.Site.Subscribe(hubtest.Operator(t), sites.SubscriptionInput{Collection: s.papers.ID.String()}); fault.CodeOf(err) != fault.NotFound {
		t.Fatalf("subscribing before it is shared gave %v", err)
	}
	sites, err := s.hub.Accounts.Sites(hubtest.Operator(t))
	hubtest.Must(t, err)
	shared := records.CollectionChanges{SharedWith: []uuid.UUID{sites[0].ID}}
	s.change(shared)
	s.subscribe(false)
	s.wantLevel(4)
	s.site.Get(t, "/collections/papers.json").Want(t, http.StatusNotFound)
	s.hub.Ask(t, "", `query($id: ID!) { recordChanges(collectionId: $id) { collection { name } changes { id } } }`, hubtest.M{"id": s.papers.ID}).
		Want(t, http.StatusOK, `"collection":null,"changes":[]`)

	s.change(records.CollectionChanges{SharedWith: []uuid.UUID{}})
	s.wantHeld(0)
	s.delete("key2")
	s.add(hubtest.Works(5, 6))
	s.wantHeld(0)

	s.change(shared)
	s.wantLevel(5)
	s.site.Page(t, "/admin/bnf/subscriptions").WantNone(t, "does not know", "no longer shares")
}

func TestPrivateFieldsStayOnTheHub(t *testing.T) {
	s := newShelf(t, true, `@book{a, title = {{DNA}}, file = {/home/secret\_1.pdf}, annote = {\emph{secret} doubts}}`)
	s.subscribe(false)
	s.wantHeld(1)
	for stored, err := range s.site.Records.All(hubtest.Operator(t), s.papers.ID, false) {
		hubtest.Must(t, err)
		if bytes.Contains(stored.BibJSON, []byte("secret")) || !bytes.Contains(stored.BibJSON, []byte("{DNA}")) {
			t.Errorf("the site holds %s", stored.BibJSON)
		}
	}
}

func TestARestoredHubsCollectionIsTakenAgain(t *testing.T) {
	s := newShelf(t, true, hubtest.Works(1, 4))
	s.subscribe(true)
	s.add(hubtest.Works(5, 5))
	restore := s.hub.Snapshot(t)
	s.add(strings.Replace(hubtest.Works(5, 7), "2001", "1999", 1))
	s.wantHeld(3)

	restore()
	s.add(hubtest.Works(8, 8))
	s.wantHeld(4) // the four older ones are still left out
	if id := s.idOf("key5"); s.holdings(s.site)[id] != s.holdings(s.hub)[id] {
		t.Errorf("the site kept %s", s.holdings(s.site)[id])
	}
	s.wantPage("keeps 2 records that the hub does not know")
}

func TestABadRecordIsSetAsideAndTriedAgain(t *testing.T) {
	s := newShelf(t, true, hubtest.Works(1, 5))
	s.hub.Intercept(func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		answer := httptest.NewRecorder()
		r.Header.Del("Accept-Encoding")
		hub.ServeHTTP(answer, r)
		_, _ = w.Write(bytes.Replace(answer.Body.Bytes(), []byte(`"argot":null`), []byte(`"argot":[]`), 1))
	})
	s.subscribe(false)
	if count := s.sync(); count != 2 || len(s.holdings(s.site)) != 3 {
		t.Fatalf("%d are set aside, and %d held", count, len(s.holdings(s.site)))
	}
	s.wantPage("its Argot is not a JSON object")
	s.hub.Intercept(nil)
	s.wantLevel(5)
	if s.sync() != 0 {
		t.Error("records are still set aside")
	}
}

func TestARunningSiteHearsOfRecordsAtOnce(t *testing.T) {
	s := newShelf(t, true, hubtest.Works(1, 2))
	polls := make(chan string, 1000)
	s.hub.Intercept(func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		var body bytes.Buffer
		_, _ = body.ReadFrom(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body.Bytes()))
		if strings.Contains(body.String(), `"wait":25`) {
			polls <- body.String()
		}
		hub.ServeHTTP(w, r)
	})
	s.site.StartWorker(t)
	<-polls
	address := "/admin/bnf/subscriptions/collection?uuid=" + s.papers.ID.String()
	s.site.Page(t, "/admin/bnf/subscriptions/create").Want(t, http.StatusOK, address)
	s.site.Page(t, address).Want(t, http.StatusOK, "Subscribe to “Papers”")
	s.site.Post(t, s.site.Token, address, url.Values{"start": {"everything"}}).WantRedirect(t, "/admin/bnf/subscriptions")
	for !strings.Contains(<-polls, s.papers.ID.String()) {
		t.Log("a poll began before the subscription")
	}
	s.add(hubtest.Works(3, 7))
	hubtest.Eventually(t, "the records arrive", func() bool { return len(s.holdings(s.site)) == 7 })
}

func TestALargeCollectionIsSavedSeveralPagesAtATime(t *testing.T) {
	const count = 450 // which makes a commit two pages
	s := newShelf(t, true, hubtest.Works(1, count))
	s.subscribe(false)
	var pages atomic.Int64
	s.hub.Intercept(func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte("query RecordVersions")) {
			switch n := pages.Add(1); {
			case n == 2:
				if held := len(s.holdings(s.site)); held != 0 {
					t.Errorf("%d records were saved before the second page", held)
				}
			case n > 5:
				http.Error(w, "down", http.StatusBadRequest)
				return
			}
		}
		hub.ServeHTTP(w, r)
	})
	s.site.Ask(t, s.site.Token, `mutation { sync }`, nil)
	if held := len(s.holdings(s.site)); held != 5*3 {
		t.Errorf("after five pages and a failure the site holds %d records", held)
	}
	s.hub.Intercept(nil)
	s.add(strings.Replace(hubtest.Works(1, 1), "2001", "2002", 1))
	s.wantLevel(count)
}

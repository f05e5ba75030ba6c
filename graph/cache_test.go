package graph_test

import (
	"strconv"
	"testing"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestARepeatedReadIsNeverStaleOrAnothers(t *testing.T) {
	hub := newHub(t)
	other, err := app.Open(t.Context(), hub.Options)
	hubtest.Must(t, err)
	defer other.Close()
	term, site := hub.Term(t, "News"), hub.NewToken(t, auth.Site)
	id := hub.Publish(t, "0", term)
	const query = `query($id: ID!, $term: ID) { node(id: $id) { ... on NodeInterface { title terms { name } } }
		nodes { totalCount } changes(termId: $term) { changes { state } } }`
	want := func(token string, pairs ...string) {
		t.Helper()
		for range 3 {
			hubtest.Want(t, hub.Ask(t, token, query, M{"id": id, "term": term}).Get("data"), pairs...)
		}
	}
	for i := range 20 {
		// Another process writes, and the answer follows before any watcher could have noticed.
		_, err := other.Content.UpdateNodes(hubtest.Operator(t), []uuid.UUID{uuid.MustParse(id)}, editorial.Changes{Title: new(strconv.Itoa(i))})
		hubtest.Must(t, err)
		want("", "node.title", strconv.Itoa(i))
	}
	hub.Do(t, `mutation($id: ID) { saveTerm(input: {id: $id, name: "Renamed"}) { id } }`, M{"id": term})
	want("", "node.terms.0.name", "Renamed")

	hub.Update(t, id, M{"status": false})
	want(hub.Token, "node.title", "19", "nodes.totalCount", "1")
	want(site, "node.title", "", "nodes.totalCount", "0")
	want("", "node", "", "changes.changes.0.state", "UNPUBLISHED")

	hub.Do(t, `mutation($id: ID!) { revokeToken(id: $id) }`, M{"id": hub.Do(t, `{ tokens { id name } }`, nil).Get(`tokens.#(name="site").id`).Str})
	wantError(t, hub.Ask(t, site, query, M{"id": id, "term": term}), "UNAUTHENTICATED", "revoked")
}

func TestWhatTakesNoPositionIsNotKept(t *testing.T) {
	hub := newHub(t)
	site, term := hub.NewSite(t), hub.Term(t, "News")
	subscription := site.Subscribe(t, term)
	id := hub.Publish(t, "News", term)
	site.Sync(t)
	for _, label := range []string{"First", "Second"} {
		site.Do(t, `mutation($id: ID!, $label: String) { updateSubscription(id: $id, set: {label: $label}) { id } }`, M{"id": subscription, "label": label})
		hubtest.Want(t, site.Do(t, `query($id: ID!) { node(id: $id) { ...Sync } } fragment Sync on NodeInterface { sync { subscriptions { label } } }`, M{"id": id}),
			"node.sync.subscriptions.0.label", label)
	}
}

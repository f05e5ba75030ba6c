package site_test

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestBrowsingMarksWhatTheSiteHasDone(t *testing.T) {
	hub, site, term := pair(t)
	ids := map[string]string{}
	for _, title := range []string{"new", "imported", "skipped", "deleted"} {
		ids[title] = hub.Publish(t, title, term)
	}
	draft := hub.Save(t, hubtest.Article("draft", M{"status": false, "termIds": L{term}}))[0]
	hub.Publish(t, "without the term")
	results := site.Do(t, `mutation($ids: [ID!]!) { importNodes(ids: $ids) { problem } }`, M{"ids": L{ids["imported"], draft, ids["deleted"]}})
	hubtest.Want(t, results, "importNodes.0.problem", "", "importNodes.1.problem", "The hub has no published node with the id "+draft+".", "importNodes.2.problem", "")
	site.Delete(t, ids["deleted"])
	site.Do(t, `mutation($id: ID!) { setSkipped(ids: [$id, $id], value: true) }`, M{"id": ids["skipped"]})

	page := site.Do(t, `query($term: ID) { hubNodes(termId: $term) { totalCount nodes { title mark } } }`, M{"term": term}).Get("hubNodes")
	hubtest.Want(t, page, "totalCount", "4")
	for title, mark := range map[string]string{"new": "NEW", "imported": "IMPORTED", "skipped": "SKIPPED", "deleted": "SKIPPED"} {
		hubtest.Want(t, page, `nodes.#(title="`+title+`").mark`, mark)
	}
}

func TestANodeIsFoundByWhatAnEditorPastes(t *testing.T) {
	hub, site, _ := pair(t)
	id := hub.Publish(t, "Æbler på lager")
	address := hub.Node(t, id).Get("url").Str
	const find = `query($a: String!) { findOnHub(address: $a) { id } }`
	for _, pasted := range []string{id, " " + strings.ToUpper(id) + "\n", address, address + "/?utm=x#top", strings.TrimPrefix(address, "http://"), hub.URL + "/node/" + id} {
		hubtest.Want(t, site.Do(t, find, M{"a": pasted}), "findOnHub.id", id)
	}
	for pasted, code := range map[string]string{hub.URL: "NOT_FOUND", hub.URL + "/articles/none": "NOT_FOUND", "": "BAD_INPUT", "apples": "BAD_INPUT"} {
		if got := site.Ask(t, site.Token, find, M{"a": pasted}).Code(); got != code {
			t.Errorf("%q gave %q, want %s", pasted, got, code)
		}
	}
}

func TestAClaimedCopyCanTakeTheHubsNewerVersion(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	id := hub.Publish(t, "First", term)
	site.Sync(t)
	site.KeepUpdated(t, id, false)
	site.Retitle(t, id, "Ours")
	want := func(outdated, hubTitle string) {
		t.Helper()
		site.Sync(t)
		hubtest.Want(t, site.Do(t, `query($id: ID!) { node(id: $id) { ... on NodeInterface { sync { outdated } } } hubVersion(id: $id) { title } }`, M{"id": id}),
			"node.sync.outdated", outdated, "hubVersion.title", hubTitle)
	}
	want("false", "First")
	hub.Retitle(t, id, "Second")
	want("true", "Second")
	site.WantNode(t, id, "title", "Ours")
	site.Do(t, `mutation($id: ID!) { takeHubVersion(id: $id) { id } }`, M{"id": id})
	want("false", "Second")
	site.WantNode(t, id, "title", "Second", "sync.state", "CLAIMED", "status", "true")
}

func TestTheHubLearnsWhoHoldsWhat(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	followed, claimed, deleted := hub.Publish(t, "Followed", term), hub.Publish(t, "Claimed", term), hub.Publish(t, "Deleted", term)
	site.Sync(t)
	site.StartWorker(t)
	await := func(id, want string) {
		t.Helper()
		hubtest.Eventually(t, "the holders are "+want, func() bool {
			return hub.Do(t, `query($id: ID!) { holders(nodeId: $id) { following } }`, M{"id": id}).Get("holders.#.following").Raw == want
		})
	}
	await(deleted, "[true]")
	site.KeepUpdated(t, claimed, false)
	site.Delete(t, deleted)
	await(deleted, "[]")
	await(claimed, "[false]")
	await(followed, "[true]")
	if sites := hub.Do(t, `{ sites { lastContact } }`, nil); sites.Get("sites.0.lastContact").Str == "" {
		t.Errorf("got %s", sites)
	}
}

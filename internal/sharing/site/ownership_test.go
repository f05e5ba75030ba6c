package site_test

import (
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestNoPathOverwritesAClaimedCopy(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	id := hub.Publish(t, "The hub's", term)
	site.Sync(t)

	edit := M{"input": L{hubtest.Article("Ours", M{"id": id})}}
	if got := site.Ask(t, site.Token, hubtest.SaveNodes, edit).Code(); got != "FOLLOWS_HUB" {
		t.Fatalf("editing a following copy gave %q", got)
	}

	// The update has already left the hub when the copy is claimed.
	hub.Retitle(t, id, "In flight")
	held, release := holdFirstVersions(t, hub)
	wait := meanwhile(t, func() error { _, err := trySync(t, site); return err })
	<-held
	site.KeepUpdated(t, id, false)
	site.Do(t, hubtest.SaveNodes, edit)
	release()
	wait()
	site.WantNode(t, id, "title", "Ours", "sync.state", "CLAIMED")

	other := hub.Term(t, "Other")
	hub.Update(t, id, M{"title": "The hub's last", "addTermIds": L{other}})
	site.Subscribe(t, other, M{"localTermIds": L{site.Term(t, "Local")}})
	site.Import(t, hub.Save(t, hubtest.Article("Linking", M{"paragraphs": L{hubtest.LinksTo(id)}}))[0])
	site.Import(t, id)
	site.Sync(t)
	site.WantNode(t, id, "title", "Ours", "revision", "2", termNames, "[]")

	// The hub has not changed since, and the copy catches up all the same.
	site.KeepUpdated(t, id, true)
	site.WantNode(t, id, "title", "The hub's last", "status", "true", termNames, `["Local","News","Other"]`)
	hubtest.Want(t, site.Do(t, `query($id: ID!) { revisions(nodeId: $id) { nodes { node { title } } } }`, M{"id": id}),
		"revisions.nodes.#.node.title", `["Ours","The hub's"]`)
}

func TestResumingWhileTheHubIsDownCatchesUpLater(t *testing.T) {
	hub, site, _ := pair(t)
	id := site.Import(t, hub.Publish(t, "The hub's"))
	site.KeepUpdated(t, id, false)
	site.Retitle(t, id, "Ours")
	hub.Stop(t)
	site.KeepUpdated(t, id, true)
	hub.Start(t)
	site.Sync(t)
	site.WantNode(t, id, "title", "The hub's")
}

func TestSubscriptionsShareANodeAndMergeTheirTerms(t *testing.T) {
	hub, site, news := pair(t)
	kids := hub.Term(t, "Kids")
	id := hub.Publish(t, "Shared", news, kids)
	first := site.Subscribe(t, news, M{"localTermIds": L{site.Term(t, "First")}})
	site.Sync(t)
	site.Update(t, id, M{"addTermIds": L{site.Term(t, "Mine")}, "removeTermIds": L{kids}})

	// The second subscription finds the node unchanged.
	second := site.Subscribe(t, kids, M{"localTermIds": L{site.Term(t, "Second")}})
	site.Sync(t)
	site.WantNode(t, id, "sync.subscriptions.#.id", `["`+first+`","`+second+`"]`, termNames, `["First","Mine","News","Second"]`)

	site.Do(t, `mutation($id: ID!, $terms: [ID!]) { updateSubscription(id: $id, set: {localTermIds: $terms}) { id } }`,
		M{"id": second, "terms": L{site.Term(t, "Other")}})
	site.Sync(t)
	site.WantNode(t, id, termNames, `["First","Mine","News","Other"]`)

	site.Unsubscribe(t, first, "DELETE")
	hub.Retitle(t, id, "Still followed")
	site.Sync(t)
	site.WantNode(t, id, "title", "Still followed", "sync.subscriptions.#.id", `["`+second+`"]`, termNames, `["First","Mine","News","Other"]`)

	site.Import(t, id)
	site.Unsubscribe(t, second, "DELETE")
	hub.Retitle(t, id, "Followed by hand")
	site.Sync(t)
	site.WantNode(t, id, "title", "Followed by hand", "status", "true")
}

func TestWhatBecomesOfADeletedSubscriptionsNodes(t *testing.T) {
	t.Parallel()
	for fate, after := range map[string][]string{
		"KEEP":         {"title", "Before", "status", "true", "sync.state", "CLAIMED"},
		"KEEP_UPDATED": {"title", "After", "status", "true", "sync.state", "FOLLOWING"},
		"UNPUBLISH":    {"title", "Before", "status", "false", "sync.state", "CLAIMED"},
		"DELETE":       nil,
	} {
		t.Run(fate, func(t *testing.T) {
			hub, site, term := pair(t)
			sub := site.Subscribe(t, term)
			id, claimed := hub.Publish(t, "Before", term), hub.Publish(t, "Claimed", term)
			site.Sync(t)
			site.KeepUpdated(t, claimed, false)

			if fate == "KEEP" {
				site.Do(t, `mutation($id: ID!) { deleteSubscription(id: $id) }`, M{"id": sub})
			} else {
				site.Unsubscribe(t, sub, fate)
			}
			hub.Retitle(t, id, "After")
			hub.Retitle(t, claimed, "After")
			unwanted := hub.Publish(t, "Too late", term)
			site.Sync(t)
			site.WantNoNode(t, unwanted)
			site.WantNode(t, id, after...)
			if after == nil {
				site.WantNoNode(t, id)
			}

			site.Subscribe(t, term)
			site.Sync(t)
			site.WantNode(t, id, "title", "After", "sync.state", "FOLLOWING", "status", "true")
			site.WantNode(t, claimed, "title", "Claimed", "status", "true")
		})
	}
}

func TestALocalNodeIsNeverReplaced(t *testing.T) {
	hub, site, term := pair(t)
	own := site.Publish(t, "Our own")
	hub.Save(t, hubtest.Article("The hub's", M{"id": own, "termIds": L{term}}))
	site.Subscribe(t, term)
	wantSetAside(t, site, 1)
	wantContains(t, site.SetAside(t).Get("0.reason").Str, "written on this site")
	hub.Delete(t, own)
	site.Sync(t)
	site.WantNode(t, own, "title", "Our own", "status", "true", "sync.state", "LOCAL")
}

func TestARenamedTermReachesTheSiteWithoutTouchingItsNodes(t *testing.T) {
	hub, site, term := pair(t)
	sub := site.Subscribe(t, term)
	id := hub.Publish(t, "Node", term)
	hub.Term(t, "Unused")
	site.Sync(t)
	hub.Do(t, `mutation($id: ID!) { saveTerm(input: {id: $id, name: "Latest", kind: CATEGORY}) { id } }`, M{"id": term})
	site.Sync(t)
	site.WantNode(t, id, termNames, `["Latest"]`, "revision", "1")
	hubtest.Want(t, site.Do(t, `{ terms { kind } }`, nil), "terms.#.kind", `["CATEGORY"]`)

	changed := time.Unix(hub.Node(t, id).Get("changed.timestamp").Int(), 0).UTC().Format(time.RFC3339)
	hubtest.Want(t, site.Subscription(t, sub), "label", "News", "nodeCount", "1", "newest", changed)
}

func TestPairing(t *testing.T) {
	hub, site, term := pair(t)
	const pairing = `mutation($url: String!, $code: String!) { pair(hubUrl: $url, code: $code) { name } }`
	stranger, otherHub := hubtest.NewHub(t), hubtest.NewHub(t)
	if got := stranger.Ask(t, stranger.Token, `mutation { sync }`, nil).Code(); got != "NOT_PAIRED" {
		t.Errorf("sync without a hub gave %q", got)
	}

	code := hub.Invite(t, stranger)
	wantContains(t, hub.Ask(t, hub.Token, pairing, M{"url": hub.URL, "code": code}).Body, "cannot be its own hub")
	hubtest.Want(t, stranger.Do(t, pairing, M{"url": hub.URL + "/graphql", "code": " " + code + "\n"}), "pair.name", "The Hub")
	wantContains(t, otherHub.Ask(t, otherHub.Token, pairing, M{"url": hub.URL, "code": code}).Body, "wrong, used or expired")

	sub := site.Subscribe(t, term)
	id := hub.Publish(t, "From the first hub", term)
	site.Sync(t)
	move := M{"url": otherHub.URL, "code": otherHub.Invite(t, site)}
	if got := site.Ask(t, site.Token, pairing, move).Code(); got != "CONFLICT" {
		t.Fatalf("a second hub gave %q", got)
	}
	site.Unsubscribe(t, sub, "KEEP_UPDATED")
	site.Do(t, pairing, move)
	site.Sync(t)
	site.WantNode(t, id, "status", "true", "sync.hubState", "MISSING")
}

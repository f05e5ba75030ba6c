package graph_test

import (
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestNodesPublishAndUnpublishAtSetTimes(t *testing.T) {
	hub := newHub(t)
	at := func(d time.Duration) string { return time.Now().Add(d).Format(time.RFC3339) }
	draft := func(schedule M) string {
		return hub.Save(t, hubtest.Article("News", M{"status": false, "schedule": schedule}))[0]
	}
	later, missed := draft(M{"publishAt": at(time.Hour)}), draft(M{"publishAt": at(-time.Hour), "unpublishAt": at(-time.Minute)})
	soon, ending := draft(M{"publishAt": at(2 * time.Second), "unpublishAt": at(time.Hour)}), hub.Publish(t, "Ending")
	hub.Update(t, ending, M{"schedule": M{"unpublishAt": at(time.Second)}})
	hub.Restart(t)
	hub.StartWorker(t)
	hubtest.Eventually(t, "both times have come", func() bool {
		return hub.Node(t, soon).Get("status").Bool() && !hub.Node(t, ending).Get("status").Bool()
	})
	hub.WantNode(t, later, "status", "false")
	hub.WantNode(t, missed, "status", "false", "revision", "1")
	hubtest.Want(t, hub.Ask(t, "", `{ nodes { nodes { schedule { unpublishAt } } } }`, nil).Get("data"), "nodes.nodes.#.schedule.unpublishAt", "[null]")
	wantError(t, hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{hubtest.Article("News", M{"schedule": M{"publishAt": at(time.Hour), "unpublishAt": at(0)}})}}),
		"BAD_INPUT", "before it is published")
}

func TestRevertAndRestore(t *testing.T) {
	hub := newHub(t)
	id := hub.Publish(t, "First", hub.Term(t, "Kept"))
	hub.Save(t, hubtest.Article("Second", M{"id": id}))
	const revert = `mutation($id: ID!, $to: Int!, $base: Int) { revertNode(id: $id, revision: $to, baseRevision: $base) { id } }`
	wantError(t, hub.Ask(t, hub.Token, revert, M{"id": id, "to": 1, "base": 1}), "STALE_REVISION", "revision 2")
	wantError(t, hub.Ask(t, hub.Token, revert, M{"id": id, "to": 7}), "NOT_FOUND", "number 7")
	hub.Do(t, revert, M{"id": id, "to": 1, "base": 2})
	hub.WantNode(t, id, "title", "First", "revision", "3", "terms.0.name", "Kept", "status", "true")

	hub.Delete(t, id)
	const deleted = `{ nodes(deleted: true) { nodes { title } } }`
	hubtest.Want(t, hub.Do(t, deleted, nil), "nodes.nodes.#.title", `["First"]`)
	wantError(t, hub.Ask(t, "", deleted, nil), "UNAUTHENTICATED", "editor")
	hub.Do(t, `mutation($id: ID!) { restoreNode(id: $id) { id } }`, M{"id": id})
	hub.WantNode(t, id, "title", "First", "status", "false", "terms.0.name", "Kept")
}

func TestAPreviewStoresNothing(t *testing.T) {
	hub := newHub(t)
	before := head(t, hub)
	preview := hub.Do(t, `query($n: NodeInput!) { previewNode(input: $n) { paragraphs { ... on ParagraphTextBody { body { value } } } } }`,
		M{"n": hubtest.Article("News", M{"paragraphs": L{hubtest.TextBody("<p>Hi<script>x()</script></p>")}})})
	hubtest.Want(t, preview, "previewNode.paragraphs.0.body.value", "<p>Hi</p>")
	if head(t, hub) != before {
		t.Error("the feed moved")
	}
}

func TestASubscriptionOutlastsAMergeOfItsTerm(t *testing.T) {
	hub := newHub(t)
	site, from, into := hub.NewSite(t), hub.Term(t, "Krimi"), hub.Term(t, "Crime")
	site.Subscribe(t, from)
	moved := hub.Publish(t, "Moved", from, into)
	site.Sync(t)
	hub.Do(t, `mutation($from: ID!, $into: ID!) { mergeTerms(from: $from, into: $into) { id } }`, M{"from": from, "into": into})
	added := hub.Publish(t, "Added", from)
	site.Sync(t)
	hubtest.Want(t, hub.Do(t, `{ terms { name } }`, nil), "terms.#.name", `["Crime"]`)
	for _, id := range []string{moved, added} {
		hub.WantNode(t, id, "terms.#.name", `["Crime"]`)
		site.WantNode(t, id, "terms.#.name", `["Crime"]`)
	}
}

func TestAHiddenAuthorIsWithheldFromVisitors(t *testing.T) {
	hub := newHub(t)
	const author = `query($id: ID!) { node(id: $id) { ... on NodeArticle { overrideAuthor } } }`
	for shown, want := range map[bool]string{true: "The desk", false: ""} {
		id := M{"id": hub.Save(t, hubtest.Article("News", M{"overrideAuthor": "The desk", "showOverrideAuthor": shown}))[0]}
		hubtest.Want(t, hub.Ask(t, "", author, id).Get("data"), "node.overrideAuthor", want)
		hubtest.Want(t, hub.Do(t, author, id), "node.overrideAuthor", "The desk")
	}
}

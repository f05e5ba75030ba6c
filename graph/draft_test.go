package graph_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const (
	saveDraft    = `mutation($input: NodeInput!) { saveDraft(input: $input) { id title status } }`
	publishDraft = `mutation($id: ID!) { publishDraft(id: $id) { title status ... on NodeArticle { subtitle } } }`
	draftOf      = `query($id: ID!) { draft(id: $id) { url clashes node { title } } }`
)

func TestADraftShowsNowhereUntilItIsPublished(t *testing.T) {
	hub := newHub(t)
	site, term := hub.NewSite(t), hub.Term(t, "News")
	id := hub.Publish(t, "Live", term)
	site.Subscribe(t, term)
	before, hash := head(t, hub), hub.Upload(t, "cover.png", hubtest.PNG(7))
	saved := hub.Do(t, saveDraft, M{"input": hubtest.Article("Quokka", M{"id": id, "termIds": L{term}, "teaserImage": hubtest.Image(hash)})})
	hubtest.Want(t, saved, "saveDraft.title", "Quokka")

	site.Sync(t)
	site.WantNode(t, id, "title", "Live")
	hub.WantNode(t, id, "title", "Live", "revision", "1")
	hubtest.Want(t, hub.Do(t, `{ nodes(search: "quokka") { totalCount } }`, nil), "nodes.totalCount", "0")
	if head(t, hub) != before {
		t.Error("the draft moved the feed")
	}

	link := strings.TrimPrefix(hub.Do(t, draftOf, M{"id": id}).Get("draft.url").Str, hub.URL)
	cookie, _, _ := strings.Cut(hub.Get(t, link).Want(t, http.StatusOK, "<h1>Quokka").Header.Get("Set-Cookie"), ";")
	hub.Get(t, "/files/"+hash).Want(t, http.StatusNotFound)
	hub.Send(t, "", http.MethodGet, "/files/"+hash, nil, "Cookie", cookie).Want(t, http.StatusOK)
	hub.Send(t, "", http.MethodGet, "/files/"+hub.Upload(t, "other.png", hubtest.PNG(8)), nil, "Cookie", cookie).Want(t, http.StatusNotFound)

	hub.Save(t, hubtest.Article("Live", M{"id": id, "termIds": L{term}, "subtitle": "Corrected meanwhile"}))
	hubtest.Want(t, hub.Do(t, publishDraft, M{"id": id}), "publishDraft", `{"title":"Quokka","status":true,"subtitle":"Corrected meanwhile"}`)
	site.Sync(t)
	site.WantNode(t, id, "title", "Quokka")
	hub.Get(t, link).Want(t, http.StatusNotFound)
	wantError(t, hub.Ask(t, hub.Token, publishDraft, M{"id": id}), "NOT_FOUND", "no draft")
}

func TestADraftThatClashesWithTheLiveVersionIsNotPublishedUnasked(t *testing.T) {
	hub := newHub(t)
	id := hub.Publish(t, "Live")
	hub.Do(t, saveDraft, M{"input": hubtest.Article("Drafted", M{"id": id})})
	hub.Retitle(t, id, "Corrected")
	hubtest.Want(t, hub.Do(t, draftOf, M{"id": id}), "draft.clashes", "true")
	wantError(t, hub.Ask(t, hub.Token, publishDraft, M{"id": id}), "STALE_REVISION", "live version")
	hubtest.Want(t, hub.Do(t, `mutation($id: ID!) { discardDraft(id: $id) }`, M{"id": id}), "discardDraft", "true")
	hubtest.Want(t, hub.Do(t, draftOf, M{"id": id}), "draft", "")
	hub.WantNode(t, id, "title", "Corrected")
}

func TestADraftIsPublishedAtItsTimeButRevivesNothing(t *testing.T) {
	hub := newHub(t)
	live, withdrawn, deleted := hub.Publish(t, "Live"), hub.Publish(t, "Live"), hub.Publish(t, "Live")
	for i, id := range []string{deleted, withdrawn, live} {
		hub.Do(t, saveDraft, M{"input": hubtest.Article("Embargoed", M{"id": id, "schedule": M{"publishAt": time.Now().Add(time.Duration(i-5) * time.Second)}})})
	}
	hub.Delete(t, deleted)
	hub.Update(t, withdrawn, M{"status": false})
	hub.StartWorker(t)
	hubtest.Eventually(t, "the draft is published", func() bool { return hub.Node(t, live).Get("title").Str == "Embargoed" })
	hub.WantNode(t, withdrawn, "status", "false")
	hub.WantNoNode(t, deleted)

	hub.Do(t, `mutation($id: ID!) { purgeNode(id: $id) }`, M{"id": deleted})
	left, err := hub.Content.DraftTimes(hubtest.Operator(t), []uuid.UUID{uuid.MustParse(deleted), uuid.MustParse(live)})
	if err != nil || len(left) > 0 {
		t.Errorf("drafts are left: %v, %v", left, err)
	}
}

func TestAnArticleIsDatedByItsPublishing(t *testing.T) {
	hub := newHub(t)
	const date = `query($id: ID!) { node(id: $id) { ... on NodeArticle { publicationDate { timestamp } } } }`
	dateOf := func(id string) int64 { return hub.Do(t, date, M{"id": id}).Get("node.publicationDate.timestamp").Int() }
	id := hub.Do(t, saveDraft, M{"input": hubtest.Article("New")}).Get("saveDraft.id").Str
	dated := hub.Save(t, hubtest.Article("Dated", M{"status": false, "publicationDate": M{"timestamp": 1000}}))[0]
	hub.WantNode(t, id, "status", "false")
	written := dateOf(id)
	hubtest.Eventually(t, "a second has passed", func() bool { return time.Now().Unix() > written })
	hub.Do(t, publishDraft, M{"id": id})
	hub.Do(t, publishDraft, M{"id": dated})
	if dateOf(id) <= written || dateOf(dated) != 1000 {
		t.Errorf("the dates are %d after %d, and %d", dateOf(id), written, dateOf(dated))
	}
}

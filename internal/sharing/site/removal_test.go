package site_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestADeletionWithdrawsFollowingCopiesAndFlagsTheOthers(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	hash := hub.Upload(t, "rights.png", hubtest.PNG(1))
	following := hub.Save(t, hubtest.Article("Following", M{"termIds": L{term}, "teaserImage": hubtest.Image(hash)}))[0]
	claimed := hub.Publish(t, "Claimed", term)
	site.Sync(t)
	site.KeepUpdated(t, claimed, false)
	if got := site.Get(t, "/files/"+hash).Status; got != http.StatusOK {
		t.Fatalf("the picture gives %d", got)
	}

	changed := hub.Node(t, following).Get("changed.timestamp").Int()
	hub.Delete(t, following)
	hub.Delete(t, claimed)
	site.Sync(t)
	site.WantNode(t, following, "status", "false", "title", "Following", "sync.hubState", "DELETED")
	site.WantNode(t, claimed, "status", "true", "sync.hubState", "DELETED", "revision", "1")
	if got := site.Get(t, "/files/"+hash).Status; got != http.StatusNotFound {
		t.Errorf("the withdrawn picture gives %d", got)
	}

	// BNF's sites know nothing of deletion, and see an unpublished node with a later time.
	stub := hub.Ask(t, hub.NewToken(t, auth.Site), `query($id: ID!) { node(id: $id) { ... on NodeArticle { status title changed { timestamp } } } }`,
		M{"id": following}).Get("data.node")
	hubtest.Want(t, stub, "status", "false", "title", "")
	if got := stub.Get("changed.timestamp").Int(); got <= changed {
		t.Errorf("the deletion took changed from %d to %d", changed, got)
	}
}

func TestARefusedCredentialIsNotReadAsDeletion(t *testing.T) {
	hub, site, term := pair(t)
	sub := site.Subscribe(t, term)
	id := hub.Publish(t, "Stays", term)
	site.Sync(t)

	hub.Do(t, `mutation($id: ID!) { revokeSite(id: $id) { id } }`, M{"id": hub.Do(t, `{ sites { id } }`, nil).Get("sites.0.id").Str})
	hub.Retitle(t, id, "Edited while revoked")
	if _, err := trySync(t, site); err == nil {
		t.Fatal("a revoked site synced")
	}
	wantContains(t, site.Subscription(t, sub).Get("progress.lastError").Str, "does not accept this site's credential")
	site.WantNode(t, id, "title", "Stays", "status", "true", "sync.hubState", "PUBLISHED")

	site.Do(t, `mutation($url: String!, $code: String!) { pair(hubUrl: $url, code: $code) { id } }`, M{"url": hub.URL + "/", "code": hub.Invite(t, site)})
	site.Sync(t)
	site.WantNode(t, id, "title", "Edited while revoked")
}

func TestUnpublishingAppliesWhenNothingElseCan(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	id := hub.Publish(t, "Public text", term)
	site.Sync(t)

	// The next version cannot be fetched, and the one after it is a draft.
	hub.Intercept(on("file", answer(http.StatusNotFound, "")))
	picture := hubtest.Image(hub.Upload(t, "a.png", hubtest.PNG(1)))
	hub.Save(t, hubtest.Article("Broken", M{"id": id, "termIds": L{term}, "teaserImage": picture}))
	wantSetAside(t, site, 1)
	site.WantNode(t, id, "title", "Public text", "status", "true")
	wantContains(t, site.Node(t, id).Get("sync.problem").Str, "could not be fetched")

	hub.Save(t, hubtest.Article("Secret draft", M{"id": id, "termIds": L{term}, "teaserImage": picture, "status": false}))
	neverHeld := hub.Publish(t, "Secret, though once public", term)
	hub.Update(t, neverHeld, M{"status": false})
	draft := hub.Save(t, hubtest.Article("Secret from the start", M{"termIds": L{term}, "status": false}))[0]
	hub.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		reply := replyOf(r, server).Body.String()
		if strings.Contains(reply, "Secret") || strings.Contains(reply, draft) {
			t.Errorf("the hub told a site of a draft: %s", reply)
		}
		_, _ = w.Write([]byte(reply))
	})
	site.Sync(t)
	site.WantNode(t, id, "title", "Public text", "status", "false", "sync.hubState", "UNPUBLISHED", "sync.problem", "")
	site.WantNoNode(t, neverHeld)
	site.WantNoNode(t, draft)

	hub.Intercept(nil)
	hub.Update(t, id, M{"status": true, "title": "Back"})
	site.Sync(t)
	site.WantNode(t, id, "title", "Back", "status", "true")
}

func TestACopyIsPublicOnlyIfHubAndSiteBothWantThat(t *testing.T) {
	hub, site, term := pair(t)
	id := site.Import(t, hub.Publish(t, "For review", term))
	site.WantNode(t, id, "status", "false", "sync.state", "FOLLOWING", "sync.sourceName", "The Hub")

	hub.Retitle(t, id, "Typo mended")
	site.Subscribe(t, term)
	site.Sync(t)
	site.WantNode(t, id, "title", "Typo mended", "status", "false")

	hub.Update(t, id, M{"status": false})
	site.Sync(t)
	site.Update(t, id, M{"status": true})
	site.WantNode(t, id, "status", "false")
	hub.Update(t, id, M{"status": true})
	site.Sync(t)
	site.WantNode(t, id, "status", "true")

	site.Update(t, id, M{"status": false})
	hub.Retitle(t, id, "Edited again")
	site.Sync(t)
	site.WantNode(t, id, "title", "Edited again", "status", "false")
}

func TestWhatOneSubscriptionHoldsForReviewNoOtherWayPublishes(t *testing.T) {
	hub, site, news := pair(t)
	opinion := hub.Term(t, "Opinion")
	site.Subscribe(t, news)
	site.Subscribe(t, opinion, M{"publish": false})
	both, linked := hub.Publish(t, "Both", news, opinion), hub.Publish(t, "Linked", opinion)
	linking := hub.Save(t, hubtest.Article("Linking", M{"termIds": L{news}, "paragraphs": L{hubtest.LinksTo(linked)}}))[0]
	site.Sync(t)
	site.WantNode(t, both, "status", "false")
	site.WantNode(t, linked, "status", "false")
	site.WantNode(t, linking, "status", "true")
}

func TestALocalDeletionIsRememberedUntilAnImport(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	id := hub.Publish(t, "Unwanted", term)
	site.Sync(t)
	site.Delete(t, id)

	hub.Retitle(t, id, "Edited")
	other := hub.Term(t, "Other")
	hub.Update(t, id, M{"addTermIds": L{other}})
	site.Subscribe(t, other)
	hub.Save(t, hubtest.Article("Linking", M{"termIds": L{term}, "paragraphs": L{hubtest.LinksTo(id)}}))
	site.Sync(t)
	site.WantNoNode(t, id)

	site.Import(t, id)
	site.WantNode(t, id, "title", "Edited", "status", "false", termNames, `["News","Other"]`)
	hub.Retitle(t, id, "Following again")
	site.Sync(t)
	site.WantNode(t, id, "title", "Following again")
}

func TestOnlyAPublishedNodeOfTheHubsCanBeImported(t *testing.T) {
	hub, site, _ := pair(t)
	draft := hub.Save(t, hubtest.Article("Draft", M{"status": false}))[0]
	own := site.Publish(t, "Our own")
	hub.Save(t, hubtest.Article("The hub's", M{"id": own}))
	for id, code := range map[string]string{draft: "NOT_FOUND", "11111111-1111-4111-8111-111111111111": "NOT_FOUND", own: "CONFLICT"} {
		if got := site.Ask(t, site.Token, `mutation($id: ID!) { importNode(id: $id) { id } }`, M{"id": id}).Code(); got != code {
			t.Errorf("importing %s gave %q, want %s", id, got, code)
		}
	}
	site.WantNode(t, own, "title", "Our own")
}

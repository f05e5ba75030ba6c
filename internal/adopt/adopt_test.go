package adopt_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/bnftest"
	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/hubtest"
	"github.com/shelfwire/shelfwire/internal/store"
)

type (
	M = hubtest.M
	L = hubtest.L
)

const mutation = `mutation($url: String!, $password: String!, $term: ID!) {
	adopt(input: {url: $url, password: $password, terms: [{id: $term, name: "Reading tips"}]}) { added changed unchanged problems } }`

func adopt(t *testing.T, hub *hubtest.Server, drupal *bnftest.Drupal, term string) gjson.Result {
	t.Helper()
	return hub.Do(t, mutation, M{"url": drupal.URL, "password": bnftest.Password, "term": term}).Get("adopt")
}

func TestEveryFieldSurvivesTheWayThroughDrupal(t *testing.T) {
	t.Parallel()
	first, drupal, hub, term := hubtest.NewHub(t), bnftest.New(t), hubtest.NewHub(t), uuid.NewString()
	first.SetBNFPassword(t, bnftest.Password)
	target := first.Publish(t, "Pointed at")
	ids := first.Save(t, first.EverythingOfBNF(t, target)...)
	for _, id := range ids {
		hubtest.Must(t, drupal.Import(t.Context(), first.URL, id))
		drupal.Save(drupal.Node(id), term)
	}
	hubtest.Want(t, adopt(t, hub, drupal, term), "added", "6", "problems", "[]")
	for _, id := range ids {
		document := func(s *hubtest.Server) content.Document {
			n, err := store.View(t.Context(), s.Store, func(r *store.Reader) (*content.Node, error) { return r.NodeByID(t.Context(), uuid.MustParse(id)) })
			hubtest.Must(t, err)
			n.Language = nil // BNF has none
			for link := range content.All[*content.Link](&n.Document) {
				if link.Title == nil {
					link.Title = link.URL // or Drupal would drop it
				}
			}
			return n.Document
		}
		if diff := cmp.Diff(document(first), document(hub)); diff != "" {
			t.Errorf("the adopted node differs:\n%s", diff)
		}
		hub.WantNode(t, id, "sync.state", "LOCAL", "origin", hub.Store.ServerID().String(), "terms.0.id", term, "terms.0.name", "Reading tips")
	}
	hub.WantNode(t, target, "title", "Pointed at", "terms", "[]")
	hubtest.Want(t, adopt(t, hub, drupal, term), "added", "0", "changed", "0", "unchanged", "6")
}

func TestARerunTakesChangesAndKeepsLocalEdits(t *testing.T) {
	t.Parallel()
	drupal, hub, term := bnftest.New(t), hubtest.NewHub(t), uuid.NewString()
	then := time.Now().Add(-48 * time.Hour)
	ids := map[string]string{}
	for _, title := range []string{"same", "edited there", "edited here", "edited on both", "deleted", "untagged", "own", "broken"} {
		ids[title] = uuid.NewString()
		drupal.Save(drupal.Article(ids[title], title, then), term)
	}
	hub.Save(t, hubtest.Article("Written here", M{"id": ids["own"]}))
	drupal.Node(ids["broken"])["teaserImage"] = M{"__typename": "MediaImage", "id": "1", "name": "Gone", "mediaImage": M{"url": drupal.URL + bnftest.FilesPath + "gone.png"}}
	hubtest.Want(t, adopt(t, hub, drupal, term), "added", "6", "problems.#", "2")

	// A site that wanted only new content is not sent the archive.
	site := bnftest.New(t)
	hub.SetBNFPassword(t, bnftest.Password)
	site.SubscribeFrom(term, then.Add(time.Hour))
	if listed, err := site.Poll(t.Context(), hub.URL, term); listed != nil || err != nil {
		t.Errorf("the move made %v new: %v", listed, err)
	}

	for _, title := range []string{"edited there", "edited on both", "broken"} {
		drupal.Save(drupal.Article(ids[title], "Drupal's", then.Add(time.Minute)), term)
	}
	hub.Retitle(t, ids["edited here"], "Ours")
	hub.Retitle(t, ids["edited on both"], "Ours")
	drupal.Delete(ids["deleted"])
	drupal.Save(drupal.Node(ids["untagged"]))
	hubtest.Want(t, adopt(t, hub, drupal, term), "added", "1", "changed", "3", "unchanged", "2", "problems.#", "2")
	for title, want := range map[string]string{"edited there": "Drupal's", "broken": "Drupal's", "edited here": "Ours", "edited on both": "Ours", "own": "Written here"} {
		hub.WantNode(t, ids[title], "title", want)
	}
	hub.WantNode(t, ids["deleted"], "status", "false", "terms.#", "1")
	hub.WantNode(t, ids["untagged"], "status", "true", "terms", "[]")

	refused := hub.Ask(t, hub.Token, mutation, M{"url": drupal.URL, "password": "wrong", "term": term})
	if refused.Code() != "PEER_FAILED" || !strings.Contains(refused.Body, "does not accept the password") {
		t.Errorf("a wrong password gave %s", refused.Body)
	}
	hub.WantNode(t, ids["same"], "status", "true", "revision", "1")
}

package adopt_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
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

func TestEveryFieldSurvivesTheWayThroughDrupal(t *testing.T) { bnftest.EachAge(t, testEveryField) }

func testEveryField(t *testing.T, age bnftest.Age) {
	t.Parallel()
	first, drupal, hub, term := hubtest.NewHub(t), age.New(t), hubtest.NewHub(t), uuid.NewString()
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
			if article := n.Fields.GoArticle; article != nil {
				article.Byline = content.Byline{} // it is hidden, and so not sent
			}
			n.Paragraphs = slices.DeleteFunc(n.Paragraphs, func(p content.AnyParagraph) bool {
				return !age.Current && content.LateInBNF(p.Get().TypeName())
			})
			for link := range content.All[*content.Link](&n.Document) {
				if link.Title == nil {
					link.Title = link.URL // or Drupal would drop it
				}
			}
			for link := range content.All[*content.Link](&n.Fields) {
				link.Title = nil // of a canonical link, the real client asks only the address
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

func TestNodesAreTakenByIDOrAddressAndTermsNamedByTheOldHub(t *testing.T) {
	bnftest.EachAge(t, func(t *testing.T, age bnftest.Age) {
		t.Parallel()
		drupal, hub := age.New(t), hubtest.NewHub(t)
		add := func(typeName, title string, terms ...string) (node M, id string) {
			id = uuid.NewString()
			node = drupal.Article(id, title, time.Now())
			node["__typename"] = typeName
			drupal.Save(node, terms...)
			return node, id
		}
		tag, category, onPagesOnly := uuid.NewString(), uuid.NewString(), uuid.NewString()
		_, byID := add("NodeArticle", "By id")
		tagged, byAddress := add("NodeArticle", "By address")
		tagged["tags"] = L{M{"__typename": "TermTags", "id": tag, "name": "Reading tips"}}
		page, byPath := add("NodePage", "By path")
		goPage, onGo := add("NodeGoPage", "On the children's site")
		goPage["url"] = "https://go.old-hub.example/om"
		listed, inCategory := add("NodeArticle", "In a category", category)
		listed["categories"] = M{"__typename": "TermCategories", "id": category, "name": "Children"}
		_, unnamed := add("NodePage", "With a term that no article has", onPagesOnly)

		run := func(input M) gjson.Result {
			input["url"], input["password"] = drupal.URL, bnftest.Password
			return hub.Do(t, `mutation($input: AdoptionInput!) { adopt(input: $input) { added changed problems } }`, M{"input": input}).Get("adopt")
		}
		path := strings.TrimPrefix(page["url"].(string), drupal.URL)
		hubtest.Want(t, run(M{"nodes": L{byID, tagged["url"], path, goPage["url"]}}), "added", "4", "problems", "[]")
		hub.WantNode(t, byID, "title", "By id", "terms", "[]")
		hub.WantNode(t, byAddress, "terms.0.id", tag, "terms.0.name", "Reading tips")
		hub.WantNode(t, byPath, "title", "By path")
		hub.WantNode(t, onGo, "title", "On the children's site")
		hubtest.Want(t, run(M{"nodes": L{uuid.NewString(), drupal.URL + "/gone", "https://other.example" + path, "7"}}), "added", "0", "problems.#", "4")

		hubtest.Want(t, run(M{"terms": L{M{"id": category}, M{"id": onPagesOnly}}}), "added", "2", "problems.#", "1")
		hub.WantNode(t, inCategory, "terms.#", "1", "terms.0.name", "Children")
		hubtest.Want(t, hub.Do(t, `{ terms { name kind } }`, nil), `terms.#(name="Children").kind`, "CATEGORY", `terms.#(name="Reading tips").kind`, "TAG")
		hub.WantNode(t, unnamed, "terms.0.id", onPagesOnly)

		tagged["tags"] = nil
		hubtest.Want(t, run(M{"nodes": L{byAddress, unnamed}}), "changed", "1")
		hub.WantNode(t, unnamed, "terms.0.id", onPagesOnly)
		hub.WantNode(t, byAddress, "terms", "[]")
	})
}

package graph_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/bnftest"
	"github.com/shelfwire/shelfwire/internal/hubtest"
)

func withDrupalSite(t *testing.T) (hub *hubtest.Server, site *bnftest.Drupal, term string) {
	hub = newHub(t)
	hub.SetBNFPassword(t, bnftest.Password)
	return hub, bnftest.New(t), hub.Term(t, "Shared")
}

func poll(t *testing.T, site *bnftest.Drupal, hub *hubtest.Server, term string) []string {
	t.Helper()
	ids, err := site.Poll(t.Context(), hub.URL, term)
	hubtest.Must(t, err)
	return ids
}

func TestBasicSignInIsOffUntilAPasswordIsSet(t *testing.T) {
	hub, site := newHub(t), bnftest.New(t)
	id := hub.Publish(t, "News")
	for _, password := range []string{"", "another password", bnftest.Password, ""} {
		hub.SetBNFPassword(t, password)
		if title, err := site.Title(t.Context(), hub.URL, id); (err == nil && title == "News") != (password == bnftest.Password) {
			t.Errorf("with the password %q: %q, %v", password, title, err)
		}
	}
}

func TestADrupalSiteDecodesEveryTypeAndItsWithdrawal(t *testing.T) {
	hub, site, term := withDrupalSite(t)
	ids := hub.Save(t, hub.EverythingOfBNF(t, hub.Publish(t, "Pointed at"), term)...)
	if got := poll(t, site, hub, term); !slices.Equal(got, ids) {
		t.Fatalf("got %v, want %v", got, ids)
	}
	for i, id := range ids {
		if site.Node(id)["status"] != true {
			t.Fatalf("the site has %v", site.Node(id))
		}
		if i%2 == 0 {
			hub.Delete(t, id)
		} else {
			hub.Update(t, id, M{"status": false})
		}
	}
	poll(t, site, hub, term)
	for _, id := range ids {
		if node := site.Node(id); node["status"] != false || strings.Contains(fmt.Sprint(node), "pærer") {
			t.Errorf("after its withdrawal the site has %v", node)
		}
	}
}

func TestADrupalSiteMissesNoEditWithinASecond(t *testing.T) {
	hub, site, term := withDrupalSite(t)
	edited := hub.Publish(t, "0", term)
	for i := range 15 {
		title := strconv.Itoa(i + 1)
		hub.Retitle(t, edited, title)
		poll(t, site, hub, term)
		added := hub.Publish(t, title, term)
		poll(t, site, hub, term)
		if site.Node(edited)["title"] != title || site.Node(added) == nil {
			t.Fatalf("round %d was missed", i)
		}
	}
}

func TestADrupalSiteGetsNothingThatWouldFailANode(t *testing.T) {
	hub, site, term := withDrupalSite(t)
	event := hub.Save(t, M{"event": M{"title": "Talk", "status": true, "termIds": L{term}, "start": M{"timestamp": 1, "timezone": "UTC"}}})[0]
	mixed := hub.Save(t, hubtest.Article("Mixed", M{"termIds": L{term}, "paragraphs": L{M{"goTextBody": M{"body": M{"value": "x"}}}}}))[0]
	draft := hub.Save(t, hubtest.Article("Draft", M{"status": false, "termIds": L{term}}))[0]
	chain := make([]string, 8)
	for i := range chain {
		chain[i] = uuid.NewString()
	}
	for i, id := range chain {
		cards := M{"cardGridManual": M{"gridContentUuids": L{chain[(i+3)%len(chain)], event, draft}}}
		hub.Save(t, hubtest.Article("Link", M{"id": id, "paragraphs": L{hubtest.LinksTo(chain[(i+1)%len(chain)]), cards}}))
	}
	plain := hub.Publish(t, "Plain")
	root := hub.Save(t, hubtest.Article("Root", M{"termIds": L{term}, "paragraphs": L{hubtest.LinksTo(event, mixed, draft, chain[0], plain)}}))[0]
	if got := poll(t, site, hub, term); !slices.Equal(got, []string{root}) {
		t.Fatalf("got %v", got)
	}
	links := site.Node(root)["paragraphs"].(L)[0].(M)["link"].(L)
	for i, link := range links {
		if link := link.(M); link["internal"] != (i == 4) || !strings.HasPrefix(link["url"].(string), hub.URL) {
			t.Errorf("link %d is %v", i, link)
		}
	}
	hubtest.Must(t, site.Import(t.Context(), hub.URL, chain[0]))
	hubtest.Want(t, hub.Do(t, `{ nodes(fitsBnf: false, order: LATEST) { totalCount nodes { title sync { bnfObstacles } } } }`, nil),
		"nodes.totalCount", "2", `nodes.nodes.#(title="Mixed").sync.bnfObstacles.0`, "ParagraphGoTextBody")
}

func TestFilesOfOneNameDoNotCollideOnADrupalSite(t *testing.T) {
	hub, site, term := withDrupalSite(t)
	addresses := map[any]bool{}
	for shade := range uint8(2) {
		image := M{"name": "forside på bog.png", "mediaImage": M{"hash": hub.Upload(t, "cover.png", hubtest.PNG(shade))}}
		id := hub.Save(t, hubtest.Article("News", M{"termIds": L{term}, "teaserImage": image}))[0]
		poll(t, site, hub, term)
		addresses[site.Node(id)["teaserImage"].(M)["mediaImage"].(M)["url"]] = true
	}
	if len(addresses) != 2 {
		t.Errorf("the site stored %v", addresses)
	}
}

package graph_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/Khan/genqlient/graphql"
	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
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

func eachDrupalSite(t *testing.T, test func(t *testing.T, age bnftest.Age, hub *hubtest.Server, site *bnftest.Drupal, term string)) {
	bnftest.EachAge(t, func(t *testing.T, age bnftest.Age) {
		hub := newHub(t)
		hub.SetBNFPassword(t, bnftest.Password)
		test(t, age, hub, age.New(t), hub.Term(t, "Shared"))
	})
}

// held gives a node as a Drupal site has it.
func held(t *testing.T, site *bnftest.Drupal, id string) gjson.Result {
	t.Helper()
	raw, err := json.Marshal(site.Node(id))
	hubtest.Must(t, err)
	return gjson.ParseBytes(raw)
}

func TestADrupalSiteDecodesEveryTypeAndItsWithdrawal(t *testing.T) {
	eachDrupalSite(t, testEveryType)
}

func testEveryType(t *testing.T, age bnftest.Age, hub *hubtest.Server, site *bnftest.Drupal, term string) {
	target := hub.Publish(t, "Pointed at")
	ids := hub.Save(t, hub.Everything(t, target, term)...)[:5] // the sixth is an event
	if got := poll(t, site, hub, term); !slices.Equal(got, ids) {
		t.Fatalf("got %v, want %v", got, ids)
	}
	article, goPage := held(t, site, ids[0]), held(t, site, ids[4])
	if age.Current {
		hubtest.Want(t, article, "paragraphs.#", "17", `paragraphs.#(__typename="ParagraphContentSlider").contentReferences.0.id`, target)
		hubtest.Want(t, goPage, "paragraphs.#", "10", "paragraphs.9.embedVideo.mediaVideotoolVertical", "https://videotool.example/?vn=558")
	} else {
		hubtest.Want(t, article, "paragraphs.#", "16")
		hubtest.Want(t, goPage, "paragraphs.#", "8")
	}
	if title, err := site.Title(t.Context(), hub.URL, target); title != "Pointed at" {
		t.Errorf("the title is %q: %v", title, err)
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
	if got := poll(t, site, hub, term); !slices.Equal(got, []string{mixed, root}) {
		t.Fatalf("got %v", got)
	}
	links := site.Node(root)["paragraphs"].(L)[0].(M)["link"].(L)
	for i, link := range links {
		if link := link.(M); link["internal"] != (i == 1 || i == 4) || !strings.HasPrefix(link["url"].(string), hub.URL) {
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

func TestAParagraphThatDrupalCannotTakeIsLeftOutOfAnUpdate(t *testing.T) {
	eachDrupalSite(t, func(t *testing.T, age bnftest.Age, hub *hubtest.Server, site *bnftest.Drupal, term string) {
		id := hub.Publish(t, "Old", term)
		poll(t, site, hub, term)
		hub.Save(t, hubtest.Article("New", M{"id": id, "termIds": L{term}, "paragraphs": L{
			M{"goTextBody": M{"body": M{"value": "For Go"}}},
			hubtest.TextBody("<p>Kept</p>"),
			M{"video": M{"embedVideo": M{"video": M{"mediaOembedVideo": "https://video.example/" + strings.Repeat("x", 250)}}}},
			M{"video": M{"embedVideo": M{"videotoolVertical": M{"mediaVideotoolVertical": "https://videotool.example/1"}}}},
		}}))
		poll(t, site, hub, term)
		want := `["ParagraphTextBody"]`
		if age.Current {
			want = `["ParagraphTextBody","ParagraphVideo"]`
		}
		hubtest.Want(t, held(t, site, id), "title", "New", "paragraphs.#.__typename", want)
		hub.WantNode(t, id, "paragraphs.#", "4")
	})
}

// lengthen makes each free text in an input longer than Drupal's columns.
func lengthen(value any) {
	switch v := value.(type) {
	case L:
		for _, item := range v {
			lengthen(item)
		}
	case M:
		for key, item := range v {
			if item == hubtest.Awkward {
				v[key] = strings.Repeat("æ📚", 240)
				if key == "alt" {
					v[key] = strings.Repeat("æ", 600)
				}
			}
			lengthen(item)
		}
	}
}

func TestLongValuesAreShortenedToDrupalsColumns(t *testing.T) {
	eachDrupalSite(t, func(t *testing.T, _ bnftest.Age, hub *hubtest.Server, site *bnftest.Drupal, term string) {
		inputs := hub.Everything(t, hub.Publish(t, "Pointed at"), term)
		for _, input := range inputs {
			lengthen(input)
		}
		address := "https://example.org/" + strings.Repeat("x", 300)
		ids := hub.Save(t, append(inputs, hubtest.Article(strings.Repeat("ø", 300), M{"termIds": L{term}, "paragraphs": L{
			M{"recommendation": M{"recommendationTitle": M{"value": "<p><strong>" + strings.Repeat("&amp;", 60) + "</strong></p>"}}},
			M{"links": M{"link": L{M{"url": address}}}},
		}}))...)
		poll(t, site, hub, term)
		hubtest.Want(t, held(t, site, ids[0]), "teaserText", strings.Repeat("æ📚", 127)+"…", "subtitle", strings.Repeat("æ📚", 240))
		hubtest.Want(t, held(t, site, ids[6]), "title", strings.Repeat("ø", 254)+"…",
			"paragraphs.0.recommendationTitle.value", strings.Repeat("&amp;", 50)+"…", "paragraphs.1.link.0.url", address)
		hub.WantNode(t, ids[6], "title", strings.Repeat("ø", 300))
	})
}

func TestDrupalGetsPicturesInTextAsParagraphsAndNoHiddenAuthor(t *testing.T) {
	eachDrupalSite(t, func(t *testing.T, _ bnftest.Age, hub *hubtest.Server, site *bnftest.Drupal, term string) {
		hash := hub.Upload(t, "map.png", hubtest.PNG(7))
		img, picture := `<img src="/files/`+hash+`" alt="A map">`, M{"mediaImage": M{"hash": hash}}
		ids := hub.Save(t,
			hubtest.Article("News", M{"termIds": L{term}, "overrideAuthor": "Hidden", "showOverrideAuthor": false, "paragraphs": L{
				hubtest.TextBody("<p><b>Before</b>" + img + "After</p>"),
				M{"accordion": M{"accordionTitle": M{"value": "More"}, "accordionDescription": M{"value": "<h4>Way</h4>" + img}}},
				M{"medias": M{"medias": L{picture, picture, picture}}},
				M{"cardGridManual": M{"title": "Seven", "gridContentUuids": slices.Repeat(L{hub.Publish(t, "Card")}, 7)}},
			}}),
			M{"goPage": M{"title": "Go", "status": true, "termIds": L{term}, "paragraphs": L{M{"goTextBody": M{"body": M{"value": img + "<p>After</p>"}}}}}})
		poll(t, site, hub, term)
		hubtest.Want(t, held(t, site, ids[0]), "overrideAuthor", "", "paragraphs.#", "9",
			"paragraphs.0.body.value", "<p><strong>Before</strong></p>",
			"paragraphs.1.medias.0.mediaImage.url", site.URL+bnftest.FilesPath+hash+"-a-map.png",
			"paragraphs.2.body.value", "<p>After</p>",
			"paragraphs.3.accordionDescription.value", "<h3>Way</h3>", "paragraphs.4.medias.0.mediaImage.alt", "A map",
			"paragraphs.5.medias.#", "2", "paragraphs.6.medias.#", "1", "paragraphs.7.title", "Seven", "paragraphs.8.gridContentUuids.#", "1")
		hubtest.Want(t, held(t, site, ids[1]), "paragraphs.#.__typename", `["ParagraphGoImages","ParagraphGoTextBody"]`)
		hub.WantNode(t, ids[0], "paragraphs.#", "4")
	})
}

func TestAFragmentOnAnUnknownTypeSelectsNothingForDrupal(t *testing.T) {
	hub, _, _ := withDrupalSite(t)
	id := hub.Save(t, hubtest.Article("News", M{"paragraphs": L{hubtest.TextBody("<p>Hello</p>")}}))[0]
	const query = `query($id: ID!) { node(id: $id) {
		... on NodePodcast { id episode { url } }
		... on NodeArticle { paragraphs { ...Poll ... on ParagraphTextBody { body { value } } } }
	} } fragment Poll on ParagraphPoll { question }`
	body, err := json.Marshal(M{"query": query, "variables": M{"id": id}})
	hubtest.Must(t, err)
	request := httptest.NewRequest(http.MethodPost, hub.URL+"/graphql", bytes.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	request.SetBasicAuth("bnf_graphql", bnftest.Password)
	answer := httptest.NewRecorder()
	hub.ServeHTTP(answer, request)
	hubtest.Want(t, gjson.Parse(answer.Body.String()), "data.node.paragraphs.0.body.value", "<p>Hello</p>")

	// To anyone else it is a mistake, which the client mends as it does for an older hub.
	if code := hub.Ask(t, hub.Token, query, M{"id": id}).Code(); code != "GRAPHQL_VALIDATION_FAILED" {
		t.Errorf("an editor got %q", code)
	}
	var data json.RawMessage
	hubtest.Must(t, client.New(hub.URL, "", http.DefaultClient).MakeRequest(t.Context(), &graphql.Request{Query: query, Variables: M{"id": id}}, &graphql.Response{Data: &data}))
	hubtest.Want(t, gjson.ParseBytes(data), "node.paragraphs.0.body.value", "<p>Hello</p>")
}

func TestASliderGivesOnlyReadableNodesAndLeadsNoFurther(t *testing.T) {
	hub := newHub(t)
	id, draft := uuid.NewString(), hub.Save(t, hubtest.Article("Draft", M{"status": false}))[0]
	slider := func(ids ...any) L { return L{M{"contentSlider": M{"contentReferenceUuids": ids}}} }
	hub.Save(t, hubtest.Article("Itself", M{"id": id, "paragraphs": slider(draft, id, id)}))
	const query = `query($id: ID!) { node(id: $id) { ... on NodeArticle { paragraphs { ... on ParagraphContentSlider {
		contentReferences { ... on NodeArticle { title paragraphs { __typename } } } } } } } }`
	hub.Ask(t, "", query, M{"id": id}).Want(t, http.StatusOK, `"contentReferences":[{"title":"Itself","paragraphs":[]}]`)
}

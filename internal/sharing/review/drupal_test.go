package review_test

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func hubOf(t *testing.T, drupal *bnftest.Drupal) *hubtest.Server {
	t.Parallel()
	hub := hubtest.NewHub(t)
	hub.SetBNFPassword(t, bnftest.Password)
	hub.Do(t, `mutation($url: String!) { inviteSite(name: "Drupal", url: $url) { code } }`, M{"url": drupal.URL + "/"})
	return hub
}

func wantPushed(t *testing.T, hub *hubtest.Server, drupal *bnftest.Drupal, id, callbackURL, status, words string) {
	t.Helper()
	got, message, err := drupal.Push(t.Context(), hub.URL, id, callbackURL)
	if err != nil || got != status || !strings.Contains(message, words) {
		t.Fatalf("the push gave %s, %q, %v; want %s with %q", got, message, err, status, words)
	}
}

func picture(address string) M {
	return M{"__typename": "ParagraphMedias", "id": "17", "medias": L{
		M{"__typename": "MediaImage", "id": "4", "name": "Cover", "mediaImage": M{"url": address, "alt": "A cover"}},
	}}
}

func TestADrupalSitePushes(t *testing.T) { bnftest.EachAge(t, testPush) }

func testPush(t *testing.T, age bnftest.Age) {
	drupal := age.New(t)
	hub := hubOf(t, drupal)
	id, card, unshared, onHub := uuid.NewString(), uuid.NewString(), uuid.NewString(), hub.Publish(t, "On the hub")
	drupal.Save(drupal.Article(card, "A card", time.Now()))
	inline := drupal.SaveFile("på kortet.png", hubtest.PNG(2))
	drupal.Save(drupal.Article(id, "Pushed", time.Now(),
		M{"__typename": "ParagraphTextBody", "id": uuid.NewString(), "body": M{"value": `<p onclick="x()">Hej<script>x()</script><img src="` + strings.TrimPrefix(inline, drupal.URL) + `"></p>`}},
		M{"__typename": "ParagraphLinks", "id": uuid.NewString(), "link": L{
			M{"title": "Held", "url": "/held", "internal": true, "id": onHub},
			M{"title": "Unshared", "url": "/om-os", "internal": true, "id": unshared},
		}},
		M{"__typename": "ParagraphWebform", "id": uuid.NewString()},
		M{"__typename": "ParagraphCardGridManual", "id": uuid.NewString(), "gridContentUuids": L{card, nil, id}},
		picture(drupal.SaveFile("cover.png", hubtest.PNG(1))),
	))
	for range 2 {
		wantPushed(t, hub, drupal, id, drupal.URL+"/graphql", "success", "waits for review")
	}
	hubtest.Want(t, submission(t, hub, id), "version", "1", "siteName", "Drupal")
	hubtest.Want(t, submission(t, hub, card), "state", "WAITING")
	approve(t, hub, id)
	hub.WantNode(t, id, "paragraphs.1.link.0.id", onHub, "paragraphs.1.link.1.url", drupal.URL+"/om-os", "sync.missingTypes.0", "ParagraphWebform")
	body := hub.Node(t, id).Get("paragraphs.0.body.value").Str
	file := regexp.MustCompile(`^<p>Hej<img src="` + hub.URL + `(/files/.*)"></p>$`).FindStringSubmatch(body)
	if file == nil || hub.Get(t, file[1]).Body != string(hubtest.PNG(2)) {
		t.Errorf("the text is %s", body)
	}

	drupal.Node(id)["status"] = false
	wantPushed(t, hub, drupal, id, drupal.URL+"/graphql", "success", "withdrawn")
	hub.WantNode(t, id, "status", "false")
	wantPushed(t, hub, drupal, onHub, drupal.URL+"/graphql", "failure", "origin")
	wantPushed(t, hub, drupal, uuid.NewString(), drupal.URL+"/graphql", "failure", "no published node")
	wantPushed(t, hub, drupal, "7", drupal.URL+"/graphql", "failure", "not a UUID")
}

func TestADrupalSiteAtItsOwnAddressDoesNotGetItsPushBack(t *testing.T) {
	drupal, other := bnftest.New(t), bnftest.New(t)
	hub := hubOf(t, drupal)
	addressOf := func(d *bnftest.Drupal) string { return hub.URL + "/drupal/" + strings.TrimPrefix(d.URL, "http://") }
	id, term := uuid.NewString(), hub.Term(t, "News")
	drupal.Save(drupal.Article(id, "Pushed", time.Now()))
	wantPushed(t, hub, drupal, id, drupal.URL+"/graphql", "success", "waits for review")
	hub.Do(t, `mutation($id: ID!, $terms: [ID!]) { approveSubmission(id: $id, termIds: $terms) { id } }`, M{"id": id, "terms": L{term}})
	fromHub := hub.Publish(t, "The hub's own", term)
	drupal.Node(id)["title"] = "Edited since"

	_, err := drupal.Poll(t.Context(), addressOf(drupal), term)
	hubtest.Must(t, err)
	if title := drupal.Node(id)["title"]; title != "Edited since" || drupal.Node(fromHub) == nil {
		t.Errorf("the original is now %q, and the hub's own is %v", title, drupal.Node(fromHub))
	}

	if _, err := other.Poll(t.Context(), addressOf(other), term); err == nil || !strings.Contains(err.Error(), "not the address of a site") {
		t.Errorf("a site that is not registered got %v", err)
	}
	hub.Do(t, `mutation($url: String!) { inviteSite(name: "Other", url: $url) { code } }`, M{"url": other.URL})
	if ids, err := other.Poll(t.Context(), addressOf(other), term); len(ids) != 2 || err != nil {
		t.Errorf("another site got %q, %v", ids, err)
	}
	hub.NewVisitor().Get(t, addressOf(other)+"/bnf/login?callbackUrl="+other.URL).Want(t, http.StatusOK, "Other")
}

func TestADrupalSitePushesTheLaterTypesThatItHas(t *testing.T) {
	bnftest.EachAge(t, func(t *testing.T, age bnftest.Age) {
		drupal := age.New(t)
		hub := hubOf(t, drupal)
		id, card := uuid.NewString(), drupal.Article(uuid.NewString(), "A card", time.Now())
		drupal.Save(card)
		paragraphs := L{M{"__typename": "ParagraphContentSlider", "id": "1", "underlinedTitle": M{"value": "See <u>also</u>"}, "contentReferences": L{card}}}
		if age.Current {
			film := M{"__typename": "MediaVideotoolVertical", "id": "3", "name": "Upright", "mediaVideotoolVertical": "https://videotool.example/1"}
			paragraphs = append(paragraphs, M{"__typename": "ParagraphGoVideoBundleVerticalManual", "id": "2", "goVideoTitle": "Watch", "embedVideo": film})
		}
		drupal.Save(drupal.Article(id, "Pushed", time.Now(), paragraphs...))
		wantPushed(t, hub, drupal, id, drupal.URL+"/graphql", "success", "waits for review")
		approve(t, hub, id)
		hubtest.Want(t, submission(t, hub, card["id"].(string)), "state", "WAITING")
		got := hub.Do(t, `query($id: ID!) { node(id: $id) { ... on NodeArticle { paragraphs {
			... on ParagraphContentSlider { contentReferenceUuids underlinedTitle { value } }
			... on ParagraphGoVideoBundleVerticalManual { embedVideo { ... on MediaVideotoolVertical { mediaVideotoolVertical } } }
		} } } }`, M{"id": id}).Get("node.paragraphs")
		hubtest.Want(t, got, "0.contentReferenceUuids.0", card["id"].(string), "0.underlinedTitle.value", "See <u>also</u>")
		if age.Current {
			hubtest.Want(t, got, "1.embedVideo.mediaVideotoolVertical", "https://videotool.example/1")
		}
	})
}

func TestTheCallerDoesNotPickWhatIsFetched(t *testing.T) {
	drupal := bnftest.New(t)
	hub := hubOf(t, drupal)
	var calls atomic.Int32
	stranger := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		_, _ = w.Write(hubtest.PNG(1))
	}))
	defer stranger.Close()
	id := uuid.NewString()
	for _, address := range []string{stranger.URL + "/graphql", drupal.URL + "/other/graphql", drupal.URL + "@" + stranger.Listener.Addr().String(), ""} {
		wantPushed(t, hub, drupal, id, address, "failure", "not the address of a site")
	}
	drupal.Save(drupal.Article(id, "Pushed", time.Now(), picture(stranger.URL+"/cover.png")))
	wantPushed(t, hub, drupal, id, drupal.URL+"/graphql", "failure", "not on the site's own server")

	redirecting := httptest.NewServer(http.RedirectHandler(stranger.URL, http.StatusTemporaryRedirect))
	defer redirecting.Close()
	invited := hub.Do(t, `mutation($url: String!) { inviteSite(name: "Moved", url: $url) { site { id } } }`, M{"url": redirecting.URL})
	wantPushed(t, hub, drupal, id, redirecting.URL+"/graphql", "failure", "redirects to another server")
	hub.Do(t, `mutation($id: ID!) { revokeSite(id: $id) { id } }`, M{"id": invited.Get("inviteSite.site.id").Str})
	wantPushed(t, hub, drupal, id, redirecting.URL+"/graphql", "failure", "not the address of a site")

	site := hub.NewSite(t)
	wantPushed(t, hub, drupal, site.Publish(t, "Not offered"), site.URL+"/graphql", "failure", "credential of its own")
	if code := site.Ask(t, site.Token, `query($a: String!) { findOnHub(address: $a) { id } }`, M{"a": stranger.URL + "/articles/x"}).Code(); code != "BAD_INPUT" {
		t.Errorf("a pasted address elsewhere gave %q", code)
	}
	if calls.Load() > 0 {
		t.Errorf("the stranger was called %d times", calls.Load())
	}
}

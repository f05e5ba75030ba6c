package public_test

import (
	"html"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/web/public"
)

type (
	M = hubtest.M
	L = hubtest.L
)

func withCatalogue(o *app.Options) {
	o.Config.Catalogue = public.Catalogue{WorkURL: "https://opac.example/work/{id}", SearchURL: "https://opac.example/find?q={query}"}
}

func pathOf(t *testing.T, s *hubtest.Server, id string) string {
	t.Helper()
	return strings.TrimPrefix(s.Node(t, id).Get("url").Str, s.URL)
}

func TestEveryTypeInTheBrowser(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t, withCatalogue)
	ids := hub.Save(t, hub.Everything(t, hub.Publish(t, "The target"), hub.Term(t, hubtest.Awkward))...)
	for i, id := range ids {
		b.Open(hub.URL + "/node/" + id)
		b.WantText("h1", hubtest.Awkward)
		if text := b.Text("main"); strings.Contains(text, "work-of:") || strings.Contains(text, "term.subject") {
			t.Errorf("the page shows a raw id or search:\n%s", text)
		}
		if i == 0 || i == len(ids)-1 {
			b.Check(content.NodeTypes()[i])
		}
	}
	b.Follow(".chips a")
	b.WantText("h1", hubtest.Awkward)
	b.Check("term")
	b.Follow(`header a[href="/topics"]`)
	b.Check("topics")
}

func TestEveryParagraphTypeShowsSomething(t *testing.T) {
	hub := hubtest.NewHub(t, withCatalogue)
	paragraphs := hub.Everything(t, hub.Publish(t, "The target"))[0]["article"].(M)["paragraphs"].(L)
	if want := len(content.ParagraphTypes()) - 1; len(paragraphs) != want {
		t.Fatalf("there are %d paragraphs to try, want %d", len(paragraphs), want)
	}
	id := hub.Publish(t, "One")
	bare := hub.Get(t, "/articles/one").Body
	for _, paragraph := range paragraphs {
		hub.Save(t, hubtest.Article("One", M{"id": id, "paragraphs": L{paragraph}}))
		page := hub.Get(t, "/articles/one").Want(t, http.StatusOK)
		page.WantNone(t, "<i>på")
		if len(page.Body) < len(bare)+60 {
			t.Errorf("nothing shows of %v", paragraph)
		}
	}
}

func TestWorksLeadToTheCatalogueIfThereIsOne(t *testing.T) {
	everything := func(hub *hubtest.Server) hubtest.Response {
		return hub.Get(t, pathOf(t, hub, hub.Save(t, hub.Everything(t, hub.Publish(t, "The target"))[0])[0]))
	}
	everything(hubtest.NewHub(t, withCatalogue)).Want(t, http.StatusOK,
		`href="https://opac.example/work/work-of%3A870970-basis%3A51919165"`, `find?q=term.subject%3D%22%C3%A6bler%22%20and%20year%3E2020"`)
	everything(hubtest.NewHub(t)).Want(t, http.StatusOK, "Ask at the library").WantNone(t, "870970", "term.subject")
}

func TestACopyNamesItsOriginal(t *testing.T) {
	hub := hubtest.NewHub(t)
	site, term := hub.NewSite(t), hub.Term(t, "News")
	id := hub.Publish(t, "Blåbær for all", term)
	site.Subscribe(t, term)
	site.Sync(t)
	const path = "/articles/blaabaer-for-all"
	canonical := `<link rel="canonical" href="` + hub.URL + path + `">`
	site.Get(t, path).Want(t, http.StatusOK, canonical, `<meta name="uuid" content="`+id+`">`, "The Site", "Shared by The Hub")
	hub.Get(t, path).Want(t, http.StatusOK, canonical)
	site.Get(t, "/node/"+id).WantRedirect(t, path)
	site.Get(t, "/pages/blaabaer-for-all").WantRedirect(t, path)
	site.Get(t, "/tags/news").Want(t, http.StatusOK, "Blåbær for all")
}

func TestVisitorsLearnNothingOfDrafts(t *testing.T) {
	hub := hubtest.NewHub(t)
	draft := hub.Save(t, hubtest.Article("Secret", M{"status": false, "termIds": L{hub.Term(t, "Plans")}}))[0]
	hub.Save(t, hubtest.Article("Open", M{"paragraphs": L{hubtest.LinksTo(draft), hubtest.TextBody(`<a href="/node/` + draft + `">More</a>`), M{"cardGridManual": M{"gridContentUuids": L{draft}}}}}))
	for _, path := range []string{"/", "/articles", "/tags/plans", "/articles/open"} {
		hub.Get(t, path).Want(t, http.StatusOK).WantNone(t, "Secret", "secret", draft)
	}
	hub.Get(t, "/topics").WantNone(t, "Plans")
	hub.Get(t, "/articles/secret").Want(t, http.StatusNotFound)
	hub.Get(t, "/node/"+draft).Want(t, http.StatusNotFound)
	hub.Page(t, "/articles/secret").Want(t, http.StatusOK, "Only editors can see")
}

func TestMarkupStaysInsideItsParagraph(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Save(t, hubtest.Article("Untidy", M{"paragraphs": L{hubtest.TextBody(`</div><h1>Big</h1><b>bold <img src="https://else.example/a.png" alt="A map">`)}}))
	hub.Get(t, "/articles/untidy").Want(t, http.StatusOK, `<div class="prose"><h2>Big</h2><b>bold <a href="https://else.example/a.png">A map</a></b></div>`)
}

func TestEventsAreListedUntilTheyEnd(t *testing.T) {
	hub := hubtest.NewHub(t)
	at := func(instant string) M { return M{"timestamp": instant, "timezone": "Europe/Copenhagen"} }
	hub.Save(t,
		M{"event": M{"title": "Over", "status": true, "start": at(time.Now().Add(-4 * time.Hour).Format(time.RFC3339))}},
		M{"event": M{"title": "Talk", "status": true, "start": at("2090-06-01T17:00:00Z"), "end": at("2090-06-01T18:30:00Z")}},
		M{"event": M{"title": "Fair", "status": true, "allDay": true, "start": at("2090-06-01T22:00:00Z"), "end": at("2090-06-02T22:00:00Z")}})
	hub.Get(t, "/events").Want(t, http.StatusOK, ">Thursday 1 June 2090 at 19:00–20:30<", ">Friday 2 June 2090<").WantNone(t, "Over")
}

func TestListsComeInPages(t *testing.T) {
	hub := hubtest.NewHub(t)
	var inputs []M
	for i := range 30 {
		inputs = append(inputs, hubtest.Article("Number "+strconv.Itoa(i)))
	}
	hub.Save(t, inputs...)
	_, next, _ := strings.Cut(hub.Get(t, "/articles").Body, `rel="next" href="`)
	next, _, _ = strings.Cut(next, `"`)
	if got := strings.Count(hub.Get(t, html.UnescapeString(next)).Body, `class="card"`); got != 6 {
		t.Errorf("the second page has %d cards, want 6", got)
	}
}

func TestATeaserIsNotRepeatedAboveItsText(t *testing.T) {
	hub := hubtest.NewHub(t)
	for teaser, shown := range map[string]bool{"Bring a book. And…": false, "For all ages.": true} {
		id := hub.Save(t, M{"article": M{"title": "Club", "status": true, "teaserText": teaser,
			"paragraphs": L{M{"textBody": M{"body": M{"value": "<p>Bring a <em>book</em>.</p><p>And a friend.</p>"}}}}}})[0]
		if got := strings.Contains(hub.Get(t, pathOf(t, hub, id)).Body, `class="standfirst"`); got != shown {
			t.Errorf("%q is shown: %t", teaser, got)
		}
	}
}

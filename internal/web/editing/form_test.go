package editing_test

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func parse(t *testing.T, page hubtest.Response) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(page.Body))
	hubtest.Must(t, err)
	return doc
}

// formOf gives where a browser without scripts would post the editor, and what.
func formOf(t *testing.T, page hubtest.Response) (string, url.Values) {
	t.Helper()
	form, values := parse(t, page).Find("#editor"), url.Values{}
	form.Find("template").Remove()
	for _, control := range form.Find("input[name], textarea, select").EachIter() {
		name := control.AttrOr("name", "")
		switch {
		case control.Is("textarea"):
			values.Add(name, control.Text())
		case control.Is("select"):
			values.Add(name, control.Find("[selected]").AttrOr("value", ""))
		case !control.Is("[type=checkbox]") || control.Is("[checked]"):
			values.Add(name, control.AttrOr("value", "on"))
		}
	}
	return form.AttrOr("action", ""), values
}

func TestEveryTypeHasAForm(t *testing.T) {
	hub := hubtest.NewHub(t)
	names := map[string]bool{}
	for _, nodeType := range content.NodeTypes() {
		page := hub.Page(t, "/admin/content/new?type="+nodeType).Want(t, http.StatusOK)
		page.WantNone(t, "Unknown paragraph")
		doc := parse(t, page)
		names[doc.Find("h1").Text()] = true
		if got, want := doc.Find("[data-type]").Length(), len(content.ParagraphTypes())-1; got != want {
			t.Errorf("%s offers %d types of paragraph, want %d", nodeType, got, want)
		}
	}
	if len(names) != len(content.NodeTypes()) {
		t.Errorf("the types share a description: %v", names)
	}
}

// With the originals blanked, a value that the form lacked would be lost.
func TestTheFormHoldsEveryField(t *testing.T) {
	hub := hubtest.NewHub(t)
	for _, id := range hub.Save(t, hub.Everything(t, hub.Publish(t, "The target"))...) {
		path, form := formOf(t, hub.Page(t, editPath(id)))
		for name := range form {
			if name == "document" || strings.HasSuffix(name, ".was") {
				form.Set(name, strings.ReplaceAll(form.Get(name), "Æbler", "lost"))
			}
		}
		hub.Post(t, hub.Token, path, form).WantRedirect(t, path)
		hub.WantNode(t, id, "revision", "1")
	}
}

func TestARefusedFormComesBackAsTyped(t *testing.T) {
	hub := hubtest.NewHub(t)
	id := hub.Save(t, hubtest.Article("First", M{"paragraphs": L{hubtest.LinksTo(hub.Publish(t, "The target"))}}))[0]
	path, form := formOf(t, hub.Page(t, editPath(id)))
	form.Set("title", hubtest.Awkward)
	form.Set("paragraphs.0.links.0.node", "")
	form.Set("paragraphs.0.links.0.address", "javascript:alert(1)")
	_, again := formOf(t, hub.Post(t, hub.Token, path, form).Want(t, http.StatusBadRequest, "is not a web address"))
	if again.Get("title") != hubtest.Awkward || again.Get("paragraphs.0.links.0.address") != "javascript:alert(1)" {
		t.Errorf("the form came back as %v", again)
	}

	again.Set("paragraphs.0.links.0.address", "desk@example.org")
	hub.Delete(t, id)
	hub.Post(t, hub.Token, path, again).Want(t, http.StatusConflict, "was deleted while", `name="overwrite" value="mine 2"`)
	again.Set("overwrite", "mine 2")
	hub.Post(t, hub.Token, path, again).WantRedirect(t, path)
	hub.WantNode(t, id, "title", hubtest.Awkward, "paragraphs.0.link.0.url", "mailto:desk@example.org")

	for name, value := range map[string]string{"document": "{}", "base": "{}", "paragraphs.0.was": "[", "publication-date": "1/2/2027", "tags": "x"} {
		_, form := formOf(t, hub.Page(t, path))
		form.Set(name, value)
		hub.Post(t, hub.Token, path, form).Want(t, http.StatusBadRequest)
	}
	hub.Post(t, hub.NewToken(t, auth.Contributor), path, form).Want(t, http.StatusForbidden)
}

func TestEditorsLearnWhatDrupalCannotReceive(t *testing.T) {
	hub := hubtest.NewHub(t)
	id := hub.Save(t, hubtest.Article("Mixed", M{"paragraphs": L{M{"goTextBody": M{"body": M{"value": "Hello"}}}}}))[0]
	hub.Page(t, editPath(id)).Want(t, http.StatusOK, "that they cannot take: Go text.")
	hub.Page(t, "/admin/content?state=not-for-drupal").Want(t, http.StatusOK, ">Mixed<")
}

func TestAPreviewStoresNothing(t *testing.T) {
	hub := hubtest.NewHub(t)
	id := hub.Publish(t, "First")
	path, form := formOf(t, hub.Page(t, editPath(id)))
	form.Set("title", "Second")
	hub.Post(t, hub.Token, strings.Replace(path, "/edit", "/preview", 1), form).Want(t, http.StatusOK, "<h1>Second</h1>", "This is a preview")
	hub.WantNode(t, id, "title", "First", "revision", "1")
}

func TestPublishingWaitsForItsTime(t *testing.T) {
	hub := hubtest.NewHub(t)
	path, form := formOf(t, hub.Page(t, "/admin/content/new?type=NodeArticle"))
	id := strings.Split(path, "/")[3]
	form.Set("title", "Later")
	form.Set("action", "publish")
	form.Set("publish-at", "2090-07-01T09:00")
	form.Set("publish-at.zone", "Europe/Copenhagen")
	hub.Post(t, hub.Token, path, form).WantRedirect(t, path)
	hub.WantNode(t, id, "status", "false")
	_, form = formOf(t, hub.Page(t, path))
	if form.Get("publish-at") != "2090-07-01T07:00" || form.Get("publish-at.zone") != "UTC" {
		t.Errorf("it is to be published at %s", form.Get("publish-at"))
	}

	form.Set("action", "draft")
	for name, words := range map[string]string{"publish-at": "Change it or clear it, or publish now", "unpublish-at": "“Unpublish at” has already passed"} {
		past := maps.Clone(form)
		past.Set(name, "2020-01-01T10:00")
		hub.Post(t, hub.Token, path, past).Want(t, http.StatusBadRequest, words)
	}
	hub.WantNode(t, id, "status", "false")

	hub.Update(t, id, M{"schedule": M{"publishAt": time.Now()}})
	hub.StartWorker(t)
	hubtest.Eventually(t, "it is published", func() bool { return hub.Node(t, id).Get("status").Bool() })
}

func TestTheListsFilters(t *testing.T) {
	hub := hubtest.NewHub(t)
	site := hub.NewSite(t)
	imported := site.Import(t, hub.Publish(t, "Imported"))
	term := site.Term(t, "Ours")
	site.Publish(t, "100% Ærø", term)
	site.Delete(t, site.Publish(t, "Gone"))
	for query, want := range map[string][]string{
		"": {"100% Ærø", "Imported"}, "state=draft": {"Imported"}, "state=published": {"100% Ærø"}, "state=deleted": {"Gone"},
		"source=FOLLOWING": {"Imported"}, "source=LOCAL": {"100% Ærø"}, "term=" + term: {"100% Ærø"}, "type=NodePage": nil,
		"q=" + url.QueryEscape("ærø"): {"100% Ærø"}, "q=%25": {"100% Ærø"}, "state=not-for-drupal": nil,
	} {
		got := parse(t, site.Page(t, "/admin/content?"+query)).Find(".listing div:first-of-type > a, .listing div > strong").Map(func(_ int, s *goquery.Selection) string { return s.Text() })
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("?%s lists %q, want %q", query, got, want)
		}
	}
	site.Post(t, site.Token, "/admin/content?state=draft", url.Values{"id": {imported}, "action": {"publish"}}).WantRedirect(t, "/admin/content?state=draft")
	site.WantNode(t, imported, "status", "true")
}

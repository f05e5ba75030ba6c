package frontpage_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	hubtest.Must(t, err)
	return string(text)
}

func TestTheFrontPageShowsAHubFromAnotherOriginAndKeepsUp(t *testing.T) {
	b, routes := browsertest.New(t), http.NewServeMux()
	website := httptest.NewServer(routes)
	t.Cleanup(website.Close)
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.CORSOrigins = []string{website.URL} })
	page := strings.Replace(read(t, "index.html"), "http://127.0.0.1:8080", hub.URL, 1)
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(page)) })
	routes.Handle("/", http.FileServer(http.Dir(".")))

	ids := hub.Save(t,
		hubtest.Article("<b>Summer</b> reads", hubtest.M{"teaserImage": hubtest.Image(hub.Upload(t, "cover.png", hubtest.PNG(1)))}),
		hubtest.M{"event": hubtest.M{"title": "Story time", "status": true, "start": hubtest.M{"timestamp": time.Now().AddDate(0, 0, 1).Unix()}}})
	hub.Load(t, upload.Upload{Collection: "shelf", Public: true}, hubtest.Works(1, 2))

	b.Open(website.URL)
	b.WantText("#news", "<b>Summer</b> reads")
	b.WantText("#events", "Story time")
	if !browsertest.Eval[bool](b, `document.images[0].decode().then(() => true)`) {
		t.Error("the picture did not load")
	}
	b.Fill("[name=words]", "author2")
	b.Click("form button")
	b.WantText("#books", "Work 2 Holm, Author2 2001")
	hub.Retitle(t, ids[0], "Winter reads")
	b.WantText("#news", "Winter reads")
	b.Check("front-page")
}

func TestTheGuideShowsTheExamplesCode(t *testing.T) {
	script := read(t, "front.js")
	blocks := regexp.MustCompile("(?s)```(?:js|graphql)\n(.*?)\n```").FindAllStringSubmatch(read(t, "../../docs/front-page.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the guide has no code")
	}
	for _, block := range blocks {
		if !strings.Contains(script, block[1]) {
			t.Errorf("front.js lacks:\n%s", block[1])
		}
	}
}

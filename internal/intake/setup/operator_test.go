package setup_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/setup"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// These tests hold pages and the API to the rule that they are not the operator.

func withScraper(t *testing.T) hubtest.Option {
	t.Helper()
	return hubtest.WithPlugins(t, map[string]string{"scraper": `echo '{"records": [{"title": "Scraped"}]}'`})
}

func TestNoVariableIsExpanded(t *testing.T) {
	t.Setenv("SHELFWIRE_TEST_KEY", "the-operators-own")
	const variable = "${SHELFWIRE_TEST_KEY}"
	town := newPeer(t)
	town.serve("/list", `[{"id": 1}]`)
	hub := hubtest.NewHub(t, allowing(town))
	save(t, hub, saveImporter, "news", feedAt(town.URL+"/list", "password", variable, "headers", M{"X-Key": variable},
		"format", "json", "items", ".[]", "fields", M{"title": `"Is \($ENV.SHELFWIRE_TEST_KEY) \(env.SHELFWIRE_TEST_KEY)"`}))
	save(t, hub, saveCatalog, "books", M{"oai": M{"url": town.URL + "/oai", "api_key": variable}})
	run(t, hub, "news")
	harvest(t, hub, "books")
	if asked := town.requests(); strings.Contains(asked, "operators") || !strings.Contains(asked, "X-Key:["+variable) || !strings.Contains(asked, "apikey "+variable) {
		t.Errorf("it asked %s", asked)
	}
	hubtest.Want(t, hub.Do(t, `{ nodes { nodes { title } } }`, nil), "nodes.nodes.0.title", "Is null null")
}

func TestNoLocalPathCanBeNamed(t *testing.T) {
	town, dir := newPeer(t), t.TempDir()
	hubtest.Must(t, os.WriteFile(filepath.Join(dir, "profile.yaml"), []byte("dewey: true\n"), 0o600))
	hub, oai := hubtest.NewHub(t, allowing(town)), M{"url": town.URL + "/oai"}
	const preview = `mutation($settings: JSON!) { previewCatalog(settings: $settings) { name } }`
	for _, c := range []struct {
		settings    M
		code, words string
	}{
		{M{"files": M{"dir": dir}}, "FORBIDDEN", "files names a folder"},
		{M{"oai": oai, "primo": M{"dir": dir}}, "FORBIDDEN", "primo names a folder"},
		{M{"oai": oai, "publish": L{M{"dir": M{"path": dir}}}}, "FORBIDDEN", "publish.0.dir names a folder"},
		{M{"oai": oai, "profile": dir}, "BAD_INPUT", "no profile"},
		{M{"oai": M{"url": "file://" + dir}}, "BAD_INPUT", "http://"},
	} {
		wantRefusal(t, hub, saveCatalog, M{"name": "books", "settings": c.settings}, c.code, c.words)
		wantRefusal(t, hub, preview, M{"settings": c.settings}, c.code, c.words)
	}
	wantRefusal(t, hub, saveImporter, M{"name": "news", "settings": feedAt("file://" + dir)}, "BAD_INPUT", "not a web address")
	wantRefusal(t, hub, saveImporter, M{"name": "news", "settings": feedAt(town.URL, "format", filepath.Join(dir, "plugin"), "collection", "C")}, "BAD_INPUT", "unknown format")
}

func TestAPrivateAddressMustBeListed(t *testing.T) {
	listed, other := newPeer(t), newPeer(t)
	listed.handle("/away", http.RedirectHandler(other.URL+"/feed", http.StatusFound).ServeHTTP)
	hub := hubtest.NewHub(t, allowing(listed), withScraper(t))
	oai := M{"url": listed.URL + "/oai"}
	for _, settings := range []M{
		{"oai": M{"url": other.URL + "/oai"}},
		{"oai": oai, "publish": L{M{"solr": M{"url": other.URL}}}},
		{"oai": oai, "availability": M{"alma": M{"url": other.URL, "api_key": "k"}}},
	} {
		wantRefusal(t, hub, saveCatalog, M{"name": "books", "settings": settings}, "FORBIDDEN", "private_origins")
	}
	wantRefusal(t, hub, saveImporter, M{"name": "news", "settings": feedAt(other.URL + "/{year}")}, "FORBIDDEN", "private_origins")
	wantRefusal(t, hub, `mutation($s: JSON!) { previewImporter(settings: $s) { raw } }`, M{"s": feedAt(other.URL)}, "FORBIDDEN", "private_origins")
	wantRefusal(t, hub, discoverSource, M{"url": other.URL + "/feed"}, "FORBIDDEN", "private_origins")
	wantRefusal(t, hub, discoverSource, M{"url": listed.URL + "/away"}, "PEER_FAILED", "private address")

	// These pass the check of their text, and are stopped when they run.
	hidden := M{"main": M{"info": strings.TrimPrefix(other.URL, "http://")}}
	for name, settings := range map[string]M{
		"redirected": feedAt(listed.URL + "/away"),
		"filled":     feedAt("http://{info}/feed", "channels", hidden),
		"scraped":    feedAt("http://{info}/feed", "channels", hidden, "format", "scraper", "collection", "Papers"),
	} {
		save(t, hub, saveImporter, name, settings)
		if failure := run(t, hub, name); !strings.Contains(failure, "not public") && !strings.Contains(failure, "private address") {
			t.Errorf("%s gave %q", name, failure)
		}
	}
	if asked := other.requests(); asked != "" {
		t.Errorf("the server that is not listed was asked %s", asked)
	}
}

func TestAnOriginThatLeavesTheListIsAskedNoMore(t *testing.T) {
	town := newPeer(t)
	hub := hubtest.NewHub(t, allowing(town), withScraper(t))
	save(t, hub, saveImporter, "news", feedAt(town.URL+"/feed"))
	save(t, hub, saveImporter, "papers", feedAt(town.URL, "format", "scraper", "collection", "Papers"))
	save(t, hub, saveCatalog, "books", M{"oai": M{"url": town.URL + "/oai"}})
	if failure := run(t, hub, "papers"); failure != "" {
		t.Fatalf("the plugin that was chosen by name gave %s", failure)
	}
	hub.Options.Config.PrivateOrigins = nil
	hub.Restart(t)
	if run(t, hub, "news") == "" || run(t, hub, "papers") == "" || harvest(t, hub, "books").Failure == "" || town.requests() != "" {
		t.Error("a source reached it")
	}
}

func TestSecretsAreWrittenAndNeverReadOrMoved(t *testing.T) {
	town, other := newPeer(t), newPeer(t)
	town.handle("/echo", func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		_, _ = w.Write([]byte(feed(r.URL.RawQuery + " " + r.Header.Get("X-Key") + " " + password + " " + r.Header.Get("Authorization"))))
	})
	hub := hubtest.NewHub(t, allowing(town, other))
	for _, c := range []struct {
		mutation, preview string
		settings          M
		work              func()
	}{
		{
			saveImporter, `mutation($settings: JSON!) { previewImporter(name: "source", settings: $settings) { url raw filtered items failure } }`,
			feedAt(town.URL+"/echo?key=SECRET-1", "password", "SECRET-2", "headers", M{"X-Key": "SECRET-3"}),
			func() { run(t, hub, "source") },
		},
		{
			saveCatalog, `mutation($settings: JSON!) { previewCatalog(name: "source", settings: $settings) { failure } }`,
			M{"oai": M{"url": strings.Replace(town.URL, "//", "//me:SECRET-2@", 1) + "/oai?key=SECRET-1", "headers": M{"X-Key": "SECRET-3"}}},
			func() { harvest(t, hub, "source") },
		},
	} {
		shown := save(t, hub, c.mutation, "source", c.settings)
		masked := shown.Get("settings").Value().(M)
		seen := shown.Raw + hub.Do(t, c.preview, M{"settings": masked}).Raw + strings.Join(hub.Trail(t, ""), " ")
		if strings.Contains(seen, "SECRET") || strings.Contains(seen, "OlNFQ1JFVC0y") { // as Basic spells it
			t.Errorf("a secret is in %s", seen)
		}

		masked["every"] = "2h"
		save(t, hub, c.mutation, "source", masked)
		town.requests()
		c.work()
		if asked := town.requests(); !strings.Contains(asked, "SECRET-1") || !strings.Contains(asked, "SECRET-2") || !strings.Contains(asked, "SECRET-3") {
			t.Errorf("after a change of schedule it asked %s", asked)
		}

		moved := func(to *peer) any {
			return gjson.Parse(strings.ReplaceAll(shown.Get("settings").Raw, strings.TrimPrefix(town.URL, "http://"), strings.TrimPrefix(to.URL, "http://"))).Value()
		}
		hub.Do(t, c.preview, M{"settings": moved(other)})
		for _, to := range []*peer{other, town} {
			save(t, hub, c.mutation, "source", moved(to))
			c.work()
			if asked := to.requests(); asked == "" || strings.Contains(asked, "SECRET") || strings.Contains(asked, "xxxxx") {
				t.Errorf("after a change of origin it asked %q", asked)
			}
		}
		hub.Ask(t, hub.Token, `mutation { removeImporter(name: "source") }`, nil)
	}
}

func TestWhatTheFileDefinesIsShownAndCannotBeChanged(t *testing.T) {
	town, path := newPeer(t), filepath.Join(t.TempDir(), "shelfwire.yaml")
	t.Setenv("SHELFWIRE_TEST_KEY", "SECRET")
	hubtest.Must(t, os.WriteFile(path, []byte(`importers:
  news: {format: feed, period: one, urls: "`+town.URL+`/feed", password: SECRET, headers: {X-Key: "${SHELFWIRE_TEST_KEY}"}, channels: {main: {}}}
catalogs:
  books: {oai: {url: "`+town.URL+`/oai", api_key: SECRET}}
`), 0o600))
	file, err := config.Load(path)
	hubtest.Must(t, err)
	hub := hubtest.NewHub(t, allowing(town), func(o *app.Options) { o.Config.Importers, o.Config.Catalogs = file.Importers, file.Catalogs })

	shown := hub.Do(t, `{ importer(name: "news") { saved settings yaml } catalog(name: "books") { saved settings yaml } }`, nil)
	hubtest.Want(t, shown, "importer.saved", "false", "importer.settings.password", "xxxxx", "importer.settings.headers.X-Key", "${SHELFWIRE_TEST_KEY}", "catalog.settings.oai.url", town.URL+"/oai")
	if strings.Contains(shown.Raw, "SECRET") {
		t.Errorf("a secret is in %s", shown.Raw)
	}
	for _, mutation := range []string{
		`saveImporter(name: "news", settings: {}) { name }`, `saveImporter(name: "books", settings: {}) { name }`, `saveCatalog(name: "books", settings: {}) { name }`,
		`pauseImporter(name: "news") { name }`, `pauseCatalog(name: "books") { name }`, `removeImporter(name: "news")`, `removeCatalog(name: "books")`,
	} {
		wantRefusal(t, hub, "mutation { "+mutation+" }", nil, "CONFLICT", "configuration file")
	}
	hub.Do(t, `mutation($s: JSON!) { previewImporter(name: "news", settings: $s) { raw } }`, M{"s": shown.Get("importer.settings").Value()})
	if asked := town.requests(); asked == "" || strings.Contains(asked, "SECRET") {
		t.Errorf("a preview under its name asked %q", asked)
	}
}

func TestAHeaderDoesNotFollowARedirectToAnotherServer(t *testing.T) {
	town, other := newPeer(t), newPeer(t)
	town.handle("/away", http.RedirectHandler(other.URL+"/feed", http.StatusFound).ServeHTTP)
	hub := hubtest.NewHub(t, allowing(town, other))
	_, _ = hub.Sources.Discover(hubtest.Operator(t), setup.Address{URL: town.URL + "/away", Password: "SECRET", Headers: map[string]string{"X-Key": "SECRET"}})
	if first, second := town.requests(), other.requests(); !strings.Contains(first, "SECRET") || second == "" || strings.Contains(second, "SECRET") {
		t.Errorf("it asked %q, and then %q", first, second)
	}
}

func TestAKeyInAPathIsUsedAndNeverShown(t *testing.T) {
	const key = "0f3c9a71be5d4c28a6e1d07b94f2c835"
	town := newPeer(t)
	town.serve("/private-"+key+"/news.rss", feed("Summer reads"))
	hub := hubtest.NewHub(t, allowing(town))
	shown := save(t, hub, saveImporter, "source", feedAt(town.URL+"/private-"+key+"/news.rss"))
	masked := shown.Get("settings").Value()
	save(t, hub, saveImporter, "source", masked)
	run(t, hub, "source")
	awaitArticles(t, hub, "1")

	seen := shown.Raw + hub.Page(t, "/ticket/").Body + hub.Do(t, `{ tickets { nodes { source } } }`, nil).Raw +
		hub.Do(t, `mutation($settings: JSON!) { previewImporter(name: "source", settings: $settings) { url failure } }`, M{"settings": masked}).Raw
	town.handle("/private-"+key+"/news.rss", http.NotFound)
	hubtest.Must(t, hub.Importers.Run(hubtest.Operator(t), "source", importer.Selection{Force: true}, func(r importer.Result) { seen += r.Failure }))
	if seen += hub.Page(t, "/admin/importers/source").Want(t, http.StatusOK).Body; strings.Contains(seen, key) {
		t.Errorf("the key is in %s", seen)
	}
}

package main

import (
	"cmp"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

const repository = "../.."

func manualPages(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob(repository + "/docs/*.md")
	hubtest.Must(t, err)
	return append(pages, repository+"/README.md", repository+"/CHANGELOG.md")
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	hubtest.Must(t, err)
	return string(text)
}

var (
	example  = regexp.MustCompile("(?s)```(sh|yaml|graphql)\n(.*?)```")
	origin   = regexp.MustCompile(`https?://[\w.:-]+`)
	uuidText = regexp.MustCompile(`[0-9a-f-]{36}`)
	variable = regexp.MustCompile(`\$\{(\w+)\}`)
)

// A command that runs until it is stopped is stopped at its greeting.
const shellPreamble = `shelfwire() {
	if [[ $1 != serve && $1 != demo ]]; then command shelfwire "$@"; return; fi
	coproc { exec shelfwire "$@"; }
	local pid=$COPROC_PID
	read -r <&"$COPROC"
	kill "$pid"
	wait "$pid"
}
`

// Each page gets a folder with the files of testdata/manual.txtar, and a server on its data.
func TestTheManualsExamplesRun(t *testing.T) {
	t.Parallel()
	files, err := txtar.ParseFile("testdata/manual.txtar")
	hubtest.Must(t, err)
	for _, page := range manualPages(t) {
		examples := example.FindAllStringSubmatch(readText(t, page), -1)
		// Examples for those who work on the source are not for the product.
		examples = slices.DeleteFunc(examples, func(e []string) bool { return slices.Contains(programsIn(e[2]), "go") })
		if len(examples) == 0 || page == tutorialPage { // which has a test of its own
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			dir := t.TempDir()
			hubtest.Must(t, txtar.Write(files, dir))
			hubtest.Must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(repository+"/examples")))
			hubtest.Must(t, os.Symlink("shelfwire-data", filepath.Join(dir, "hub")))
			r, served := &reader{dir: dir, web: standInForTheWeb(t)}, filepath.Join(t.TempDir(), "served.yaml")
			hubtest.Must(t, os.WriteFile(served, []byte("private_origins: ["+r.web+"]"), 0o600))
			r.server = startServer(t, []string{"--data", filepath.Join(dir, "shelfwire-data")}, "--config", served)
			r.stock(t)
			if strings.Contains(readText(t, page), "8983/solr") {
				r.solrName = servicetest.NewSolrName(t)
			}
			// What is set up comes first, since a page may begin with its use.
			isSetUp := func(e []string) bool { return e[1] == "yaml" || strings.Contains(e[2], "solr-config") }
			for _, settingUp := range []bool{true, false} {
				for _, e := range examples {
					if isSetUp(e) == settingUp {
						t.Run(e[1], func(t *testing.T) { r.try(t, e[1], e[2]) })
					}
				}
			}
		})
	}
}

// standInForTheWeb serves the sources that the examples name, and gives its address.
func standInForTheWeb(t *testing.T) string {
	const id = "991025803889703811"
	alma, routes := &standin.Repository{}, http.NewServeMux()
	alma.Put(id, standin.Book(id, "Emma"), time.Now().Add(-time.Hour))
	routes.Handle("/view/oai/", alma)
	routes.Handle("/almaws/", &standin.Shelves{})
	routes.HandleFunc("/hb/", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"events": []}`) })
	routes.HandleFunc("/news.rss", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<rss><channel/></rss>") })
	web := httptest.NewServer(routes)
	t.Cleanup(web.Close)
	return web.URL
}

// A reader follows one page.
type reader struct {
	dir, web, solrName string
	server             *process
	duplicates         []string
}

// stock gives the server the collection that the examples speak of.
func (r *reader) stock(t *testing.T) {
	t.Helper()
	command(t, append([]string{"import", filepath.Join(r.dir, "papers.ris"), "--collection", "Staff papers", "--public"}, r.server.data...)...)
	r.duplicates = hubtest.Strings(r.server.Do(t, `{ records { nodes { id } } }`, nil).Get("records.nodes.#.id"))
}

// try runs an example with every address in it replaced, so that none reaches another host.
func (r *reader) try(t *testing.T, language, text string) {
	t.Helper()
	text = origin.ReplaceAllStringFunc(text, func(address string) string {
		switch address {
		case "http://127.0.0.1:8080", "https://hub.example":
			return r.server.URL
		case "http://127.0.0.1:8983":
			return strings.TrimSuffix(servicetest.Solr, "/solr")
		case "https://old-hub.example":
			drupal := bnftest.New(t)
			terms := uuidText.FindAllString(text, -1)
			article := drupal.Article(uuid.NewString(), "Old news", time.Now())
			article["url"] = drupal.URL + "/om-os"
			article["tags"] = []any{bnftest.Object{"__typename": "TermTags", "id": terms[0], "name": "Reading tips"}}
			drupal.Save(article, terms...)
			return drupal.URL
		case "https://s3.example":
			return servicetest.NewStorage(t)
		}
		return r.web
	})
	text = strings.NewReplacer("KEEP_ID", r.duplicates[0], "OTHER_ID", r.duplicates[1],
		"/solr/bib", "/solr/"+r.solrName, "name=bib", "name="+r.solrName, "ame=argot", "ame="+r.solrName).Replace(text)
	switch language {
	case "yaml":
		loadExample(t, r.dir, text)
	case "graphql":
		if strings.HasPrefix(text, "subscription") {
			// This refusal comes once it has been found valid.
			r.server.Ask(t, "", text, nil).Want(t, http.StatusBadRequest, "needs a WebSocket")
			return
		}
		r.server.Do(t, text, hubtest.M{"now": time.Now(), "words": "emma"})
	case "sh":
		runExample(t, r.dir, r.server.Token, text)
	}
}

// loadExample checks a configuration. A page's first one becomes shelfwire.yaml.
func loadExample(t *testing.T, dir, text string) {
	t.Helper()
	path := filepath.Join(dir, "shelfwire.yaml")
	if _, err := os.Stat(path); err == nil {
		path = filepath.Join(dir, "later.yaml")
	}
	switch {
	case strings.HasPrefix(text, "extends:"): // it is for another library system than the page's commands are
		hubtest.Must(t, os.Mkdir(filepath.Join(dir, "profiles/other"), 0o700))
		hubtest.Must(t, os.WriteFile(filepath.Join(dir, "profiles/other/profile.yaml"), []byte(text), 0o600))
		text = "argot: {profile: profiles/other}"
	case strings.HasPrefix(text, "institution:"), strings.HasPrefix(text, "rules:"):
		hubtest.Must(t, os.WriteFile(filepath.Join(dir, "profiles/town/profile.yaml"), []byte(text), 0o600))
		text = "argot: {profile: profiles/town}"
	case strings.HasPrefix(text, "    "):
		text = "importers:\n  example:\n    period: one\n    urls: [http://127.0.0.1/never-asked]\n    channels: {main: {}}\n" + text
	case strings.HasPrefix(text, "  "):
		text = "importers:\n" + text
	}
	hubtest.Must(t, os.WriteFile(path, []byte(variable.ReplaceAllString(text, standin.Key)), 0o600))
	if _, err := config.Load(path); err != nil {
		t.Errorf("%v in\n%s", err, text)
	}
}

var (
	harmlessPrograms = strings.Fields("shelfwire bash python3 curl catmandu cp echo gzip mkdir")
	program          = regexp.MustCompile(`(?m)(?:^|\| |\$\() *(?:\w+=[^\s(]* )?([a-z]\w*) `)
)

func programsIn(script string) (names []string) {
	for _, match := range program.FindAllStringSubmatch(script, -1) {
		names = append(names, match[1])
	}
	return names
}

func runExample(t *testing.T, dir, token, script string) {
	t.Helper()
	env := []string{"SHELFWIRE_LISTEN=127.0.0.1:0", "TOKEN=" + token, "BNF_PASSWORD=" + bnftest.Password}
	if strings.Contains(script, "$DATABASE") {
		servicetest.NeedPostgres(t)
		env = append(env, "DATABASE="+hubtest.NewPostgres(t))
	}
	for _, tool := range append(programsIn(script), "bash", "python3") {
		if !slices.Contains(harmlessPrograms, tool) {
			t.Fatalf("%s might reach beyond the test's folder, in\n%s", tool, script)
		}
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("the examples need %s", tool)
		}
	}
	cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", shellPreamble+script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	// curl does not fail for a refusal, but shows it.
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), `"error`) {
		t.Errorf("%s\n%v\n%.3000s", script, err, out)
	}
}

var (
	link       = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInLabel = regexp.MustCompile(`[^\pL\pN -]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```") // where a generic call looks like a link
	for _, page := range manualPages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(readText(t, page), ""), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			isNamed := func(h []string) bool {
				return strings.ReplaceAll(notInLabel.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == match[2]
			}
			if _, err := os.Stat(target); err != nil || (match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(readText(t, target), -1), isNamed)) {
				t.Errorf("%s: %s leads nowhere", page, match[0])
			}
		}
	}
}

func TestThePromisedTestsExist(t *testing.T) {
	var sources strings.Builder
	hubtest.Must(t, filepath.WalkDir(repository, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, "_test.go") {
			sources.WriteString(readText(t, path))
		}
		return err
	}))
	for _, name := range regexp.MustCompile(`\bTest[A-Z]\w+`).FindAllString(readText(t, repository+"/docs/reliability.md"), -1) {
		if !strings.Contains(sources.String(), "func "+name+"(") {
			t.Errorf("there is no %s", name)
		}
	}
}

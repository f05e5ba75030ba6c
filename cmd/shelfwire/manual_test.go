package main

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/shelfwire/shelfwire/internal/bnftest"
	"github.com/shelfwire/shelfwire/internal/config"
	"github.com/shelfwire/shelfwire/internal/hubtest"
	"github.com/shelfwire/shelfwire/internal/servicetest"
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
	example     = regexp.MustCompile("(?s)```(sh|yaml|graphql)\n(.*?)```")
	ourServer   = regexp.MustCompile(`http://127.0.0.1:8080|https://hub.example`)
	otherServer = regexp.MustCompile(`https?://([\w.-]*example[\w.-]*|127.0.0.1:8983)`)
	variable    = regexp.MustCompile(`\$\{(\w+)\}`)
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

// Each page gets a folder with the files of testdata/manual.txtar, and a server on
// its data. The folder web stands in for every other host.
func TestTheManualsExamplesRun(t *testing.T) {
	t.Parallel()
	files, err := txtar.ParseFile("testdata/manual.txtar")
	hubtest.Must(t, err)
	for _, page := range manualPages(t) {
		examples := example.FindAllStringSubmatch(readText(t, page), -1)
		// Go's own commands are run by CI.
		examples = slices.DeleteFunc(examples, func(e []string) bool { return strings.HasPrefix(e[2], "go ") })
		if len(examples) == 0 {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			dir := t.TempDir()
			hubtest.Must(t, txtar.Write(files, dir))
			hubtest.Must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(repository+"/examples")))
			hubtest.Must(t, os.Symlink("shelfwire-data", filepath.Join(dir, "hub")))
			server := startServer(t, []string{"--data", filepath.Join(dir, "shelfwire-data")})
			web := httptest.NewServer(standIn(filepath.Join(dir, "web")))
			defer web.Close()

			// Configuration comes first, since commands above it may name it.
			slices.SortStableFunc(examples, func(a, b []string) int { return strings.Compare(b[1], a[1]) })
			for _, e := range examples {
				text := ourServer.ReplaceAllString(e[2], server.URL)
				switch e[1] {
				case "yaml":
					loadExample(t, dir, otherServer.ReplaceAllString(text, web.URL))
				case "graphql":
					server.Do(t, text, nil)
				case "sh":
					t.Run(strings.Fields(text)[0], func(t *testing.T) { runExample(t, dir, server.Token, web.URL, text) })
				}
			}
		})
	}
}

// standIn answers with the file that is named as the address's extension, or else as its last part.
func standIn(dir string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(dir, cmp.Or(strings.TrimPrefix(filepath.Ext(r.URL.Path), "."), filepath.Base(r.URL.Path))))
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
	case strings.HasPrefix(text, "institution:"):
		hubtest.Must(t, os.WriteFile(filepath.Join(dir, "profiles/town/profile.yaml"), []byte(text), 0o600))
		text = "argot: {profile: profiles/town}"
	case strings.HasPrefix(text, "    "):
		text = "importers:\n  example:\n    period: one\n    urls: [https://example.org]\n    channels: {main: {}}\n" + text
	case strings.HasPrefix(text, "  "):
		text = "importers:\n" + text
	}
	hubtest.Must(t, os.WriteFile(path, []byte(variable.ReplaceAllString(text, "secret")), 0o600))
	if _, err := config.Load(path); err != nil {
		t.Errorf("%v in\n%s", err, text)
	}
}

func runExample(t *testing.T, dir, token, web, script string) {
	t.Helper()
	env := []string{"SHELFWIRE_LISTEN=127.0.0.1:0", "TOKEN=" + token}
	if strings.Contains(script, "$DATABASE") {
		servicetest.NeedPostgres(t)
		env = append(env, "DATABASE="+hubtest.NewPostgres(t))
		script = strings.ReplaceAll(script, "https://s3.example/BUCKET/hub", servicetest.NewStorage(t))
	}
	if strings.Contains(script, "$BNF_PASSWORD") {
		env, web = append(env, "BNF_PASSWORD="+bnftest.Password), bnftest.New(t).URL
	}
	for _, tool := range []string{"bash", "curl", "python3"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("the examples need %s", tool)
		}
	}
	cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", shellPreamble+otherServer.ReplaceAllString(script, web))
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	// curl does not fail for a refusal, but shows it.
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), `{"error`) {
		t.Errorf("%s\n%v\n%.3000s", script, err, out)
	}
}

var (
	link       = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInLabel = regexp.MustCompile(`[^\pL\pN -]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, match := range link.FindAllStringSubmatch(readText(t, page), -1) {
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

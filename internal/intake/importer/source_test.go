package importer_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A world is a hub with one importer, named test, and the web server that it reads.
type world struct {
	*hubtest.Server
	t      *testing.T
	source *httptest.Server

	mu       sync.Mutex
	now      time.Time
	files    map[string]http.HandlerFunc
	requests []*http.Request
}

// newWorld begins at noon on Friday 1 January 2027, which is in week 53 of 2026.
func newWorld(t *testing.T, settings string, options ...hubtest.Option) *world {
	t.Helper()
	w := &world{t: t, now: time.Date(2027, time.January, 1, 12, 0, 0, 0, time.UTC), files: map[string]http.HandlerFunc{}}
	w.source = httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		file := w.files[r.URL.Path]
		w.requests = append(w.requests, r)
		w.mu.Unlock()
		if file == nil {
			file = http.NotFound
		}
		file(out, r)
	}))
	t.Cleanup(w.source.Close)
	w.Server = hubtest.NewHub(t, append(options, func(o *app.Options) {
		o.Config.Importers, o.Importers.Now = w.load(settings), w.clock
	})...)
	return w
}

// load reads an importer's settings, where SOURCE is the web server. Pacing is off, and there
// is one channel, unless they say otherwise.
func (w *world) load(settings string) map[string]listing.Settings {
	for _, line := range []string{"pace: 0", "channels: {main: {name: Main}}"} {
		if key, _, _ := strings.Cut(line, " "); !strings.Contains(settings, key) {
			settings += "\n" + line
		}
	}
	c, err := config.Load(configFile(w.t, strings.ReplaceAll(settings, "SOURCE", w.source.URL)))
	hubtest.Must(w.t, err)
	return c.Importers
}

// configFile has the settings from its third line on.
func configFile(t *testing.T, settings string) string {
	path := filepath.Join(t.TempDir(), "shelfwire.yaml")
	hubtest.Must(t, os.WriteFile(path, []byte("importers:\n  test:"+strings.ReplaceAll("\n"+settings, "\n", "\n    ")), 0o600))
	return path
}

func (w *world) reconfigure(settings string) {
	w.Options.Config.Importers = w.load(settings)
	w.Restart(w.t)
}

func (w *world) clock() time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.now
}

func (w *world) passDays(n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.now = w.now.AddDate(0, 0, n)
}

func (w *world) handle(path string, h http.HandlerFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files[path] = h
}

func (w *world) serve(path, body string) {
	w.handle(path, func(out http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(out, body) })
}

// asked gives the requests since it was last called.
func (w *world) asked() (requests []*http.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	requests, w.requests = w.requests, nil
	return requests
}

func (w *world) run(sel importer.Selection) (results []importer.Result) {
	w.t.Helper()
	hubtest.Must(w.t, w.Importers.Run(hubtest.Operator(w.t), "test", sel, func(r importer.Result) { results = append(results, r) }))
	slices.SortFunc(results, func(a, b importer.Result) int { return strings.Compare(a.Batch, b.Batch) })
	return results
}

// wantRun runs the importer and checks each batch, in order of name, against the beginning
// of a line such as "changed +1 ~0 -2" or "failed: The server answered".
func (w *world) wantRun(want ...string) []importer.Result {
	w.t.Helper()
	results := w.run(importer.Selection{})
	var got []string
	for _, r := range results {
		if r.Verdict == importer.Failed {
			got = append(got, "failed: "+r.Failure)
		} else {
			got = append(got, fmt.Sprintf("%s +%d ~%d -%d", r.Verdict, r.Added, r.Changed, r.Removed))
		}
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		w.t.Fatalf("the run gave %q, want %q", got, want)
	}
	return results
}

// published gives what anyone can read on a server, by title.
func published(t *testing.T, s *hubtest.Server) map[string]gjson.Result {
	t.Helper()
	nodes := map[string]gjson.Result{}
	for _, n := range s.Do(t, `{ nodes(first: 500, status: true) { nodes { id title changed { timestamp } terms { id name }
		... on NodeEvent { language start { timestamp } end { timestamp } } } } }`, nil).Get("nodes.nodes").Array() {
		nodes[n.Get("title").Str] = n
	}
	return nodes
}

// unix spells an instant as the API does.
func unix(text string) string {
	t, _ := time.Parse(time.RFC3339, text)
	return fmt.Sprint(t.Unix())
}

func wantTitles(t *testing.T, s *hubtest.Server, want ...string) {
	t.Helper()
	var got []string
	for title := range published(t, s) {
		got = append(got, title)
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Fatalf("published: %q, want %q", got, want)
	}
}

// head is the feed's last position, which every write to a node or a term moves.
func (w *world) head() int64 {
	w.t.Helper()
	head, err := store.View(w.t.Context(), w.Store, func(r *store.Reader) (int64, error) {
		feed, err := r.Feed.Query().Only(w.t.Context())
		return feed.Head, err
	})
	hubtest.Must(w.t, err)
	return head
}

func (w *world) ticketCount() int {
	w.t.Helper()
	return int(w.Do(w.t, `{ tickets { totalCount } }`, nil).Get("tickets.totalCount").Int())
}

const jsonEvents = `format: json
timezone: Europe/Copenhagen
items: .events[]
fields: {key: .id, title: .name, start: .at, description: .text}
`

const oneFile = jsonEvents + "period: one\nurls: SOURCE/all\n"

// events makes JSON of events that are given as "id name start".
func events(all ...string) string {
	for i, e := range all {
		parts := strings.SplitN(e, " ", 3)
		all[i] = fmt.Sprintf(`{"id": %q, "name": %q, "at": %q}`, parts[0], parts[1], parts[2])
	}
	return `{"events": [` + strings.Join(all, ",") + "]}"
}

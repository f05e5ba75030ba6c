package catalog_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// Settings for a library's catalogue. PEERS is the address of the stand-ins.
const (
	fromOAI    = `oai: {url: PEERS/oai, prefix: marc21}`
	withAlma   = `availability: {alma: {url: PEERS, api_key: stand-in-key}, pace: 0s}`
	withSummon = "primo: {dir: primo}\navailability: {summon: {url: PEERS, client_key: stand-in-key}, pace: 0s}"
	toTRLN     = `publish: [trln: {url: PEERS/trln, owner: town, email: a@example.org, token: stand-in-key}]`
)

// A library is a hub with one catalogue, "main", and the servers that it talks to, on one clock.
type library struct {
	*testing.T
	*hubtest.Server
	dir, peers string
	alma       *standin.Repository
	shelves    standin.Shelves
	trln       standin.TRLN
	elapsed    atomic.Int64

	mu     sync.Mutex
	asked  []string
	meddle hubtest.Interceptor
}

func newLibrary(t *testing.T, settings ...string) *library {
	t.Parallel()
	l := &library{T: t, dir: t.TempDir()}
	l.alma = &standin.Repository{PageSize: 5, Now: l.now}
	routes := http.NewServeMux()
	routes.Handle("/oai", l.alma)
	routes.Handle("/", &l.shelves)
	routes.Handle("/trln/", http.StripPrefix("/trln", &l.trln))
	peers := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.mu.Lock()
		l.asked = append(l.asked, r.URL.RequestURI())
		meddle := l.meddle
		l.mu.Unlock()
		if meddle == nil {
			routes.ServeHTTP(w, r)
		} else {
			meddle(w, r, routes)
		}
	}))
	t.Cleanup(peers.Close)
	l.peers = peers.URL
	l.Server = hubtest.NewHub(t, func(o *app.Options) {
		o.Config.Catalogs, o.Catalogs = l.load(settings), catalog.Options{Now: l.now, FirstWait: time.Millisecond}
	})
	return l
}

func (l *library) load(settings []string) map[string]catalog.Settings {
	text := strings.NewReplacer("PEERS", l.peers, "\n", "\n    ").Replace("\n" + strings.Join(settings, "\n"))
	c, err := config.Load(l.write("shelfwire.yaml", "catalogs:\n  main:"+text))
	hubtest.Must(l, err)
	return c.Catalogs
}

func (l *library) reconfigure(settings ...string) {
	l.Options.Config.Catalogs = l.load(settings)
	l.Restart(l)
}

func (l *library) write(name, text string) string {
	path := filepath.Join(l.dir, name)
	hubtest.Must(l, os.MkdirAll(filepath.Dir(path), 0o700))
	hubtest.Must(l, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (l *library) drop(name string, members ...string) {
	hubtest.Must(l, standin.WriteDrop(filepath.Join(l.dir, name), members...))
}

func (l *library) now() time.Time {
	return time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC).Add(time.Duration(l.elapsed.Load()))
}

func (l *library) wait(d time.Duration) { l.elapsed.Add(int64(d)) }

func mms(n int) string { return fmt.Sprintf("99%06d", n) }

func book(n int) string { return standin.Book(mms(n), fmt.Sprint("Book ", n)) }

// put publishes a record now, and stock some books an hour ago.
func (l *library) put(n int, xml string) { l.alma.Put(mms(n), xml, l.now()) }

func (l *library) stock(count int) {
	for n := 1; n <= count; n++ {
		l.alma.Put(mms(n), book(n), l.now().Add(-time.Hour))
	}
}

func (l *library) intercept(meddle hubtest.Interceptor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.meddle = meddle
}

// rewrite changes the replies to the requests whose addresses hold part.
func (l *library) rewrite(part string, change func(reply string) string) {
	l.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if !strings.Contains(r.URL.RequestURI(), part) {
			server.ServeHTTP(w, r)
			return
		}
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, r)
		_, _ = w.Write([]byte(change(reply.Body.String())))
	})
}

// fail answers the requests whose addresses hold part with a status, up to some times.
func (l *library) fail(part string, times int64, status int, retryAfter string) {
	var count atomic.Int64
	l.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.Contains(r.URL.RequestURI(), part) && count.Add(1) <= times {
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(status)
		} else {
			server.ServeHTTP(w, r)
		}
	})
}

const always = 1 << 30

// requests gives those of the last run whose addresses hold part.
func (l *library) requests(part string) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.asked), func(address string) bool { return !strings.Contains(address, part) })
}

// run makes a run, a minute after the last, which must end in a state and have each part in its report.
func (l *library) run(want catalog.Outcome, parts ...string) {
	l.Helper()
	l.runWith(catalog.RunOptions{}, want, parts...)
}

func (l *library) runWith(w catalog.RunOptions, want catalog.Outcome, parts ...string) {
	l.Helper()
	l.mu.Lock()
	l.asked = nil
	l.mu.Unlock()
	ctx := hubtest.Operator(l)
	run, err := l.Catalogs.Run(ctx, "main", w, func(catalog.Step) {})
	hubtest.Must(l, err)
	problems, err := l.Tickets.Problems(ctx, run.ID, 500, "")
	hubtest.Must(l, err)
	lines := []string{run.Failure, describe(run.Steps)}
	for _, p := range problems.Items {
		lines = append(lines, p.Message)
	}
	report := strings.Join(lines, "\n")
	l.wait(time.Minute)
	if run.Outcome != want {
		l.Fatalf("the run is %s, want %s: %s", run.Outcome, want, report)
	}
	l.wantParts(report, parts...)
}

// describe writes each count as " STORE.ADDED=3 ".
func describe(steps []*catalog.Step) (text string) {
	for _, step := range steps {
		for _, count := range step.Counts {
			text += fmt.Sprintf(" %s.%s=%d ", step.Name, count.Name, count.Value)
		}
		text += step.Problem + "\n"
	}
	return text
}

// wantParts takes a part that begins with ! as one that must not be there. A count must match whole.
func (l *library) wantParts(text string, parts ...string) {
	l.Helper()
	for _, part := range parts {
		part, isUnwanted := strings.CutPrefix(part, "!")
		if strings.Contains(part, "=") && strings.ToUpper(part) == part {
			part += " "
		}
		if strings.Contains(text, part) == isUnwanted {
			l.Errorf("has %q: %t, in:\n%s", part, isUnwanted, text)
		}
	}
}

func (l *library) records() gjson.Result {
	l.Helper()
	return l.Do(l, `{ records(collection: "main", first: 500) { nodes { id title bibjson argot } } }`, nil).Get("records.nodes")
}

func (l *library) wantRecords(count int) {
	l.Helper()
	if got := len(l.records().Array()); got != count {
		l.Errorf("the collection has %d records, want %d", got, count)
	}
}

func (l *library) wantRequests(part string, count int) {
	l.Helper()
	if got := l.requests(part); len(got) != count {
		l.Errorf("want %d requests with %q, got %q", count, part, got)
	}
}

func (l *library) explain(id string) *catalog.Trace {
	l.Helper()
	trace, err := l.Catalogs.Explain(hubtest.Operator(l), "main", id)
	hubtest.Must(l, err)
	return trace
}

func (l *library) status() *catalog.Status {
	l.Helper()
	status, err := l.Catalogs.Status(hubtest.Operator(l), "main")
	hubtest.Must(l, err)
	return status
}

func (l *library) head() int64 {
	position, err := store.View(l.Context(), l.Store, func(r *store.Reader) (int64, error) {
		position, _, err := r.Head(l.Context())
		return position, err
	})
	hubtest.Must(l, err)
	return position
}

// corpus reads a public test file, or skips the test.
func corpus(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("../../../../shared/corpus", name))
	if err != nil {
		t.Skip("the corpus is not in ../shared")
	}
	return string(data)
}

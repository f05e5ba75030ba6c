package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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

	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A publisher is a server from which the hub fetches and harvests. It has a new edition after each fault.
type publisher struct {
	edition    atomic.Int64
	repository standin.Repository
}

const sourceItems = 60

// publish retitles half of the last edition's books, and adds as many.
func (s *publisher) publish() {
	edition := int(s.edition.Add(1))
	for i := range sourceItems {
		id := fmt.Sprint(990000 + edition*sourceItems/2 + i)
		s.repository.Put(id, standin.Book(id, fmt.Sprint("Edition ", edition)), time.Now())
	}
}

// titles gives those of the books, sorted.
func (s *publisher) titles() (titles []string) {
	last := int(s.edition.Load())
	for edition := 1; edition <= last+1; edition++ {
		titles = append(titles, slices.Repeat([]string{fmt.Sprint("Edition ", min(edition, last))}, sourceItems/2)...)
	}
	slices.Sort(titles)
	return titles
}

func (s *publisher) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/oai" {
		s.repository.ServeHTTP(w, r)
		return
	}
	edition, items := int(s.edition.Load()), L{}
	for i := range sourceItems {
		items = append(items, M{"id": edition + i, "name": fmt.Sprint("Event of edition ", edition), "begins": "2040-01-01T10:00:00Z"})
	}
	_ = json.NewEncoder(w).Encode(items)
}

const sourceConfig = `importers:
  events:
    format: json
    period: one
    urls: ["%[1]s/events"]
    items: ".[]"
    fields: {key: .id, title: .name, start: .begins}
    channels: {main: {name: Events}}
catalogs:
  books: {oai: {url: "%[1]s/oai"}, public: true, publish: [{dir: {path: %[2]q}}]}
`

const (
	runSources  = `mutation { runImporter(name: "events") { name } runCatalog(name: "books") { name } }`
	eventTitles = `{ nodes(types: [NodeEvent], status: true, first: 500) { nodes { title terms { id } } } }`
)

// A workload keeps a hub and its sites busy with every kind of write while a test strikes them, and then checks them all.
type workload struct {
	clerk
	from *publisher
	// config is the hub's file, and target the folder that its catalogue writes to.
	config, target string
	sites          []*process

	chores                   []*chore
	pictures                 *chore
	nodePurges, recordPurges *chore
	// steps counts those that were acknowledged.
	steps atomic.Int64
	stop  func()
}

// newWorkload has the catalogue write to a new folder in outbox.
func newWorkload(t *testing.T, outbox string) *workload {
	w := &workload{clerk: clerk{t: t}, from: &publisher{}, target: filepath.Join(outbox, "target")}
	w.from.publish()
	source := httptest.NewServer(w.from)
	t.Cleanup(source.Close)
	w.config = writeFile(t, "config.yaml", fmt.Sprintf(sourceConfig, source.URL, w.target))
	return w
}

// prepare needs a hub that has the workload's configuration, and sites that are not yet paired.
func (w *workload) prepare(hub *process, sites ...*process) {
	t := w.t
	w.hub, w.sites, w.term = hub, sites, hub.Term(t, "News")
	hubtest.Eventually(t, "the importer has run", func() bool { return hub.Do(t, eventTitles, nil).Get("nodes.nodes.#").Int() > 0 })
	hubtest.Eventually(t, "the catalogue has run", func() bool { return len(hub.titles(t, "books")) > 0 })
	for _, site := range sites {
		site.pairWith(t, hub)
		site.Subscribe(t, w.term)
		site.Subscribe(t, hub.Do(t, eventTitles, nil).Get("nodes.nodes.0.terms.0.id").Str)
		site.command(t, "subscription", "create", "--collection", "books")
	}
	w.pictures, w.nodePurges, w.recordPurges = w.clerk.pictures(), w.clerk.nodePurges(), w.clerk.recordPurges()
	w.chores = []*chore{
		w.edits(), w.pictures, w.drafts(), w.uploads(), w.bulkChanges(), w.recordMerges(), w.termMerges(), w.nodePurges, w.recordPurges, w.searches(),
	}
}

func (w *workload) begin() {
	t := w.t
	busy, cancel := context.WithCancel(t.Context())
	var work sync.WaitGroup
	w.stop = func() { cancel(); work.Wait() }
	t.Cleanup(w.stop)
	repeat := func(pause time.Duration, step func() error) {
		work.Go(func() {
			for queue.Sleep(busy, pause) {
				if err := step(); err == nil {
					w.steps.Add(1)
				} else if !errors.Is(err, errUnsettled) {
					t.Error(err)
					return
				}
			}
		})
	}
	for _, c := range w.chores {
		repeat(c.pause, c.step)
	}
	repeat(400*time.Millisecond, w.runSources)
}

func (w *workload) runSources() error {
	if err := w.write(runSources, nil); err != nil {
		return err
	}
	events, err := w.read(eventTitles, nil)
	if titles := hubtest.Strings(events.Get("nodes.nodes.#.title")); err == nil && (len(titles) != sourceItems || len(slices.Compact(titles)) != 1) {
		return fmt.Errorf("a batch is half-written: %q", titles)
	}
	return err
}

// awaitSteps lets the work go on, by as much on a busy machine as on an idle one.
func (w *workload) awaitSteps(count int) {
	goal := w.steps.Load() + int64(count)
	hubtest.Eventually(w.t, "the hub takes writes", func() bool { return w.steps.Load() >= goal })
}

// finish needs every process to have been started.
func (w *workload) finish() {
	t := w.t
	w.hub.awaitReady(t)
	w.stop()
	var report []string
	for _, c := range w.chores {
		hubtest.Must(t, c.settle(t))
		// Each kind of write still works.
		hubtest.Must(t, c.step())
		report = append(report, fmt.Sprintf("%s %d (%d)", c.name, c.certain, c.unanswered))
	}
	w.hub.Do(t, runSources, nil)
	t.Logf("writes (and those cut short): %s", strings.Join(report, ", "))
	w.check()
}

// check writes nothing.
func (w *workload) check() {
	t, servers := w.t, append([]*process{w.hub}, w.sites...)
	for _, p := range servers {
		p.awaitReady(t)
	}
	for _, c := range w.chores {
		hubtest.Must(t, c.settle(t))
	}
	last := fmt.Sprint("Event of edition ", w.from.edition.Load())
	hubtest.Eventually(t, "the last edition is imported", func() bool { return w.hub.Do(t, eventTitles, nil).Get("nodes.nodes.0.title").Str == last })
	for _, site := range w.sites {
		awaitSame(t, w.hub, site)
	}
	for _, p := range servers {
		hubtest.Eventually(t, "each book is there once, in its last edition", func() bool { return slices.Equal(p.titles(t, "books"), w.from.titles()) })
		hubtest.Must(t, p.checkFile(t, hubtest.PNG(uint8(w.pictures.certain))))
		p.awaitIndexed(t, "books", "edition")
		w.awaitErased(p)
		p.command(t, "doctor")
	}
	w.hub.awaitIndexed(t, "papers", "work")
	w.hub.awaitIndexed(t, "shelf", "again")
	hubtest.Eventually(t, "the catalogue's folder has each book in its last edition", func() bool { return slices.Equal(w.deliveredTitles(), w.from.titles()) })
}

// awaitIndexed takes a word that all of a collection's records have.
func (p *process) awaitIndexed(t *testing.T, collection, word string) {
	t.Helper()
	hubtest.Eventually(t, "a search finds all of "+collection, func() bool {
		found := p.Do(t, `query($in: String, $word: String) { all: records(collection: $in, first: 0) { totalCount }
			found: records(collection: $in, search: $word, first: 0) { totalCount } }`, M{"in": collection, "word": word})
		return found.Get("all.totalCount").Int() == found.Get("found.totalCount").Int()
	})
}

// awaitErased looks through a data folder for the text of all that was purged.
func (w *workload) awaitErased(p *process) {
	var secrets []string
	for kind, purges := range map[string]*chore{"Node": w.nodePurges, "Record": w.recordPurges} {
		for turn := range purges.certain / 2 {
			secrets = append(secrets, secret(kind, turn))
		}
	}
	var left string
	defer func() {
		if left != "" {
			w.t.Log(left)
		}
	}()
	hubtest.Eventually(w.t, "what was purged is in no file", func() bool {
		left = ""
		hubtest.Must(w.t, filepath.WalkDir(p.dir(), func(path string, _ fs.DirEntry, _ error) error {
			text, _ := os.ReadFile(path) // it may be a folder, or gone
			if i := slices.IndexFunc(secrets, func(s string) bool { return bytes.Contains(text, []byte(s)) }); i >= 0 {
				left = secrets[i] + " is in " + path
				time.Sleep(200 * time.Millisecond)
				return fs.SkipAll
			}
			return nil
		}))
		return left == ""
	})
}

// deliveredTitles gives those that a reader of the catalogue's folder ends up with, sorted.
func (w *workload) deliveredTitles() []string {
	titles := map[string]string{}
	for _, path := range glob(w.t, filepath.Join(w.target, "add-*.json")) {
		text, err := os.ReadFile(path)
		hubtest.Must(w.t, err)
		if !bytes.HasSuffix(text, []byte("}\n")) {
			w.t.Fatalf("%s is not whole", path)
		}
		for line := range bytes.Lines(text) {
			titles[gjson.GetBytes(line, "id").Str] = gjson.GetBytes(line, "title_main.0.value").Str
		}
	}
	return slices.Sorted(maps.Values(titles))
}

func (p *process) checkFile(t *testing.T, file []byte) error {
	return p.checkServes(t, fmt.Sprintf("/files/%x", sha256.Sum256(file)), string(file))
}

// checkServes gives errUnsettled if the server is down, or cannot note the download in its audit trail.
func (p *process) checkServes(t *testing.T, path, want string) error {
	r, err := p.try(t.Context(), http.MethodGet, path, "", "")
	switch {
	case err != nil || r.Status != http.StatusOK && explainsAnOutage(r):
		return errUnsettled
	case r.Body != want:
		return fmt.Errorf("%s gives %d with %d bytes, and had %d", path, r.Status, len(r.Body), len(want))
	}
	return nil
}

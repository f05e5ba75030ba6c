package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var (
	kills    = flag.Int("kills", 12, "how many processes TestKills kills")
	killSeed = flag.Uint64("kill-seed", 1, "seeds which process TestKills kills, and when")
)

// A publisher is a server from which the hub fetches and harvests. It has a new edition after each kill.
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
  books: {oai: {url: "%[1]s/oai"}, public: true}
`

// TestKills kills a hub, its worker and a site at random while they edit, upload, import, harvest and sync.
func TestKills(t *testing.T) {
	t.Parallel()
	from := &publisher{}
	from.publish()
	sourceServer := httptest.NewServer(from)
	defer sourceServer.Close()
	config := writeFile(t, "config.yaml", fmt.Sprintf(sourceConfig, sourceServer.URL))
	hub := startServer(t, newData(t, hubtest.NewDatabase(t)), "--no-worker", "--config", config)
	worker, site := startWorker(t, hub.data, "--config", config), startServer(t, newData(t, hubtest.NewDatabase(t)))
	site.pairWith(t, hub)
	term := hub.Term(t, "News")
	site.Subscribe(t, term)
	const eventTitles = `{ nodes(types: [NodeEvent], status: true, first: 500) { nodes { title terms { id } } } }`
	hubtest.Eventually(t, "the importer has run", func() bool { return hub.Do(t, eventTitles, nil).Get("nodes.nodes.#").Int() > 0 })
	site.Subscribe(t, hub.Do(t, eventTitles, nil).Get("nodes.nodes.0.terms.0.id").Str)
	hubtest.Eventually(t, "the catalogue has run", func() bool { return len(hub.titles(t, "books")) > 0 })
	command(t, append([]string{"subscription", "create", "--collection", "books"}, site.data...)...)

	busy, stop := context.WithCancel(t.Context())
	edits, uploads := &editor{term: term}, &uploader{}
	var work sync.WaitGroup
	repeat := func(pause time.Duration, step func(context.Context, *process)) {
		work.Go(func() {
			for queue.Sleep(busy, pause) {
				step(t.Context(), hub)
			}
		})
	}
	repeat(20*time.Millisecond, edits.step)
	repeat(700*time.Millisecond, uploads.step)
	repeat(300*time.Millisecond, func(ctx context.Context, hub *process) {
		hub.acknowledges(ctx, runSources, nil)
		if events, ok := hub.acknowledges(ctx, eventTitles, nil); ok {
			if titles := hubtest.Strings(events.Get("nodes.nodes.#.title")); len(titles) != sourceItems || len(slices.Compact(titles)) != 1 {
				t.Errorf("a batch is half-written: %q", titles)
			}
		}
	})
	random := rand.New(rand.NewPCG(*killSeed, 0))
	for range *kills {
		time.Sleep(time.Duration(random.IntN(900)) * time.Millisecond)
		victim := []*process{hub, worker, site}[random.IntN(3)]
		victim.kill()
		from.publish()
		victim.start(t)
	}
	hub.awaitReady(t)
	site.awaitReady(t)
	hubtest.Eventually(t, "writes have been acknowledged", func() bool { return edits.acknowledged.Load() > 0 && uploads.sent.Load() > 1 })
	stop()
	work.Wait()

	hub.Do(t, runSources, nil)
	last := fmt.Sprint("Event of edition ", from.edition.Load())
	hubtest.Eventually(t, "the last edition is imported", func() bool { return hub.Do(t, eventTitles, nil).Get("nodes.nodes.0.title").Str == last })
	edits.check(t, hub)
	uploads.check(t, hub)
	awaitSame(t, hub, site)
	for _, p := range []*process{hub, site} {
		hubtest.Eventually(t, "each book is there once, in its last edition", func() bool { return slices.Equal(p.titles(t, "books"), from.titles()) })
		command(t, append([]string{"doctor"}, p.data...)...)
	}
	t.Logf("%d kills, %d edits and %d uploads", *kills, edits.acknowledged.Load(), len(uploads.tickets))
}

const runSources = `mutation { runImporter(name: "events") { name } runCatalog(name: "books") { name } }`

// An editor saves two nodes at a time, numbered, so that a lost or half-written save shows.
type editor struct {
	term         string
	pairs        [20][2]string
	latest       [20]int
	sent         int
	acknowledged atomic.Int64
}

func (e *editor) step(ctx context.Context, hub *process) {
	e.sent++
	i, input := e.sent%len(e.pairs), L{}
	for j := range e.pairs[i] {
		e.pairs[i][j] = cmp.Or(e.pairs[i][j], uuid.NewString())
		input = append(input, hubtest.Article(strconv.Itoa(e.sent), M{
			"id": e.pairs[i][j], "termIds": L{e.term}, "paragraphs": L{hubtest.TextBody(strings.Repeat(strconv.Itoa(e.sent)+" ", 500))},
		}))
	}
	if _, ok := hub.acknowledges(ctx, hubtest.SaveNodes, M{"input": input}); ok {
		e.latest[i] = e.sent
		e.acknowledged.Add(1)
	}
}

func (e *editor) check(t *testing.T, hub *process) {
	nodes := hub.published(t)
	for i, pair := range e.pairs {
		first, second := gjson.Get(nodes[pair[0]], "title").Int(), gjson.Get(nodes[pair[1]], "title").Int()
		if first != second || int(first) < e.latest[i] {
			t.Errorf("a pair has the versions %d and %d, and %d was acknowledged", first, second, e.latest[i])
		}
	}
}

// An uploader sends files that overlap by half, to one collection.
type uploader struct {
	sent    atomic.Int64
	tickets []string
}

const uploadSize = 800

func (u *uploader) step(ctx context.Context, hub *process) {
	first := len(u.tickets) * uploadSize / 2
	made, ok := hub.acknowledges(ctx, `mutation($text: String) { upload(input: {collection: "papers", text: $text}) { id } }`,
		M{"text": hubtest.Works(first+1, first+uploadSize)})
	if ok {
		u.tickets = append(u.tickets, made.Get("upload.id").Str)
		u.sent.Add(1)
	}
}

func (u *uploader) check(t *testing.T, hub *process) {
	for _, id := range u.tickets {
		var ticket gjson.Result
		hubtest.Eventually(t, "an acknowledged ticket is finished", func() bool {
			ticket = hub.Do(t, `query($id: ID!) { ticket(id: $id) { state finishedAt added changed unchanged } }`, M{"id": id}).Get("ticket")
			return ticket.Get("finishedAt").Str != ""
		})
		if !strings.EqualFold(ticket.Get("state").Str, "done") || ticket.Get("added").Int()+ticket.Get("unchanged").Int() != uploadSize {
			t.Errorf("a ticket ended as %s", ticket)
		}
	}
	// One last upload may have been stored though its answer was lost.
	want := (len(u.tickets) + 1) * uploadSize / 2
	hubtest.Eventually(t, fmt.Sprint("there are ", want, " records, each once"), func() bool {
		got := int(hub.Do(t, `{ records(collection: "papers", first: 0) { totalCount } }`, nil).Get("records.totalCount").Int())
		return got == want || got == want+uploadSize/2
	})
}

package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

// Two machines serve and one works; they have a database and a bucket in common, and nothing else.
func TestSeveralMachinesAreOneHub(t *testing.T) {
	servicetest.NeedPostgres(t)
	storage := servicetest.NewStorage(t)
	t.Parallel()
	database := hubtest.NewPostgres(t)
	first := startServer(t, append(newData(t, database), "--storage", storage), "--no-worker")
	second := startServer(t, newData(t, database), "--no-worker", "--public-url", first.URL)
	startWorker(t, newData(t, database))
	site := startServer(t, newData(t, ""))
	site.pairWith(t, second)
	term := first.Term(t, "News")
	site.Subscribe(t, term)

	// Whoever follows the feed while both write misses nothing.
	const each = 40
	var writers sync.WaitGroup
	for _, hub := range []*process{first, second, first, second} {
		writers.Go(func() {
			for range each {
				if !hub.acknowledges(t.Context(), hubtest.SaveNodes, M{"input": L{hubtest.Article("News", M{"termIds": L{term}})}}) {
					t.Error("a save failed")
				}
			}
		})
	}
	for seen, cursor := 0, ""; seen < 4*each; {
		page := first.Do(t, `query($term: ID, $after: String) { changes(termId: $term, after: $after, wait: 60) { changes { id } end { cursor } } }`,
			M{"term": term, "after": cursor}).Get("changes")
		if page.Get("changes.#").Int() == 0 {
			t.Fatalf("the feed ended after %d nodes", seen)
		}
		seen, cursor = seen+int(page.Get("changes.#").Int()), page.Get("end.cursor").Str
	}
	writers.Wait()

	first.Save(t, hubtest.Article("With a picture", M{"termIds": L{term}, "teaserImage": hubtest.Image(first.Upload(t, "cover.png", hubtest.PNG(1)))}))
	first.Send(t, first.Token, http.MethodPost, "/upload?collection=papers&format=bibtex", strings.NewReader(hubtest.Works(1, 30)))
	hubtest.Eventually(t, "the worker has read the upload", func() bool {
		return second.Do(t, `{ records { totalCount } }`, nil).Get("records.totalCount").Int() == 30
	})
	awaitSame(t, first, site)
}

func TestAProcessThatLacksWhatTheOthersHaveIsNamed(t *testing.T) {
	servicetest.NeedPostgres(t)
	t.Parallel()
	data := newData(t, hubtest.NewPostgres(t))
	settings := writeFile(t, "shelfwire.yaml", `importers: {events: {format: ical, period: one, timezone: UTC, channels: {main: {name: Main}}, urls: ["http://127.0.0.1:1/events.ics"]}}`)
	first := startServer(t, data, "--no-worker", "--config", settings)
	awaitProcesses := func(pattern string) {
		hubtest.Eventually(t, "the doctor says "+pattern, func() bool {
			report, _ := exec.CommandContext(t.Context(), "shelfwire", append([]string{"doctor"}, data...)...).Output() // a fault is status 1
			return regexp.MustCompile(pattern).Match(report)
		})
	}
	startServer(t, data, "--no-worker", "--config", settings)
	awaitProcesses(`OK +processes +2 running`)

	odd := startServer(t, append(newData(t, ""), data[2:]...), "--no-worker")
	named := fmt.Sprintf(`The process %d on \S+ `, odd.cmd.Process.Pid)
	lacks := named + `lacks importers that others have: events(?s:.*)` + named + `does not share the files`
	awaitProcesses(`FAULT +processes +` + lacks)
	hubtest.Want(t, first.Do(t, `{ concerns { kind count } }`, nil), "concerns.0.kind", "UNLIKE_PROCESSES", "concerns.0.count", "2")
	hubtest.Must(t, odd.cmd.Process.Signal(syscall.SIGTERM))
	hubtest.Must(t, odd.cmd.Wait())
	if log, _ := os.ReadFile(odd.log); !regexp.MustCompile(lacks).Match(log) {
		t.Errorf("its log is\n%s", log)
	}
	awaitProcesses(`OK +processes +2 running`)
}

func TestAShutdownLetsRequestsFinish(t *testing.T) {
	t.Parallel()
	hub := startServer(t, newData(t, hubtest.NewDatabase(t)))
	body, send := io.Pipe()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, hub.URL+"/graphql", body)
	hubtest.Must(t, err)
	req.Header = http.Header{"Authorization": {"Bearer " + hub.Token}, "Content-Type": {"application/json"}, "Expect": {"100-continue"}}
	status := make(chan int, 1)
	go func() {
		defer close(status)
		if resp, err := (&http.Transport{ExpectContinueTimeout: time.Minute}).RoundTrip(req); err == nil {
			status <- resp.StatusCode
			_ = resp.Body.Close()
		}
	}()
	// The first part is taken only once the server has begun on the request.
	_, err = io.WriteString(send, `{"query": "mutation { saveTerm(input: `)
	hubtest.Must(t, cmp.Or(err, hub.cmd.Process.Signal(syscall.SIGTERM)))
	hubtest.Eventually(t, "new requests are refused", func() bool { _, err := hub.try(t.Context(), "GET", "/healthz", "", ""); return err != nil })
	_, err = io.WriteString(send, `{name: \"Late\"}) { id } }"}`)
	hubtest.Must(t, cmp.Or(err, send.Close()))
	if got := <-status; got != http.StatusOK {
		t.Errorf("the request ended with status %d", got)
	}
	hubtest.Must(t, hub.cmd.Wait())
	hub.start(t)
	hub.awaitReady(t)
	hubtest.Want(t, hub.Do(t, `{ terms { name } }`, nil), "terms.0.name", "Late")
}

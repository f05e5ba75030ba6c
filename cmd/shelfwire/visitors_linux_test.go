package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var visitedRecords = flag.Int("visited-records", 20_000, "how many records the test of visitors' memory stores")

func aliases(count int, field string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, " a%d: %s", i, field)
	}
	return text.String()
}

// stall asks for a path and reads nothing.
func (p *process) stall(t *testing.T, path string) {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(p.URL, "http://"))
	hubtest.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	_, err = fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: library.example\r\n\r\n", path)
	hubtest.Must(t, err)
}

func TestVisitorsCannotTakeTheServersMemory(t *testing.T) {
	t.Setenv("GOMAXPROCS", "2")
	data := newData(t, hubtest.NewDatabase(t))
	abstract := strings.Repeat("word ", 80)
	works := strings.ReplaceAll(hubtest.Works(1, *visitedRecords), "title =", "abstract = {"+abstract+"}, title =")
	command(t, append([]string{"import", writeFile(t, "works.bib", works), "--collection", "works", "--public"}, data...)...)
	hub := startServer(t, data, "--config", writeFile(t, "shelfwire.yaml", "rate_limits: {anonymous: 0}"))
	long := hubtest.Article("Long", M{"paragraphs": L{hubtest.TextBody(strings.Repeat("Many words. ", 6500))}})
	for range 50 {
		hub.Save(t, long)
	}
	for batch := range 50 {
		var terms strings.Builder
		for i := range 100 {
			fmt.Fprintf(&terms, ` a%d: saveTerm(input: {name: "Term %d"}) { id }`, i, 100*batch+i)
		}
		hub.Do(t, "mutation {"+terms.String()+"}", nil)
	}
	hub.kill()
	hub.start(t)
	hub.awaitReady(t)
	hub.limit(t, unix.RLIMIT_DATA, 1500<<20)

	const bodies = `{ nodes { nodes { paragraphs { ... on ParagraphTextBody { %s } } } } }`
	for i := range 100 {
		hub.stall(t, "/export/bibtex?collection=works")
		hub.stall(t, "/oai?verb=ListRecords&metadataPrefix=oai_dc")
		hub.stall(t, "/graphql?query="+url.QueryEscape(fmt.Sprintf(bodies, aliases(2+i%3, "body { value }"))))
	}
	var visitors sync.WaitGroup
	for range 20 {
		for _, query := range []string{fmt.Sprintf(bodies, aliases(100, "body { value }")), "{" + aliases(100, "terms { id name }") + "}"} {
			visitors.Go(func() {
				if r := hub.Ask(t, "", query, nil); r.Code() != "LIMIT_EXCEEDED" {
					t.Errorf("%.60s gave %d: %.200s", query, r.Status, r.Body)
				}
			})
		}
		visitors.Go(func() {
			hub.Ask(t, "", `query($skip: Int) { records(order: TITLE, skip: $skip, first: 20) { nodes { title } } }`, M{"skip": *visitedRecords - 20})
		})
		visitors.Go(func() { hub.Get(t, fmt.Sprintf("/search?sort=title&skip=%d", *visitedRecords-20)) })
		visitors.Go(func() { hub.Get(t, "/") })
	}
	visitors.Wait()

	// Those who have stalled make way.
	hubtest.Eventually(t, "a download is served", func() bool {
		time.Sleep(100 * time.Millisecond)
		return hub.Get(t, "/export/bibtex?collection=works").Status == http.StatusOK
	})
	hubtest.Eventually(t, "large answers are served", func() bool {
		return hub.Ask(t, "", fmt.Sprintf(bodies, "body { value }"), nil).Get("data.nodes.nodes.#").Int() == 50 &&
			hub.Ask(t, "", `{ terms { id name } }`, nil).Get("data.terms.#").Int() == 5000
	})

	peak := hub.peakMB(t)
	t.Logf("the peak was %d MB", peak)
	if peak > 500 {
		t.Errorf("the server took %d MB", peak)
	}
}

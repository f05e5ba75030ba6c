package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A step is one thing that somebody does, by a page, a form, the API or a command.
type step struct {
	work, by string
	do       func() (measurement, error)
}

// A stockedHub has some of everything, and the names by which steps find it.
type stockedHub struct {
	*server
	*writer
	library                                 *library
	calendar                                string
	term, node, record, collection, subject string
}

// benchmarkWide times each kind of page, and what people do by forms, the API and commands.
func benchmarkWide(ctx context.Context, r *run) error {
	library, err := r.newLibrary(r.size(2000))
	if err != nil {
		return err
	}
	defer library.Close()
	hub, err := r.stockHub(ctx, library)
	if hub.server != nil {
		defer hub.stop()
	}
	if err != nil {
		return err
	}
	pages, err := hub.crawl(ctx, "/", "/admin", "/records/"+hub.record, "/search?q="+hub.subject)
	if err != nil {
		return err
	}
	steps := append(hub.formSteps(ctx), hub.apiSteps(ctx)...)
	for _, path := range pages {
		steps = append(steps, hub.step(shapeOf(path), "page", func() error { return hub.get(ctx, path, io.Discard) }))
	}
	var failures []error
	for _, step := range append(steps, r.commandSteps(ctx, hub)...) {
		if m, err := step.median(); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", step.work, err))
		} else {
			r.report.add(step.work, step.by, m, "")
		}
	}
	return errors.Join(failures...)
}

func (s step) median() (_ measurement, err error) {
	runs := make([]measurement, 3)
	for round := 0; round < len(runs) && err == nil; round++ {
		runs[round], err = s.do()
	}
	return quantile(runs, 0.5), err
}

// stockHub gives a hub 5,000 uploaded records, 1,000 articles, the library's catalogue and a calendar of 500 events.
func (r *run) stockHub(ctx context.Context, l *library) (hub stockedHub, err error) {
	hub = stockedHub{writer: newWriter(r.random), library: l, calendar: l.URL + "/events.ics"}
	calendar := hub.writeCalendar(r.size(500))
	l.routes.HandleFunc("/events.ics", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, calendar) })
	settings := fmt.Sprintf("private_origins: [%[1]q]\ncatalogs:\n  town: {oai: {url: \"%[1]s/oai\"}, public: true}\nimporters:\n  events: {format: ical, period: one, channels: {town: {name: Town}}, urls: [%[2]q]}\n", l.URL, hub.calendar)
	if err := os.WriteFile(l.config, []byte(settings), 0o600); err != nil {
		return hub, err
	}
	works, err := r.writeWorks("works.bib", bibTeXWork, r.size(5000))
	if err != nil {
		return hub, err
	}
	for _, source := range []string{"town", "events"} {
		if _, err := r.shelfwire(ctx, "run", source, "--config", l.config, "--data", filepath.Join(r.dir, "hub")); err != nil {
			return hub, err
		}
	}
	if hub.server, err = r.serve(ctx, "hub", "--config", l.config); err != nil {
		return hub, err
	}
	ticket, err := hub.upload(ctx, works)
	if err == nil {
		err = hub.awaitTicket(ctx, ticket)
	}
	if err == nil {
		hub.term, err = hub.fill(ctx, hub.writer, r.size(1000))
	}
	if err != nil {
		return hub, err
	}
	// A search waits for the index, whose making would be counted with the first steps.
	held, err := hub.ask(ctx, `{ nodes(first: 1, types: [NodeArticle]) { nodes { id } } indexed: nodes(search: "a") { totalCount }
		records(collection: "works", first: 1) { nodes { id title collection { id } } } all: records(search: "a") { totalCount } }`, nil)
	hub.node = held.Get("nodes.nodes.0.id").Str
	hub.record = held.Get("records.nodes.0.id").Str
	hub.collection = held.Get("records.nodes.0.collection.id").Str
	hub.subject, _, _ = strings.Cut(held.Get("records.nodes.0.title").Str, " ")
	hub.awaitIdle()
	return hub, err
}

func (w *writer) writeCalendar(events int) string {
	var text strings.Builder
	text.WriteString("BEGIN:VCALENDAR\r\nVERSION:2.0\r\n")
	for i := range events {
		start := time.Now().UTC().Add(time.Duration(w.random.IntN(24*90)) * time.Hour)
		fmt.Fprintf(&text, "BEGIN:VEVENT\r\nUID:%d@example.org\r\nDTSTART:%s\r\nDURATION:PT1H\r\nSUMMARY:%s\r\nLOCATION:Room %d\r\nDESCRIPTION:%s\r\nEND:VEVENT\r\n",
			i, start.Format("20060102T150000Z"), w.text(4), i%20, w.text(40))
	}
	return text.String() + "END:VCALENDAR\r\n"
}

// awaitIdle lets the server end what it does in the background, such as merging its index.
func (s *process) awaitIdle() {
	const pause, longest = 2 * time.Second, 2 * time.Minute
	for waited, used := time.Duration(0), pause; used > pause/50 && waited < longest; waited += pause {
		before := s.cpu()
		time.Sleep(pause)
		used = s.cpu() - before
	}
}

func (hub stockedHub) step(work, by string, do func() error) step {
	return step{work, by, func() (measurement, error) { return hub.measure(do) }}
}

func (hub stockedHub) formSteps(ctx context.Context) []step {
	form := func(work, path, field string, value func() string) step {
		return hub.step(work, "form", func() error { return hub.submit(ctx, path, field, value()) })
	}
	words := func() string { return hub.text(6) }
	return []step{
		form("retitle a record", "/records/"+hub.record+"/edit", "title", words),
		form("describe a collection", "/collections/"+hub.collection+"/edit", "description", words),
		form("retitle an article", "/admin/content/"+hub.node+"/edit", "title", words),
		form("paste a calendar's address", "/admin/sources", "address", func() string { return hub.calendar }),
		form("paste a repository's address", "/admin/sources", "address", func() string { return hub.library.URL + "/oai" }),
	}
}

func (hub stockedHub) apiSteps(ctx context.Context) []step {
	varied := func(work, query string, variables func() object) step {
		return hub.step(work, "API", func() error {
			_, err := hub.ask(ctx, query, variables())
			return err
		})
	}
	api := func(work, query string) step { return varied(work, query, func() object { return nil }) }
	retitled := func() object { return object{"id": hub.record, "bibjson": object{"title": hub.text(6)}} }
	draft := func() object {
		article := hub.article(hub.term)
		article["id"] = hub.node
		return object{"article": article}
	}
	return []step{
		api("50 typed records", `{ records(collection: "works") { nodes { title year authors { name } journal { name } identifiers { id } } } }`),
		api("50 citations", `{ records(collection: "town") { nodes { citation(style: APA) } } }`),
		api("a search with close matches", `{ records(search: "history of music", match: BEST) { totalCount nodes { title } } }`),
		api("completions", `{ completions(search: "his") { search } }`),
		api("a collection's duplicates", `{ duplicates(collection: "town", first: 10) { totalCount } }`),
		api("coming events", `{ nodes(types: [NodeEvent], eventFrom: "`+time.Now().UTC().Format(time.RFC3339)+`") { totalCount nodes { title } } }`),
		api("the use of terms", `{ termUsage { nodeCount } }`),
		varied("edit a record", `mutation($id: ID!, $bibjson: JSON!) { updateRecord(id: $id, bibjson: $bibjson) { id } }`, retitled),
		api("its history", `{ recordHistory(id: "`+hub.record+`") { kind changes { field before after } } }`),
		api("preview a change to all", `{ previewRecordsChange(input: {collection: "works", action: SET, field: "publisher", value: "Bulkpress"}) { changing } }`),
		varied("save a draft", `mutation($article: ArticleInput!) { saveDraft(input: {article: $article}) { id } }`, draft),
		api("read it", `{ draft(id: "`+hub.node+`") { node { title } } }`),
		api("recognise a calendar", `mutation { discoverSource(url: "`+hub.calendar+`") { kind } }`),
		api("preview it", `mutation { previewImporter(settings: {format: "ical", period: "one", channels: {town: {name: "Town"}}, urls: ["`+hub.calendar+`"]}) { items } }`),
		api("preview a catalogue", `mutation { previewCatalog(settings: {oai: {url: "`+hub.library.URL+`/oai"}}) { total } }`),
		api("a catalogue's state", `{ catalog(name: "town") { classes { count } runs { __typename } } }`),
		api("trace a record by its id", `{ catalog(name: "town") { explain(id: "`+mmsID(7)+`") { __typename } } }`),
		api("trace a title that is not there", `{ catalog(name: "town") { explain(id: "Nowhere to be found") { __typename } } }`),
		api("the dashboard's concerns", `{ concerns { count } }`),
		api("the audit trail", `{ auditTrail(text: "works") { nodes { __typename } } }`),
	}
}

func (r *run) commandSteps(ctx context.Context, hub stockedHub) (steps []step) {
	for _, line := range []string{
		"search history --facets", "search --nodes " + hub.words[0], "collection list", "collection duplicates town", "ticket list",
		"export works --to bibtex", "export town --to marcxml", "doctor", "backup -",
		"catalog list --config", "catalog why town " + mmsID(7) + " --config", "importer list --config",
	} {
		args := strings.Fields(line)
		if strings.HasSuffix(line, "--config") {
			args = append(args, hub.library.config)
		}
		steps = append(steps, step{strings.TrimSuffix(line, " --config"), "command", func() (measurement, error) {
			return r.timed(ctx, io.Discard, append(args, "--data", hub.dir)...)
		}})
	}
	return steps
}

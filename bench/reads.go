package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"
)

const (
	readConnections = 16
	articleFields   = `id revision title changed { timestamp } paragraphs { ... on ParagraphTextBody { body { value } } }`
	oneArticle      = `query($id: ID!) { node(id: $id) { ... on NodeArticle { ` + articleFields + ` } } }`
	pageOfArticles  = `query($after: String) { nodes(first: 50, after: $after) { nodes { ` + articleFields + ` } pageInfo { endCursor hasNextPage } } }`
)

// benchmarkReads takes the server's CPU time for one article and for a page of 50,
// beside PostGraphile's for rows of the same size and order. PostGraphile checks no
// credential, so it is compared with a visitor; a token's figures are given too.
func benchmarkReads(ctx context.Context, r *run) error {
	peer, err := runPostGraphile(ctx, r.peers)
	if err != nil {
		return err
	}
	settings := filepath.Join(r.dir, "shelfwire.yaml")
	if err := os.WriteFile(settings, []byte("rate_limits: {anonymous: 0}"), 0o600); err != nil {
		return err
	}
	hub, err := r.serve(ctx, "hub", "--config", settings)
	if err != nil {
		return err
	}
	defer hub.stop()
	w, articles := newWriter(r.random), make([]object, r.size(10_000))
	var ones, pages []object
	for i := range articles {
		body := object{"textBody": object{"body": object{"value": strings.Repeat("<p>"+w.text(42)+"</p>", 10)}}}
		published := object{"timestamp": 1_700_000_000 + 60*i, "timezone": "UTC"} // a minute apart, as the peer's are
		articles[i] = object{"id": uuid.NewString(), "title": w.text(6), "status": true, "publicationDate": published, "paragraphs": []object{body}}
		ones = append(ones, object{"id": articles[i]["id"]})
	}
	if err := hub.save(ctx, articles...); err != nil {
		return err
	}
	r.random.Shuffle(len(ones), func(i, j int) { ones[i], ones[j] = ones[j], ones[i] }) // the peer too is asked in no order
	// A search waits for the index, whose making would be counted with the first reads.
	if _, err := hub.ask(ctx, `{ nodes(search: "a") { totalCount } }`, nil); err != nil {
		return err
	}
	for after, more := "", true; more; {
		pages = append(pages, object{"after": after})
		page, err := hub.ask(ctx, pageOfArticles, object{"after": after})
		if err != nil {
			return err
		}
		after, more = page.Get("nodes.pageInfo.endCursor").Str, page.Get("nodes.pageInfo.hasNextPage").Bool()
	}
	visitor := *hub
	visitor.token = ""
	for _, work := range []struct {
		name, peerName, query string
		requests              []object
	}{{"one article", "one", oneArticle, ones}, {"a page of 50", "page50", pageOfArticles, slices.Repeat(pages, 5)}} {
		theirs := peer[work.peerName]
		for _, as := range []struct {
			name string
			*server
		}{{"shelfwire", &visitor}, {"shelfwire, with a token", hub}} {
			rounds := make([]measurement, 7)
			for i := range rounds {
				if rounds[i], err = as.readAll(ctx, work.query, work.requests); err != nil {
					return err
				}
			}
			ours, note := quantile(rounds, 0.5), ""
			if theirs.cpu > 0 {
				note = fmt.Sprintf("%.2f of PostGraphile's CPU", ours.cpu.Seconds()/theirs.cpu.Seconds())
			}
			r.report.add(work.name, as.name, ours, note)
		}
		if theirs.cpu > 0 {
			r.report.add(work.name, "PostGraphile", theirs, "its faster version, with PostgreSQL's CPU")
		}
	}
	return nil
}

// readAll sends each request once, and gives what one of them took.
func (s *server) readAll(ctx context.Context, query string, requests []object) (measurement, error) {
	const leastBytes = 2000
	group, ctx := errgroup.WithContext(ctx)
	began, before := time.Now(), s.cpu()
	for connection := range readConnections {
		group.Go(func() error {
			for i := connection; i < len(requests); i += readConnections {
				if answer, err := s.ask(ctx, query, requests[i]); err != nil || len(answer.Raw) < leastBytes {
					return cmp.Or(err, fmt.Errorf("an answer is too short: %s", answer.Raw))
				}
			}
			return nil
		})
	}
	err, count := group.Wait(), time.Duration(len(requests))
	return measurement{wall: time.Since(began) / count, cpu: (s.cpu() - before) / count, peakMB: s.peakMB()}, err
}

// runPostGraphile gives the cheapest of its versions for each query, or nothing if the script is not there.
func runPostGraphile(ctx context.Context, peers string) (map[string]measurement, error) {
	out, err := runPeer(ctx, peers, "postgraphile", "SECS=5")
	best := map[string]measurement{}
	for line := range strings.Lines(out) {
		var version, query string
		var rate, unused, milliseconds float64
		var megabytes int
		if _, err := fmt.Sscan(line, &version, &query, &rate, &unused, &unused, &unused, &unused, &milliseconds, &unused, &megabytes); err == nil {
			m := measurement{wall: time.Duration(float64(time.Second) / rate), cpu: time.Duration(milliseconds * float64(time.Millisecond)), peakMB: megabytes}
			if old, ok := best[query]; !ok || m.cpu < old.cpu {
				best[query] = m
			}
		}
	}
	if err == nil && out != "" && len(best) == 0 {
		err = fmt.Errorf("PostGraphile's script printed no figures:\n%s", out)
	}
	return best, err
}

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// benchmarkSites has 100 sites, each a process, follow one hub while it is edited and takes an upload.
func benchmarkSites(ctx context.Context, r *run) error {
	const nodes, edits = 500, 30
	hub, err := r.serve(ctx, "hub")
	if err != nil {
		return err
	}
	defer hub.stop()
	w := newWriter(r.random)
	term, err := hub.fill(ctx, w, nodes)
	if err != nil {
		return err
	}
	// The sites stand for other machines, and would otherwise leave the hub a hundredth of this one.
	r.niceness = 19
	defer func() { r.niceness = 0 }()
	sites := make([]*server, r.size(100))
	for i := range sites {
		if sites[i], err = r.serve(ctx, fmt.Sprint("site", i)); err != nil {
			return err
		}
		defer sites[i].stop()
		if err := r.pair(ctx, hub, sites[i].dir); err != nil {
			return err
		}
	}
	onEach := func(work func(i int, site *server) error) error {
		var group errgroup.Group
		for i, site := range sites {
			group.Go(func() error { return work(i, site) })
		}
		return group.Wait()
	}

	began, before := time.Now(), hub.cpu()
	if err := onEach(func(_ int, site *server) error { return site.take(ctx, term, nodes, true) }); err != nil {
		return err
	}
	r.report.add(fmt.Sprintf("%d sites take %d nodes at once", len(sites), nodes), "shelfwire hub",
		measurement{wall: time.Since(began), cpu: hub.cpu() - before, peakMB: hub.peakMB()}, "")

	var works strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&works, "@book{key%d, title = {%s}, author = {%s}, year = 2001}\n", i, w.text(8), w.text(2))
	}
	var lags []measurement
	ofSites := func() (total time.Duration) {
		for _, site := range sites {
			total += site.cpu()
		}
		return total
	}
	before, sitesBefore := hub.cpu(), ofSites()
	for edit := range edits {
		if edit == edits/3 {
			if _, err := hub.ask(ctx, `mutation($text: String) { upload(input: {collection: "papers", text: $text}) { id } }`, object{"text": works.String()}); err != nil {
				return err
			}
		}
		article, arrivals := w.article(term), make([]measurement, len(sites))
		began = time.Now()
		if err := hub.save(ctx, article); err != nil {
			return err
		}
		err := onEach(func(i int, site *server) error {
			seen, err := site.ask(ctx, `query($id: ID!) { changes(ids: [$id], wait: 60) { changes { id } } }`, object{"id": article["id"]})
			arrivals[i].wall = time.Since(began)
			if err == nil && seen.Get("changes.changes.#").Int() == 0 {
				err = errors.New("an edit did not reach a site")
			}
			return err
		})
		if err != nil {
			return err
		}
		lags = append(lags, arrivals...)
	}
	lag := quantile(lags, 0.5)
	lag.cpu, lag.peakMB = (hub.cpu()-before)/edits, hub.peakMB()
	r.report.add(fmt.Sprintf("an edit reaches %d sites", len(sites)), "shelfwire hub", lag, "all within "+duration(quantile(lags, 1).wall))
	r.report.add("for each edit", "one of the sites", measurement{cpu: (ofSites() - sitesBefore) / time.Duration(edits*len(sites))}, "")
	r.report.add("all of it", "one of the sites", measurement{cpu: sites[0].cpu(), peakMB: sites[0].peakMB()}, "")
	for _, site := range sites {
		if err := sameNodes(ctx, hub, site); err != nil {
			return err
		}
	}
	return nil
}

package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// benchmarkPages times the pages of a hub with 100,000 nodes, and of a site that browses it.
func benchmarkPages(ctx context.Context, r *run) error {
	hub, err := r.serve(ctx, "hub")
	if err != nil {
		return err
	}
	defer hub.stop()
	site, err := r.serve(ctx, "site")
	if err != nil {
		return err
	}
	defer site.stop()
	count := r.size(100_000)
	term, err := hub.fill(ctx, newWriter(r.random), count)
	if err != nil {
		return err
	}
	if err := r.pair(ctx, hub, site.dir); err != nil {
		return err
	}
	newest, err := hub.ask(ctx, `{ nodes(first: 1) { nodes { id url } } }`, nil)
	if err != nil {
		return err
	}
	id, path := newest.Get("nodes.nodes.0.id").Str, strings.TrimPrefix(newest.Get("nodes.nodes.0.url").Str, hub.url)
	for _, at := range []struct {
		*server
		paths []string
	}{
		{hub, []string{
			"/", "/articles", "/events", path, "/tags/news", "/topics", "/playground", "/admin", "/admin/content", "/admin/content?term=" + term,
			"/admin/content?state=draft", "/admin/content?q=zebrafish", "/admin/content/" + id + "/edit", "/admin/content/" + id + "/revisions",
			"/admin/terms", "/admin/pictures", "/admin/review", "/admin/settings/sites", "/admin/settings/queues", "/admin/settings/audit",
		}},
		{site, []string{"/admin/bnf/browse", "/admin/bnf/browse?term=" + term, "/admin/bnf/import/" + id, "/admin/bnf/subscriptions/create?uuid=" + term}},
	} {
		for _, path := range at.paths {
			m, err := at.timePage(ctx, path)
			if err != nil {
				return err
			}
			r.report.add(fmt.Sprintf("page with %d nodes", count), "shelfwire", m, fmt.Sprintf("%.50s", path))
		}
	}
	return r.timeBackup(ctx, hub, count)
}

// timePage gives the median of some requests for a page.
func (s *server) timePage(ctx context.Context, path string) (measurement, error) {
	runs := make([]measurement, 15)
	for i := range runs {
		var err error
		if runs[i], err = s.measure(func() error { return s.get(ctx, path, io.Discard) }); err != nil {
			return measurement{}, err
		}
	}
	return quantile(runs, 0.5), nil
}

// timeBackup backs a running server up, restores it, and counts the nodes that came through.
func (r *run) timeBackup(ctx context.Context, hub *server, count int) error {
	file := filepath.Join(r.dir, "backup.tar.gz")
	for _, args := range [][]string{{"backup", file, "--data", hub.dir}, {"restore", file, "--data", filepath.Join(r.dir, "restored")}} {
		m, err := r.timed(ctx, io.Discard, args...)
		if err != nil {
			return err
		}
		r.report.add(fmt.Sprintf("%s of %d nodes", args[0], count), "shelfwire", m, "")
	}
	restored, err := r.serve(ctx, "restored")
	if err != nil {
		return err
	}
	defer restored.stop()
	got, err := restored.ask(ctx, `{ nodes(first: 0) { totalCount } }`, nil)
	if err == nil && int(got.Get("nodes.totalCount").Int()) != count {
		err = fmt.Errorf("the restore has %s", got)
	}
	return err
}

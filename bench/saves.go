package main

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// saveEditors is how many save at once.
const saveEditors = 32

// benchmarkSaves has editors save one article at a time through the API, first as a new one and then
// changed: one editor alone, many at one process of a hub, and many at two processes.
func benchmarkSaves(ctx context.Context, r *run) error {
	first, err := r.serve(ctx, "hub")
	if err != nil {
		return err
	}
	defer first.stop()
	w := newWriter(r.random)
	term, err := first.fill(ctx, w, r.size(1000))
	if err != nil {
		return err
	}
	if err := r.saveTwice(ctx, w, term, r.size(200), 1, first); err != nil {
		return err
	}
	if err := r.saveTwice(ctx, w, term, r.size(3000), saveEditors, first); err != nil {
		return err
	}
	second, err := r.serve(ctx, "hub")
	if err != nil {
		return err
	}
	defer second.stop()
	return r.saveTwice(ctx, w, term, r.size(3000), saveEditors, first, second)
}

// saveTwice reports the saving of count new articles, and of a change to each.
func (r *run) saveTwice(ctx context.Context, w *writer, term string, count, editors int, hubs ...*server) error {
	articles := make([]object, count)
	for revision, kind := range []string{"new", "changed"} {
		for i, old := range articles {
			articles[i] = w.article(term)
			articles[i]["baseRevision"] = revision
			if old != nil {
				articles[i]["id"] = old["id"]
			}
		}
		began, before := time.Now(), cpuOf(hubs)
		saves, err := saveEach(ctx, articles, editors, hubs)
		if err != nil {
			return err
		}
		rate := float64(count) / time.Since(began).Seconds()
		median := measurement{wall: quantile(saves, 0.5).wall, cpu: (cpuOf(hubs) - before) / time.Duration(count), peakMB: hubs[0].peakMB()}
		r.report.add(fmt.Sprintf("a %s article, %d at once", kind, editors), fmt.Sprintf("shelfwire serve × %d", len(hubs)), median,
			fmt.Sprintf("%.0f a second; 99%% within %s", rate, duration(quantile(saves, 0.99).wall)))
	}
	return nil
}

// saveEach shares the articles among editors, and those among hubs. It gives the time of each save.
func saveEach(ctx context.Context, articles []object, editors int, hubs []*server) ([]measurement, error) {
	const save = `mutation($article: ArticleInput!) { saveNodes(input: [{article: $article}]) { id revision } }`
	saves := make([]measurement, len(articles))
	group, ctx := errgroup.WithContext(ctx)
	for editor := range editors {
		group.Go(func() error {
			for i := editor; i < len(articles); i += editors {
				began := time.Now()
				answer, err := hubs[editor%len(hubs)].ask(ctx, save, object{"article": articles[i]})
				if err != nil {
					return err
				}
				saves[i].wall = time.Since(began)
				if saved := answer.Get("saveNodes.0"); saved.Get("id").Str != articles[i]["id"] || int(saved.Get("revision").Int())-1 != articles[i]["baseRevision"] {
					return fmt.Errorf("the save of %s gave %s", articles[i]["id"], saved.Raw)
				}
			}
			return nil
		})
	}
	return saves, group.Wait()
}

func cpuOf(servers []*server) (total time.Duration) {
	for _, s := range servers {
		total += s.cpu()
	}
	return total
}

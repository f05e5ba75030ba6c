package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// benchmarkCollection takes a collection through its life by command, with a site that follows it.
func benchmarkCollection(ctx context.Context, r *run) error {
	count := r.size(100_000)
	works, err := r.writeWorks("works.bib", bibTeXWork, count)
	if err != nil {
		return err
	}
	others, err := r.writeWorks("others.bib", bibTeXWork, 1)
	if err != nil {
		return err
	}
	hub, err := r.serve(ctx, "hub")
	if err != nil {
		return err
	}
	defer hub.stop()
	site := filepath.Join(r.dir, "site")
	if err := r.pair(ctx, hub, site); err != nil {
		return err
	}
	var ticket string
	for _, step := range []struct {
		// In a command, TICKET is the last one. Its output must hold want. Without a name it is not reported.
		name, dir, command, want string
	}{
		{"import", hub.dir, "import --public --collection works " + works, " N added"},
		{"the same file again", hub.dir, "import --collection works " + works, " N unchanged"},
		{"", site, "subscription create --collection works", ""},
		{"a site takes it", site, "sync", ""},
		{"", site, "collection list", " N "},
		{"list its duplicates", hub.dir, "collection duplicates works", ""},
		{"reindex", hub.dir, "reindex", ""},
		{"replace it with one record", hub.dir, "import --replace --collection works " + others, " N removed"},
		{"undo that", hub.dir, "ticket undo TICKET", "undone"},
		{"", hub.dir, "collection list", " N "},
		{"delete it", hub.dir, "collection delete works", ""},
	} {
		var out strings.Builder
		m, err := r.timed(ctx, &out, append(strings.Fields(strings.Replace(step.command, "TICKET", ticket, 1)), "--data", step.dir)...)
		if err != nil {
			return err
		}
		if want := strings.Replace(step.want, "N", strconv.Itoa(count), 1); !strings.Contains(out.String(), want) {
			return fmt.Errorf("%s: want %q, got %.500s", step.command, want, &out)
		}
		if rest, ok := strings.CutPrefix(out.String(), "ticket "); ok {
			ticket, _, _ = strings.Cut(rest, " ")
		}
		if step.name != "" {
			r.report.add(fmt.Sprintf("%s, %d records", step.name, count), "shelfwire "+strings.Fields(step.command)[0], m, rate(count, m))
		}
	}
	return nil
}

package main

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"
)

// A pageSearcher asks for a page of the server in place of GraphQL, and knows no count.
type pageSearcher struct {
	*server
	path string
}

func (s pageSearcher) search(ctx context.Context, text string) (gjson.Result, error) {
	return gjson.Result{}, s.get(ctx, s.path+"?q="+url.QueryEscape(text), io.Discard)
}

// benchmarkSearch searches a million records.
func benchmarkSearch(ctx context.Context, r *run) error {
	l, count := newLanguage(r.random), r.size(1_000_000)
	path, _, err := r.writePapers(l, count, false)
	if err != nil {
		return err
	}
	m, err := r.timed(ctx, nil, "import", path, "--collection", "Papers", "--data", filepath.Join(r.dir, "search"))
	if err != nil {
		return err
	}
	r.report.add(fmt.Sprintf("load %d records until searchable", count), "shelfwire import", m, rate(count, m))
	if err := r.timeFirstSearch(ctx, l, "before any merge"); err != nil {
		return err
	}
	if err := r.timeMergedSearches(ctx, l); err != nil {
		return err
	}
	if err := r.timeFirstSearch(ctx, l, "once merged"); err != nil {
		return err
	}
	return r.timeLastPage(ctx, count)
}

func (r *run) timeFirstSearch(ctx context.Context, l *language, when string) error {
	s, err := r.serve(ctx, "search")
	if err != nil {
		return err
	}
	defer s.stop()
	first, err := timeSearches(ctx, s, []string{l.pick(500, 1000)})
	if err != nil {
		return err
	}
	r.report.add("  start to ready, "+when, "shelfwire serve", s.start, "")
	r.report.add("  the first search after that", "", first.median(), first.note())
	return nil
}

// awaitMerges returns once the server has left its index of records alone for a while.
func (s *server) awaitMerges(ctx context.Context) error {
	const quiet = 10 * time.Second
	for begun := time.Now(); ctx.Err() == nil; time.Sleep(time.Second) {
		manifest, err := os.Stat(filepath.Join(s.dir, "search", "records", "manifest"))
		if err != nil || min(time.Since(begun), time.Since(manifest.ModTime())) > quiet {
			return err
		}
	}
	return ctx.Err()
}

func (r *run) timeMergedSearches(ctx context.Context, l *language) error {
	s, err := r.serve(ctx, "search")
	if err != nil {
		return err
	}
	defer s.stop()
	merging, err := s.measure(func() error { return s.awaitMerges(ctx) })
	if err != nil {
		return err
	}
	r.report.add("  merging the index", "", merging, "")
	page := pageSearcher{s, "/search"}
	for _, kind := range []struct {
		name string
		searcher
		texts []string
	}{
		{"two words", s, texts(100, l.twoWords)},
		{"the commonest word", s, texts(10, func() string { return l.words[0] })},
		{"a phrase of two of the 10 commonest", s, texts(20, func() string { return `"` + l.pick(0, 10) + " " + l.pick(0, 10) + `"` })},
		{"a three-letter prefix", s, texts(20, func() string { return l.pick(0, 1000)[:3] + "*" })},
		{"no words", s, texts(10, func() string { return "*" })},
		{"the page for no words", page, texts(5, func() string { return "" })},
		{"the page for two words", page, texts(50, l.twoWords)},
		{"the page for two words with a typo", page, texts(20, func() string { return l.twoWords() + "x" })},
		{"the page for a pasted abstract", page, texts(5, func() string { return l.text(200) })},
		{"completions of three letters", pageSearcher{s, "/search/completions"}, texts(20, func() string { return l.pick(0, 1000)[:3] })},
	} {
		found, err := timeSearches(ctx, kind.searcher, kind.texts)
		if err != nil {
			return err
		}
		r.report.add("  "+kind.name, "", found.median(), found.note())
	}
	return nil
}

// timeLastPage gives a server of its own that one search, so that the peak of its memory tells what that takes.
func (r *run) timeLastPage(ctx context.Context, count int) error {
	s, err := r.serve(ctx, "search")
	if err != nil {
		return err
	}
	defer s.stop()
	if _, err := s.search(ctx, "nothing"); err != nil {
		return err
	}
	before := s.peakMB()
	m, err := s.measure(func() error {
		_, err := s.ask(ctx, `query($skip: Int) { records(order: TITLE, skip: $skip, first: 20) { nodes { title } } }`, object{"skip": max(0, count-20)})
		return err
	})
	r.report.add("  the last page by title", "", m, fmt.Sprintf("%d MB more than before", m.peakMB-before))
	return err
}

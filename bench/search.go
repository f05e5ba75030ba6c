package main

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

const searchQuery = `query($text: String) { records(search: $text, first: 10) {
	totalCount nodes { id title } facets(fields: [TYPE, YEAR, SUBJECT]) { values { value count } } } }`

func (s *server) search(ctx context.Context, text string) (gjson.Result, error) {
	answer, err := s.ask(ctx, searchQuery, object{"text": text})
	return answer.Get("records.totalCount"), err
}

func (s *solr) search(ctx context.Context, text string) (gjson.Result, error) {
	answer, err := s.post(ctx, "/papers/select", formType, []byte(url.Values{
		"q": {text}, "defType": {"edismax"}, "q.op": {"AND"}, "qf": {"title_t^8 author_txt^7 keyword_txt^3 journal_t^2 abstract_t"},
		"rows": {"10"}, "fl": {"id,title_t"}, "facet": {"true"}, "facet.field": {"type_s", "year_s", "keyword_ss"},
		"facet.limit": {"10"}, "f.year_s.facet.limit": {"-1"}, "facet.mincount": {"1"},
	}.Encode()))
	return answer.Get("response.numFound"), err
}

type searcher interface {
	search(ctx context.Context, text string) (count gjson.Result, err error)
	measure(work func() error) (measurement, error)
}

// searches are the times and the hits of some searches, and the mean of the server's CPU time.
type searches struct {
	times []measurement
	hits  []int64
	total measurement
}

func timeSearches(ctx context.Context, s searcher, texts []string) (done searches, err error) {
	done.total, err = s.measure(func() error {
		for _, text := range texts {
			began := time.Now()
			count, err := s.search(ctx, text)
			if err != nil {
				return err
			}
			done.times, done.hits = append(done.times, measurement{wall: time.Since(began)}), append(done.hits, count.Int())
		}
		return nil
	})
	return done, err
}

func (s searches) median() measurement {
	return measurement{wall: quantile(s.times, 0.5).wall, cpu: s.total.cpu / time.Duration(len(s.times)), peakMB: s.total.peakMB}
}

func (s searches) note() string {
	return fmt.Sprintf("95%% within %s; median of %d hits", duration(quantile(s.times, 0.95).wall), slices.Sorted(slices.Values(s.hits))[len(s.hits)/2])
}

func texts(count int, text func() string) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = text()
	}
	return all
}

func rate(count int, m measurement) string {
	return fmt.Sprintf("%.0f records/s", float64(count)/m.wall.Seconds())
}

// loadPapers uploads a file, and waits until its ticket is done.
func (s *server) loadPapers(ctx context.Context, path string) (measurement, error) {
	return s.measure(func() error {
		id, err := s.upload(ctx, path)
		for answer := (gjson.Result{}); err == nil && !answer.Get("ticket.finished").Bool(); time.Sleep(20 * time.Millisecond) {
			answer, err = s.ask(ctx, `query($id: ID!) { ticket(id: $id) { finished failure } }`, object{"id": id})
			if answer.Get("ticket.failure").Str != "" {
				return fmt.Errorf("the ticket failed: %s", answer)
			}
		}
		return err
	})
}

// benchmarkSolr loads the same records into both programs, one after the other, and sends
// both the same searches. Solr is warmed by a load that is not timed, and both by other searches.
func benchmarkSolr(ctx context.Context, r *run) error {
	l, count := newLanguage(r.random), r.size(100_000)
	path, batches, err := r.writePapers(l, count, true)
	if err != nil {
		return err
	}
	twoWords := func() string { return l.pick(0, 100) + " " + l.pick(50, 1000) }
	warming, timed := texts(r.size(3000), twoWords), texts(r.size(1000), twoWords)
	compare := func(name string, s searcher, load func() (measurement, error)) (loaded measurement, found searches, err error) {
		if loaded, err = load(); err == nil {
			_, err = timeSearches(ctx, s, warming)
		}
		if err == nil {
			found, err = timeSearches(ctx, s, timed)
		}
		if err == nil {
			r.report.add(fmt.Sprintf("load %d records until searchable", count), name, loaded, rate(count, loaded))
			r.report.add("  two words, three facets", name, found.median(), found.note())
		}
		return loaded, found, err
	}

	ours, err := r.serve(ctx, "search")
	if err != nil {
		return err
	}
	ourLoad, ourSearches, err := compare("shelfwire", ours, func() (measurement, error) { return ours.loadPapers(ctx, path) })
	ours.stop()
	if err != nil {
		return err
	}
	theirs, err := r.startSolr(ctx)
	if err != nil {
		return err
	}
	defer theirs.stop()
	theirLoad, theirSearches, err := compare("Solr", theirs, func() (measurement, error) {
		if _, err := theirs.load(ctx, "warming", batches[:len(batches)/5]); err != nil {
			return measurement{}, err
		}
		return theirs.load(ctx, "papers", batches)
	})
	if err != nil {
		return err
	}
	if !slices.Equal(ourSearches.hits, theirSearches.hits) {
		return fmt.Errorf("the programs found different numbers of records: %v and %v", ourSearches.hits, theirSearches.hits)
	}
	a, b := ourSearches.median(), theirSearches.median()
	r.report.add("shelfwire against Solr", "", measurement{}, fmt.Sprintf("%.2f of its rate of loading, %.2f of its time for a search, %.2f of its memory",
		theirLoad.wall.Seconds()/ourLoad.wall.Seconds(), a.wall.Seconds()/b.wall.Seconds(), float64(a.peakMB)/float64(b.peakMB)))
	return nil
}

// benchmarkSearch searches a million records, on a server that has just started.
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
	s, err := r.serve(ctx, "search")
	if err != nil {
		return err
	}
	defer s.stop()
	r.report.add("  start to ready", "shelfwire serve", s.start, "")
	for _, kind := range []struct {
		name  string
		texts []string
	}{
		{"the first search after that", []string{l.pick(500, 1000)}},
		{"two words", texts(100, func() string { return l.pick(0, 100) + " " + l.pick(50, 1000) })},
		{"one of the 10 commonest words", l.words[:10]},
		{"a phrase of two of them", texts(20, func() string { return `"` + l.pick(0, 10) + " " + l.pick(0, 10) + `"` })},
		{"a three-letter prefix", texts(20, func() string { return l.pick(0, 1000)[:3] + "*" })},
		{"no words", texts(10, func() string { return "*" })},
	} {
		found, err := timeSearches(ctx, s, kind.texts)
		if err != nil {
			return err
		}
		r.report.add("  "+kind.name, "", found.median(), found.note())
	}
	return nil
}

package main

import (
	"context"
	"fmt"
	"net/url"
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
		"q": {text}, "defType": {"edismax"}, "q.op": {"AND"}, "qf": {"title" + s.suffix + "^5 author_txt^5 keyword_txt^2 journal_t^1.5 abstract" + s.suffix},
		"rows": {"10"}, "fl": {"id,title" + s.suffix}, "facet": {"true"}, "facet.field": {"type_s", "year_s", "keyword_ss"},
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
	note := "95% within " + duration(quantile(s.times, 0.95).wall)
	if hits := slices.Sorted(slices.Values(s.hits))[len(s.hits)/2]; hits > 0 {
		note += fmt.Sprintf("; median of %d hits", hits)
	}
	return note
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

func benchmarkSolr(ctx context.Context, r *run) error {
	return r.besideSolr(ctx, newLanguage(r.random))
}

func benchmarkEnglish(ctx context.Context, r *run) error {
	l, err := r.newEnglish()
	if err != nil {
		return err
	}
	return r.besideSolr(ctx, l)
}

// besideSolr loads the same records into both programs, one after the other, and sends
// both the same searches. Solr is warmed by a load that is not timed, and both by other searches.
func (r *run) besideSolr(ctx context.Context, l literature) error {
	count := r.size(100_000)
	path, batches, err := r.writePapers(l, count, true)
	if err != nil {
		return err
	}
	warming, timed := texts(r.size(3000), l.twoWords), texts(r.size(1000), l.twoWords)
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
	theirs.suffix = l.solrSuffix()
	theirLoad, theirSearches, err := compare("Solr", theirs, func() (measurement, error) {
		if _, err := theirs.load(ctx, "warming", batches[:len(batches)/5]); err != nil {
			return measurement{}, err
		}
		return theirs.load(ctx, "papers", batches)
	})
	if err != nil {
		return err
	}
	alike := countAlike(ourSearches.hits, theirSearches.hits)
	if 10*alike < 8*len(timed) {
		return fmt.Errorf("the programs found different numbers of records: %v and %v", ourSearches.hits, theirSearches.hits)
	}
	a, b := ourSearches.median(), theirSearches.median()
	r.report.add("shelfwire against Solr", "", measurement{}, fmt.Sprintf("loading %.2f times as fast, %.2f by CPU; a search %.2f, %.2f by CPU; %.2f of its memory; %d of %d counts agree",
		ratio(theirLoad.wall, ourLoad.wall), ratio(theirLoad.cpu, ourLoad.cpu), ratio(b.wall, a.wall), ratio(b.cpu, a.cpu), float64(a.peakMB)/float64(b.peakMB), alike, len(timed)))
	return nil
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

// countAlike allows a twentieth, since the two programs' stemmers differ a little.
func countAlike(ours, theirs []int64) (alike int) {
	for i, hits := range ours {
		if 20*max(hits-theirs[i], theirs[i]-hits) <= hits {
			alike++
		}
	}
	return alike
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/marc"

	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
)

const item = `<datafield tag="940" ind1=" " ind2=" "><subfield code="b">PERKN</subfield><subfield code="c">PK</subfield></datafield>`

var firstField = regexp.MustCompile(`(?s)^(.*?)(<controlfield|<datafield)`)

// A library is a stand-in for Alma that has the records on which Argot is compared, again and again under new ids.
type library struct {
	*httptest.Server
	routes   *http.ServeMux
	models   []string
	count    int
	requests atomic.Int64
	// config has the catalogues plain, folder (which publishes to one) and whole (which looks up availability too).
	config string
}

func mmsID(n int) string { return fmt.Sprintf("99%09d8501", n) }

func withID(id, model string) string { return strings.Replace(model, "MMS-ID", id, 1) }

// newLibrary starts one. The caller closes it.
func (r *run) newLibrary(count int) (*library, error) {
	goldens, err := r.goldens()
	if err != nil {
		return nil, err
	}
	profile, err := filepath.Abs(filepath.Join(r.corpus, "argot", "duke"))
	if err != nil {
		return nil, err
	}
	l := &library{count: count, config: filepath.Join(r.dir, "shelfwire.yaml")}
	for _, golden := range goldens {
		// The first 001 counts. Each record gets an item, so that all are kept and looked up.
		record := firstField.ReplaceAllString(string(golden), `${1}<controlfield tag="001">MMS-ID</controlfield>${2}`)
		l.models = append(l.models, strings.Replace(record, "</record>", item+"</record>", 1))
	}
	alma := &standin.Repository{PageSize: 500, Expand: withID}
	for i := range count {
		alma.Put(mmsID(i), l.models[i%len(l.models)], time.Now().Add(-time.Hour))
	}
	l.routes = http.NewServeMux()
	l.routes.Handle("/oai", alma)
	l.routes.Handle("/almaws/", &standin.Shelves{})
	l.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		l.requests.Add(1)
		l.routes.ServeHTTP(w, req)
	}))
	settings := fmt.Sprintf(`catalogs:
  plain: {oai: {url: "%[1]s/oai"}, profile: %[2]q}
  folder: {oai: {url: "%[1]s/oai"}, profile: %[2]q, publish: [dir: {path: folder/out}]}
  whole: {oai: {url: "%[1]s/oai"}, profile: %[2]q, availability: {alma: {url: %[1]q, api_key: %[3]s}, pace: 0s}, publish: [dir: {path: whole/out}]}
`, l.URL, profile, standin.Key)
	if err := os.WriteFile(l.config, []byte(settings), 0o600); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// runCatalog runs one of a library's catalogues, whose report must have a text.
func (r *run) runCatalog(ctx context.Context, l *library, name, want string) (measurement, error) {
	var out strings.Builder
	l.requests.Store(0)
	m, err := r.timed(ctx, &out, "run", name, "--config", l.config, "--data", filepath.Join(r.dir, name))
	fmt.Fprint(os.Stderr, &out)
	if err == nil && !strings.Contains(out.String(), want) {
		err = fmt.Errorf("want %s, got %s", want, &out)
	}
	return m, err
}

// timeYAZ gives the median for a library's records, from a file to JSON.
func (r *run) timeYAZ(ctx context.Context, l *library) (measurement, error) {
	path, err := r.writeFile("library.xml", func(out io.Writer) {
		_, _ = io.WriteString(out, marc.XMLStart)
		for i := range l.count {
			_, _ = io.WriteString(out, withID(mmsID(i), l.models[i%len(l.models)]))
		}
		_, _ = io.WriteString(out, marc.XMLEnd)
	})
	if err != nil {
		return measurement{}, err
	}
	defer os.Remove(path)
	runs, command := make([]measurement, convertRuns), yaz("marcxml", path).command
	for i := range runs {
		if runs[i], err = timed(ctx, nil, command[0], command[1:]...); err != nil {
			return measurement{}, err
		}
	}
	return quantile(runs, 0.5), nil
}

// benchmarkCatalog times a harvest until it is searchable, beside YAZ on the same records, and then what
// a folder as target adds to that, and availability too.
func benchmarkCatalog(ctx context.Context, r *run) error {
	count := r.size(100_000)
	l, err := r.newLibrary(count)
	if err != nil {
		return err
	}
	defer l.Close()
	peer, err := r.timeYAZ(ctx, l)
	if err != nil {
		return err
	}
	var plain measurement
	for _, round := range []struct{ name, work, verb string }{
		{"plain", fmt.Sprintf("%d records from harvest to searchable", count), "added"},
		{"folder", "  and published to a folder", "sent"},
		{"whole", "  and with availability", "sent"},
	} {
		m, err := r.runCatalog(ctx, l, round.name, fmt.Sprintf(" %d %s", count, round.verb))
		if err != nil {
			return err
		}
		note := fmt.Sprintf("%.0f a second; %.1f of YAZ's CPU time", float64(count)/m.wall.Seconds(), m.cpu.Seconds()/peer.cpu.Seconds())
		if round.name == "plain" {
			plain = m
		} else {
			note += fmt.Sprintf("; adds %.1f s, and %.1f s of CPU", (m.wall - plain.wall).Seconds(), (m.cpu - plain.cpu).Seconds())
		}
		r.report.add(round.work, "shelfwire run", m, note)
	}
	m, err := r.runCatalog(ctx, l, "whole", "nothing to do")
	r.report.add("  a run with nothing new", "shelfwire run", m, fmt.Sprintf("%d requests", l.requests.Load()))
	r.report.add("the same records from a file to JSON", "yaz-marcdump", peer, "")
	return err
}

// benchmarkCatalogMillion compares a catalogue of a million with one of 100,000. It needs 20 GB of disk.
func benchmarkCatalogMillion(ctx context.Context, r *run) error {
	var small measurement
	for i, count := range []int{r.size(100_000), r.size(1_000_000)} {
		l, err := r.newLibrary(count)
		if err != nil {
			return err
		}
		m, err := r.runCatalog(ctx, l, "plain", fmt.Sprintf(" %d added", count))
		l.Close()
		r.dropDatabases()
		if err := cmp.Or(err, os.RemoveAll(filepath.Join(r.dir, "plain"))); err != nil {
			return err
		}
		note := fmt.Sprintf("%.0f a second", float64(count)/m.wall.Seconds())
		if i == 0 {
			small = m
		} else {
			note += fmt.Sprintf("; %.1f of the wall time, %.1f of the CPU time", m.wall.Seconds()/small.wall.Seconds(), m.cpu.Seconds()/small.cpu.Seconds())
		}
		r.report.add(fmt.Sprintf("%d records from harvest to searchable", count), "shelfwire run", m, note)
	}
	return nil
}

package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
)

const item = `<datafield tag="940" ind1=" " ind2=" "><subfield code="b">PERKN</subfield><subfield code="c">PK</subfield></datafield>`

var firstField = regexp.MustCompile(`(?s)^(.*?)(<controlfield|<datafield)`)

// benchmarkCatalog harvests the records on which Argot is compared, under new ids from a stand-in for Alma, first into
// the search index alone, and then with availability and a folder as target too.
func benchmarkCatalog(ctx context.Context, r *run) error {
	goldens, err := r.goldens()
	if err != nil {
		return err
	}
	var models []string
	for _, golden := range goldens {
		// The first 001 counts. Each record gets an item, so that all are kept and looked up.
		record := firstField.ReplaceAllString(string(golden), `${1}<controlfield tag="001">MMS-ID</controlfield>${2}`)
		models = append(models, strings.Replace(record, "</record>", item+"</record>", 1))
	}
	alma, count, size := &standin.Repository{PageSize: 500}, r.size(100_000), 0
	for i := range count {
		id := fmt.Sprintf("99%09d8501", i)
		record := strings.ReplaceAll(models[i%len(models)], "MMS-ID", id)
		alma.Put(id, record, time.Now().Add(-time.Hour))
		size += len(record)
	}
	var requests atomic.Int64
	routes := http.NewServeMux()
	routes.Handle("/oai", alma)
	routes.Handle("/almaws/", &standin.Shelves{})
	source := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		requests.Add(1)
		routes.ServeHTTP(w, req)
	}))
	defer source.Close()

	profile, err := filepath.Abs(filepath.Join(r.corpus, "argot", "duke"))
	if err != nil {
		return err
	}
	config := filepath.Join(r.dir, "shelfwire.yaml")
	settings := fmt.Sprintf(`catalogs:
  plain: {oai: {url: "%[1]s/oai"}, profile: %[2]q}
  whole: {oai: {url: "%[1]s/oai"}, profile: %[2]q, availability: {alma: {url: %[1]q, api_key: %[3]s}, pace: 0s}, publish: [dir: {path: out}]}
`, source.URL, profile, standin.Key)
	if err := os.WriteFile(config, []byte(settings), 0o600); err != nil {
		return err
	}
	for _, round := range []struct {
		name, work, want string
		records          int
	}{
		{"plain", fmt.Sprintf("%d records (%d MB) from harvest to searchable", count, size>>20), fmt.Sprintf(" %d added", count), count},
		{"whole", "  with availability, and published to a folder", fmt.Sprintf(" %d sent", count), count},
		{"whole", "  a run with nothing new", "nothing to do", 0},
	} {
		var out strings.Builder
		requests.Store(0)
		m, err := r.timed(ctx, &out, "run", round.name, "--config", config, "--data", filepath.Join(r.dir, round.name))
		if err != nil {
			return err
		}
		fmt.Fprint(os.Stderr, &out)
		if !strings.Contains(out.String(), round.want) {
			return fmt.Errorf("want %s, got %s", round.want, &out)
		}
		note := fmt.Sprintf("%d requests", requests.Load())
		if round.records > 0 {
			note = fmt.Sprintf("%.0f a second; %s", float64(round.records)/m.wall.Seconds(), note)
		}
		r.report.add(round.work, "shelfwire run", m, note)
	}
	return nil
}

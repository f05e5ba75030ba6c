// Command bench times shelfwire beside its peers, on loopback, and checks the results.
//
//	go run ./bench [-seed N] [-scale N] [-postgres] all | NAME...
//	go run ./bench chart
//
// It runs from the repository's root, on Linux. docs/benchmarks.md has the figures,
// and chart redraws that page's chart from its first table.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// benchmarks holds each benchmark under its name.
var benchmarks = map[string]func(context.Context, *run) error{
	"reads":           benchmarkReads,
	"listeners":       benchmarkListeners,
	"pages":           benchmarkPages,
	"saves":           benchmarkSaves,
	"sites":           benchmarkSites,
	"sync":            benchmarkSync,
	"bibutils":        benchmarkBibutils,
	"mods":            benchmarkMODS,
	"xlsx":            benchmarkWorkbook,
	"marc":            benchmarkMARC,
	"argot":           benchmarkArgot,
	"importers":       benchmarkImporters,
	"export":          benchmarkExport,
	"oai":             benchmarkOAI,
	"solr":            benchmarkSolr,
	"english":         benchmarkEnglish,
	"search":          benchmarkSearch,
	"catalog":         benchmarkCatalog,
	"catalog-million": benchmarkCatalogMillion,
	"import":          benchmarkImport,
	"collection":      benchmarkCollection,
	"bulk":            benchmarkBulk,
	"wide":            benchmarkWide,
}

// A run is what a benchmark works with.
type run struct {
	// binary is shelfwire, and dir a folder that is removed afterwards.
	binary, dir string
	// peers is the folder with the scripts that start and time some peers.
	peers string
	// corpus is the folder of public test files.
	corpus string
	// solr is where conda-forge's apache-solr is installed.
	solr     string
	solrPort int
	random   *rand.Rand
	// scale multiplies the size of each input.
	scale float64
	// databases has the PostgreSQL database of each data folder. It is nil for SQLite.
	databases map[string]database
	// niceness is that of the next server.
	niceness int
	report   report
}

// size scales a benchmark's usual size.
func (r *run) size(usual int) int { return max(1, int(float64(usual)*r.scale)) }

func main() {
	log.SetFlags(0)
	http.DefaultTransport.(*http.Transport).MaxIdleConnsPerHost = max(readConnections, saveEditors)
	http.DefaultTransport.(*http.Transport).MaxIdleConns = 0
	http.DefaultTransport.(*http.Transport).DisableCompression = true // as with the peers
	r := &run{}
	seed := flag.Uint64("seed", 1, "seeds the generated data")
	flag.Float64Var(&r.scale, "scale", 1, "multiplies the size of each input")
	flag.StringVar(&r.binary, "program", "", "the `file` of a shelfwire to time, in place of one built from this tree")
	flag.StringVar(&r.peers, "peers", "../shared/checks/peers", "the `folder` with the peers' scripts")
	flag.StringVar(&r.corpus, "corpus", "../shared/corpus", "the `folder` of public test files")
	flag.StringVar(&r.solr, "solr", os.ExpandEnv("$HOME/.cache/shelfwire-ci/apache-solr"), "the `folder` with conda-forge's apache-solr")
	flag.IntVar(&r.solrPort, "solr-port", 31417, "Solr's `port`; it also takes those 1000 above and below")
	postgres := flag.Bool("postgres", false, "keep shelfwire's data on the PostgreSQL server that SHELFWIRE_TEST_POSTGRES names")
	flag.Parse()
	if *postgres {
		r.databases = map[string]database{}
	}
	every, names := slices.Sorted(maps.Keys(benchmarks)), flag.Args()
	if slices.Equal(names, []string{"chart"}) {
		if err := writeChart(); err != nil {
			log.Fatal(err)
		}
		return
	}
	if slices.Equal(names, []string{"all"}) {
		names = slices.DeleteFunc(slices.Clone(every), func(name string) bool { return name == "catalog-million" }) // for its disk
	}
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return benchmarks[name] == nil }) {
		log.Fatalf("give chart, all, or one or more of: %s", strings.Join(every, ", "))
	}
	if err := r.all(names, *seed); err != nil {
		log.Fatal(err)
	}
}

func (r *run) all(names []string, seed uint64) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, 6*time.Hour)
	defer cancel()

	root, err := os.MkdirTemp("", "shelfwire-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	if r.binary == "" {
		r.binary = filepath.Join(root, "shelfwire")
		if out, err := exec.CommandContext(ctx, "go", "build", "-o", r.binary, "./cmd/shelfwire").CombinedOutput(); err != nil {
			return fmt.Errorf("build: %w\n%s", err, out)
		}
	}
	// The program must be read from disk, as an installed one is. Linux would otherwise map it
	// in the large pieces in which it was written, and count all of them as its memory.
	if _, err := timed(ctx, nil, "dd", "of="+r.binary, "oflag=nocache", "conv=notrunc,fdatasync", "count=0"); err != nil {
		return err
	}
	for _, name := range names {
		if r.dir, err = os.MkdirTemp(root, name+"-"); err != nil {
			return err
		}
		r.random, r.report = rand.New(rand.NewPCG(seed, 0)), report{}
		err := benchmarks[name](ctx, r)
		r.dropDatabases()
		if err := cmp.Or(err, os.RemoveAll(r.dir), r.report.write(os.Stdout, name)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

package main

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A pipeline is a catalogue with every step, in a folder of its own.
type pipeline struct {
	*testing.T
	dir  string
	alma standin.Repository
	trln standin.TRLN
	// victim is killed once a request that holds fatal has been answered.
	mu     sync.Mutex
	victim *os.Process
	fatal  string
}

func newPipeline(t *testing.T, books int) *pipeline {
	p := &pipeline{T: t, dir: t.TempDir()}
	var links []string
	shelves, routes := &standin.Shelves{}, http.NewServeMux()
	for n := range books {
		id := fmt.Sprintf("99%06d", n)
		p.alma.Put(id, standin.Book(id, fmt.Sprint("Book ", n)), time.Now().Add(-time.Hour))
		links = append(links, standin.PrimoMember("21"+id, id))
	}
	shelves.Lend("2199000001")
	routes.Handle("/oai", &p.alma)
	routes.Handle("/availability/", shelves)
	routes.Handle("/", &p.trln)
	peers := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		routes.ServeHTTP(w, r)
		p.killIf(r.URL.RequestURI())
	}))
	t.Cleanup(peers.Close)
	hubtest.Must(t, cmp.Or(standin.WriteDrop(filepath.Join(p.dir, "primo/IEP.tar.gz"), links...), os.WriteFile(filepath.Join(p.dir, "c.yaml"), fmt.Appendf(nil, `catalogs:
  main:
    oai: {url: %[1]s/oai}
    primo: {dir: primo}
    availability: {summon: {url: %[1]s, client_key: %[2]s}, pace: 0s}
    publish: [trln: {url: %[1]s, owner: town, email: a@example.org, token: %[2]s}]`, peers.URL, standin.Key), 0o600)))
	return p
}

func (p *pipeline) killIf(event string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.victim != nil && strings.Contains(event, p.fatal) {
		_ = p.victim.Kill()
	}
}

// Write takes what a victim prints.
func (p *pipeline) Write(line []byte) (int, error) {
	p.killIf(string(line))
	return len(line), nil
}

func (p *pipeline) command(args string) *exec.Cmd {
	cmd := exec.Command("shelfwire", strings.Fields(args)...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), "SHELFWIRE_CONFIG=c.yaml")
	return cmd
}

func (p *pipeline) want(status int, args, pattern string) {
	p.Helper()
	cmd := p.command(args)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !regexp.MustCompile("(?s)"+pattern).Match(out) {
		p.Errorf("%s: want status %d and %s, got %s and:\n%s", args, status, pattern, cmd.ProcessState, out)
	}
}

func TestACatalogueKilledAtAnyStepEndsAsACleanRunDoes(t *testing.T) {
	t.Parallel()
	const books = 1100
	clean := newPipeline(t, books)
	clean.want(0, "run main", "1100 added")
	// Each is a request, or the line that is printed as the step before ends. A victim's lease takes seconds to run out.
	var trials sync.WaitGroup
	for _, fatal := range []string{"primo ", "%40600%40", "harvest ", "s.id=2199000700", "availability ", "store ", "/ingest/", "/transactions/"} {
		p := newPipeline(t, books)
		trials.Go(func() {
			victim := p.command("run main")
			victim.Stdout = p
			p.mu.Lock()
			err := victim.Start()
			p.victim, p.fatal = victim.Process, fatal
			p.mu.Unlock()
			if err != nil || victim.Wait() == nil {
				t.Errorf("nothing was killed at %q: %v", fatal, err)
			}
			p.want(0, "run main", "1100 added")
			p.want(0, "catalog list", `main +1100 .* done`)
			if !maps.Equal(p.trln.Index(), clean.trln.Index()) {
				t.Errorf("killed at %q, TRLN has %d records that differ from a clean run's", fatal, len(p.trln.Index()))
			}
		})
	}
	trials.Wait()
}

func TestTheCommandsOfACatalogue(t *testing.T) {
	p := newPipeline(t, 5)
	p.trln.Refuses = "Book 4"
	p.want(0, "run main --dry-run", "5 added.*Nothing was changed")
	p.want(0, "catalog why main 99000001", "no harvest has got to its end")
	p.want(3, "run main", "5 ids.*5 physical.*5 looked up.*5 added.*4 sent, 1 rejected.*99000004 was rejected")
	p.want(0, "catalog why main 99000001", `is in the collection.*2199000001.*physical.*Unavailable: Main library.*accepted.*"title_main"`)
	p.want(0, "catalog why main 99000001 --xml", "^<record")
	p.want(0, "catalog list main", `1 +trln \S+ as town +0 +0 +1`)
	p.want(2, "catalog resend main 2", "not the number of a target")
	p.want(0, "catalog resend main 1", "^$")
	p.want(3, "run main", "1 rejected")
	for _, id := range []string{"99000001", "99000002", "99000003"} {
		p.alma.Put(id, standin.MARC(id, "Without inventory"), time.Now())
	}
	p.want(1, "run main", "held: The run would delete 3 of")
	p.want(0, "run main --confirm-deletions 3", "99000002 is deleted")
	p.want(0, "catalog solr-config set.zip", "^$")
}

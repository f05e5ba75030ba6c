package main

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type (
	M = hubtest.M
	L = hubtest.L
)

// A process is a real shelfwire that a test can kill and start again. Its embedded
// Server has only an address and a token, which is all that requests need.
type process struct {
	*hubtest.Server
	// data are the flags that say where its data is, and args its whole command line.
	data, args []string
	// program is this release if empty.
	program, log string
	// within is a command that runs the program, as in another network.
	within []string
	cmd    *exec.Cmd
}

func newData(t *testing.T, database string) []string {
	return []string{"--data", t.TempDir(), "--database", database}
}

func (p *process) dir() string { return p.data[1] }

// command runs one of this release's on the process's data.
func (p *process) command(t *testing.T, args ...string) {
	t.Helper()
	line := slices.Concat(p.within, []string{"shelfwire"}, args, p.data)
	commandOf(t, line[0], line[1:]...)
}

// command runs one of this release's to its end.
func command(t *testing.T, args ...string) {
	t.Helper()
	commandOf(t, "shelfwire", args...)
}

// commandOf runs a program to its end, and gives what it printed.
func commandOf(t *testing.T, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, string(out)+stderr.String())
	}
	return strings.TrimSpace(string(out))
}

func startWorker(t *testing.T, data []string, flags ...string) *process {
	p := &process{data: data, args: slices.Concat([]string{"worker"}, data, flags), log: filepath.Join(t.TempDir(), "log")}
	p.start(t)
	return p
}

func startServer(t *testing.T, data []string, flags ...string) *process {
	t.Helper()
	return startServerOf(t, "shelfwire", data, flags...)
}

func startServerOf(t *testing.T, program string, data []string, flags ...string) *process {
	t.Helper()
	p := newServer(t, program, freeAddress(t), data, flags...)
	p.restartAs(t, program)
	return p
}

// newServer gives one that has not been started.
func newServer(t *testing.T, program, address string, data []string, flags ...string) *process {
	t.Helper()
	return &process{
		Server: &hubtest.Server{URL: "http://" + address, Token: commandOf(t, program, append([]string{"token", "create", "test", "--role", "admin"}, data...)...)},
		data:   data, args: slices.Concat([]string{"serve", "--listen", address}, data, flags), log: filepath.Join(t.TempDir(), "log"),
	}
}

func (p *process) start(t *testing.T) {
	t.Helper()
	log, err := os.OpenFile(p.log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	hubtest.Must(t, err)
	defer log.Close()
	first := p.cmd == nil
	line := slices.Concat(p.within, []string{cmp.Or(p.program, "shelfwire")}, p.args)
	p.cmd = exec.Command(line[0], line[1:]...)
	p.cmd.Stderr = log
	hubtest.Must(t, p.cmd.Start())
	if first {
		t.Cleanup(func() {
			p.kill()
			if t.Failed() {
				text, _ := os.ReadFile(p.log)
				t.Logf("%s:\n%s", p.args, text[max(0, len(text)-3000):])
			}
		})
	}
}

func (p *process) restartAs(t *testing.T, program string) {
	t.Helper()
	if p.cmd != nil {
		p.kill()
	}
	p.program = program
	p.start(t)
	p.awaitReady(t)
}

func (p *process) kill() { _, _ = p.cmd.Process.Kill(), p.cmd.Wait() }

func (p *process) awaitReady(t *testing.T) {
	t.Helper()
	hubtest.Eventually(t, "the server is ready", func() bool {
		r, err := p.try(t.Context(), "GET", "/readyz", "", "")
		return err == nil && r.Status == http.StatusOK
	})
}

// try is a request that may find the server dead.
func (p *process) try(ctx context.Context, method, path, contentType, body string) (hubtest.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, p.URL+path, strings.NewReader(body))
	if err != nil {
		return hubtest.Response{}, err
	}
	req.Header.Set("Authorization", "Bearer "+p.Token)
	req.Header.Set("Content-Type", contentType)
	req.Header.Set("Accept", "application/json")
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return hubtest.Response{}, err
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	return hubtest.Response{Status: resp.StatusCode, Header: resp.Header, Body: string(text)}, err
}

func (p *process) tryQuery(ctx context.Context, query string, variables M) (hubtest.Response, error) {
	body, _ := json.Marshal(M{"query": query, "variables": variables}) // they are plain values
	return p.try(ctx, http.MethodPost, "/graphql", "application/json", string(body))
}

// acknowledges reports whether the server said that it did what was asked.
func (p *process) acknowledges(ctx context.Context, query string, variables M) bool {
	r, err := p.tryQuery(ctx, query, variables)
	return err == nil && r.Status == http.StatusOK && !r.Get("errors").Exists()
}

func (p *process) pairWith(t *testing.T, hub *process) {
	t.Helper()
	code := hub.Do(t, `mutation($url: String!) { inviteSite(name: $url, url: $url) { code } }`, M{"url": p.URL}).Get("inviteSite.code").Str
	p.Do(t, `mutation($url: String!, $code: String!) { pair(hubUrl: $url, code: $code) { id } }`, M{"url": hub.URL, "code": code})
}

// published gives the text of each published node by its ID.
func (p *process) published(t *testing.T) map[string]string {
	t.Helper()
	nodes := map[string]string{}
	for after, more := "", true; more; {
		page := p.Do(t, `query($after: String) { nodes(status: true, first: 500, after: $after) { pageInfo { hasNextPage endCursor }
			nodes { id title terms { id } paragraphs { ... on ParagraphTextBody { body { value } } } } } }`, M{"after": after}).Get("nodes")
		for _, n := range page.Get("nodes").Array() {
			nodes[n.Get("id").Str] = n.Raw
		}
		after, more = page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	return nodes
}

// titles gives those of a collection's records, sorted.
func (p *process) titles(t *testing.T, collection string) (titles []string) {
	t.Helper()
	for after, more := "", true; more; {
		page := p.Do(t, `query($in: String, $after: String) { records(collection: $in, first: 500, after: $after) {
			pageInfo { hasNextPage endCursor } nodes { title } } }`, M{"in": collection, "after": after}).Get("records")
		titles = append(titles, hubtest.Strings(page.Get("nodes.#.title"))...)
		after, more = page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	slices.Sort(titles)
	return titles
}

func awaitSame(t *testing.T, hub, site *process) {
	t.Helper()
	hubtest.Eventually(t, "the site has what the hub has", func() bool {
		time.Sleep(100 * time.Millisecond)
		return maps.Equal(hub.published(t), site.published(t))
	})
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	hubtest.Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	hubtest.Must(t, err)
	return names
}

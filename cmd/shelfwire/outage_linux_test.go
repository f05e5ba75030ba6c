package main

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/google/uuid"
	"golang.org/x/sys/unix"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// limit sets one of a running process's limits.
func (p *process) limit(t *testing.T, resource int, value uint64) {
	t.Helper()
	var limit unix.Rlimit
	hubtest.Must(t, unix.Prlimit(p.cmd.Process.Pid, resource, nil, &limit))
	limit.Cur = min(value, limit.Max)
	hubtest.Must(t, unix.Prlimit(p.cmd.Process.Pid, resource, &limit, nil))
}

// A limit on the size of files has writes fail as a full disk does, and needs no root.
func TestAFullDisk(t *testing.T) {
	t.Parallel()
	hub, site := startServer(t, newData(t, "")), startServer(t, newData(t, ""))
	site.pairWith(t, hub)
	term := hub.Term(t, "News")
	site.Subscribe(t, term)
	old := hub.Publish(t, "Before", term)
	awaitSame(t, hub, site)

	hub.limit(t, unix.RLIMIT_FSIZE, 1)
	for what, r := range map[string]hubtest.Response{
		"a save":    hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{hubtest.Article("Lost", M{"id": old})}}),
		"a picture": hub.TryUpload(t, hub.Token, "cover.png", hubtest.PNG(1)),
		"an upload": hub.Send(t, hub.Token, http.MethodPost, "/upload?collection=papers&format=bibtex", strings.NewReader(hubtest.Works(1, 5))),
	} {
		if !strings.Contains(r.Body, "disk") {
			t.Errorf("%s gave %.400s", what, r.Body)
		}
	}
	hub.WantNode(t, old, "title", "Before")
	hub.limit(t, unix.RLIMIT_FSIZE, math.MaxUint64)

	site.limit(t, unix.RLIMIT_FSIZE, 1)
	hub.Save(t, hubtest.Article("After", M{"termIds": L{term}, "teaserImage": hubtest.Image(hub.Upload(t, "cover.png", hubtest.PNG(1)))}))
	if r := site.Ask(t, site.Token, `mutation { sync }`, nil); !strings.Contains(r.Body, "disk") {
		t.Errorf("a sync gave %.400s", r.Body)
	}
	site.Get(t, "/").Want(t, http.StatusOK, "Before")
	site.limit(t, unix.RLIMIT_FSIZE, math.MaxUint64)
	awaitSame(t, hub, site)
}

// Each limit is tried just under, where it must work, and far over, by a server with 1.5 GB to allocate.
func TestLimitsJustUnderAndFarOver(t *testing.T) {
	t.Parallel()
	hub := startServer(t, newData(t, hubtest.NewDatabase(t)))
	hub.limit(t, unix.RLIMIT_DATA, 1500<<20)
	ask := func(query string) hubtest.Response { return hub.Ask(t, "", query, nil) }
	save := func(nodes ...any) hubtest.Response {
		return hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": nodes})
	}
	node := func(fields M) hubtest.Response { return save(hubtest.Article("News", fields)) }
	times := func(n int, item func(i int) any) (list L) {
		for i := range n {
			list = append(list, item(i))
		}
		return list
	}
	joined := func(n int, format string) string {
		return fmt.Sprint(times(n, func(i int) any { return fmt.Sprintf(format, i) })...)
	}
	terms := times(content.MaxTerms+1, func(i int) any { return hub.Term(t, fmt.Sprint("Term ", i)) })
	for _, limit := range []struct {
		what        string
		under, over int
		send        func(n int) hubtest.Response
	}{
		{"bytes in an anonymous request", 255 << 10, 20 << 20, func(n int) hubtest.Response { return ask("{ __typename }" + strings.Repeat(" ", n)) }},
		{"bytes in an editor's request", 31 << 20, 100 << 20, func(n int) hubtest.Response {
			return hub.Ask(t, hub.Token, "{ __typename }", M{"unused": strings.Repeat("x", n)})
		}},
		{"tokens", 14_900, 100_000, func(n int) hubtest.Response {
			return ask("query($unused: [NodeType!] = [" + strings.Repeat("NodePage ", n) + "]) { nodes(types: $unused, first: 0) { __typename } }")
		}},
		{"levels", 20, 4000, func(n int) hubtest.Response {
			return ask(`{ __type(name: "ID") ` + strings.Repeat("{ ofType ", n-2) + "{ name }" + strings.Repeat("}", n-1))
		}},
		{"aliases", 100, 4000, func(n int) hubtest.Response { return ask("{" + joined(n, " a%d: __typename") + "}") }},
		{"repeats of a field", 300, 10_000, func(n int) hubtest.Response { return ask("{" + strings.Repeat(" __typename", n) + "}") }},
		{"pages in one query", 5, 90, func(n int) hubtest.Response {
			return ask("{" + joined(n, " a%d: nodes(first: 500) { nodes { id } }") + "}")
		}},
		{"items on a page", 500, math.MaxInt32, func(n int) hubtest.Response { return ask(fmt.Sprintf("{ nodes(first: %d) { nodes { id } } }", n)) }},
		{"seconds of waiting", 60, math.MaxInt32, func(n int) hubtest.Response { return ask(fmt.Sprintf("{ changes(wait: %d) { hasMore } }", n)) }},
		{"nodes in a save", 500, 50_000, func(n int) hubtest.Response {
			return save(times(n, func(int) any { return hubtest.Article("News") })...)
		}},
		{"characters in a title", 500, 10 << 20, func(n int) hubtest.Response { return node(M{"title": strings.Repeat("ø", n)}) }},
		{"paragraphs", 500, 50_000, func(n int) hubtest.Response {
			return node(M{"paragraphs": times(n, func(int) any { return hubtest.TextBody("x") })})
		}},
		{"bytes in a node", 1<<20 - 1000, 30 << 20, func(n int) hubtest.Response {
			return node(M{"paragraphs": L{hubtest.TextBody(strings.Repeat("x", n))}})
		}},
		{"nodes pointed at", 500, 15_000, func(n int) hubtest.Response {
			return node(M{"paragraphs": L{M{"navSpotsManual": M{"navSpotsContentUuids": times(n, func(int) any { return uuid.NewString() })}}}})
		}},
		{"terms on a node", 100, 100_000, func(n int) hubtest.Response {
			return node(M{"termIds": times(n, func(i int) any { return terms[min(i, len(terms)-1)] })})
		}},
		{"bytes in a file", blob.MaxSize, 2 * blob.MaxSize, func(n int) hubtest.Response { return hub.TryUpload(t, hub.Token, "film", make([]byte, n)) }},
		{"sites in a list", 1000, 30_000, func(n int) hubtest.Response {
			return hub.Ask(t, hub.Token, `mutation($csv: String!) { inviteSites(csv: $csv) { code } }`, M{"csv": joined(n, "L%d,https://l%[1]d.example\n")})
		}},
		{"bytes in a form", 1<<20 - 100, 50 << 20, func(n int) hubtest.Response {
			return hub.Post(t, "", "/language", url.Values{"x": {strings.Repeat("x", n)}})
		}},
	} {
		if r := limit.send(limit.under); r.Status >= http.StatusBadRequest || r.Get("errors").Exists() {
			t.Errorf("%d %s gave %d: %.300s", limit.under, limit.what, r.Status, r.Body)
		}
		if r := limit.send(limit.over); !namesALimit.MatchString(r.Body) || r.Code() == "INTERNAL" {
			t.Errorf("%d %s gave %d: %.300s", limit.over, limit.what, r.Status, r.Body)
		}
	}
}

var namesALimit = regexp.MustCompile(`the limit|(more|longer|larger) than|at most`)

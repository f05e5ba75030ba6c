package main

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/google/uuid"
	"github.com/tidwall/gjson"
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

// A requestLimit is one on what a server takes.
type requestLimit struct {
	what        string
	under, over int
	send        func(n int) hubtest.Response
}

// try sends just under the limit, where it must work, and far over.
func (limit requestLimit) try(t *testing.T) {
	t.Helper()
	if r := limit.send(limit.under); isRefusal(r) {
		t.Errorf("%d %s gave %d: %.300s", limit.under, limit.what, r.Status, r.Body)
	}
	if r := limit.send(limit.over); !namesALimit.MatchString(r.Body) || r.Code() == "INTERNAL" {
		t.Errorf("%d %s gave %d: %.300s", limit.over, limit.what, r.Status, r.Body)
	}
}

func isRefusal(r hubtest.Response) bool {
	return r.Status >= http.StatusBadRequest || r.Get("errors").Exists()
}

// startCapped gives a server with 1.5 GB to allocate and two minutes of a processor's time.
func startCapped(t *testing.T, config string) *process {
	t.Helper()
	p := startServer(t, newData(t, hubtest.NewDatabase(t)), "--config", writeFile(t, "c.yaml", config))
	p.limit(t, unix.RLIMIT_DATA, 1500<<20)
	p.limit(t, unix.RLIMIT_CPU, 120)
	return p
}

func TestLimitsJustUnderAndFarOver(t *testing.T) {
	t.Parallel()
	hub := startCapped(t, "")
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
	saveSynonyms := func(lines L) hubtest.Response {
		return hub.Ask(t, hub.Token, `mutation($lines: [String!]!) { saveSynonyms(lines: $lines) { version } }`, M{"lines": lines})
	}
	// A search is never refused, but says what it left out.
	search := func(text string) hubtest.Response {
		r := hub.Ask(t, hub.Token, `query($text: String) { records(search: $text) { ignored { reason } } }`, M{"text": text})
		if strings.Contains(r.Body, "PAST_LIMIT") {
			return hubtest.Response{Status: http.StatusBadRequest, Body: "past the limit"}
		}
		return r
	}
	terms := times(content.MaxTerms+1, func(i int) any { return hub.Term(t, fmt.Sprint("Term ", i)) })
	for _, limit := range []requestLimit{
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
		{"bytes in a list of sites", 1<<20 - 100, 30 << 20, func(n int) hubtest.Response {
			return hub.Ask(t, hub.Token, `mutation($csv: String!) { inviteSites(csv: $csv) { code } }`, M{"csv": "Far,https://far.example" + strings.Repeat(" ", n)})
		}},
		{"an editor's tokens", 149_000, 3_000_000, func(n int) hubtest.Response {
			return hub.Ask(t, hub.Token, "query($unused: [NodeType!] = ["+strings.Repeat("NodePage ", n)+"]) { nodes(types: $unused, first: 0) { __typename } }", nil)
		}},
		{"characters in an alias", 100, 200_000, func(n int) hubtest.Response { return ask("{ " + strings.Repeat("a", n) + ": __typename }") }},
		{"revisions on a page", 50, math.MaxInt32, func(n int) hubtest.Response {
			return hub.Ask(t, hub.Token, `query($id: ID!, $n: Int) { revisions(nodeId: $id, first: $n) { nodes { number } } }`, M{"id": hub.Publish(t, "News"), "n": n})
		}},
		{"megabytes in a visitor's answer", 15, 90, func(n int) hubtest.Response {
			id := hub.Save(t, hubtest.Article("Long", M{"paragraphs": L{hubtest.TextBody(strings.Repeat("x", 1<<20-1000))}}))[0]
			return ask(`{ node(id: "` + id + `") { ... on NodeArticle { paragraphs { ... on ParagraphTextBody { body {` + joined(n, " a%d: value") + "} } } } } }")
		}},
		{"characters in a name", 500, 10 << 20, func(n int) hubtest.Response {
			return hub.Ask(t, hub.Token, `mutation($name: String!) { saveTerm(input: {name: $name}) { id } }`, M{"name": strings.Repeat("ø", n)})
		}},
		{"dates in a series", 366, 2_000_000, func(n int) hubtest.Response {
			day := func(n int) M {
				return M{"timestamp": time.Date(2040, 1, n, 10, 0, 0, 0, time.UTC).Format(time.RFC3339), "timezone": "UTC"}
			}
			return save(M{"event": M{"title": "Daily", "start": day(1), "series": M{"frequency": "DAILY", "until": day(n)}}})
		}},
		{"files on a node", 500, 3000, func(n int) hubtest.Response {
			return node(M{"paragraphs": L{M{"files": M{"files": times(n, func(i int) any {
				hash := fmt.Sprintf("%064x", i)
				if i < content.MaxReferences {
					hash = hub.Upload(t, "list.txt", fmt.Append(nil, i))
				}
				return M{"name": "List", "mediaFile": M{"hash": hash, "name": "list.txt"}}
			})}}}})
		}},
		{"lines of synonyms", 5000, 500_000, func(n int) hubtest.Response {
			return saveSynonyms(times(n, func(i int) any { return fmt.Sprintf("sea%d, ocean%[1]d", i) }))
		}},
		{"synonyms in a line", 20, 500_000, func(n int) hubtest.Response { return saveSynonyms(L{repeated("sea#", ", ", n)}) }},
		{"words in a synonym", 6, 500_000, func(n int) hubtest.Response { return saveSynonyms(L{"ocean, " + repeated("sea#", " ", n)}) }},
		{"words in a search", 500, 1_000_000, func(n int) hubtest.Response { return search(repeated("w#", " ", n)) }},
		{"bytes in a search", 10_000, 20 << 20, func(n int) hubtest.Response { return search("sea" + strings.Repeat(" ", n-7) + "wind") }},
		{"prefixes in a search", 8, 1000, func(n int) hubtest.Response { return search(repeated("sea#*", " ", n)) }},
		{"phrases in a search", 64, 240, func(n int) hubtest.Response { return search(repeated(`"sea w#"`, " ", n)) }},
		{"levels of brackets", 32, 240, func(n int) hubtest.Response {
			return search(strings.Repeat("(wind OR ", n) + "sea" + strings.Repeat(")", n))
		}},
		{"bytes in a form", 1<<20 - 100, 50 << 20, func(n int) hubtest.Response {
			return hub.Post(t, "", "/language", url.Values{"x": {strings.Repeat("x", n)}})
		}},
		{"bytes in the editor's form", 8<<20 - 10_000, 100 << 20, func(n int) hubtest.Response {
			path := "/admin/content/" + hub.Publish(t, "News") + "/edit"
			page, err := goquery.NewDocumentFromReader(strings.NewReader(hub.Page(t, path).Body))
			hubtest.Must(t, err)
			return hub.Post(t, hub.Token, path, url.Values{"base": {page.Find("[name=base]").AttrOr("value", "")}, "x": {strings.Repeat("x", n)}})
		}},
		{"bytes in a WebSocket's message", 255 << 10, 100 << 20, func(n int) hubtest.Response {
			return hub.subscribe(t, "{ __typename }"+strings.Repeat(" ", n))
		}},
	} {
		limit.try(t)
	}
	if *largeLimits {
		t.Run("large", tryLargeLimits)
	}
}

// untilRefused repeats a request n times, and gives the first refusal or the last answer.
func untilRefused(send func() hubtest.Response) func(n int) hubtest.Response {
	return func(n int) (r hubtest.Response) {
		for ; n > 0 && !isRefusal(r); n-- {
			r = send()
		}
		return r
	}
}

// subscribe sends an operation on a WebSocket, which stays open. It gives the error that this met, if any.
func (p *process) subscribe(t *testing.T, query string) hubtest.Response {
	socket, reply, err := websocket.Dial(t.Context(), p.URL+"/graphql", &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}}) //nolint:bodyclose // Dial does
	if err != nil && reply != nil {
		body, _ := io.ReadAll(reply.Body) // Dial has it in memory
		return hubtest.Response{Status: reply.StatusCode, Body: string(body)}
	}
	hubtest.Must(t, err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	go func() {
		// The server reads its messages in order, so its pong follows the operation.
		for _, message := range []M{{"type": "connection_init"}, {"type": "subscribe", "id": "1", "payload": M{"query": query}}, {"type": "ping"}} {
			_ = wsjson.Write(t.Context(), socket, message) // the reading tells why it was refused
		}
	}()
	for {
		_, data, err := socket.Read(t.Context())
		switch message := gjson.ParseBytes(data); {
		case websocket.CloseStatus(err) == websocket.StatusMessageTooBig:
			return hubtest.Response{Status: http.StatusRequestEntityTooLarge, Body: "past the limit"}
		case err != nil:
			return hubtest.Response{Status: http.StatusBadGateway, Body: err.Error()}
		case message.Get("type").Str == "error" || message.Get("payload.errors").Exists():
			return hubtest.Response{Status: http.StatusBadRequest, Body: message.Raw}
		case message.Get("type").Str == "pong":
			return hubtest.Response{Status: http.StatusOK}
		}
	}
}

// The rates are low, so that even a slow machine asks faster.
func TestRatesJustUnderAndFarOver(t *testing.T) {
	t.Parallel()
	hub := startCapped(t, "rate_limits: {anonymous: 5, token: 5}")
	unused := commandOf(t, "shelfwire", append([]string{"token", "create", "unused", "--role", "reader"}, hub.data...)...)
	for what, token := range map[string]string{"anonymous requests": "", "requests with a token": unused} {
		requestLimit{what, 5, 2000, untilRefused(func() hubtest.Response { return hub.Ask(t, token, "{ __typename }", nil) })}.try(t)
	}
}

// tryLargeLimits has servers of its own, since it leaves them full.
func tryLargeLimits(t *testing.T) {
	hub, site := startCapped(t, "rate_limits: {anonymous: 0}"), startCapped(t, "")
	site.pairWith(t, hub)
	long := hubtest.Article("Long", M{"paragraphs": L{hubtest.TextBody(strings.Repeat("x", 1<<20-1000))}})
	for range 10 {
		hub.Save(t, long)
	}
	for _, limit := range []requestLimit{
		{"tens of megabytes in an answer with a token", 12, 100, func(n int) hubtest.Response {
			return hub.Ask(t, hub.Token, `{ nodes(first: 10) { nodes { paragraphs { ... on ParagraphTextBody {`+aliases(n, "body { value }")+"} } } } }", nil)
		}},
		{"subscriptions of a site", 400, 10_000, untilRefused(func() hubtest.Response {
			return site.Ask(t, site.Token, `mutation($id: ID!) { createSubscription(input: {termId: $id}) { id } }`, M{"id": hub.Term(t, uuid.NewString())})
		})},
		{"visitors' open subscriptions", 1900, 10_000, untilRefused(func() hubtest.Response {
			return hub.subscribe(t, "subscription { nodeChanges { cursor } }")
		})},
	} {
		limit.try(t)
	}
}

var namesALimit = regexp.MustCompile(`the limit|(more|longer|larger) than|at most|it can have \d+|as many subscriptions as`)

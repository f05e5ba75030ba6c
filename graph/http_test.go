package graph_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestQueriesPastALimitAreRefusedByName(t *testing.T) {
	hub := newHub(t)
	for words, query := range map[string]string{
		"15000 tokens":  "{ nodes(types: [" + strings.Repeat("NodePage ", 15_000) + "]) { totalCount } }",
		"20 levels":     `{ __type(name: "Query") { ` + strings.Repeat("ofType { ", 200) + "name" + strings.Repeat("}", 202),
		"100 aliases":   "{ info { " + numbered("a%[1]d: name ", 101) + "} }",
		"300 repeats":   "{ info { " + strings.Repeat("name ", 301) + "} }",
		"300 fragments": "{ ...F0 } " + numbered("fragment F%d on Query { ...F%[2]d ...F%[2]d } ", 60) + "fragment F60 on Query { __typename }",
		"than 300":      "{ __typename } fragment Unused on Query { " + strings.Repeat("__typename ", 5000) + "}",
		"costs":         "{ " + numbered("a%[1]d: nodes(first: 500) { nodes { title } } ", 40) + "}",
		"smaller pages": "mutation { " + numbered(`a%[1]d: signIn(name: "a", password: "b") `, 2) + "}",
		"first is 501":  "{ nodes(first: 501) { totalCount } }",
		"limit is 500":  "{ changes(first: 2147483647) { changes { node { title } } } }",
		"wait is 61":    "{ changes(wait: 61) { hasMore } }",
	} {
		wantError(t, hub.Ask(t, "", query, nil), "LIMIT_EXCEEDED", words)
	}
	wantError(t, hub.Ask(t, "", "{ nodes(first: -1) { totalCount } }", nil), "BAD_INPUT", "negative")
	wantError(t, hub.Ask(t, "", "{ ...A } fragment A on Query { ...A }", nil), "GRAPHQL_VALIDATION_FAILED", "within itself")
	wantError(t, hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": slices.Repeat(L{hubtest.Article("a")}, 501)}), "LIMIT_EXCEEDED", "limit is 500")

	// With and without a stated length.
	body := `{"query": "{ __typename }", "variables": {"a": "` + strings.Repeat("a", 256<<10) + `"}}`
	for _, reader := range []io.Reader{strings.NewReader(body), io.MultiReader(strings.NewReader(body))} {
		reply := hub.Send(t, "", http.MethodPost, "/graphql", reader, "Content-Type", "application/json")
		wantError(t, reply, "LIMIT_EXCEEDED", "256 KB")
		if reply.Status != http.StatusRequestEntityTooLarge {
			t.Errorf("a large body gives %d", reply.Status)
		}
	}
}

func TestLargeHonestQueriesPass(t *testing.T) {
	hub := newHub(t)
	id := hub.Save(t, slices.Repeat([]M{hubtest.Article("Node")}, 500)...)[0]
	// The stand-in's GetNode has 24 KB and BNF's own 31, so ask for everything twice.
	_, node, _ := strings.Cut(bnftest.GetNodeQuery(), "node(id: $id)")
	twice := strings.TrimSuffix(bnftest.GetNodeQuery(), "}\n") + "node(id: $id)" + node
	for query, variables := range map[string]M{
		introspection.Query:       nil,
		twice:                     {"id": id},
		client.Nodes_Operation:    {"first": 500},
		client.Versions_Operation: {"first": 500, "after": "", "seen": ""},
		"{ info { " + numbered("a%[1]d: name ", 100) + "} }": nil,
	} {
		if reply := hub.Ask(t, "", query, variables); reply.Code() != "" || !reply.Get("data").IsObject() {
			t.Errorf("%.40s gave %.300s", query, reply.Body)
		}
	}
	hub.Do(t, "mutation { saveNodes(input: ["+strings.Repeat(`{article: {title: "a", status: true, paragraphs: [{textBody: {body: {value: "b"}}}]}} `, 500)+"]) { id } }", nil)
}

func TestEveryErrorHasACodeAndTheRightStatus(t *testing.T) {
	hub := newHub(t)
	const json, strict = "application/json", "application/graphql-response+json"
	for _, c := range []struct {
		method, token, contentType, accept, body string
		status                                   int
		code                                     string
	}{
		{"POST", "", json, json, `{"query": "{ secret-text`, 400, "BAD_INPUT"},
		{"POST", "", json, json, `[{"query": "{ __typename }"}]`, 400, "BAD_INPUT"},
		{"POST", "", json, json, `{}`, 400, "BAD_INPUT"},
		{"POST", "", json, json, `{"query": "{"}`, 200, "GRAPHQL_PARSE_FAILED"},
		{"POST", "", json, strict, `{"query": "{ nothing }"}`, 400, "GRAPHQL_VALIDATION_FAILED"},
		{"POST", "", json, json, `{"query": "query($n: Int) { nodes(first: $n) { totalCount } }", "variables": {"n": 99999999999}}`, 200, "BAD_INPUT"},
		{"POST", "", json, json, `{"query": "{ ... @defer { info { name } } }"}`, 200, "BAD_INPUT"},
		{"POST", "", "text/plain", json, `{"query": "{ __typename }"}`, 415, "BAD_INPUT"},
		{"PUT", "", json, json, `{"query": "{ __typename }"}`, 405, "BAD_INPUT"},
		{"POST", "secret-text", json, json, `{"query": "{ __typename }"}`, 401, "UNAUTHENTICATED"},
	} {
		reply := hub.Send(t, c.token, c.method, "/graphql", strings.NewReader(c.body), "Content-Type", c.contentType, "Accept", c.accept)
		if reply.Status != c.status || reply.Code() != c.code || strings.Contains(reply.Body, "secret-text") {
			t.Errorf("%s %s gave %d %s", c.method, c.body, reply.Status, reply.Body)
		}
	}
	mutation := hub.Send(t, hub.Token, http.MethodGet, "/graphql?query="+url.QueryEscape(`mutation { saveTerm(input: {name: "a"}) { id } }`), nil)
	if mutation.Status != http.StatusMethodNotAllowed {
		t.Errorf("a mutation by GET gave %d", mutation.Status)
	}

	// What goes wrong inside is for the log alone.
	hubtest.Must(t, hub.Store.Close())
	if reply := hub.Ask(t, "", `{ terms { id } }`, nil); reply.Code() != "INTERNAL" || strings.Contains(reply.Body, "sql") {
		t.Errorf("a closed database gave %s", reply.Body)
	}
}

// signedInCookie gives the session of an editor named desk.
func signedInCookie(t *testing.T, hub *hubtest.Server) string {
	t.Helper()
	link := hub.Do(t, `mutation { inviteUser(name: "desk", role: editor) { url } }`, nil).Get("inviteUser.url").Str
	session, err := hub.Accounts.SignInByLink(t.Context(), link[strings.LastIndex(link, "/")+1:], "")
	hubtest.Must(t, err)
	browser := httptest.NewRecorder()
	hub.Accounts.SetSession(browser, httptest.NewRequest(http.MethodPost, "/sign-in", nil), session.Session)
	cookie, _, _ := strings.Cut(browser.Header().Get("Set-Cookie"), ";")
	return cookie
}

func TestOnlyNamedOriginsMayReadAndNoneMayUseTheCookie(t *testing.T) {
	const named = "https://www.example.org"
	hub := newHub(t, func(o *app.Options) { o.Config.CORSOrigins = []string{named} })
	cookie := signedInCookie(t, hub)

	for origin, want := range map[string]struct{ allowed, caller string }{
		named: {named, ""}, "https://other.example": {"", ""}, hub.URL: {"", "desk"},
	} {
		preflight := hub.Send(t, "", http.MethodOptions, "/graphql", nil, "Origin", origin)
		reply := hub.Send(t, "", http.MethodPost, "/graphql", strings.NewReader(`{"query": "{ me { name } }"}`),
			"Origin", origin, "Cookie", cookie, "Content-Type", "application/json")
		for _, header := range []http.Header{preflight.Header, reply.Header} {
			if header.Get("Access-Control-Allow-Origin") != want.allowed || header.Get("Access-Control-Allow-Credentials") != "" {
				t.Errorf("%s got %v", origin, header)
			}
		}
		if got := reply.Get("data.me.name").Str; got != want.caller {
			t.Errorf("%s called as %q", origin, got)
		}
	}
}

func TestAKnownQueryIsPricedByItsVariables(t *testing.T) {
	hub := newHub(t)
	query := "query($size: Int) { " + numbered("a%[1]d: nodes(first: $size) { nodes { title } } ", 40) + "}"
	for range 2 {
		hub.Do(t, query, M{"size": 1})
		wantError(t, hub.Ask(t, hub.Token, query, M{"size": 500}), "LIMIT_EXCEEDED", "costs")
	}
}

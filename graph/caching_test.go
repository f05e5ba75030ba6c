package graph_test

import (
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func byGet(query string) string { return "/graphql?query=" + url.QueryEscape(query) }

func TestOnlyWhatAnyVisitorWouldGetCanBeCached(t *testing.T) {
	hub := newHub(t)
	id, path := hub.Publish(t, "First"), byGet(`{ nodes { nodes { title } } }`)
	first := hub.Get(t, path).Want(t, http.StatusOK, "First")
	tag, vary := first.Header.Get("ETag"), strings.Join(first.Header.Values("Vary"), ",")
	if tag == "" || !strings.Contains(first.Header.Get("Cache-Control"), "s-maxage") || !strings.Contains(vary, "Authorization, Cookie") {
		t.Fatalf("a visitor got %v", first.Header)
	}
	hub.Send(t, "", http.MethodGet, path, nil, "If-None-Match", tag).Want(t, http.StatusNotModified)
	hub.Retitle(t, id, "Second")
	hub.Send(t, "", http.MethodGet, path, nil, "If-None-Match", tag).Want(t, http.StatusOK, "Second")

	if got := hub.Get(t, byGet(`{ changes { hasMore } }`)).Header.Get("Cache-Control"); got != "public, no-cache" {
		t.Errorf("the feed may be kept: %s", got)
	}
	for who, reply := range map[string]hubtest.Response{
		"a token":   hub.Send(t, hub.Token, http.MethodGet, path, nil),
		"a session": hub.Send(t, "", http.MethodGet, path, nil, "Cookie", signedInCookie(t, hub)),
		"a POST":    hub.Ask(t, "", `{ info { name } }`, nil),
		"an error":  hub.Get(t, byGet(`{ users { name } }`)),
	} {
		if reply.Header.Get("Cache-Control") != "no-store" || reply.Header.Get("ETag") != "" {
			t.Errorf("%s got %v", who, reply.Header)
		}
	}
}

func TestAQueryIsPersistedUnderItsOwnHashOnly(t *testing.T) {
	hub := newHub(t)
	const query = `{ info { name } }`
	extensions := "&extensions=" + url.QueryEscape(fmt.Sprintf(`{"persistedQuery": {"version": 1, "sha256Hash": "%x"}}`, sha256.Sum256([]byte(query))))
	unknown := hub.Get(t, "/graphql?"+extensions)
	wantError(t, unknown, "PERSISTED_QUERY_NOT_FOUND", "PersistedQueryNotFound")
	if unknown.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("a CDN may keep the miss: %v", unknown.Header)
	}
	wantError(t, hub.Get(t, byGet(`{ __typename }`)+extensions), "BAD_INPUT", "hash")
	hub.Get(t, byGet(query)+extensions).Want(t, http.StatusOK, "The Hub")
	hub.Get(t, "/graphql?"+extensions).Want(t, http.StatusOK, "The Hub")
}

func TestAPreflightAllowsTheHeadersThatAClientAsksFor(t *testing.T) {
	const origin, asked = "https://www.example.org", "apollo-require-preflight, apollographql-client-name, traceparent"
	hub := newHub(t, func(o *app.Options) { o.Config.CORSOrigins = []string{origin} })
	reply := hub.Send(t, "", http.MethodOptions, "/graphql", nil, "Origin", origin, "Access-Control-Request-Headers", asked)
	if got := reply.Header.Get("Access-Control-Allow-Headers"); !strings.Contains(got, asked) {
		t.Errorf("a preflight allows %q", got)
	}
}

func TestAnswersPagesAndExportsAreCompressed(t *testing.T) {
	hub := newHub(t)
	hub.Load(t, upload.Upload{Collection: "shelf", Public: true}, hubtest.Works(1, 40))
	for _, path := range []string{byGet(`{ records { nodes { bibjson } } }`), "/collections/shelf", "/export/bibtex?collection=shelf"} {
		packed := hub.Send(t, "", http.MethodGet, path, nil, "Accept-Encoding", "gzip").Want(t, http.StatusOK)
		unpacked, err := gzip.NewReader(strings.NewReader(packed.Body))
		hubtest.Must(t, err)
		text, err := io.ReadAll(unpacked)
		hubtest.Must(t, err)
		if !strings.Contains(string(text), "Work 1") || len(packed.Body) > len(text)/3 {
			t.Errorf("%s gave %d bytes for %d", path, len(packed.Body), len(text))
		}
		hub.Send(t, "", http.MethodGet, path, nil, "Accept-Encoding", "identity").Want(t, http.StatusOK, "Work 1")
	}
}

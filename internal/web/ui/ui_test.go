package ui_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func TestRedirectsStayOnThisServer(t *testing.T) {
	hub := hubtest.NewHub(t)
	for next, want := range map[string]string{
		"/events?after=x": "/events?after=x", "/tags/æ": "/tags/%C3%A6",
		"": "/", "https://elsewhere.example/": "/", "//elsewhere.example": "/", `/\elsewhere.example`: "/",
		"/\t/elsewhere.example": "/", `/a/../\elsewhere.example`: "/", "javascript:alert(1)": "/",
	} {
		hub.Post(t, "", "/language", url.Values{"next": {next}}).WantRedirect(t, want)
	}
}

func TestGuards(t *testing.T) {
	hub := hubtest.NewHub(t)
	for _, r := range []hubtest.Response{
		hub.Get(t, "/no/such/page").Want(t, http.StatusNotFound, "Page not found"),
		hub.Send(t, "", http.MethodGet, "/no/such/page", nil, "Accept-Language", "da").Want(t, http.StatusNotFound, `lang="da"`, "Siden blev ikke fundet"),
		hub.Send(t, "stale", http.MethodGet, "/sign-in", nil).Want(t, http.StatusUnauthorized, "The token is unknown"),
		hub.Post(t, "", "/language", nil, "Sec-Fetch-Site", "cross-site").Want(t, http.StatusForbidden, "another site"),
		hub.Post(t, "", "/language", url.Values{"next": {strings.Repeat("x", 1<<20)}}).Want(t, http.StatusRequestEntityTooLarge, "1.0 MB"),
		hub.Get(t, "/sign-in?next=%zz").Want(t, http.StatusBadRequest, "cannot be read"),
	} {
		if policy := r.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("status %d has the policy %q", r.Status, policy)
		}
		if caching := r.Header.Get("Cache-Control"); !strings.HasPrefix(caching, "private") {
			t.Errorf("status %d has Cache-Control %q", r.Status, caching)
		}
	}
}

func TestRolesAndInternalErrors(t *testing.T) {
	hub := hubtest.NewHub(t)
	var log bytes.Buffer
	rt := ui.NewRouter(hub.Settings, hub.URL, hub.Accounts, slog.New(slog.NewTextHandler(&log, nil)))
	rt.Handle("/desk", auth.Editor, func(http.ResponseWriter, *http.Request) error { return errors.New("the disk is on fire") })
	rt.Link(ui.AdminMenu, "Administration", "/desk", auth.Editor)
	listener := httptest.NewServer(rt)
	defer listener.Close()
	server := &hubtest.Server{URL: listener.URL}

	server.Get(t, "/desk?tab=2").WantRedirect(t, "/sign-in?next=%2Fdesk%3Ftab%3D2")
	server.Post(t, "", "/desk", nil, "Referer", listener.URL+"/form").WantRedirect(t, "/sign-in?next=%2Fform")
	if got := server.Send(t, "", http.MethodGet, "/desk", nil, "HX-Request", "true").Header.Get("HX-Redirect"); got != "/sign-in?next=%2F" {
		t.Errorf("htmx is sent to %q", got)
	}
	server.Post(t, hub.NewToken(t, auth.Reader), "/desk", nil).Want(t, http.StatusForbidden, "needs the editor role").WantNone(t, `href="/desk"`)
	server.Post(t, hub.Token, "/desk", nil).Want(t, http.StatusInternalServerError, `href="/desk" aria-current="true"`).WantNone(t, "on fire")
	if !strings.Contains(log.String(), "on fire") {
		t.Errorf("the log lacks the cause: %s", &log)
	}
}

func TestLogoIsAHashedCompressedAsset(t *testing.T) {
	logo := filepath.Join(t.TempDir(), "Our Mark.PNG")
	hubtest.Must(t, os.WriteFile(logo, hubtest.PNG(9), 0o600))
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Logo = logo })
	path := regexp.MustCompile(`/assets/\w+/logo.png`).FindString(hub.Get(t, "/sign-in").Body)
	hub.Get(t, "/favicon.ico").WantRedirect(t, path)

	r := hub.Send(t, "", http.MethodGet, path, nil, "Accept-Encoding", "gzip")
	unpacked, err := gzip.NewReader(strings.NewReader(r.Body))
	hubtest.Must(t, err)
	data, err := io.ReadAll(unpacked)
	hubtest.Must(t, err)
	if !bytes.Equal(data, hubtest.PNG(9)) || r.Header.Get("Content-Type") != "image/png" || !strings.Contains(r.Header.Get("Cache-Control"), "immutable") {
		t.Errorf("got %d bytes with %v", len(data), r.Header)
	}
}

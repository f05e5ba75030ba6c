package hubtest

import (
	"net/http"
	"net/url"
	"strings"
)

// Page fetches a path as the administrator.
func (s *Server) Page(t T, path string) Response {
	t.Helper()
	return s.Send(t, s.Token, http.MethodGet, path, nil)
}

// Post sends a form, anonymously if token is empty. header is as for Send.
func (s *Server) Post(t T, token, path string, form url.Values, header ...string) Response {
	t.Helper()
	return s.Send(t, token, http.MethodPost, path, strings.NewReader(form.Encode()),
		append(header, "Content-Type", "application/x-www-form-urlencoded")...)
}

// Want checks the status, and that the body holds each of parts.
func (r Response) Want(t T, status int, parts ...string) Response {
	t.Helper()
	if r.Status != status {
		t.Fatalf("the status is %d, want %d\n%.8000s", r.Status, status, r.Body)
	}
	for _, part := range parts {
		if !strings.Contains(r.Body, part) {
			t.Fatalf("the body lacks %q\n%.8000s", part, r.Body)
		}
	}
	return r
}

// WantNone checks that the body holds none of parts.
func (r Response) WantNone(t T, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if i := strings.Index(r.Body, part); i >= 0 {
			t.Fatalf("the body holds %q: %.400s", part, r.Body[max(0, i-150):])
		}
	}
}

// WantRedirect checks that the answer leads to an address.
func (r Response) WantRedirect(t T, address string) {
	t.Helper()
	if got := r.Header.Get("Location"); got != address {
		t.Fatalf("status %d leads to %q, want %q\n%.8000s", r.Status, got, address, r.Body)
	}
}

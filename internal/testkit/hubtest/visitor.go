package hubtest

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/auth"
)

// A Visitor keeps cookies and follows redirects, as a browser does.
type Visitor struct {
	server *Server
	client *http.Client
	// At is the address of the last page.
	At string
}

// NewVisitor makes one who has not signed in.
func (s *Server) NewVisitor() *Visitor {
	jar, _ := cookiejar.New(nil) // it never fails
	return &Visitor{server: s, client: &http.Client{Jar: jar}}
}

// NewUser invites a user, who signs in by the link and chooses a password, unless that is empty.
func (s *Server) NewUser(t T, name string, role auth.Role, password string) *Visitor {
	t.Helper()
	link, err := s.Accounts.InviteUser(Operator(t), name, role, "")
	Must(t, err)
	v := s.NewVisitor()
	v.Post(t, link.URL, "password", password).Want(t, http.StatusOK, "You are signed in.")
	return v
}

// Get opens a path, or a whole address on the server.
func (v *Visitor) Get(t T, path string) Response {
	t.Helper()
	return v.send(t, http.MethodGet, path, nil)
}

// Post sends a form. fields holds names and values in turn.
func (v *Visitor) Post(t T, path string, fields ...string) Response {
	t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return v.send(t, http.MethodPost, path, strings.NewReader(form.Encode()))
}

func (v *Visitor) send(t T, method, path string, body io.Reader) Response {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, v.server.URL+strings.TrimPrefix(path, v.server.URL), body)
	Must(t, err)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	resp, err := v.client.Do(req)
	Must(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	Must(t, err)
	v.At = resp.Request.URL.String()
	return Response{Status: resp.StatusCode, Header: resp.Header, Body: string(text)}
}

// IsSignedIn reports whether the visitor has a session.
func (v *Visitor) IsSignedIn(t T) bool {
	t.Helper()
	return v.Get(t, "/graphql?query={me{name}}").Get("data.me.name").Exists()
}

var shownSecret = regexp.MustCompile(`class="secret">([^<]+)`)

// Secrets gives the codes and links that a page shows for copying.
func (r Response) Secrets() (secrets []string) {
	for _, match := range shownSecret.FindAllStringSubmatch(r.Body, -1) {
		secrets = append(secrets, html.UnescapeString(match[1]))
	}
	return secrets
}

// Trail gives the audit trail of an action or a kind, oldest first, as "actor action subject detail".
func (s *Server) Trail(t T, action string) (lines []string) {
	t.Helper()
	entries := s.Do(t, `query($action: String) { auditTrail(action: $action, first: 500) { nodes { actor action subject detail } } }`, M{"action": action})
	for _, e := range entries.Get("auditTrail.nodes.@reverse").Array() {
		lines = append(lines, strings.Join(strings.Fields(strings.Join(Strings(e.Get("@values")), " ")), " "))
	}
	return lines
}

// WantTrail checks what Trail gives.
func (s *Server) WantTrail(t T, action string, want ...string) {
	t.Helper()
	if got := strings.Join(s.Trail(t, action), "\n"); got != strings.Join(want, "\n") {
		t.Fatalf("the trail of %s is\n%s\nwant\n%s", action, got, strings.Join(want, "\n"))
	}
}

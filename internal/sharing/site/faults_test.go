package site_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// Ways in which the link between two servers goes wrong.

// operation names a GraphQL request, or gives "file" for a download.
func operation(r *http.Request) string {
	if strings.HasPrefix(r.URL.Path, "/files/") {
		return "file"
	}
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return gjson.GetBytes(body, "operationName").Str
}

// on passes only one operation through an interceptor.
func on(name string, intercept hubtest.Interceptor) hubtest.Interceptor {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if operation(r) == name {
			intercept(w, r, server)
		} else {
			server.ServeHTTP(w, r)
		}
	}
}

func answer(status int, body string) hubtest.Interceptor {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func replyOf(r *http.Request, server http.Handler) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	server.ServeHTTP(reply, r)
	return reply
}

// rewrite replaces text in the server's replies.
func rewrite(from, to string) hubtest.Interceptor {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		_, _ = io.WriteString(w, strings.ReplaceAll(replyOf(r, server).Body.String(), from, to))
	}
}

// cutShort sends half of the server's reply.
func cutShort(w http.ResponseWriter, r *http.Request, server http.Handler) {
	reply := replyOf(r, server)
	w.Header().Set("Content-Length", reply.Header().Get("Content-Length"))
	_, _ = w.Write(reply.Body.Bytes()[:reply.Body.Len()/2])
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

func stall(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }

// holdFirstVersions lets the server answer the first request for nodes, and keeps
// that answer back until release is called. held is closed once it has the answer.
func holdFirstVersions(t *testing.T, hub *hubtest.Server) (held <-chan struct{}, release func()) {
	answered, released := make(chan struct{}), make(chan struct{})
	var first sync.Once
	hub.Intercept(on("Versions", func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		reply, hold := replyOf(r, server), false
		first.Do(func() { hold = true })
		if hold {
			close(answered)
			<-released
		}
		_, _ = reply.Body.WriteTo(w)
	}))
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return answered, release
}

// meanwhile runs work in the background. The returned function waits for it to succeed.
func meanwhile(t *testing.T, work func() error) (wait func()) {
	ended := make(chan error, 1)
	go func() { ended <- work() }()
	return func() {
		t.Helper()
		hubtest.Must(t, <-ended)
	}
}

func trySync(t hubtest.T, site *hubtest.Server) (setAside int, err error) {
	return site.Site.Sync(hubtest.Operator(t))
}

func wantSetAside(t *testing.T, site *hubtest.Server, want int) {
	t.Helper()
	if got, err := trySync(t, site); err != nil || got != want {
		t.Fatalf("sync gave %d nodes set aside and the error %v; want %d: %s", got, err, want, site.SetAside(t))
	}
}

func wantContains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("want %q in %q", part, text)
	}
}

func pagesOf(size int) hubtest.Option {
	return func(o *app.Options) { o.Federation.PageSize = size }
}

func retries(first time.Duration, attempts int) hubtest.Option {
	return func(o *app.Options) { o.Federation.FirstRetry, o.Federation.MaxAttempts = first, attempts }
}

func silence(d time.Duration) hubtest.Option {
	return func(o *app.Options) { o.Federation.Silence = d }
}

func head(t hubtest.T, s *hubtest.Server) int64 {
	t.Helper()
	return s.Do(t, `{ changes(first: 0) { head { position } } }`, nil).Get("changes.head.position").Int()
}

func count(t hubtest.T, s *hubtest.Server) int {
	t.Helper()
	return int(s.Do(t, `{ nodes { totalCount } }`, nil).Get("nodes.totalCount").Int())
}

func awaitNode(t *testing.T, s *hubtest.Server, id, path, want string) {
	t.Helper()
	hubtest.Eventually(t, path+" is "+want, func() bool { return s.Node(t, id).Get(path).String() == want })
}

const termNames = "terms.#.name"

func countJobs(t *testing.T, s *hubtest.Server) (jobs int) {
	t.Helper()
	for _, waiting := range s.Do(t, `{ queues { waiting } }`, nil).Get("queues.#.waiting").Array() {
		jobs += int(waiting.Int())
	}
	return jobs
}

package upload_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func serve(t *testing.T, h http.HandlerFunc) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

// fetchAsOperator is what the import command does with a URL.
func fetchAsOperator(t *testing.T, hub *hubtest.Server, url string) *ticket.Ticket {
	t.Helper()
	ticket, err := hub.Uploads.Begin(hubtest.Operator(t), upload.Upload{Collection: "Papers", Source: url, Replace: true})
	hubtest.Must(t, err)
	return hub.Attend(t, ticket.ID)
}

func TestAnUploadedURLCannotReachPrivateAddresses(t *testing.T) {
	hub := hubtest.NewHub(t, hubtest.WithPlugins(t, map[string]string{"scraper": `echo '[{"title": "T"}]'`}))
	private := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the private server was reached") })
	for _, url := range []string{private, strings.Replace(private, "127.0.0.1", "localhost", 1)} {
		for _, format := range []string{"", "scraper"} {
			wantFailure(t, hub.Load(t, upload.Upload{Collection: "Papers", Source: url, Format: format}, ""), "private")
		}
	}
	detour := serve(t, http.RedirectHandler(private, http.StatusFound).ServeHTTP)
	wantFailure(t, fetchAsOperator(t, hub, detour), "private")
}

func TestDownloads(t *testing.T) {
	hub := hubtest.NewHub(t)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/whole":
			_, _ = io.WriteString(w, hubtest.Works(1, 1))
		case "/short":
			w.Header().Set("Content-Length", "9000")
			_, _ = io.WriteString(w, hubtest.Works(2, 2))
		case "/huge":
			w.Header().Set("Content-Length", strconv.Itoa(upload.MaxUploadSize+1))
		case "/missing":
			http.NotFound(w, r)
		}
	})
	whole := fetchAsOperator(t, hub, strings.Replace(url, "//", "//user:hunter2@", 1)+"/whole?apikey=hunter2")
	wantOutcome(t, whole, "done 1 added")
	hub.Page(t, whole.Path()).Want(t, http.StatusOK, "/whole").WantNone(t, "hunter2")

	wantOutcome(t, fetchAsOperator(t, hub, url+"/short"), "done 1 added 1 rejected 1 warnings")
	for path, cause := range map[string]string{"/huge": "2 GB", "/missing": "404", "/nothing": "empty"} {
		wantFailure(t, fetchAsOperator(t, hub, url+path), cause)
	}
	wantTitles(t, hub, "Work 1", "Work 2")
}

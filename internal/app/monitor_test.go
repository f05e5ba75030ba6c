package app_test

import (
	"context"
	"database/sql"
	"net"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAServerIsReadyOnceItsIndexHasCaughtUp(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "works"}, hubtest.Works(1, 5))
	hubtest.Must(t, hub.Search.CatchUpRecords(t.Context()))
	hub.Load(t, upload.Upload{Collection: "works"}, hubtest.Works(6, 10))

	// Holding the index's file stands in for the time that a large one takes.
	index, err := sql.Open("sqlite3", filepath.Join(hub.Options.DataDir, search.Folder, "records.db")+"?_txlock=immediate")
	hubtest.Must(t, err)
	defer index.Close()
	held, err := index.BeginTx(t.Context(), nil)
	hubtest.Must(t, err)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hubtest.Must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- hub.Serve(ctx, listener) }()
	server := &hubtest.Server{URL: "http://" + listener.Addr().String()}
	server.Get(t, "/healthz").Want(t, http.StatusOK)
	server.Get(t, "/readyz").Want(t, http.StatusServiceUnavailable, "search index")
	hubtest.Must(t, held.Rollback())
	hubtest.Eventually(t, "the server is ready", func() bool { return server.Get(t, "/readyz").Status == http.StatusOK })
	stop()
	hubtest.Must(t, <-served)
}

package app_test

import (
	"context"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"

	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAServerIsReadyOnceItsIndexHasCaughtUp(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "works"}, hubtest.Works(1, 5))
	dir := filepath.Join(hub.Options.DataDir, search.Folder, "records")
	hubtest.Must(t, os.Remove(filepath.Join(dir, "manifest")))

	// Holding the index's lock stands in for the time that a large one takes to build.
	held := flock.New(filepath.Join(dir, index.WriteLock))
	hubtest.Must(t, held.Lock())
	defer held.Close()

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hubtest.Must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- hub.Serve(ctx, listener) }()
	server := &hubtest.Server{URL: "http://" + listener.Addr().String()}
	server.Get(t, "/healthz").Want(t, http.StatusOK)
	server.Get(t, "/readyz").Want(t, http.StatusServiceUnavailable, "search index")
	hubtest.Must(t, held.Unlock())
	hubtest.Eventually(t, "the server is ready", func() bool { return server.Get(t, "/readyz").Status == http.StatusOK })
	stop()
	hubtest.Must(t, <-served)
}

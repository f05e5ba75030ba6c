package backup_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

func inBucket(storage string) hubtest.Option { return func(o *app.Options) { o.Storage = storage } }

func publishPicture(t *testing.T, hub *hubtest.Server, shade uint8) (path string) {
	t.Helper()
	hub.Save(t, hubtest.Article("News", M{"teaserImage": hubtest.Image(hub.Upload(t, "cover.png", hubtest.PNG(shade)))}))
	return fmt.Sprintf("/files/%x", sha256.Sum256(hubtest.PNG(shade)))
}

func TestAPrefixHasOneOwner(t *testing.T) {
	t.Parallel()
	live := hubtest.NewHub(t, inBucket(servicetest.NewStorage(t)))
	before := publishPicture(t, live, 1)
	file := live.Backup(t)
	after := publishPicture(t, live, 2)
	elsewhere := func() app.Options {
		o := live.Options
		o.DataDir, o.Database = t.TempDir(), hubtest.NewDatabase(t)
		return o
	}

	restoreErr := hubtest.Restore(t, elsewhere(), file)
	_, openErr := app.Open(t.Context(), elsewhere())
	for _, err := range []error{restoreErr, openErr} {
		if err == nil || !strings.Contains(err.Error(), "--take-over-storage") {
			t.Fatalf("a second database on the prefix gave %v", err)
		}
	}
	live.Get(t, after).Want(t, http.StatusOK)
	publishPicture(t, live, 3)

	// The database was taken for lost, and is not.
	taking := elsewhere()
	taking.TakeOverStorage = true
	err := hubtest.Restore(t, taking, file)
	hubtest.Must(t, err)
	restored := live.Twin(t, func(o *app.Options) { *o = taking })
	newest := publishPicture(t, restored, 4)
	if r := live.TryUpload(t, live.Token, "cover.png", hubtest.PNG(5)); !strings.Contains(r.Body, "belongs to another database") {
		t.Errorf("the former owner's upload gave %s", r.Body)
	}
	if err := live.Upkeep.ClearAway(t.Context(), time.Now().AddDate(1, 0, 0)); err == nil {
		t.Error("the former owner swept")
	}
	restored.Get(t, before).Want(t, http.StatusOK)
	restored.Get(t, newest).Want(t, http.StatusOK)
}

func TestACopyOfADatabaseRemovesNoFilesUntilItTakesOver(t *testing.T) {
	t.Parallel()
	for name, newDatabase := range map[string]func(*testing.T) string{
		"SQLite":     func(*testing.T) string { return "" },
		"PostgreSQL": func(t *testing.T) string { servicetest.NeedPostgres(t); return hubtest.NewPostgres(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			database := newDatabase(t)
			live := hubtest.NewHub(t, inBucket(servicetest.NewStorage(t)), func(o *app.Options) { o.Database = database })
			before := publishPicture(t, live, 1)
			// These copy every row and nothing else, as a dump does.
			rows, to := t.TempDir(), store.Location{Dir: t.TempDir(), URL: newDatabase(t)}
			_, err := store.Snapshot(t.Context(), store.Location{Dir: live.Options.DataDir, URL: database}, rows)
			hubtest.Must(t, err)
			hubtest.Must(t, store.Load(t.Context(), rows, to))
			copied := live.Twin(t, func(o *app.Options) { o.DataDir, o.Database = to.Dir, to.URL })
			sweep := func(s *hubtest.Server) error { return s.Upkeep.ClearAway(t.Context(), time.Now().AddDate(1, 0, 0)) }

			after := publishPicture(t, live, 2)
			if err := sweep(copied); err == nil || !strings.Contains(err.Error(), "storage take-over") {
				t.Errorf("the copy's sweep gave %v", err)
			}
			hubtest.Must(t, sweep(live))
			live.Get(t, after).Want(t, http.StatusOK)

			moved := publishPicture(t, copied, 3)
			hubtest.Must(t, copied.TakeOverStorage(t.Context()))
			hubtest.Must(t, sweep(copied))
			if sweep(live) == nil {
				t.Error("the former owner swept")
			}
			copied.Get(t, before).Want(t, http.StatusOK)
			copied.Get(t, moved).Want(t, http.StatusOK)
		})
	}
}

func TestARestoreIntoABucketCanBeRunAgain(t *testing.T) {
	t.Parallel()
	storage, hub := servicetest.NewStorage(t), hubtest.NewHub(t)
	picture, file := publishPicture(t, hub, 1), hub.Backup(t)
	whole, err := os.ReadFile(file)
	hubtest.Must(t, err)
	short := filepath.Join(t.TempDir(), "short.tar.gz")
	hubtest.Must(t, os.WriteFile(short, whole[:len(whole)-4], 0o600))

	hub.Options.Storage = storage
	failing := hub.Options
	failing.DataDir, failing.Database = t.TempDir(), ""
	if err := hubtest.Restore(t, failing, short); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Fatalf("half a backup gave %v", err)
	}
	hub.Restore(t, file, hubtest.NewDatabase(t))
	hub.Get(t, picture).Want(t, http.StatusOK)
}

func TestABucketThatHangsIsAnOutage(t *testing.T) {
	t.Parallel()
	storage, err := url.Parse(servicetest.NewStorage(t))
	hubtest.Must(t, err)
	var hanging atomic.Bool
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: storage.Scheme, Host: storage.Host})
	between := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hanging.Load() {
			<-r.Context().Done()
			return
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(between.Close)
	hub := hubtest.NewHub(t, inBucket(between.URL+storage.Path))
	picture := publishPicture(t, hub, 1)

	hanging.Store(true)
	var requests sync.WaitGroup
	for _, send := range []func() hubtest.Response{
		func() hubtest.Response { return hub.Get(t, picture) },
		func() hubtest.Response { return hub.Get(t, "/readyz") },
		func() hubtest.Response { return hub.TryUpload(t, hub.Token, "cover.png", hubtest.PNG(2)) },
	} {
		requests.Go(func() { send().Want(t, http.StatusServiceUnavailable, "storage for files does not answer") })
	}
	requests.Wait()
	hanging.Store(false)
	hub.Get(t, picture).Want(t, http.StatusOK)
	hub.Get(t, "/readyz").Want(t, http.StatusOK)
}

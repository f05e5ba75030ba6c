package store_test

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

func hubOn(t *testing.T, database string) *hubtest.Server {
	return hubtest.NewHub(t, func(o *app.Options) { o.Database = database })
}

func newPostgres(t *testing.T) string {
	servicetest.NeedPostgres(t)
	t.Parallel()
	return hubtest.NewPostgres(t)
}

func TestAFrozenWriterIsCutOffAndHoldsUpNoRead(t *testing.T) {
	for name, statement := range map[string]string{
		"between statements": "SELECT 1",
		"in a large result":  "SELECT repeat('x', 100000) FROM generate_series(1, 2000)",
	} {
		t.Run(name, func(t *testing.T) {
			hub := hubOn(t, newPostgres(t))
			link, err := hub.Accounts.InviteUser(hubtest.Operator(t), "desk", auth.Editor, "")
			hubtest.Must(t, err)
			_, err = hub.Accounts.SignInByLink(t.Context(), path.Base(link.URL), "a long password")
			hubtest.Must(t, err)

			frozen, thaw, outcome := make(chan struct{}), make(chan struct{}), make(chan error, 1)
			other := hub.Twin(t)
			go func() {
				outcome <- other.Store.InTx(t.Context(), func(tx *store.Tx) error {
					// Only the waiting writer can then end it, as when it has stopped halfway through sending.
					if _, err := tx.SQL.ExecContext(t.Context(), "SET idle_in_transaction_session_timeout = 0; SET tcp_user_timeout = 0"); err != nil {
						return err
					}
					rows, err := tx.SQL.QueryContext(t.Context(), statement)
					if err != nil {
						return err
					}
					defer rows.Close()
					close(frozen)
					<-thaw
					return rows.Err()
				})
			}()
			<-frozen

			// Nobody waits for the lock yet, so these would hang if they needed it.
			hub.Get(t, "/oai?verb=ListIdentifiers&metadataPrefix=oai_dc").Want(t, http.StatusOK, "noRecordsMatch")
			hub.Post(t, "", "/sign-in", url.Values{"name": {"desk"}, "password": {"a long password"}}).Want(t, http.StatusSeeOther)
			hubtest.Want(t, hub.Do(t, `{ doctor { verdict } concerns { kind } }`, nil), "doctor.1.verdict", "OK", "concerns.#", "0")

			hub.Publish(t, "Written meanwhile")
			hubtest.Want(t, hub.Do(t, `{ doctor { verdict } concerns { kind } }`, nil), "doctor.1.verdict", "WARNING", "concerns.0.kind", "FROZEN_WRITER")
			close(thaw)
			if err := <-outcome; err == nil {
				t.Error("the frozen write was committed")
			}
			other.Publish(t, "Written after waking")
		})
	}
}

func TestAHarvestDuringAWriteIsDatedBeforeIt(t *testing.T) {
	hub := hubOn(t, newPostgres(t))
	hub.Term(t, "News")
	hubtest.Must(t, hub.Twin(t).Store.InTx(t.Context(), func(tx *store.Tx) error {
		time.Sleep(1100 * time.Millisecond)
		settled, err := hub.Store.SettledTime(t.Context())
		if settled.After(tx.Clock()) {
			t.Errorf("changes up to %s count as settled, and one of %s is yet to come", settled, tx.Clock())
		}
		return err
	}))
}

func TestLeasesGoByTheDatabasesClock(t *testing.T) {
	database := newPostgres(t)
	db, err := sql.Open("pgx", database)
	hubtest.Must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), `CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz
		LANGUAGE sql AS $$ SELECT pg_catalog.clock_timestamp() + interval '1 hour' $$`)
	hubtest.Must(t, err)
	hub, id := hubOn(t, database+"?search_path=public,pg_catalog"), uuid.New()

	hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error { return hub.Queues.Add(t.Context(), tx, "test", id, 0) }))
	hubtest.Must(t, hub.Queues.Hold(t.Context(), id, func(ctx context.Context, _ *queue.Lease) error {
		var ahead float64
		err := db.QueryRowContext(ctx, "SELECT extract(epoch FROM lease_until - now()) FROM consumers WHERE id = $1", id).Scan(&ahead)
		if ahead < 3500 {
			t.Errorf("the lease ends in %.0f seconds by this machine's clock, which is an hour behind", ahead)
		}
		return err
	}))
}

func TestBytesThatAreNoTextMatchNothing(t *testing.T) {
	hub := hubOn(t, newPostgres(t))
	for _, address := range []string{"/ticket/?state=%ff", "/ticket/?state=%00", "/admin/content?source=%ff", "/admin/settings/audit?actor=%ff"} {
		if r := hub.Page(t, address); r.Status >= http.StatusInternalServerError {
			t.Errorf("%s gave %d", address, r.Status)
		}
	}
}

func TestAHubWorksThroughPgBouncer(t *testing.T) {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		t.Skip("pgbouncer is not on the PATH")
	}
	database, err := url.Parse(newPostgres(t))
	hubtest.Must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hubtest.Must(t, err)
	port := listener.Addr().(*net.TCPAddr).Port
	hubtest.Must(t, listener.Close())

	password, _ := database.User.Password()
	settings := filepath.Join(t.TempDir(), "pgbouncer.ini")
	hubtest.Must(t, os.WriteFile(settings, fmt.Appendf(nil, `[databases]
* = host=%s port=%s user=%s password='%s'
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = session
`, database.Hostname(), cmp.Or(database.Port(), "5432"), database.User.Username(), cmp.Or(password, "none"), port), 0o600))
	pooler := exec.Command(program, settings)
	if os.Geteuid() == 0 {
		pooler.Args = append(pooler.Args, "-u", "nobody")
	}
	hubtest.Must(t, pooler.Start())
	t.Cleanup(func() { _, _ = pooler.Process.Kill(), pooler.Wait() })
	database.Host = "127.0.0.1:" + strconv.Itoa(port)
	hubtest.Eventually(t, "PgBouncer listens", func() bool {
		conn, err := net.Dial("tcp", database.Host)
		return err == nil && conn.Close() == nil
	})

	hub := hubOn(t, database.String())
	hub.StartWorker(t)
	site, term := hub.NewSite(t), hub.Term(t, "News")
	site.Subscribe(t, term)
	id := hub.Save(t, hubtest.Article("Soon", hubtest.M{"termIds": hubtest.L{term}, "status": false, "schedule": hubtest.M{"publishAt": time.Now().Format(time.RFC3339)}}))[0]
	hubtest.Eventually(t, "the worker has published the node", func() bool { return hub.Node(t, id).Get("status").Bool() })
	site.Sync(t)
	site.WantNode(t, id, "title", "Soon")
	hub.Backup(t)
}

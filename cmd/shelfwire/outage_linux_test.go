package main

import (
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// newSmallDisk mounts a tmpfs. fill takes all its room but some bytes, until free is called.
func newSmallDisk(t *testing.T) (dir string, fill func(spare int64) (free func())) {
	dir = t.TempDir()
	hubtest.Must(t, unix.Mount("tmpfs", dir, "tmpfs", 0, "size=128m"))
	t.Cleanup(func() { _ = unix.Unmount(dir, unix.MNT_DETACH) })
	return dir, func(spare int64) func() {
		ballast, err := os.Create(filepath.Join(dir, "ballast"))
		hubtest.Must(t, err)
		defer ballast.Close()
		var size int64
		for block := make([]byte, 1<<20); err == nil; {
			var written int
			written, err = ballast.Write(block)
			size += int64(written)
		}
		if !errors.Is(err, syscall.ENOSPC) {
			t.Fatal(err)
		}
		hubtest.Must(t, ballast.Truncate(max(0, size-spare)))
		return func() { hubtest.Must(t, os.Remove(ballast.Name())) }
	}
}

func TestAFullDisk(t *testing.T) {
	isolate(t, 0, nil, func() {
		hubs, fillHubs := newSmallDisk(t)
		sites, fillSites := newSmallDisk(t)
		w := newWorkload(t, hubs)
		hub := startServer(t, []string{"--data", filepath.Join(hubs, "data")}, "--config", w.config)
		site := startServer(t, []string{"--data", filepath.Join(sites, "data")})
		w.prepare(hub, site)
		old := hub.Publish(t, "Before", w.term)
		awaitSame(t, hub, site)

		// SQLite may have room left in its log, which a large save uses up.
		large := M{"termIds": L{w.term}, "paragraphs": L{hubtest.TextBody(strings.Repeat("x", 900_000))}}
		free := fillHubs(0)
		hubtest.Eventually(t, "a save is refused", func() bool {
			return strings.Contains(hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{hubtest.Article("Filling", large)}}).Body, "disk")
		})
		for what, r := range map[string]hubtest.Response{
			"a save":    hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{hubtest.Article("Lost", M{"id": old}, large)}}),
			"a picture": hub.TryUpload(t, hub.Token, "cover.png", hubtest.PNG(0)),
			"an upload": hub.Send(t, hub.Token, http.MethodPost, "/upload?collection=more&format=bibtex", strings.NewReader(hubtest.Works(1, 5))),
		} {
			if !strings.Contains(r.Body, "disk") {
				t.Errorf("%s gave %.400s", what, r.Body)
			}
		}
		hub.WantNode(t, old, "title", "Before")
		free()

		awaitSame(t, hub, site)
		free = fillSites(0)
		hub.Save(t, hubtest.Article("After", M{"termIds": L{w.term}, "teaserImage": hubtest.Image(hub.Upload(t, "cover.png", hubtest.PNG(0)))}))
		hubtest.Eventually(t, "a sync is refused", func() bool {
			hub.Save(t, hubtest.Article("Filling", large))
			return strings.Contains(site.Ask(t, site.Token, `mutation { sync }`, nil).Body, "disk is full")
		})
		site.Get(t, "/").Want(t, http.StatusOK)
		site.WantNode(t, old, "title", "Before")
		free()

		// With a little to spare, the room runs out in the middle of some write.
		w.begin()
		random := rand.New(rand.NewPCG(*faultSeed, 0))
		for range *faults {
			w.awaitSteps(20 + random.IntN(40))
			freeHubs, freeSites := fillHubs(random.Int64N(200_000)), fillSites(random.Int64N(200_000))
			w.from.publish()
			time.Sleep(700 * time.Millisecond)
			freeHubs()
			freeSites()
		}
		w.finish()
	})
}

// A postgres is a server of the test's own.
type postgres struct {
	t                 *testing.T
	bin, dir, address string
	user              *syscall.Credential
	server            *exec.Cmd
}

func startPostgres(t *testing.T) *postgres {
	found := glob(t, "/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		program, err := filepath.EvalSymlinks(onPath)
		hubtest.Must(t, err)
		found = append(found, program)
	}
	if found == nil {
		t.Skip("PostgreSQL's initdb is not installed")
	}
	dir, err := os.MkdirTemp("", "postgres") //nolint:usetesting // another user must reach it
	hubtest.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	p := &postgres{t: t, bin: filepath.Dir(found[len(found)-1]), dir: dir}
	if os.Geteuid() == 0 { // as which it declines to run
		const nobody = 65534
		p.user = &syscall.Credential{Uid: nobody, Gid: nobody}
		hubtest.Must(t, os.Chown(dir, nobody, nobody))
	}
	if out, err := p.command("initdb", "--no-sync", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	p.address = freeAddress(t)
	p.start()
	t.Cleanup(func() { p.stop(syscall.SIGQUIT) })
	return p
}

func (p *postgres) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(p.bin, program), args...)
	cmd.Dir, cmd.Env = p.dir, []string{"PGDATA=" + p.dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: p.user, Pdeathsig: syscall.SIGQUIT}
	return cmd
}

// start leaves out fsync, since the machine stays up. A commit is still written before it is acknowledged.
func (p *postgres) start() {
	host, port, _ := net.SplitHostPort(p.address)
	p.server = p.command("postgres", "-h", host, "-p", port, "-k", "", "-c", "fsync=off")
	hubtest.Must(p.t, p.server.Start())
	hubtest.Eventually(p.t, "PostgreSQL has started", func() bool { return p.command("pg_isready", "-h", host, "-p", port).Run() == nil })
}

// stop is orderly with SIGINT. After SIGQUIT, the next start is a recovery from a crash.
func (p *postgres) stop(signal syscall.Signal) {
	_, _ = p.server.Process.Signal(signal), p.server.Wait()
}

func TestADatabaseRestart(t *testing.T) {
	t.Parallel()
	database, w := startPostgres(t), newWorkload(t, t.TempDir())
	hub := startServer(t, newData(t, "postgres://postgres@"+database.address+"/postgres"), "--config", w.config)
	site := startServer(t, newData(t, ""))
	w.prepare(hub, site)
	old := hub.Publish(t, "Before", w.term)
	awaitSame(t, hub, site)
	w.begin()

	random := rand.New(rand.NewPCG(*faultSeed, 0))
	for i := range *faults {
		w.from.publish()
		w.awaitSteps(20 + random.IntN(60))
		database.stop([]syscall.Signal{syscall.SIGINT, syscall.SIGQUIT}[i%2])
		hub.Get(t, "/readyz").Want(t, http.StatusServiceUnavailable)
		if r := hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{hubtest.Article("Lost", M{"id": old})}}); !strings.Contains(r.Body, "database does not answer") {
			t.Errorf("a save gave %.400s", r.Body)
		}
		hub.Get(t, "/").Want(t, http.StatusServiceUnavailable, "database does not answer")
		hub.Ask(t, "", `{ terms { name } }`, nil).Want(t, http.StatusServiceUnavailable, "database does not answer")
		site.WantNode(t, old, "status", "true")
		database.start()
	}
	w.finish()
	hub.WantNode(t, old, "title", "Before")
}

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var (
	kills     = flag.Int("kills", 12, "how many processes TestKills kills")
	faults    = flag.Int("faults", 2, "how often the tests of power cuts, full disks, restarts, networks and migrations strike")
	faultSeed = flag.Uint64("fault-seed", 1, "seeds what is struck, and when")
)

// killsInARound bounds the data, and so what a kill costs.
const killsInARound = 50

// TestKills kills a hub, its worker, a site and backups at random, under the whole workload.
func TestKills(t *testing.T) {
	t.Parallel()
	for first := 0; first < *kills; first += killsInARound {
		t.Run(fmt.Sprint("from ", first), func(t *testing.T) {
			t.Parallel()
			killRound(t, min(killsInARound, *kills-first), rand.New(rand.NewPCG(*faultSeed, uint64(first))))
		})
	}
}

func killRound(t *testing.T, count int, random *rand.Rand) {
	w := newWorkload(t, t.TempDir())
	hub := startServer(t, newData(t, hubtest.NewDatabase(t)), "--no-worker", "--config", w.config)
	worker, site := startWorker(t, hub.data, "--config", w.config), startServer(t, newData(t, hubtest.NewDatabase(t)))
	w.prepare(hub, site)
	w.begin()
	backups := &backups{t: t, of: hub, dir: t.TempDir()}
	took := backups.take()

	// Writes that are answered are the hub's, so it is struck most. Nil is a backup.
	victims, killedBackups := []*process{hub, hub, hub, worker, worker, site, site, nil}, 0
	for killed := 0; killed < count && !t.Failed(); {
		victim := victims[random.IntN(len(victims))]
		if victim == nil {
			if backups.killAfter(time.Duration(random.Float64() * 1.5 * float64(took))) {
				killed++
				killedBackups++
			}
			continue
		}
		w.awaitSteps(random.IntN(6))
		time.Sleep(time.Duration(random.IntN(100_000)) * time.Microsecond)
		victim.kill()
		if victim.cmd.ProcessState.Exited() {
			t.Fatalf("%s had ended by itself", victim.args)
		}
		killed++
		w.from.publish()
		victim.start(t)
	}
	w.finish()
	backups.check()
	t.Logf("%d kills, %d of them of backups", count, killedBackups)
}

// backups are those of one server, in a folder of their own.
type backups struct {
	t            *testing.T
	of           *process
	dir          string
	begun        int
	acknowledged []string
}

func (b *backups) nextPath() string {
	b.begun++
	return filepath.Join(b.dir, fmt.Sprint(b.begun, ".tar.gz"))
}

func (b *backups) take() (took time.Duration) {
	path, began := b.nextPath(), time.Now()
	b.of.command(b.t, "backup", path)
	b.acknowledged = append(b.acknowledged, path)
	return time.Since(began)
}

// killAfter reports whether the backup was still running.
func (b *backups) killAfter(delay time.Duration) bool {
	path := b.nextPath()
	backup := &process{args: append([]string{"backup", path}, b.of.data...), log: filepath.Join(b.t.TempDir(), "log")}
	backup.start(b.t)
	if backup.killAfter(b.t, delay) {
		return true
	}
	b.acknowledged = append(b.acknowledged, path)
	return false
}

// killAfter reports whether a command was still running. If not, it must have succeeded.
func (p *process) killAfter(t *testing.T, delay time.Duration) bool {
	timer := time.AfterFunc(delay, func() { _ = p.cmd.Process.Kill() })
	defer timer.Stop()
	err := p.cmd.Wait()
	if p.cmd.ProcessState.Exited() {
		hubtest.Must(t, err)
	}
	return err != nil
}

// check wants every acknowledged backup, and after one more, nothing in the folder but sound ones.
func (b *backups) check() {
	b.take()
	for _, path := range b.acknowledged {
		_, err := os.Stat(path)
		hubtest.Must(b.t, err)
	}
	for _, path := range glob(b.t, filepath.Join(b.dir, "*")) {
		command(b.t, "backup", "verify", path)
	}
}

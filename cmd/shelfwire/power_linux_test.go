package main

import (
	"errors"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A disk is an ext4 file system whose power can be cut.
type disk struct{ image, dir string }

var diskPrograms = []string{"mkfs.ext4", "mount"}

func newDisk(t *testing.T) disk {
	if _, err := os.Stat("/dev/loop-control"); err != nil {
		t.Skip("there are no loop devices: ", err)
	}
	d := disk{image: filepath.Join(t.TempDir(), "image"), dir: t.TempDir()}
	commandOf(t, "mkfs.ext4", "-q", "-b", "4096", "-E", "lazy_journal_init,nodiscard", d.image, "2G")
	d.mount(t)
	t.Cleanup(func() { _ = unix.Unmount(d.dir, unix.MNT_DETACH) })
	return d
}

// mount turns off what ext4 does unasked for programs that forget to sync.
func (d disk) mount(t *testing.T) {
	commandOf(t, "mount", "-o", "loop,noauto_da_alloc,noinit_itable,commit=3600", d.image, d.dir)
}

// cutPower drops every write that was not synced. No process may have a file open.
func (d disk) cutPower(t *testing.T) {
	const shutdown, withoutFlushingTheJournal = 0x8004587d, 2 // EXT4_IOC_SHUTDOWN
	root, err := os.Open(d.dir)
	hubtest.Must(t, err)
	hubtest.Must(t, errors.Join(unix.IoctlSetPointerInt(int(root.Fd()), shutdown, withoutFlushingTheJournal), root.Close()))
	hubtest.Must(t, unix.Unmount(d.dir, 0))
	d.mount(t)
}

func (d disk) newData(t *testing.T) []string {
	return []string{"--data", filepath.Join(d.dir, "data"), "--database", hubtest.NewDatabase(t)}
}

// On ext4 one sync keeps the names of all files. So the catalogue's folder and the backups
// have disks of their own, where no sync of the database can stand in for one that they lack.
func TestAPowerCut(t *testing.T) {
	isolate(t, 0, diskPrograms, func() {
		hubs, sites, outbox, vault := newDisk(t), newDisk(t), newDisk(t), newDisk(t)
		w := newWorkload(t, outbox.dir)
		hub, site := startServer(t, hubs.newData(t), "--config", w.config), startServer(t, sites.newData(t))
		w.prepare(hub, site)
		w.begin()
		backups := &backups{t: t, of: hub, dir: filepath.Join(vault.dir, "backups")}
		hubtest.Must(t, blob.MakeDir(backups.dir, 0o700))
		cut := func() {
			hub.kill()
			site.kill()
			for _, d := range []disk{hubs, sites, outbox, vault} {
				d.cutPower(t)
			}
			hub.start(t)
			site.start(t)
		}
		random := rand.New(rand.NewPCG(*faultSeed, 0))
		for range *faults {
			w.from.publish()
			w.awaitSteps(20 + random.IntN(60))
			time.Sleep(time.Duration(random.IntN(100_000)) * time.Microsecond)
			cut()
		}
		w.finish()

		// What has been finished is not done again, so it must all be there.
		hubtest.Eventually(t, "the catalogue has nothing more to send", func() bool {
			return hub.Do(t, `{ catalog(name: "books") { targets { waiting } } }`, nil).Get("catalog.targets.0.waiting").Int() == 0
		})
		backups.take()
		cut()
		w.check()
		backups.check()
		hub.wantTicketsFiles(t)
	})
}

// wantTicketsFiles passes over the collection whose files are purged.
func (p *process) wantTicketsFiles(t *testing.T) {
	found := p.Do(t, `{ tickets(first: 500, state: done) { nodes { collection { name } dataUrl filteredUrl bibjsonUrl } } }`, nil)
	checked := 0
	for _, ticket := range found.Get("tickets.nodes").Array() {
		for _, address := range hubtest.Strings(ticket.Get("[dataUrl,filteredUrl,bibjsonUrl]")) {
			if address == "" || ticket.Get("collection.name").Str == "erased" {
				continue
			}
			checked++
			if r := p.Send(t, p.Token, http.MethodGet, strings.TrimPrefix(address, p.URL), nil); r.Status != http.StatusOK || r.Body == "" {
				t.Errorf("%s gives %d with %d bytes", address, r.Status, len(r.Body))
			}
		}
	}
	if checked == 0 {
		t.Error("no ticket has a file")
	}
}

// This shows that TestAPowerCut can fail.
func TestAPowerCutLosesWhatIsNotSynced(t *testing.T) {
	isolate(t, 0, diskPrograms, func() {
		d := newDisk(t)
		hub := startServer(t, d.newData(t))
		pictures := clerk{t: t, hub: hub, term: hub.Term(t, "News")}.pictures()
		writeAndCut := func(program string) error {
			hub.restartAs(t, program)
			hubtest.Must(t, pictures.step())
			hub.kill()
			d.cutPower(t)
			hub.restartAs(t, "shelfwire")
			_, err := pictures.check()
			return err
		}
		hubtest.Must(t, writeAndCut("shelfwire"))
		err := writeAndCut("shelfwire-without-sync")
		if err == nil || errors.Is(err, errUnsettled) {
			t.Fatalf("no loss was seen: %v", err)
		}
		t.Log(err)
	})
}

func init() { programs["shelfwire-without-sync"] = mainWithoutSync }

// mainWithoutSync has the kernel answer fsync and fdatasync with success, and do nothing.
func mainWithoutSync() {
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the call's number
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: unix.SYS_FSYNC, Jt: 2},
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: unix.SYS_FDATASYNC, Jt: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); errno != 0 {
		log.Fatal(errno)
	}
	main()
}

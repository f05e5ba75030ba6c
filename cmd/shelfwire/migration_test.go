package main

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

// allOfFormat1 asks for something of each kind that the first release stores, and for nothing that changes by itself.
const allOfFormat1 = `{
	info { id } users { id name role createdAt } tokens { id name role createdAt } sites { id name url pairedAt revokedAt }
	terms { id name kind url position } pictures { nodes { hash name alt credit } }
	nodes(first: 500) { totalCount nodes { id title url status revision origin language created { timestamp } changed { timestamp } terms { id }
		schedule { publishAt } paragraphs { ... on ParagraphTextBody { body { value } } }
		... on NodeArticle { teaserImage { ... on MediaImage { mediaImage { url alt } } } } ... on NodeEvent { start { timestamp } } } }
	deleted: nodes(deleted: true) { nodes { id title } }
	submissions { nodes { id title siteName state version submittedAt } }
	collections { id name slug owner description public recordCount createdAt }
	records(first: 500) { totalCount nodes { id title bibjson ticketId changedAt collection { id } } }
	found: records(collection: "papers", search: "work") { totalCount }
	tickets(state: done, first: 10) { nodes { id owner format createdAt finishedAt parsed added changed rejected canUndo dataUrl problems(first: 5) { nodes { line message } } } }
	importers { name channels { key term { id } batches { name state items changedAt } } }
	catalogs { name classes { class count } targets { kind waiting } } }`

// A formerHub is a hub of the first release with some of everything.
type formerHub struct {
	*process
	from *publisher
	// answer is the one that it gave to allOfFormat1.
	answer gjson.Result
	// uploaded is the ticket of formerFile.
	uploaded string
}

// startFormerHub leaves it running without a worker, and with an upload that waits for one.
func startFormerHub(t *testing.T, released string) formerHub {
	w := newWorkload(t, t.TempDir())
	hub := startServerOf(t, released, newData(t, hubtest.NewUnmigratedDatabase(t)), "--config", w.config)
	site := startServerOf(t, released, newData(t, ""))
	site.pairWith(t, hub)
	site.Do(t, `mutation($id: ID!) { submitNode(id: $id) { state } }`, M{"id": site.Publish(t, "From the site")})
	hub.Do(t, `mutation { inviteUser(name: "editor", role: editor) { __typename } }`, nil)
	hub.AskWithFile(t, hub.Token, `mutation($file: Upload!) { addPicture(file: $file) { hash } }`, "cover.png", hubtest.PNG(1))
	c := clerk{t: t, hub: hub, term: hub.Term(t, hubtest.Awkward)}
	ids := c.articles(300, hubtest.Awkward)
	hub.Retitle(t, ids[0], "Revised")
	hub.Delete(t, ids[1])
	hub.Save(t, hubtest.Article("Later", M{
		"status": false, "schedule": M{"publishAt": "2090-01-01T10:00:00Z"}, "paragraphs": L{hubtest.TextBody("<p>Æbler</p>")},
		"teaserImage": hubtest.Image(hub.Upload(t, "cover.png", hubtest.PNG(1))),
	}))
	former := formerHub{process: hub, from: w.from, uploaded: hub.Do(t, uploadText, M{"in": "papers", "text": formerFile}).Get("upload.id").Str}
	hubtest.Eventually(t, "the first release has done its work", func() bool {
		all := hub.Do(t, allOfFormat1, nil)
		return all.Get("tickets.nodes.#").Int() == 3 && all.Get("submissions.nodes.#").Int() == 1 && len(w.deliveredTitles()) == sourceItems
	})
	site.kill()
	hub.args = append(hub.args, "--no-worker")
	hub.restartAs(t, released)
	hub.Do(t, uploadText, M{"in": "later", "text": hubtest.Works(1, 7)})
	former.answer = hub.Do(t, allOfFormat1, nil)
	return former
}

var formerFile = hubtest.Works(1, 200) + "@book{broken, title = {"

// serve starts this release on other data, at the former hub's address. That must have stopped.
func (f formerHub) serve(t *testing.T, data []string) *process {
	p := &process{Server: f.Server, data: data, args: slices.Concat(f.args, data), log: filepath.Join(t.TempDir(), "log")}
	p.restartAs(t, "shelfwire")
	return p
}

func (f formerHub) wantWhole(t *testing.T, p *process) {
	t.Helper()
	if diff := cmp.Diff(f.answer.Value(), p.Do(t, allOfFormat1, nil).Value()); diff != "" {
		t.Errorf("the upgrade changed:\n%.3000s", diff)
	}
	hubtest.Must(t, p.checkFile(t, hubtest.PNG(1)))
	hubtest.Must(t, p.checkServes(t, "/ticket/"+f.uploaded+"/data", formerFile))
}

func (f formerHub) copyData(t *testing.T) []string {
	data := newData(t, "")
	hubtest.Must(t, os.CopyFS(data[1], os.DirFS(f.dir())))
	if database := f.data[3]; database != "" {
		address, drop, err := servicetest.NewDatabase(t.Context(), database)
		hubtest.Must(t, err)
		t.Cleanup(drop)
		data[3] = address
	}
	return data
}

func TestDataAndBackupsOfTheFirstReleaseOpenWhole(t *testing.T) {
	released := firstRelease(t)
	t.Parallel()
	former := startFormerHub(t, released)
	backup := filepath.Join(t.TempDir(), "hub.tar.gz")
	commandOf(t, released, append([]string{"backup", backup}, former.data...)...)
	former.kill()
	command(t, "backup", "verify", backup)
	restored := newData(t, hubtest.NewUnmigratedDatabase(t))
	command(t, append([]string{"restore", backup}, restored...)...)
	former.from.publish()

	for name, data := range map[string][]string{"the data": former.data, "the backup": restored} {
		t.Run(name, func(t *testing.T) {
			hub := former.serve(t, data)
			former.wantWhole(t, hub)
			// Work that was waiting is done, and the sources go on from where they were.
			hub.args = slices.DeleteFunc(hub.args, func(arg string) bool { return arg == "--no-worker" })
			hub.restartAs(t, "shelfwire")
			hub.Do(t, runSources, nil)
			hubtest.Eventually(t, "the waiting upload is read", func() bool { return len(hub.titles(t, "later")) == 7 })
			hubtest.Eventually(t, "each book is there once", func() bool { return slices.Equal(hub.titles(t, "books"), former.from.titles()) })
			hubtest.Eventually(t, "each event is there once", func() bool {
				return slices.Equal(hubtest.Strings(hub.Do(t, eventTitles, nil).Get("nodes.nodes.#.title")), slices.Repeat([]string{"Event of edition 2"}, sourceItems))
			})
			hub.Do(t, `mutation($id: ID!) { undoTicket(id: $id) { id } }`, M{"id": former.uploaded})
			hubtest.Eventually(t, "an upload from before is undone", func() bool { return hub.titles(t, "papers") == nil })
			hub.command(t, "doctor")
		})
	}
}

// startUpgrade starts a command, which migrates as any does.
func startUpgrade(t *testing.T, data []string) *process {
	p := &process{data: data, args: append([]string{"token", "list"}, data...), log: filepath.Join(t.TempDir(), "log")}
	p.start(t)
	return p
}

const upgradeBackups = "backups/before-upgrade-*"

func TestKillsDuringAMigration(t *testing.T) {
	released := firstRelease(t)
	t.Parallel()
	former := startFormerHub(t, released)
	former.kill()
	// The migration follows the backup, so a kill is timed from that.
	begin := func(t *testing.T) *process {
		upgrade := startUpgrade(t, former.copyData(t))
		for deadline := time.Now().Add(time.Minute); glob(t, filepath.Join(upgrade.dir(), upgradeBackups)) == nil; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("no backup was taken")
			}
		}
		return upgrade
	}
	timed, began := begin(t), time.Now()
	hubtest.Must(t, timed.cmd.Wait())
	took, random := time.Since(began), rand.New(rand.NewPCG(*faultSeed, 0))

	killed, uncommitted := 0, 0
	for killed < *faults && !t.Failed() {
		t.Run("kill", func(t *testing.T) {
			upgrade := begin(t)
			if !upgrade.killAfter(t, time.Duration(random.Int64N(int64(took)))) {
				took = took * 3 / 4
				return
			}
			killed++
			// The data is whole in one format or the other.
			if out, err := exec.CommandContext(t.Context(), released, upgrade.args...).CombinedOutput(); err == nil {
				uncommitted++
			} else if !strings.Contains(string(out), "newer release") {
				t.Errorf("the first release says %s", out)
			}
			former.wantWhole(t, former.serve(t, upgrade.data))
		})
	}
	t.Logf("%d kills, %d of them before the commit", killed, uncommitted)
}

func TestADatabaseIsNotMigratedUnderARunningServer(t *testing.T) {
	released := firstRelease(t)
	t.Parallel()
	hub := startServerOf(t, released, newData(t, hubtest.NewUnmigratedDatabase(t)))
	id := hub.Publish(t, "Before")
	refused := startUpgrade(t, hub.data)
	err := refused.cmd.Wait()
	if said, _ := os.ReadFile(refused.log); err == nil || !strings.Contains(string(said), "another process has it open") {
		t.Errorf("the command ended with %v, and said %s", err, said)
	}
	hub.Retitle(t, id, "After")
	hubtest.Must(t, hub.cmd.Process.Signal(syscall.SIGTERM))
	hubtest.Must(t, hub.cmd.Wait())

	// Processes of the new release that start at once do not take each other for older ones.
	var servers []*process
	for range 4 {
		address := freeAddress(t)
		p := &process{
			Server: &hubtest.Server{URL: "http://" + address, Token: hub.Token},
			args:   append([]string{"serve", "--listen", address}, hub.data...), log: filepath.Join(t.TempDir(), "log"),
		}
		p.start(t)
		servers = append(servers, p)
	}
	for _, p := range servers {
		p.awaitReady(t)
		p.WantNode(t, id, "title", "After")
	}
	if backups := glob(t, filepath.Join(hub.dir(), upgradeBackups)); len(backups) != 1 {
		t.Errorf("the backups are %v", backups)
	}
}

package upload_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const danishBook = "=LDR  00000nam a2200000 a 4500\n=001  7\n=008  010101s2001    dk            000 0 dan d\n=245  10$aTides\n"

func profileWith(t *testing.T, settings string) string {
	t.Helper()
	dir := t.TempDir()
	hubtest.Must(t, os.WriteFile(filepath.Join(dir, "profile.yaml"), []byte(settings), 0o600))
	return dir
}

func restartWithProfile(t *testing.T, hub *hubtest.Server, dir string) {
	t.Helper()
	hub.Options.Config.Imports.Argot.Profile = dir
	hub.Restart(t)
	hubtest.Must(t, hub.Records.Schedule(t.Context()))
}

func argotID(t *testing.T, hub *hubtest.Server) string {
	t.Helper()
	return hub.Do(t, `{ records { nodes { argot } } }`, nil).Get("records.nodes.0.argot.id").Str
}

func TestAnotherProfileConvertsNothingUntilItIsAdopted(t *testing.T) {
	hub := hubtest.NewHub(t)
	hubtest.Must(t, hub.Records.Schedule(t.Context()))
	restartWithProfile(t, hub, profileWith(t, "id_prefix: TOWN"))
	hub.Load(t, adding, danishBook)
	hub.Load(t, adding, hubtest.Works(1, 1))
	before := stored(t, hub)

	for _, other := range []string{"", profileWith(t, "id_prefix: CITY")} {
		restartWithProfile(t, hub, other)
		wantFailure(t, hub.Load(t, upload.Upload{Collection: "More"}, danishBook), "shelfwire profile adopt")
		wantOutcome(t, hub.Load(t, adding, hubtest.Works(1, 1)), "done 1 unchanged")
		hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID("argot")))
		if id := argotID(t, hub); id != "TOWN7" {
			t.Fatalf("the id became %s", id)
		}
	}

	hubtest.Must(t, hub.Records.AdoptProfile(hubtest.Operator(t)))
	if id := argotID(t, hub); id != "CITY7" {
		t.Errorf("after the adoption the id is %s", id)
	}
	if after := stored(t, hub); after[0].Position == before[0].Position || after[1].Position != before[1].Position {
		t.Error("the feed must carry the record whose Argot changed, and no other")
	}
}

func TestAWorkerWithAnotherProfileLeavesATicketToTheRightOne(t *testing.T) {
	town := profileWith(t, "id_prefix: TOWN")
	hub := hubtest.NewHub(t)
	restartWithProfile(t, hub, town)
	restartWithProfile(t, hub, "")
	id := hub.Submit(t, adding, danishBook)
	if err := hub.Queues.WorkNow(t.Context(), id); !errors.Is(err, records.ErrOtherProfile) {
		t.Fatalf("the worker ended with %v", err)
	}
	waiting, err := hub.Tickets.Require(hubtest.Operator(t), id)
	hubtest.Must(t, err)
	if waiting.IsFinished() || !strings.Contains(waiting.Failure, "waiting for a process") {
		t.Fatalf("the ticket is %s, and says %q", waiting.State, waiting.Failure)
	}

	restartWithProfile(t, hub, town)
	done := hub.Attend(t, id)
	wantOutcome(t, done, "done 1 added")
	if done.Failure != "" {
		t.Errorf("the ticket still says %q", done.Failure)
	}
}

func TestAProcessWithAnotherProfileShowsAnEditorNoPrivateField(t *testing.T) {
	hub := hubtest.NewHub(t)
	restartWithProfile(t, hub, profileWith(t, "private: [599]"))
	id := hub.Load(t, adding, danishBook+"=599  10$aA donor's address\n").ID.String()
	editor := hub.NewToken(t, auth.Editor)
	const preview = `query($id: ID!) { ticket(id: $id) { preview } }`
	hub.Ask(t, editor, preview, hubtest.M{"id": id}).Want(t, http.StatusOK, "Tides").WantNone(t, "donor")

	restartWithProfile(t, hub, "")
	hub.Ask(t, editor, preview, hubtest.M{"id": id}).Want(t, http.StatusOK, "another Argot profile").WantNone(t, "donor")
	hub.Send(t, editor, http.MethodGet, "/ticket/"+id+"/data", nil).Want(t, http.StatusConflict).WantNone(t, "donor")
}

func TestNewRulesNeedNoOperator(t *testing.T) {
	town := profileWith(t, "id_prefix: TOWN")
	profile, err := argot.LoadProfile(town)
	hubtest.Must(t, err)
	identity, _, _ := strings.Cut(profile.Digest(), ".")
	for name, c := range map[string]struct {
		digest, profile string
		converts        bool
	}{
		"older rules":                          {identity + ".older", town, true},
		"the first format":                     {"0123abcd", town, true},
		"the first format and another profile": {"0123abcd", profileWith(t, "id_prefix: CITY"), false},
		"the first format and no profile":      {"0123abcd", "", false},
	} {
		t.Run(name, func(t *testing.T) {
			hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Imports.Argot.Profile = town })
			hub.Load(t, adding, danishBook)
			hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error {
				hubtest.Must(t, tx.SaveSetting(t.Context(), store.ArgotProfile, c.digest))
				return tx.Record.Update().SetProfile(c.digest).SetArgot(`{"id":"TOWN7","institution":["local"]}`).Exec(t.Context())
			}))
			restartWithProfile(t, hub, c.profile)
			hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID("argot")))
			if got := string(stored(t, hub)[0].Argot); strings.Contains(got, "Tides") != c.converts {
				t.Errorf("the Argot is %s", got)
			}
		})
	}
}

func TestAnUploadLeavesOutWhatTheProfileSuppresses(t *testing.T) {
	const book = "=LDR  00000nam a2200000 a 4500\n=001  %d\n=245  10$a%s\n=942  \\\\$n%d\n\n"
	hub := hubtest.NewHub(t)
	restartWithProfile(t, hub, profileWith(t, "extends: koha"))
	first := loadFile(t, hub, adding, "a.mrk", fmt.Sprintf(book, 1, "Tides", 0)+fmt.Sprintf(book, 2, "Dunes", 0)+fmt.Sprintf(book, 3, "Marsh", 1))
	wantOutcome(t, first, "done 2 added 1 warnings")
	wantProblems(t, hub, first.ID, "marks it as suppressed")

	second := loadFile(t, hub, adding, "b.mrk", fmt.Sprintf(book, 2, "Dunes", 1))
	wantOutcome(t, second, "done 1 removed 1 warnings")
	wantTitles(t, hub, "Tides")
	control(t, hub, "undoTicket(id: $id)", second.ID).WantNone(t, "errors")
	hub.Attend(t, second.ID)
	wantTitles(t, hub, "Tides", "Dunes")

	wantOutcome(t, loadFile(t, hub, replacing, "a.mrk", fmt.Sprintf(book, 1, "Tides", 1)+fmt.Sprintf(book, 3, "Marsh", 0)), "done 1 added 2 removed 1 warnings")
	wantTitles(t, hub, "Marsh")
}

func TestKohasAndFOLIOsMarksHoldWithoutAProfile(t *testing.T) {
	const book = "=LDR  00000nam a2200000 a 4500\n=245  10$a%s\n%s\n\n"
	hub := hubtest.NewHub(t)
	file := fmt.Sprintf(book, "Tides", "=942  10$n0\n=952  10$pB1$eA vendor\n=999  10$c1$d1") +
		fmt.Sprintf(book, "Hidden in Koha", "=942  10$n1\n=999  10$c2$d2") +
		fmt.Sprintf(book, "Dunes", "=952  ff$mA hidden item$t1\n=999  ff$i3$t0") +
		fmt.Sprintf(book, "Hidden in FOLIO", "=999  ff$i4$t1") +
		fmt.Sprintf(book, "Marsh", "=942  10$n1\n=999  10$aPR4034$c1$iB5")
	wantOutcome(t, hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, file), "done 3 added 2 warnings")
	wantTitles(t, hub, "Tides", "Dunes", "Marsh")
	hub.Ask(t, "", `{ records { nodes { bibjson argot } } }`, nil).Want(t, http.StatusOK, "B1").WantNone(t, "vendor", "hidden item")
}

func TestANewlyPrivateFieldIsWithheldBeforeItsProfileIsAdopted(t *testing.T) {
	town := profileWith(t, "id_prefix: TOWN")
	hub := hubtest.NewHub(t)
	restartWithProfile(t, hub, town)
	hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, danishBook+"=500  10$aA donor's address\n")
	asVisitor := func() hubtest.Response { return hub.Ask(t, "", `{ records { nodes { bibjson argot } } }`, nil) }
	start := func(profile string) {
		restartWithProfile(t, hub, profile)
		hubtest.Must(t, hub.Records.WithholdNewlyPrivate(t.Context()))
		hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID("argot")))
	}

	city := profileWith(t, "{id_prefix: CITY, private: [500]}")
	for range 2 {
		start(city)
		asVisitor().Want(t, http.StatusOK, "TOWN7", "Tides").WantNone(t, "donor", `"id":"CITY`)
	}
	hub.Ask(t, "", `{ records(search: "donor") { totalCount } }`, nil).Want(t, http.StatusOK, `"totalCount":0`)
	hub.Options.Config.Imports.Argot.Profile = town
	hub.Restart(t) // as a worker that has been running all along
	hub.Load(t, upload.Upload{Collection: "More"}, hubtest.Works(1, 1))
	hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID("argot")))
	asVisitor().WantNone(t, "donor")
	start(town)
	asVisitor().Want(t, http.StatusOK, "TOWN7", "donor")
	start(city)
	hubtest.Must(t, hub.Records.AdoptProfile(hubtest.Operator(t)))
	asVisitor().Want(t, http.StatusOK, "CITY7").WantNone(t, "donor")
}

func TestAnAdoptedProfileRemovesWhatItSuppresses(t *testing.T) {
	const book = "=LDR  00000nam a2200000 a 4500\n=001  %d\n=245  10$a%s\n=945  10$a%s\n\n"
	hub := hubtest.NewHub(t)
	hub.Load(t, adding, fmt.Sprintf(book, 1, "Tides", "shown")+fmt.Sprintf(book, 2, "Dunes", "hidden"))
	restartWithProfile(t, hub, profileWith(t, "suppressed: [{field: 945a, equals: hidden}]"))
	hubtest.Must(t, hub.Records.AdoptProfile(hubtest.Operator(t)))
	wantTitles(t, hub, "Tides")
	wantOutcome(t, hub.Load(t, adding, fmt.Sprintf(book, 2, "Dunes", "shown")), "done 1 added")
}

package upload_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func loadFile(t *testing.T, hub *hubtest.Server, u upload.Upload, name, data string) *ticket.Ticket {
	t.Helper()
	var err error
	u.File, err = hub.Uploads.Receive(hubtest.Operator(t), name, strings.NewReader(data))
	hubtest.Must(t, err)
	return hub.Load(t, u, "")
}

func wantValues(t *testing.T, hub *hubtest.Server, paths, want string) {
	t.Helper()
	if got := gjson.GetBytes(stored(t, hub)[0].BibJSON, paths).Raw; got != want {
		t.Fatalf("%s is %s, want %s", paths, got, want)
	}
}

func TestASourceRemovesOnlyItsOwnFields(t *testing.T) {
	const (
		full   = "@article{holm, title={Tides}, author={Holm, Anna and Berg, Bo}, year=2001, doi={10.5555/a}, pmid={17}, volume=3, %s}"
		thin   = "TY  - JOUR\nTI  - Tides\nAU  - Holm, A.\nDO  - 10.5555/a\nVL  - 4\n%sER  - \n"
		values = "[id,abstract,volume,pages,author.#,identifier.#]"
	)
	hub := hubtest.NewHub(t)
	loadFile(t, hub, adding, "full.bib", fmt.Sprintf(full, "abstract={Wet}"))
	wantOutcome(t, loadFile(t, hub, adding, "thin.ris", fmt.Sprintf(thin, "SP  - 9\n")), "done 1 changed")
	wantValues(t, hub, values, `["holm","Wet","4","9",2,2]`)
	wantOutcome(t, loadFile(t, hub, adding, "thin.ris", fmt.Sprintf(thin, "SP  - 9\n")), "done 1 unchanged")
	wantOutcome(t, loadFile(t, hub, adding, "full.bib", fmt.Sprintf(full, "abstract={Wet}")), "done 1 unchanged")

	undone := loadFile(t, hub, replacing, "thin.ris", fmt.Sprintf(thin, ""))
	wantValues(t, hub, values, `["4",1,1]`)
	control(t, hub, "undoTicket(id: $id)", undone.ID).WantNone(t, "errors")
	hub.Attend(t, undone.ID)

	loadFile(t, hub, adding, "thin.ris", fmt.Sprintf(thin, ""))
	wantValues(t, hub, values, `["holm","Wet","4",2,2]`)
	loadFile(t, hub, adding, "full.bib", fmt.Sprintf(full, ""))
	wantValues(t, hub, values, `["holm","3",2,2]`)
}

func TestARecordOfTheFirstFormatHasItsTicketsSource(t *testing.T) {
	for name, want := range map[string]string{"own.bib": `["2002"]`, "other.bib": `["Wet","2002"]`} {
		hub := hubtest.NewHub(t)
		loadFile(t, hub, adding, "own.bib", "@book{k, title={Tides}, abstract={Wet}}")
		hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error { return tx.Record.Update().SetSources("").Exec(t.Context()) }))
		loadFile(t, hub, adding, name, "@book{k, title={Tides}, year=2002}")
		wantValues(t, hub, "[abstract,year]", want)
	}
}

func TestAThinRecordThatStandsTwiceInAFileIsStoredOnce(t *testing.T) {
	hub := hubtest.NewHub(t)
	loadFile(t, hub, adding, "full.bib", "@book{k, title={Tides}, abstract={Wet}}")
	const thin = "@book{k, title={Tides}, year=2002}\n"
	wantOutcome(t, loadFile(t, hub, adding, "thin.bib", thin+hubtest.Works(1, store.BatchSize)+thin), "done 500 added 1 changed 1 unchanged 1 warnings")
}

func TestBriefMARCKeepsTheItemsUnlessItIsTheAgencysOwn(t *testing.T) {
	for agency, want := range map[string]string{"": `["2nd ed.",["42"]]`, "=003  DLC\n": `["2nd ed.",[]]`} {
		hub := hubtest.NewHub(t)
		loadFile(t, hub, adding, "monday.mrk", danishBook+agency+"=940  \\\\$bMAIN$p42\n")
		loadFile(t, hub, adding, "tuesday.mrk", danishBook+agency+"=250  \\\\$a2nd ed.\n")
		wantValues(t, hub, "[edition,marc.fields.#.940.subfields.1.p]", want)
	}
}

func TestItemsThatAnotherFileReplacesAreCounted(t *testing.T) {
	hub := hubtest.NewHub(t)
	loadFile(t, hub, adding, "main.mrk", danishBook+"=940  \\\\$bMAIN$p42\n")
	wantOutcome(t, loadFile(t, hub, adding, "moved.mrk", danishBook+"=940  \\\\$bLAW$p42\n"), "done 1 changed")
	wantOutcome(t, loadFile(t, hub, adding, "law.mrk", danishBook+"=940  \\\\$bLAW$p43\n"), "done 1 changed 1 warnings")
}

func TestThinRecordsOverLargeOnesAreTakenAFewAtATime(t *testing.T) {
	hub := hubtest.NewHub(t)
	large := strings.ReplaceAll(hubtest.Works(1, 5), "year =", "scan_url = {"+strings.Repeat("x", 7<<20)+"}, year =")
	loadFile(t, hub, adding, "large.bib", large)
	wantOutcome(t, loadFile(t, hub, adding, "thin.bib", hubtest.Works(1, 6)), "done 1 added 5 unchanged")
}

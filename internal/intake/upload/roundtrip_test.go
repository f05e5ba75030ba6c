package upload_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAnEditedExportChangesItsRecordsAndAddsNone(t *testing.T) {
	const works = `[{"type":"book","title":"Tides","subtitle":"a guide","year":"2001","shelf":"B 12","keyword":["moon"],"subject":[{"name":"Seas"},{"name":"Coasts"}],
		"author":[{"name":"Holm, Anna","orcid":"7"},{"name":"Berg, Bo"}],"identifier":[{"type":"oclc","id":"1_2"}]},
		{"id":"k","type":"article","title":"Dunes","journal":{"name":"Sand"}},{"id":"k","type":"phdthesis","school":"Marsh"}]`
	for _, format := range []string{"bibtex", "ris", "csl-json", "mods", "csv", "bibjson"} {
		t.Run(format, func(t *testing.T) {
			hub := hubtest.NewHub(t)
			loadFile(t, hub, adding, "a.json", works)
			file := hub.Page(t, "/export/"+format+"?collection=papers").Body
			wantOutcome(t, loadFile(t, hub, adding, "b", file), "done 3 unchanged")
			edited := strings.NewReplacer("Tides", "Ebb", "Berg", "Dam", "moon", "sun", "Marsh", "Fen").Replace(file)
			wantOutcome(t, loadFile(t, hub, adding, "b", edited), "done 2 changed 1 unchanged")
			wantOutcome(t, loadFile(t, hub, adding, "b", edited), "done 3 unchanged")
			wantOutcome(t, loadFile(t, hub, adding, "a.json", works), "done 3 unchanged")
			wantValues(t, hub, "[id,shelf,keyword,subject.#.name,author.#.name,author.0.orcid,identifier.#.id]",
				`["B 12",["sun"],["Seas","Coasts"],["Holm, Anna","Dam, Bo"],"7",["1_2"]]`)
			if got := stored(t, hub)[0].Description().FullTitle(); got != "Ebb: a guide" {
				t.Errorf("the title is %q", got)
			}
			hubtest.Want(t, gjson.ParseBytes(stored(t, hub)[2].BibJSON), "school", "Fen")
			loadFile(t, hub, upload.Upload{Collection: "Others"}, "b", file)
			hub.Page(t, "/collections/others.json").Want(t, http.StatusOK, "Tides").WantNone(t, "shelfwire", "_columns")
		})
	}
}

func TestEditedMARCChangesItsRecordsAndAddsNone(t *testing.T) {
	const record = "=LDR  00000nam a2200000   4500\n%s=100  1\\$aHolm, Anna.\n=245  10$a%s\n=260  \\\\$aRibe :$bFlow,$c2001.\n=300  \\\\$a%d p.\n\n"
	for _, format := range []string{"marcxml", "marcxchange", "marc21"} {
		hub := hubtest.NewHub(t)
		loadFile(t, hub, adding, "a.mrk", fmt.Sprintf(record, "=001  7\n", "Tides", 10)+fmt.Sprintf(record, "", "Dunes", 20))
		file := hub.Page(t, "/export/"+format+"?collection=papers").Body
		wantOutcome(t, loadFile(t, hub, adding, "b", file), "done 2 unchanged")
		wantOutcome(t, loadFile(t, hub, adding, "b", strings.NewReplacer("Tides", "Waves", "Dunes", "Marsh").Replace(file)), "done 2 changed")
		wantTitles(t, hub, "Waves", "Marsh")
		hub.Page(t, "/collections/papers.json").WantNone(t, "shelfwire", "Dunes")
	}
}

func TestAnEditedTranslationIsWrittenIntoItsOriginal(t *testing.T) {
	hub := hubtest.NewHub(t)
	loadFile(t, hub, adding, "a.lin", "001 00 *a7*b870970\n008 00 *tm*a2001*ldan\n009 00 *aa*gxx\n100 00 *aHolm*hAnna\n245 00 *aTidevand\n260 00 *aRibe*bEbbe*c2001\n$\n")
	file := hub.Page(t, "/export/marcxml?collection=papers").Body
	wantOutcome(t, loadFile(t, hub, adding, "b.xml", file), "done 1 unchanged")
	wantOutcome(t, loadFile(t, hub, adding, "b.xml", strings.NewReplacer("Ebbe", "Flod", "Anna", "Eva").Replace(file)), "done 1 changed")
	hub.Page(t, "/export/marcxchange?collection=papers").Want(t, http.StatusOK, `tag="009"`, `code="b">Flod<`, `code="h">Eva<`)
	hub.Page(t, "/export/argot?collection=papers").Want(t, http.StatusOK, "Flod", "Holm, Eva").WantNone(t, "Ebbe")
}

func TestAnotherReadingReplacesTheFirstAfterALaterTicket(t *testing.T) {
	hub := hubtest.NewHub(t)
	first := hub.Load(t, adding, "Title,Work,Shelf\nDr,Tides,B\nMs,Dunes,C\n")
	wantOutcome(t, first, "done 2 added 1 warnings")
	wantProblems(t, hub, first.ID, `not recognised, and are only kept under their own names: \"Work\", \"Shelf\"`)
	hub.Load(t, adding, hubtest.Works(1, 1))
	control(t, hub, `retryTicket(id: $id, columns: [{name: "Work", key: "titel-x"}])`, first.ID).Want(t, http.StatusOK, "is not a key")
	control(t, hub, `retryTicket(id: $id, columns: [{name: "Work", key: "title"}, {name: "Title", key: "field:honorific"}, {name: "Shelf", key: "ignore"}])`, first.ID).WantNone(t, "errors")
	wantOutcome(t, hub.Attend(t, first.ID), "done 2 added")
	wantTitles(t, hub, "Work 1", "Tides", "Dunes")
	hubtest.Want(t, gjson.ParseBytes(stored(t, hub)[1].BibJSON), "[honorific,shelf]", `["Dr"]`)
}

func TestAnOlderExportLeavesLaterEdits(t *testing.T) {
	const record = "=LDR  00000nam a2200000   4500\n=100  1\\$aHolm, Anna.\n=245  10$aTides\n=260  \\\\$aRibe :$bFlow,$c2001.\n"
	for _, format := range []string{"bibtex", "ris", "csl-json", "mods", "csv", "bibjson", "marcxml", "marcxchange", "marc21"} {
		t.Run(format, func(t *testing.T) {
			hub := hubtest.NewHub(t)
			loadFile(t, hub, adding, "a.mrk", record)
			file := hub.Page(t, "/export/"+format+"?collection=papers").Body
			correct(t, hub, 0, `"publisher":"Flow"`, `"publisher":"Ebb"`)
			wantOutcome(t, loadFile(t, hub, adding, "b", file), "done 1 unchanged")
			wantOutcome(t, loadFile(t, hub, adding, "b", strings.ReplaceAll(file, "Tides", "Waves")), "done 1 changed")
			wantValues(t, hub, "[title,publisher,_revision]", `["Waves","Ebb"]`)
			clash := loadFile(t, hub, adding, "b", strings.ReplaceAll(file, "Flow", "Surf"))
			wantProblems(t, hub, clash.ID, "changed since it was exported")
			wantValues(t, hub, "[title,publisher]", `["Waves","Surf"]`)
		})
	}
}

func TestOneRecordsOlderJSONLeavesLaterEdits(t *testing.T) {
	hub := hubtest.NewHub(t)
	loadFile(t, hub, adding, "a.bib", "@book{k, title={Tides}, publisher={Flow}}")
	file := hub.Send(t, hub.Token, http.MethodGet, stored(t, hub)[0].Path(), nil, "Accept", "application/json").Body
	correct(t, hub, 0, "Flow", "Ebb")
	wantOutcome(t, loadFile(t, hub, adding, "b", strings.Replace(file, "Tides", "Waves", 1)), "done 1 changed")
	wantValues(t, hub, "[title,publisher]", `["Waves","Ebb"]`)
}

func TestPagesThatASpreadsheetTookForADate(t *testing.T) {
	hub := hubtest.NewHub(t)
	first := hub.Load(t, adding, `@article{a, title={Tides}, pages={10-20}} @article{b, title={Dunes}, pages={9-21}}`)
	file := hub.Page(t, "/export/csv?collection=papers").Body
	file = strings.NewReplacer(`"10-20"`, "Oct-20", `"9-21"`, "21-Sep").Replace(file)
	wantOutcome(t, first, "done 2 added")
	wantOutcome(t, hub.Load(t, adding, file), "done 2 unchanged")

	other := hub.Load(t, upload.Upload{Collection: "Others"}, file)
	wantOutcome(t, other, "done 2 added 1 warnings")
	wantProblems(t, hub, other.ID, "turned them into the date 21-Sep")
}

func TestEditedMARCWithItsOwnNumberOutlastsItsSource(t *testing.T) {
	const record = "=LDR  00000nam a2200000   4500\n=001  4711\n=003  DLC\n=245  10$aTides\n=260  \\\\$aRibe :$b%s,$c2001.\n=300  \\\\$a%d p.\n"
	for _, format := range []string{"marcxml", "marcxchange", "marc21"} {
		hub := hubtest.NewHub(t)
		loadFile(t, hub, adding, "a.mrk", fmt.Sprintf(record, "Flow", 10))
		file := hub.Send(t, hub.Token, http.MethodGet, "/export/"+format+"?collection=papers", nil, "Accept", "text/html").Body
		// A program gets the MARC as it came, unless it asks.
		hub.Send(t, hub.Token, http.MethodGet, "/export/"+format+"?collection=papers", nil).WantNone(t, "shelfwire")
		hub.Send(t, hub.Token, http.MethodGet, "/export/"+format+"?collection=papers&editable=1", nil).Want(t, http.StatusOK, "(shelfwire)")
		correct(t, hub, 0, `"publisher":"Flow"`, `"publisher":"Ebb"`)
		wantOutcome(t, loadFile(t, hub, adding, "b", strings.ReplaceAll(file, "Tides", "Waves")), "done 1 changed")
		wantOutcome(t, loadFile(t, hub, adding, "a.mrk", fmt.Sprintf(record, "Flow", 20)), "done 1 changed")
		wantValues(t, hub, "[title,publisher,extent]", `["Waves","Ebb","20 p."]`)

		copied := strings.NewReplacer(">4711<", ">4712<", "\x1e4711", "\x1e4712", "Tides", "Dunes").Replace(file)
		wantOutcome(t, loadFile(t, hub, adding, "c", copied), "done 1 added")
		hub.Page(t, "/collections/papers.json").WantNone(t, "shelfwire")
	}
}

func TestAnExportOlderThanTheHistoryTakesNothingBack(t *testing.T) {
	hub := hubtest.NewHub(t)
	loadFile(t, hub, adding, "a.bib", "@book{k, title={Tides}, publisher={Flow}, note={n0}}")
	files := []string{hub.Page(t, "/export/csv?collection=papers").Body, hub.Page(t, "/collections/papers.json").Body}
	correct(t, hub, 0, "Flow", "Ebb")
	for i := range store.MaxRecordRevisions {
		correct(t, hub, 0, fmt.Sprintf(`"n%d"`, i), fmt.Sprintf(`"n%d"`, i+1))
	}
	for _, file := range files {
		old := loadFile(t, hub, replacing, "b", file)
		wantOutcome(t, old, "done 1 unchanged 1 warnings")
		wantProblems(t, hub, old.ID, "Export it again")
	}
	wantValues(t, hub, "[publisher,note]", `["Ebb","n50"]`)
}

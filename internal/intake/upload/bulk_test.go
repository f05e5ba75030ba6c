package upload_test

import (
	"net/http"
	"testing"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const (
	changeRecords = `mutation($in: RecordsChangeInput!, $at: Position) { changeRecords(input: $in, position: $at) { id } }`
	previewChange = `query($in: RecordsChangeInput!) {
		previewRecordsChange(input: $in, first: 1) { matching changing refused position samples { changes { field before after } } } }`
)

func bulkInput(action, field, find, value string) hubtest.M {
	return hubtest.M{"collection": "papers", "action": action, "field": field, "find": find, "value": value}
}

func changeAll(t *testing.T, hub *hubtest.Server, token string, input hubtest.M) *ticket.Ticket {
	t.Helper()
	reply := hub.Ask(t, token, changeRecords, hubtest.M{"in": input})
	reply.WantNone(t, "errors")
	return hub.Attend(t, uuid.MustParse(reply.Get("data.changeRecords.id").Str))
}

func TestEachBulkActionAndItsUndo(t *testing.T) {
	const record = `[{"title":"Tides","type":"book","publisher":"Ebb Pres","keyword":["sea","See"],"shelf":{"row":1},
		"author":[{"name":"Holm, A.","orcid":"7"},{"name":"Berg, Bo"}],"editor":[{"name":"holm, a"}]}]`
	hub := hubtest.NewHub(t)
	hub.Load(t, adding, record)
	before := string(stored(t, hub)[0].BibJSON)
	for _, c := range []struct{ action, field, find, value, paths, want string }{
		{"SET", "type", "", "Journal article", "type", `"article"`},
		{"SET", "doi", "", "https://doi.org/10.5555/a", "identifier", `[{"type":"doi","id":"10.5555/a"}]`},
		{"SET", "department", "", "Geography", "department", `"Geography"`},
		{"ADD", "keyword", "", "SEA\nmoon", "keyword", `["sea","See","moon"]`},
		{"REPLACE", "publisher", " Pres", " Press", "publisher", `"Ebb Press"`},
		{"REPLACE", "keyword", "See", "sea", "keyword", `["sea"]`},
		{"REMOVE", "keyword", "see", "", "keyword", `["sea"]`},
		{"REMOVE", "shelf", "", "", "[title,shelf]", `["Tides"]`},
		{"MERGE_NAMES", "", "Holm, A.\nHolm, A", "Holm, Anna", "[author.#.name,author.0.orcid,editor.0.firstname]", `[["Holm, Anna","Berg, Bo"],"7","Anna"]`},
	} {
		done := changeAll(t, hub, hub.Token, bulkInput(c.action, c.field, c.find, c.value))
		wantOutcome(t, done, "done 1 changed")
		wantValues(t, hub, c.paths, c.want)
		control(t, hub, "undoTicket(id: $id)", done.ID).WantNone(t, "errors")
		hub.Attend(t, done.ID)
		wantValues(t, hub, "@this", before)
	}
	for _, bad := range [][4]string{{"SET", "year", "", "20111"}, {"SET", "type", "", "Thing"}, {"SET", "marc", "", "x"}, {"ADD", "title", "", "x"}, {"REPLACE", "title", "", "x"}} {
		if code := hub.Ask(t, hub.Token, changeRecords, hubtest.M{"in": bulkInput(bad[0], bad[1], bad[2], bad[3])}).Code(); code != "BAD_INPUT" {
			t.Errorf("%q gave %q", bad, code)
		}
	}
}

func TestABulkChangeIsAnEditOfWhatTheSearchFinds(t *testing.T) {
	hub := hubtest.NewHub(t)
	file := hubtest.Works(1, 1100) + "@book{other, title={Tides}, year=2001}"
	loadFile(t, hub, adding, "a.bib", file)
	input := bulkInput("SET", "year", "", "2002")
	input["search"] = "work"
	preview := hub.Do(t, previewChange, hubtest.M{"in": input}).Get("previewRecordsChange")
	hubtest.Want(t, preview, "[matching,changing]", "[1100,1100]", "samples.#.changes", `[[{"field":"year","before":"2001","after":"2002"}]]`)
	correct(t, hub, 1, "2001", "2002")
	if code := hub.Ask(t, hub.Token, changeRecords, hubtest.M{"in": input, "at": preview.Get("position").Value()}).Code(); code != "STALE_REVISION" {
		t.Errorf("an outdated preview gave %q", code)
	}
	id := uuid.MustParse(hub.Do(t, changeRecords, hubtest.M{"in": input}).Get("changeRecords.id").Str)
	correct(t, hub, 2, "2001", "1999")
	wantOutcome(t, hub.Attend(t, id), "done 1098 changed 1 unchanged 1 rejected")
	wantOutcome(t, loadFile(t, hub, replacing, "a.bib", file), "done 1101 unchanged")
	wantValues(t, hub, "year", `"2002"`)
	history := hub.Do(t, `query($id: ID!) { recordHistory(id: $id) { kind author ticketId } }`, hubtest.M{"id": stored(t, hub)[0].ID})
	hubtest.Want(t, history.Get("recordHistory"), "#.kind", `["EDITED","EARLIEST"]`, "0.[author,ticketId]", `["admin","`+id.String()+`"]`)
}

func TestAnEditorsBulkChangeNeitherShowsNorDropsWhatIsPrivate(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, adding, `@book{k, title={Tides}, annote={Dull}, note={See /home/anna/tides.pdf}}`)
	editor := hub.NewToken(t, auth.Editor)
	hub.Ask(t, editor, previewChange, hubtest.M{"in": bulkInput("REPLACE", "note", "anna", "x")}).Want(t, http.StatusOK, `"changing":0`)
	hub.Ask(t, editor, previewChange, hubtest.M{"in": bulkInput("REMOVE", "annote", "", "")}).Want(t, http.StatusOK, "FORBIDDEN")
	hub.Ask(t, hub.NewToken(t, auth.Contributor), changeRecords, hubtest.M{"in": bulkInput("REMOVE", "title", "", "")}).Want(t, http.StatusOK, "NOT_FOUND")
	wantOutcome(t, changeAll(t, hub, editor, bulkInput("SET", "year", "", "2001")), "done 1 changed")
	wantValues(t, hub, "[year,annote]", `["2001","Dull"]`)
}

func TestADeletedTicketCanStillBeUndone(t *testing.T) {
	hub := hubtest.NewHub(t)
	first := hub.Load(t, adding, hubtest.Works(1, 2))
	last := hub.Load(t, replacing, hubtest.Works(2, 3))
	for _, id := range []uuid.UUID{first.ID, last.ID} {
		hub.Do(t, `mutation($id: ID!) { deleteTicket(id: $id) }`, hubtest.M{"id": id})
	}
	hubtest.Want(t, hub.Do(t, `{ tickets { totalCount } }`, nil), "tickets.totalCount", "0")
	hubtest.Must(t, hub.Uploads.Tidy(t.Context()))
	undoPath := "/ticket/" + last.ID.String() + "/undo"
	hub.Page(t, "/collections/papers").Want(t, http.StatusOK, undoPath)
	control(t, hub, "undoTicket(id: $id)", first.ID).Want(t, http.StatusOK, "NOT_FOUND")
	hub.Post(t, hub.NewToken(t, auth.Contributor), undoPath, nil).Want(t, http.StatusNotFound)
	hub.Post(t, hub.Token, undoPath, nil).Want(t, http.StatusOK, "OK")
	hub.Attend(t, last.ID)
	wantTitles(t, hub, "Work 1", "Work 2")
}

func TestARecordMadeByHandOutlastsAnUploadOfTheSameWork(t *testing.T) {
	hub := hubtest.NewHub(t)
	c := hub.Load(t, adding, hubtest.Works(1, 1)).CollectionID
	const create = `mutation($c: ID!, $r: JSON!) { createRecord(collectionId: $c, bibjson: $r) { bibjson } }`
	record := hubtest.M{"type": "Journal article", "title": "Tides", "year": "20111", "identifier": hubtest.L{hubtest.M{"type": "doi", "id": "10.5555/a"}}}
	hub.Ask(t, hub.Token, create, hubtest.M{"c": c, "r": record}).Want(t, http.StatusOK, "is not a year")
	record["year"] = "2011"
	hubtest.Want(t, hub.Do(t, create, hubtest.M{"c": c, "r": record}), "createRecord.bibjson.type", "article")
	wantOutcome(t, loadFile(t, hub, adding, "a.bib", "@article{k, title={Tides}, doi={10.5555/a}, volume=7}"), "done 1 changed")
	hubtest.Want(t, gjson.ParseBytes(stored(t, hub)[1].BibJSON), "[year,volume]", `["2011","7"]`)
}

func TestAnUndoNamesTheRecordsThatItLeaves(t *testing.T) {
	hub := hubtest.NewHub(t)
	undo := func(id uuid.UUID, warnings int, title string) {
		t.Helper()
		control(t, hub, "undoTicket(id: $id)", id).WantNone(t, "errors")
		if undone := hub.Attend(t, id); undone.Warnings != warnings {
			t.Errorf("the undo has %d warnings", undone.Warnings)
		}
		wantProblems(t, hub, id, title, "was not undone")
	}
	added := hub.Load(t, adding, hubtest.Works(1, 2))
	correct(t, hub, 0, "Work 1", "Tides")
	undo(added.ID, 1, "Tides")

	hub.Load(t, adding, hubtest.Works(2, 4))
	changed := changeAll(t, hub, hub.Token, bulkInput("SET", "year", "", "2002"))
	correct(t, hub, 2, "Work 3", "Dunes")
	undo(changed.ID, 1, "Dunes")
}

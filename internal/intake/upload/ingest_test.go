package upload_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var (
	adding     = upload.Upload{Collection: "Papers"}
	replacing  = upload.Upload{Collection: "Papers", Replace: true}
	previewing = upload.Upload{Collection: "Papers", OnlyParse: true}
)

// wantOutcome takes a state and the counts that are not zero, as in "done 2 added 1 rejected".
func wantOutcome(t *testing.T, ticket *ticket.Ticket, want string) {
	t.Helper()
	parts := []string{string(ticket.State)}
	names := []string{"added", "changed", "unchanged", "removed", "rejected", "warnings"}
	for i, count := range []int{ticket.Added, ticket.Changed, ticket.Unchanged, ticket.Removed, ticket.Rejected, ticket.Warnings} {
		if count != 0 {
			parts = append(parts, fmt.Sprint(count, " ", names[i]))
		}
	}
	if got := strings.Join(parts, " "); got != want {
		t.Fatalf("the ticket is %q, want %q. %s", got, want, ticket.Failure)
	}
}

func wantFailure(t *testing.T, ticket *ticket.Ticket, cause string) {
	t.Helper()
	if ticket.State != "failed" || !strings.Contains(ticket.Failure, cause) {
		t.Errorf("the ticket is %s with %q, want a failure that names %q", ticket.State, ticket.Failure, cause)
	}
}

func stored(t *testing.T, hub *hubtest.Server) (all []*records.Record) {
	t.Helper()
	for page := (store.Page[*records.Record]{HasMore: true}); page.HasMore; all = append(all, page.Items...) {
		var err error
		page, err = hub.Records.Records(hubtest.Operator(t), records.Query{First: store.BatchSize, After: page.Cursor})
		hubtest.Must(t, err)
	}
	return all
}

func wantTitles(t *testing.T, hub *hubtest.Server, want ...string) {
	t.Helper()
	var got []string
	for _, record := range stored(t, hub) {
		got = append(got, *record.Title())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the titles are %q, want %q", got, want)
	}
}

func TestTheSameFileTwiceChangesNothing(t *testing.T) {
	hub := hubtest.NewHub(t)
	file := hubtest.Works(1, 1100)
	wantOutcome(t, hub.Load(t, adding, file), "done 1100 added")
	before := stored(t, hub)
	wantOutcome(t, hub.Load(t, replacing, file), "done 1100 unchanged")
	if !slices.EqualFunc(before, stored(t, hub), func(a, b *records.Record) bool { return a.ID == b.ID && a.Position == b.Position }) {
		t.Error("a record was written again")
	}
}

func TestWhichStoredRecordANewOneReplaces(t *testing.T) {
	const (
		replaced = "done 1 changed"
		kept     = "done 1 added 1 warnings"
		withDOI  = "@book{k, title={Tidal flats}, author={Holm, A.}, year=2001, doi={10.5555/A}}"
		first    = "@book{k, title={Tides}, author={Holm, A.}, year=2001}"
		mrk      = "=LDR  00000nam a2200000 a 4500\n=001  7\n=003  %s\n=245  10$a%s\n"
	)
	for name, c := range map[string]struct{ first, second, want string }{
		"key and title":          {first, "@book{k, title={TIDES.}, author={Holm, A.}, year=2002}", replaced},
		"key, another author":    {first, "@book{k, title={Tides}, author={Berg, B.}, year=2002}", kept},
		"key, title corrected":   {first, "@book{k, title={Tide}, author={Holm, A.}, year=2001}", replaced},
		"key, author and year":   {first, "@book{k, title={Waves}, author={Holm, Anna}, year=2001}", kept},
		"key alone":              {first, "@book{k, title={Waves}, author={Berg, B.}, year=2001}", "done 1 added 1 warnings"},
		"row number alone":       {"id,title,year\n1,Tides,2001\n", "id,title,year\n1,Waves,2002\n", "done 1 added 1 warnings"},
		"DOI and title":          {withDOI, "TY  - BOOK\nTI  - Tidal flats\nDO  - 10.5555/a\nER  - \n", replaced},
		"DOI without a title":    {withDOI, `[{"identifier": [{"type": "doi", "id": "10.5555/a"}], "pages": "1-9"}]`, replaced},
		"DOI, with a subtitle":   {withDOI, "@book{j, title={Tidal flats: a survey}, author={Holm, A.}, year=2001, doi={10.5555/a}}", replaced},
		"DOI of another work":    {withDOI, "@book{k, title={Waves}, doi={10.5555/a}}", kept},
		"DOI of another chapter": {withDOI, "@book{j, title={Salt flats}, author={Holm, A.}, year=2001, doi={10.5555/a}}", kept},
		"PMID":                   {"PMID- 17\nTI  - Tides\n", "PMID- 17\nTI  - Waves\n", replaced},
		"001 and 003":            {fmt.Sprintf(mrk, "DLC", "Tides"), fmt.Sprintf(mrk, "DLC", "Waves"), replaced},
		"001 alone":              {fmt.Sprintf(mrk, "", "Tides"), fmt.Sprintf(mrk, "", "Waves"), kept},
		"001 and one 003":        {fmt.Sprintf(mrk, "DLC", "Tides"), fmt.Sprintf(mrk, "", "Waves"), kept},
		"001 and title":          {fmt.Sprintf(mrk, "", "Tides"), fmt.Sprintf(mrk, "", "Tides\n=250  \\\\$a2nd ed."), replaced},
		"another library's 001":  {fmt.Sprintf(mrk, "DLC", "Tides"), fmt.Sprintf(mrk, "DK", "Waves"), "done 1 added 1 warnings"},
		"no id":                  {`[{"title": "Tides"}]`, `[{"title": "Waves"}]`, "done 1 added"},
	} {
		t.Run(name, func(t *testing.T) {
			hub := hubtest.NewHub(t)
			hub.Load(t, adding, c.first)
			id := stored(t, hub)[0].ID
			wantOutcome(t, hub.Load(t, adding, c.second), c.want)
			wantOutcome(t, hub.Load(t, adding, c.second), "done 1 unchanged")
			if stored(t, hub)[0].ID != id {
				t.Error("the first record's UUID changed")
			}
		})
	}
}

func TestABadRecordIsReportedWithItsPlace(t *testing.T) {
	hub := hubtest.NewHub(t)
	ticket := hub.Load(t, adding, hubtest.Works(1, 1)+"@book{bad, title {T}}\n"+hubtest.Works(2, 2))
	wantOutcome(t, ticket, "done 2 added 1 rejected")
	problem := hub.Do(t, `query($id: ID!) { ticket(id: $id) { problems { nodes { severity line } } } }`, hubtest.M{"id": ticket.ID})
	if got := problem.Get("ticket.problems.nodes").Raw; got != `[{"severity":"rejected","line":2}]` {
		t.Errorf("the problems are %s", got)
	}
}

func TestBadInputNamesItsCauseAndReplacesNothing(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, adding, hubtest.Works(1, 1))
	for data, cause := range map[string]string{
		"<!DOCTYPE html><html><title>502 Bad Gateway</title></html>": "HTML",
		"Dear library, here are my books":                            "format",
		" \n\n":                                                      "empty",
		`[{"title": "T", "x": ` + strings.Repeat("[", 500) + strings.Repeat("]", 500) + "}]": "nest",
	} {
		wantFailure(t, hub.Load(t, replacing, data), cause)
	}
	wantTitles(t, hub, "Work 1")
}

func TestACutOffFileKeepsItsWholeRecordsAndReplacesNothing(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, adding, hubtest.Works(1, 1))
	file := hubtest.Works(2, 3)
	wantOutcome(t, hub.Load(t, replacing, file[:len(file)-20]), "done 1 added 1 rejected 1 warnings")
	wantTitles(t, hub, "Work 1", "Work 2")
}

func TestAFileThatMayBeCutBetweenRecordsAsksBeforeItRemovesMany(t *testing.T) {
	hub := hubtest.NewHub(t)
	asking := replacing
	asking.AsksFirst = true
	hub.Load(t, adding, hubtest.Works(1, 40))
	wantOutcome(t, hub.Load(t, asking, hubtest.Works(1, 36)), "done 36 unchanged 4 removed")
	lines := hub.Load(t, asking, "{\"title\": \"Tides\"}\n{\"title\": \"Dunes\"}\n")
	wantFailure(t, lines, "lacks 36 of the collection's 36")

	cut := hub.Load(t, asking, hubtest.Works(1, 20))
	wantFailure(t, cut, "--confirm-deletions 18")
	hub.Send(t, hub.Token, http.MethodGet, cut.Path(), nil).Want(t, http.StatusOK, "Confirm the deletions", `name="confirm_deletions" value="18"`, "Work 36")
	control(t, hub, "retryTicket(id: $id, confirmDeletions: 17)", cut.ID).WantNone(t, "errors")
	wantFailure(t, hub.Attend(t, cut.ID), "may be cut off")
	hub.Post(t, hub.Token, cut.Path()+"/reset", url.Values{"confirm_deletions": {"18"}})
	wantOutcome(t, hub.Attend(t, cut.ID), "done 20 unchanged 18 removed")

	wantOutcome(t, hub.Load(t, asking, `[{"title": "Tides"}]`), "done 1 added 20 removed")
}

func TestAProgramsReplacementIsHeldOnlyByItsOwnLimit(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, adding, hubtest.Works(1, 40))
	limited := replacing
	limited.ConfirmedDeletions = 19
	wantFailure(t, hub.Load(t, limited, hubtest.Works(1, 20)), "--confirm-deletions 20")
	wantOutcome(t, hub.Load(t, replacing, hubtest.Works(1, 20)), "done 20 unchanged 20 removed")
}

func TestAnArchiveOfSeveralFormats(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, member := range [][2]string{{"a.bib", hubtest.Works(1, 1)}, {"b.csv", "Kaldet;Year;DOI\nTides;2001;10.5555/a\n"}} {
		file, err := w.Create(member[0])
		hubtest.Must(t, err)
		_, err = io.WriteString(file, member[1])
		hubtest.Must(t, err)
	}
	hubtest.Must(t, w.Close())
	hub := hubtest.NewHub(t)
	ticket := hub.Load(t, upload.Upload{Collection: "Papers", Columns: map[string]string{"Kaldet": "title"}}, archive.String())
	wantTitles(t, hub, "Work 1", "Tides")
	if ticket.ReadAs != "bibtex, csv" {
		t.Errorf("it was read as %q", ticket.ReadAs)
	}
}

func TestAnISBNThatASpreadsheetRoundedIsNamed(t *testing.T) {
	hub := hubtest.NewHub(t)
	ticket := hub.Load(t, upload.Upload{Collection: "Books"}, "Title;ISBN\nTides;9,78031E+12\nWaves;9.78031e+12\nSalt;9.780306406157E+12\n")
	wantOutcome(t, ticket, "done 3 added 2 warnings")
	problem := hub.Do(t, `query($id: ID!) { ticket(id: $id) { problems { nodes { message } } } }`, hubtest.M{"id": ticket.ID})
	if got := problem.Get("ticket.problems.nodes.0.message").Str; !strings.Contains(got, "rounded it to 9,78031E+12") {
		t.Errorf("the warning is %q", got)
	}
	hubtest.Want(t, hub.Do(t, `{ records(search: "0-306-40615-2") { nodes { title } } }`, nil), "records.nodes.#.title", `["Salt"]`)
}

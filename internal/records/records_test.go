package records_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A shelf is one collection, with its owner as the caller.
type shelf struct {
	*testing.T
	*records.Service
	store *store.Store
	owner context.Context
	id    uuid.UUID
}

func as(t *testing.T, role auth.Role) context.Context {
	return auth.As(t.Context(), auth.Caller{Name: string(role), Role: role, TokenID: new(uuid.New())})
}

func newShelf(t *testing.T, hub *hubtest.Server, public bool) *shelf {
	t.Helper()
	s := &shelf{T: t, Service: hub.Records, store: hub.Store, owner: as(t, auth.Contributor)}
	s.write(func(tx *store.Tx) error {
		c, err := records.Target(s.owner, tx, "Papers")
		hubtest.Must(t, err)
		s.id = c.ID
		_, err = records.Open(s.owner, tx, c.ID, "", "", public)
		return err
	})
	return s
}

func (s *shelf) write(write func(*store.Tx) error) {
	s.Helper()
	hubtest.Must(s.T, s.store.InTx(s.owner, write))
}

// load stores documents as one run of a ticket.
func (s *shelf) load(file string, documents ...string) (*records.Load, *records.Batch) {
	s.Helper()
	encoded := make([][]byte, len(documents))
	for i, document := range documents {
		var r bibjson.Record
		hubtest.Must(s.T, r.UnmarshalJSON([]byte(document)))
		encoded[i] = r.AppendJSON(nil)
	}
	drafts, err := s.Prepare(s.owner, encoded)
	hubtest.Must(s.T, err)
	load := &records.Load{CollectionID: s.id, TicketID: uuid.New(), File: file, Seen: records.Set{}}
	batch, err := s.Plan(s.owner, load, drafts)
	hubtest.Must(s.T, err)
	s.write(func(tx *store.Tx) error {
		load.Run = tx.NextRun()
		return load.Save(s.owner, tx, batch)
	})
	return load, batch
}

func (s *shelf) list(ctx context.Context) []*records.Record {
	s.Helper()
	page, err := s.Records(ctx, records.Query{Collection: s.id.String(), First: 10})
	hubtest.Must(s.T, err)
	return page.Items
}

func (s *shelf) want(key string, want ...string) {
	s.Helper()
	var got []string
	for _, r := range s.list(s.owner) {
		got = append(got, gjson.GetBytes(r.BibJSON, key).Str)
	}
	if !slices.Equal(got, want) {
		s.Errorf("the records have the %s %q, want %q", key, got, want)
	}
}

func TestWhichStoredRecordANewOneReplaces(t *testing.T) {
	const doi, pmid = `"identifier":[{"type":"doi","id":"10.1000/x"}]`, `"identifier":[{"type":"pmid","id":"7"}]`
	const holm = `"author":[{"name":"Holm, Anna"}],"year":"2001"`
	hub := hubtest.NewHub(t)
	for name, c := range map[string]struct{ stored, next, want string }{
		"the same again":                    {`"title":"Tides"`, `"title":"Tides"`, "unchanged"},
		"the same id and title":             {`"id":"1","title":"Tides"`, `"id":"1","title":"Tides","year":"2001"`, "changed"},
		"the same id, author and year":      {`"id":"1","title":"Tdies",` + holm, `"id":"1","title":"Tides",` + holm, "changed"},
		"only the same id":                  {`"id":"1","title":"Tides"`, `"id":"1","title":"Dunes"`, "added"},
		"the same PMID":                     {`"title":"Tides",` + pmid, `"title":"Dunes",` + pmid, "changed"},
		"another chapter with the same DOI": {`"title":"Tides",` + doi + "," + holm, `"title":"Dunes",` + doi + "," + holm, "added"},
		"a corrected title with its DOI":    {`"title":"On the tdies",` + doi + "," + holm, `"title":"On the tides",` + doi + "," + holm, "changed"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShelf(t, hub, false)
			s.load("a.json", "{"+c.stored+"}")
			_, batch := s.load("a.json", "{"+c.next+"}")
			if got := map[string]int{"added": batch.Added, "changed": batch.Changed, "unchanged": batch.Unchanged}; got[c.want] != 1 {
				t.Errorf("the record counts as %v, want %s", got, c.want)
			}
		})
	}
}

func TestWorksWithOneWeakIDAreKeptApart(t *testing.T) {
	work := func(family, year, title, more string) string {
		return fmt.Sprintf(`"author":[{"name":"%s, A."}],"year":%q,"title":%q%s`, family, year, title, more)
	}
	const never, always, byItsSource = "never", "always", "by its source"
	hub := hubtest.NewHub(t)
	for _, c := range []struct{ stored, next, replaced string }{
		{work("Keats", "1817", "Poems", ""), work("Dickinson", "1890", "Poems", ""), never},
		{work("Berg", "2001", "Introduction", ""), work("Dam", "2001", "Introduction", ""), never},
		{work("Holm", "2020", "Tidal flats", ""), work("Holm", "2020", "Cooking with seaweed", ""), never},
		{work("Berg", "2001", "Chapter on moths", ""), work("Berg", "2001", "Chapter on birds", ""), never},
		{work("Berg", "2001", "Moths, part I", `,"pages":"1-10"`), work("Berg", "2001", "Moths, part II", `,"pages":"11-20"`), never},
		{work("Berg", "2001", "Moths VII", ""), work("Berg", "2001", "Moths VIII", ""), never},
		{work("Berg", "2001", "Moths of 1998", ""), work("Berg", "2001", "Moths of 1999", ""), never},
		{work("Berg", "2001", "Moths", ""), work("Berg", "2001", "Moths: part 2", ""), never},
		{work("Berg", "2001", "On cats", `,"pages":"1-10"`), work("Berg", "2001", "On bats", `,"pages":"11-20"`), never},
		{work("Berg", "2001", "Chaptre on moths", ""), work("Berg", "2001", "Chapter on moths", ""), byItsSource},
		{`"title":"Teh tides"`, `"title":"The tides"`, byItsSource},
		{work("Berg", "2001", "Annual report", ""), work("Berg", "2010", "Annual report", ""), byItsSource},
		{work("Berg", "2001", "Moths", ""), work("Berg", "2001", "Moths: a survey", ""), always},
		{work("Müller", "2001", "Moths", ""), work("Mueller", "2001", "Moths", ""), always},
	} {
		for _, id := range []string{`"id":"1",`, `"identifier":[{"type":"doi","id":"10.1000/x"}],`} {
			for _, file := range []string{"a.json", "b.json"} {
				s, stored, next := newShelf(t, hub, false), "{"+id+c.stored+"}", "{"+id+c.next+"}"
				s.load("a.json", stored)
				_, batch := s.load(file, next)
				isReplaced := c.replaced == always || c.replaced == byItsSource && file == "a.json"
				if (batch.Changed == 1) != isReplaced || len(batch.Warnings) != batch.Added {
					t.Errorf("%s from %s after %s: %d changed, %d added, warnings %v", next, file, stored, batch.Changed, batch.Added, batch.Warnings)
				}
				if _, again := s.load(file, next); again.Unchanged != 1 {
					t.Errorf("%s from %s changes something the second time", next, file)
				}
			}
		}
	}
}

func TestAThinRecordWipesNothing(t *testing.T) {
	const (
		start = `{"id":"x","title":"Moths","identifier":[{"type":"doi","id":"10.1000/x"}]`
		full  = start + `,"author":[{"name":"Berg, Bo"}],"year":"2001","abstract":"Wings"}`
	)
	hub := hubtest.NewHub(t)
	for file, warnings := range map[string]int{"export.json": 1, "": 0, "-": 0} {
		s := newShelf(t, hub, false)
		s.load(file, full)
		if _, batch := s.load(file, start+`,"volume":"3"}`); len(batch.Warnings) != warnings {
			t.Errorf("%q gives the warnings %v", file, batch.Warnings)
		}
		s.want("abstract", "Wings")
		s.want("volume", "3")
		if _, again := s.load(file, start+`,"volume":"3"}`); again.Unchanged != 1 {
			t.Errorf("%q changes something the second time", file)
		}
	}
}

func TestAnEditorCannotTakeACollectionOver(t *testing.T) {
	s, editor := newShelf(t, hubtest.NewHub(t), true), as(t, auth.Editor)
	_, err := s.UpdateCollection(editor, s.id, records.CollectionChanges{OwnerID: new(auth.From(editor).ID())})
	if fault.CodeOf(err) != fault.Forbidden {
		t.Errorf("an editor got %v", err)
	}
	_, err = s.UpdateCollection(as(t, auth.Admin), s.id, records.CollectionChanges{OwnerID: new(uuid.New())})
	if fault.CodeOf(err) != fault.BadInput {
		t.Errorf("an administrator who names nobody got %v", err)
	}
}

func TestAPathThatTheFirstReleaseDecodedIsPrivate(t *testing.T) {
	s := newShelf(t, hubtest.NewHub(t), true)
	s.load("a.json", `{"title":"Tides","comment":"nas bo a.docx","bibtex":{"comment":"\\\\\\\\nas\\\\bo\\\\a.docx"}}`)
	if got := string(s.list(t.Context())[0].BibJSON); got != `{"title":"Tides"}` {
		t.Errorf("a visitor sees %s", got)
	}
}

func TestAFileRemovesOnlyWhatItSaidItself(t *testing.T) {
	s := newShelf(t, hubtest.NewHub(t), false)
	s.load("a.json", `{"id":"1","title":"Tides","volume":"3"}`)
	s.load("b.json", `{"id":"1","title":"Tides","publisher":"Harbour"}`)
	s.want("volume", "3")
	s.load("a.json", `{"id":"1","title":"Tides"}`)
	s.want("volume", "")
	s.want("publisher", "Harbour")
}

func TestUndoTakesBackARunButNotALaterEdit(t *testing.T) {
	s := newShelf(t, hubtest.NewHub(t), false)
	s.load("a.json", `{"id":"1","title":"Tides","year":"2001"}`, `{"id":"2","title":"Dunes","year":"2002"}`)
	load, _ := s.load("a.json", `{"id":"1","title":"Tides","year":"1901"}`, `{"id":"2","title":"Dunes","year":"1902"}`, `{"id":"3","title":"Reefs"}`)
	_, err := s.UpdateRecord(s.owner, s.list(s.owner)[0].ID, []byte(`{"title":"Tides","year":"2020"}`), nil)
	hubtest.Must(t, err)
	writes, err := s.PlanUndo(s.owner, load)
	hubtest.Must(t, err)
	s.write(func(tx *store.Tx) error { return load.Undo(s.owner, tx, writes) })
	s.want("year", "2020", "2002")
}

func TestOnlyTheOwnerSeesOrChangesWhatIsPrivate(t *testing.T) {
	s, editor := newShelf(t, hubtest.NewHub(t), true), as(t, auth.Editor)
	s.load("a.json", `{"title":"Tides","annote":"Dull"}`)
	seen := s.list(editor)[0]
	if strings.Contains(string(seen.BibJSON), "Dull") {
		t.Errorf("an editor sees the owner's note in %s", seen.BibJSON)
	}
	_, err := s.UpdateRecord(editor, seen.ID, []byte(`{"title":"Ebb","annote":"Mine"}`), nil)
	hubtest.Must(t, err)
	s.want("title", "Ebb")
	s.want("annote", "Dull")
}

func TestWhyAnEditIsRefused(t *testing.T) {
	hub := hubtest.NewHub(t)
	public, private := newShelf(t, hub, true), newShelf(t, hub, false)
	public.load("a.json", `{"title":"Tides"}`)
	private.load("a.json", `{"title":"Tides"}`)
	shown, hidden := public.list(public.owner)[0], private.list(private.owner)[0]
	for name, c := range map[string]struct {
		caller   context.Context
		id       uuid.UUID
		position int64
		want     fault.Code
	}{
		"another's public record":  {private.owner, shown.ID, shown.Position, fault.Forbidden},
		"another's private record": {public.owner, hidden.ID, hidden.Position, fault.NotFound},
		"an outdated version":      {public.owner, shown.ID, shown.Position - 1, fault.StaleRevision},
	} {
		if _, err := hub.Records.UpdateRecord(c.caller, c.id, []byte(`{"title":"Ebb"}`), &c.position); err == nil || fault.CodeOf(err) != c.want {
			t.Errorf("editing %s gave %v, want %s", name, err, c.want)
		}
	}
}

func TestAMergeFillsTheKeptRecordAndLeavesATombstone(t *testing.T) {
	s := newShelf(t, hubtest.NewHub(t), false)
	s.load("a.json", `{"id":"1","title":"Tides"}`, `{"id":"2","title":"The tides","year":"2001"}`)
	both := s.list(s.owner)
	_, err := s.MergeRecords(s.owner, both[0].ID, []uuid.UUID{both[1].ID})
	hubtest.Must(t, err)
	s.want("title", "Tides")
	s.want("year", "2001")
	page, err := s.Changes(s.owner, s.id, feed.Query{First: 10})
	hubtest.Must(t, err)
	if len(page.Changes) != 2 || page.Changes[1].ID != both[1].ID || page.Changes[1].Record != nil {
		t.Errorf("the feed has %+v, want the kept record and the other's tombstone", page.Changes)
	}
}

func TestTheFeedTellsAWithdrawnCollectionFromAnUnknownOne(t *testing.T) {
	s := newShelf(t, hubtest.NewHub(t), false)
	s.load("a.json", `{"title":"Tides"}`)
	for id, want := range map[uuid.UUID]bool{s.id: true, uuid.New(): false} {
		page, err := s.Changes(t.Context(), id, feed.Query{First: 10})
		hubtest.Must(t, err)
		if page.Withdrawn != want || page.Collection != nil || len(page.Changes) > 0 {
			t.Errorf("a visitor got %+v, want an empty page with Withdrawn %t", page, want)
		}
	}
}

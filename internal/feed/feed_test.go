package feed_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func open(t *testing.T) *store.Store { return hubtest.NewHub(t).Store }

func addTerm(t *testing.T, st *store.Store) (position int64) {
	t.Helper()
	term := content.Term{ID: uuid.New(), Name: "Term", Kind: content.Tag}
	hubtest.Must(t, st.InTx(t.Context(), func(tx *store.Tx) error { return tx.SaveTerm(t.Context(), &term) }))
	return term.Position
}

func addCollection(t *testing.T, st *store.Store, public bool) *store.Collection {
	t.Helper()
	c, err := store.Update(t.Context(), st, func(tx *store.Tx) (*store.Collection, error) {
		c, err := tx.CreateCollection(t.Context(), store.Collection{Name: "Papers", NameSlug: "papers"})
		hubtest.Must(t, err)
		c.Public = public
		return c, tx.SaveCollection(t.Context(), c)
	})
	hubtest.Must(t, err)
	return c
}

// saveRecord replaces old, or with nil adds a record.
func saveRecord(t *testing.T, st *store.Store, c *store.Collection, old *store.Record) *store.Record {
	t.Helper()
	write := store.RecordWrite{Old: old, New: &store.Record{UUID: uuid.New(), BibJSON: "{}", PublicBibJSON: new("")}}
	hubtest.Must(t, st.InTx(t.Context(), func(tx *store.Tx) error { return tx.SaveRecords(t.Context(), c.ID, []store.RecordWrite{write}) }))
	return write.New
}

func nodePage(t *testing.T, st *store.Store, q feed.Query) (feed.Page[store.Change], error) {
	return store.View(t.Context(), st, func(r *store.Reader) (feed.Page[store.Change], error) { return feed.Nodes(t.Context(), r, q, false) })
}

func head(t *testing.T, st *store.Store) feed.Mark {
	t.Helper()
	page, err := nodePage(t, st, feed.Query{})
	hubtest.Must(t, err)
	return page.Head
}

func TestPagesGiveEachRecordOnceAtItsLatestPosition(t *testing.T) {
	st := open(t)
	papers, other := addCollection(t, st, true), addCollection(t, st, true)
	edited, second, third := saveRecord(t, st, papers, nil), saveRecord(t, st, papers, nil), saveRecord(t, st, papers, nil)
	saveRecord(t, st, papers, edited)
	last := saveRecord(t, st, other, nil)

	var got []int64
	page := feed.Page[*store.Record]{HasMore: true}
	for page.HasMore {
		hubtest.Must(t, st.Read(t.Context(), func(r *store.Reader) (err error) {
			page, err = feed.Records(t.Context(), r, feed.Query{After: page.End.Cursor, First: 2}, papers)
			return err
		}))
		got = append(got, store.RecordIDs(page.Changes)...)
	}
	if want := []int64{second.ID, third.ID, edited.ID}; !slices.Equal(got, want) {
		t.Errorf("the pages gave the records %v, want %v", got, want)
	}
	if page.End.Position != last.Position {
		t.Errorf("the last page ends at %d, want the head, %d, past the other collection's record", page.End.Position, last.Position)
	}
}

func TestAnEmptyPageWithMoreStaysAtItsCursor(t *testing.T) {
	st := open(t)
	addTerm(t, st)
	before := head(t, st)
	addTerm(t, st)
	page, err := nodePage(t, st, feed.Query{After: before.Cursor})
	if err != nil || !page.HasMore || page.End != before {
		t.Errorf("first: 0 gave %+v and %v, want more after %+v", page, err, before)
	}
}

func TestABadQueryIsRefusedWithItsCode(t *testing.T) {
	st := open(t)
	foreign := store.EncodeCursor(addTerm(t, st), uuid.New())
	for name, c := range map[string]struct {
		query feed.Query
		want  fault.Code
	}{
		"no cursor at all":        {feed.Query{After: "page 2"}, fault.BadInput},
		"another server's cursor": {feed.Query{After: foreign}, fault.CursorLost},
		"a lost seen":             {feed.Query{Seen: foreign}, fault.CursorLost},
		"too large a page":        {feed.Query{First: store.MaxPageSize + 1}, fault.LimitExceeded},
		"too many collections":    {feed.Query{CollectionIDs: make([]uuid.UUID, store.MaxPageSize+1)}, fault.LimitExceeded},
	} {
		if _, err := nodePage(t, st, c.query); err == nil || fault.CodeOf(err) != c.want {
			t.Errorf("%s gave %v, want %s", name, err, c.want)
		}
	}
}

// Sites and harvesters hold cursors for years, so the spelling never changes.
func TestACursorKeepsItsSpelling(t *testing.T) {
	const want = "AAECAwQFBgcICQoLDA0OD9gE"
	if got := store.EncodeCursor(300, uuid.MustParse("00010203-0405-0607-0809-0a0b0c0d0e0f")); got != want {
		t.Errorf("the cursor is spelled %s, want %s", got, want)
	}
}

func TestAPrivateCollectionsRecordsAreNeitherListedNorCounted(t *testing.T) {
	st := open(t)
	private := addCollection(t, st, false)
	before := head(t, st)
	saveRecord(t, st, private, nil)
	for caller, want := range map[auth.Caller]int{{}: 0, auth.Operator: 1} {
		ctx := auth.As(t.Context(), caller)
		page, err := store.View(ctx, st, func(r *store.Reader) (feed.Page[*store.Record], error) {
			return feed.Records(ctx, r, feed.Query{First: 10}, private)
		})
		hubtest.Must(t, err)
		backlog, err := feed.New(st).Backlog(ctx, []feed.Cursor{{CollectionID: &private.ID, After: before.Cursor}})
		hubtest.Must(t, err)
		if len(page.Changes) != want || backlog[0] != want {
			t.Errorf("the role %q has %d changes and a backlog of %d, want %d", caller.Role, len(page.Changes), backlog[0], want)
		}
	}
}

func TestWhatEndsALongPoll(t *testing.T) {
	st := open(t)
	asked, other, private := addCollection(t, st, true), addCollection(t, st, true), addCollection(t, st, false)
	for name, c := range map[string]struct {
		act  func(*feed.Service)
		ends bool
	}{
		"a term":                           {func(*feed.Service) { addTerm(t, st) }, true},
		"a record in an asked collection":  {func(*feed.Service) { saveRecord(t, st, asked, nil) }, true},
		"a shutdown":                       {(*feed.Service).StopWaiting, true},
		"a record in another collection":   {func(*feed.Service) { saveRecord(t, st, other, nil) }, false},
		"a record in a private collection": {func(*feed.Service) { saveRecord(t, st, private, nil) }, false},
	} {
		service, ended := feed.New(st), make(chan error)
		q := feed.Query{After: head(t, st).Cursor, CollectionIDs: []uuid.UUID{asked.ID, private.ID}}
		ctx, giveUp := context.WithTimeout(t.Context(), feed.MaxWait/2)
		go func() { ended <- service.Await(ctx, q, feed.MaxWait) }()
		c.act(service)
		if !c.ends {
			time.AfterFunc(50*time.Millisecond, giveUp)
		}
		if err := <-ended; (err == nil) != c.ends {
			t.Errorf("after %s the poll gave %v; it should end by itself: %t", name, err, c.ends)
		}
		giveUp()
	}
}

func TestFollowMissesNoCommitThatComesDuringAStep(t *testing.T) {
	st := open(t)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	var heads []int64
	start := head(t, st).Position
	hubtest.Must(t, feed.Follow(ctx, st, feed.Follower{Step: func() (int64, error) {
		seen := head(t, st).Position
		heads = append(heads, seen-start)
		if len(heads) == 3 {
			stop()
		}
		addTerm(t, st)
		return seen, nil
	}}))
	if !slices.Equal(heads, []int64{0, 1, 2}) {
		t.Errorf("the steps saw the heads %v, want 0, 1 and 2", heads)
	}
}

func TestFollowRetriesAFailedStepOnlyIfAsked(t *testing.T) {
	st, failure := open(t), errors.New("the disk is full")
	for retryAfter, want := range map[time.Duration]int{0: 1, time.Millisecond: 3} {
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		steps := 0
		err := feed.Follow(ctx, st, feed.Follower{RetryAfter: retryAfter, Step: func() (int64, error) {
			steps++
			if steps == 3 {
				stop()
			}
			return st.LastPosition(), failure
		}})
		stop()
		if steps != want || errors.Is(err, failure) != (retryAfter == 0) {
			t.Errorf("with RetryAfter %v there were %d steps and the error %v, want %d steps", retryAfter, steps, err, want)
		}
	}
}

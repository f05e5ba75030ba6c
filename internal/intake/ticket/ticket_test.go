package ticket_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/intake/deletion"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func create(t *testing.T, hub *hubtest.Server, tickets ...*ticket.Ticket) {
	t.Helper()
	hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error { return hub.Tickets.Create(t.Context(), tx, tickets...) }))
}

func get(t *testing.T, hub *hubtest.Server, id uuid.UUID) *ticket.Ticket {
	t.Helper()
	found, err := store.View(t.Context(), hub.Store, func(r *store.Reader) (*ticket.Ticket, error) { return ticket.Get(t.Context(), r, id) })
	hubtest.Must(t, err)
	return found
}

func update(t *testing.T, hub *hubtest.Server, id uuid.UUID, change func(*ticket.Ticket)) error {
	return hub.Store.InTx(t.Context(), func(tx *store.Tx) error {
		return hub.Tickets.Update(t.Context(), tx, id, func(stored *ticket.Ticket) error {
			change(stored)
			return nil
		})
	})
}

// plainFields are a ticket's texts, numbers and flags.
func plainFields() []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[ticket.Ticket]()), func(f reflect.StructField) bool {
		return f.Type.PkgPath() != "" || !slices.Contains([]reflect.Kind{reflect.String, reflect.Int, reflect.Int64, reflect.Bool}, f.Type.Kind())
	})
}

func TestEachFieldIsStoredInAColumnOfItsOwn(t *testing.T) {
	hub := hubtest.NewHub(t)
	for _, field := range plainFields() {
		want := ticket.Open(ticket.Request{Origin: ticket.FromURL, ColumnKeys: map[string]string{"Titel": "title"}, Guard: &deletion.Guard{Percent: 10, Size: 7}})
		switch value := reflect.ValueOf(want).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.String:
			value.SetString("text")
		case reflect.Bool:
			value.SetBool(true)
		default:
			value.SetInt(7)
		}
		create(t, hub, want)
		got := get(t, hub, want.ID)
		got.CreatedAt, got.QueuedAt = want.CreatedAt, want.QueuedAt
		if !reflect.DeepEqual(got, want) {
			t.Errorf("with %s set, the ticket comes back as\n%+v\nwant\n%+v", field.Name, got, want)
		}
	}
}

func TestProblemsPastTheLimitAreCountedButNotListed(t *testing.T) {
	hub := hubtest.NewHub(t)
	run := ticket.Open(ticket.Request{Origin: ticket.FromCatalog})
	run.Warnings = ticket.MaxProblems - 1
	create(t, hub, run)
	hubtest.Must(t, update(t, hub, run.ID, func(run *ticket.Ticket) {
		run.Warn(1, "The last\x00 that is listed.")
		run.Warn(2, "One too many.")
		run.Report(ticket.ProblemOf(ticket.Rejected, errors.New("it has no title")))
	}))
	page, err := hub.Tickets.Problems(hubtest.Operator(t), run.ID, 10, "")
	hubtest.Must(t, err)
	want := []ticket.Problem{{Severity: ticket.Warning, Record: 1, Message: "The last that is listed."}, {Severity: ticket.Rejected, Message: "It has no title."}}
	if !slices.Equal(page.Items, want) {
		t.Errorf("the problems are %v, want %v", page.Items, want)
	}
	if got := get(t, hub, run.ID); got.Warnings != ticket.MaxProblems+1 || got.Rejected != 1 {
		t.Errorf("it counts %d warnings and %d rejected", got.Warnings, got.Rejected)
	}
}

func TestACancelledTicketTakesNoMoreWork(t *testing.T) {
	hub := hubtest.NewHub(t)
	run := ticket.Open(ticket.Request{Origin: ticket.FromURL, Address: "https://example.org/?key=secret"})
	create(t, hub, run)
	_, err := hub.Tickets.Cancel(hubtest.Operator(t), run.ID)
	hubtest.Must(t, err)
	if err := update(t, hub, run.ID, func(run *ticket.Ticket) { run.Finish(ticket.Done) }); !errors.Is(err, ticket.ErrFinished) {
		t.Errorf("finishing it gave %v", err)
	}
	if got := get(t, hub, run.ID); got.State != ticket.Cancelled || got.Address != "" {
		t.Errorf("it is %s, with the address %q", got.State, got.Address)
	}
}

func TestClearAwayKeepsWhatIsStillNeeded(t *testing.T) {
	hub := hubtest.NewHub(t)
	tickets := map[string]*ticket.Ticket{
		"earlier":  hub.Load(t, upload.Upload{Collection: "Papers"}, hubtest.Works(1, 1)),
		"undoable": hub.Load(t, upload.Upload{Collection: "Papers"}, hubtest.Works(2, 2)),
	}
	for _, name := range []string{"batch", "pinned", "unfinished"} {
		tickets[name] = ticket.Open(ticket.Request{Origin: ticket.FromImporter})
		if name != "unfinished" {
			tickets[name].Finish(ticket.Done)
		}
		create(t, hub, tickets[name])
	}
	hub.Tickets.Pin(func(context.Context, *store.Reader) ([]uuid.UUID, error) {
		return []uuid.UUID{tickets["pinned"].ID}, nil
	})
	wantGone := func(names ...string) {
		t.Helper()
		for name, made := range tickets {
			if isGone := get(t, hub, made.ID) == nil; isGone != slices.Contains(names, name) {
				t.Errorf("the %s ticket is gone: %t", name, isGone)
			}
		}
	}
	hubtest.Must(t, hub.Tickets.ClearAway(t.Context(), time.Now().Add(-time.Hour)))
	wantGone()
	hubtest.Must(t, hub.Tickets.ClearAway(t.Context(), time.Now().Add(time.Hour), ticket.FromImporter))
	wantGone("batch")
	hubtest.Must(t, hub.Tickets.ClearAway(t.Context(), time.Now().Add(time.Hour)))
	wantGone("batch", "earlier")
}

package editorial_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func article(id uuid.UUID, title string, base int) editorial.Input {
	return editorial.Input{ID: id, Document: content.Document{Title: title, Fields: content.FieldsOf(&content.Article{})}, BaseRevision: &base}
}

func saveBy(hub *hubtest.Server, editor string, inputs ...editorial.Input) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := hub.Content.SaveNodes(auth.As(ctx, auth.Caller{Name: editor, Role: auth.Editor}), inputs)
		return err
	}
}

func storedNode(t *testing.T, hub *hubtest.Server, id uuid.UUID) *content.Node {
	n, err := store.View(t.Context(), hub.Store, func(r *store.Reader) (*content.Node, error) { return r.NodeByID(t.Context(), id) })
	hubtest.Must(t, err)
	return n
}

func TestSavesThatWaitTogetherShareTheirQueriesAndKeepTheirAuthors(t *testing.T) {
	const count = 20
	hub := hubtest.NewHub(t)
	ids, saves := make([]uuid.UUID, count), make([]func(context.Context) error, count)
	for i := range ids {
		ids[i] = uuid.New()
		saves[i] = saveBy(hub, fmt.Sprint("editor ", i), article(ids[i], "Same title", 0))
	}
	before := hub.Store.Queries()
	hubtest.Must(t, errors.Join(hubtest.Together(t, hub.Store, saves...)...))
	if queries := hub.Store.Queries() - before; queries >= count {
		t.Errorf("%d saves made %d queries", count, queries)
	}
	slugs := map[string]bool{}
	for i, id := range ids {
		trail, err := store.View(t.Context(), hub.Store, func(r *store.Reader) (store.Page[store.AuditEntry], error) {
			return r.AuditTrail(t.Context(), store.AuditQuery{SubjectID: &id, First: 5})
		})
		hubtest.Must(t, err)
		n, editor := storedNode(t, hub, id), fmt.Sprint("editor ", i)
		if n.Author != editor || slugs[n.Slug] || len(trail.Items) != 1 || trail.Items[0].Actor != editor {
			t.Errorf("the node of %s is by %s at %s, with the trail %+v", editor, n.Author, n.Slug, trail.Items)
		}
		slugs[n.Slug] = true
	}
}

func TestSavesThatWaitTogetherEachHaveTheirOwnOutcome(t *testing.T) {
	hub := hubtest.NewHub(t)
	contested := uuid.MustParse(hub.Publish(t, "Contested"))
	good, refusedAlong := uuid.New(), uuid.New()
	unknownTerm := article(uuid.New(), "Unknown term", 0)
	unknownTerm.TermIDs = []uuid.UUID{uuid.New()}
	errs := hubtest.Together(t, hub.Store,
		saveBy(hub, "one", article(contested, "By one", 1)),
		saveBy(hub, "other", article(contested, "By other", 1)),
		saveBy(hub, "third", article(refusedAlong, "Refused along", 0), unknownTerm),
		saveBy(hub, "fourth", article(good, "Good", 0)),
	)
	winner, loser := 0, 1
	if errs[0] != nil {
		winner, loser = 1, 0
	}
	if errs[winner] != nil || fault.CodeOf(errs[loser]) != fault.StaleRevision || fault.CodeOf(errs[2]) != fault.BadInput || errs[3] != nil {
		t.Fatalf("the outcomes are %v", errs)
	}
	hub.WantNode(t, contested.String(), "title", []string{"By one", "By other"}[winner], "revision", "2")
	hub.WantNode(t, good.String(), "title", "Good", "revision", "1")
	hub.WantNoNode(t, refusedAlong.String())
}

func TestAChangeToASeriesLosesNothingThatIsSavedInADateAtOnce(t *testing.T) {
	hub, id := hubtest.NewHub(t), uuid.New()
	start := content.DateTime{Timestamp: time.Now().Unix(), Timezone: "UTC"}
	tomorrow := content.DateTime{Timestamp: start.Timestamp + 24*60*60, Timezone: "UTC"}
	event := func(title string) editorial.Input {
		series := &content.Series{Repeat: content.Repeat{Frequency: content.Daily, Interval: 1, Until: tomorrow}}
		return editorial.Input{ID: id, Document: content.Document{Title: title, Fields: content.FieldsOf(&content.Event{Start: start, Series: series})}, LaterDates: true}
	}
	hubtest.Must(t, saveBy(hub, "one", event("Story time"))(t.Context()))
	series := storedNode(t, hub, id).Fields.Event.Series.ID
	dates, err := store.View(t.Context(), hub.Store, func(r *store.Reader) ([]*content.Node, error) { return r.SeriesDates(t.Context(), series) })
	hubtest.Must(t, err)
	second := dates[1].ID

	publishSecond := func(ctx context.Context) error {
		_, err := hub.Content.UpdateNodes(ctx, []uuid.UUID{second}, editorial.Changes{Status: new(true)})
		return err
	}
	hubtest.Must(t, errors.Join(hubtest.Together(t, hub.Store, saveBy(hub, "one", event("Song time")), publishSecond)...))
	if n := storedNode(t, hub, second); n.Title != "Song time" || !n.Status {
		t.Errorf("the second date is %q, and published: %t", n.Title, n.Status)
	}
}

package graph_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/shelfwire/shelfwire/graph"
	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

const (
	nodeChanges   = `subscription($after: String, $term: ID) { event: nodeChanges(after: $after, termId: $term) { cursor change { id state node { title } } } }`
	recordChanges = `subscription($id: ID!, $after: String) { event: recordChanges(collectionId: $id, after: $after) { cursor change { id record { title year } } } }`
)

func TestASubscriberHearsOfChangesAndResumesFromACursor(t *testing.T) {
	overEachTransport(t, func(t *testing.T, listen subscribe) {
		hub := newHub(t)
		hub.Publish(t, "Before")
		all := listen(t, hub.URL, "", nodeChanges, nil)
		news := hub.Term(t, "News")
		ofNews := listen(t, hub.URL, "", nodeChanges, M{"term": news})

		first := hub.Publish(t, "First")
		cursor := all.want(t, "change.id", first, "change.node.title", "First").Get("cursor").Str
		second := hub.Publish(t, "Second", news)
		all.want(t, "change.id", second)
		ofNews.want(t, "change.id", second)
		hub.Retitle(t, first, "First again")
		all.want(t, "change.node.title", "First again")

		hub.Restart(t)
		all.wantEnd(t)
		resumed := listen(t, hub.URL, "", nodeChanges, M{"after": cursor})
		resumed.want(t, "change.node.title", "Second")
		resumed.want(t, "change.node.title", "First again")
		listen(t, hub.URL, "", nodeChanges, M{"after": ""}).want(t, "change.node.title", "Before")

		lost := listen(t, hub.URL, "", nodeChanges, M{"after": "no cursor"})
		wantError(t, lost.next(t), "BAD_INPUT", "cursor")
		lost.wantEnd(t)
	})
}

func TestEachSubscriberHearsOnlyWhatItMayRead(t *testing.T) {
	overEachTransport(t, func(t *testing.T, listen subscribe) {
		hub := newHub(t)
		token, err := hub.Accounts.CreateToken(hubtest.Operator(t), auth.TokenRequest{Name: "desk", Role: auth.Editor})
		hubtest.Must(t, err)
		visitor, editor := listen(t, hub.URL, "", nodeChanges, nil), listen(t, hub.URL, token.Secret, nodeChanges, nil)

		hub.Save(t, hubtest.Article("Draft", M{"status": false}))
		editor.want(t, "change.node.title", "Draft")
		id := hub.Publish(t, "Open")
		editor.want(t, "change.id", id)
		visitor.want(t, "change.id", id)

		hub.Do(t, `mutation($id: ID!) { revokeToken(id: $id) }`, M{"id": token.Token.ID})
		hub.Update(t, id, M{"status": false, "title": "Withdrawn"})
		visitor.want(t, "change.id", id, "change.node", "")
		wantError(t, editor.next(t), "UNAUTHENTICATED", "")
		editor.wantEnd(t)
	})
}

func TestRecordsAreHeardOfUntilTheirCollectionIsClosed(t *testing.T) {
	overEachTransport(t, func(t *testing.T, listen subscribe) {
		hub := newHub(t)
		shelf := M{"id": hub.Load(t, upload.Upload{Collection: "shelf", Public: true}, hubtest.Works(1, 1)).Collection.ID}
		visitor := listen(t, hub.URL, "", recordChanges, shelf)

		hub.Load(t, upload.Upload{Collection: "other", Public: true}, hubtest.Works(7, 7))
		hub.Load(t, upload.Upload{Collection: "shelf"}, hubtest.Works(2, 3))
		second := visitor.want(t, "change.record.title", "Work 2", "change.record.year", "2001")
		visitor.want(t, "change.record.title", "Work 3")
		listen(t, hub.URL, "", recordChanges, M{"id": shelf["id"], "after": second.Get("cursor").Str}).want(t, "change.record.title", "Work 3")
		hub.Do(t, `mutation($id: ID!) { deleteRecord(id: $id) }`, M{"id": second.Get("change.id").Str})
		visitor.want(t, "change.id", second.Get("change.id").Str, "change.record", "")

		hub.Do(t, `mutation($id: ID!) { updateCollection(id: $id, set: {public: false}) { id } }`, shelf)
		hub.Load(t, upload.Upload{Collection: "shelf"}, hubtest.Works(4, 4))
		wantError(t, visitor.next(t), "NOT_FOUND", "")
		visitor.wantEnd(t)
	})
}

func TestATicketIsFollowedToItsEndFromAnotherProcess(t *testing.T) {
	overEachTransport(t, func(t *testing.T, listen subscribe) {
		hub := newHub(t)
		twin := hub.Twin(t)
		const progress = `subscription($id: ID!) { event: ticketProgress(id: $id) { state added } }`
		id := hub.Submit(t, upload.Upload{Collection: "shelf"}, hubtest.Works(1, 3))
		nodes, ticket := listen(t, twin.URL, "", nodeChanges, nil), listen(t, twin.URL, hub.Token, progress, M{"id": id})
		last := ticket.want(t, "added", "0")
		wantError(t, listen(t, twin.URL, hub.NewToken(t, auth.Contributor), progress, M{"id": id}).next(t), "NOT_FOUND", "")

		done := hub.Attend(t, id)
		for event := ticket.next(t); event.Body != ""; event = ticket.next(t) {
			last = event.Get("data.event")
		}
		hubtest.Want(t, last, "added", "3", "state", string(done.State))
		nodes.want(t, "change.id", hub.Publish(t, "From afar"))
	})
}

func TestAReaderThatStallsIsDroppedAndHoldsNobodyUp(t *testing.T) {
	hub := newHub(t)
	log := slog.New(slog.DiscardHandler)
	api := graph.NewHandler(&graph.Resolver{Content: hub.Content, Feed: hub.Feed, Accounts: hub.Accounts}, func() []string { return nil }, log)
	guarded := gate.New(gate.Settings{StallTime: 100 * time.Millisecond}, hub.Accounts, prometheus.NewRegistry(), log).Guard("graphql", api)
	dropped := make(chan struct{}, 2)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		guarded.ServeHTTP(w, r)
		dropped <- struct{}{}
	}))
	t.Cleanup(server.Close)

	large := `subscription { nodeChanges(after: "") { change { node { ` + numbered("a%[1]d: paragraphs { ... on ParagraphTextBody { body { value } } } ", 20) + "} } } }"
	openEvents(t, server.URL, "", large, nil) //nolint:bodyclose // at the test's end
	socket, err := dial(t.Context(), server.URL, nil)
	hubtest.Must(t, err)
	sendSubscription(t, socket, "", large, nil)
	keen := listenToEvents(t, hub.URL, "", nodeChanges, nil)

	// Each event has two megabytes, and the system buffers a few.
	for i := range 12 {
		keen.want(t, "change.id", hub.Save(t, hubtest.Article(fmt.Sprint(i), M{"paragraphs": L{hubtest.TextBody(strings.Repeat("word ", 20_000))}}))[0])
	}
	hubtest.Eventually(t, "both are dropped", func() bool { return len(dropped) == 2 })
}

func TestOnlyOurOwnPagesMayUseTheCookieOnAWebSocket(t *testing.T) {
	const named = "https://www.example.org"
	hub := newHub(t, func(o *app.Options) { o.Config.CORSOrigins = []string{named} })
	cookie := signedInCookie(t, hub)
	if _, err := dial(t.Context(), hub.URL, http.Header{"Cookie": {cookie}, "Origin": {"https://other.example"}}); err == nil {
		t.Error("a page on another origin got a WebSocket")
	}
	for origin, caller := range map[string]string{hub.URL: `"name":"desk"`, named: `"me":null`} {
		socket, err := dial(t.Context(), hub.URL, http.Header{"Cookie": {cookie}, "Origin": {origin}})
		hubtest.Must(t, err)
		listenOn(t, socket, "", `{ me { name } }`, nil).next(t).Want(t, 0, caller)
	}
}

func TestTheAcceptHeaderChoosesBetweenEventsAndJSON(t *testing.T) {
	hub := newHub(t)
	ask := func(query, accept string) hubtest.Response {
		return hub.Send(t, "", http.MethodPost, "/graphql", strings.NewReader(`{"query": "`+query+`"}`), "Content-Type", "application/json", "Accept", accept)
	}
	wantError(t, ask("subscription { nodeChanges { cursor } }", "application/json"), "BAD_INPUT", "text/event-stream")
	ask("{ __typename }", "text/event-stream").Want(t, http.StatusOK, "event: next", `"Query"`, "event: complete")
	// urql sends this with every request.
	either := ask("{ __typename }", "application/graphql-response+json, application/json, text/event-stream, multipart/mixed")
	hubtest.Want(t, either.Get("data"), "__typename", "Query")
}

package graph_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A listener has the events of one subscription. It is closed when the stream ends.
type listener <-chan hubtest.Response

// A subscribe returns once the server has taken the subscription.
type subscribe func(t *testing.T, url, token, query string, variables M) listener

func overEachTransport(t *testing.T, test func(t *testing.T, listen subscribe)) {
	t.Parallel()
	t.Run("events", func(t *testing.T) { test(t, listenToEvents) })
	t.Run("websocket", func(t *testing.T) { test(t, listenToSocket) })
}

// next gives the next event, or an empty one at the end.
func (l listener) next(t *testing.T) hubtest.Response {
	t.Helper()
	select {
	case event := <-l:
		return event
	case <-time.After(time.Minute):
		t.Fatal("no event came")
		return hubtest.Response{}
	}
}

func (l listener) want(t *testing.T, pairs ...string) gjson.Result {
	t.Helper()
	event := l.next(t)
	if event.Body == "" || event.Code() != "" {
		t.Fatalf("want %q, got the event %q", pairs, event.Body)
	}
	hubtest.Want(t, event.Get("data.event"), pairs...)
	return event.Get("data.event")
}

func (l listener) wantEnd(t *testing.T) {
	t.Helper()
	if event := l.next(t); event.Body != "" {
		t.Errorf("want the end, got %s", event.Body)
	}
}

func openEvents(t *testing.T, url, token, query string, variables M) *http.Response {
	t.Helper()
	body, _ := json.Marshal(M{"query": query, "variables": variables})
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/graphql", bytes.NewReader(body))
	hubtest.Must(t, err)
	req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/event-stream"}}
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := http.DefaultClient.Do(req)
	hubtest.Must(t, err)
	t.Cleanup(func() { _ = resp.Body.Close() })
	return resp
}

func listenToEvents(t *testing.T, url, token, query string, variables M) listener {
	t.Helper()
	lines := bufio.NewScanner(openEvents(t, url, token, query, variables).Body) //nolint:bodyclose // at the test's end
	events := make(chan hubtest.Response, 100)
	go func() {
		defer close(events)
		for lines.Scan() {
			if data, _ := strings.CutPrefix(lines.Text(), "data: "); strings.HasPrefix(data, "{") {
				events <- hubtest.Response{Body: data}
			}
		}
	}()
	return events
}

func dial(ctx context.Context, url string, header http.Header) (*websocket.Conn, error) {
	socket, _, err := websocket.Dial(ctx, url+"/graphql", &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}, HTTPHeader: header}) //nolint:bodyclose // Dial does
	return socket, err
}

func listenToSocket(t *testing.T, url, token, query string, variables M) listener {
	t.Helper()
	socket, err := dial(t.Context(), url, nil)
	hubtest.Must(t, err)
	return listenOn(t, socket, token, query, variables)
}

func sendSubscription(t *testing.T, socket *websocket.Conn, token, query string, variables M) {
	t.Helper()
	t.Cleanup(func() { _ = socket.CloseNow() })
	credential := M{}
	if token != "" {
		credential["Authorization"] = "Bearer " + token
	}
	for _, message := range []M{
		{"type": "connection_init", "payload": credential},
		{"type": "subscribe", "id": "1", "payload": M{"query": query, "variables": variables}},
		{"type": "ping"},
	} {
		hubtest.Must(t, wsjson.Write(t.Context(), socket, message))
	}
}

func listenOn(t *testing.T, socket *websocket.Conn, token, query string, variables M) listener {
	t.Helper()
	sendSubscription(t, socket, token, query, variables)
	events := make(chan hubtest.Response, 100)
	// The server reads its messages in order, so its pong follows the subscription.
	taken, take := context.WithCancel(t.Context())
	go func() {
		defer take()
		defer close(events)
		for {
			_, data, err := socket.Read(t.Context())
			switch message := gjson.ParseBytes(data); {
			case err != nil, message.Get("type").Str == "complete":
				return
			case message.Get("type").Str == "pong":
				take()
			case message.Get("type").Str == "next":
				events <- hubtest.Response{Body: message.Get("payload").Raw}
			case message.Get("type").Str == "error":
				events <- hubtest.Response{Body: `{"errors":` + message.Get("payload").Raw + "}"}
				return
			}
		}
	}()
	<-taken.Done()
	return events
}

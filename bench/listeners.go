package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const listening = `subscription { nodeChanges { cursor change { id state node { title url } } } }`

// A nextMessage waits for the next line or message of a stream.
type nextMessage func() ([]byte, error)

// benchmarkListeners times how long an edit takes to reach the last of a thousand subscribers.
func benchmarkListeners(ctx context.Context, r *run) error {
	if err := r.timeListeners(ctx, "server-sent events", (*server).listenToEvents); err != nil {
		return err
	}
	return r.timeListeners(ctx, "WebSockets", (*server).listenToSocket)
}

func (r *run) timeListeners(ctx context.Context, transport string, listen func(*server, context.Context) (nextMessage, error)) error {
	hub, err := r.serve(ctx, transport)
	if err != nil {
		return err
	}
	defer hub.stop()
	w := newWriter(r.random)
	term, err := hub.fill(ctx, w, 500)
	if err != nil {
		return err
	}
	ctx, leave := context.WithTimeout(ctx, 2*time.Minute)
	defer leave()
	count := r.size(1000)
	heard := make(chan error, count)
	for range count {
		next, err := listen(hub, ctx)
		if err != nil {
			return err
		}
		go func() {
			for ctx.Err() == nil {
				if message, err := next(); err != nil || bytes.Contains(message, []byte(`"nodeChanges"`)) {
					heard <- err
				}
			}
		}()
	}
	edits := make([]measurement, 30)
	for i := range edits {
		time.Sleep(100 * time.Millisecond)
		began, before := time.Now(), hub.cpu()
		if err := hub.save(ctx, w.article(term)); err != nil {
			return err
		}
		for range count {
			if err := <-heard; err != nil {
				return err
			}
		}
		edits[i] = measurement{wall: time.Since(began), cpu: hub.cpu() - before}
	}
	usual := quantile(edits, 0.5)
	usual.peakMB = hub.peakMB()
	r.report.add(fmt.Sprintf("an edit reaches the last of %d by %s", count, transport), "shelfwire", usual, "at worst "+duration(quantile(edits, 1).wall))
	return nil
}

func (s *server) listenToEvents(ctx context.Context) (nextMessage, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+"/graphql?query="+url.QueryEscape(listening), nil)
	if err != nil {
		return nil, err
	}
	req.Header = s.credential()
	req.Header.Set("Accept", "text/event-stream")
	resp, err := http.DefaultClient.Do(req) //nolint:bodyclose // it ends with ctx
	if err != nil {
		return nil, err
	}
	lines := bufio.NewReader(resp.Body)
	return func() ([]byte, error) { return lines.ReadBytes('\n') }, nil
}

func (s *server) listenToSocket(ctx context.Context) (nextMessage, error) {
	socket, _, err := websocket.Dial(ctx, s.url+"/graphql", &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}, HTTPHeader: s.credential()}) //nolint:bodyclose // Dial does
	if err != nil {
		return nil, err
	}
	next := func() ([]byte, error) {
		_, message, err := socket.Read(ctx)
		return message, err
	}
	return next, cmp.Or(
		wsjson.Write(ctx, socket, object{"type": "connection_init"}),
		wsjson.Write(ctx, socket, object{"type": "subscribe", "id": "1", "payload": object{"query": listening}}),
	)
}

func (s *server) credential() http.Header { return http.Header{"Authorization": {"Bearer " + s.token}} }

package graph

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"golang.org/x/sync/semaphore"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

const (
	// pingInterval is below the time for which proxies let a connection lie idle.
	pingInterval = 20 * time.Second
	initTimeout  = 10 * time.Second

	visitorsRoom = 128 << 20
	membersRoom  = 512 << 20
	// What a connection and an operation hold while they wait, and a request for each of its bytes.
	connectionBytes = 24 << 10
	operationBytes  = 16 << 10
	parsedBytes     = 64
	// answerCopies is how often gqlgen's transports hold an answer as they send it.
	answerCopies = 3
)

var errNoRoom = fault.Busy("The server has as many subscriptions as it can hold. Try again later.")

// A room bounds the memory that streams hold.
type room struct{ *semaphore.Weighted }

func newRoom(bytes int64) room { return room{semaphore.NewWeighted(bytes)} }

// takeRoom holds memory for the caller until ctx ends, or until it is given back.
func (h *Handler) takeRoom(ctx context.Context, bytes int) (giveBack func(), _ error) {
	r := h.members
	if auth.From(ctx).Role == auth.Anonymous {
		r = h.visitors
	}
	if !r.TryAcquire(int64(bytes)) {
		return nil, errNoRoom
	}
	release := func() { r.Release(int64(bytes)) }
	stop := context.AfterFunc(ctx, release)
	return func() {
		if stop() {
			release()
		}
	}, nil
}

// wantsEvents holds for a query only if nothing else will do, since some clients accept events for every request.
func wantsEvents(r *http.Request, kind ast.Operation) bool {
	accept := r.Header.Get("Accept")
	takesJSON := strings.Contains(accept, "json") || strings.Contains(accept, "*/*")
	return strings.Contains(accept, "text/event-stream") && (kind == ast.Subscription || !takesJSON)
}

func (h *Handler) serveEvents(w http.ResponseWriter, r *http.Request, operation *graphql.OperationContext, errs gqlerror.List) {
	gate.Leave(r.Context())
	ctx, stop := h.resolver.Feed.UntilStopped(r.Context())
	events := &eventWriter{ResponseWriter: w, open: ctx.Err}
	defer events.close(stop)
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	// The request has been read, by GET or by POST, within our limits.
	read := r.WithContext(ctx)
	read.Body = io.NopCloser(strings.NewReader("{}"))
	transport.SSE{KeepAlivePingInterval: pingInterval}.Do(events, read, &stream{Handler: h, r: r, only: operation, errs: errs})
}

// An eventWriter falls silent as its stream ends. gqlgen's pings could otherwise outlast the
// handler, and at a shutdown it would tell the client that there is no more to come.
type eventWriter struct {
	http.ResponseWriter
	mu   sync.Mutex
	open func() error
}

func (w *eventWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.open(); err != nil {
		return 0, err
	}
	w.Header().Set("Cache-Control", "no-store")
	return w.ResponseWriter.Write(data)
}

func (w *eventWriter) Flush() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.open() == nil {
		_ = http.NewResponseController(w.ResponseWriter).Flush() // a failure ends the request's context
	}
}

func (w *eventWriter) close(stop func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	stop()
}

func (h *Handler) serveWebSocket(reply reply, r *http.Request) {
	ctx, stop := h.resolver.Feed.UntilStopped(r.Context())
	defer stop()
	s := &stream{Handler: h, r: r.Clone(ctx)}
	// Browsers let any page open a WebSocket, with the visitor's cookie.
	if origin := r.Header.Get("Origin"); origin != "" && !h.isOwn(origin, r) {
		if !h.isAllowed(origin) {
			reply.refuse(fault.New(fault.Forbidden, "Pages on %.100q may not call this server. Add it to the allowed origins.", origin))
			return
		}
		s.r.Header.Del("Cookie")
	}
	if _, err := h.takeRoom(ctx, connectionBytes); err != nil {
		reply.refuse(err)
		return
	}
	transport.Websocket{
		Implementation: transport.CoderWebsocketImplementation{AcceptOptions: websocket.AcceptOptions{InsecureSkipVerify: true}},
		InitFunc:       s.init, InitTimeout: initTimeout, PayloadReadLimit: new(int64(smallBodyBytes)),
		PongOnlyInterval: pingInterval, KeepAlivePingInterval: pingInterval,
	}.Do(reply.w, r.WithContext(ctx), s)
}

func (h *Handler) isOwn(origin string, r *http.Request) bool {
	_, host, _ := strings.Cut(origin, "://")
	return host == r.Host || origin == h.resolver.Server.URL
}

// A stream runs the operations of one connection, for gqlgen's transports.
type stream struct {
	*Handler
	// r has the credential, which is looked up again before each answer.
	r *http.Request
	// only is the operation of a stream of events, and nil for a WebSocket.
	only *graphql.OperationContext
	// errs are why that one is refused, if it is.
	errs gqlerror.List
}

// init takes a token from the first message, since a browser can give a WebSocket no header.
func (s *stream) init(ctx context.Context, payload transport.InitPayload) (context.Context, *transport.InitPayload, error) {
	headers, _ := payload["headers"].(map[string]any)
	for _, given := range []transport.InitPayload{headers, payload} {
		if authorization := given.Authorization(); authorization != "" {
			s.r.Header.Set("Authorization", authorization)
		}
	}
	// A bad token fails each operation, with a code. The protocol has no message for it here.
	return ctx, nil, nil
}

// identify gives ctx the caller's rights as they are now.
func (s *stream) identify(ctx context.Context) (context.Context, error) {
	caller, err := s.resolver.Accounts.AuthenticateAgain(s.r)
	return auth.As(ctx, caller), err
}

func (s *stream) CreateOperationContext(ctx context.Context, params *graphql.RawParams) (*graphql.OperationContext, gqlerror.List) {
	if s.only != nil {
		return s.only, s.errs
	}
	ctx, err := s.identify(ctx)
	if limited := gate.Count(ctx); limited != nil {
		err = limited
	}
	if err != nil {
		return &graphql.OperationContext{}, s.refusal(ctx, err).Errors
	}
	defer gate.Leave(ctx)
	return s.executor.CreateOperationContext(ctx, params)
}

func (s *stream) DispatchOperation(ctx context.Context, operation *graphql.OperationContext) (graphql.ResponseHandler, context.Context) {
	ctx, err := s.identify(gate.Apart(ctx))
	if err == nil {
		values, _ := json.Marshal([]map[string]any{operation.Variables, operation.Extensions}) // they came as JSON
		_, err = s.takeRoom(ctx, connectionBytes+operationBytes+parsedBytes*(len(operation.RawQuery)+len(values)))
	}
	if err != nil {
		return graphql.OneShot(s.refusal(ctx, err)), ctx
	}
	if operation.Operation.Operation == ast.Subscription {
		return (&subscription{stream: s, operation: operation}).next, ctx
	}
	defer gate.Leave(ctx)
	response := s.runOnce(ctx, s.r, operation, &request{})
	if _, err := s.takeRoom(ctx, answerCopies*len(response.Data)); err != nil && operation.Operation.Operation == ast.Query {
		response = s.refusal(ctx, err)
	}
	return graphql.OneShot(response), ctx
}

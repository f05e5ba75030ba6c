package graph

import (
	"context"
	"log/slog"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

const (
	// maxRequestTime bounds a request, long polls and syncs included.
	maxRequestTime = 10 * time.Minute
	// maxUploadTime takes its place for a request with files: 2 GB at one megabit a second.
	maxUploadTime = 5 * time.Hour
)

// A Handler serves GraphQL over HTTP.
type Handler struct {
	accounts *auth.Accounts
	schema   *ast.Schema
	executor *executor.Executor
	queries  queryCache
	drupal   drupalQueries
	answers  answerCache
	store    *store.Store
	origins  func() []string
	log      *slog.Logger
	// heavy bounds the costly queries that run at once, and so their memory.
	heavy chan struct{}
}

// NewHandler makes the handler. Pages on the named origins may call it from a browser.
func NewHandler(resolver *Resolver, st *store.Store, origins func() []string, log *slog.Logger) *Handler {
	schema := NewExecutableSchema(Config{Resolvers: resolver})
	h := &Handler{
		accounts: resolver.Accounts, schema: schema.Schema(), executor: executor.New(schema), queries: newQueryCache(),
		drupal: newDrupalQueries(schema.Schema()),
		store:  st, origins: origins, log: log, heavy: make(chan struct{}, max(2, runtime.GOMAXPROCS(0))),
	}
	h.executor.Use(extension.Introspection{})
	h.executor.SetQueryCache(h.queries)
	h.executor.SetErrorPresenter(h.presentError)
	h.executor.SetRecoverFunc(recoverPanic)
	return h
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.allowOrigin(w, r)
	if r.Method == http.MethodOptions {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	reply := newReply(w, r)
	caller, err := h.accounts.Authenticate(r)
	if err != nil {
		h.refuse(r.Context(), reply, fault.HTTPStatus(err), err)
		return
	}
	timeLimit := maxRequestTime
	if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		timeLimit = maxUploadTime
	}
	ctx, cancel := context.WithTimeout(graphql.StartOperationTrace(auth.As(r.Context(), caller)), timeLimit)
	defer cancel()

	limits := limitsFor(caller)
	params, cleanUp, err := readParams(w, r.WithContext(ctx), limits)
	defer cleanUp()
	if err != nil {
		h.refuse(ctx, reply, statusOf(err), err)
		return
	}
	key, keyed := keyOf(r, caller, params)
	if answer, asOf := h.answers.get(key); keyed && answer != nil && h.store.IsAt(ctx, asOf) {
		reply.send(http.StatusOK, &graphql.Response{Data: answer})
		return
	}
	if err := gate.Enter(ctx); err != nil {
		h.refuse(ctx, reply, fault.HTTPStatus(err), err)
		return
	}
	asOf := h.store.LastVersion()
	if caller.BNF {
		query, err := h.drupal.prepare(ctx, params.Query, limits)
		if err != nil {
			h.refuse(ctx, reply, reply.invalidStatus(), err)
			return
		}
		params.Query = query.text
		ctx = editorial.WithNamedTypes(ctx, query.named)
	}
	if _, known := h.queries.Get(ctx, params.Query); !known {
		if err := checkShape(params.Query, limits); err != nil {
			h.refuse(ctx, reply, reply.invalidStatus(), err)
			return
		}
	}
	operation, errs := h.executor.CreateOperationContext(ctx, params)
	if errs != nil {
		reply.send(reply.invalidStatus(), h.executor.DispatchError(ctx, errs[:min(len(errs), maxErrors)]))
		return
	}
	if r.Method == http.MethodGet && operation.Operation.Operation != ast.Query {
		w.Header().Set("Allow", http.MethodPost)
		h.refuse(ctx, reply, http.StatusMethodNotAllowed, fault.New(fault.BadInput, "Send mutations by POST."))
		return
	}
	cost := costOf(h.schema, operation)
	if cost > maxCost {
		h.refuse(ctx, reply, reply.invalidStatus(), fault.New(fault.LimitExceeded,
			"The query costs %d; the limit is %d. Ask for smaller pages or fewer fields.", cost, maxCost))
		return
	}
	req := &request{slot: newSlot(ctx, h.heavy, cost)}
	if operation.Operation.Operation == ast.Query {
		req.meter = startMeter(h.schema, operation, req.slot, limits.answerBytes)
	}
	response := h.execute(ctx, operation, req)
	if req.slot.refused {
		w.Header().Set("Retry-After", "2")
		h.refuse(ctx, reply, http.StatusServiceUnavailable, gate.ErrBusy)
		return
	}
	if req.meter != nil && req.meter.isOver() {
		h.refuse(ctx, reply, reply.invalidStatus(), fault.New(fault.LimitExceeded,
			"The answer would take more than %d MB. Ask for smaller pages or fewer fields.", limits.answerBytes>>20))
		return
	}
	if response == nil {
		h.refuse(ctx, reply, http.StatusServiceUnavailable, fault.New(fault.LimitExceeded, "The request took too long."))
		return
	}
	if req.unavailable.Load() {
		reply.send(http.StatusServiceUnavailable, response)
		return
	}
	if keyed && len(response.Errors) == 0 && len(response.Data) <= cacheLimit(operation) {
		h.answers.put(key, response.Data, asOf)
	}
	reply.send(http.StatusOK, response)
}

// A request is what resolvers need to know of the HTTP request.
type request struct {
	slot *slot
	// cards counts the nodes that sliders have asked for.
	cards atomic.Int64
	// meter is nil for a mutation, whose answer cannot be refused once it has been done.
	meter *meter
	// unavailable is set once a field has met an outage.
	unavailable atomic.Bool
}

type requestKey struct{}

func requestOf(ctx context.Context) *request { return ctx.Value(requestKey{}).(*request) }

func (h *Handler) execute(ctx context.Context, operation *graphql.OperationContext, req *request) *graphql.Response {
	defer func() { req.slot.release() }()
	respond, operationCtx := h.executor.DispatchOperation(context.WithValue(ctx, requestKey{}, req), operation)
	return respond(operationCtx)
}

// allowOrigin never allows credentials, so another site's page acts anonymously or with a token.
func (h *Handler) allowOrigin(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Add("Vary", "Origin")
	if origin := r.Header.Get("Origin"); origin != "" && slices.Contains(h.origins(), origin) {
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Allow-Methods", "GET, POST")
		header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
		header.Set("Access-Control-Max-Age", "3600")
	}
}

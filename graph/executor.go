package graph

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"

	"github.com/99designs/gqlgen/graphql"
	gqlgen "github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

// maxErrors keeps the answer to a thoroughly wrong query short.
const maxErrors = 20

// An executor is gqlgen's, held to our limits. Every transport goes through it.
type executor struct {
	*gqlgen.Executor
	resolver *Resolver
	queries  queryCache
	drupal   drupalQueries
	log      *slog.Logger
	// heavy bounds the costly queries that run at once, and so their memory.
	heavy chan struct{}
}

func newExecutor(resolver *Resolver, log *slog.Logger) *executor {
	e := &executor{
		Executor: gqlgen.New(bufferedSchema{&executableSchema{Resolvers: resolver}}), resolver: resolver, log: log,
		queries: queryCache{lru.New[*document](64)}, drupal: newDrupalQueries(parsedSchema),
		heavy: make(chan struct{}, max(2, runtime.GOMAXPROCS(0))),
	}
	e.Use(extension.Introspection{})
	e.Use(extension.AutomaticPersistedQuery{Cache: persistedQueries{lru.New[string](256)}})
	e.SetQueryCache(e.queries)
	e.SetErrorPresenter(e.presentError)
	e.SetRecoverFunc(func(_ context.Context, cause any) error { return fmt.Errorf("panic: %v\n%s", cause, debug.Stack()) })
	return e
}

// maxKeptQuery keeps out of the caches the queries that carry their data inline.
const maxKeptQuery = 40 << 10

type persistedQueries struct{ *lru.LRU[string] }

func (c persistedQueries) Add(ctx context.Context, hash, query string) {
	if len(query) <= maxKeptQuery {
		c.LRU.Add(ctx, hash, query)
	}
}

// An admission is what was found out about an operation before it was let in.
type admission struct {
	document *document
	cost     int
	// named holds the types that a Drupal site's query has fragments on.
	named map[string]bool
	// head is the feed's cursor as a subscription was made.
	head string
}

const admissionKey = "admission"

func admissionOf(operation *graphql.OperationContext) *admission {
	return operation.Stats.GetExtension(admissionKey).(*admission)
}

// CreateOperationContext parses, validates and prices a request. Its errors are ready to be sent.
func (e *executor) CreateOperationContext(ctx context.Context, params *graphql.RawParams) (*graphql.OperationContext, gqlerror.List) {
	var admitted admission
	if err := e.checkText(ctx, params, &admitted); err != nil {
		return &graphql.OperationContext{}, e.refusal(ctx, err).Errors
	}
	operation, errs := e.Executor.CreateOperationContext(ctx, params)
	if errs != nil {
		errs = errs[:min(len(errs), maxErrors)]
		for _, err := range errs {
			err.Message = fmt.Sprintf("%.500s", plainerMessages.Replace(err.Message)) // it may quote a long value
			if err.Extensions["code"] == nil {
				err.Extensions = map[string]any{"code": fault.BadInput}
			}
		}
		return operation, errs
	}
	if err := e.checkOperation(ctx, operation, &admitted); err != nil {
		return operation, e.refusal(ctx, err).Errors
	}
	operation.Stats.SetExtension(admissionKey, &admitted)
	return operation, nil
}

func (e *executor) checkText(ctx context.Context, params *graphql.RawParams, admitted *admission) error {
	if err := gate.Enter(ctx); err != nil {
		return err
	}
	caller := auth.From(ctx)
	if caller.BNF {
		query, err := e.drupal.prepare(ctx, params.Query, limitsFor(caller))
		params.Query, admitted.named = query.text, query.named
		return err
	}
	if _, known := e.queries.Get(ctx, params.Query); known {
		return nil
	}
	return checkShape(params.Query, limitsFor(caller))
}

func (e *executor) checkOperation(ctx context.Context, operation *graphql.OperationContext, admitted *admission) (err error) {
	admitted.document = e.queries.documentOf(ctx, operation)
	if err := admitted.document.checkVariables(operation); err != nil {
		return err
	}
	admitted.cost, err = admitted.document.price(ctx, operation)
	if err != nil || operation.Operation.Operation != ast.Subscription {
		return err
	}
	// This comes before the caller hears that it has subscribed, so that it misses nothing after that.
	head, err := e.resolver.Feed.Head(ctx)
	admitted.head = head.Cursor
	return err
}

// A request is what resolvers share while one answer is made.
type request struct {
	// subscription is nil unless the answer is an event.
	subscription *subscription
	// answer, unless nil, takes the data of a query.
	answer *bytes.Buffer

	slot    *slot
	meter   *meter
	batches batches
}

type requestKey struct{}

func requestOf(ctx context.Context) *request { return ctx.Value(requestKey{}).(*request) }

// run makes one answer. It gives nil if ctx has ended, or a subscription has no event.
func (e *executor) run(ctx context.Context, operation *graphql.OperationContext, req *request) *graphql.Response {
	if err := gate.Enter(ctx); err != nil {
		return e.refusal(ctx, err)
	}
	admitted := admissionOf(operation)
	if admitted.named != nil {
		ctx = editorial.WithNamedTypes(ctx, admitted.named)
	}
	req.slot = newSlot(ctx, e.heavy, admitted.cost)
	defer func() { req.slot.release() }()
	req.meter = &meter{resolver: e.resolver, operation: operation, slot: req.slot, limit: limitsFor(auth.From(ctx)).answerBytes}
	// A mutation's answer cannot be refused once it has been done.
	refusable := operation.Operation.Operation != ast.Mutation
	if refusable {
		operation.ResolverMiddleware, operation.RootResolverMiddleware = req.meter.weighField, req.meter.runRoot
	}
	respond, operationCtx := e.DispatchOperation(context.WithValue(ctx, requestKey{}, req), operation)
	response := respond(operationCtx)
	if err := req.meter.check(); err != nil && refusable {
		return e.refusal(ctx, err)
	}
	return response
}

func (e *executor) refusal(ctx context.Context, err error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{e.presentError(ctx, err)}}
}

// presentError gives every error a code, and keeps the text of an internal one for the log.
func (e *executor) presentError(ctx context.Context, err error) *gqlerror.Error {
	presented := graphql.DefaultErrorPresenter(ctx, err)
	if presented.Extensions["code"] != nil {
		return presented
	}
	code, message := fault.CodeOf(err), fault.Message(err)
	if code == fault.Internal {
		// An error in an argument has a longer path than its field.
		if len(presented.Path) > len(graphql.GetPath(ctx)) {
			code, message = fault.BadInput, fmt.Sprintf("%.500s", presented.Message)
		} else if ctx.Err() == nil {
			e.log.ErrorContext(ctx, "a GraphQL request failed", "path", presented.Path.String(), "err", err)
		}
	}
	return &gqlerror.Error{Err: err, Message: message, Path: presented.Path, Locations: presented.Locations, Extensions: map[string]any{"code": code}}
}

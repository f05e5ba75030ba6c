package graph

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

const (
	// maxRequestTime bounds a request, long polls and syncs included.
	maxRequestTime = 10 * time.Minute
	// maxUploadTime takes its place for a request with files: 2 GB at one megabit a second.
	maxUploadTime = 5 * time.Hour
)

var (
	errMutationByGet = fault.New(fault.BadInput, "Send mutations by POST.")
	errNeedsStream   = fault.New(fault.BadInput, "A subscription needs a WebSocket, or the header Accept: text/event-stream.")
)

// A Handler serves GraphQL over HTTP, server-sent events and WebSockets.
type Handler struct {
	*executor
	origins func() []string
	// visitors and members bound the memory of the streams without and with a credential.
	visitors, members room
}

// NewHandler makes the handler. Pages on the named origins may call it from a browser.
func NewHandler(resolver *Resolver, origins func() []string, log *slog.Logger) *Handler {
	return &Handler{executor: newExecutor(resolver, log), origins: origins, visitors: newRoom(visitorsRoom), members: newRoom(membersRoom)}
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.allowOrigin(w, r)
	if r.Method == http.MethodOptions {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	reply := h.newReply(w, r)
	caller, err := h.resolver.Accounts.Authenticate(r)
	if fault.CodeOf(err) == fault.LimitExceeded { // too many attempts, and not too large a request
		reply.send(fault.HTTPStatus(err), reply.refusal(r.Context(), err))
		return
	}
	if err != nil {
		reply.refuse(err)
		return
	}
	r = r.WithContext(graphql.StartOperationTrace(auth.As(r.Context(), caller)))
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		h.serveWebSocket(reply, r)
		return
	}
	params, files, err := readParams(w, r, limitsFor(caller))
	defer files.close()
	if err != nil {
		reply.refuse(err)
		return
	}
	operation, errs := h.CreateOperationContext(r.Context(), params)
	if refusal := (&graphql.Response{Errors: errs}); errs != nil {
		// A client of events reads no other body, though it does try again after a 503.
		if wantsEvents(r, ast.Query) && !isPassing(refusal) {
			h.serveEvents(w, r, operation, errs)
		} else {
			reply.answer(refusal)
		}
		return
	}
	req := &request{answer: takeBuffer()}
	defer spareBuffer(req.answer)
	switch kind := operation.Operation.Operation; {
	case kind == ast.Mutation && r.Method == http.MethodGet:
		reply.refuse(errMutationByGet)
	case wantsEvents(r, kind):
		h.serveEvents(w, r, operation, nil)
	case kind == ast.Subscription:
		reply.refuse(errNeedsStream)
	case r.Method == http.MethodGet && caller.Role == auth.Anonymous:
		reply.answerForAll(h.runOnce(r.Context(), r, operation, req), operation)
	default:
		reply.answer(h.runOnce(r.Context(), r, operation, req))
	}
}

// runOnce runs a query or a mutation.
func (h *Handler) runOnce(ctx context.Context, r *http.Request, operation *graphql.OperationContext, req *request) *graphql.Response {
	timeLimit := maxRequestTime
	if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		timeLimit = maxUploadTime
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	if response := h.run(ctx, operation, req); response != nil {
		return response
	}
	return h.refusal(ctx, fault.Busy("The request took too long."))
}

// allowOrigin never allows credentials, so another site's page acts anonymously or with a token.
func (h *Handler) allowOrigin(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Add("Vary", "Origin")
	if !h.isAllowed(r.Header.Get("Origin")) {
		return
	}
	header.Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
	header.Set("Access-Control-Expose-Headers", "ETag, Retry-After")
	if r.Method == http.MethodOptions {
		// Each client and tracer has headers of its own, and none of them gives a right.
		header.Add("Vary", "Access-Control-Request-Headers")
		header.Set("Access-Control-Allow-Headers", strings.Join(append([]string{"Authorization, Content-Type"}, r.Header["Access-Control-Request-Headers"]...), ", "))
		header.Set("Access-Control-Allow-Methods", "GET, POST")
		header.Set("Access-Control-Max-Age", "3600")
	}
}

func (h *Handler) isAllowed(origin string) bool {
	return origin != "" && slices.Contains(h.origins(), origin)
}

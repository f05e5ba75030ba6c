package graph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

const (
	graphQLResponse = "application/graphql-response+json"
	// maxErrors keeps the answer to a thoroughly wrong query short.
	maxErrors = 20
)

// A reply is a response in the media type that the client accepts.
type reply struct {
	w         http.ResponseWriter
	mediaType string
}

func newReply(w http.ResponseWriter, r *http.Request) reply {
	if strings.Contains(r.Header.Get("Accept"), graphQLResponse) {
		return reply{w, graphQLResponse}
	}
	return reply{w, "application/json"}
}

// invalidStatus is the status for a query that cannot be run, which GraphQL over
// HTTP makes depend on the media type.
func (r reply) invalidStatus() int {
	if r.mediaType == graphQLResponse {
		return http.StatusBadRequest
	}
	return http.StatusOK
}

// send writes the data as it is, where encoding/json would check and copy it, and
// leaves out the key if nothing was run.
func (r reply) send(status int, response *graphql.Response) {
	head := "{"
	if len(response.Errors) > 0 {
		errs, _ := json.Marshal(response.Errors) // they hold only strings and numbers
		head += `"errors":` + string(errs)
		if response.Data != nil {
			head += ","
		}
	}
	if response.Data != nil {
		head += `"data":`
	}
	header := r.w.Header()
	header.Set("Content-Type", r.mediaType+"; charset=utf-8")
	header.Set("Content-Length", strconv.Itoa(len(head)+len(response.Data)+1))
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	if status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", "Bearer")
	}
	r.w.WriteHeader(status)
	for _, part := range [][]byte{[]byte(head), response.Data, []byte("}")} {
		_, _ = r.w.Write(part) // a client that has gone needs no answer
	}
}

func (h *Handler) refuse(ctx context.Context, r reply, status int, err error) {
	r.send(status, &graphql.Response{Errors: gqlerror.List{h.presentError(ctx, err)}})
}

// statusOf gives the status for a request that was refused before its query was looked at.
func statusOf(err error) int {
	switch {
	case errors.Is(err, errMethod):
		return http.StatusMethodNotAllowed
	case errors.Is(err, errMediaType):
		return http.StatusUnsupportedMediaType
	case fault.CodeOf(err) == fault.LimitExceeded:
		return http.StatusRequestEntityTooLarge
	}
	return fault.HTTPStatus(err)
}

// presentError gives every error a code, and keeps the text of an internal one for the log.
func (h *Handler) presentError(ctx context.Context, err error) *gqlerror.Error {
	presented := graphql.DefaultErrorPresenter(ctx, err)
	if presented.Extensions["code"] != nil {
		presented.Message = fmt.Sprintf("%.500s", presented.Message) // a validation error may quote a long value
		return presented
	}
	if req, running := ctx.Value(requestKey{}).(*request); running && fault.IsPassing(err) {
		req.unavailable.Store(true)
	}
	code, message := fault.CodeOf(err), fault.Message(err)
	if code == fault.Internal {
		// An error in an argument has a longer path than its field.
		if len(presented.Path) > len(graphql.GetPath(ctx)) {
			code, message = fault.BadInput, fmt.Sprintf("%.500s", presented.Message)
		} else if ctx.Err() == nil {
			h.log.ErrorContext(ctx, "a GraphQL request failed", "path", presented.Path.String(), "err", err)
		}
	}
	return &gqlerror.Error{Message: message, Path: presented.Path, Locations: presented.Locations, Extensions: map[string]any{"code": code}}
}

func recoverPanic(_ context.Context, cause any) error {
	return fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
}

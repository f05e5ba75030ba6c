package graph

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

const graphQLResponse = "application/graphql-response+json"

// A reply is one answer over plain HTTP. gqlgen's transports for that would check and copy each
// answer once more, which doubles the work for a page, and they repeat a bad request's body.
type reply struct {
	*executor
	w         http.ResponseWriter
	r         *http.Request
	mediaType string
}

func (e *executor) newReply(w http.ResponseWriter, r *http.Request) reply {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if strings.Contains(r.Header.Get("Accept"), graphQLResponse) {
		return reply{e, w, r, graphQLResponse}
	}
	return reply{e, w, r, "application/json"}
}

func (r reply) answer(response *graphql.Response) {
	switch {
	case isPassing(response):
		r.w.Header().Set("Retry-After", "2")
		r.send(http.StatusServiceUnavailable, response)
	case response.Data == nil && r.mediaType == graphQLResponse:
		r.send(http.StatusBadRequest, response)
	default:
		r.send(http.StatusOK, response)
	}
}

// isPassing reports whether the same request may soon succeed.
func isPassing(response *graphql.Response) bool {
	return slices.ContainsFunc(response.Errors, func(err *gqlerror.Error) bool { return fault.IsPassing(err) })
}

// answerForAll lets caches keep what any visitor would get. A CDN may serve it for ten seconds
// without asking, unless it is a part of the feed, whose reader would then ask without pause.
func (r reply) answerForAll(response *graphql.Response, operation *graphql.OperationContext) {
	if len(response.Errors) > 0 {
		r.answer(response)
		return
	}
	header, sum := r.w.Header(), sha256.Sum256(response.Data)
	tag := fmt.Sprintf(`"%x"`, sum[:16])
	header.Set("ETag", "W/"+tag) // weak, since it may be compressed
	header.Add("Vary", "Accept, Authorization, Cookie")
	header.Set("Cache-Control", "public, max-age=0, s-maxage=10")
	if readsFeed(operation) {
		header.Set("Cache-Control", "public, no-cache")
	}
	if strings.Contains(r.r.Header.Get("If-None-Match"), tag) {
		r.w.WriteHeader(http.StatusNotModified)
		return
	}
	r.send(http.StatusOK, response)
}

func readsFeed(operation *graphql.OperationContext) bool {
	return slices.ContainsFunc(graphql.CollectFields(operation, operation.Operation.SelectionSet, []string{"Query"}), func(field graphql.CollectedField) bool {
		return slices.Contains([]string{"changes", "recordChanges", "newContent", "lastShared"}, field.Name)
	})
}

// refuse answers a request whose query is not run.
func (r reply) refuse(err error) {
	status := fault.HTTPStatus(err)
	switch {
	case errors.Is(err, errMethod):
		r.w.Header().Set("Allow", "GET, POST")
		status = http.StatusMethodNotAllowed
	case errors.Is(err, errMutationByGet):
		r.w.Header().Set("Allow", "POST")
		status = http.StatusMethodNotAllowed
	case errors.Is(err, errMediaType):
		status = http.StatusUnsupportedMediaType
	case fault.CodeOf(err) == fault.LimitExceeded && !fault.IsPassing(err):
		status = http.StatusRequestEntityTooLarge
	case status == http.StatusUnauthorized:
		r.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	r.send(status, r.refusal(r.r.Context(), err))
}

// send leaves out the key of the data if nothing was run.
func (r reply) send(status int, response *graphql.Response) {
	head := []byte(`{"data":`)
	if len(response.Errors) > 0 {
		errs, _ := json.Marshal(response.Errors) // they hold only strings and numbers
		head = fmt.Appendf(nil, `{"errors":%s`, errs)
		if response.Data != nil {
			head = append(head, `,"data":`...)
		}
	}
	r.w.Header().Set("Content-Type", r.mediaType+"; charset=utf-8")
	r.w.Header().Set("Content-Length", strconv.Itoa(len(head)+len(response.Data)+1))
	r.w.WriteHeader(status)
	_, _ = r.w.Write(head)                       // a client that has gone needs no answer
	_, _ = r.w.Write(append(response.Data, '}')) // by itself, the brace would take a packet
}

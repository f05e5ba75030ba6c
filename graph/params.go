package graph

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/goccy/go-json"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

var (
	errMethod    = fault.New(fault.BadInput, "Use GET or POST.")
	errMediaType = fault.New(fault.BadInput, "Send the request as application/json, or with files as multipart/form-data.")
)

// readParams reads a request in any of the forms of GraphQL over HTTP.
func readParams(w http.ResponseWriter, r *http.Request, limits limits) (params *graphql.RawParams, files spools, err error) {
	params = &graphql.RawParams{}
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case r.Method == http.MethodGet:
		query := r.URL.Query()
		params.Query, params.OperationName = query.Get("query"), query.Get("operationName")
		err = cmp.Or(
			decodeJSON(strings.NewReader(cmp.Or(query.Get("variables"), "null")), &params.Variables),
			decodeJSON(strings.NewReader(cmp.Or(query.Get("extensions"), "null")), &params.Extensions))
	case r.Method != http.MethodPost:
		err = errMethod
	case mediaType == "application/json" && r.ContentLength > limits.bodyBytes:
		err = &http.MaxBytesError{Limit: limits.bodyBytes}
	case mediaType == "application/json":
		err = decodeJSON(http.MaxBytesReader(w, r.Body, limits.bodyBytes), params)
	case mediaType == "multipart/form-data":
		if err = cmp.Or(auth.Require(r.Context(), auth.Contributor), upload.AllowUpload(w, r)); err == nil {
			files, err = readMultipart(r, params, limits)
		}
	default:
		err = errMediaType
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok && !errors.Is(err, upload.ErrTooLarge) {
		err = fault.Wrap(tooLarge, fault.LimitExceeded, "The request is larger than the limit of %d KB.", tooLarge.Limit>>10)
	} else if err == nil && strings.TrimSpace(params.Query) == "" && params.Extensions["persistedQuery"] == nil {
		err = fault.New(fault.BadInput, "The request has no query. Try the playground at /playground.")
	}
	return params, files, err
}

func decodeJSON[T any](r io.Reader, target *T) error {
	decoder := json.NewDecoder(r)
	decoder.UseNumber()
	if err := decoder.Decode(target); err != nil {
		return fault.Wrap(err, fault.BadInput, "The request is not the JSON of a GraphQL request: %.200s.", err)
	}
	return nil
}

package graph

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/blob"
	"github.com/shelfwire/shelfwire/internal/fault"
)

var (
	errMethod    = fault.New(fault.BadInput, "Use GET or POST.")
	errMediaType = fault.New(fault.BadInput, "Send the request as application/json, or with files as multipart/form-data.")
)

// readParams reads a request in any of the forms of GraphQL over HTTP. Unlike
// gqlgen's transports it gives each fault its status, and never repeats the body.
func readParams(w http.ResponseWriter, r *http.Request, limits limits) (params *graphql.RawParams, cleanUp func(), err error) {
	params, cleanUp = &graphql.RawParams{}, func() {}
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case r.Method == http.MethodGet:
		query := r.URL.Query()
		params.Query, params.OperationName = query.Get("query"), query.Get("operationName")
		err = cmp.Or(
			decodeJSON(strings.NewReader(cmp.Or(query.Get("variables"), "null")), &params.Variables),
			decodeJSON(strings.NewReader(cmp.Or(query.Get("extensions"), "null")), &params.Extensions))
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", "GET, POST")
		err = errMethod
	case mediaType == "application/json":
		if err = limitBody(w, r, limits.bodyBytes); err == nil {
			err = decodeJSON(r.Body, params)
		}
	case mediaType == "multipart/form-data":
		if err = cmp.Or(auth.Require(r.Context(), auth.Editor), limitBody(w, r, blob.MaxSize+1<<20)); err == nil {
			cleanUp, err = readMultipart(r, params)
		}
	default:
		err = errMediaType
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = fault.Wrap(tooLarge, fault.LimitExceeded, "The request is larger than the limit of %d KB.", tooLarge.Limit>>10)
	} else if err == nil && strings.TrimSpace(params.Query) == "" {
		err = fault.New(fault.BadInput, "The request has no query. Try the playground at /playground.")
	}
	return params, cleanUp, err
}

func limitBody(w http.ResponseWriter, r *http.Request, limit int64) error {
	if r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	return nil
}

func decodeJSON[T any](r io.Reader, target *T) error {
	decoder := json.NewDecoder(r)
	decoder.UseNumber()
	if err := decoder.Decode(target); err != nil {
		return fault.Wrap(err, fault.BadInput, "The request is not the JSON of a GraphQL request: %.200s.", err)
	}
	return nil
}

// readMultipart follows the GraphQL multipart request specification. The schema
// takes files only as arguments, so each one is a variable of its own.
func readMultipart(r *http.Request, params *graphql.RawParams) (cleanUp func(), err error) {
	const inMemory = 1 << 20
	if err := r.ParseMultipartForm(inMemory); err != nil {
		return func() {}, fault.Wrap(err, fault.BadInput, "The multipart request cannot be read: %.200s.", err)
	}
	var files []io.Closer
	cleanUp = func() {
		for _, file := range files {
			_ = file.Close()
		}
		_ = r.MultipartForm.RemoveAll()
	}
	var paths map[string][]string
	err = cmp.Or(
		decodeJSON(strings.NewReader(r.PostFormValue("operations")), params),
		decodeJSON(strings.NewReader(r.PostFormValue("map")), &paths))
	if err != nil {
		return cleanUp, err
	}
	for part, variables := range paths {
		for _, path := range variables {
			name, ok := strings.CutPrefix(path, "variables.")
			if _, declared := params.Variables[name]; !ok || !declared {
				return cleanUp, fault.New(fault.BadInput, "The map names %.80q, which is not one of the request's variables.", path)
			}
			file, header, err := r.FormFile(part)
			if err != nil {
				return cleanUp, fault.New(fault.BadInput, "The map names the file %.80q, which is not in the request.", part)
			}
			files = append(files, file)
			params.Variables[name] = graphql.Upload{File: file, Filename: header.Filename, Size: header.Size}
		}
	}
	return cleanUp, nil
}

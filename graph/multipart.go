package graph

import (
	"io"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfwire/shelfwire/graph/scalar"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// maxFiles bounds the temporary files of one request.
const maxFiles = 100

// readMultipart follows the GraphQL multipart request specification. gqlgen's reader would write every file
// to disk first; this leaves the last one unread, for its resolver to stream to where it is kept.
func readMultipart(r *http.Request, params *graphql.RawParams, limits limits) (kept spools, _ error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, unreadable(err)
	}
	var paths map[string][]string
	if err := decodePart(parts, "operations", limits, params); err != nil {
		return nil, err
	}
	if err := decodePart(parts, "map", limits, &paths); err != nil {
		return nil, err
	}
	if len(paths) > maxFiles {
		return nil, fault.New(fault.LimitExceeded, "A request may hold up to %d files.", maxFiles)
	}
	for len(paths) > 0 && err == nil {
		err = kept.readFile(parts, params, paths)
	}
	return kept, err
}

func decodePart[T any](parts *multipart.Reader, name string, limits limits, target *T) error {
	part, err := parts.NextPart()
	if err != nil {
		return unreadable(err)
	}
	if part.FormName() != name {
		return fault.New(fault.BadInput, `The parts must be "operations", "map" and the files, in that order.`)
	}
	return decodeJSON(http.MaxBytesReader(nil, part, limits.bodyBytes), target)
}

// spools hold the files that cannot be streamed.
type spools []*source.Spool

// readFile sets the variables that name the next file. The schema takes files only as arguments, so none is nested.
func (s *spools) readFile(parts *multipart.Reader, params *graphql.RawParams, paths map[string][]string) error {
	part, err := parts.NextPart()
	if err != nil {
		return fault.Wrap(err, fault.BadInput, "The map names a file that is not in the request.")
	}
	variables := paths[part.FormName()]
	delete(paths, part.FormName())
	open := func() io.Reader { return part }
	if isLast := len(paths) == 0; len(variables) > 1 || len(variables) == 1 && !isLast {
		spool := source.NewSpool(part)
		*s, open = append(*s, spool), spool.Open
		if _, err := spool.Size(); err != nil {
			return unreadable(err)
		}
	}
	for _, path := range variables {
		name, ok := strings.CutPrefix(path, "variables.")
		if _, declared := params.Variables[name]; !ok || !declared {
			return fault.New(fault.BadInput, "The map names %.80q, which is not one of the request's variables.", path)
		}
		params.Variables[name] = scalar.Upload{Name: part.FileName(), Data: open()}
	}
	return nil
}

func (s *spools) close() {
	for _, spool := range *s {
		_ = spool.Close()
	}
}

func unreadable(err error) error {
	return fault.Wrap(err, fault.BadInput, "The multipart request cannot be read: %.200s.", err)
}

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

// A multipartReader follows the GraphQL multipart request specification. The schema
// takes files only as arguments, so each one is a variable of its own.
type multipartReader struct {
	parts  *multipart.Reader
	spools []*source.Spool
}

// readMultipart leaves the last file unread, for its resolver to stream to where it is kept.
func readMultipart(r *http.Request, params *graphql.RawParams, limits limits) (cleanUp func(), err error) {
	var m multipartReader
	if m.parts, err = r.MultipartReader(); err != nil {
		return m.close, unreadable(err)
	}
	var paths map[string][]string
	if err := decodePart(m.parts, "operations", limits, params); err != nil {
		return m.close, err
	}
	if err := decodePart(m.parts, "map", limits, &paths); err != nil {
		return m.close, err
	}
	if len(paths) > maxFiles {
		return m.close, fault.New(fault.LimitExceeded, "A request may hold up to %d files.", maxFiles)
	}
	for len(paths) > 0 && err == nil {
		err = m.readFile(params, paths)
	}
	return m.close, err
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

func (m *multipartReader) readFile(params *graphql.RawParams, paths map[string][]string) error {
	part, err := m.parts.NextPart()
	if err != nil {
		return fault.Wrap(err, fault.BadInput, "The map names a file that is not in the request.")
	}
	variables := paths[part.FormName()]
	delete(paths, part.FormName())
	open := func() io.Reader { return part }
	if isLast := len(paths) == 0; len(variables) > 1 || len(variables) == 1 && !isLast {
		spool := source.NewSpool(part)
		m.spools, open = append(m.spools, spool), spool.Open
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

func (m *multipartReader) close() {
	for _, spool := range m.spools {
		_ = spool.Close()
	}
}

func unreadable(err error) error {
	return fault.Wrap(err, fault.BadInput, "The multipart request cannot be read: %.200s.", err)
}

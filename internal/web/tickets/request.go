package tickets

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// The limits on a multipart form, beside its file.
const (
	maxParts     = 100
	maxFieldSize = 256 << 10
)

// receive streams a request's data, if it has any, into the download cache, and adds
// a multipart form's fields to r.Form. A body that is no form is the data itself.
func (p Pages) receive(r *http.Request) (file *upload.File, err error) {
	ctx := r.Context()
	if ui.MediaType(r) != ui.MultipartForm {
		return p.receiveAny(ctx, "", r.Body)
	}
	parts, err := r.MultipartReader()
	for count := 0; err == nil && count <= maxParts; count++ {
		var part *multipart.Part
		part, err = parts.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // a form that is cut off wraps it
			return file, nil
		case err != nil:
		case part.FormName() != "upfile" && part.FileName() == "":
			err = readField(r.Form, part)
		case file != nil:
			return nil, ui.Fault(ctx, fault.BadInput, "Send one file at a time, or pack several with zip.")
		default:
			if file, err = p.receiveAny(ctx, part.FileName(), part); err != nil {
				return nil, err
			}
		}
	}
	return nil, ui.Fault(ctx, fault.BadInput, "The form cannot be read: %.200s.", cmp.Or(err, fault.Reason("too many fields")))
}

// receiveAny gives nil for no name and no bytes, which is what a browser sends when no file is chosen.
func (p Pages) receiveAny(ctx context.Context, name string, data io.Reader) (*upload.File, error) {
	buffered := bufio.NewReader(data)
	if _, err := buffered.Peek(1); errors.Is(err, io.EOF) && name == "" {
		return nil, nil
	}
	return p.Uploads.Receive(ctx, name, buffered)
}

func readField(form url.Values, part *multipart.Part) error {
	value, err := io.ReadAll(io.LimitReader(part, maxFieldSize+1))
	if len(value) > maxFieldSize {
		return fault.Reason("a field is too long")
	}
	form.Add(part.FormName(), string(value))
	return err
}

func uploadOf(ctx context.Context, form url.Values) (upload.Upload, error) {
	public, publicErr := isOn(ctx, form, "public")
	replace, replaceErr := isOn(ctx, form, "replace")
	confirmed, confirmedErr := confirmedDeletions(ctx, form)
	columns, err := parseColumns(ctx, form["columns"])
	return upload.Upload{
		Collection: form.Get("collection"), Source: form.Get("source"),
		Format: form.Get("format"), Encoding: form.Get("encoding"), Columns: columns,
		Description: form.Get("description"), License: form.Get("license"),
		Public: public, Replace: replace, OnlyParse: form.Get("only_parse") != "", ConfirmedDeletions: confirmed,
	}, cmp.Or(publicErr, replaceErr, confirmedErr, err)
}

func confirmedDeletions(ctx context.Context, form url.Values) (int, error) {
	count, err := strconv.Atoi(cmp.Or(form.Get("confirm_deletions"), "0"))
	if err != nil {
		return 0, ui.Fault(ctx, fault.BadInput, "%s must be a number of records.", "confirm_deletions")
	}
	return count, nil
}

// isOn does not guess, since replace=false must never empty a collection.
func isOn(ctx context.Context, form url.Values, name string) (bool, error) {
	switch strings.ToLower(form.Get(name)) {
	case "on", "true", "yes", "1":
		return true, nil
	case "", "off", "false", "no", "0":
		return false, nil
	}
	return false, ui.Fault(ctx, fault.BadInput, "%s must be true or false.", name)
}

// parseColumns reads lines of NAME=KEY.
func parseColumns(ctx context.Context, texts []string) (map[string]string, error) {
	columns := map[string]string{}
	for line := range strings.Lines(strings.Join(texts, "\n")) {
		line = strings.TrimSpace(line)
		if i := strings.LastIndexByte(line, '='); i >= 0 {
			columns[strings.TrimSpace(line[:i])] = strings.TrimSpace(line[i+1:])
		} else if line != "" {
			return nil, ui.Fault(ctx, fault.BadInput, "%.60q is not a column's name, an equals sign and a key.", line)
		}
	}
	return columns, nil
}

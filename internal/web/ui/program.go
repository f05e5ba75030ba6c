package ui

import (
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// The media types of forms.
const (
	PlainForm     = "application/x-www-form-urlencoded"
	MultipartForm = "multipart/form-data"
)

// MediaType is that of a request's body, or "".
func MediaType(r *http.Request) string {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return mediaType
}

// IsBrowser reports whether a person will see the answer.
func IsBrowser(r *http.Request) bool {
	return IsFragment(r) || strings.Contains(r.Header.Get("Accept"), "text/html")
}

// WantsJSON reports whether a request asks for JSON, by .json, format=json or its Accept header.
func WantsJSON(r *http.Request) bool {
	return strings.HasSuffix(r.URL.Path, ".json") || r.URL.Query().Get("format") == "json" ||
		strings.HasPrefix(r.Header.Get("Accept"), "application/json")
}

// JSON answers with a value.
func JSON[T any](w http.ResponseWriter, status int, value T) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a caller who has left cannot be told
	return nil
}

// ForPrograms is for an address that scripts call too. They get its errors as
// {"error": MESSAGE}, and are not sent to sign in. The route's role must be
// auth.Anonymous, which leaves the rights to the services.
func ForPrograms(h Handler) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := h(w, r)
		if err == nil {
			return nil
		}
		status, message := fault.HTTPStatus(err), fault.Message(err)
		if IsBrowser(r) || fault.CodeOf(err) == fault.Internal {
			return err
		}
		if errors.As(err, new(*http.MaxBytesError)) {
			status = http.StatusRequestEntityTooLarge
		}
		return JSON(w, status, map[string]string{"error": message})
	}
}

package bibserver

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const (
	keyName = "api_key"
	// maxLookAhead is how much of a stranger's form is held in memory while its key is sought.
	maxLookAhead = 4 << 20
	maxKeySize   = 1 << 10
)

// WithAPIKey lets a request give its token as api_key: in any address, or in a form
// that is posted to the upload or to a ticket.
func WithAPIKey(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		query := r.URL.Query()
		key := query.Get(keyName)
		if key != "" {
			// Pages repeat their address in links.
			query.Del(keyName)
			r.URL.RawQuery = query.Encode()
		}
		if r.Header.Get("Authorization") == "" {
			if key == "" && r.Method == http.MethodPost && (r.URL.Path == "/upload" || strings.HasPrefix(r.URL.Path, "/ticket/")) {
				key = keyInForm(r)
			}
			if key != "" {
				r.Header.Set("Authorization", "Bearer "+strings.TrimSpace(key))
			}
		}
		next.ServeHTTP(w, r)
	})
}

// keyInForm leaves the body to be read again. A form that is broken has no key.
func keyInForm(r *http.Request) string {
	var seen bytes.Buffer
	body := r.Body
	r.Body = io.NopCloser(io.TeeReader(io.LimitReader(body, maxLookAhead), &seen))
	defer func() { r.Body = io.NopCloser(io.MultiReader(&seen, body)) }()

	if ui.MediaType(r) == ui.PlainForm {
		text, _ := io.ReadAll(r.Body)
		form, _ := url.ParseQuery(string(text))
		return form.Get(keyName)
	}
	// A request gives out its parts only once, so a copy is asked.
	parts, err := r.WithContext(r.Context()).MultipartReader()
	if err != nil {
		return ""
	}
	for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
		if part.FormName() == keyName {
			key, _ := io.ReadAll(io.LimitReader(part, maxKeySize))
			return string(key)
		}
	}
	return ""
}

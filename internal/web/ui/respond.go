package ui

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/fault"
)

// Render answers with a page or a fragment.
func Render(w http.ResponseWriter, r *http.Request, page templ.Component) error {
	return render(w, r, http.StatusOK, page)
}

// Refuse shows a form again, under the reason why it was not accepted. An error
// that is not for users is returned as it is.
func Refuse(w http.ResponseWriter, r *http.Request, err error, form templ.Component) error {
	if fault.CodeOf(err) == fault.Internal {
		return err
	}
	visitIn(r.Context()).refusal = err
	return render(w, r, fault.HTTPStatus(err), form)
}

// render buffers the page, so that one which fails halfway can still become an error page.
func render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	var body bytes.Buffer
	if err := page.Render(r.Context(), &body); err != nil {
		return err
	}
	if v := visitIn(r.Context()); v.flashShown {
		v.setFlash(w, "")
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // a visitor who has left cannot be told
	return nil
}

// Redirect sends the browser to a path on this server. Any other address leads to
// the front page, so path may come from the request. The error is always nil.
func Redirect(w http.ResponseWriter, r *http.Request, path string) error {
	path = cmp.Or(local(path), "/")
	if IsFragment(r) {
		w.Header().Set("HX-Redirect", path)
	} else {
		http.Redirect(w, r, path, http.StatusSeeOther)
	}
	return nil
}

// local gives the address, properly escaped, if it stays on this server, and else "".
func local(address string) string {
	u, err := url.Parse(address)
	// Browsers read a backslash as a slash.
	if err != nil || !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(u.Path, `\`) {
		return ""
	}
	return u.String()
}

// IsFragment reports whether htmx sent the request.
func IsFragment(r *http.Request) bool { return r.Header.Get("HX-Request") != "" }

// Here is the address of the page that the visitor is looking at. For a post or a
// fragment, that is the page which sent it.
func Here(ctx context.Context) string {
	r := visitIn(ctx).request
	if r.Method == http.MethodGet && !IsFragment(r) {
		return r.URL.RequestURI()
	}
	if from, err := url.Parse(r.Referer()); err == nil && from.Host != "" {
		return from.RequestURI()
	}
	return "/"
}

// SignInPath leads to the sign-in page, and from there back Here.
func SignInPath(ctx context.Context) string {
	return "/sign-in?" + url.Values{"next": {Here(ctx)}}.Encode()
}

// PathID reads the {id} of the route, without any .json. Anything but a UUID is a page that does not exist.
func PathID(r *http.Request) (uuid.UUID, error) {
	id, err := uuid.Parse(strings.TrimSuffix(r.PathValue("id"), ".json"))
	if err != nil {
		return id, NotFound(r.Context())
	}
	return id, nil
}

// ParseIDs reads the IDs that a form's choices sent. The result is never nil.
func ParseIDs(ctx context.Context, values []string) ([]uuid.UUID, error) {
	ids := make([]uuid.UUID, len(values))
	for i, value := range values {
		var err error
		if ids[i], err = uuid.Parse(value); err != nil {
			return nil, Fault(ctx, fault.BadInput, "The address or the form cannot be read.")
		}
	}
	return ids, nil
}

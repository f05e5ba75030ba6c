package ui

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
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

// Answer is Refuse if there is a refusal, and else Render.
func Answer(w http.ResponseWriter, r *http.Request, refusal error, page templ.Component) error {
	if refusal != nil {
		return Refuse(w, r, refusal, page)
	}
	return Render(w, r, page)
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
	w.Header().Set("Content-Length", strconv.Itoa(body.Len()))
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

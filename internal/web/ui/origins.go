package ui

import (
	"context"
	"net/http"
	"slices"
	"strings"
)

// AllowOrigins lets pages on the allowed origins read an answer, though never with the visitor's cookie.
func AllowOrigins(w http.ResponseWriter, r *http.Request) {
	w.Header().Add("Vary", "Origin")
	if origin := r.Header.Get("Origin"); slices.Contains(visitIn(r.Context()).settings.Current().CORSOrigins, origin) {
		w.Header().Set("Access-Control-Allow-Origin", origin)
	}
}

// AllowFraming lets any site show a page in a frame. The page must be the same for everyone, and have no form.
func AllowFraming(w http.ResponseWriter) {
	w.Header().Set("Content-Security-Policy", strings.Replace(contentPolicy, "frame-ancestors 'none'", "frame-ancestors *", 1))
}

// Cookie gives the value of one of the request's cookies, or "".
func Cookie(ctx context.Context, name string) string {
	if cookie, err := visitIn(ctx).request.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

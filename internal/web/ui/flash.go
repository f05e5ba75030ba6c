package ui

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"time"

	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// Flash leaves a message for the next page, to say what a post has done.
func Flash(w http.ResponseWriter, r *http.Request, text lang.Text, args ...any) {
	// 700 characters always fit in a cookie.
	visitIn(r.Context()).setFlash(w, fmt.Sprintf("%.700s", lang.T(r.Context(), text, args...)))
}

func (v *visit) setFlash(w http.ResponseWriter, message string) {
	v.accounts.SetCookie(w, v.request, v.flashCookie, base64.RawURLEncoding.EncodeToString([]byte(message)), time.Minute)
}

func (v *visit) takeFlash() string {
	cookie, err := v.request.Cookie(v.flashCookie)
	if err != nil {
		return ""
	}
	v.flashShown = true
	message, _ := base64.RawURLEncoding.DecodeString(cookie.Value)
	return string(message)
}

// Done ends a post that has worked: it leads to a page, which says what was done.
func Done(w http.ResponseWriter, r *http.Request, path string, text lang.Text, args ...any) error {
	Flash(w, r, text, args...)
	return Redirect(w, r, path)
}

package ui

import (
	"net/http"
	"time"

	"github.com/shelfwire/shelfwire/internal/web/lang"
)

const languageCookie = "shelfwire-language"

func languageOf(r *http.Request) lang.Language {
	var chosen string
	if cookie, err := r.Cookie(languageCookie); err == nil {
		chosen = cookie.Value
	}
	return lang.Match(chosen, r.Header.Get("Accept-Language"))
}

func chooseLanguage(w http.ResponseWriter, r *http.Request) error {
	const year = 365 * 24 * time.Hour
	visitIn(r.Context()).accounts.SetCookie(w, r, languageCookie, lang.Match(r.PostFormValue("language")).Tag.String(), year)
	return Redirect(w, r, r.PostFormValue("next"))
}

package ui

import (
	"net/http"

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
	const year = 365 * 24 * 60 * 60
	http.SetCookie(w, &http.Cookie{
		Name: languageCookie, Value: lang.Match(r.PostFormValue("language")).Tag.String(),
		Path: "/", MaxAge: year, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
	return Redirect(w, r, r.PostFormValue("next"))
}

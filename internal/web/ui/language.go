package ui

import (
	"net/http"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

const languageCookie = "shelfwire-language"

func languageOf(r *http.Request, caller auth.Caller) lang.Language {
	var chosen string
	if cookie, err := r.Cookie(languageCookie); err == nil {
		chosen = cookie.Value
	}
	return lang.Match(caller.Language, chosen, r.Header.Get("Accept-Language"))
}

func chooseLanguage(w http.ResponseWriter, r *http.Request) error {
	if err := SetLanguage(w, r, lang.Match(r.PostFormValue("language")).Tag.String()); err != nil {
		return err
	}
	return Redirect(w, r, r.PostFormValue("next"))
}

// SetLanguage keeps a choice in the browser, and in the account of someone who has signed in.
// An empty tag follows the browser's own setting.
func SetLanguage(w http.ResponseWriter, r *http.Request, tag string) error {
	const year = 365 * 24 * time.Hour
	accounts := visitIn(r.Context()).accounts
	if auth.From(r.Context()).SessionID != nil {
		if err := accounts.ChangeLanguage(r.Context(), tag); err != nil {
			return err
		}
	}
	accounts.SetCookie(w, r, languageCookie, tag, year)
	return nil
}

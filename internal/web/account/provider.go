package account

import (
	"net/http"
	"net/url"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// flowLifetime is how long someone may take at the provider.
const flowLifetime = 30 * time.Minute

func (p Pages) flowCookie() string { return p.Accounts.CookieName() + "-oidc" }

func (p Pages) keepFlow(w http.ResponseWriter, r *http.Request, flow auth.Flow, next string) {
	p.Accounts.SetCookie(w, r, p.flowCookie(), url.Values{"flow": {string(flow)}, "next": {next}}.Encode(), flowLifetime)
}

// goToProvider follows a link, since the pages' content policy lets no form lead to another site.
func (p Pages) goToProvider(w http.ResponseWriter, r *http.Request) error {
	next := r.FormValue("next")
	address, flow, err := p.Accounts.BeginProviderSignIn(r.Context())
	if err != nil {
		return ui.Refuse(w, r, err, signInPage(p.signInForm("", next)))
	}
	p.keepFlow(w, r, flow, next)
	http.Redirect(w, r, address, http.StatusSeeOther)
	return nil
}

func (p Pages) returnFromProvider(w http.ResponseWriter, r *http.Request) error {
	kept, _ := url.ParseQuery(cookieValue(r, p.flowCookie())) // what cannot be read is no flow
	if len(kept) == 0 && auth.From(r.Context()).SessionID != nil {
		return ui.Redirect(w, r, "/") // they have gone back to this step
	}
	p.Accounts.SetCookie(w, r, p.flowCookie(), "", 0)
	session, err := p.Accounts.FinishProviderSignIn(r.Context(), auth.Flow(kept.Get("flow")), r.URL.Query())
	if err != nil {
		return ui.Refuse(w, r, err, signInPage(p.signInForm("", kept.Get("next"))))
	}
	return p.welcome(w, r, session, kept.Get("next"))
}

func (p Pages) connect(w http.ResponseWriter, r *http.Request) error {
	address, flow, err := p.Accounts.BeginConnecting(r.Context(), r.PostFormValue("connect_password"))
	if err != nil {
		return p.answerAccount(w, r, err)
	}
	p.keepFlow(w, r, flow, accountPath)
	return ui.Render(w, r, connectPage(p.Accounts.ProviderLabel(), address))
}

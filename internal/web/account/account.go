// Package account has the pages for signing in and out.
package account

import (
	"net/http"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// Pages holds what these pages need.
type Pages struct{ Accounts *auth.Accounts }

// Register adds the pages. A link is used up by its button, since mail scanners open links.
func (p Pages) Register(rt *ui.Router) {
	rt.Handle("GET /sign-in", auth.Anonymous, p.showSignIn)
	rt.Handle("POST /sign-in", auth.Anonymous, p.signIn)
	rt.Handle("GET /sign-in/{code}", auth.Anonymous, p.showLink)
	rt.Handle("POST /sign-in/{code}", auth.Anonymous, p.useLink)
	rt.Handle("GET /setup/{code}", auth.Anonymous, p.showSetup)
	rt.Handle("POST /setup/{code}", auth.Anonymous, p.setUp)
	rt.Handle("POST /sign-out", auth.Anonymous, p.signOut)
}

func (p Pages) showSignIn(w http.ResponseWriter, r *http.Request) error {
	if auth.From(r.Context()).UserID != nil {
		return ui.Redirect(w, r, r.FormValue("next"))
	}
	return ui.Render(w, r, signInPage(""))
}

func (p Pages) signIn(w http.ResponseWriter, r *http.Request) error {
	name := r.PostFormValue("name")
	session, err := p.Accounts.SignIn(r.Context(), name, r.PostFormValue("password"), auth.ClientAddress(r))
	if err != nil {
		return ui.Refuse(w, r, err, signInPage(name))
	}
	return p.welcome(w, r, session)
}

func (p Pages) showLink(w http.ResponseWriter, r *http.Request) error {
	user, err := p.Accounts.LinkUser(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	return ui.Render(w, r, linkPage(user.Name))
}

func (p Pages) useLink(w http.ResponseWriter, r *http.Request) error {
	user, err := p.Accounts.LinkUser(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	session, err := p.Accounts.SignInByLink(r.Context(), r.PathValue("code"), r.PostFormValue("password"))
	if err != nil {
		return ui.Refuse(w, r, err, linkPage(user.Name))
	}
	return p.welcome(w, r, session)
}

func (p Pages) showSetup(w http.ResponseWriter, r *http.Request) error {
	if err := p.Accounts.CheckSetupCode(r.Context(), r.PathValue("code")); err != nil {
		return err
	}
	return ui.Render(w, r, setupPage(""))
}

func (p Pages) setUp(w http.ResponseWriter, r *http.Request) error {
	name := r.PostFormValue("name")
	session, err := p.Accounts.SetUp(r.Context(), r.PathValue("code"), name, r.PostFormValue("password"))
	if err != nil {
		return ui.Refuse(w, r, err, setupPage(name))
	}
	return p.welcome(w, r, session)
}

// welcome gives the browser its new session, and ends the one that it replaces.
func (p Pages) welcome(w http.ResponseWriter, r *http.Request, session string) error {
	if err := p.replaceSession(w, r, session); err != nil {
		return err
	}
	return ui.Done(w, r, r.FormValue("next"), "You are signed in.")
}

func (p Pages) signOut(w http.ResponseWriter, r *http.Request) error {
	if err := p.replaceSession(w, r, ""); err != nil {
		return err
	}
	return ui.Done(w, r, "/", "You are signed out.")
}

func (p Pages) replaceSession(w http.ResponseWriter, r *http.Request, session string) error {
	if old := p.Accounts.Session(r); old != "" {
		if err := p.Accounts.SignOut(r.Context(), old); err != nil {
			return err
		}
	}
	p.Accounts.SetSession(w, r, session)
	return nil
}

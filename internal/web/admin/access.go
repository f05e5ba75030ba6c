package admin

import (
	"cmp"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// An accessForm is a new user's or token's name and role, as they were typed.
type accessForm struct {
	name string
	role auth.Role
}

func readAccessForm(r *http.Request) (accessForm, error) {
	role, err := auth.ParseRole(r.PostFormValue("role"))
	return accessForm{r.PostFormValue("name"), role}, err
}

var blankAccessForm = accessForm{role: auth.Editor}

func (p Pages) showUsers(w http.ResponseWriter, r *http.Request, form accessForm, link *auth.UserLink, refusal error) error {
	users, err := p.Accounts.Users(r.Context())
	return ui.Answer(w, r, cmp.Or(err, refusal), usersPage(users, form, link))
}

func (p Pages) listUsers(w http.ResponseWriter, r *http.Request) error {
	return p.showUsers(w, r, blankAccessForm, nil, nil)
}

func (p Pages) inviteUser(w http.ResponseWriter, r *http.Request) error {
	form, err := readAccessForm(r)
	var link auth.UserLink
	if err == nil {
		link, err = p.Accounts.InviteUser(r.Context(), form.name, form.role)
	}
	if err != nil {
		return p.showUsers(w, r, form, nil, err)
	}
	return p.showUsers(w, r, blankAccessForm, &link, nil)
}

func showUser(w http.ResponseWriter, r *http.Request, user *auth.User) error {
	return ui.Render(w, r, userPage(user))
}

func (p Pages) changeUser(w http.ResponseWriter, r *http.Request, user *auth.User) (err error) {
	ctx := r.Context()
	outcome := lang.Text("The role of %s is saved.")
	switch r.PostFormValue("action") {
	case "reset":
		link, err := p.Accounts.ResetUser(ctx, user.ID)
		if err != nil {
			return err
		}
		return p.showUsers(w, r, blankAccessForm, &link, nil)
	case "delete":
		outcome = "%s is deleted."
		err = p.Accounts.DeleteUser(ctx, user.ID)
	default:
		var form accessForm
		if form, err = readAccessForm(r); err == nil {
			_, err = p.Accounts.SetUserRole(ctx, user.ID, form.role)
		}
	}
	if err != nil {
		return ui.Refuse(w, r, err, userPage(user))
	}
	return ui.Done(w, r, usersPath, outcome, user.Name)
}

func (p Pages) showTokens(w http.ResponseWriter, r *http.Request, form accessForm, created *auth.NewToken, refusal error) error {
	tokens, err := p.Accounts.Tokens(r.Context())
	return ui.Answer(w, r, cmp.Or(err, refusal), tokensPage(tokens, form, created))
}

func (p Pages) listTokens(w http.ResponseWriter, r *http.Request) error {
	return p.showTokens(w, r, accessForm{role: auth.Reader}, nil, nil)
}

func (p Pages) createToken(w http.ResponseWriter, r *http.Request) error {
	form, err := readAccessForm(r)
	var created auth.NewToken
	if err == nil {
		created, err = p.Accounts.CreateToken(r.Context(), form.name, form.role)
	}
	if err != nil {
		return p.showTokens(w, r, form, nil, err)
	}
	return p.showTokens(w, r, accessForm{role: auth.Reader}, &created, nil)
}

func confirmTokenRevocation(w http.ResponseWriter, r *http.Request, token *auth.Token) error {
	return ui.Render(w, r, confirmPage(lang.T(r.Context(), "Revoke %s?", token.Name), "Any program that uses this token is refused from then on.", "Revoke", tokensPath))
}

func (p Pages) revokeToken(w http.ResponseWriter, r *http.Request, token *auth.Token) error {
	if err := p.Accounts.RevokeToken(r.Context(), token.ID); err != nil {
		return err
	}
	return ui.Done(w, r, tokensPath, "%s is revoked.", token.Name)
}

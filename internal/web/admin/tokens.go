package admin

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// tokenPages serve all tokens to an administrator, or their own to anyone who has signed in.
type tokenPages struct {
	path    string
	tabs    ui.Menu
	role    auth.Role
	records *records.Service
	// offered gives the roles that a caller's tokens may have.
	offered func(auth.Role) []auth.Role
	list    func(context.Context) ([]*auth.Token, error)
	create  func(context.Context, auth.TokenRequest) (auth.NewToken, error)
	revoke  func(context.Context, uuid.UUID) error
}

func (p Pages) allTokens() tokenPages {
	return tokenPages{
		path: tokensPath, tabs: ui.SettingsTabs, role: auth.Admin, records: p.Records,
		offered: func(role auth.Role) []auth.Role { return append(role.Within(), auth.Site) },
		list:    p.Accounts.Tokens, create: p.Accounts.CreateToken, revoke: p.Accounts.RevokeToken,
	}
}

func (p Pages) ownTokens() tokenPages {
	return tokenPages{
		path: "/account/tokens", tabs: ui.AccountTabs, role: auth.Reader, records: p.Records, offered: auth.Role.Within,
		list: p.Accounts.OwnTokens, create: p.Accounts.CreateOwnToken, revoke: p.Accounts.RevokeOwnToken,
	}
}

func (p tokenPages) register(rt *ui.Router) {
	token := among(p.list, func(t *auth.Token) uuid.UUID { return t.ID })
	rt.Handle("GET "+p.path, p.role, func(w http.ResponseWriter, r *http.Request) error { return p.show(w, r, nil) })
	rt.Handle("POST "+p.path, p.role, p.createToken)
	rt.Handle("GET "+p.path+"/{id}/revoke", p.role, ui.WithItem(token, p.confirmRevocation))
	rt.Handle("POST "+p.path+"/{id}/revoke", p.role, ui.WithItem(token, p.revokeToken))
	rt.Link(p.tabs, "Tokens", p.path, p.role)
}

// A tokensView is the tokens, with the form as it was typed and any token that was just made.
type tokensView struct {
	tokens                 []*auth.Token
	collections            []*store.Collection
	offered                []auth.Role
	name, days, collection string
	role                   auth.Role
	made                   *auth.NewToken
}

func (p tokenPages) show(w http.ResponseWriter, r *http.Request, refusal error) error {
	view := tokensView{
		offered: p.offered(auth.From(r.Context()).Role),
		name:    r.PostFormValue("name"), days: r.PostFormValue("days"), collection: r.PostFormValue("collection"),
	}
	view.role = cmp.Or(auth.Role(r.PostFormValue("role")), view.offered[0])
	var errs [3]error
	view.tokens, errs[0] = p.list(r.Context())
	view.collections, errs[1] = p.records.Collections(r.Context())
	view.made, errs[2] = ui.Revealed[*auth.NewToken](r)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	return ui.Answer(w, r, refusal, p.listPage(view))
}

var tokenDays = []int{7, 30, 90, 365}

func readTokenRequest(r *http.Request) (request auth.TokenRequest, err error) {
	days, daysErr := strconv.ParseUint(cmp.Or(r.PostFormValue("days"), "0"), 10, 16)
	collection, collectionErr := uuid.Parse(cmp.Or(r.PostFormValue("collection"), uuid.Nil.String()))
	if daysErr != nil || collectionErr != nil {
		return request, ui.Fault(r.Context(), fault.BadInput, "The address or the form cannot be read.")
	}
	request.Name = r.PostFormValue("name")
	if days > 0 {
		request.ExpiresAt = new(time.Now().AddDate(0, 0, int(days)))
	}
	if collection != uuid.Nil {
		request.CollectionID = &collection
	}
	request.Role, err = auth.ParseRole(r.PostFormValue("role"))
	return request, err
}

func (p tokenPages) createToken(w http.ResponseWriter, r *http.Request) error {
	request, err := readTokenRequest(r)
	if err != nil {
		return p.show(w, r, err)
	}
	made, err := p.create(r.Context(), request)
	if err != nil {
		return p.show(w, r, err)
	}
	return ui.Reveal(w, r, p.path, made)
}

func (p tokenPages) confirmRevocation(w http.ResponseWriter, r *http.Request, token *auth.Token) error {
	return ui.Render(w, r, confirmPage(lang.T(r.Context(), "Revoke %s?", token.Name), "Any program that uses this token is refused from then on.", "Revoke", p.path))
}

func (p tokenPages) revokeToken(w http.ResponseWriter, r *http.Request, token *auth.Token) error {
	if err := p.revoke(r.Context(), token.ID); err != nil {
		return err
	}
	return ui.Done(w, r, p.path, "%s is revoked.", token.Name)
}

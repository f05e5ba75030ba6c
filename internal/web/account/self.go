package account

import (
	"bytes"
	"encoding/base64"
	"image/png"
	"net/http"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func (p Pages) showAccount(w http.ResponseWriter, r *http.Request) error {
	return p.answerAccount(w, r, nil)
}

func (p Pages) answerAccount(w http.ResponseWriter, r *http.Request, refusal error) error {
	account, err := p.Accounts.Account(r.Context())
	if err != nil {
		return err
	}
	if r.PostForm.Has("email") {
		account.Email = r.PostFormValue("email")
	}
	return ui.Answer(w, r, refusal, accountPage(account, p.Accounts.ProviderLabel()))
}

func (p Pages) changePassword(w http.ResponseWriter, r *http.Request) error {
	if err := p.Accounts.ChangePassword(r.Context(), r.PostFormValue("present"), r.PostFormValue("password")); err != nil {
		return p.answerAccount(w, r, err)
	}
	return ui.Done(w, r, accountPath, "Your password is changed, and you are signed out everywhere else.")
}

func (p Pages) changeEmail(w http.ResponseWriter, r *http.Request) error {
	if err := p.Accounts.ChangeEmail(r.Context(), r.PostFormValue("email_password"), r.PostFormValue("email")); err != nil {
		return p.answerAccount(w, r, err)
	}
	return ui.Done(w, r, accountPath, "Your email address is saved.")
}

func (p Pages) changeLanguage(w http.ResponseWriter, r *http.Request) error {
	if _, err := p.Accounts.Account(r.Context()); err != nil {
		return err
	}
	tag := r.PostFormValue("language")
	if err := ui.SetLanguage(w, r, tag); err != nil {
		return p.answerAccount(w, r, err)
	}
	r = r.WithContext(lang.With(r.Context(), lang.Match(tag, r.Header.Get("Accept-Language"))))
	return ui.Done(w, r, accountPath, "Your language is saved.")
}

// A secondFactorView has a key while the factor is off, and recovery codes when they have just been made.
type secondFactorView struct {
	*auth.Account
	key, picture string
	codes        []string
}

func (p Pages) showSecondFactor(w http.ResponseWriter, r *http.Request) error {
	return p.answerSecondFactor(w, r, nil)
}

func (p Pages) answerSecondFactor(w http.ResponseWriter, r *http.Request, refusal error) (err error) {
	var view secondFactorView
	if view.Account, err = p.Accounts.Account(r.Context()); err != nil {
		return err
	}
	switch {
	case view.HasSecondFactor:
		view.codes, err = ui.Revealed[[]string](r)
	case !view.ViaProvider:
		view.key, view.picture, err = p.offerKey(r)
	}
	if err != nil {
		return err
	}
	return ui.Answer(w, r, refusal, secondFactorPage(view))
}

const qrSize = 240

// offerKey gives the key as text, and as the address of a QR code.
func (p Pages) offerKey(r *http.Request) (text, picture string, _ error) {
	key, err := p.Accounts.OfferSecondFactor(r.Context(), ui.ServerName(r.Context()))
	if err != nil {
		return "", "", err
	}
	code, err := key.Image(qrSize, qrSize)
	if err != nil {
		return "", "", err
	}
	var file bytes.Buffer
	err = png.Encode(&file, code)
	return key.Secret(), "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes()), err
}

func (p Pages) changeSecondFactor(w http.ResponseWriter, r *http.Request) (err error) {
	ctx, password := r.Context(), r.PostFormValue("present")
	var codes []string
	switch r.PostFormValue("action") {
	case "off":
		err = p.Accounts.TurnOffSecondFactor(ctx, password)
	case "renew":
		codes, err = p.Accounts.RenewRecoveryCodes(ctx, password)
	default:
		codes, err = p.Accounts.TurnOnSecondFactor(ctx, password, r.PostFormValue("code"))
	}
	switch {
	case err != nil:
		return p.answerSecondFactor(w, r, err)
	case codes == nil:
		return ui.Done(w, r, secondFactorPath, "Your second factor is off.")
	}
	return ui.Reveal(w, r, secondFactorPath, codes)
}

func (p Pages) showSessions(w http.ResponseWriter, r *http.Request) error {
	sessions, err := p.Accounts.Sessions(r.Context())
	if err != nil {
		return err
	}
	return ui.Render(w, r, sessionsPage(sessions))
}

func (p Pages) endSessions(w http.ResponseWriter, r *http.Request) error {
	ids, err := ui.ParseIDs(r.Context(), r.PostForm["session"])
	if err != nil {
		return err
	}
	var only *uuid.UUID
	if len(ids) > 0 {
		only = &ids[0]
	}
	if err := p.Accounts.EndSessions(r.Context(), only); err != nil {
		return err
	}
	return ui.Done(w, r, sessionsPath, "You are signed out there.")
}

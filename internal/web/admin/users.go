package admin

import (
	"cmp"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A usersView is the users, with the form as it was typed and any link that was just made.
type usersView struct {
	users       []*auth.User
	deleted     []*store.DeletedUser
	name, email string
	role        auth.Role
	canMail     bool
	made        *madeLink
}

// A madeLink is a sign-in link, and why it was not mailed if that was tried.
type madeLink struct {
	auth.UserLink
	MailProblem string
}

func (p Pages) showUsers(w http.ResponseWriter, r *http.Request, refusal error) error {
	view := usersView{
		name: r.PostFormValue("name"), email: r.PostFormValue("email"), role: cmp.Or(auth.Role(r.PostFormValue("role")), auth.Editor),
		canMail: p.Letters.CanMail(),
	}
	var errs [3]error
	view.users, errs[0] = p.Accounts.Users(r.Context())
	view.made, errs[1] = ui.Revealed[*madeLink](r)
	view.deleted, errs[2] = p.Erasure.DeletedUsers(r.Context())
	return ui.Answer(w, r, cmp.Or(cmp.Or(errs[:]...), refusal), usersPage(view))
}

func (p Pages) listUsers(w http.ResponseWriter, r *http.Request) error { return p.showUsers(w, r, nil) }

func (p Pages) inviteUser(w http.ResponseWriter, r *http.Request) error {
	role, err := auth.ParseRole(r.PostFormValue("role"))
	if err != nil {
		return p.showUsers(w, r, err)
	}
	link, err := p.Accounts.InviteUser(r.Context(), r.PostFormValue("name"), role, r.PostFormValue("email"))
	if err != nil {
		return p.showUsers(w, r, err)
	}
	return p.handOut(w, r, link)
}

// handOut mails a link if it can, and shows it either way.
func (p Pages) handOut(w http.ResponseWriter, r *http.Request, link auth.UserLink) error {
	made := madeLink{UserLink: link}
	if err := p.Letters.Invite(r.Context(), &made.UserLink); err != nil {
		made.MailProblem = lang.Error(r.Context(), err)
	}
	return ui.Reveal(w, r, usersPath, made)
}

func userPath(user *auth.User) string { return usersPath + "/" + user.ID.String() }

func isSelf(r *http.Request, user *auth.User) bool {
	caller := auth.From(r.Context())
	return caller.UserID != nil && *caller.UserID == user.ID
}

func showUser(w http.ResponseWriter, r *http.Request, user *auth.User) error {
	return ui.Render(w, r, userPage(user, isSelf(r, user)))
}

func (p Pages) changeUser(w http.ResponseWriter, r *http.Request, user *auth.User) (err error) {
	outcome := lang.Text("The role of %s is saved.")
	if r.PostForm.Has("email") {
		outcome, user.Email = "The email address of %s is saved.", r.PostFormValue("email")
		err = p.Accounts.SetUserEmail(r.Context(), user.ID, user.Email)
	} else if user.Role, err = auth.ParseRole(r.PostFormValue("role")); err == nil {
		_, err = p.Accounts.SetUserRole(r.Context(), user.ID, user.Role)
	}
	switch {
	case err != nil:
		return ui.Refuse(w, r, err, userPage(user, isSelf(r, user)))
	case isSelf(r, user) && user.Role != auth.Admin:
		return ui.Done(w, r, "/", outcome, user.Name)
	}
	return ui.Done(w, r, usersPath, outcome, user.Name)
}

func confirmReset(w http.ResponseWriter, r *http.Request, user *auth.User) error {
	return ui.Render(w, r, resetPage(user))
}

func (p Pages) resetUser(w http.ResponseWriter, r *http.Request, user *auth.User) error {
	// It would end the session to which the link is shown.
	if isSelf(r, user) {
		return ui.Fault(r.Context(), fault.Conflict, "Change your own password under Account.")
	}
	link, err := p.Accounts.ResetUser(r.Context(), user.ID)
	if err != nil {
		return err
	}
	return p.handOut(w, r, link)
}

func confirmDeletion(w http.ResponseWriter, r *http.Request, user *auth.User) error {
	return ui.Render(w, r, deletionPage(user, isSelf(r, user)))
}

func (p Pages) deleteUser(w http.ResponseWriter, r *http.Request, user *auth.User) error {
	if err := p.Accounts.DeleteUser(r.Context(), user.ID); err != nil {
		return ui.Refuse(w, r, err, deletionPage(user, isSelf(r, user)))
	}
	if isSelf(r, user) {
		return ui.Done(w, r, "/", "%s is deleted.", user.Name)
	}
	return ui.Done(w, r, usersPath, "%s is deleted.", user.Name)
}

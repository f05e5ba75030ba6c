// Package letters mails people their sign-in links, in their own language.
package letters

import (
	"context"
	"log/slog"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

const patience = 30 * time.Second

// A Sender writes through the mail server of the settings.
type Sender struct {
	Accounts *auth.Accounts
	Settings *settings.Service
	Log      *slog.Logger
}

// CanMail reports whether there is a mail server.
func (s Sender) CanMail() bool { return s.Settings.Current().CanMail() }

// Invite mails an administrator's link, if there is a mail server and the user has an address, and then marks it Mailed.
func (s Sender) Invite(ctx context.Context, link *auth.UserLink) error {
	if link.User.Email == "" || !s.CanMail() {
		return nil
	}
	err := s.send(ctx, *link, "Your account at %s",
		"This link signs you in to %s as %s. It works once, within a week.")
	link.Mailed = err == nil
	if err != nil {
		s.Log.WarnContext(ctx, "a sign-in link was not sent", "err", err)
	}
	return err
}

// Reset mails a link to whoever has a name or an address, and has forgotten their password.
// It answers before it has looked, so that neither its answer nor its time tells who has an account.
func (s Sender) Reset(ctx context.Context, nameOrEmail string) error {
	if !s.CanMail() {
		return fault.New(fault.NotFound, "This server sends no mail. Ask an administrator for a sign-in link.")
	}
	if err := s.Accounts.AdmitResetRequest(ctx); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	go func() {
		if err := s.mailResetLinks(ctx, nameOrEmail); err != nil {
			s.Log.WarnContext(ctx, "a link for a new password was not sent", "err", err)
		}
	}()
	return nil
}

func (s Sender) mailResetLinks(ctx context.Context, nameOrEmail string) error {
	links, err := s.Accounts.ResetLinks(ctx, nameOrEmail)
	if err != nil {
		return err
	}
	for _, link := range links {
		err := s.send(ctx, link, "A new password at %s",
			"Someone has asked %s for a new password for %s. This link lets you choose one, within an hour. If it was not you, do nothing: your password still works.")
		if err != nil {
			return err
		}
	}
	return nil
}

// send gives subject the server's name, and text that and the user's.
func (s Sender) send(ctx context.Context, link auth.UserLink, subject, text lang.Text) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if link.User.Language != "" {
		ctx = lang.With(ctx, lang.Match(link.User.Language))
	}
	current := s.Settings.Current()
	return current.Mail.Send(ctx, mail.Message{
		To:      []string{link.User.Email},
		Subject: lang.T(ctx, subject, current.Name),
		Text:    lang.T(ctx, text, current.Name, link.User.Name) + "\n\n" + link.URL + "\n",
	})
}

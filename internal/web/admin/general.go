package admin

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"unicode"

	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// maxGeneralBytes leaves room for a logo that is too large, so that it is refused beside what was typed.
const maxGeneralBytes = 16 << 20

// The fields that are not named by their settings.Key.
const (
	mailServer   = "mail.server"
	mailUser     = "mail.user"
	mailPassword = "mail.password"
	mailFrom     = "mail.from"
	// shownPrefix begins the name under which the form carries what a field first showed.
	shownPrefix = "shown."
)

// A generalForm is the settings that are in force, and what has been typed over them.
type generalForm struct {
	*settings.Current
	isFixed      func(settings.Key) bool
	shown, typed map[settings.Key]string
}

func (p Pages) generalForm(r *http.Request) (generalForm, error) {
	c, err := p.Settings.Show(r.Context())
	if err != nil {
		return generalForm{}, err
	}
	f := generalForm{Current: c, isFixed: p.Settings.IsFixed, typed: map[settings.Key]string{}, shown: map[settings.Key]string{
		settings.KeyName: c.Name, settings.KeyColor: c.Color, settings.KeyTimeZone: c.TimeZone,
		settings.KeyCORSOrigins: strings.Join(c.CORSOrigins, "\n"), settings.KeyAlertEmails: strings.Join(c.AlertEmails, ", "),
		mailServer: c.Mail.Server, mailUser: c.Mail.User, mailFrom: c.Mail.From,
		mailPassword: "", settings.KeyWebhook: "", // secrets are never shown
		settings.KeyRevisionDays: strconv.Itoa(c.Retention.RevisionDays), settings.KeyRevisionsKept: strconv.Itoa(c.Retention.RevisionsKept),
		settings.KeyTicketDays: strconv.Itoa(c.Retention.TicketDays), settings.KeyAuditDays: strconv.Itoa(c.Retention.AuditDays),
		settings.KeyUnusedFileDays: strconv.Itoa(c.Retention.UnusedFileDays),
	}}
	for key := range f.shown {
		if value := r.PostFormValue(string(key)); r.PostForm.Has(string(key)) && value != r.PostFormValue(shownPrefix+string(key)) {
			f.typed[key] = value
		}
	}
	return f, nil
}

// text is nil for a field that was left as it was shown.
func (f generalForm) text(key settings.Key) *string {
	if value, ok := f.typed[key]; ok {
		return &value
	}
	return nil
}

func (f generalForm) list(key settings.Key) []string {
	if f.text(key) == nil {
		return nil
	}
	return append([]string{}, strings.FieldsFunc(f.typed[key], func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == ';' })...)
}

// number gives what is no number of days as one that the settings refuse, and nothing as zero, for the default.
func (f generalForm) number(key settings.Key) *int {
	if f.text(key) == nil {
		return nil
	}
	text := strings.TrimSpace(f.typed[key])
	number, _ := strconv.Atoi(text)
	if number == 0 && text != "" {
		number = -1
	}
	return &number
}

func (f generalForm) changes(r *http.Request) (settings.Changes, error) {
	c := settings.Changes{
		Name: f.text(settings.KeyName), Color: f.text(settings.KeyColor), TimeZone: f.text(settings.KeyTimeZone),
		CORSOrigins: f.list(settings.KeyCORSOrigins), AlertEmails: f.list(settings.KeyAlertEmails), Webhook: f.text(settings.KeyWebhook),
		MailServer: f.text(mailServer), MailUser: f.text(mailUser), MailPassword: f.text(mailPassword), MailFrom: f.text(mailFrom),
		RevisionDays: f.number(settings.KeyRevisionDays), RevisionsKept: f.number(settings.KeyRevisionsKept),
		TicketDays: f.number(settings.KeyTicketDays), AuditDays: f.number(settings.KeyAuditDays), UnusedFileDays: f.number(settings.KeyUnusedFileDays),
	}
	if version, err := strconv.Atoi(r.PostFormValue("version")); err == nil {
		c.BaseVersion = &version
	}
	if r.PostForm.Has("no_webhook") {
		c.Webhook = cmp.Or(c.Webhook, new(""))
	}
	if r.PostForm.Has("no_logo") {
		c.Logo = []byte{}
	}
	file, _, err := r.FormFile("logo")
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return c, nil
	}
	if err != nil {
		return c, err
	}
	defer file.Close()
	if c.Logo, err = io.ReadAll(file); err == nil && len(c.Logo) == 0 {
		err = ui.Fault(r.Context(), fault.BadInput, "The logo's file is empty.")
	}
	return c, err
}

func (p Pages) showGeneral(w http.ResponseWriter, r *http.Request) error {
	form, err := p.generalForm(r)
	if err != nil {
		return err
	}
	return ui.Render(w, r, generalPage(form))
}

func (p Pages) saveGeneral(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseMultipartForm(maxGeneralBytes); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return fault.Wrap(err, fault.BadInput, "The address or the form cannot be read.")
	}
	form, err := p.generalForm(r)
	if err != nil {
		return err
	}
	changes, err := form.changes(r)
	if err == nil {
		err = p.Upkeep.UpdateSettings(r.Context(), changes)
	}
	if err != nil {
		return ui.Refuse(w, r, err, generalPage(form))
	}
	if !r.PostForm.Has("try") {
		return ui.Done(w, r, generalPath, "The settings are saved.")
	}
	if trialErr := p.Upkeep.TryAlerts(r.Context()); trialErr != nil {
		form, err = p.generalForm(r)
		clear(form.typed)
		return ui.Refuse(w, r, cmp.Or(err, ui.Fault(r.Context(), fault.BadInput, "The settings are saved, but the trial failed. %s", lang.Error(r.Context(), trialErr))), generalPage(form))
	}
	return ui.Done(w, r, generalPath, "The settings are saved, and a trial alert is sent.")
}

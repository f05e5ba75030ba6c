package settings

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Key names a setting as the configuration file does.
type Key string

// The keys.
const (
	KeyName           Key = "name"
	KeyLogo           Key = "logo"
	KeyColor          Key = "color"
	KeyTimeZone       Key = "time_zone"
	KeyCORSOrigins    Key = "cors_origins"
	KeyMail           Key = "mail"
	KeyWebhook        Key = "alerts.webhook"
	KeyAlertEmails    Key = "alerts.email.to"
	KeyRevisionDays   Key = "retention.revision_days"
	KeyRevisionsKept  Key = "retention.revisions_kept"
	KeyTicketDays     Key = "retention.ticket_days"
	KeyAuditDays      Key = "retention.audit_days"
	KeyUnusedFileDays Key = "retention.unused_file_days"
)

// differences lists the keys whose values differ.
func differences(a, b Values) (keys []Key) {
	for key, isSame := range map[Key]bool{
		KeyName: a.Name == b.Name, KeyLogo: a.Logo.hash() == b.Logo.hash(), KeyColor: a.Color == b.Color, KeyTimeZone: a.TimeZone == b.TimeZone,
		KeyCORSOrigins: slices.Equal(a.CORSOrigins, b.CORSOrigins), KeyMail: a.Mail == b.Mail,
		KeyWebhook: a.Webhook == b.Webhook, KeyAlertEmails: slices.Equal(a.AlertEmails, b.AlertEmails),
		KeyRevisionDays: a.Retention.RevisionDays == b.Retention.RevisionDays, KeyRevisionsKept: a.Retention.RevisionsKept == b.Retention.RevisionsKept,
		KeyTicketDays: a.Retention.TicketDays == b.Retention.TicketDays, KeyAuditDays: a.Retention.AuditDays == b.Retention.AuditDays,
		KeyUnusedFileDays: a.Retention.UnusedFileDays == b.Retention.UnusedFileDays,
	} {
		if !isSame {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// Fixed lists the keys that the configuration file or a flag sets.
func (s *Service) Fixed() []Key { return differences(s.configured, Values{}) }

// IsFixed reports whether the configuration file or a flag sets a key.
func (s *Service) IsFixed(key Key) bool { return slices.Contains(s.Fixed(), key) }

// Changes names what is to change. nil leaves a value as it is, and an empty one or zero gives its default.
type Changes struct {
	// BaseVersion, if set, is the version that the administrator saw.
	BaseVersion *int

	Name, Color, TimeZone    *string
	Logo                     []byte
	CORSOrigins, AlertEmails []string
	Webhook                  *string
	// MailPassword is dropped if MailServer changes without it.
	MailServer, MailUser, MailPassword, MailFrom *string

	RevisionDays, RevisionsKept, TicketDays, AuditDays, UnusedFileDays *int
}

// maxListed bounds the origins and the addresses.
const maxListed = 100

func (c Changes) applyTo(v Values) (Values, error) {
	var logoErr error
	if c.Logo != nil {
		v.Logo, logoErr = logoOf(c.Logo)
	}
	errs := []error{
		setText(&v.Name, c.Name, CleanName), logoErr, setText(&v.Color, c.Color, CleanColor), setText(&v.TimeZone, c.TimeZone, CleanTimeZone),
		setList(&v.CORSOrigins, c.CORSOrigins, fetch.WebOrigin), c.setMail(&v.Mail),
		setText(&v.Webhook, c.Webhook, CleanWebhook), setList(&v.AlertEmails, c.AlertEmails, CleanEmail),
		setNumber(&v.Retention.RevisionDays, c.RevisionDays), setNumber(&v.Retention.RevisionsKept, c.RevisionsKept),
		setNumber(&v.Retention.TicketDays, c.TicketDays), setNumber(&v.Retention.AuditDays, c.AuditDays),
		setNumber(&v.Retention.UnusedFileDays, c.UnusedFileDays),
	}
	return v, fault.Input(cmp.Or(errs...))
}

func setText(value, given *string, clean func(string) (string, error)) (err error) {
	if given == nil {
		return nil
	}
	*value = strings.TrimSpace(*given)
	if *value != "" {
		*value, err = clean(*value)
	}
	return err
}

func setList(values *[]string, given []string, clean func(string) (string, error)) error {
	if given == nil {
		return nil
	}
	if len(given) > maxListed {
		return fault.Reason("a list takes at most %d addresses", maxListed)
	}
	*values = nil
	for _, text := range given {
		if err := setText(&text, &text, clean); err != nil {
			return err
		}
		if text != "" && !slices.Contains(*values, text) {
			*values = append(*values, text)
		}
	}
	return nil
}

func setNumber(value, given *int) error {
	*value = *cmp.Or(given, value)
	if *value < 0 || *value > MostDays {
		return fault.Reason("give a number from 1 to %d", MostDays)
	}
	return nil
}

func (c Changes) setMail(m *mail.Settings) error {
	trimmed := func(given *string, old string) string { return strings.TrimSpace(*cmp.Or(given, &old)) }
	server := trimmed(c.MailServer, m.Server)
	if server != m.Server {
		m.Password = "" // or the new server would be sent it
	}
	if server == "" && m.Server != "" {
		*m = mail.Settings{}
		return nil
	}
	*m = mail.Settings{Server: server, User: trimmed(c.MailUser, m.User), Password: *cmp.Or(c.MailPassword, &m.Password), From: trimmed(c.MailFrom, m.From)}
	if *m == (mail.Settings{}) {
		return nil
	}
	_, err := m.Check()
	return err
}

// Show gives an administrator the settings that are in force.
func (s *Service) Show(ctx context.Context) (*Current, error) {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return nil, err
	}
	err := s.reload(ctx)
	return s.current.Load(), err
}

// Update saves changes, all or none.
func (s *Service) Update(ctx context.Context, changes Changes) error {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		old, err := s.read(ctx, &tx.Reader)
		if err != nil {
			return err
		}
		values, err := changes.applyTo(old.Values)
		changed := differences(old.Values, values)
		if err != nil || changed == nil {
			return err
		}
		if err := s.refuseChange(old, values, changed, changes.BaseVersion); err != nil {
			return err
		}
		for _, key := range changed {
			auth.Audit(ctx, tx, "settings.changed", uuid.Nil, string(key))
		}
		return write(ctx, tx, old, values)
	})
}

func (s *Service) refuseChange(old saved, values Values, changed []Key, base *int) error {
	if base != nil && *base != old.Version {
		return fault.New(fault.StaleRevision, "Someone else has changed the settings meanwhile. Look at them again.")
	}
	for _, key := range s.Fixed() {
		if slices.Contains(changed, key) {
			return fault.New(fault.Conflict, "%s is set in the configuration file or by a flag, and can be changed only there.", key)
		}
	}
	if inForce := s.configured.or(values); len(inForce.AlertEmails) > 0 && inForce.Mail.Server == "" {
		return fault.New(fault.BadInput, "Alerts by email need a mail server.")
	}
	return nil
}

func write(ctx context.Context, tx *store.Tx, old saved, values Values) error {
	stored := saved{Values: values, Version: old.Version + 1, LogoHash: values.Logo.hash()}
	text, _ := json.Marshal(stored) // texts and numbers cannot fail
	if err := tx.SaveSetting(ctx, store.ServerSettings, string(text)); err != nil {
		return err
	}
	tx.Touch() // other processes go by the feed
	if stored.LogoHash == old.LogoHash {
		return nil
	}
	logo, _ := json.Marshal(values.Logo)
	return tx.SaveSetting(ctx, store.Logo, string(logo))
}

// Package settings holds what an administrator may change while the server runs.
// A value in the configuration file wins over a saved one, and cannot be changed here.
package settings

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/store"
)

// DefaultName is that of a server which has been given none.
const DefaultName = "shelfwire"

// Values are the settings. A zero value is not set. Their JSON form is the stored format.
type Values struct {
	Name string `json:"name,omitempty"`
	// Color is #rrggbb.
	Color    string `json:"color,omitempty"`
	TimeZone string `json:"timeZone,omitempty"`
	// CORSOrigins are the web sites whose pages may call the API.
	CORSOrigins []string      `json:"corsOrigins,omitempty"`
	Mail        mail.Settings `json:"mail,omitzero"`
	// Webhook is a secret, since whoever has it can post there.
	Webhook     string    `json:"webhook,omitempty"`
	AlertEmails []string  `json:"alertEmails,omitempty"`
	Retention   Retention `json:"retention,omitzero"`
	// Logo is stored apart, being large.
	Logo *Logo `json:"-"`
}

func (v Values) or(other Values) Values {
	either := func(first, second []string) []string {
		if len(first) > 0 {
			return first
		}
		return second
	}
	return Values{
		Name: cmp.Or(v.Name, other.Name), Color: cmp.Or(v.Color, other.Color), TimeZone: cmp.Or(v.TimeZone, other.TimeZone),
		CORSOrigins: either(v.CORSOrigins, other.CORSOrigins), Mail: cmp.Or(v.Mail, other.Mail),
		Webhook: cmp.Or(v.Webhook, other.Webhook), AlertEmails: either(v.AlertEmails, other.AlertEmails),
		Retention: v.Retention.or(other.Retention), Logo: cmp.Or(v.Logo, other.Logo),
	}
}

// Retention says how long the past is kept.
type Retention struct {
	// A revision goes when it is older than RevisionDays and not among its node's last RevisionsKept.
	RevisionDays  int `json:"revisionDays,omitempty"  yaml:"revision_days"`
	RevisionsKept int `json:"revisionsKept,omitempty" yaml:"revisions_kept"`
	TicketDays    int `json:"ticketDays,omitempty"    yaml:"ticket_days"`
	AuditDays     int `json:"auditDays,omitempty"     yaml:"audit_days"`
	// UnusedFileDays counts from when the file was stored.
	UnusedFileDays int `json:"unusedFileDays,omitempty" yaml:"unused_file_days"`
}

// MostDays bounds each number of a Retention.
const MostDays = 100_000

func (r Retention) or(other Retention) Retention {
	return Retention{
		RevisionDays: cmp.Or(r.RevisionDays, other.RevisionDays), RevisionsKept: cmp.Or(r.RevisionsKept, other.RevisionsKept),
		TicketDays: cmp.Or(r.TicketDays, other.TicketDays), AuditDays: cmp.Or(r.AuditDays, other.AuditDays),
		UnusedFileDays: cmp.Or(r.UnusedFileDays, other.UnusedFileDays),
	}
}

var defaults = Values{
	Name:      DefaultName,
	Retention: Retention{RevisionDays: 365, RevisionsKept: 20, TicketDays: 365, AuditDays: 730, UnusedFileDays: 30},
}

// saved is what the database holds.
type saved struct {
	Values
	Version  int    `json:"version"`
	LogoHash string `json:"logoHash,omitempty"`
}

// Current is the settings that are in force. It must not be changed.
type Current struct {
	Values
	// Version rises with each change.
	Version int
	// Zone is the machine's unless TimeZone names one.
	Zone *time.Location
	// WebhookMayBePrivate is set if the operator has named the webhook or its origin.
	WebhookMayBePrivate bool

	saved saved
	// position is how far the feed had come when they were read. Each change moves it.
	position int64
}

// CanMail reports whether there is a mail server.
func (c *Current) CanMail() bool { return c.Mail.Server != "" }

// WebhookOrigin is as much of the webhook as may be shown; empty if there is none.
func (c *Current) WebhookOrigin() string {
	u, err := url.Parse(c.Webhook)
	if err != nil || u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// A Service keeps one server's settings.
type Service struct {
	store      *store.Store
	configured Values
	private    fetch.PrivateOrigins
	current    atomic.Pointer[Current]
}

// New reads the saved settings. configured has those of the configuration file and the flags.
func New(ctx context.Context, st *store.Store, configured Values, private fetch.PrivateOrigins) (*Service, error) {
	s := &Service{store: st, configured: configured, private: private}
	s.current.Store(&Current{})
	return s, s.reload(ctx)
}

// Current gives the settings that are in force. While the database does not answer, it gives the last that were.
func (s *Service) Current() *Current {
	if s.current.Load().position != s.store.LastPosition() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = s.reload(ctx) // the next call tries again
	}
	return s.current.Load()
}

// Name is what pages, feeds and sites call this server.
func (s *Service) Name() string { return s.Current().Name }

func (s *Service) reload(ctx context.Context) error {
	position := s.store.LastPosition()
	stored, err := store.View(ctx, s.store, func(r *store.Reader) (saved, error) { return s.read(ctx, r) })
	if err != nil {
		return err
	}
	c := &Current{Values: s.configured.or(stored.Values).or(defaults), Version: stored.Version, saved: stored, position: position}
	c.WebhookMayBePrivate = s.configured.Webhook != "" || s.private.Has(c.Webhook)
	c.Mail.PublicOnly = s.configured.Mail.Server == "" && !s.private.Has("smtp://"+c.Mail.Server)
	c.Zone = zoneNamed(c.TimeZone)
	s.current.Store(c)
	return nil
}

func (s *Service) read(ctx context.Context, r *store.Reader) (stored saved, err error) {
	text, err := r.SettingValue(ctx, store.ServerSettings)
	if text == "" {
		return stored, err
	}
	if err := json.Unmarshal([]byte(text), &stored); err != nil || stored.LogoHash == "" {
		return stored, err
	}
	if known := s.current.Load().saved; known.LogoHash == stored.LogoHash {
		stored.Logo = known.Logo
		return stored, nil
	}
	if text, err = r.SettingValue(ctx, store.Logo); err != nil {
		return stored, err
	}
	return stored, json.Unmarshal([]byte(text), &stored.Logo)
}

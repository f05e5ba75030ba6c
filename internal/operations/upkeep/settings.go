package upkeep

import "cmp"

// Settings are what upkeep needs to know of a server's configuration.
type Settings struct {
	Name, PublicURL string
	// BehindProxy is set if any proxy is trusted.
	BehindProxy bool
	// Importers and Catalogs are names, in order. All of a server's processes should have the same.
	Importers, Catalogs []string
	Retention           Retention
	Alerts              Alerts
}

// Retention says how long the past is kept. Zero values are defaults.
type Retention struct {
	// A revision goes when it is older than RevisionDays and not among its node's last RevisionsKept.
	RevisionDays  int `yaml:"revision_days"`
	RevisionsKept int `yaml:"revisions_kept"`
	TicketDays    int `yaml:"ticket_days"`
	AuditDays     int `yaml:"audit_days"`
	// UnusedFileDays counts from when the file was stored.
	UnusedFileDays int `yaml:"unused_file_days"`
}

// orDefaults fills in what is not set.
func (r Retention) orDefaults() Retention {
	return Retention{
		RevisionDays: cmp.Or(r.RevisionDays, 365), RevisionsKept: cmp.Or(r.RevisionsKept, 20),
		TicketDays: cmp.Or(r.TicketDays, 365), AuditDays: cmp.Or(r.AuditDays, 730), UnusedFileDays: cmp.Or(r.UnusedFileDays, 30),
	}
}

// Alerts says whom to tell of what needs a person. Either way may be left out.
type Alerts struct {
	Webhook string `yaml:"webhook"`
	Email   *Email `yaml:"email"`
}

// Email is a mail server and the addresses on a message.
type Email struct {
	// Server is HOST:PORT.
	Server   string   `yaml:"server"`
	User     string   `yaml:"user"`
	Password string   `yaml:"password"`
	From     string   `yaml:"from"`
	To       []string `yaml:"to"`
	// TLS is empty to go by the server and by whether there is a password.
	TLS MailTLS `yaml:"tls"`
	// CAFile holds, in PEM, the server's own certificate or its issuer's. Empty trusts the system's.
	CAFile string `yaml:"ca_file"`
}

// MailTLS says how much is asked of the connection to a mail server.
type MailTLS string

// The values of tls.
const (
	VerifiedTLS   MailTLS = "verified"
	UnverifiedTLS MailTLS = "unverified"
	NoTLS         MailTLS = "none"
)

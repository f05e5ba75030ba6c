package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// RateLimits are in requests a second for each process. Zero is no limit.
type RateLimits struct {
	// Anonymous is for each address; nil is DefaultAnonymousRate.
	Anonymous *int `yaml:"anonymous"`
	// Token is for each token, user and paired site.
	Token int `yaml:"token"`
}

// DefaultAnonymousRate leaves room for a library full of visitors behind one address.
const DefaultAnonymousRate = 200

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

// OrDefaults fills in what is not set.
func (r Retention) OrDefaults() Retention {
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

// Proxies gives TrustedProxies as networks. Load has checked them.
func (c Config) Proxies() (networks []netip.Prefix) {
	for _, text := range c.TrustedProxies {
		if network, err := parseNetwork(text); err == nil {
			networks = append(networks, network)
		}
	}
	return networks
}

func parseNetwork(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(strings.TrimSpace(text)); err == nil {
		return address.Prefix(address.BitLen())
	}
	return netip.ParsePrefix(strings.TrimSpace(text))
}

func (c *Config) checkOperations(doc document) error {
	const mostDays = 100_000
	for key, number := range map[string]int{
		"rate_limits.anonymous": *cmp.Or(c.RateLimits.Anonymous, new(0)), "rate_limits.token": c.RateLimits.Token,
		"retention.revision_days": c.Retention.RevisionDays, "retention.revisions_kept": c.Retention.RevisionsKept,
		"retention.ticket_days": c.Retention.TicketDays, "retention.audit_days": c.Retention.AuditDays,
		"retention.unused_file_days": c.Retention.UnusedFileDays, "oai.page_size": c.OAI.PageSize,
	} {
		if number < 0 || number > mostDays {
			return doc.errorAt(key, fmt.Errorf("give a number from 0 to %d", mostDays))
		}
	}
	for i, text := range c.TrustedProxies {
		if _, err := parseNetwork(text); err != nil {
			return doc.errorAt(fmt.Sprintf("trusted_proxies[%d]", i), fmt.Errorf("%q is not an address or a network, such as 127.0.0.1 or 10.0.0.0/8", text))
		}
	}
	if u, err := url.Parse(c.Alerts.Webhook); c.Alerts.Webhook != "" && (err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "") {
		return doc.errorAt("alerts.webhook", errors.New("it is not a web address")) // which is not repeated, being a secret
	}
	email := c.Alerts.Email
	if email == nil {
		return nil
	}
	if _, port, _ := net.SplitHostPort(email.Server); !portNumber.MatchString(port) || len(email.To) == 0 {
		return doc.errorAt("alerts.email", errors.New("give server as HOST:PORT, from, and at least one address under to"))
	}
	switch {
	case !slices.Contains([]MailTLS{"", VerifiedTLS, UnverifiedTLS, NoTLS}, email.TLS):
		return doc.errorAt("alerts.email.tls", fmt.Errorf("%q is not verified, unverified or none", email.TLS))
	case email.TLS == NoTLS && email.User != "":
		return doc.errorAt("alerts.email.tls", errors.New("a password is sent only with TLS"))
	case email.CAFile != "" && email.TLS != "" && email.TLS != VerifiedTLS:
		return doc.errorAt("alerts.email.ca_file", fmt.Errorf("it has no use when tls is %s", email.TLS))
	}
	for _, address := range append([]string{email.From}, email.To...) {
		if _, err := mail.ParseAddress(address); err != nil {
			return doc.errorAt("alerts.email", fmt.Errorf("%q is not an email address", address))
		}
	}
	return nil
}

var portNumber = regexp.MustCompile(`^[1-9]\d{0,4}$`)

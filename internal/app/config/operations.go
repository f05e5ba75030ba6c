package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

// Upkeep gives the settings of retention, alerts and the doctor.
func (c Config) Upkeep() upkeep.Settings {
	return upkeep.Settings{
		Name: c.Name, PublicURL: c.PublicURL, BehindProxy: len(c.TrustedProxies) > 0,
		Importers: slices.Sorted(maps.Keys(c.Importers)), Catalogs: slices.Sorted(maps.Keys(c.Catalogs)),
		Retention: c.Retention, Alerts: c.Alerts,
	}
}

// Gate gives the settings of the gate.
func (c Config) Gate() gate.Settings {
	return gate.Settings{PublicURL: c.PublicURL, Proxies: c.proxies(), RateLimits: c.RateLimits}
}

// proxies gives TrustedProxies as networks. Load has checked them.
func (c Config) proxies() (networks []netip.Prefix) {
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
	case !slices.Contains([]upkeep.MailTLS{"", upkeep.VerifiedTLS, upkeep.UnverifiedTLS, upkeep.NoTLS}, email.TLS):
		return doc.errorAt("alerts.email.tls", fmt.Errorf("%q is not verified, unverified or none", email.TLS))
	case email.TLS == upkeep.NoTLS && email.User != "":
		return doc.errorAt("alerts.email.tls", errors.New("a password is sent only with TLS"))
	case email.CAFile != "" && email.TLS != "" && email.TLS != upkeep.VerifiedTLS:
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

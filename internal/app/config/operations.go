package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

// Alerts says whom to tell of what needs a person. Either way may be left out.
type Alerts struct {
	Webhook string     `yaml:"webhook"`
	Email   AlertEmail `yaml:"email"`
}

// AlertEmail is the addresses for alerts. The mail server may stand here in place of under mail.
type AlertEmail struct {
	mail.Settings `yaml:",inline"`
	To            []string `yaml:"to"`
}

// Settings gives the values that a page could otherwise set.
func (c Config) Settings() (settings.Values, error) {
	logo, err := settings.LoadLogo(c.Logo)
	return settings.Values{
		Name: c.Name, Logo: logo, Color: c.Color, TimeZone: c.TimeZone, CORSOrigins: c.CORSOrigins, Retention: c.Retention,
		Mail: cmp.Or(c.Mail, c.Alerts.Email.Settings), Webhook: c.Alerts.Webhook, AlertEmails: c.Alerts.Email.To,
	}, err
}

// Upkeep gives the settings of the doctor.
func (c Config) Upkeep() upkeep.Settings {
	return upkeep.Settings{
		PublicURL: c.PublicURL, BehindProxy: len(c.TrustedProxies) > 0,
		Importers: slices.Sorted(maps.Keys(c.Importers)), Catalogs: slices.Sorted(maps.Keys(c.Catalogs)),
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
	for key, number := range map[string]int{
		"rate_limits.anonymous": optional.Value(c.RateLimits.Anonymous), "rate_limits.token": c.RateLimits.Token,
		"retention.revision_days": c.Retention.RevisionDays, "retention.revisions_kept": c.Retention.RevisionsKept,
		"retention.ticket_days": c.Retention.TicketDays, "retention.audit_days": c.Retention.AuditDays,
		"retention.unused_file_days": c.Retention.UnusedFileDays, "oai.page_size": c.OAI.PageSize,
	} {
		if number < 0 || number > settings.MostDays {
			return doc.errorAt(key, fmt.Errorf("give a number from 0 to %d", settings.MostDays))
		}
	}
	for i, text := range c.TrustedProxies {
		if _, err := parseNetwork(text); err != nil {
			return doc.errorAt(fmt.Sprintf("trusted_proxies[%d]", i), fmt.Errorf("%q is not an address or a network, such as 127.0.0.1 or 10.0.0.0/8", text))
		}
	}
	if key, err := c.SignIn.Check(); err != nil {
		return doc.errorAt("sign_in."+key, err)
	}
	if key, err := c.Backups.Check(); err != nil {
		return doc.errorAt("backups."+key, err)
	}
	if err := c.TLS.Check(); err != nil {
		return doc.errorAt("tls", err)
	}
	return c.checkMail(doc)
}

func (c *Config) checkMail(doc document) error {
	var none mail.Settings
	server, at := c.Mail, "mail"
	switch own := c.Alerts.Email.Settings; {
	case own != none && server != none:
		return doc.errorAt("alerts.email", errors.New("the mail server is named under mail, so give only to here"))
	case own != none && len(c.Alerts.Email.To) == 0:
		return doc.errorAt("alerts.email", errors.New("give at least one address under to"))
	case own != none:
		server, at = own, "alerts.email"
	case server == none && len(c.Alerts.Email.To) > 0:
		return doc.errorAt("alerts.email", errors.New("name a mail server under mail"))
	case server == none:
		return nil
	}
	if key, err := server.Check(); err != nil {
		return doc.errorAt(at+"."+key, err)
	}
	return nil
}

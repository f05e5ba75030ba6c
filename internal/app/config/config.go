// Package config reads the configuration file.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/argot"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/operations/https"
	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/outlet/oai"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/web/gate"
	"github.com/shelfwire/shelfwire/internal/web/public"
)

// Config is the configuration of one server. Every key is optional.
type Config struct {
	// Name is what pages and sites call this server.
	Name string `yaml:"name"`
	// PublicURL is where visitors reach it; by default, the address that it listens on.
	PublicURL string `yaml:"public_url"`
	// Importers are checked by package importer.
	Importers map[string]listing.Settings `yaml:"importers"`
	// Catalogs are checked by package catalog.
	Catalogs map[string]catalog.Settings `yaml:"catalogs"`
	// Logo is a picture file. In the file, its path is relative to the file's folder.
	Logo     string `yaml:"logo"`
	Color    string `yaml:"color"`
	TimeZone string `yaml:"time_zone"`
	// CORSOrigins are the web sites whose pages may call the API.
	CORSOrigins []string         `yaml:"cors_origins"`
	Catalogue   public.Catalogue `yaml:"catalogue"`
	OAI         oai.Settings     `yaml:"oai"`
	Imports     Imports          `yaml:",inline"`
	// TrustedProxies are the addresses and networks whose X-Forwarded-For is believed.
	TrustedProxies []string        `yaml:"trusted_proxies"`
	RateLimits     gate.RateLimits `yaml:"rate_limits"`
	SignIn         auth.Settings   `yaml:"sign_in"`
	// PrivateOrigins are the private addresses that pages and the API may name.
	PrivateOrigins fetch.PrivateOrigins `yaml:"private_origins"`
	Retention      settings.Retention   `yaml:"retention"`
	Mail           mail.Settings        `yaml:"mail"`
	TLS            https.Settings       `yaml:"tls"`
	Backups        backup.Settings      `yaml:"backups"`
	Alerts         Alerts               `yaml:"alerts"`
}

func emailAddress(text string) (string, error) {
	if !regexp.MustCompile(`^\S+@\S+\.\S+$`).MatchString(text) {
		return "", fmt.Errorf("%q is not an address such as library@example.org", text)
	}
	return text, nil
}

// Load reads a file. An error names the file and the line.
func Load(path string) (Config, error) {
	var c Config
	doc, err := decodeFile(path, &c)
	if err == nil {
		err = c.check(doc, filepath.Dir(path))
	}
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	for name, importer := range c.Importers {
		importer.Location = doc.At("importers", name)
		c.Importers[name] = importer
	}
	for name, catalog := range c.Catalogs {
		catalog.Location = doc.At("catalogs", name)
		if _, isTaken := c.Importers[name]; isTaken {
			return Config{}, catalog.ErrorAt(errors.New("an importer has the same name"))
		}
		if err := catalog.ResolvePaths(filepath.Dir(path)); err != nil {
			return Config{}, err
		}
		c.Catalogs[name] = catalog
	}
	return c, nil
}

func (c *Config) check(doc document, dir string) error {
	paths := []*string{
		&c.Logo, &c.Imports.Uploads.DownloadCache, &c.Imports.Uploads.Plugins, &c.Mail.CAFile, &c.Alerts.Email.CAFile,
		&c.TLS.Cert, &c.TLS.Key,
	}
	if !argot.IsReady(c.Imports.Argot.Profile, dir) {
		paths = append(paths, &c.Imports.Argot.Profile)
	}
	if !backup.IsBucket(c.Backups.To) {
		paths = append(paths, &c.Backups.To)
	}
	for _, path := range paths {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(dir, *path)
		}
	}
	if err := cmp.Or(c.Imports.check(doc), c.checkOperations(doc)); err != nil {
		return err
	}
	texts := []setting{
		{"name", &c.Name, settings.CleanName},
		{"color", &c.Color, settings.CleanColor},
		{"time_zone", &c.TimeZone, settings.CleanTimeZone},
		{"alerts.webhook", &c.Alerts.Webhook, settings.CleanWebhook},
		{"public_url", &c.PublicURL, fetch.WebOrigin},
		{"oai.admin_email", &c.OAI.AdminEmail, emailAddress},
		{"logo", &c.Logo, existingFile},
		{"catalogue.work_url", &c.Catalogue.WorkURL, addressWith("{id}")},
		{"catalogue.search_url", &c.Catalogue.SearchURL, addressWith("{query}")},
		{"uploads.plugins", &c.Imports.Uploads.Plugins, existingFile},
		{"argot.profile", &c.Imports.Argot.Profile, soundProfile},
	}
	texts = slices.Concat(texts, each("cors_origins", c.CORSOrigins, fetch.WebOrigin), each("private_origins", c.PrivateOrigins, privateOrigin),
		each("alerts.email.to", c.Alerts.Email.To, settings.CleanEmail))
	for _, s := range texts {
		*s.value = strings.TrimSpace(*s.value)
		if *s.value == "" {
			continue
		}
		var err error
		if *s.value, err = s.normalise(*s.value); err != nil {
			return doc.errorAt(s.key, err)
		}
	}
	c.CORSOrigins = slices.DeleteFunc(c.CORSOrigins, func(origin string) bool { return origin == "" })
	return nil
}

type setting struct {
	key       string
	value     *string
	normalise func(string) (string, error)
}

func each(key string, values []string, normalise func(string) (string, error)) (all []setting) {
	for i := range values {
		all = append(all, setting{fmt.Sprintf("%s[%d]", key, i), &values[i], normalise})
	}
	return all
}

func privateOrigin(address string) (string, error) {
	if u, err := url.Parse(address); err == nil && u.Scheme == "smtp" && u.Port() != "" {
		return address, nil
	}
	return fetch.WebOrigin(address)
}

func existingFile(path string) (string, error) {
	_, err := os.Stat(path)
	return path, err
}

func addressWith(placeholder string) func(string) (string, error) {
	return func(address string) (string, error) {
		u, err := url.Parse(strings.ReplaceAll(address, placeholder, "x"))
		if err != nil || !fetch.IsWeb(u) || !strings.Contains(address, placeholder) {
			return "", fmt.Errorf("%q is not a web address with %s in it", address, placeholder)
		}
		return address, nil
	}
}

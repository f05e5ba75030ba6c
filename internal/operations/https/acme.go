package https

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/certificate"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/store"
)

// ACME names an account at a certificate authority. Giving it accepts that authority's terms.
type ACME struct {
	Email string `yaml:"email"`
	// Directory is by default Let's Encrypt's.
	Directory string `yaml:"directory"`
	// KeyID and HMACKey bind the account to one that the authority has made, as universities' authorities ask.
	KeyID   yamlfile.Text `yaml:"eab_key_id"`
	HMACKey string        `yaml:"eab_hmac_key"`
}

func (a *ACME) check() error {
	if err := mail.CheckAddress(a.Email); err != nil {
		return fmt.Errorf("ACME needs an email address: %w", err)
	}
	if _, err := fetch.BaseURL(a.directory()); err != nil {
		return err
	}
	_, err := a.binding()
	return err
}

func (a *ACME) directory() string { return cmp.Or(a.Directory, autocert.DefaultACMEDirectory) }

func (a *ACME) binding() (*acme.ExternalAccountBinding, error) {
	if a.KeyID == "" && a.HMACKey == "" {
		return nil, nil
	}
	key, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(a.HMACKey, "="))
	if err != nil || a.KeyID == "" || len(key) == 0 {
		return nil, errors.New("give eab_key_id, and eab_hmac_key in base64url, as the authority has given them")
	}
	return &acme.ExternalAccountBinding{KID: string(a.KeyID), Key: key}, nil
}

func (k *Keeper) useACME(s Settings, host string, fetcher *fetch.Fetcher) error {
	binding, err := s.ACME.binding()
	manager := &autocert.Manager{
		Prompt: autocert.AcceptTOS, Email: s.ACME.Email, ExternalAccountBinding: binding, HostPolicy: only(host),
		Cache:  cache{k.store, s.ACME.directory()},
		Client: &acme.Client{DirectoryURL: s.ACME.directory(), HTTPClient: &http.Client{Transport: fetcher.TrustingTransport()}},
	}
	k.Config = manager.TLSConfig()
	if s.RedirectFrom != "" {
		k.Redirect = manager.HTTPHandler(k.Redirect)
	}
	// The manager renews by itself. Authorities limit failed attempts to a few an hour.
	k.interval = 20 * time.Minute
	k.refresh = func() (*tls.Certificate, error) {
		return manager.GetCertificate(&tls.ClientHelloInfo{ServerName: host, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
	}
	return err
}

// only allows one host at any port, since a challenge by HTTP names its port if that is not 80.
func only(host string) autocert.HostPolicy {
	allow := autocert.HostWhitelist(host)
	return func(ctx context.Context, asked string) error {
		name, _, _ := strings.Cut(asked, ":")
		return allow(ctx, name)
	}
}

// A cache is in the database, so that any process can answer a challenge, and all serve one certificate.
type cache struct {
	store *store.Store
	// directory keeps authorities apart, or a trial with a staging one would leave its certificate in use.
	directory string
}

func (c cache) id(key string) string { return c.directory + " " + key }

func (c cache) Get(ctx context.Context, key string) ([]byte, error) {
	row, err := store.View(ctx, c.store, func(r *store.Reader) (*ent.Certificate, error) { return r.Certificate.Get(ctx, c.id(key)) })
	if err != nil {
		return nil, cmp.Or(ent.MaskNotFound(err), autocert.ErrCacheMiss)
	}
	return row.Data, nil
}

func (c cache) Put(ctx context.Context, key string, data []byte) error {
	return c.store.WriteAside(ctx, func(w *store.Reader) error {
		return w.Upsert(ctx, certificate.Table, store.Key(certificate.FieldID, c.id(key)), store.Set(certificate.FieldData, data))
	})
}

func (c cache) Delete(ctx context.Context, key string) error {
	return c.store.WriteAside(ctx, func(w *store.Reader) error { return ent.MaskNotFound(w.Certificate.DeleteOneID(c.id(key)).Exec(ctx)) })
}

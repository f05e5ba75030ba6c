// Package https gives a server its own certificate: from files, or from an authority by ACME.
package https

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Settings say where the certificate comes from. The zero value is plain HTTP.
type Settings struct {
	// Cert holds the certificate and its chain, in PEM.
	Cert string `yaml:"cert"`
	Key  string `yaml:"key"`
	ACME *ACME  `yaml:"acme"`
	// RedirectFrom is an address, such as :80, at which plain HTTP is led to the public address.
	RedirectFrom string `yaml:"redirect_from"`
}

// IsOn reports whether the server speaks TLS itself.
func (s Settings) IsOn() bool { return s.Cert != "" || s.ACME != nil }

// Check finds the first mistake. It reads no file, since only a server need be allowed to read the key.
func (s Settings) Check() error {
	switch {
	case (s.Cert == "") != (s.Key == ""):
		return errors.New("give both the certificate and its key")
	case s.Cert != "" && s.ACME != nil:
		return errors.New("give either a certificate or ACME, not both")
	case s.ACME != nil:
		return s.ACME.check()
	case s.Cert == "" && s.RedirectFrom != "":
		return errors.New("redirect_from needs a certificate or ACME")
	}
	return nil
}

// CheckFor finds what would keep a server at publicURL from starting.
func (s Settings) CheckFor(publicURL string) (err error) {
	switch host := hostOf(publicURL); {
	case !s.IsOn():
	case !strings.HasPrefix(publicURL, "https://"):
		err = fmt.Errorf("this server speaks TLS, so its public address cannot be %s", publicURL)
	case s.ACME == nil:
		_, err = s.load()
	case net.ParseIP(host) != nil || !strings.Contains(host, "."):
		err = fmt.Errorf("ACME needs the server's full name in its public address, such as https://hub.example, and not %s", publicURL)
	}
	return err
}

func hostOf(publicURL string) string {
	address, _ := url.Parse(publicURL) // it has been checked
	return address.Hostname()
}

func (s Settings) load() (*tls.Certificate, error) {
	pair, err := tls.LoadX509KeyPair(s.Cert, s.Key)
	if err != nil {
		return nil, fmt.Errorf("the certificate %s and the key %s cannot be used: %w", s.Cert, s.Key, err)
	}
	return &pair, nil
}

// A Keeper holds one server's certificate, and keeps it fresh.
type Keeper struct {
	// Config is for the listener, and Redirect answers plain HTTP.
	Config   *tls.Config
	Redirect http.Handler

	store *store.Store
	// refresh gets the certificate that is to be served, at each interval.
	refresh  func() (*tls.Certificate, error)
	interval time.Duration
}

// New makes the keeper for the server at publicURL. The settings must have passed CheckFor.
func New(s Settings, publicURL string, st *store.Store, fetcher *fetch.Fetcher) (*Keeper, error) {
	k := &Keeper{store: st, Redirect: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, publicURL+"/"+strings.TrimPrefix(r.URL.RequestURI(), "/"), http.StatusPermanentRedirect)
	})}
	if s.ACME != nil {
		return k, k.useACME(s, hostOf(publicURL), fetcher)
	}
	return k, k.useFiles(s)
}

// useFiles reads them again and again, so that whatever renews them need not tell the server.
func (k *Keeper) useFiles(s Settings) error {
	var served atomic.Pointer[tls.Certificate]
	k.Config = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return served.Load(), nil }}
	k.interval = 2 * time.Second
	k.refresh = func() (*tls.Certificate, error) {
		pair, err := s.load()
		if err == nil {
			served.Store(pair)
		}
		return served.Load(), err
	}
	_, err := k.refresh()
	return err
}

// A Status is how the certificate stood when a server last looked. Its JSON form is the stored format.
type Status struct {
	// Problem is why no fresh certificate could be had, if that failed.
	Problem string `json:"problem,omitempty"`
	// Expires is zero if there is no certificate. From Overdue on, it should have been renewed.
	Expires time.Time `json:"expires,omitzero"`
	Overdue time.Time `json:"overdue,omitzero"`
}

func statusOf(leaf *x509.Certificate) Status {
	const longestNotice = 14 * 24 * time.Hour
	return Status{Expires: leaf.NotAfter, Overdue: leaf.NotAfter.Add(-min(longestNotice, leaf.NotAfter.Sub(leaf.NotBefore)/6))}
}

// Trouble says what needs a person, and is empty if nothing does.
func (s Status) Trouble() string {
	if s.Problem == "" && !s.Overdue.IsZero() && time.Now().After(s.Overdue) {
		return "The certificate is valid only until " + s.Expires.UTC().Format(time.RFC3339) + ", and has not been renewed."
	}
	return s.Problem
}

// ReadStatus gives the zero Status for a server without TLS.
func ReadStatus(ctx context.Context, r *store.Reader) (s Status, _ error) {
	text, err := r.SettingValue(ctx, store.Certificate)
	return s, cmp.Or(err, json.Unmarshal([]byte(cmp.Or(text, "{}")), &s))
}

// Keep refreshes the certificate and notes its Status until ctx ends. The listener must be served meanwhile.
func (k *Keeper) Keep(ctx context.Context, log *slog.Logger) {
	var noted Status
	for ok := true; ok; ok = queue.Sleep(ctx, k.interval) {
		status := k.look(ctx)
		if status == noted || ctx.Err() != nil {
			continue
		}
		if trouble := status.Trouble(); trouble != "" {
			log.WarnContext(ctx, "the certificate needs attention", "err", trouble)
		} else {
			log.InfoContext(ctx, "serving a certificate", "expires", status.Expires)
		}
		text, _ := json.Marshal(status) // texts and times cannot fail
		if k.store.WriteAside(ctx, func(w *store.Reader) error { return w.SaveSetting(ctx, store.Certificate, string(text)) }) == nil {
			noted = status
		}
	}
}

// look does not wait for an authority once ctx has ended.
func (k *Keeper) look(ctx context.Context) Status {
	result := make(chan Status, 1)
	go func() {
		var status Status
		pair, err := k.refresh()
		if pair != nil {
			status = statusOf(pair.Leaf)
		}
		if err != nil {
			status.Problem = fmt.Sprintf("No fresh certificate can be had: %v.", err)
		}
		result <- status
	}()
	select {
	case status := <-result:
		return status
	case <-ctx.Done():
		return Status{}
	}
}

// Package gate is what every request passes first: it finds out where the request is
// from and whose it is, holds it to its rate, bounds the memory that visitors take, and
// compresses and times the answer.
package gate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
)

// Settings say whom a gate believes, and how much it lets through.
type Settings struct {
	PublicURL string
	// Proxies are the networks whose X-Forwarded-For is believed.
	Proxies    []netip.Prefix
	RateLimits RateLimits
	// StallTime is how long a reader may take nothing before it is cut off. Zero is a minute.
	StallTime time.Duration
}

// RateLimits are in requests a second for each process. Zero is no limit.
type RateLimits struct {
	// Anonymous is for each address; nil is defaultAnonymousRate.
	Anonymous *int `yaml:"anonymous"`
	// Token is for each token, user and paired site.
	Token int `yaml:"token"`
}

// defaultAnonymousRate leaves room for a library full of visitors behind one address.
const defaultAnonymousRate = 200

// A Gate guards one server.
type Gate struct {
	accounts          *auth.Accounts
	proxies           []netip.Prefix
	anonymous, tokens *limiter
	times             *prometheus.HistogramVec
	warnOfProxy       func()
	stallTime         time.Duration
	// noteTLS is nil if the public address is an https one.
	noteTLS func()

	// slots bounds the anonymous requests whose answers are being made.
	slots              chan struct{}
	answers, downloads *outgoing
}

// New makes a gate, and registers its metric.
func New(s Settings, accounts *auth.Accounts, metrics prometheus.Registerer, log *slog.Logger) *Gate {
	g := &Gate{
		slots: make(chan struct{}, max(4, 2*runtime.GOMAXPROCS(0))), answers: newOutgoing(maxAnswerBytes), downloads: newOutgoing(maxDownloads),
		accounts: accounts, proxies: s.Proxies, stallTime: cmp.Or(s.StallTime, time.Minute),
		anonymous: newLimiter(optional.Or(s.RateLimits.Anonymous, defaultAnonymousRate)), tokens: newLimiter(s.RateLimits.Token),
		times: promauto.With(metrics).NewHistogramVec(prometheus.HistogramOpts{
			Name: "shelfwire_request_seconds", Help: "Time to answer a request. Those of the site role include long polls.",
			Buckets: prometheus.ExponentialBuckets(0.001, 4, 9),
		}, []string{"kind", "role", "code"}),
		warnOfProxy: sync.OnceFunc(func() {
			log.Warn("requests seem to come through a proxy, and share its rate limit; name it under trusted_proxies")
		}),
	}
	if !strings.HasPrefix(s.PublicURL, "https:") {
		g.noteTLS = sync.OnceFunc(func() {
			log.Warn("requests come through a proxy with TLS, but links are made with another address; set public_url", "public_url", s.PublicURL)
			if err := accounts.NoteProxy(context.Background()); err != nil {
				log.Warn("the proxy could not be noted for the doctor", "err", err)
			}
		})
	}
	return g
}

// Guard puts the gate before a handler. kind names it in the metric.
func (g *Gate) Guard(kind string, next http.Handler) http.Handler {
	return compress(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, address := time.Now(), clientNetwork(g.clientOf(r))
		if g.noteTLS != nil && auth.CameOverTLS(r) {
			g.noteTLS()
		}
		r, caller := g.accounts.Recognize(r, address.String())
		answer := &answerWriter{ResponseWriter: w, pass: &pass{gate: g, address: address, signedIn: caller.Role != auth.Anonymous}, request: r}
		defer answer.finish()
		if err := g.count(caller, address); err != nil {
			refuse(answer, r, err)
		} else {
			next.ServeHTTP(answer, r.WithContext(context.WithValue(r.Context(), passKey{}, answer.pass)))
		}
		if !answer.isStream {
			g.times.WithLabelValues(kind, cmp.Or(string(caller.Role), "anonymous"), strconv.Itoa(cmp.Or(answer.status, http.StatusOK))).Observe(time.Since(began).Seconds())
		}
	}))
}

// count refuses a request that is over its caller's rate.
func (g *Gate) count(caller auth.Caller, address netip.Addr) error {
	if limit, key := g.limitFor(caller, address); !limit.allow(key, time.Now()) {
		return fault.New(fault.LimitExceeded, "There have been more than %d requests a second. Wait a moment and try again.", limit.rate)
	}
	return nil
}

// clientOf believes X-Forwarded-For from its end, for as long as the one who says it is a trusted proxy.
func (g *Gate) clientOf(r *http.Request) netip.Addr {
	client := parseAddress(r.RemoteAddr)
	forwarded := r.Header["X-Forwarded-For"]
	if forwarded == nil {
		return client
	}
	if g.proxies == nil && (client.IsLoopback() || client.IsPrivate()) {
		g.warnOfProxy()
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(forwarded, ","), ",")) {
		before := parseAddress(strings.TrimSpace(hop))
		if !before.IsValid() || !slices.ContainsFunc(g.proxies, func(p netip.Prefix) bool { return p.Contains(client) }) {
			break
		}
		client = before
	}
	return client
}

func parseAddress(text string) netip.Addr {
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, _ = netip.ParseAddr(text) // the zero address is not valid
	}
	return address.Unmap().WithZone("")
}

// clientNetwork counts an IPv6 network as one address, since that is what one household has.
func clientNetwork(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

func (g *Gate) limitFor(caller auth.Caller, address netip.Addr) (*limiter, key) {
	switch id := cmp.Or(caller.UserID, caller.TokenID, caller.SiteID); {
	case id != nil:
		return g.tokens, key(*id)
	case caller.BNF:
		return g.tokens, address.As16()
	}
	return g.anonymous, address.As16()
}

func refuse(w http.ResponseWriter, r *http.Request, err error) {
	body, mediaType := fault.Message(err)+"\n", "text/plain; charset=utf-8"
	if r.URL.Path == "/graphql" {
		body = fmt.Sprintf(`{"errors":[{"message":%q,"extensions":{"code":%q}}]}`, fault.Message(err), fault.CodeOf(err))
		mediaType = "application/json"
	}
	header := w.Header()
	header.Del("Content-Disposition")
	header.Set("Content-Type", mediaType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("Retry-After", "1")
	w.WriteHeader(fault.HTTPStatus(err))
	_, _ = io.WriteString(w, body) // a caller who has left cannot be told
}

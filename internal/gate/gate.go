// Package gate is what every request passes first: it finds out where the request is
// from and whose it is, holds it to its rate, and times it.
package gate

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/config"
	"github.com/shelfwire/shelfwire/internal/fault"
)

// A Gate guards one server.
type Gate struct {
	accounts          *auth.Accounts
	proxies           []netip.Prefix
	anonymous, tokens *limiter
	times             *prometheus.HistogramVec
	warnOfProxy       func()
}

// New makes a gate, and registers its metric.
func New(c config.Config, accounts *auth.Accounts, metrics prometheus.Registerer, log *slog.Logger) *Gate {
	return &Gate{
		accounts: accounts, proxies: c.Proxies(),
		anonymous: newLimiter(*cmp.Or(c.RateLimits.Anonymous, new(config.DefaultAnonymousRate))), tokens: newLimiter(c.RateLimits.Token),
		times: promauto.With(metrics).NewHistogramVec(prometheus.HistogramOpts{
			Name: "shelfwire_request_seconds", Help: "Time to answer a request. Those of the site role include long polls.",
			Buckets: prometheus.ExponentialBuckets(0.001, 4, 9),
		}, []string{"kind", "role", "code"}),
		warnOfProxy: sync.OnceFunc(func() {
			log.Warn("requests seem to come through a proxy, and share its rate limit; name it under trusted_proxies")
		}),
	}
}

// Guard puts the gate before a handler. kind names it in the metric.
func (g *Gate) Guard(kind string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, address := time.Now(), g.clientOf(r)
		r, caller := g.accounts.Recognize(r, address.String())
		answer := &statusWriter{ResponseWriter: w, status: http.StatusOK}
		if limit, key := g.limitFor(caller, address); limit.allow(key, began) {
			next.ServeHTTP(answer, r)
		} else {
			refuse(answer, r, limit.rate)
		}
		g.times.WithLabelValues(kind, cmp.Or(string(caller.Role), "anonymous"), strconv.Itoa(answer.status)).Observe(time.Since(began).Seconds())
	})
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

func (g *Gate) limitFor(caller auth.Caller, address netip.Addr) (*limiter, key) {
	if address.Is6() {
		// One subscriber has a whole network.
		address = netip.PrefixFrom(address, 64).Masked().Addr()
	}
	switch id := cmp.Or(caller.UserID, caller.TokenID, caller.SiteID); {
	case id != nil:
		return g.tokens, key(*id)
	case caller.BNF:
		return g.tokens, address.As16()
	}
	return g.anonymous, address.As16()
}

func refuse(w http.ResponseWriter, r *http.Request, rate int) {
	message := fmt.Sprintf("There have been more than %d requests a second. Wait a moment and try again.", rate)
	w.Header().Set("Retry-After", "1")
	if r.URL.Path != "/graphql" {
		http.Error(w, message, http.StatusTooManyRequests)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusTooManyRequests)
	_, _ = fmt.Fprintf(w, `{"errors":[{"message":%q,"extensions":{"code":%q}}]}`, message, fault.LimitExceeded)
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets http.ResponseController reach the connection.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

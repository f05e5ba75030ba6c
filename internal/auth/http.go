package auth

import (
	"context"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

var sameOrigin = http.NewCrossOriginProtection()

// A visitor is what Recognize found out about a request.
type visitor struct {
	address, agent string
	caller         Caller
	err            error
}

type visitorKey struct{}

// visitorIn gives the zero visitor for a command.
func visitorIn(ctx context.Context) visitor {
	if v, ok := ctx.Value(visitorKey{}).(*visitor); ok {
		return *v
	}
	return visitor{}
}

// Recognize gives a request its client's address, and looks up its caller once for all
// later calls of Authenticate. One with a bad credential is anonymous until then.
func (a *Accounts) Recognize(r *http.Request, address string) (*http.Request, Caller) {
	v := &visitor{address: address, agent: r.UserAgent()}
	r = r.WithContext(context.WithValue(r.Context(), visitorKey{}, v))
	v.caller, v.err = a.authenticate(r)
	return r, v.caller
}

// AuthenticateAgain looks anew at the credential of a request that has lasted.
func (a *Accounts) AuthenticateAgain(r *http.Request) (Caller, error) { return a.authenticate(r) }

// Authenticate tells whom a request is from, by its token or its session cookie.
//
// A bad token is an error, since a program must not mistake the anonymous view for
// its own. A stale cookie, or one that another site made the browser send with a
// POST, is merely anonymous.
func (a *Accounts) Authenticate(r *http.Request) (Caller, error) {
	if v, ok := r.Context().Value(visitorKey{}).(*visitor); ok {
		return v.caller, v.err
	}
	return a.authenticate(r)
}

func (a *Accounts) authenticate(r *http.Request) (Caller, error) {
	if header := r.Header.Get("Authorization"); header != "" {
		if name, password, ok := r.BasicAuth(); ok {
			return a.identifyDrupal(r, name, password)
		}
		scheme, secret, _ := strings.Cut(header, " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return Caller{}, fault.New(fault.Unauthenticated, "Send the token as \"Authorization: Bearer TOKEN\".")
		}
		return a.Identify(r.Context(), secret)
	}
	secret := a.Session(r)
	if secret == "" || sameOrigin.Check(r) != nil {
		return Caller{}, nil //nolint:nilerr // a request from another site is anonymous
	}
	caller, err := a.Identify(r.Context(), secret)
	if fault.CodeOf(err) == fault.Unauthenticated {
		return Caller{}, nil
	}
	return caller, err
}

// Session gives the secret in a request's session cookie, or "".
func (a *Accounts) Session(r *http.Request) string {
	cookie, err := r.Cookie(a.CookieName())
	if err != nil {
		return ""
	}
	return cookie.Value
}

// SetSession gives the browser a session cookie, or removes it if secret is empty.
func (a *Accounts) SetSession(w http.ResponseWriter, r *http.Request, secret string) {
	a.SetCookie(w, r, a.CookieName(), secret, SessionLifetime)
}

// SetCookie sets a cookie that no script can read, or removes it if value is empty.
// With a lifetime of zero it lasts until the browser is closed.
func (a *Accounts) SetCookie(w http.ResponseWriter, r *http.Request, name, value string, lifetime time.Duration) {
	cookie := &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.TLS != nil || strings.HasPrefix(a.publicURL, "https:") || CameOverTLS(r),
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

// CameOverTLS reports whether a proxy, or the browser itself, says that a request was made to an https address.
func CameOverTLS(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	isOwnOrigin := origin == "https://"+r.Host || r.Header.Get("Sec-Fetch-Site") == "same-origin"
	return isOwnOrigin && strings.HasPrefix(origin, "https:") ||
		strings.HasPrefix(strings.ToLower(r.Header.Get("X-Forwarded-Proto")), "https") ||
		forwardedTLS.MatchString(r.Header.Get("Forwarded"))
}

var forwardedTLS = regexp.MustCompile(`(?i)\bproto="?https\b`)

// CookieName is that of the session's cookie, and begins those of a sign-in. Browsers
// share cookies between the ports of a host, so each server has its own.
func (a *Accounts) CookieName() string { return "shelfwire-" + a.store.ServerID().String()[:8] }

// NoteProxy records, for the doctor, that requests come over TLS though the public address has none.
func (a *Accounts) NoteProxy(ctx context.Context) error {
	return a.store.WriteAside(ctx, func(w *store.Reader) error { return w.SaveSetting(ctx, store.ProxiedURL, a.publicURL) })
}

package auth

import (
	"context"
	"net"
	"net/http"
	"strings"

	"github.com/shelfwire/shelfwire/internal/fault"
)

var sameOrigin = http.NewCrossOriginProtection()

// A visitor is what Recognize found out about a request.
type visitor struct {
	address string
	caller  Caller
	err     error
}

type visitorKey struct{}

// Recognize gives a request its client's address, and looks up its caller once for all
// later calls of Authenticate. One with a bad credential is anonymous until then.
func (a *Accounts) Recognize(r *http.Request, address string) (*http.Request, Caller) {
	v := &visitor{address: address}
	r = r.WithContext(context.WithValue(r.Context(), visitorKey{}, v))
	v.caller, v.err = a.authenticate(r)
	return r, v.caller
}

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
			return a.identifyBNF(r.Context(), name, password, ClientAddress(r))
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
	cookie, err := r.Cookie(a.cookieName())
	if err != nil {
		return ""
	}
	return cookie.Value
}

// SetSession gives the browser a session cookie, or removes it if secret is empty.
func (a *Accounts) SetSession(w http.ResponseWriter, secret string) {
	cookie := &http.Cookie{
		Name: a.cookieName(), Value: secret, Path: "/", MaxAge: int(SessionLifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(a.publicURL, "https:"),
	}
	if secret == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

// Browsers share cookies between the ports of a host, so each server names its own.
func (a *Accounts) cookieName() string { return "shelfwire-" + a.store.ServerID().String()[:8] }

// ClientAddress is the address that a request comes from, behind any trusted proxies.
func ClientAddress(r *http.Request) string {
	if v, ok := r.Context().Value(visitorKey{}).(*visitor); ok {
		return v.address
	}
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	return host
}

// Package ui is the kit from which pages are made: the router with its guards, the
// layout, form fields, paging and static files. Package web says how to add a page.
package ui

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"sync/atomic"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

// A Handler answers a request, or writes nothing and returns an error, which becomes
// an error page. The request's context has the caller and the language.
type Handler func(w http.ResponseWriter, r *http.Request) error

// A Router serves the pages of one server.
type Router struct {
	settings   *settings.Service
	publicURL  string
	accounts   *auth.Accounts
	log        *slog.Logger
	lastLook   atomic.Pointer[look]
	menus      map[Menu][]menuItem
	mux        *http.ServeMux
	patterns   []string
	otherwise  Handler
	sameOrigin *http.CrossOriginProtection
	// flashCookie differs between servers, since the ports of a host share cookies.
	flashCookie string
}

// NewRouter makes a router that serves the kit's own files and nothing else yet.
func NewRouter(saved *settings.Service, publicURL string, accounts *auth.Accounts, log *slog.Logger) *Router {
	sum := sha256.Sum256([]byte(publicURL))
	rt := &Router{
		settings: saved, publicURL: publicURL, accounts: accounts, log: log, menus: map[Menu][]menuItem{},
		mux: http.NewServeMux(), sameOrigin: http.NewCrossOriginProtection(), flashCookie: fmt.Sprintf("shelfwire-flash-%x", sum[:4]),
	}
	rt.Serve(baseAssets...)
	rt.serveLook()
	rt.Handle("POST /language", auth.Anonymous, chooseLanguage)
	rt.Otherwise(func(_ http.ResponseWriter, r *http.Request) error { return NotFound(r.Context()) })
	rt.Handle("/", auth.Anonymous, func(w http.ResponseWriter, r *http.Request) error { return rt.otherwise(w, r) })
	return rt
}

func (rt *Router) ServeHTTP(w http.ResponseWriter, r *http.Request) { rt.mux.ServeHTTP(w, r) }

// Mount serves something that is not a page, with none of the guards.
func (rt *Router) Mount(pattern string, h http.Handler) {
	rt.patterns = append(rt.patterns, pattern)
	rt.mux.Handle(pattern, h)
}

// Patterns lists the routes.
func (rt *Router) Patterns() []string { return rt.patterns }

const (
	maxFormBytes = 1 << 20
	streamed     = math.MaxInt64
)

// Handle serves a page to callers with a role, and sends anonymous ones to sign in.
// It refuses posts from other sites and parses the form, unless that is multipart.
func (rt *Router) Handle(pattern string, role auth.Role, h Handler) {
	rt.HandleLarge(pattern, role, maxFormBytes, h)
}

// HandleStream is Handle for a handler that streams the request's body, and limits it
// itself. A plain form, which is read into memory, keeps the usual limit.
func (rt *Router) HandleStream(pattern string, role auth.Role, h Handler) {
	rt.HandleLarge(pattern, role, streamed, h)
}

// Otherwise gives h the addresses that no route has.
func (rt *Router) Otherwise(h Handler) { rt.otherwise = h }

// HandleLarge is Handle with another limit on the request's body.
func (rt *Router) HandleLarge(pattern string, role auth.Role, maxBytes int64, h Handler) {
	rt.Mount(pattern, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, err := rt.accounts.Authenticate(r)
		protect(w.Header(), caller)
		r = rt.begin(r, caller)
		if err != nil {
			rt.showError(w, r, err) // signing in would not mend a bad token
			return
		}
		if err = rt.admit(w, r, role, maxBytes); err == nil {
			err = rt.handleOnce(w, r, h)
		}
		if fault.CodeOf(err) == fault.Unauthenticated {
			err = Redirect(w, r, SignInPath(r.Context()))
		}
		if err != nil {
			rt.showError(w, r, err)
		}
	}))
}

func (rt *Router) admit(w http.ResponseWriter, r *http.Request, role auth.Role, maxBytes int64) error {
	if rt.sameOrigin.Check(r) != nil {
		return Fault(r.Context(), fault.Forbidden, "The form was sent from another site, so nothing was changed.")
	}
	if err := auth.Require(r.Context(), role); err != nil {
		return err
	}
	if maxBytes == streamed && MediaType(r) == PlainForm {
		maxBytes = maxFormBytes
	}
	if r.ContentLength > maxBytes {
		return &http.MaxBytesError{Limit: maxBytes}
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBytes)
	if err := r.ParseForm(); err != nil {
		return fault.Wrap(err, fault.BadInput, "The address or the form cannot be read.")
	}
	return gate.Enter(r.Context())
}

// Pico draws its icons with data: addresses.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; media-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func protect(header http.Header, caller auth.Caller) {
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Add("Vary", "Cookie, Authorization, Accept, Accept-Language, HX-Request")
	header.Set("Cache-Control", "private, no-store")
	if caller.Role == auth.Anonymous {
		header.Set("Cache-Control", "private, no-cache")
	}
}

// Allow adds a directive that the content policy lacks, such as frame-src, for one page.
func Allow(w http.ResponseWriter, directive string) {
	w.Header().Set("Content-Security-Policy", w.Header().Get("Content-Security-Policy")+"; "+directive)
}

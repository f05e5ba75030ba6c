// Package oai answers OAI-PMH 2.0 requests for the public collections. Whoever asks,
// it shows what an anonymous caller may read, and keeps no state between requests.
package oai

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Path is where the provider is served.
const Path = "/oai"

const maxFormBytes = 64 << 10

// Settings say how the server shows itself to harvesters.
type Settings struct {
	// AdminEmail is by default the postmaster at the public URL's host.
	AdminEmail string `yaml:"admin_email"`
	// PageSize is the most items in a reply. Zero is 500, as is any larger number.
	PageSize int `yaml:"page_size"`
}

// A Provider is the http.Handler for Path.
type Provider struct {
	Store     *store.Store
	Name      func() string
	PublicURL string
	Settings  Settings
	Log       *slog.Logger
	// Admit waits until a request that has been read may be answered.
	Admit func(context.Context) error
}

func (p *Provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply := &response{Date: stamp(time.Now().Unix()), XSI: xsiNamespace, SchemaLocation: oaiSchemaLocation}
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	err := p.answer(auth.As(r.Context(), auth.Caller{}), r, reply)
	reply.Request.BaseURL = p.PublicURL + Path
	if err != nil && !errors.As(err, &reply.Error) {
		if r.Context().Err() == nil && fault.CodeOf(err) == fault.Internal {
			p.Log.ErrorContext(r.Context(), "an OAI-PMH request failed", "err", err)
		}
		w.Header().Set("Retry-After", "30")
		http.Error(w, "The repository cannot answer just now.", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/xml; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// With its length, so that the gate knows how much a slow harvester holds.
	body := bytes.NewBufferString(xml.Header)
	_ = xml.NewEncoder(body).Encode(reply) // it holds only texts
	w.Header().Set("Content-Length", strconv.Itoa(body.Len()))
	_, _ = body.WriteTo(w) // a harvester that has left cannot be told
}

func (p *Provider) answer(ctx context.Context, r *http.Request, reply *response) (err error) {
	if r.ParseForm() != nil {
		return refuse(badArgument, "The arguments cannot be read.")
	}
	q, err := parseRequest(r.Form)
	if refusal, ok := errors.AsType[*protocolError](err); !ok || refusal.Code != badVerb && refusal.Code != badArgument {
		reply.Request.Arguments = echo(r.Form)
	}
	if err != nil {
		return err
	}
	if err := p.Admit(ctx); err != nil {
		return err
	}
	if q.isList() && !q.resumed {
		// The harvester's next from is this reply's date, so what was stamped before it must be in sight.
		settled, err := p.Store.SettledTime(ctx)
		if err != nil {
			return err
		}
		reply.Date = stamp(settled.Unix())
	}
	return p.Store.Read(ctx, func(r *store.Reader) (err error) {
		switch q.verb {
		case "Identify":
			reply.Identify, err = p.identify(ctx, r)
		case "ListMetadataFormats":
			reply.Formats, err = listFormats(ctx, r, q.identifier)
		case "ListSets":
			reply.Sets, err = listSets(ctx, r)
		case "GetRecord":
			reply.Record, err = p.getRecord(ctx, r, q)
		case "ListIdentifiers":
			reply.Identifiers, err = p.list(ctx, r, q)
		default:
			reply.Records, err = p.list(ctx, r, q)
		}
		return err
	})
}

func (p *Provider) identify(ctx context.Context, r *store.Reader) (*identity, error) {
	collections, err := r.EverPublicCollections(ctx)
	earliest := time.Now().Unix()
	for _, c := range collections {
		earliest = min(earliest, c.CreatedAt.Unix(), c.PublicChanged)
	}
	return &identity{
		Name: p.Name(), BaseURL: p.PublicURL + Path, Version: "2.0", AdminEmail: cmp.Or(p.Settings.AdminEmail, p.postmaster()),
		Earliest: stamp(earliest), Deletions: "persistent", Granularity: "YYYY-MM-DDThh:mm:ssZ",
	}, err
}

// postmaster stands in for the address that the protocol requires, whose domain must have a dot.
func (p *Provider) postmaster() string {
	if u, err := url.Parse(p.PublicURL); err == nil && strings.Contains(u.Hostname(), ".") {
		return "postmaster@" + u.Hostname()
	}
	return "postmaster@localhost.localdomain"
}

// WithFlowControl turns a guard's "too many requests" into the status after which harvesters wait and repeat.
func WithFlowControl(guarded http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { guarded.ServeHTTP(flowControl{w}, r) })
}

type flowControl struct{ http.ResponseWriter }

func (w flowControl) WriteHeader(status int) {
	if status == http.StatusTooManyRequests {
		status = http.StatusServiceUnavailable
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w flowControl) Unwrap() http.ResponseWriter { return w.ResponseWriter }

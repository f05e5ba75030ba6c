// Package harvester is a client of OAI-PMH repositories, and reads files that hold their records.
package harvester

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// MaxPageSize bounds one reply, in bytes, unpacked.
const MaxPageSize = 128 << 20

// The verbs that give lists.
const (
	ListRecords     = "ListRecords"
	ListIdentifiers = "ListIdentifiers"
)

// A Client asks one repository.
type Client struct {
	Caller *fetch.Caller
	URL    *url.URL
	// space serves each page of one list in turn.
	space *pageSpace
}

// A pageSpace holds a reply, and the metadata of its items.
type pageSpace struct {
	reply    bytes.Buffer
	metadata []byte
}

// A Query asks for a list. An empty Set or From asks for all.
type Query struct{ Verb, Prefix, Set, From string }

// An Identity is what a repository says of itself.
type Identity struct{ countsSeconds bool }

// Identify asks a repository who it is.
func (c Client) Identify(ctx context.Context) (Identity, error) {
	page, err := c.ask(ctx, url.Values{"verb": {"Identify"}})
	if err != nil {
		return Identity{}, err
	}
	return Identity{countsSeconds: strings.Contains(page.granularity, "T")}, nil
}

// Stamp spells a time as finely as the repository can read it. The zero time is empty.
func (i Identity) Stamp(t time.Time) string {
	switch {
	case t.IsZero():
		return ""
	case i.countsSeconds:
		return t.UTC().Format(time.RFC3339)
	}
	return t.UTC().Format(time.DateOnly)
}

// BestPrefix chooses MARCXML if the repository has it, or else Dublin Core.
func (c Client) BestPrefix(ctx context.Context) (string, error) {
	const almaPrefix = "marc21"
	page, err := c.ask(ctx, url.Values{"verb": {"ListMetadataFormats"}})
	if errors.As(err, new(*ProtocolError)) {
		return almaPrefix, nil
	} else if err != nil {
		return "", err
	}
	for _, prefix := range []string{almaPrefix, "marcxml", "MARC21", "MARC21-xml", "marc", "oai_dc"} {
		if slices.Contains(page.prefixes, prefix) {
			return prefix, nil
		}
	}
	return almaPrefix, nil
}

// ErrTokenCycle is the cause of an error that says that a list would never end.
var ErrTokenCycle = errors.New("a resumption token came twice")

const maxRestarts = 2

// List gives visit each page of a list, from its start or from a token of an earlier call.
// If the repository no longer honours a token, the list starts again, and so some pages come twice.
// An item's Metadata holds only until visit returns.
func (c Client) List(ctx context.Context, q Query, token string, visit func(*Page) error) error {
	c.space = new(pageSpace)
	seen, isResuming := map[string]bool{token: true}, token != ""
	for restarts := 0; ; isResuming = false {
		page, err := c.ask(ctx, q.arguments(token))
		refused, isRefused := errors.AsType[*ProtocolError](err)
		// Some repositories answer an old token with any error at all.
		isStale := isRefused && refused.Code == "badResumptionToken" ||
			isResuming && (isRefused || errors.As(err, new(*fetch.StatusError)) && askedWait(err) == 0)
		switch {
		case isStale && token != "" && restarts < maxRestarts:
			token = ""
			clear(seen)
			restarts++
			continue
		case isRefused && refused.Code == "noRecordsMatch":
			page = &Page{Date: refused.date}
		case err != nil:
			return err
		}
		page.IsFirst = token == ""
		if err := visit(page); err != nil || page.Token == "" {
			return err
		}
		token = page.Token
		if seen[token] {
			return fault.Wrap(ErrTokenCycle, fault.PeerFailed, "The repository gave the resumption token %.80q twice, so its list would never end.", token)
		}
		seen[token] = true
	}
}

// askedWait is the wait that the reply behind an error asked for.
func askedWait(err error) time.Duration {
	if refusal, ok := errors.AsType[*fetch.StatusError](err); ok {
		return refusal.RetryAfter()
	}
	return 0
}

func (q Query) arguments(token string) url.Values {
	if token != "" {
		return url.Values{"verb": {q.Verb}, "resumptionToken": {token}}
	}
	arguments := url.Values{"verb": {q.Verb}}
	for name, value := range map[string]string{"metadataPrefix": q.Prefix, "set": q.Set, "from": q.From} {
		if value != "" {
			arguments.Set(name, value)
		}
	}
	return arguments
}

// A ProtocolError is a repository's refusal, in the protocol's own terms.
type ProtocolError struct {
	Code, Text string
	date       time.Time
}

func (e *ProtocolError) Error() string { return e.Code }

var hints = map[string]string{
	"cannotDisseminateFormat": " Check oai.prefix.",
	"noSetHierarchy":          " Leave out oai.set.",
}

func (c Client) ask(ctx context.Context, arguments url.Values) (page *Page, err error) {
	address := *c.URL
	// A plus for a space is a habit of forms, which not every repository shares.
	address.RawQuery = strings.TrimPrefix(address.RawQuery+"&"+strings.ReplaceAll(arguments.Encode(), "+", "%20"), "&")
	space := cmp.Or(c.space, new(pageSpace))
	err = c.Caller.Do(ctx, fetch.Call{URL: address.String(), Buffer: &space.reply, Read: func(body []byte) error {
		if bytes.HasPrefix(body, []byte("\x1f\x8b")) {
			err := format.Unpack(ctx, bytes.NewReader(body), MaxPageSize, func(r io.Reader) (err error) {
				body, err = io.ReadAll(r)
				return err
			})
			if err != nil {
				return err
			}
		}
		space.metadata = slices.Grow(space.metadata, len(body))
		page, err = readPage(body, arguments.Get("verb"), space.metadata[:len(body)])
		return err
	}})
	if err != nil || page.refusal == nil {
		return page, err
	}
	e := page.refusal
	e.date = page.Date
	return nil, fault.Wrap(e, fault.PeerFailed, "The repository answered %.40s: %.200s.%s", e.Code, cmp.Or(strings.TrimSuffix(e.Text, "."), "no reason given"), hints[e.Code])
}

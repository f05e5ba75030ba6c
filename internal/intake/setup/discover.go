package setup

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/discover"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// lookedAt is how much of a reply is read to tell what it is.
const lookedAt = listing.MaxTextSize

// An Address is what someone has pasted, and what it takes to be let in there.
type Address struct {
	URL, Username, Password string
	// Headers are sent to its origin.
	Headers map[string]string
	// Timezone is where the source's times are, if the server has no zone of its own.
	Timezone string
}

// A Discovery is what an address leads to.
type Discovery struct {
	// Source is a first draft, which has the secrets as they were given, and no Name.
	Source
	// Title is what the source calls itself, or else its host.
	Title string
	// IsGuess says that its items and fields are guessed, and IsDated that the guess found titles and dates.
	IsGuess, IsDated bool
	// Links are the feeds and calendars that a web page names.
	Links []discover.Link
}

var hasScheme = regexp.MustCompile(`^[A-Za-z][\w+.-]*:(?:\D|$)`)

// parse takes an address as people paste it. It is never repeated in an error, since it may hold a key.
func (a Address) parse() (*url.URL, error) {
	text := strings.NewReplacer(" ", "%20", "{", "%7B", "}", "%7D").Replace(strings.Trim(strings.TrimSpace(a.URL), `<>"`))
	if !hasScheme.MatchString(text) && strings.ContainsAny(text, ".:") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err == nil && u.Scheme == "webcal" {
		u.Scheme = "https"
	}
	if err != nil || !fetch.IsWeb(u) {
		return nil, fault.New(fault.BadInput, "That is not a web address. Copy it from the browser's address bar.")
	}
	u.Fragment, u.RawFragment = "", ""
	return u, nil
}

// SharesOrigin reports whether a link stays at the server that the credentials are for.
func (a Address) SharesOrigin(link string) bool {
	u, err := a.parse()
	return err == nil && fetch.SameOrigin(u.String(), link)
}

// Following gives the address of a link from this one, with the credentials only if it shares its origin.
func (a Address) Following(link string) Address {
	if !a.SharesOrigin(link) {
		return Address{URL: link, Timezone: a.Timezone}
	}
	a.URL = link
	return a
}

// Discover asks an address what it is, and drafts a source for it. It stores nothing.
func (s *Service) Discover(ctx context.Context, a Address) (*Discovery, error) {
	return patiently(ctx, func(ctx context.Context) (*Discovery, error) {
		u, err := a.parse()
		if err == nil {
			err = s.reach.Check(ctx, u.String())
		}
		if err != nil {
			return nil, err
		}
		got, err := s.look(ctx, u, a)
		switch {
		case got.Format == discover.OAI:
			return s.draftCatalog(ctx, u, a)
		case err != nil:
			return nil, err
		case strings.TrimSpace(got.text) == "":
			return nil, fault.New(fault.BadInput, "The address answered with an empty file.")
		case got.Format == "":
			return nil, fault.New(fault.BadInput, "What lies at that address is not a web page, a feed, a calendar, a list of records or a repository.")
		}
		return s.draftImporter(u, a, got), nil
	})
}

// A reply is the start of what an address gave.
type reply struct {
	discover.Finding
	text string
	// url is where redirects led.
	url *url.URL
}

// look also asks as a harvester does, since a repository may refuse its own bare address or show a page there.
func (s *Service) look(ctx context.Context, u *url.URL, a Address) (reply, error) {
	identify := *withoutVerb(u)
	identify.RawQuery = strings.TrimPrefix(identify.RawQuery+"&verb=Identify", "&")
	if u.Query().Has("verb") {
		return s.get(ctx, &identify, a)
	}
	got, err := s.get(ctx, u, a)
	if got.url != nil && (err != nil || got.Format == "html" && strings.Contains(strings.ToLower(u.Host+u.Path), "oai")) {
		if second, _ := s.get(ctx, &identify, a); second.Format == discover.OAI {
			return second, nil
		}
	}
	return got, err
}

// get gives the reply's url also with an error, if the server has answered.
func (s *Service) get(ctx context.Context, u *url.URL, a Address) (got reply, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return got, unreachable(err)
	}
	for name, value := range a.Headers {
		request.Header.Set(name, value)
	}
	if a.Username+a.Password != "" {
		request.SetBasicAuth(a.Username, a.Password)
	}
	client := s.fetcher.Client(s.reach.To(u.String(), fetch.Limits{Silence: 20 * time.Second, Bytes: upload.MaxUploadSize}))
	client.CheckRedirect = func(next *http.Request, before []*http.Request) error {
		if fetch.Origin(next.URL) != fetch.Origin(u) {
			clear(next.Header)
		}
		if len(before) == 10 {
			return fault.Reason("it redirects without end")
		}
		return nil
	}
	answer, err := client.Do(request)
	if err != nil {
		return got, unreachable(err)
	}
	defer answer.Body.Close()
	// The links of a page must not inherit a password.
	got.url = new(*answer.Request.URL)
	got.url.User = nil
	if err := refusal(answer.StatusCode); err != nil {
		return got, err
	}
	body, err := io.ReadAll(io.LimitReader(answer.Body, lookedAt))
	if err != nil {
		return got, unreachable(err)
	}
	if packed, err := gzip.NewReader(bytes.NewReader(body)); err == nil {
		body, _ = io.ReadAll(io.LimitReader(packed, lookedAt)) // its start will do
	}
	contentType := answer.Header.Get("Content-Type")
	got.Finding, got.text = discover.Recognize(ctx, body, contentType), listing.Decode(body, contentType)
	return got, nil
}

func unreachable(err error) error {
	return fault.New(fault.PeerFailed, "The address cannot be fetched: %s.", fetch.Problem(err))
}

func refusal(status int) error {
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fault.New(fault.PeerFailed, "The server answered %d: it may want a name and a password, or a key.", status)
	case status == http.StatusNotFound, status == http.StatusGone:
		return fault.New(fault.PeerFailed, "The server has nothing at that address. Check its spelling.")
	case status/100 != 2:
		return fault.New(fault.PeerFailed, "The address answered %d %s.", status, http.StatusText(status))
	}
	return nil
}

// withoutVerb gives a repository's base address, in which any other parameter stays as it was typed.
func withoutVerb(u *url.URL) *url.URL {
	base := *u
	base.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains([]string{"", "verb", "metadataPrefix", "set", "from", "until", "identifier", "resumptionToken"}, name)
	}), "&")
	return &base
}

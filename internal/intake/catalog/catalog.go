// Package catalog is the pipeline from a library system to the indexes that show its records.
//
// Each record of the source has an entry, whose stage names the step that it waits
// for. A step takes its entries in batches, and commits each batch with their next
// stage. So a run that is killed loses nothing, and the next one goes on from there.
package catalog

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/intake/deletion"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
	"github.com/shelfwire/shelfwire/internal/records"
)

const day = 24 * time.Hour

// A Catalog is one catalogue, of the configuration file or saved, checked and with its defaults.
type Catalog struct {
	name string
	id   uuid.UUID
	Settings
	saved.State
	profile *argot.Profile
	targets []*target
	// deletablePercent of the collection may be deleted without confirmation.
	deletablePercent float64
	// secrets hides the keys that a peer's message may repeat.
	secrets secret.Set
	reach   fetch.Reach
	// unusable is set, and little else, if saved settings no longer pass their checks.
	unusable error
}

func idOf(name string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte("catalog "+name)) }

func newCatalog(name string, settings Settings) *Catalog {
	return &Catalog{name: name, id: idOf(name), Settings: settings}
}

// Compile checks catalogues, and gives them by name. profile is for those that name none.
func Compile(settings map[string]Settings, profile string) ([]*Catalog, error) {
	var all []*Catalog
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		given := settings[name]
		given.Profile = cmp.Or(given.Profile, profile)
		compiled := newCatalog(name, given)
		if slices.ContainsFunc(all, func(other *Catalog) bool { return other.slug() == compiled.slug() }) {
			return nil, given.ErrorAt(errors.New("another catalogue's name differs from this in case or punctuation alone"))
		}
		if err := compiled.check(); err != nil {
			return nil, err
		}
		all = append(all, compiled)
	}
	return all, nil
}

func (c *Catalog) slug() string { return content.Slug(c.name, "") }

// A checker keeps the first mistake, and the secrets that it has seen.
type checker struct {
	yamlfile.Location
	err     error
	secrets secret.Set
}

// want takes a key as its parts with dots between them.
func (k *checker) want(holds bool, key, format string, args ...any) {
	if !holds && k.err == nil {
		k.err = k.ErrorAt(fmt.Errorf(format, args...), strings.FieldsFunc(key, func(c rune) bool { return c == '.' })...)
	}
}

// address does not repeat a wrong one, which may hold a password.
func (k *checker) address(key, address string) *url.URL {
	u, err := url.Parse(address)
	isWeb := err == nil && fetch.IsWeb(u)
	k.want(isWeb, key, "give an address that begins with http:// or https://")
	if !isWeb {
		return &url.URL{}
	}
	password, _ := u.User.Password()
	k.hide(password)
	return u
}

func (k *checker) secret(key string, value yamlfile.Text) {
	k.want(value != "" && !strings.ContainsAny(string(value), "\r\n"), key, "it is needed, on one line")
	k.hide(string(value))
}

func (k *checker) hide(value string) {
	if len(value) >= secret.Shortest {
		k.secrets.Add(value, secret.Mask)
	}
}

func (k *checker) headers(o *OAI) {
	if o.APIKey != "" {
		k.secret("oai.api_key", o.APIKey)
	}
	for name, value := range o.Headers {
		k.want(httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(strings.TrimSpace(string(value))), "oai.headers."+name, "HTTP does not allow this name or its value")
		k.want(o.APIKey == "" || !strings.EqualFold(name, "Authorization"), "oai.api_key", "it is sent as Authorization, so leave that header out")
		k.hide(strings.TrimSpace(string(value)))
		for word := range strings.FieldsSeq(string(value)) {
			k.hide(word) // a reply may repeat a token without its "Bearer"
		}
	}
}

// Header is what each request to the repository is sent with.
func (o *OAI) Header() http.Header {
	header := http.Header{}
	for name, value := range o.Headers {
		header.Set(name, strings.TrimSpace(string(value)))
	}
	if o.APIKey != "" {
		header.Set("Authorization", "apikey "+string(o.APIKey))
	}
	return header
}

func (k *checker) drop(key string, d *DropFolder) {
	d.Pattern = cmp.Or(d.Pattern, "*.tar.gz")
	_, err := filepath.Match(d.Pattern, "")
	k.want(d.Dir != "", key+".dir", "name the folder that Alma publishes to")
	k.want(err == nil, key+".pattern", "%q is not a pattern such as *.tar.gz", d.Pattern)
}

var fieldSpec = regexp.MustCompile(`^(00\d|[0-9A-Za-z]{4})$`)

func (c *Catalog) check() (err error) {
	k := &checker{Location: c.Location, secrets: c.secrets}
	nameErr := records.CheckCollectionName(c.name)
	k.want(nameErr == nil, "", "%v", nameErr)
	k.want((c.OAI == nil) != (c.Files == nil), "", "give it one source, oai or files")
	if c.profile == nil { // a saved catalogue comes with its own
		c.profile, err = argot.LoadProfile(c.Profile)
	}
	k.want(err == nil, "profile", "%v", err)

	c.Every = cmp.Or(c.Every, yamlfile.Duration(15*time.Minute))
	c.RequireInventory = cmp.Or(c.RequireInventory, new(true))
	c.deletablePercent, err = deletion.Percent(c.MaxDeletedPercent)
	k.want(err == nil, "max_deleted_percent", "%v", err)
	if s := c.Suppressed; s != nil {
		k.want(s.Field != "", "suppressed.field", "give a tag and a subfield code, such as 999s")
	}
	if o := c.OAI; o != nil {
		k.want(!k.address("oai.url", o.URL).Query().Has("verb"), "oai.url", "give the base address, without verb= and the other arguments")
		k.headers(o)
		o.Overlap, o.Reconcile = cmp.Or(o.Overlap, new(yamlfile.Duration(10*time.Minute))), cmp.Or(o.Reconcile, new(yamlfile.Duration(7*day)))
	}
	if c.Files != nil {
		k.drop("files", c.Files)
	}
	if p := c.Primo; p != nil {
		k.drop("primo", &p.DropFolder)
		p.MMSID = cmp.Or(p.MMSID, "001")
		k.want(fieldSpec.MatchString(string(p.MMSID)), "primo.mms_id", "give a control field, or a tag and a subfield code, such as 001 or 035a")
	}
	if c.Availability != nil {
		c.checkAvailability(k)
	}
	for i, t := range c.Publish {
		c.addTarget(k, "publish."+strconv.Itoa(i), t)
	}
	c.secrets = k.secrets
	return k.err
}

func (c *Catalog) checkAvailability(k *checker) {
	const almasBatch, summonsBatch = 100, 50
	a := c.Availability
	k.want((a.Summon == nil) != (a.Alma == nil), "availability", "name one service, summon or alma")
	if a.Summon != nil {
		k.address("availability.summon.url", a.Summon.URL)
		k.secret("availability.summon.client_key", a.Summon.ClientKey)
		k.want(c.Primo != nil, "availability.summon", "Summon is asked by Primo's ids, so add primo: {dir: ...}, or ask alma instead")
		a.Batch = cmp.Or(a.Batch, summonsBatch)
	}
	if a.Alma != nil {
		k.address("availability.alma.url", a.Alma.URL)
		k.secret("availability.alma.api_key", a.Alma.APIKey)
		a.Alma.Reserve = cmp.Or(a.Alma.Reserve, new(2000))
		k.want(*a.Alma.Reserve >= 0, "availability.alma.reserve", "it cannot be negative")
	}
	a.Batch, a.DailyCalls = cmp.Or(a.Batch, almasBatch), cmp.Or(a.DailyCalls, 10_000)
	a.Every, a.Pace = cmp.Or(a.Every, yamlfile.Duration(day)), cmp.Or(a.Pace, new(yamlfile.Duration(200*time.Millisecond)))
	k.want(a.Batch > 0 && a.Batch <= almasBatch, "availability.batch", "give a number from 1 to %d", almasBatch)
	k.want(a.DailyCalls > 0, "availability.daily_calls", "it cannot be negative")
}

// source says where the records come from, without secrets.
func (c *Catalog) source() string {
	if c.OAI == nil {
		return c.Files.Dir
	}
	u, _ := url.Parse(c.OAI.URL) // it was checked
	return fetch.Redact(u)
}

// sourceDigest changes when the source may hold other records.
func (c *Catalog) sourceDigest() string {
	if c.OAI == nil {
		return "files"
	}
	u, _ := url.Parse(c.OAI.URL) // it was checked
	return digest(fetch.WithoutCredentials(u), string(c.OAI.Set), cmp.Or(c.OAI.Prefix, c.profile.OAIPrefix))
}

// rulesDigest changes when the same harvest may give other records. Argot dates living serials by the year.
func (c *Catalog) rulesDigest(now time.Time) string {
	return digest(c.profile.Digest(), fmt.Sprint(*c.RequireInventory, c.Suppressed, c.Availability != nil, now.Year()))
}

func digest(parts ...string) string {
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(strings.Join(parts, "\n"))))
}

package content

import (
	"cmp"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// Limits on one node.
const (
	MaxNameLength    = 500 // characters in a title or a term's name
	MaxParagraphs    = 500
	MaxReferences    = 500 // nodes pointed at, and files used
	MaxTerms         = 100
	MaxDocumentBytes = 1 << 20
)

// A checker is a part of a document that has rules of its own.
type checker interface{ check() error }

// Check reports the first thing wrong with the document, and where it is.
// The publication date may still be missing.
func (d *Document) Check() error {
	if err := CheckName("the title", d.Title); err != nil {
		return err
	}
	if len(d.Paragraphs) > MaxParagraphs {
		return fault.Reason("it has %d paragraphs; the limit is %d", len(d.Paragraphs), MaxParagraphs)
	}
	if d.PublicationDate != (DateTime{}) {
		if err := d.PublicationDate.check(); err != nil {
			return err
		}
	}
	if d.Language != nil {
		if err := CheckLanguage(*d.Language); err != nil {
			return err
		}
	}
	if err := checkAll(&d.Fields); err != nil {
		return err
	}
	for i := range d.Paragraphs {
		if err := checkAll(&d.Paragraphs[i]); err != nil {
			return fault.Reason("paragraph %d: %v", i+1, err)
		}
	}
	if nodes, files := d.References(); max(len(nodes), len(files)) > MaxReferences {
		return fault.Reason("it points at %d nodes and %d files; the limit is %d of each", len(nodes), len(files), MaxReferences)
	}
	return nil
}

// CheckName checks a title, a label or the like. what, with any whatArgs, names it in the error.
func CheckName(what fault.Text, name string, whatArgs ...any) error {
	switch {
	case strings.TrimSpace(name) == "":
		return fault.Reason("%s is empty", what.With(whatArgs...))
	case !utf8.ValidString(name) || strings.ContainsFunc(name, isForbiddenControl):
		return fault.Reason("%s has a control character or is not UTF-8", what.With(whatArgs...))
	case utf8.RuneCountInString(name) > MaxNameLength:
		return fault.Reason("%s is longer than %d characters", what.With(whatArgs...), MaxNameLength)
	}
	return nil
}

var languageTag = regexp.MustCompile(`^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,4}$`)

// CheckLanguage checks the form of a language tag.
func CheckLanguage(tag string) error {
	if !languageTag.MatchString(tag) {
		return fault.Reason("%.40q is not a language tag, such as da or en-GB", tag)
	}
	return nil
}

func isForbiddenControl(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }

func checkAll[Root any](root *Root) error {
	for part := range All[checker](root) {
		if err := part.check(); err != nil {
			return err
		}
	}
	return nil
}

func checkOneOf[OneOf any](oneOf *OneOf, what fault.Text) error {
	count := 0
	for range members(reflect.ValueOf(oneOf).Elem()) {
		count++
	}
	if count != 1 {
		return fault.Reason("exactly one type of %s is needed, not %d", what, count)
	}
	return nil
}

func (f *AnyFields) check() error    { return checkOneOf(f, "node") }
func (p *AnyParagraph) check() error { return checkOneOf(p, "paragraph") }
func (v *AnyVideo) check() error     { return checkOneOf(v, "film") }

func (a *GoArticle) check() error {
	if a.TeaserImage == nil {
		return fault.Reason("a Go article needs a teaser image")
	}
	return nil
}

func (e *Event) check() error {
	if e.Ends().Timestamp < e.Start.Timestamp {
		return fault.Reason("the event ends before it starts")
	}
	for _, genre := range e.Genres {
		if err := CheckName("a genre", genre); err != nil {
			return err
		}
	}
	if e.Audience != nil && !slices.Contains(Audiences, *e.Audience) {
		return fault.Reason("the audience %.40q is unknown", *e.Audience)
	}
	if e.TicketURL != nil {
		return checkAddress(*e.TicketURL, "http", "https", "mailto", "tel")
	}
	return nil
}

// Check reports what is wrong with a place.
func (p *Place) Check() error { return p.check() }

func (p *Place) check() error {
	return cmp.Or(CheckName("the place's name", p.Name), CheckName("the place's address", p.String()))
}

var currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)

func (p *Price) check() error {
	const highest = 1e9
	switch {
	case !(p.Amount >= 0 && p.Amount <= highest):
		return fault.Reason("the price %v is out of range", p.Amount)
	case !currencyCode.MatchString(p.Currency):
		return fault.Reason("%.20q is not the code of a currency, such as DKK or EUR", p.Currency)
	}
	return nil
}

func (w *WorkID) check() error {
	if w.URL == nil {
		return nil
	}
	return checkAddress(*w.URL, "http", "https")
}

func (c *Credit) check() error {
	if !slices.Contains(CreditRoles, c.Role) {
		return fault.Reason("the role %.40q is not one of %s", c.Role, strings.Join(CreditRoles, ", "))
	}
	return CheckName("a credit's name", c.Name)
}

func (c *GoCategory) check() error { return checkColor(c.GoColor) }
func (p *GoLinkbox) check() error  { return checkColor(p.GoColor) }

var color = regexp.MustCompile(`^content_color_[1-4]$`)

func checkColor(c *string) error {
	if c != nil && !color.MatchString(*c) {
		return fault.Reason("the colour %.40q is not one of content_color_1 to content_color_4", *c)
	}
	return nil
}

func (d *DateTime) check() error {
	// The years 1 to 9999. This also catches milliseconds given for seconds.
	const earliest, latest = -62135596800, 253402300799
	if d.Timestamp < earliest || d.Timestamp > latest {
		return fault.Reason("the timestamp %d is out of range; give Unix seconds", d.Timestamp)
	}
	_, err := Zone(d.Timezone)
	return err
}

// Zone finds a time zone by a name that every server knows.
func Zone(name string) (*time.Location, error) {
	zone, err := loadZone(name)
	if err != nil || !zoneName.MatchString(name) || name == "Local" {
		return nil, fault.Reason("the time zone %.40q is unknown; give a name such as Europe/Copenhagen", name)
	}
	return zone, nil
}

// zoneName keeps out what only one machine's zone folder holds, such as "localtime".
var zoneName = regexp.MustCompile(`^[A-Z]`)

var hash = regexp.MustCompile(`^[0-9a-f]{64}$`)

func (b *Blob) check() error {
	if !hash.MatchString(b.Hash) {
		return fault.Reason("%.80q is not the hash of a file", b.Hash)
	}
	return nil
}

func (l *Link) check() error {
	switch {
	case l.Internal():
		return nil
	case l.URL == nil || *l.URL == "":
		return fault.Reason("a link needs an address or the id of a node")
	}
	return checkAddress(*l.URL, "", "http", "https", "mailto", "tel")
}

func (v *MediaVideo) check() error     { return checkAddress(v.MediaOembedVideo, "http", "https") }
func (v *MediaVideotool) check() error { return checkAddress(v.MediaVideotool, "http", "https") }

func (v *MediaVideotoolVertical) check() error {
	return checkAddress(v.MediaVideotoolVertical, "http", "https")
}

func (p *MaterialGridLinkAutomatic) check() error {
	return checkAddress(p.MaterialGridLink, "", "http", "https")
}

func checkAddress(address string, schemes ...string) error {
	if u, err := url.Parse(address); err != nil || !slices.Contains(schemes, u.Scheme) {
		return fault.Reason("%.80q is not a web address", address)
	}
	return nil
}

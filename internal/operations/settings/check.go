package settings

import (
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
)

// Each of these checks one value, from the file or from a page, and gives it as it is kept.

// CleanName checks a server's name.
func CleanName(name string) (string, error) { return name, content.CheckName("the name", name) }

var hexColor = regexp.MustCompile(`^#?([0-9a-f]{6}|[0-9a-f]{3})$`)

// CleanColor gives a colour as #rrggbb.
func CleanColor(color string) (string, error) {
	match := hexColor.FindStringSubmatch(strings.ToLower(color))
	if match == nil {
		return "", fault.Reason("%.40q is not a colour such as #11605c", color)
	}
	digits := match[1]
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	return "#" + digits, nil
}

// CleanTimeZone checks the name of a zone.
func CleanTimeZone(name string) (string, error) {
	// An offset alone has no name, and would know nothing of summer time.
	zone := clock.DescribedZone(name)
	if zone == nil || zone.String() == "" {
		return "", fault.Reason("%.60q is not a time zone such as Europe/Copenhagen", name)
	}
	return zone.String(), nil
}

func zoneNamed(name string) *time.Location {
	if name == "" {
		return time.Local
	}
	return content.DateTime{Timezone: name}.Time().Location()
}

// CleanWebhook checks an address, and never repeats it.
func CleanWebhook(address string) (string, error) {
	if u, err := url.Parse(address); err != nil || !fetch.IsWeb(u) {
		return "", fault.Reason("the webhook is not a web address")
	}
	return address, nil
}

// CleanEmail checks an address for alerts.
func CleanEmail(address string) (string, error) { return address, mail.CheckAddress(address) }

package saved

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
)

// An address is cut up as it was typed, since net/url would refuse or escape its placeholders.
type address struct {
	scheme, user, password, host, path, fragment string
	parameters                                   []parameter
}

// A parameter's name ends with its equals sign, if it has one.
type parameter struct{ name, value string }

var addressParts = regexp.MustCompile(`(?s)^(\w*://)?(?:([^:/?#]*)(?::([^/?#]*))?@)?([^/?#]*)([^?#]*\??)([^#]*)(.*)$`)

func splitAddress(text string) address {
	m := addressParts.FindStringSubmatch(strings.TrimSpace(text))
	a := address{scheme: m[1], user: m[2], password: m[3], host: m[4], path: m[5], fragment: m[7]}
	for pair := range strings.SplitSeq(m[6], "&") {
		end := strings.IndexByte(pair, '=') + 1
		if end == 0 {
			end = len(pair)
		}
		a.parameters = append(a.parameters, parameter{pair[:end], pair[end:]})
	}
	return a
}

func (a address) String() string {
	user := a.user
	if a.password != "" {
		user += ":" + a.password
	}
	if user != "" {
		user += "@"
	}
	pairs := make([]string, len(a.parameters))
	for i, p := range a.parameters {
		pairs[i] = p.name + p.value
	}
	return a.scheme + user + a.host + a.path + strings.Join(pairs, "&") + a.fragment
}

// Origin gives the scheme and host of an address as it would be asked, though it may have placeholders.
func Origin(text string) string {
	a := splitAddress(text)
	return strings.Replace(strings.ToLower(a.scheme), "webcal:", "https:", 1) + a.host
}

// searchParameter matches names that only sound like secrets, and whose values are words in the items.
var searchParameter = regexp.MustCompile(`(?i)keyword|(?:zip|post|postal)_?code`)

func (p parameter) isSecret() bool {
	pair := p.name + p.value
	isPlaceholder := strings.HasPrefix(p.value, "{")
	return p.value != "" && !isPlaceholder && !searchParameter.MatchString(p.name) &&
		(p.value == secret.Mask || fetch.Redact(&url.URL{RawQuery: pair}) != "?"+pair)
}

// credentials is the password, or else the name, which is then a key.
func (a *address) credentials() *string {
	if a.password != "" {
		return &a.password
	}
	return &a.user
}

func (a *address) secrets() (parts []*string) {
	if *a.credentials() != "" {
		parts = append(parts, a.credentials())
	}
	for i, p := range a.parameters {
		if p.isSecret() {
			parts = append(parts, &a.parameters[i].value)
		}
	}
	return parts
}

func (a address) masked() string {
	a.path, a.parameters = secret.MaskPath(a.path), slices.Clone(a.parameters)
	for _, part := range a.secrets() {
		*part = secret.Mask
	}
	return a.String()
}

// unmask takes what is masked from the first of some other addresses, and the keys in its path
// from any of them. It removes what they do not have, and gives the names of that.
func (a *address) unmask(others []address) (cleared []string) {
	var former address
	var paths []string
	for _, other := range slices.Backward(others) {
		former, paths = other, append(paths, other.path)
	}
	var lacksKey bool
	if a.path, lacksKey = secret.UnmaskPath(a.path, paths); lacksKey {
		cleared = append(cleared, "path")
	}
	if *a.credentials() == secret.Mask {
		*a.credentials() = *former.credentials()
		if *former.credentials() == "" {
			a.user, cleared = "", append(cleared, "password")
		}
	}
	var kept []parameter
	for _, p := range a.parameters {
		switch i := slices.IndexFunc(former.parameters, func(known parameter) bool { return known.name == p.name }); {
		case p.value != secret.Mask:
			kept = append(kept, p)
		case i >= 0:
			kept = append(kept, former.parameters[i])
		default:
			cleared = append(cleared, strings.TrimSuffix(p.name, "="))
		}
	}
	a.parameters = kept
	if kept == nil {
		a.path = strings.TrimSuffix(a.path, "?")
	}
	return cleared
}

package importer

import (
	"net/url"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
)

// secrets are the values that an importer has from the environment, and its password.
// Whatever is shown of its work has their names in their place.
type secrets struct{ secret.Set }

func newSecrets(c listing.Settings) (s secrets) {
	add := func(value, name string) {
		// A server's bare address is often a variable, and hides nothing.
		if origin, err := fetch.BaseURL(value); len(value) < secret.Shortest || err == nil && strings.Count(origin, "/") == 2 {
			return
		}
		s.Add(value, name)
		s.Add(strings.Replace(value, "webcal:", "https:", 1), name)
	}
	for name, value := range c.Variables {
		add(value, "${"+name+"}")
	}
	add(string(c.Password), secret.Mask)
	return s
}

func (s secrets) hideIn(problems []listing.Problem) {
	for i := range problems {
		problems[i].Message = s.Hide(problems[i].Message)
	}
}

func (s secrets) address(u *url.URL) string {
	// The whole address may be a variable, and is then found only before it is changed.
	if whole := s.Hide(u.String()); strings.HasPrefix(whole, "${") && strings.HasSuffix(whole, "}") && !strings.Contains(whole, "/") {
		return whole
	}
	return s.Hide(fetch.Redact(u))
}

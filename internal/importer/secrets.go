package importer

import (
	"bytes"
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/config"
	"github.com/shelfwire/shelfwire/internal/fetch"
	"github.com/shelfwire/shelfwire/internal/importer/format"
)

// A shorter value is no secret, and would be found in every text.
const shortestSecret = 5

// secrets are the values that an importer has from the environment, and its password,
// longest first. Whatever is shown of its work has their names in their place.
type secrets []secret

type secret struct{ value, name string }

func newSecrets(c config.Importer) (s secrets) {
	add := func(value, name string) {
		// A server's bare address is often a variable, and hides nothing.
		if origin, err := fetch.BaseURL(value); len(value) < shortestSecret || err == nil && strings.Count(origin, "/") == 2 {
			return
		}
		for _, spelling := range []string{value, url.QueryEscape(value), url.PathEscape(value), strings.Replace(value, "webcal:", "https:", 1)} {
			if !slices.ContainsFunc(s, func(known secret) bool { return known.value == spelling }) {
				s = append(s, secret{spelling, name})
			}
		}
	}
	for name, value := range c.Variables {
		add(value, "${"+name+"}")
	}
	add(string(c.Password), "xxxxx")
	slices.SortFunc(s, func(a, b secret) int { return cmp.Or(len(b.value)-len(a.value), cmp.Compare(a.name, b.name)) })
	return s
}

func (s secrets) hide(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret.value, secret.name)
	}
	return text
}

func (s secrets) hideIn(problems []format.Problem) {
	for i := range problems {
		problems[i].Message = s.hide(problems[i].Message)
	}
}

func (s secrets) address(u *url.URL) string {
	// The whole address may be a variable, and is then found only before it is changed.
	if whole := s.hide(u.String()); strings.HasPrefix(whole, "${") && strings.HasSuffix(whole, "}") && !strings.Contains(whole, "/") {
		return whole
	}
	return s.hide(fetch.Redact(u))
}

// copy is io.Copy through hide. Replies repeat the key that they were asked with, as in a link to the next page.
func (s secrets) copy(w io.Writer, r io.Reader) error {
	if len(s) == 0 {
		_, err := io.Copy(w, r)
		return err
	}
	const chunk = 64 << 10
	var pending bytes.Buffer
	for {
		n, err := pending.ReadFrom(io.LimitReader(r, chunk))
		if err != nil {
			return err
		}
		// The end may be the beginning of a secret, and waits for the next chunk.
		text := s.hide(pending.String())
		whole := max(0, len(text)-len(s[0].value))
		if n < chunk {
			whole = len(text)
		}
		if _, err := io.WriteString(w, text[:whole]); err != nil || n < chunk {
			return err
		}
		pending.Reset()
		pending.WriteString(text[whole:])
	}
}

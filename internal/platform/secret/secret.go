// Package secret keeps keys and passwords out of what is shown and stored. Servers repeat
// the key that they were asked with, in an error or in a link to the next page.
package secret

import (
	"bytes"
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"
)

// Mask stands for a secret that has no name.
const Mask = "xxxxx"

// Shortest is the length below which a setting would be found in every text, and is not worth hiding.
const Shortest = 5

// A Set holds secrets in each of their spellings, longest first. Its zero value hides nothing.
type Set []spelling

type spelling struct{ value, shown string }

// Add has shown stand for the value, as it is and as addresses spell it.
func (s *Set) Add(value, shown string) {
	if value == "" {
		return
	}
	for _, spelt := range []string{value, url.QueryEscape(value), url.PathEscape(value)} {
		*s = append(*s, spelling{spelt, shown})
	}
	slices.SortFunc(*s, func(a, b spelling) int {
		return cmp.Or(len(b.value)-len(a.value), cmp.Compare(a.value, b.value), cmp.Compare(a.shown, b.shown))
	})
	*s = slices.CompactFunc(*s, func(a, b spelling) bool { return a.value == b.value })
}

// Hide gives the text without the secrets.
func (s Set) Hide(text string) string {
	for _, secret := range s {
		text = strings.ReplaceAll(text, secret.value, secret.shown)
	}
	return text
}

// Copy is io.Copy through Hide, and reports whether it hid anything. What was read before an error is copied.
func (s Set) Copy(w io.Writer, r io.Reader) (hid bool, err error) {
	if len(s) == 0 {
		_, err := io.Copy(w, r)
		return false, err
	}
	const chunk = 64 << 10
	var pending bytes.Buffer
	for {
		n, readErr := pending.ReadFrom(io.LimitReader(r, chunk))
		read := pending.String()
		text, isLast := s.Hide(read), n < chunk || readErr != nil
		hid = hid || text != read
		// The end may be the beginning of a secret, and waits for the next chunk.
		whole := max(0, len(text)-len(s[0].value))
		if isLast {
			whole = len(text)
		}
		if _, err := io.WriteString(w, text[:whole]); err != nil || isLast {
			return hid, cmp.Or(err, readErr)
		}
		pending.Reset()
		pending.WriteString(text[whole:])
	}
}

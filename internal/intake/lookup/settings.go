package lookup

import (
	"errors"
	"net/mail"
	"net/url"

	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// Settings say whom to ask, and in whose name. Zero values are defaults.
type Settings struct {
	// Off refuses every look-up, for a server that must not reach the internet.
	Off bool `yaml:"off"`
	// Email is sent with each request, so that a service can write before it blocks.
	Email string `yaml:"email"`
	// The addresses are for a mirror or a proxy.
	DOI   string `yaml:"doi"`
	ISBN  string `yaml:"isbn"`
	PMID  string `yaml:"pmid"`
	ArXiv string `yaml:"arxiv"`
}

// Check gives the first mistake, with its key.
func (s Settings) Check() (key string, err error) {
	if address, err := mail.ParseAddress(s.Email); s.Email != "" && (err != nil || address.Address != s.Email) {
		return "email", errors.New("give an address such as library@example.org")
	}
	for _, given := range [][2]string{{"doi", s.DOI}, {"isbn", s.ISBN}, {"pmid", s.PMID}, {"arxiv", s.ArXiv}} {
		if u, err := url.Parse(given[1]); given[1] != "" && (err != nil || !fetch.IsWeb(u) || u.RawQuery != "") {
			return given[0], errors.New("give an address that begins with http:// or https://, without a query")
		}
	}
	return "", nil
}

package discover_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/discover"
)

func FuzzOnlyWebAddressesAreOffered(f *testing.F) {
	f.Add(`<title>Town</title><base href="/a/"><link rel=alternate type="application/rss+xml" href="news.rss"><a href="webcal://example.org/e.ics">Events</a>`)
	f.Add(`<tv><channel id="one"><display-name>One</display-name></channel></tv>`)
	f.Add("BEGIN:VCALENDAR\r\nX-WR-CALNAME:Town\r\nEND:VCALENDAR")
	base := &url.URL{Scheme: "https", Host: "example.org"}
	f.Fuzz(func(t *testing.T, body string) {
		discover.Channels(body)
		if found := discover.Recognize(t.Context(), []byte(body), ""); found.HasRecords && found.Format == "" {
			t.Error("records were found in no format")
		}
		for _, link := range discover.Links(body, base) {
			if !strings.HasPrefix(link.URL, "https://") && !strings.HasPrefix(link.URL, "http://") {
				t.Errorf("%q is offered", link.URL)
			}
		}
	})
}

func TestALinksTitleReadsAsOnThePage(t *testing.T) {
	for written, want := range map[string]string{
		`<b>W</b>ord<!-- x -->s`:          "Words",
		`<em>Town</em> <span>news</span>`: "Town news",
		`Town<br>news`:                    "Town news",
		`<h3>Town</h3>news`:               "Town news",
	} {
		links := discover.Links(`<a href="/events.ics">`+written+`</a>`, &url.URL{Scheme: "https", Host: "example.org"})
		if len(links) != 1 || links[0].Title != want {
			t.Errorf("%s gives %+v, want the title %q", written, links, want)
		}
	}
}

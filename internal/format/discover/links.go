package discover

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/mapped"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

const maxLinks = 12

// A Link leads from a web page to what is likely a source.
type Link struct {
	URL string
	// Finding is as the page has it.
	Finding
}

var (
	mediaTypes = map[string]string{
		"application/rss+xml": "feed", "application/atom+xml": "feed", "application/rdf+xml": "feed", "application/feed+json": "feed",
		"text/calendar": "ical",
	}
	addressPatterns = []struct {
		pattern *regexp.Regexp
		Finding
	}{
		{regexp.MustCompile(`(?i)^webcal:|\.(?:ics|ical)(?:$|\?)|[?&]ical=1|/ical/?$`), Finding{Format: "ical"}},
		{regexp.MustCompile(`(?i)\.(?:rss|atom)(?:$|\?)|/(?:feed|rss|atom)(?:\.xml|/)?(?:$|\?)`), Finding{Format: "feed"}},
		{regexp.MustCompile(`(?i)\.bib$`), Finding{Format: "bibtex", HasRecords: true}},
		{regexp.MustCompile(`(?i)\.ris$`), Finding{Format: "ris", HasRecords: true}},
	}
)

// Links finds the feeds, calendars and publication lists that a page names, in its own order.
func Links(page string, base *url.URL) (links []Link) {
	doc, err := mapped.ParseHTML(page)
	if err != nil {
		return nil
	}
	for n := range doc.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		attributes := map[string]string{}
		for _, a := range n.Attr {
			attributes[a.Key] = strings.TrimSpace(a.Val)
		}
		if moved, err := base.Parse(attributes["href"]); n.Data == "base" && err == nil {
			base = moved
		}
		link := Link{Finding: findingOf(n.Data, attributes)}
		if link.Format == "" {
			continue
		}
		link.URL = listing.Resolve(base, strings.Replace(attributes["href"], "webcal:", "https:", 1))
		link.Title = listing.Excerpt(cmp.Or(attributes["title"], attributes["aria-label"], markup.Opening(n)), 100)
		if link.URL != "" && !slices.ContainsFunc(links, func(other Link) bool { return other.URL == link.URL }) {
			links = append(links, link)
		}
		if len(links) == maxLinks {
			break
		}
	}
	return links
}

func findingOf(element string, attributes map[string]string) Finding {
	mediaType, _, _ := strings.Cut(strings.ToLower(attributes["type"]), ";")
	if format := mediaTypes[mediaType]; format != "" && (element == "a" || element == "link") {
		return Finding{Format: format}
	}
	for _, known := range addressPatterns {
		if element == "a" && known.pattern.MatchString(attributes["href"]) {
			return known.Finding
		}
	}
	return Finding{}
}

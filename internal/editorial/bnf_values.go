package editorial

import (
	"html"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

// fitValues shortens each value to its column in Drupal, and takes out a hidden author,
// whom Drupal would show.
func fitValues(d *content.Document) {
	shortenLines(&d.Title)
	for part := range content.All[any](d) {
		switch p := part.(type) {
		case *content.Byline:
			p.DropHiddenAuthor()
			shortenLines(p.OverrideAuthor)
		case *content.Article:
			p.CanonicalURL = ifFits(p.CanonicalURL)
		case *content.Page:
			p.CanonicalURL = ifFits(p.CanonicalURL)
		case *content.Teaser:
			shortenLines(p.TeaserText)
		case *content.GoCategory:
			shortenLines(&p.CategoryMenuTitle)
		case *content.MediaItem:
			shortenLines(&p.Name)
		case *content.MediaImage:
			shortenLines(p.Byline)
		case *content.Image:
			shorten(p.Alt, content.BNFAltLength)
		case *content.File:
			shortenLines(p.Name)
		case *content.Link:
			shortenLines(p.Title)
		case *content.Accordion:
			shortenHeading(&p.AccordionTitle)
		case *content.Recommendation:
			shortenHeading(p.RecommendationTitle)
		case content.WithBNFLines:
			shortenLines(p.BNFLines()...)
		}
	}
}

func ifFits(link *content.Link) *content.Link {
	if link == nil || !link.FitsBNF() {
		return nil
	}
	return link
}

func shortenLines(texts ...*string) {
	for _, text := range texts {
		shorten(text, content.BNFLineLength)
	}
}

func shorten(text *string, length int) {
	if text != nil && utf8.RuneCountInString(*text) > length {
		*text = strings.TrimSpace(string([]rune(*text)[:length-1])) + "…"
	}
}

// shortenHeading drops the markup of a heading that is too long, since Drupal counts that too.
func shortenHeading(heading *content.Text) {
	switch {
	case heading == nil || utf8.RuneCountInString(heading.Value) <= content.BNFLineLength:
	case heading.IsHTML():
		heading.Value = html.EscapeString(markup.Words(heading.Value))
		shortenLines(&heading.Value)
		heading.Value = cutEntity.ReplaceAllString(heading.Value, "…")
	default:
		shortenLines(&heading.Value)
	}
}

var cutEntity = regexp.MustCompile(`&[#\w]*…$`)

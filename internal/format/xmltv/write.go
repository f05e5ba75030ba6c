package xmltv

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/listing"
)

type (
	channelElement struct {
		XMLName xml.Name `xml:"channel"`
		ID      string   `xml:"id,attr"`
		Name    string   `xml:"display-name"`
		URL     string   `xml:"url"`
	}
	programmeElement struct {
		XMLName     xml.Name        `xml:"programme"`
		Start       string          `xml:"start,attr"`
		Stop        string          `xml:"stop,attr,omitempty"`
		Channel     string          `xml:"channel,attr"`
		Clump       string          `xml:"clumpidx,attr,omitempty"`
		Title       *textElement    `xml:"title"`
		Subtitle    *textElement    `xml:"sub-title"`
		Description *textElement    `xml:"desc"`
		Credits     *creditsElement `xml:"credits"`
		Categories  []*textElement  `xml:"category"`
		Keyword     *textElement    `xml:"keyword"`
		URL         string          `xml:"url,omitempty"`
	}
	creditsElement struct{ People []personElement }
	// A personElement is named by its role.
	personElement struct {
		XMLName   xml.Name
		Character *string `xml:"role,attr"`
		Name      string  `xml:",chardata"`
	}
	textElement struct {
		Language string `xml:"lang,attr,omitempty"`
		Text     string `xml:",chardata"`
	}
)

var plainSlug = regexp.MustCompile(`^[-a-z0-9]+$`)

// Write writes events as one channel. XMLTV cannot mark an event as cancelled, so
// those are left out.
func Write(w io.Writer, e listing.Export) error {
	// An ID has to look like a domain name.
	channel := channelElement{ID: e.ID + ".shelfwire", Name: listing.OneLine(e.Name), URL: e.Page}
	if plainSlug.MatchString(e.Slug) {
		channel.ID = e.Slug + ".shelfwire"
	}
	if _, err := io.WriteString(w, xml.Header+"<!DOCTYPE tv SYSTEM \"xmltv.dtd\">\n<tv generator-info-name=\"shelfwire\">\n"); err != nil {
		return err
	}
	out := xml.NewEncoder(w)
	out.Indent("  ", "  ")
	err := out.Encode(channel)

	// Events that overlap go out as a clump, so that no reader shortens or drops them.
	var clump []listing.Item
	var clumpEnds time.Time
	flush := func(next time.Time) {
		for i, it := range clump {
			p := element(it, channel.ID)
			if len(clump) > 1 {
				p.Clump = fmt.Sprintf("%d/%d", i, len(clump))
			}
			// Without a stop, it would be taken to last until whatever follows.
			if p.Stop == "" && (len(clump) > 1 || !next.IsZero()) {
				p.Stop = p.Start
			}
			if err == nil {
				err = out.Encode(p)
			}
		}
		clump = clump[:0]
	}
	for entry := range e.Entries {
		if entry.Cancelled {
			continue
		}
		if len(clump) > 0 && !entry.Start.Before(clumpEnds) && entry.Start.After(clump[len(clump)-1].Start) {
			flush(entry.Start)
		}
		clump = append(clump, entry.Item)
		if entry.End.After(clumpEnds) {
			clumpEnds = entry.End
		}
		if err != nil {
			return err
		}
	}
	flush(time.Time{})
	_, closeErr := io.WriteString(w, "\n</tv>\n")
	return cmp.Or(err, closeErr)
}

func element(it listing.Item, channel string) programmeElement {
	text := func(text string) *textElement {
		text = listing.Lines(text)
		if text == "" {
			return nil
		}
		return &textElement{Language: it.Language, Text: text}
	}
	p := programmeElement{
		Start: it.Start.Format(timeLayout), Channel: channel, URL: it.Link,
		Title: text(it.Title), Subtitle: text(it.Subtitle), Credits: credits(it.Credits),
		// Guides show the description, and seldom a keyword.
		Description: text(listing.OneLine(it.Location) + "\n" + cmp.Or(it.PlainBody(), it.Summary)),
	}
	for _, genre := range it.Genres {
		p.Categories = append(p.Categories, text(genre))
	}
	if location := listing.OneLine(it.Location); location != "" {
		p.Keyword = text(locationKeyword + location)
	}
	if !it.End.IsZero() {
		p.Stop = it.End.Format(timeLayout)
	}
	return p
}

// credits puts people in the order of their roles, as the DTD demands.
func credits(all []*content.Credit) *creditsElement {
	if len(all) == 0 {
		return nil
	}
	var e creditsElement
	for _, role := range content.CreditRoles {
		for _, c := range all {
			if c.Role != role {
				continue
			}
			person := personElement{XMLName: xml.Name{Local: role}, Name: listing.OneLine(c.Name)}
			if role == "actor" {
				person.Character = c.Character
			}
			e.People = append(e.People, person)
		}
	}
	return &e
}

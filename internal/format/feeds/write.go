package feeds

import (
	"cmp"
	"encoding/xml"
	"io"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

type (
	atomFeed struct {
		XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		ID      string      `xml:"id"`
		Title   string      `xml:"title"`
		Updated time.Time   `xml:"updated"`
		Author  atomPerson  `xml:"author"`
		Links   []atomLink  `xml:"link"`
		Entries []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		Language  string      `xml:"xml:lang,attr,omitempty"`
		ID        string      `xml:"id"`
		Title     string      `xml:"title"`
		Published time.Time   `xml:"published"`
		Updated   time.Time   `xml:"updated"`
		Author    *atomPerson `xml:"author"`
		Link      atomLink    `xml:"link"`
		Summary   string      `xml:"summary,omitempty"`
		Content   *atomText   `xml:"content"`
	}
	atomPerson struct {
		Name string `xml:"name"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
	}
	atomText struct {
		Type string `xml:"type,attr"`
		Text string `xml:",chardata"`
	}
)

// Write writes nodes as Atom. An event is dated by its start. Cancelled ones are left out.
func Write(w io.Writer, e listing.Export) error {
	feed := atomFeed{
		ID: "urn:uuid:" + e.ID, Title: e.Name, Updated: e.Changed, Author: atomPerson{e.Publisher},
		Links: []atomLink{{"self", e.Self}, {"alternate", e.Page}},
	}
	if e.Next != "" {
		feed.Links = append(feed.Links, atomLink{"next", e.Next})
	}
	for it := range e.Entries {
		if it.Cancelled {
			continue
		}
		entry := atomEntry{
			Language: it.Language, ID: "urn:uuid:" + it.Key, Title: it.Title, Summary: it.Summary,
			Published: cmp.Or(it.Start, it.Published), Updated: it.Changed, Link: atomLink{"alternate", cmp.Or(it.Link, it.Page)},
		}
		if it.Author != "" {
			entry.Author = &atomPerson{it.Author}
		}
		if it.HTML != "" {
			entry.Content = &atomText{"html", it.HTML}
		} else if it.Text != "" {
			entry.Content = &atomText{"text", it.Text}
		}
		feed.Entries = append(feed.Entries, entry)
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	out := xml.NewEncoder(w)
	out.Indent("", "  ")
	return out.Encode(feed)
}

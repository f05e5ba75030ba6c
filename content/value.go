package content

import (
	"sync"
	"time"
	_ "time/tzdata" // a zone that the hub accepts must be known on every site

	"github.com/google/uuid"
)

// Text formats, named as in Drupal. All but FormatPlain are HTML.
const (
	FormatBasic           = "basic"
	FormatPlain           = "plain_text"
	FormatUnderlinedTitle = "underlined_title"
	FormatGoBody          = "go_text_body"
)

// Text is formatted text.
type Text struct {
	Value  string `json:"value"`
	Format string `json:"format"`
}

// IsHTML reports whether Value is markup rather than plain text.
func (t *Text) IsHTML() bool { return t.Format != FormatPlain }

// A Link leads to a node or to an address.
type Link struct {
	Title *string `json:"title,omitempty"`
	// URL of a link to a node is set only when the node is presented.
	URL *string    `json:"url,omitempty"`
	ID  *uuid.UUID `json:"id,omitempty"`
}

// Internal reports whether the link leads to a node.
func (l *Link) Internal() bool { return l.ID != nil }

// A NodeList is a paragraph that shows chosen nodes.
type NodeList interface {
	NodeIDs() *[]uuid.UUID
}

// A WorkID names a work in the catalogue.
type WorkID struct {
	WorkID       *string `json:"workId,omitempty"`
	MaterialType *string `json:"materialType,omitempty"`
	// Title, Author and URL are those of a public record where the node was written, for sites that lack it.
	Title  *string `json:"title,omitempty"`
	Author *string `json:"author,omitempty"`
	URL    *string `json:"url,omitempty"`
}

// A CQLSearch is a catalogue search.
type CQLSearch struct {
	Value *string `json:"value,omitempty"`
}

// A DateTime is an instant and the zone that decides its calendar day.
type DateTime struct {
	Timestamp int64  `json:"timestamp"`
	Timezone  string `json:"timezone"`
}

// At gives t in UTC, in whole seconds.
func At(t time.Time) DateTime { return DateTime{Timestamp: t.Unix(), Timezone: "UTC"} }

// Time gives the instant in its own zone.
func (d DateTime) Time() time.Time {
	zone, err := loadZone(d.Timezone)
	if err != nil {
		zone = time.UTC
	}
	return time.Unix(d.Timestamp, 0).In(zone)
}

// zones saves reading the zone database for every date.
var zones sync.Map

func loadZone(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err == nil {
		zones.Store(name, zone)
	}
	return zone, err
}

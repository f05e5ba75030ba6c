package ical

import (
	"bufio"
	"cmp"
	"io"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/format/listing"
)

// Write writes events, each on its own and in UTC, which every calendar program reads alike.
func Write(w io.Writer, e listing.Export) error {
	out := writer{bufio.NewWriter(w)}
	out.line("BEGIN", "VCALENDAR")
	out.line("VERSION", "2.0")
	out.line("PRODID", "-//shelfwire//shelfwire//EN")
	out.text("NAME", e.Name)
	out.text("X-WR-CALNAME", e.Name)
	isEmpty := true
	for entry := range e.Entries {
		out.event(entry)
		isEmpty = false
	}
	if isEmpty {
		out.utcZone()
	}
	out.line("END", "VCALENDAR")
	return out.Flush()
}

// A writer leaves errors to Flush.
type writer struct{ *bufio.Writer }

// utcZone writes a component that shows nowhere, since RFC 5545 wants every calendar to have one.
func (w writer) utcZone() {
	w.line("BEGIN", "VTIMEZONE")
	w.line("TZID", "UTC")
	w.line("BEGIN", "STANDARD")
	w.line("DTSTART", "19700101T000000")
	w.line("TZOFFSETFROM", "+0000")
	w.line("TZOFFSETTO", "+0000")
	w.line("END", "STANDARD")
	w.line("END", "VTIMEZONE")
}

func (w writer) event(e listing.ExportedNode) {
	const utc, date = "20060102T150405Z", "20060102"
	w.line("BEGIN", "VEVENT")
	w.line("UID", e.Key)
	w.line("DTSTAMP", e.Changed.UTC().Format(utc))
	w.line("SEQUENCE", strconv.Itoa(e.Revision-1))
	if e.AllDay {
		last := clock.Date(e.Start)
		if e.End.After(e.Start) {
			last = clock.Date(e.End.Add(-time.Second))
		}
		w.line("DTSTART;VALUE=DATE", e.Start.Format(date))
		w.line("DTEND;VALUE=DATE", last.Add(day).Format(date))
	} else {
		w.line("DTSTART", e.Start.UTC().Format(utc))
		if e.End.After(e.Start) {
			w.line("DTEND", e.End.UTC().Format(utc))
		}
	}
	if e.Language != "" {
		w.text("SUMMARY;LANGUAGE="+e.Language, e.Title)
	} else {
		w.text("SUMMARY", e.Title)
	}
	if description := cmp.Or(e.PlainBody(), e.Summary); listing.LooksLikeHTML(description) || listing.Unescape(description) != description {
		w.text("DESCRIPTION;FMTTYPE=text/plain", description)
	} else {
		w.text("DESCRIPTION", description)
	}
	w.text("X-ALT-DESC;FMTTYPE=text/html", e.HTML)
	w.text("LOCATION", e.Location)
	for _, genre := range e.Genres {
		w.text("CATEGORIES", genre)
	}
	w.line("URL", listing.OneLine(cmp.Or(e.Link, e.Page)))
	w.line("RELATED-TO;RELTYPE=SIBLING", e.Series)
	// The names of these are those that WordPress's calendars write.
	if len(e.Prices) > 0 {
		w.text("X-COST", listing.PriceList(e.Prices))
	}
	w.line("X-TICKETS-URL", listing.OneLine(e.TicketURL))
	w.line("X-AUDIENCE", string(e.Audience))
	if e.SoldOut {
		w.line("X-SOLD-OUT", "TRUE")
	}
	if e.Cancelled {
		w.line("STATUS", "CANCELLED")
	}
	w.line("END", "VEVENT")
}

func (w writer) text(name, value string) { w.line(name, escaper.Replace(listing.Lines(value))) }

// line writes a property, folded between characters, unless it is empty.
func (w writer) line(name, value string) {
	if value == "" {
		return
	}
	const maxOctets = 74 // and the space that begins a continuation
	line := name + ":" + value
	for len(line) > maxOctets {
		cut := maxOctets
		for !utf8.RuneStart(line[cut]) {
			cut--
		}
		_, _ = w.WriteString(line[:cut] + "\r\n ")
		line = line[cut:]
	}
	_, _ = w.WriteString(line + "\r\n")
}

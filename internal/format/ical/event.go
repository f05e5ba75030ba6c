package ical

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/format/listing"
)

const (
	day           = 24 * time.Hour
	outlookAllDay = "X-MICROSOFT-CDO-ALLDAYEVENT"
)

// A calendar is one VCALENDAR being read for a batch.
type calendar struct {
	*component
	batch *listing.Batch
	base  *url.URL
	out   *listing.Items
	zones map[string]foundZone
	// definitions are its VTIMEZONEs.
	definitions []*component
	// home is the zone that the calendar says it is kept in, or nil.
	home *time.Location
}

func newCalendar(c *component, b *listing.Batch, base *url.URL, out *listing.Items) *calendar {
	return &calendar{
		component: c, batch: b, base: base, out: out,
		zones: map[string]foundZone{}, home: clock.DescribedZone(c.get("X-WR-TIMEZONE").text()),
		definitions: slices.DeleteFunc(slices.Clone(c.children), func(child *component) bool { return child.name != "VTIMEZONE" }),
	}
}

// A stamp is a DATE or a DATE-TIME, as its calendar's clocks read it.
type stamp struct {
	wall     time.Time
	zone     *time.Location
	dateOnly bool
	// inUTC says that it was written so, whatever its zone.
	inUTC bool
	// instant is the first of the two that the autumn's repeated hour has, as the RFC says.
	instant time.Time
}

// at gives the stamp for another reading of the same clock.
func (s stamp) at(wall time.Time) stamp {
	s.wall, s.instant = wall, clock.First(wall, s.zone)
	return s
}

var stampSyntax = regexp.MustCompile(`(?i)^(\d{8})(?:T(\d{4})(\d\d)?)?(Z?)$`)

// parseStamp reads a value as a wall time.
func parseStamp(value string) (wall time.Time, dateOnly, utc bool, err error) {
	m := stampSyntax.FindStringSubmatch(strings.NewReplacer("-", "", ":", "", " ", "").Replace(value))
	if m != nil {
		var since time.Duration
		if since, err = clock.TimeOfDay(cmp.Or(m[2], "0000")[:2] + ":" + cmp.Or(m[2], "0000")[2:] + ":" + cmp.Or(m[3], "00")); err == nil {
			wall, err = time.Parse("20060102", m[1])
			wall = wall.Add(since)
		}
	}
	if m == nil || err != nil {
		return wall, false, false, fmt.Errorf("%.40q is not a date", value)
	}
	return wall, m[2] == "", m[4] != "", nil
}

// stamp reads one of p's values. One without a zone is in floating.
func (c *calendar) stamp(p property, value string, floating *time.Location) (stamp, error) {
	wall, dateOnly, utc, err := parseStamp(value)
	s := stamp{zone: floating, dateOnly: dateOnly || strings.EqualFold(p.parameter("VALUE"), "DATE") && isMidnight(wall)}
	switch id := p.parameter("TZID"); {
	case err != nil:
	case s.dateOnly:
		s.zone = c.batch.Clock.Zone
	case utc:
		// Google writes in UTC what recurs by the calendar's own clocks.
		s.zone = cmp.Or(c.home, time.UTC)
		s.inUTC = true
		s.instant = wall.In(s.zone)
		s.wall = clock.Wall(s.instant)
		return s, nil
	case id != "":
		s.zone, err = c.zone(id)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w", p.name, err)
	}
	return s.at(wall), nil
}

// A length is days of the calendar, which vary with summer time, and then an exact time.
type length struct {
	days  int
	exact time.Duration
}

var durationSyntax = regexp.MustCompile(`^\+?P(?:(\d{1,4})W)?(?:(\d{1,5})D)?T?(?:(\d{1,6})H)?(?:(\d{1,7})M)?(?:(\d{1,9})S)?$`)

func parseLength(value string) (length, error) {
	m := durationSyntax.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(value)))
	if m == nil {
		return length{}, fmt.Errorf("%.40q is not a duration", value)
	}
	var n [6]int
	for i := 1; i < len(m); i++ {
		n[i], _ = strconv.Atoi(m[i]) // a part that is left out is 0
	}
	return length{days: 7*n[1] + n[2], exact: time.Duration(3600*n[3]+60*n[4]+n[5]) * time.Second}, nil
}

func between(start, end stamp) length {
	if start.dateOnly {
		return length{days: int((end.wall.Sub(start.wall) + day - 1) / day)}
	}
	return length{exact: end.instant.Sub(start.instant)}
}

// An event is one VEVENT: a single event, a recurring one, or an exception to that.
type event struct {
	*component
	item     listing.Item
	sequence int
	start    stamp
	length   length
	// replaces is the original start of the occurrence that it stands for, or nil.
	replaces *stamp
}

func (c *calendar) event(from *component) (*event, error) {
	e := &event{component: from, item: c.describe(from)}
	e.sequence, _ = strconv.Atoi(e.get("SEQUENCE").text())
	id := e.get("RECURRENCE-ID")
	start := cmp.Or(e.get("DTSTART"), id)
	if start.name == "" {
		return e, errors.New("it has no DTSTART")
	}
	var err error
	if e.start, err = c.stamp(start, start.value, cmp.Or(c.home, c.batch.Clock.Zone)); err != nil {
		return e, err
	}
	if e.start.inUTC && !isMidnight(e.start.wall) && e.is(outlookAllDay, "TRUE") {
		e.start = stamp{zone: c.batch.Clock.Zone, dateOnly: true}.at(c.writersWall(e.start.instant, from).Truncate(day))
	}
	isFloating := !e.start.dateOnly && c.home == nil && start.parameter("TZID") == "" && !strings.HasSuffix(strings.ToUpper(start.text()), "Z")
	if isFloating && c.batch.Clock.ZoneUnknown && !e.is(outlookAllDay, "TRUE") {
		return e, fmt.Errorf("%.40q %w", start.value, clock.ErrNoZone)
	}
	if id.name != "" {
		original, err := c.stamp(id, id.value, e.start.zone)
		e.replaces = &original
		if err != nil {
			return e, err
		}
	}
	if end := e.get("DTEND"); end.name != "" {
		var until stamp
		until, err = c.stamp(end, end.value, e.start.zone)
		if until.inUTC && e.start.dateOnly {
			until.wall = c.writersWall(until.instant, from)
		}
		e.length = between(e.start, until)
	} else if duration := e.get("DURATION"); duration.name != "" {
		e.length, err = parseLength(duration.value)
	}
	if err == nil && (e.length.days < 0 || e.length.exact < 0) {
		c.out.Warn(e.line, "%.60q ends before it starts, so its end is left out", e.item.Title)
		e.length = length{}
	}
	// Outlook writes a whole day as two midnights.
	e.item.AllDay = e.start.dateOnly || e.is(outlookAllDay, "TRUE") && isMidnight(e.start.wall)
	if e.item.AllDay {
		e.length = length{days: max(1, e.length.days+int(e.length.exact.Round(day)/day))}
	}
	return e, err
}

func (c *calendar) describe(e *component) listing.Item {
	summary := e.get("SUMMARY")
	it := listing.Item{Line: e.line, Cancelled: e.is("STATUS", "CANCELLED") || e.is("STATUS", "CANCELED")}
	if e.is("CLASS", "PRIVATE") || e.is("CLASS", "CONFIDENTIAL") {
		c.out.Warn(e.line, "an event is marked private, so only its time is published")
		it.Title = c.batch.Channel.Name
		return it
	}
	it.Title, it.Language = listing.OneLine(summary.prose()), summary.parameter("LANGUAGE")
	it.Location, it.Link = e.get("LOCATION").prose(), listing.Resolve(c.base, e.get("URL").prose())
	for _, p := range e.all("CATEGORIES") {
		for _, genre := range listValue.FindAllString(p.decoded(), -1) {
			it.AddGenre(property{value: genre}.prose())
		}
	}
	switch plain, rich := e.get("DESCRIPTION"), e.get("X-ALT-DESC"); {
	case strings.EqualFold(rich.parameter("FMTTYPE"), "text/html") && listing.PlainText(rich.text()) != "":
		it.HTML = strayBreaks.ReplaceAllString(rich.text(), "$1$2")
	case strings.EqualFold(plain.parameter("FMTTYPE"), "text/plain"):
		it.Text = plain.text()
	default:
		// Google puts markup here, with line breaks that are meant.
		it.SetBody(plain.text())
		it.Text = listing.Unescape(it.Text)
		it.HTML = looseBreak.ReplaceAllString(it.HTML, "$1<br>")
	}
	it.HTML = listing.ResolveLinks(c.base, it.HTML)
	return it
}

var (
	looseBreak = regexp.MustCompile(`([^>\n])\n`)
	// WordPress calendars escape the line breaks between tags twice.
	strayBreaks = regexp.MustCompile(`(>)(?:\\n)+(<)`)
	listValue   = regexp.MustCompile(`(?:\\.|[^,])+`)
)

// occurrence gives the event's item for one start.
func (c *calendar) occurrence(e *event, start stamp, l length) listing.Item {
	it, zone := e.item, c.batch.Clock.Zone
	if start.zone.String() != "" && (start.zone != time.UTC || it.AllDay) {
		zone = start.zone
	} else if it.AllDay {
		start.zone = zone
		start = start.at(start.wall)
	}
	it.Start, it.End = start.instant.In(zone), start.instant.Add(l.exact)
	if l.days > 0 {
		it.End = clock.First(start.wall.AddDate(0, 0, l.days), start.zone).Add(l.exact)
	}
	it.End = it.End.In(zone)
	if it.End.Equal(it.Start) {
		it.End = time.Time{}
	}
	return it
}

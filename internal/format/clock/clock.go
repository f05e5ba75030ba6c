// Package clock turns the dates and times that sources print into instants.
//
// A wall time is a reading of a calendar and a clock, with no zone. It is held
// in a time.Time in UTC, where every day has 24 hours.
package clock

import (
	"errors"
	"time"
)

const day = 24 * time.Hour

// Wall gives what a calendar and a clock in t's zone read at t.
func Wall(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// Date gives the midnight, as a wall time, that begins t's day in its zone.
func Date(t time.Time) time.Time { return Wall(t).Truncate(day) }

// Instants gives the first and the last instant at which clocks in zone read wall.
// They differ in the hour that autumn repeats. A time that spring skips is moved on
// by the length of the gap. time.Date settles both cases differently from zone to zone.
func Instants(wall time.Time, zone *time.Location) (first, last time.Time) {
	withOffsetAt := func(probe time.Time) (t time.Time, exists bool) {
		_, offset := probe.In(zone).Zone()
		t = wall.Add(-time.Duration(offset) * time.Second).In(zone)
		return t, Wall(t).Equal(wall)
	}
	before, existsBefore := withOffsetAt(wall.Add(-day))
	after, existsAfter := withOffsetAt(wall.Add(day))
	switch {
	case !existsAfter:
		return before, before
	case !existsBefore:
		return after, after
	}
	return before, after
}

// First is the first of Instants.
func First(wall time.Time, zone *time.Location) time.Time {
	first, _ := Instants(wall, zone)
	return first
}

// A Clock reads the times of one source.
type Clock struct {
	// Zone is that of the times that name none.
	Zone *time.Location
	// ZoneUnknown refuses those times instead, since Zone would be a guess. It then serves only for whole days.
	ZoneUnknown bool
	// DayStarts is the time of day at which a day's listing begins; what is earlier
	// belongs to the night after.
	DayStarts time.Duration
	// Layouts, in strftime's notation, are tried before the usual spellings.
	Layouts []string

	// daysOnly reads each time as it is written, whatever zone it names.
	daysOnly bool
}

// ErrNoZone follows a time that a clock with an unknown zone cannot place.
var ErrNoZone = errors.New("has no time zone; give the importer one, such as timezone: Europe/Copenhagen")

// ForDays gives a clock for times of which only the day counts, which takes no zone to tell.
func (c Clock) ForDays() Clock {
	c.daysOnly, c.ZoneUnknown = c.ZoneUnknown || c.daysOnly, false
	return c
}

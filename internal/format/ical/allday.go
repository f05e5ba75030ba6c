package ical

import (
	"slices"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/clock"
)

// An all-day series should have dates for its end and its exceptions. Exchange writes
// instead the time in UTC at which the day begins, which east of Greenwich is on the day before.

// dayOf gives the occurrence of master that s means. Only a time in UTC can need changing.
func (c *calendar) dayOf(s stamp, master *event) stamp {
	if !s.inUTC || !master.start.dateOnly {
		return s
	}
	return master.start.at(c.writersWall(s.instant, master.component).Truncate(day))
}

// alignDay makes an exception to an all-day series name its occurrence by date.
func (c *calendar) alignDay(exception, master *event) {
	*exception.replaces = c.dayOf(*exception.replaces, master)
	if master.start.dateOnly && exception.get("DTSTART").name == "" {
		exception.start = master.start.at(exception.replaces.wall.Truncate(day))
		exception.length = master.length
		exception.item.AllDay = true
	}
}

// writersWall gives what the writer's clock read at an instant that bounds one of e's days.
func (c *calendar) writersWall(instant time.Time, e *component) time.Time {
	// A day's last second is as good a sign as its first, and every offset is in quarters of an hour.
	edge := instant.Round(15 * time.Minute)
	zones := c.likelyZones()
	for _, zone := range append(zones, time.UTC) {
		if isMidnight(clock.Wall(edge.In(zone))) {
			return clock.Wall(instant.In(zone))
		}
	}
	if len(zones) > 0 && !e.is(outlookAllDay, "TRUE") {
		return clock.Wall(instant.In(zones[0]))
	}
	// It is midnight somewhere. Noon belongs to the day that it is written with.
	nearest := edge.Add(-time.Second).Round(day)
	return instant.Add(nearest.Sub(edge)).UTC()
}

// likelyZones are those besides UTC that the calendar may be kept in, the likeliest first.
func (c *calendar) likelyZones() []*time.Location {
	const mostDefined = 20
	zones := []*time.Location{c.home}
	for _, definition := range c.definitions[:min(len(c.definitions), mostDefined)] {
		if zone, err := c.zone(definition.get("TZID").text()); err == nil {
			zones = append(zones, zone)
		}
	}
	zones = append(zones, c.batch.Clock.Zone)
	return slices.DeleteFunc(zones, func(zone *time.Location) bool { return zone == nil || zone.String() == "UTC" })
}

func isMidnight(wall time.Time) bool { return wall.Equal(wall.Truncate(day)) }

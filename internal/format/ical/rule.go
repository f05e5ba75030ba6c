package ical

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

// A rule is an RRULE. The library works it out in wall time, and so knows nothing of zones.
type rule struct {
	options *rrule.ROption
	first   stamp
	// until is the last instant at which an occurrence may start; zero is none.
	until time.Time
}

var endOfTime = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// parseRule reads the rule of what starts at first. dayOf places a UTC end for a series of whole days.
func parseRule(value string, first stamp, dayOf func(time.Time) stamp) (r rule, err error) {
	r.first = first
	var parts []string
	for part := range strings.SplitSeq(strings.ToUpper(strings.ReplaceAll(value, " ", "")), ";") {
		switch name, setting, _ := strings.Cut(part, "="); {
		case setting == "" || strings.HasPrefix(name, "X-") || part == "RSCALE=GREGORIAN" || part == "SKIP=OMIT":
		case name == "UNTIL":
			r.until, err = lastInstant(setting, first, dayOf)
		default:
			parts = append(parts, part)
		}
	}
	if err == nil {
		r.options, err = rrule.StrToROption(strings.Join(parts, ";"))
	}
	if err == nil {
		r.options.Dtstart, r.options.Until = first.wall, endOfTime
		err = checkRule(r.options)
	}
	if err != nil {
		return r, fmt.Errorf("the rule %.80q cannot be used: %w", value, err)
	}
	return r, nil
}

func lastInstant(until string, first stamp, dayOf func(time.Time) stamp) (time.Time, error) {
	wall, dateOnly, utc, err := parseStamp(until)
	switch {
	case dateOnly:
		wall = wall.Add(day - time.Second)
	case utc && first.dateOnly:
		return dayOf(wall).instant, err
	case utc:
		return wall, err
	}
	return first.at(wall).instant, err
}

// checkRule refuses what no calendar of events has, and what would send the library
// into a search without end or past the end of its tables.
func checkRule(o *rrule.ROption) error {
	const maxInterval, weeksInMonth, timesInDay = 10_000, 5, 288
	farWeekday := func(w rrule.Weekday) bool { return max(w.N(), -w.N()) > weeksInMonth }
	switch {
	case o.Dtstart.Year() < 1 || o.Dtstart.IsZero(): // the library takes the zero time for now
		return errors.New("its start is an empty date")
	case o.Freq > rrule.HOURLY || max(1, len(o.Byhour))*max(1, len(o.Byminute))*max(1, len(o.Bysecond)) > timesInDay:
		return errors.New("it recurs too often")
	case o.Interval > maxInterval || len(o.Byeaster) > 0 || o.Freq >= rrule.DAILY && len(o.Bysetpos) > 0:
		return errors.New("its interval or positions are out of range")
	case (o.Freq == rrule.MONTHLY || len(o.Bymonth) > 0) && slices.ContainsFunc(o.Byweekday, farWeekday):
		return errors.New("no month has such a day")
	case o.Freq == rrule.HOURLY && len(o.Byhour) > 0:
		for step := range 24 {
			if slices.Contains(o.Byhour, (o.Dtstart.Hour()+step*max(1, o.Interval))%24) {
				return nil
			}
		}
		return errors.New("it never reaches its hours")
	}
	return nil
}

func (r rule) endsBefore(s stamp) bool { return !r.until.IsZero() && r.until.Before(s.instant) }

// between lists the starts from since and before until, and says whether more follow.
func (r rule) between(ctx context.Context, since, until time.Time) (starts []stamp, goesOn bool, err error) {
	recurrence, err := rrule.NewRRule(*r.options)
	if err != nil {
		return nil, false, err
	}
	for next := recurrence.Iterator(); ctx.Err() == nil; {
		wall, ok := next()
		start := r.first.at(wall)
		switch {
		case !ok || r.endsBefore(start):
			return starts, false, nil
		case !start.instant.Before(until):
			return starts, true, nil
		case len(starts) > listing.MaxItems:
			return nil, false, listing.ErrTooMany
		case !start.instant.Before(since):
			starts = append(starts, start)
		}
	}
	return nil, false, ctx.Err()
}

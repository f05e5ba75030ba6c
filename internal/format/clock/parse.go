package clock

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"
)

// A Moment is a date, or a date and a time.
type Moment struct {
	time.Time
	// DateOnly says that the text had no time, so that Time is the start of the day.
	DateOnly bool
}

// A reading is what a text says, before its zone is applied.
type reading struct {
	wall     time.Time
	dateOnly bool
	zone     *time.Location // nil if the text names none
}

var errNotDate = errors.New("is not a date; give its layout")

// Parse reads a date with or without a time: by the clock's layouts, as a Unix time,
// or in any usual spelling that can mean only one thing. A date without a year is
// the one closest to near. In the hour that autumn repeats, a time is the later one.
func (c Clock) Parse(text string, near time.Time) (Moment, error) {
	text = strings.Join(strings.Fields(text), " ")
	r, ok := c.byLayout(text, near)
	if !ok {
		var err error
		if r, err = bySpelling(text, near); err != nil {
			return Moment{}, fmt.Errorf("%.60q %w", text, err)
		}
	}
	switch {
	case r.dateOnly:
		return Moment{Time: First(r.wall, c.Zone), DateOnly: true}, nil
	case c.daysOnly:
		r.zone = nil
	case r.zone == nil && c.ZoneUnknown:
		return Moment{}, fmt.Errorf("%.60q %w", text, ErrNoZone)
	}
	_, last := Instants(r.wall, cmp.Or(r.zone, c.Zone))
	return Moment{Time: last.In(c.Zone)}, nil
}

var (
	lateHour = regexp.MustCompile(`(^|[\sT])(2[4-9]):`)
	word     = regexp.MustCompile(`\pL{3,}`)

	layoutYear = regexp.MustCompile(`%[-_0]?[YyFDcs]`)
	layoutTime = regexp.MustCompile(`%[-_0]?[HIklRTrXcs]`)
	layoutZone = regexp.MustCompile(`%:*[zs]`)
)

func (c Clock) byLayout(text string, near time.Time) (reading, bool) {
	for _, layout := range c.Layouts {
		text, late := text, time.Duration(0)
		if m := lateHour.FindStringSubmatch(text); m != nil {
			text, late = strings.Replace(text, m[0], fmt.Sprintf("%s%02d:", m[1], number(m[2])-24), 1), day
		}
		t, err := timefmt.Parse(inEnglish(text, layout), layout)
		if err != nil {
			continue
		}
		r := reading{wall: Wall(t), dateOnly: !layoutTime.MatchString(layout)}
		if !layoutYear.MatchString(layout) {
			r.wall = closest(t.Month(), t.Day(), near).Add(r.wall.Sub(Date(t)))
		}
		if layoutZone.MatchString(layout) {
			r.zone = t.Location()
		}
		r.wall = r.wall.Add(late)
		return r, true
	}
	return reading{}, false
}

// inEnglish spells the name of a month as the layout's %B or %b expects it.
func inEnglish(text, layout string) string {
	return word.ReplaceAllStringFunc(text, func(name string) string {
		switch month := monthNamed(name); {
		case month == 0:
			return name
		case strings.Contains(layout, "%B"):
			return month.String()
		default:
			return month.String()[:3]
		}
	})
}

// CheckLayout refuses a layout that cannot read the day and month that it writes.
func CheckLayout(layout string) error {
	sample := time.Date(2027, time.November, 23, 19, 45, 0, 0, time.UTC)
	if t, err := timefmt.Parse(timefmt.Format(sample, layout), layout); err != nil || t.Month() != sample.Month() || t.Day() != sample.Day() {
		return fmt.Errorf("%q is not a layout with a day and a month, such as %q", layout, "%d/%m/%Y %H:%M")
	}
	return nil
}

var (
	unixTime     = regexp.MustCompile(`^(?:/Date\()?(?:(\d{9,10})(?:\.\d+)?|(\d{10})\d{3})(?:[+-]\d{4})?(?:\)/)?$`)
	compactDate  = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)?\s*([A-Z+-].*)?)?$`)
	timeWithZone = regexp.MustCompile(`(?i)^[\s,T|@·–-]*` + beforeTime + timeOfDay + `\s*(.*)$`)
)

func bySpelling(text string, near time.Time) (reading, error) {
	if m := unixTime.FindStringSubmatch(text); m != nil {
		seconds, err := strconv.ParseInt(m[1]+m[2], 10, 64)
		return reading{wall: time.Unix(seconds, 0).UTC(), zone: time.UTC}, err
	}
	if m := compactDate.FindStringSubmatch(text); m != nil {
		text = m[1] + "-" + m[2] + "-" + m[3]
		if m[4] != "" {
			text += " " + m[4] + ":" + m[5] + ":" + cmp.Or(m[6], "00") + m[7]
		}
	}
	date, rest, err := cutDate(text, near)
	rest = inDigits(rest)
	if err != nil || !strings.ContainsAny(rest, "0123456789") {
		return reading{wall: date, dateOnly: true}, err
	}
	m := timeWithZone.FindStringSubmatch(rest)
	if m == nil {
		return reading{}, errNotDate
	}
	since, ok := sinceMidnight(m[1], m[2], m[3], m[4])
	if !ok {
		return reading{}, errNotDate
	}
	zone, err := zoneAfterTime(m[5])
	return reading{wall: date.Add(since), zone: zone}, err
}

// Package period divides time into the stretches that importers fetch, and fills
// them into addresses.
package period

import (
	"fmt"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/clock"
)

// A Kind is the length of a period.
type Kind string

// The kinds.
const (
	Daily   Kind = "daily"
	Weekly  Kind = "weekly" // from Monday
	Monthly Kind = "monthly"
	One     Kind = "one" // all time, in one file
)

// A Period is a day, a week or a month of the calendar, in no particular zone.
type Period struct {
	Kind Kind
	// First is the first day, as a wall time. For One it is today.
	First time.Time
}

// At gives the period that holds t's date in t's zone.
func (k Kind) At(t time.Time) Period {
	date := clock.Date(t)
	switch k {
	case Weekly:
		date = date.AddDate(0, 0, -int(date.Weekday()+6)%7)
	case Monthly:
		date = date.AddDate(0, 0, 1-date.Day())
	}
	return Period{Kind: k, First: date}
}

// Around lists the period of now with some before and after it, in order.
func (k Kind) Around(now time.Time, behind, ahead int) []Period {
	if k == One {
		return []Period{k.At(now)}
	}
	var periods []Period
	for i := -behind; i <= ahead; i++ {
		periods = append(periods, k.At(now).Add(i))
	}
	return periods
}

// Parse reads a period's name, or a date within it. now is for One.
func (k Kind) Parse(name string, now time.Time) (Period, error) {
	p := k.At(now)
	var year, number int
	if date, err := time.Parse(time.DateOnly, name); err == nil {
		return k.At(date), nil
	} else if _, err := fmt.Sscanf(name, "%d-%d", &year, &number); err == nil {
		// 4 January is always in the first week.
		p = k.At(time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC)).Add(number - 1)
	}
	if p.String() != name {
		return Period{}, fmt.Errorf("%.40q is not a period; the present one is %s", name, k.At(now))
	}
	return p, nil
}

// Add gives the period n after p.
func (p Period) Add(n int) Period {
	switch p.Kind {
	case Weekly:
		p.First = p.First.AddDate(0, 0, 7*n)
	case Monthly:
		p.First = p.First.AddDate(0, n, 0)
	default:
		p.First = p.First.AddDate(0, 0, n)
	}
	return p
}

// Last is the period's last day.
func (p Period) Last() time.Time { return p.Add(1).First.AddDate(0, 0, -1) }

// Span gives the instants at which the period and the next begin in zone.
func (p Period) Span(zone *time.Location) (start, end time.Time) {
	return clock.First(p.First, zone), clock.First(p.Add(1).First, zone)
}

// String names the period: 2027-01-05, 2027-1 for an ISO week or a month, or "all".
func (p Period) String() string {
	switch p.Kind {
	case Daily:
		return p.First.Format(time.DateOnly)
	case Weekly:
		year, week := p.First.ISOWeek()
		return fmt.Sprintf("%d-%d", year, week)
	case Monthly:
		return p.First.Format("2006-1")
	}
	return "all"
}

package clock

import (
	"fmt"
	"time"
)

const (
	// A step back of more than this is past midnight, and a shorter one a misprint.
	longestMisprint = 4 * time.Hour
	nightEnds       = 6 * time.Hour
)

// A Row is the times of one entry in a day's listing, such as "23:30", "24:30" or
// "7.30 pm". End may be empty.
type Row struct{ Start, End string }

// A Slot is when a Row takes place. End is zero if the row had none.
type Slot struct {
	Start, End time.Time
	// Note tells of a time that had to be moved.
	Note string
	// Err is why the row has no place.
	Err error
}

// Listing places the rows of the day that begins at date, a wall time. The rows are
// in order of time: 23:30 and then 00:15 is past midnight, while 12:00 and then 08:00
// is refused. An end before its start is on the next day.
func (c Clock) Listing(date time.Time, rows []Row) []Slot { return c.place(date, rows, true) }

// Agenda is Listing for rows that may come in any order. Only a step back into the
// small hours is past midnight.
func (c Clock) Agenda(date time.Time, rows []Row) []Slot { return c.place(date, rows, false) }

func (c Clock) place(date time.Time, rows []Row, ordered bool) []Slot {
	slots, walls := make([]Slot, len(rows)), make([]time.Time, len(rows))
	var previous time.Duration // since date
	latest := -1               // the row that previous is from
	for i, row := range rows {
		start, err := c.timeOfDay(row.Start)
		if err != nil {
			slots[i].Err = err
			continue
		}
		if ordered && i == 0 && len(rows) > 1 && midnight.MatchString(row.Start) {
			start = 0 // the listing opens with it
		}
		overnight := start < c.DayStarts%day || previous-start > longestMisprint && (ordered || start < nightEnds || previous >= day)
		if start < day && overnight {
			start += day
		}
		walls[i] = date.Add(start)
		first, last := Instants(walls[i], c.Zone)
		switch {
		case latest >= 0 && start <= previous && c.repeats(walls[latest]) && !first.Equal(last):
			// The clocks went back between the two rows, so those before were in summer time.
			for j := latest; j >= 0 && (walls[j].IsZero() || c.repeats(walls[j])); j-- {
				slots[j].Start = First(walls[j], c.Zone)
			}
		case start < previous && ordered:
			slots[i].Err = fmt.Errorf("%s is improbable after %s", row.Start, rows[latest].Start)
			walls[i] = time.Time{}
			continue
		case !Wall(last).Equal(walls[i]):
			slots[i].Note = fmt.Sprintf("summer time skips %s, so it is taken as %s", row.Start, last.Format("15:04"))
		}
		slots[i].Start, previous, latest = last, start, i
	}
	for i, row := range rows {
		if slot := &slots[i]; slot.Err == nil && row.End != "" {
			slot.End, slot.Err = c.end(slot.Start, walls[i], row.End)
		}
	}
	return slots
}

func (c Clock) timeOfDay(text string) (time.Duration, error) {
	since, err := TimeOfDay(text)
	if err == nil && c.ZoneUnknown {
		return 0, fmt.Errorf("%.60q %w", text, ErrNoZone)
	}
	return since, err
}

func (c Clock) repeats(wall time.Time) bool {
	first, last := Instants(wall, c.Zone)
	return !first.Equal(last)
}

// End gives the first time, from start on, at which the clock reads text.
func (c Clock) End(start time.Time, text string) (time.Time, error) {
	return c.end(start, Wall(start.In(c.Zone)), text)
}

func (c Clock) end(start, printedStart time.Time, text string) (time.Time, error) {
	end, err := c.timeOfDay(text)
	if err != nil {
		return time.Time{}, err
	}
	wall := printedStart.Truncate(day).Add(end % day)
	first, last := Instants(wall, c.Zone)
	switch {
	case first.After(start):
		return first, nil
	case last.After(start):
		return last, nil
	case end < day && !wall.Before(printedStart):
		return start, nil
	}
	return First(wall.Add(day), c.Zone), nil
}

package calendar

import (
	"context"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/outlet/syndication"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// shownInMonth is how many of a day's events the view of a month has room for.
const shownInMonth = 4

// A span is a month or a day of a term's events.
type span struct {
	term content.Term
	days []day
	// zone is that of the last event added, and decides which day is today.
	zone *time.Location
	// cutShort says that there were more events than one view reads.
	cutShort bool
}

// A day has its date as a wall time, and counts more events than it holds.
type day struct {
	date   time.Time
	events []*editorial.Node
	count  int
}

func newSpan(term content.Term, first time.Time, days int, zone *time.Location) *span {
	s := &span{term: term, days: make([]day, days), zone: zone}
	for i := range s.days {
		s.days[i].date = first.AddDate(0, 0, i)
	}
	return s
}

// add puts an event on each of its days. An evening that runs past midnight has only one.
func (s *span) add(n *editorial.Node) {
	event := n.Fields.Event
	start := event.Start.Time()
	end := event.Ends().Time().In(start.Location())
	first, last := clock.Date(start), clock.Date(start)
	if end.After(start) && (event.AllDay || end.Sub(start) > 24*time.Hour) {
		last = clock.Date(event.LastDay())
	}
	s.zone = start.Location()
	for i := range s.days {
		if d := &s.days[i]; !d.date.Before(first) && !d.date.After(last) {
			d.count++
			if len(s.days) == 1 || d.count <= shownInMonth {
				d.events = append(d.events, n)
			}
		}
	}
}

func (s *span) first() time.Time { return s.days[0].date }

func (s *span) isEmpty() bool {
	for _, d := range s.days {
		if d.count > 0 {
			return false
		}
	}
	return true
}

func (s *span) isToday(d day) bool { return d.date.Equal(clock.Date(time.Now().In(s.zone))) }

func (s *span) monthPath(t time.Time) string {
	return syndication.CalendarPath(s.term) + t.Format("?month=2006-01")
}

func (s *span) dayPath(t time.Time) string {
	return syndication.CalendarPath(s.term) + t.Format("?day=2006-01-02")
}

// monday begins the week of t.
func monday(t time.Time) time.Time { return t.AddDate(0, 0, -int(t.Weekday()+6)%7) }

// startsAt is the time of day at which an event begins on d, or empty if it has none there.
func startsAt(ctx context.Context, event *content.Event, d day) string {
	if start := event.Start.Time(); !event.AllDay && clock.Date(start).Equal(d.date) {
		return lang.Clock(ctx, start)
	}
	return ""
}

// hours is startsAt with the end, if that is within a day.
func hours(ctx context.Context, event *content.Event, d day) string {
	start, text := event.Start.Time(), startsAt(ctx, event, d)
	switch end := event.Ends().Time().In(start.Location()); {
	case event.AllDay:
		return lang.T(ctx, "All day")
	case text == "":
		return lang.T(ctx, "Until %s", lang.DateTime(ctx, end))
	case end.After(start) && end.Sub(start) <= 24*time.Hour:
		return text + "–" + lang.Clock(ctx, end)
	}
	return text
}

package lang

import (
	"context"
	"strconv"
	"time"
)

// x/text has no calendars, so the catalogues hold what dates need.
var (
	months = [...]Text{"January", "February", "March", "April", "May", "June", "July",
		"August", "September", "October", "November", "December"}
	weekdays = [...]Text{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}
)

type zoneKey struct{}

// WithZone gives ctx the server's time zone.
func WithZone(ctx context.Context, zone *time.Location) context.Context {
	return context.WithValue(ctx, zoneKey{}, zone)
}

// Zone is the server's time zone: that of its settings, or else the machine's.
func Zone(ctx context.Context) *time.Location {
	if zone, ok := ctx.Value(zoneKey{}).(*time.Location); ok {
		return zone
	}
	return time.Local
}

// ZoneName is the zone that a new date gets. The machine's has no name that other servers would know.
func ZoneName(ctx context.Context) string {
	if zone := Zone(ctx); zone != time.Local {
		return zone.String()
	}
	return "UTC"
}

// Moment spells an instant in the server's zone, and names that.
func Moment(ctx context.Context, t time.Time) string {
	t = t.In(Zone(ctx))
	return DateTime(ctx, t) + t.Format(" MST")
}

// Month names the month of t.
func Month(ctx context.Context, t time.Time) string { return T(ctx, months[t.Month()-1]) }

// Weekday names the day of the week of t.
func Weekday(ctx context.Context, t time.Time) string { return T(ctx, weekdays[t.Weekday()]) }

// Date spells the calendar day of t, in t's own zone.
func Date(ctx context.Context, t time.Time) string {
	return T(ctx, "%d %s %s", t.Day(), Month(ctx, t), strconv.Itoa(t.Year()))
}

// Clock spells the time of day of t.
func Clock(ctx context.Context, t time.Time) string {
	return T(ctx, "%02d:%02d", t.Hour(), t.Minute())
}

// DateTime spells the day and the time.
func DateTime(ctx context.Context, t time.Time) string {
	return T(ctx, "%s at %s", Date(ctx, t), Clock(ctx, t))
}

// Duration spells d in its largest unit.
func Duration(ctx context.Context, d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return T(ctx, "%d seconds", int(d/time.Second))
	case d < time.Hour:
		return T(ctx, "%d minutes", int(d/time.Minute))
	case d < 2*day:
		return T(ctx, "%d hours", int(d/time.Hour))
	}
	return T(ctx, "%d days", int(d/day))
}

// Relative says how far t is from now, either way.
func Relative(ctx context.Context, t time.Time) string {
	switch since := time.Since(t); {
	case since.Abs() < 5*time.Second:
		return T(ctx, "just now")
	case since < 0:
		return T(ctx, "in %s", Duration(ctx, -since))
	default:
		return T(ctx, "%s ago", Duration(ctx, since))
	}
}

// Size spells a number of bytes.
func Size(ctx context.Context, bytes int64) string {
	if bytes < 1<<20 {
		return T(ctx, "%d kB", (bytes+1023)>>10)
	}
	return T(ctx, "%.1f MB", float64(bytes)/(1<<20))
}

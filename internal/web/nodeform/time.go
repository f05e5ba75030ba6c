package nodeform

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// An instant is typed as the time on a clock in the zone that is posted beside it.
type instant struct{ value *content.DateTime }

func moment(value *content.DateTime) widget { return instant{value} }

const clockLayout = "2006-01-02T15:04"

func (i instant) clock(zone string) string {
	if *i.value == (content.DateTime{}) {
		return ""
	}
	return content.DateTime{Timestamp: i.value.Timestamp, Timezone: zone}.Time().Format(clockLayout)
}

func (i instant) read(at slot, in *input) {
	typed, zone := in.text(at), cmp.Or(in.text(at.part("zone")), lang.ZoneName(in.ctx))
	if typed == i.clock(zone) {
		return
	}
	*i.value = content.DateTime{}
	t, err := time.ParseInLocation(clockLayout, typed, content.DateTime{Timezone: zone}.Time().Location())
	if err == nil {
		*i.value = content.DateTime{Timestamp: t.Unix(), Timezone: zone}
	}
	if typed != "" && (err != nil || t.Location().String() != zone) {
		in.complain("“%s” is not a date and a time in a known time zone.", typed+" "+zone)
	}
}

// A day is an instant of which only the date is typed.
type day struct {
	instant
	// shown is the date that the value stands for, and empty if it has to be set anew.
	shown string
	// isLast says that the value is the midnight which ends the day, and not the one that begins it.
	isLast bool
}

func date(value *content.DateTime) widget {
	return day{instant: instant{value}, shown: strings.Split(instant{value}.clock(value.Timezone), "T")[0]}
}

func (d day) read(at slot, in *input) {
	typed, _, _ := strings.Cut(in.text(at), "T")
	if typed == d.shown && typed != "" {
		return
	}
	*d.value = content.DateTime{}
	zone, zoneErr := content.Zone(cmp.Or(in.text(at.part("zone")), lang.ZoneName(in.ctx)))
	date, err := time.Parse(time.DateOnly, typed)
	switch {
	case typed == "":
	case err != nil || zoneErr != nil:
		in.complain("“%s” is not a date.", typed)
	default:
		if d.isLast {
			date = date.AddDate(0, 0, 1)
		}
		*d.value = content.DateTime{Timestamp: clock.First(date, zone).Unix(), Timezone: zone.String()}
	}
}

func (d day) say(ctx context.Context, at slot) []line {
	if *d.value == (content.DateTime{}) {
		return nil
	}
	if d.isLast {
		return saying(ctx, at, lang.Date(ctx, d.value.Time().Add(-time.Second)))
	}
	return saying(ctx, at, lang.Date(ctx, d.value.Time()))
}

func (i instant) say(ctx context.Context, at slot) []line {
	if *i.value == (content.DateTime{}) {
		return nil
	}
	return saying(ctx, at, lang.DateTime(ctx, i.value.Time())+" "+i.value.Timezone)
}

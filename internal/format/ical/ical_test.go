package ical

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/testkit/listingtest"
)

var calendars = listingtest.Source{New: New}

// file makes a calendar of events, each given as its properties with " | " between them.
func file(events ...string) string {
	lines := []string{"BEGIN:VCALENDAR"}
	for _, e := range events {
		if !strings.HasPrefix(e, "BEGIN") {
			e = "BEGIN:VEVENT | UID:a | " + e + " | END:VEVENT"
		}
		lines = append(lines, strings.Split(e, " | ")...)
	}
	return strings.Join(lines, "\r\n") + "\r\nEND:VCALENDAR\r\n"
}

func TestCorpus(t *testing.T) {
	for _, row := range listingtest.Expected(t, "ical") {
		items := listingtest.Source{New: New, Settings: "timezone: UTC"}.Read(t, listingtest.Corpus(t, "ical/"+row[0]))
		var starts []string
		for _, it := range items.List {
			starts = append(starts, it.Start.UTC().Format(time.RFC3339))
		}
		got := []string{row[0], "0", "-", "-"}
		if len(starts) > 0 {
			got = []string{row[0], fmt.Sprint(len(starts)), slices.Min(starts), slices.Max(starts)}
		}
		if !slices.Equal(got, row) {
			t.Errorf("got %v, want %v; problems: %v", got, row, items.Problems)
		}
	}
}

func TestEvents(t *testing.T) {
	const weekly = "SUMMARY:Club | DTSTART;TZID=Europe/Copenhagen:20270321T100000 | RRULE:FREQ=WEEKLY;COUNT=3"
	for name, c := range map[string]struct{ events, want []string }{
		"wall time holds across summer time": {
			[]string{weekly + " | DURATION:PT1H | EXDATE:20270404T080000Z"},
			[]string{"2027-03-21T10:00+01 2027-03-21T11:00+01 Club", "2027-03-28T10:00+02 2027-03-28T11:00+02 Club"}},
		"moved and cancelled": {
			[]string{weekly, "RECURRENCE-ID:20270328T080000Z | DTSTART:20270329T120000 | SUMMARY:Late club", "RECURRENCE-ID:20270404T080000Z | STATUS:CANCELLED"},
			[]string{"2027-03-21T10:00+01 Club", "2027-03-29T12:00+02 Late club", "2027-04-04T10:00+02 Club (cancelled)"}},
		"two moved to one time": {
			[]string{weekly, "RECURRENCE-ID:20270328T080000Z | DTSTART:20270501T120000", "RECURRENCE-ID:20270404T080000Z | DTSTART:20270501T120000"},
			[]string{"2027-03-21T10:00+01 Club", "2027-05-01T12:00+02 Club", "2027-05-01T12:00+02 Club"}},
		"this and future": {
			[]string{weekly, "RECURRENCE-ID;RANGE=THISANDFUTURE:20270328T080000Z | DTSTART:20270328T110000 | SUMMARY:New club"},
			[]string{"2027-03-21T10:00+01 Club", "2027-04-04T11:00+02 New club", "2027-03-28T11:00+02 New club"}},
		"a date as UNTIL keeps its day": {
			[]string{"SUMMARY:Talk | DTSTART:20270105T190000 | RRULE:FREQ=DAILY;UNTIL=20270106"},
			[]string{"2027-01-05T19:00+01 Talk", "2027-01-06T19:00+01 Talk"}},
		"a short day": {
			[]string{"SUMMARY:Fair | DTSTART;VALUE=DATE:20270328"},
			[]string{"2027-03-28T00:00+01 2027-03-29T00:00+02 Fair (all day)"}},
		"a period as RDATE": {
			[]string{"SUMMARY:Talk | DTSTART:20270105T190000 | RDATE;VALUE=PERIOD:20270107T180000Z/PT2H"},
			[]string{"2027-01-05T19:00+01 Talk", "2027-01-07T19:00+01 2027-01-07T21:00+01 Talk"}},
		"a Windows zone": {
			[]string{`SUMMARY:Talk | DTSTART;TZID="Eastern Standard Time":20270705T190000`},
			[]string{"2027-07-05T19:00-04 Talk"}},
		"a zone that the file defines": {
			[]string{"BEGIN:VTIMEZONE | TZID:Ours | BEGIN:STANDARD | DTSTART:16011028T030000 | RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10 | " +
				"TZOFFSETFROM:+0300 | TZOFFSETTO:+0200 | END:STANDARD | BEGIN:DAYLIGHT | DTSTART:16010325T020000 | " +
				"RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3 | TZOFFSETFROM:+0200 | TZOFFSETTO:+0300 | END:DAYLIGHT | END:VTIMEZONE",
				"SUMMARY:Talk | DTSTART;TZID=Ours:20270105T190000 | RDATE;TZID=Ours:20270705T190000"},
			[]string{"2027-01-05T18:00+01 Talk", "2027-07-05T18:00+02 Talk"}},
		"a zone as Outlook displays it": {
			[]string{"SUMMARY:Talk | DTSTART;TZID=(UTC-05:00) Eastern Time (US & Canada):20270705T190000"},
			[]string{"2027-07-05T19:00-04 Talk"}},
		"a colon in an unquoted zone": {
			[]string{"SUMMARY:Talk | DTSTART;TZID=GMT+03:00:20270705T190000 | DTEND;TZID=tzone://Microsoft/Utc:20270705T170000"},
			[]string{"2027-07-05T18:00+02 2027-07-05T19:00+02 Talk"}},
		"quoted-printable": {
			[]string{"SUMMARY;ENCODING=QUOTED-PRINTABLE;CHARSET=ISO-8859-2:=A3=F3d=BC= |  og te= | : 1=3D1 | DTSTART:20270105T190000"},
			[]string{"2027-01-05T19:00+01 Łódź og te: 1=1"}},
		"entities": {
			[]string{`SUMMARY:R&D &amp\; te&#8230; | DTSTART:20270105T190000`},
			[]string{"2027-01-05T19:00+01 R&D & te…"}},
		"a whole day in UTC": {
			[]string{"SUMMARY:Fair | DTSTART:20270104T230000Z | DTEND:20270106T230000Z | X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"},
			[]string{"2027-01-05T00:00+01 2027-01-07T00:00+01 Fair (all day)"}},
		"an unknown zone": {
			[]string{"SUMMARY:Talk | DTSTART;TZID=Narnia:20270705T190000"},
			[]string{`rejected: "Talk": DTSTART: the time zone "Narnia" is neither known nor defined in the file`}},
		"a rule from no date": {
			[]string{"SUMMARY:Born | DTSTART;VALUE=DATE:00010101 | RRULE:FREQ=YEARLY"},
			[]string{`rejected: "Born": the rule "FREQ=YEARLY" cannot be used: its start is an empty date`}},
		"a rule without measure": {
			[]string{"SUMMARY:Tick | DTSTART:20270105T190000 | RRULE:FREQ=SECONDLY"},
			[]string{`rejected: "Tick": the rule "FREQ=SECONDLY" cannot be used: it recurs too often`}},
		"folds, escapes and a line that should have been folded": {
			[]string{"SUMMARY:B\xc3 |  \xb8ger\\, te | og kage | DTSTART:20270105T190000"},
			[]string{"2027-01-05T19:00+01 Bøger, te og kage"}},
		"private": {
			[]string{"SUMMARY:Interview | CLASS:PRIVATE | DTSTART:20270105T190000"},
			[]string{"2027-01-05T19:00+01 Main", "warning: an event is marked private, so only its time is published"}},
	} {
		t.Run(name, func(t *testing.T) { calendars.Want(t, file(c.events...), c.want...) })
	}
}

func TestAnOccurrenceKeepsItsKeyWhenItMoves(t *testing.T) {
	const series = "SUMMARY:Club | DTSTART:20270105T190000 | RRULE:FREQ=YEARLY"
	before, after := calendars.Read(t, file(series)), calendars.Read(t, file(series, "RECURRENCE-ID:20270105T190000 | DTSTART:20270107T190000"))
	if len(after.List) != 1 || before.List[0].Key != after.List[0].Key || !after.PastHorizon {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestFilterIgnoresStampsAndOrder(t *testing.T) {
	first, _ := calendars.Filter(t, file("SUMMARY:A | DTSTAMP:20270101T000000Z", "SUMMARY:B"))
	second, err := calendars.Filter(t, file("SUMMARY:B", "SUMMARY:A | DTSTAMP:20270102T000000Z"))
	if err != nil || string(first.Body) != string(second.Body) {
		t.Errorf("%s differs from %s: %v", first.Body, second.Body, err)
	}
}

func TestAMisspeltLastLineCostsNothing(t *testing.T) {
	calendars.Want(t, strings.TrimSpace(file("SUMMARY:A | DTSTART:20270105T190000"))+"D", "2027-01-05T19:00+01 A")
}

func TestWhatIsNoWholeCalendarFails(t *testing.T) {
	calendars.WantFailure(t, "<html>Back soon</html>", "a web page, not an iCalendar file")
	calendars.WantFailure(t, strings.TrimSuffix(file("SUMMARY:A"), "END:VCALENDAR\r\n"), "cut off")
	calendars.WantFailure(t, file("SUMMARY:A | DTSTART:19000101T000000 | RRULE:FREQ=HOURLY"), listing.ErrTooMany.Error())
}

func FuzzRead(f *testing.F) {
	calendars.Fuzz(f, file("SUMMARY:A | DTSTART;TZID=Europe/Oslo:20270105T190000 | DURATION:PT1H | RRULE:FREQ=MONTHLY;BYDAY=-1FR | EXDATE:20270129"),
		file("SUMMARY:B | DTSTART;VALUE=DATE:20270105 | DTEND;VALUE=DATE:20270107 | RRULE:FREQ=WEEKLY;COUNT=3", "SUMMARY:C | RECURRENCE-ID:20270112 | DTSTART:20270113T100000Z"))
}

func TestBreaksThatAreEscapedTwiceAreNotText(t *testing.T) {
	it := calendars.Read(t, file(`SUMMARY:A | DTSTART:20270105T190000 | X-ALT-DESC;FMTTYPE=text/html:<HTML>\\n<BODY>\\n<p>In C:\\new</p>`)).List[0]
	if got := it.PlainBody(); got != `In C:\new` {
		t.Errorf("the text is %q", got)
	}
}

func TestAnAllDaySeriesWithItsBoundsInUTC(t *testing.T) {
	for _, c := range []struct{ writer, importer string }{
		{"Europe/Copenhagen", "Europe/Copenhagen"}, {"Europe/Copenhagen", "UTC"}, {"Europe/Copenhagen", "America/Chicago"},
		{"America/Los_Angeles", "Europe/Copenhagen"}, {"Asia/Kolkata", "UTC"}, {"Pacific/Auckland", "Pacific/Auckland"},
		{"Pacific/Honolulu", "Pacific/Honolulu"}, {"UTC", "America/Chicago"},
	} {
		zone, err := time.LoadLocation(c.writer)
		if err != nil {
			t.Fatal(err)
		}
		utc := func(day, second int) string {
			return time.Date(2027, time.March, day, 0, 0, second, 0, zone).UTC().Format("20060102T150405Z")
		}
		for _, until := range []string{utc(5, 0), utc(6, -1)} {
			items := listingtest.Source{New: New, Settings: "timezone: " + c.importer}.Read(t, file(
				"SUMMARY:Sale | X-MICROSOFT-CDO-ALLDAYEVENT:TRUE | DTSTART;VALUE=DATE:20270301 | RRULE:FREQ=DAILY;UNTIL="+until+
					" | EXDATE:"+utc(2, 0)+" | RDATE:"+utc(9, 0),
				"RECURRENCE-ID:"+utc(3, 0)+" | DTSTART;VALUE=DATE:20270320",
				"RECURRENCE-ID:"+utc(4, 0)+" | STATUS:CANCELLED"))
			var days []string
			for _, it := range items.List {
				days = append(days, it.Start.Format("02T15"))
			}
			slices.Sort(days)
			if got, want := strings.Join(days, " "), "01T00 04T00 05T00 09T00 20T00"; got != want {
				t.Errorf("%+v until %s: got %s, want %s", c, until, got, want)
			}
		}
	}
}

func TestWriteGivesAComponentAndAnAddress(t *testing.T) {
	talk := listing.ExportedNode{Item: listing.Item{Key: "a", Title: "Talk", Start: time.Now()}, Page: "https://example.org/talk"}
	for want, entries := range map[string][]listing.ExportedNode{"BEGIN:VTIMEZONE": nil, "URL:https://example.org/talk": {talk}} {
		var out strings.Builder
		if err := Write(&out, listing.Export{Entries: slices.Values(entries)}); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s lacks %s: %v", &out, want, err)
		}
		if items := calendars.Read(t, out.String()); len(items.List) != len(entries) {
			t.Errorf("%s is read as %+v", &out, items)
		}
	}
}

package clock

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const minutes = "01-02 15:04-07"

func clockIn(t *testing.T, name string) Clock {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return Clock{Zone: zone}
}

func TestListing(t *testing.T) {
	for _, c := range []struct{ name, zone, date, rows, want string }{
		{"past midnight", "Europe/Copenhagen", "2027-01-05", "23:30 00:15 01:00", "01-05 23:30+01, 01-06 00:15+01, 01-06 01:00+01"},
		{"24:30", "Europe/Copenhagen", "2027-01-05", "23:00 24:30 01:00 25:15", "01-05 23:00+01, 01-06 00:30+01, 01-06 01:00+01, 01-06 01:15+01"},
		{"named times", "UTC", "2027-01-05", "midnight noon 22:00 midnight", "01-05 00:00+00, 01-05 12:00+00, 01-05 22:00+00, 01-06 00:00+00"},
		{"new year", "Europe/Copenhagen", "2026-12-31", "23:30 24:00", "12-31 23:30+01, 01-01 00:00+01"},
		{"a short step back", "UTC", "2027-01-05", "12:00 08:00 13:00", "01-05 12:00+00, 08:00 is improbable after 12:00, 01-05 13:00+00"},
		{"an end before its start", "UTC", "2027-01-05", "23:30-00:15", "01-05 23:30+00 to 01-06 00:15+00"},
		{"an end at 24:30", "UTC", "2027-01-05", "23:30-24:30", "01-05 23:30+00 to 01-06 00:30+00"},
		{"no time", "UTC", "2027-01-05", "soon 19:61 7pm", `"soon" is not a time of day, "19:61" is not a time of day, 01-05 19:00+00`},
		{"spring", "Europe/Copenhagen", "2027-03-27", "23:00 01:30-04:00 02:30", "03-27 23:00+01, 03-28 01:30+01 to 03-28 04:00+02, 03-28 03:30+02 moved"},
		{"spring in the west", "America/New_York", "2027-03-14", "01:30 02:30", "03-14 01:30-05, 03-14 03:30-04 moved"},
		{"autumn", "Europe/Copenhagen", "2027-10-31", "01:30 02:30 03:30", "10-31 01:30+02, 10-31 02:30+01, 10-31 03:30+01"},
		{"autumn in the west", "America/New_York", "2027-11-07", "00:30 01:30", "11-07 00:30-04, 11-07 01:30-05"},
		{"autumn's hour listed twice", "Europe/Copenhagen", "2027-10-31", "02:00 02:30 02:00 02:30", "10-31 02:00+02, 10-31 02:30+02, 10-31 02:00+01, 10-31 02:30+01"},
	} {
		t.Run(c.name, func(t *testing.T) {
			date, _ := time.Parse(time.DateOnly, c.date)
			var rows []Row
			for times := range strings.FieldsSeq(c.rows) {
				start, end := SplitRange(times)
				rows = append(rows, Row{start, end})
			}
			var got []string
			for _, slot := range clockIn(t, c.zone).Listing(date, rows) {
				text := slot.Start.Format(minutes)
				switch {
				case slot.Err != nil:
					text = slot.Err.Error()
				case slot.Note != "":
					text += " moved"
				case !slot.End.IsZero():
					text += " to " + slot.End.Format(minutes)
				}
				got = append(got, text)
			}
			if got := strings.Join(got, ", "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestWhatIsBeforeTheDayStartsIsTheNightAfter(t *testing.T) {
	c := Clock{Zone: time.UTC, DayStarts: 6 * time.Hour}
	if got := c.Listing(time.Date(2027, 1, 5, 0, 0, 0, 0, time.UTC), []Row{{Start: "01:00"}})[0].Start.Format(minutes); got != "01-06 01:00+00" {
		t.Errorf("got %s", got)
	}
}

func TestParse(t *testing.T) {
	near := time.Date(2026, time.December, 30, 0, 0, 0, 0, time.UTC)
	parse := func(text string, layouts ...string) string {
		c := clockIn(t, "Europe/Copenhagen")
		c.Layouts = layouts
		switch moment, err := c.Parse(text, near); {
		case err != nil:
			return err.Error()
		case moment.DateOnly:
			return moment.Format(time.DateOnly)
		default:
			return moment.Format("2006-" + minutes)
		}
	}
	for want, spellings := range map[string][]string{
		"2027-01-15 19:30+01": {
			"2027-01-15T19:30", "2027-01-15 19:30:00", "2027-01-15T18:30:00.000Z", "2027-01-15T13:30:00-05:00", "20270115193000 +0100",
			"Fri, 15 Jan 2027 18:30:00 GMT", "Fri, 15 Jan 27 13:30 EST", "January 15, 2027 7:30 PM", "15th of January 2027 at 7.30pm",
			"fredag den 15. januar kl. 19.30", "15.01.2027 19:30 Uhr", "15/1/2027 19:30", "1/15/2027 7:30 pm", "1800037800", "1800037800000",
			"Fri, 15 Jan 2027 10:30:00 America/Los_Angeles", "2027-01-15T18:30[Europe/London]", "15 Jan 2027 1:30 PM Eastern Standard Time",
			"Fre. 15/1 kl. 19.30", "15.1. 19:30", "15/1 2027 19:30",
		},
		"2027-01-09":          {"Lør. 9/1", "lørdag d. 9/1", "Sat 9/1", "Saturday 1/9", "Sa., 9.1.", "lørdag 9/1-2027", "Sat 01/09/2027"},
		"2027-01-09 12:00+01": {"Lør. 9/1 kl. 12", "January 9 at noon", "9 Jan 12 noon", "9 Jan 12 pm", "noon, 9 January"},
		"2027-01-10 00:00+01": {"9 January, midnight"},
		"2027-01-16 00:30+01": {"2027-01-15 24:30", "2027-01-15T24:30:00"},
		"2027-03-28 03:30+02": {"2027-03-28 02:30"},
		"2027-10-31 02:30+01": {"2027-10-31 02:30"},
		"2027-01-02":          {"2027-01-02", "2 Jan", "Saturday, January 2", "2.1.2027", "20270102"},
		"2026-12-24":          {"24 December"},
		"month first":         {"01/02/2027", "01-02-2027 10:00", "9/1", "Mon 9/1"},
		"is not a date":       {"2027-02-30", "tomorrow", "", "2027-01-15 99:00"},
		"not a known time":    {"2027-01-15 19:30 XYZ"},
	} {
		for _, text := range spellings {
			if got := parse(text); got != want && (want[0] == '2' || !strings.Contains(got, want)) {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
	for _, c := range [][3]string{
		{"01/02/2027", "%d/%m/%Y", "2027-02-01"},
		{"01/02/2027 24:30", "%m/%d/%Y %H:%M", "2027-01-03 00:30+01"},
		{"maj 3 um 10", "%B %d um %H", "2027-05-03 10:00+02"},
	} {
		if got := parse(c[0], c[1]); got != c[2] {
			t.Errorf("%q by %q is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestSplitRange(t *testing.T) {
	for text, want := range map[string]string{
		"19:00–21:00": "19:00|21:00", "5 May, 7:30-9pm": "5 May, 7:30pm|9pm", "11:30-1pm": "11:30|1pm",
		"10-noon": "10|12:00pm", "Noon to 2": "12:00pm|2pm", "10pm-2": "10pm|2", "8 pm – midnight": "8 pm|24:00",
		"2027-01-05": "2027-01-05|", "2027-01-05T19:00-05:00": "2027-01-05T19:00-05:00|", "5. maj kl. 19-21": "5. maj kl. 19|21",
	} {
		if start, end := SplitRange(text); fmt.Sprint(start, "|", end) != want {
			t.Errorf("%q is %q and %q, want %s", text, start, end, want)
		}
	}
}

func TestEveryInstantIsOneOfThoseOfItsWallTime(t *testing.T) {
	for _, name := range []string{"Europe/Copenhagen", "America/New_York", "Australia/Lord_Howe", "America/Santiago"} {
		zone := clockIn(t, name).Zone
		for at := time.Date(2027, 1, 1, 0, 0, 0, 0, zone); at.Year() == 2027; at = at.Add(30 * time.Minute) {
			if first, last := Instants(Wall(at), zone); !at.Equal(first) && !at.Equal(last) || first.After(last) {
				t.Fatalf("%s gives %s and %s", at, first, last)
			}
		}
	}
}

func TestDescribedZone(t *testing.T) {
	july := time.Date(2027, time.July, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"(UTC+01:00) Bruxelles, København, Madrid, Paris":               "+0200",
		"(GMT+01.00) Sarajevo/Warsaw/Zagreb":                            "+0200",
		"(GMT) Greenwich Mean Time : Dublin, Edinburgh, Lisbon, London": "+0100",
		"(UTC+00:00) Monrovia, Reykjavik":                               "+0000",
		"(UTC-05:00) Eastern Time (US & Canada)":                        "-0400",
		"(UTC-07:00) Arizona":                                           "-0700",
		"(UTC+10:00) Canberra, Melbourne, Sydney":                       "+1000",
		"Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna":              "+0200",
		"AMERICA/NEW_YORK":                                              "-0400",
		"Romance Daylight Time":                                         "+0200",
		"GMT+0100":                                                      "+0100",
		"UTC-03:30":                                                     "-0330",
		"(UTC+01:00) Narnia":                                            "unknown",
		"(UTC+09:00) Paris":                                             "unknown",
		"":                                                              "unknown",
	} {
		got := "unknown"
		if zone := DescribedZone(text); zone != nil {
			got = july.In(zone).Format("-0700")
		}
		if got != want {
			t.Errorf("%q is %s in July, want %s", text, got, want)
		}
	}
}

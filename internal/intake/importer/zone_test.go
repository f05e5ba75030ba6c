package importer_test

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestWithoutATimezoneATimeThatNamesNoneIsRefused(t *testing.T) {
	const (
		json    = "format: json\nitems: .[]\nfields: {title: .name, start: .at, end: .to, all_day: .whole}\n"
		refusal = "has no time zone; give the importer one"
	)
	calendar := func(lines string) string {
		return "BEGIN:VCALENDAR\n" + lines + "\nUID:1\nSUMMARY:Talk\nEND:VEVENT\nEND:VCALENDAR\n"
	}
	const programme = `<tv><programme channel="main" start="20270201190000"><title>Talk</title></programme></tv>`
	// A start is given for the sources that leave no doubt.
	for _, c := range []struct{ settings, body, start string }{
		{json, `[{"name": "Talk", "at": "2027-02-01T19:00"}]`, ""},
		{json, `[{"name": "Talk", "at": "1 February 2027, 7pm"}]`, ""},
		{json, `[{"name": "Talk", "at": "2027-02-01T19:00+01:00", "to": "21:00"}]`, ""},
		{json + `layouts: "%d/%m/%Y %H:%M"`, `[{"name": "Talk", "at": "01/02/2027 19:00"}]`, ""},
		{"format: json\nitems: .[]\nfields: {title: .name, date: .on, start: .at}", `[{"name": "Talk", "on": "2027-02-01", "at": "19:00"}]`, ""},
		{"format: ical", calendar("BEGIN:VEVENT\nDTSTART:20270201T190000"), ""},
		{"format: xmltv\noptions: {local_times: true}", programme, ""},

		{json, `[{"name": "Talk", "at": "2027-02-01T19:00+01:00"}]`, "2027-02-01T18:00:00Z"},
		{json, `[{"name": "Talk", "at": "2027-02-01"}]`, "2027-02-01T00:00:00Z"},
		{json, `[{"name": "Talk", "at": "2027-02-01T00:00", "whole": true}]`, "2027-02-01T00:00:00Z"},
		{json, `[{"name": "Talk", "at": "2027-02-01T00:00+01:00", "whole": true}]`, "2027-02-01T00:00:00Z"},
		{json + "timezone: UTC", `[{"name": "Talk", "at": "2027-02-01T19:00"}]`, "2027-02-01T19:00:00Z"},
		{"format: ical", calendar("BEGIN:VEVENT\nDTSTART:20270201T190000Z"), "2027-02-01T19:00:00Z"},
		{"format: ical", calendar("X-WR-TIMEZONE:Europe/Oslo\nBEGIN:VEVENT\nDTSTART:20270201T190000"), "2027-02-01T18:00:00Z"},
		{"format: xmltv", programme, "2027-02-01T19:00:00Z"},
	} {
		w := newWorld(t, "period: one\nurls: SOURCE/all\n"+c.settings)
		w.serve("/all", c.body)
		if c.start != "" {
			w.wantRun("changed +1")
			hubtest.Want(t, published(t, w.Server)["Talk"], "start.timestamp", unix(c.start))
		} else if failure := w.wantRun("failed")[0].Failure; !strings.Contains(failure, refusal) {
			t.Errorf("%s fails with %q", c.body, failure)
		}
	}
}

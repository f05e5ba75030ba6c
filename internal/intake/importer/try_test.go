package importer_test

import (
	"log/slog"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestATrialListsEventsByDate(t *testing.T) {
	const settings = "format: ical\nperiod: one\nurls: SOURCE/all"
	w := newWorld(t, settings)
	w.serve("/all", "BEGIN:VCALENDAR\n"+
		"BEGIN:VEVENT\nUID:1\nSUMMARY:Club\nDTSTART:20270201T190000Z\nRRULE:FREQ=WEEKLY;COUNT=2\nEND:VEVENT\n"+
		"BEGIN:VEVENT\nUID:2\nSUMMARY:Talk\nDTSTART:20270203T190000Z\nEND:VEVENT\nEND:VCALENDAR\n")
	importers, err := importer.Compile(w.load(settings), importer.Kinds(""))
	hubtest.Must(t, err)
	trial, err := importer.Tester{Fetcher: fetch.New(), Log: slog.New(slog.DiscardHandler)}.Try(t.Context(), importers[0], "", w.clock())
	hubtest.Must(t, err)
	var titles []string
	for _, item := range trial.Items {
		titles = append(titles, gjson.GetBytes(item, "title").Str)
	}
	if !slices.Equal(titles, []string{"Club", "Talk", "Club"}) {
		t.Errorf("the events are %q. %s", titles, trial.Failure)
	}
}

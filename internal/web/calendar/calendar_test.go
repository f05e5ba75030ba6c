package calendar_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const page = "/tags/in-town/calendar"

// newHub has events in May 2077, so that they are always to come.
func newHub(t *testing.T) *hubtest.Server {
	hub := hubtest.NewHub(t)
	term := hub.Term(t, "In town")
	at := func(day, hour int) hubtest.M {
		return hubtest.M{"timestamp": time.Date(2077, time.May, day, hour-9, 0, 0, 0, time.UTC).Unix(), "timezone": "Asia/Tokyo"}
	}
	event := func(title string, start, end hubtest.M, key string, value bool) {
		hub.Save(t, hubtest.M{"event": hubtest.M{"title": title, "status": true, "termIds": []string{term}, "start": start, "end": end, key: value}})
	}
	event("Early <walk>", at(1, 6), nil, "status", true)
	event("Book fair", at(6, 0), at(9, 0), "allDay", true)
	event("Night reading", at(12, 23), at(13, 1), "cancelled", true)
	event("Secret", at(14, 10), nil, "status", false)
	for hour := 10; hour < 16; hour++ {
		event(fmt.Sprint("Story hour at ", hour), at(20, hour), at(20, hour+1), "status", true)
	}
	return hub
}

func TestEventsAreOnTheDaysOfTheirOwnZone(t *testing.T) {
	hub := newHub(t)
	month := hub.Page(t, page).Want(t, http.StatusOK, "May 2077", "Early &lt;walk&gt;", "and 2 more", "/tags/in-town/calendar.ics")
	month.WantNone(t, "Secret", "Story hour at 14")
	for title, days := range map[string]int{"Book fair": 3, "Night reading": 1} {
		if got := strings.Count(month.Body, title); got != days {
			t.Errorf("%s is on %d days, want %d", title, got, days)
		}
	}
	hub.Get(t, page+"?month=2077-04").Want(t, http.StatusOK, "There are no events").WantNone(t, "Early")
	hub.Get(t, page+"?day=2077-05-12").Want(t, http.StatusOK, "23:00–01:00", "Called off")
	hub.Get(t, page+"?month=May").Want(t, http.StatusBadRequest, "Give a month as")
	hub.Get(t, "/tags/other/calendar").Want(t, http.StatusNotFound)
}

func TestATermOfEventsBeginsWithTheNext(t *testing.T) {
	body := newHub(t).Get(t, "/tags/in-town").Want(t, http.StatusOK, page, "/tags/in-town/feed.atom", "Early", "Book fair").Body
	if strings.Index(body, "Early") > strings.Index(body, "Book fair") {
		t.Error("the later event comes first")
	}
}

func TestAVisitorOpensABusyDay(t *testing.T) {
	hub, browser := newHub(t), browsertest.New(t)
	browser.Open(hub.URL + page)
	browser.Check("calendar-month")
	browser.Follow("a.more")
	browser.WantText(".agenda", "Story hour at 15")
	browser.Check("calendar-day")
}

package graph_test

import (
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// day is a time on a day of March 2090 in Copenhagen, where summer time begins on the 26th.
func day(date, hour int) M {
	zone, _ := content.Zone("Europe/Copenhagen")
	return M{"timestamp": time.Date(2090, time.March, date, hour, 0, 0, 0, zone).Unix(), "timezone": zone.String()}
}

func event(title string, start M, more ...M) M {
	fields := M{"title": title, "status": true, "start": start}
	for _, m := range more {
		maps.Copy(fields, m)
	}
	return M{"event": fields}
}

// agenda gives the IDs of the events that a filter finds, and a line on each.
func agenda(t *testing.T, s *hubtest.Server, filter string) (ids []string, lines string) {
	t.Helper()
	var said []string
	for _, n := range s.Do(t, `{ nodes(order: SOONEST, `+filter+`) { nodes { id title ... on NodeEvent { start { timestamp timezone } cancelled } } } }`, nil).Get("nodes.nodes").Array() {
		start := content.DateTime{Timestamp: n.Get("start.timestamp").Int(), Timezone: n.Get("start.timezone").Str}
		line := start.Time().Format("2/15 ") + n.Get("title").Str
		if n.Get("cancelled").Bool() {
			line += " off"
		}
		ids, said = append(ids, n.Get("id").Str), append(said, line)
	}
	return ids, strings.Join(said, ", ")
}

func wantAgenda(t *testing.T, s *hubtest.Server, filter, want string) []string {
	t.Helper()
	ids, got := agenda(t, s, filter)
	if got != want {
		t.Fatalf("%s gives\n%s, want\n%s", filter, got, want)
	}
	return ids
}

func TestASeriesChangesAsOneAndKeepsWhatWasChangedInSingleDates(t *testing.T) {
	hub := newHub(t)
	weeklyUntil := func(date int) M { return M{"series": M{"frequency": "WEEKLY", "until": day(date, 0)}} }
	hub.Save(t, event("Tales", day(1, 10), weeklyUntil(29)))
	ids := wantAgenda(t, hub, "first: 50", "1/10 Tales, 8/10 Tales, 15/10 Tales, 22/10 Tales, 29/10 Tales")

	hub.Save(t, event("Tales", day(9, 14), M{"id": ids[1]}), event("Tales", day(15, 10), M{"id": ids[2], "cancelled": true}))
	hub.Delete(t, ids[3])
	hub.Save(t, event("Songs", day(1, 11), weeklyUntil(29), M{"id": ids[0], "laterDates": true}))
	wantAgenda(t, hub, "first: 50", "1/11 Songs, 9/14 Songs, 15/11 Songs off, 29/11 Songs")

	// From the moved date on, the series goes by where that was planned.
	hub.Save(t, event("Songs", day(9, 14), weeklyUntil(22), M{"id": ids[1]}))
	wantAgenda(t, hub, "first: 50", "1/11 Songs, 9/14 Songs, 15/11 Songs off")
	hub.Save(t, event("Songs", day(15, 11), weeklyUntil(31), M{"id": ids[2], "cancelled": true}))
	series := hub.Do(t, `query($id: ID!) { node(id: $id) { ... on NodeEvent { series { id } } } }`, M{"id": ids[0]}).Get("node.series.id").Raw
	wantAgenda(t, hub, "seriesId: "+series, "1/11 Songs, 9/14 Songs, 15/11 Songs off, 29/11 Songs")

	wantError(t, hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{event("Late", day(20, 10), weeklyUntil(19))}}), "BAD_INPUT", "ends before")
}

func TestACancellationStaysOnItsDayWhenTheRuleChanges(t *testing.T) {
	hub := newHub(t)
	every := func(weeks int) M {
		return M{"series": M{"frequency": "WEEKLY", "interval": weeks, "until": day(30, 0)}}
	}
	hub.Save(t, event("Tales", day(1, 10), every(1)))
	ids := wantAgenda(t, hub, "first: 50", "1/10 Tales, 8/10 Tales, 15/10 Tales, 22/10 Tales, 29/10 Tales")
	hub.Save(t, event("Tales", day(8, 10), M{"id": ids[1], "cancelled": true}), event("Guest", day(15, 10), M{"id": ids[2]}))

	hub.Save(t, event("Tales", day(1, 10), every(2), M{"id": ids[0]}))
	wantAgenda(t, hub, "first: 50", "1/10 Tales, 15/10 Guest, 29/10 Tales")
	hub.Save(t, event("Tales", day(2, 10), every(2), M{"id": ids[0], "laterDates": true}))
	wantAgenda(t, hub, "first: 50", "2/10 Tales, 16/10 Guest, 30/10 Tales")
}

func TestRevertingToARuleBringsItsDatesBack(t *testing.T) {
	hub := newHub(t)
	id := hub.Save(t, event("Tales", day(1, 10), M{"series": M{"frequency": "WEEKLY", "until": day(15, 0)}}))[0]
	hub.Save(t, event("Tales", day(1, 10), M{"id": id, "laterDates": true}))
	wantAgenda(t, hub, "first: 50", "1/10 Tales")
	hub.Do(t, `mutation($id: ID!) { revertNode(id: $id, revision: 1) { id } }`, M{"id": id})
	wantAgenda(t, hub, "first: 50", "1/10 Tales, 8/10 Tales, 15/10 Tales")
}

func TestChildrensEventsAtABranchThisWeekAreOneQueryOnEverySite(t *testing.T) {
	hub := newHub(t)
	site, term := hub.NewSite(t), hub.Term(t, "What's on")
	const savePlace = `mutation($input: PlaceInput!) { savePlace(input: $input) { id } }`
	branch := hub.Do(t, savePlace, M{"input": M{"name": "Harbour", "street": "Quay 1", "city": "Aarhus"}}).Get("savePlace.id").Str
	here := M{"termIds": L{term}, "place": M{"id": branch}, "audience": "CHILDREN"}
	id := hub.Save(t,
		event("Tales", day(1, 10), here, M{"prices": L{M{"amount": 25}}, "series": M{"frequency": "WEEKLY", "until": day(8, 0)}}),
		event("Poetry", day(2, 19), here, M{"audience": "ADULTS"}), event("Webinar", day(3, 10), here, M{"place": M{"online": true}}),
		event("Long over", M{"timestamp": 1000}, here), hubtest.Article("Old news", M{"termIds": L{term}}))[0]
	site.Subscribe(t, term, M{"onlyNew": true})
	site.Sync(t)
	hubtest.Want(t, site.Do(t, `{ nodes { totalCount } }`, nil), "nodes.totalCount", "4")

	hub.Do(t, savePlace, M{"input": M{"id": branch, "name": "Harbour", "street": "Quay 2", "city": "Aarhus"}})
	site.Sync(t)
	for _, s := range []*hubtest.Server{hub, site} {
		wantAgenda(t, s, `placeId: "`+branch+`", audience: CHILDREN, eventFrom: "2090-03-01T00:00:00Z", eventTo: "2090-03-06T00:00:00Z"`, "1/10 Tales")
		details := s.Do(t, `query($id: ID!) { node(id: $id) { ... on NodeEvent { location place { address } prices { amount currency } series { frequency } } } }`, M{"id": id})
		hubtest.Want(t, details, "node", `{"location":"Harbour, Quay 2, Aarhus","place":{"address":"Quay 2, Aarhus"},"prices":[{"amount":25,"currency":"DKK"}],"series":{"frequency":"WEEKLY"}}`)
		s.Get(t, "/events?audience=children&to=2090-03-05&place="+branch).Want(t, http.StatusOK, "Tales").WantNone(t, "Poetry", ">Webinar", "8 March")
		s.Get(t, "/node/"+id+"/event.ics").Want(t, http.StatusOK, `LOCATION:Harbour\, Quay 2\, Aarhus`, "X-COST:25 DKK")
	}
	wantError(t, hub.Ask(t, hub.Token, savePlace, M{"input": M{"name": "harbour"}}), "CONFLICT", "already")
	wantError(t, hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{event("Lost", day(1, 10), M{"place": M{"id": term}})}}), "BAD_INPUT", "not among")
}

func TestAnEventWithoutAnEndStaysInTheListWhileItIsOn(t *testing.T) {
	hub := newHub(t)
	hub.Save(t, event("Fair", day(5, 0), M{"allDay": true}), event("Talk", day(5, 19)))
	wantAgenda(t, hub, `eventFrom: "2090-03-05T19:00:00Z"`, "5/00 Fair, 5/19 Talk")
	wantAgenda(t, hub, `eventFrom: "2090-03-05T22:30:00Z"`, "5/00 Fair")
	wantAgenda(t, hub, `eventFrom: "2090-03-05T23:00:00Z"`, "")
}

func TestAVisitorsDaysAreThoseOfTheEvents(t *testing.T) {
	hub := newHub(t)
	hub.Save(t, event("Night owls", day(5, 0)))
	hub.Get(t, "/events?from=2090-03-04&to=2090-03-04").Want(t, http.StatusOK).WantNone(t, "Night owls")
	hub.Get(t, "/events?from=2090-03-05&to=2090-03-05").Want(t, http.StatusOK, "Night owls")
}

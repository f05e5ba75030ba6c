package importer_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAnEventsDetailsAreMappedAndItsPictureIsFetchedOnce(t *testing.T) {
	w := newWorld(t, "format: json\nperiod: one\nurls: [SOURCE/events]\nitems: .[]\n"+
		`fields: {key: .id, title: .name, start: .at, place: .branch, audience: .for, price: .price, currency: '"DKK"', sold_out: .state, picture: .image}`)
	listing := func(title string) string {
		return `[{"id": 1, "name": "` + title + `", "at": "2027-02-01T10:00Z", "branch": "Harbour", "for": "Børn", "price": "25 kr.", "state": "Udsolgt", "image": "/cover.png"},
			{"id": 2, "name": "Unpictured", "at": "2027-02-02T10:00Z", "image": "/events"}]`
	}
	w.serve("/cover.png", string(hubtest.PNG(9)))
	w.serve("/events", listing("Tales"))
	if problems := w.wantRun("changed +2")[0].Problems; len(problems) != 1 || !strings.Contains(problems[0].Message, "not a JPEG") {
		t.Errorf("the problems are %v", problems)
	}
	w.asked()
	w.serve("/events", listing("Songs"))
	w.wantRun("changed +0 ~1")
	if slices.ContainsFunc(w.asked(), func(r *http.Request) bool { return r.URL.Path == "/cover.png" }) {
		t.Error("the picture was fetched again")
	}
	hubtest.Want(t, w.Do(t, `{ nodes(audience: CHILDREN) { nodes { ... on NodeEvent {
		title place { name } prices { amount } soldOut teaserImage { ... on MediaImage { mediaImage { width } } } } } } }`, nil),
		"nodes.nodes", `[{"title":"Songs","place":{"name":"Harbour"},"prices":[{"amount":25}],"soldOut":true,"teaserImage":{"mediaImage":{"width":48}}}]`)
}

package editing_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAnEventIsWrittenWithItsPlacePricesAndDates(t *testing.T) {
	hub := hubtest.NewHub(t)
	e := signIn(t, hub)
	e.Follow(`.admin-bar a[href="/admin/places"]`)
	e.Fill("#name", "Harbour")
	e.Fill("#street", "Quay 1")
	e.Press("Add the place")
	e.Check("editing-places")

	e.Open(hub.URL + "/admin/content/new?type=NodeEvent")
	e.Fill("#title", "Book sale")
	e.Click("#all-day")
	e.Fill("#starts", "2090-01-05")
	e.Fill("#ends", "2090-01-07")
	e.Fill("#place", hub.Do(t, `{ places { id } }`, nil).Get("places.0.id").Str)
	e.Fill("#for-whom", "FAMILIES")
	e.push(`[data-list=prices] > [data-do=add]`)
	e.Fill(`[name$=".amount"]`, "12,50")
	e.Fill("#address-for-tickets", "tickets.example/sale")
	e.Fill(`[name="series.repeats"]`, "MONTHLY")
	e.Fill(`[name="series.until"]`, "2090-03-05")
	e.Check("editing-event")
	e.Press("Save draft")
	e.Press("Publish") // the whole series, since none of it is published
	e.waitFor(`starts.value === "2090-01-05" && ends.value === "2090-01-07"`)
	e.Fill("#title", "Great book sale")
	e.push("#later-dates")
	e.Press("Publish")

	e.Press("View")
	for _, text := range []string{"Thursday 5 January 2090 – Saturday 7 January 2090", "Harbour, Quay 1", "12.50 EUR", "Families", "Add to calendar"} {
		e.WantText(".event-panel", text)
	}
	e.WantText(".rows", "5 March 2090 – Tuesday 7 March 2090")
	e.Check("event")
	hubtest.Want(t, gjson.Parse(browsertest.Eval[string](e.Browser, `document.querySelector("[type='application/ld+json']").textContent`)),
		"endDate", "2090-01-07", "location.address.streetAddress", "Quay 1", "offers.0.price", "12.5", "offers.0.url", "https://tickets.example/sale")
	e.Open(hub.URL + "/events?audience=families&from=2090-03-07")
	e.WantText(".cards", "Great book sale")
	e.Check("events")
	e.Follow("footer [value=da]")
	e.WantText(".event-filter", "Familier")
	e.Check("events-danish")
}

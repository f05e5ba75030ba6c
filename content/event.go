package content

import (
	"cmp"
	"strings"
	"time"

	"github.com/google/uuid"
)

// An Event happens at a set time.
type Event struct {
	Teaser
	Start    DateTime  `json:"start"`
	End      *DateTime `json:"end,omitempty"`
	AllDay   bool      `json:"allDay,omitempty"`
	Location *string   `json:"location,omitempty"`
	// Cancelled events stay published, so that those who planned to come find out.
	Cancelled bool `json:"cancelled,omitempty"`
	// CanonicalURL is the organiser's own page for the event.
	CanonicalURL *Link `json:"canonicalUrl,omitempty"`
	// Genres are a source's own words for the kind of event. They are not terms, so
	// a listing's hundreds do not become topics to subscribe to.
	Genres  []string  `json:"genres,omitempty"`
	Credits []*Credit `json:"credits,omitempty"`

	// Place travels with the event, so a site needs no list of the hub's branches.
	Place     *Place    `json:"place,omitempty"`
	Audience  *Audience `json:"audience,omitempty"`
	Prices    []*Price  `json:"prices,omitempty"`
	TicketURL *string   `json:"ticketUrl,omitempty"`
	SoldOut   bool      `json:"soldOut,omitempty"`
	Series    *Series   `json:"series,omitempty"`
}

// A Place is a branch or another address, or the web.
type Place struct {
	ID         uuid.UUID `json:"id"`
	Name       string    `json:"name"`
	Street     string    `json:"street,omitempty"`
	PostalCode string    `json:"postalCode,omitempty"`
	City       string    `json:"city,omitempty"`
	Online     bool      `json:"online,omitempty"`
}

// Online is the place of every event on the web, on every server.
var Online = Place{ID: uuid.MustParse("0a11e000-0000-4000-8000-000000000000"), Name: "Online", Online: true}

// Address is the place's address on one line. It may be empty.
func (p *Place) Address() string {
	return strings.Trim(p.Street+", "+strings.TrimSpace(p.PostalCode+" "+p.City), ", ")
}

func (p *Place) String() string { return strings.TrimSuffix(p.Name+", "+p.Address(), ", ") }

func (e *Event) fillDefaults() {
	if e.Series != nil {
		e.Series.Planned = cmp.Or(e.Series.Planned, e.Start)
	}
	if e.Place != nil {
		e.Place.ID = cmp.Or(e.Place.ID, uuid.NewSHA1(Online.ID, []byte(strings.ToLower(e.Place.Name))))
		e.SetPlace(e.Place)
	}
}

// SetPlace moves the event. Its Location spells the place for sites and calendars that know no other field,
// unless someone has written a Location of their own.
func (e *Event) SetPlace(place *Place) {
	room := e.Room()
	e.Place, e.Location = place, room
	if room == nil && place != nil {
		e.Location = new(place.String())
	}
}

// Room is the Location, unless that only spells the Place.
func (e *Event) Room() *string {
	if e.Place != nil && e.Location != nil && *e.Location == e.Place.String() {
		return nil
	}
	return e.Location
}

// Where is all that is known of the place, on one line.
func (e *Event) Where() string {
	var parts []string
	if room := e.Room(); room != nil {
		parts = append(parts, *room)
	}
	if e.Place != nil {
		parts = append(parts, e.Place.String())
	}
	return strings.Join(parts, ", ")
}

// An Audience is whom an event is for.
type Audience string

// Audiences lists them all.
var Audiences = []Audience{"CHILDREN", "YOUNG_PEOPLE", "FAMILIES", "ADULTS", "SENIORS"}

// A Price is that of one kind of ticket. An Amount of zero is free admission.
type Price struct {
	Name   *string `json:"name,omitempty"`
	Amount float64 `json:"amount"`
	// Currency is a code of ISO 4217.
	Currency string `json:"currency"`
}

// A Credit names someone who takes part in an event or a programme.
type Credit struct {
	// Role is one of CreditRoles.
	Role string `json:"role"`
	Name string `json:"name"`
	// Character is whom an actor plays.
	Character *string `json:"character,omitempty"`
}

// CreditRoles are XMLTV's, in its order.
var CreditRoles = []string{"director", "actor", "writer", "adapter", "producer", "composer", "editor", "presenter", "commentator", "guest"}

// Ends is the event's end, or its start if it has none.
func (e *Event) Ends() DateTime {
	if e.End == nil {
		return e.Start
	}
	return *e.End
}

// usualLength is how long an event without an end is taken to last.
const usualLength = 3 * time.Hour

// LastDay is a time on the last day of an all-day event. An end at midnight belongs to the day before.
func (e *Event) LastDay() time.Time {
	start := e.Start.Time()
	if end := e.Ends().Time().In(start.Location()); end.After(start) {
		return end.Add(-time.Second)
	}
	return start
}

// Over is when the event leaves the lists of what is on.
func (e *Event) Over() time.Time {
	switch {
	case e.AllDay:
		return Midnight(e.LastDay(), 1)
	case e.Ends().Timestamp > e.Start.Timestamp:
		return e.End.Time()
	}
	return e.Start.Time().Add(usualLength)
}

// Midnight gives the beginning of the day that is some days after t's, in its zone.
func Midnight(t time.Time, days int) time.Time {
	noon := time.Date(t.Year(), t.Month(), t.Day()+days, 12, 0, 0, 0, t.Location())
	midnight := time.Date(noon.Year(), noon.Month(), noon.Day(), 0, 0, 0, 0, t.Location())
	if midnight.Day() != noon.Day() { // summer time began just then
		return midnight.Add(time.Hour)
	}
	return midnight
}

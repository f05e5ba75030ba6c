package public

import (
	"cmp"
	"context"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A thing is one of schema.org's, as JSON-LD. Each type uses a few of the fields.
type thing struct {
	Context string `json:"@context,omitempty"`
	Type    string `json:"@type"`

	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	URL         string `json:"url,omitempty"`
	Image       string `json:"image,omitempty"`

	StartDate      string  `json:"startDate,omitempty"`
	EndDate        string  `json:"endDate,omitempty"`
	PreviousStart  string  `json:"previousStartDate,omitempty"`
	Status         string  `json:"eventStatus,omitempty"`
	AttendanceMode string  `json:"eventAttendanceMode,omitempty"`
	Location       *thing  `json:"location,omitempty"`
	Audience       *thing  `json:"audience,omitempty"`
	Offers         []thing `json:"offers,omitempty"`

	Address      *thing   `json:"address,omitempty"`
	Street       string   `json:"streetAddress,omitempty"`
	PostalCode   string   `json:"postalCode,omitempty"`
	City         string   `json:"addressLocality,omitempty"`
	AudienceType string   `json:"audienceType,omitempty"`
	Price        *float64 `json:"price,omitempty"`
	Currency     string   `json:"priceCurrency,omitempty"`
	Availability string   `json:"availability,omitempty"`
}

const schemaOrg = "https://schema.org/"

// eventData describes an event to search engines.
func (v view) eventData(ctx context.Context, e *content.Event) thing {
	data := thing{
		Context: schemaOrg, Type: "Event", Name: v.Title, Description: firstOf(e.TeaserText, e.Subtitle), URL: v.publicURL + v.URL, Image: v.previewImage(),
		StartDate: e.Start.Time().Format(time.RFC3339), Status: schemaOrg + "EventScheduled", AttendanceMode: schemaOrg + "OfflineEventAttendanceMode",
		Offers: offersOf(e),
	}
	if e.AllDay {
		data.StartDate, data.EndDate = e.Start.Time().Format(time.DateOnly), e.LastDay().Format(time.DateOnly)
	} else if e.End != nil {
		data.EndDate = e.End.Time().Format(time.RFC3339)
	}
	if e.Cancelled {
		data.Status = schemaOrg + "EventCancelled"
	} else if isMoved(e) {
		data.Status, data.PreviousStart = schemaOrg+"EventRescheduled", e.Series.Planned.Time().Format(time.RFC3339)
	}
	switch place := e.Place; {
	case place != nil && place.Online:
		data.Location, data.AttendanceMode = &thing{Type: "VirtualLocation", URL: cmp.Or(firstOf(e.TicketURL), data.URL)}, schemaOrg+"OnlineEventAttendanceMode"
	case place != nil:
		data.Location = &thing{Type: "Place", Name: place.Name, Address: &thing{Type: "PostalAddress", Street: place.Street, PostalCode: place.PostalCode, City: place.City}}
	case e.Location != nil:
		data.Location = &thing{Type: "Place", Name: *e.Location}
	}
	if e.Audience != nil {
		data.Audience = &thing{Type: "Audience", AudienceType: lang.T(ctx, ui.Audiences[*e.Audience])}
	}
	return data
}

func isMoved(e *content.Event) bool {
	return e.Series != nil && e.Series.Planned.Timestamp != e.Start.Timestamp
}

func offersOf(e *content.Event) (offers []thing) {
	offer := thing{Type: "Offer", URL: firstOf(e.TicketURL), Availability: schemaOrg + "InStock"}
	if e.SoldOut {
		offer.Availability = schemaOrg + "SoldOut"
	}
	if len(e.Prices) == 0 && (e.SoldOut || offer.URL != "") {
		return []thing{offer}
	}
	for _, p := range e.Prices {
		offer.Name, offer.Price, offer.Currency = firstOf(p.Name), &p.Amount, p.Currency
		offers = append(offers, offer)
	}
	return offers
}

package records

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/argot"
)

// An Availability says whether something can be had now.
type Availability string

// The availabilities.
const (
	Available           Availability = "AVAILABLE"
	NotAvailable        Availability = "NOT_AVAILABLE"
	UnknownAvailability Availability = "UNKNOWN"
)

// A Shelving is an item, which is one physical piece, or a holding, which is what one location has of a title.
type Shelving struct {
	Library, Location, CallNumber string
	// Status is in the library's own words.
	Status string
	Notes  []string
	// Barcode and Copy are an item's.
	Barcode, Copy string
	// Summary, Index and Supplement are a holding's.
	Summary, Index, Supplement string
}

// Availability is unknown for a status such as "Check holdings".
func (s Shelving) Availability() Availability {
	switch {
	case argot.IsOnShelf(s.Status):
		return Available
	case argot.IsOut(s.Status):
		return NotAvailable
	}
	return UnknownAvailability
}

// Shelvings reads Argot's items or holdings, each of which is JSON inside a string.
func Shelvings(list gjson.Result) (all []Shelving) {
	for _, packed := range list.Array() {
		var s Shelving
		texts := map[string]*string{
			"loc_b": &s.Library, "loc_n": &s.Location, "call_no": &s.CallNumber, "status": &s.Status,
			"item_id": &s.Barcode, "copy_no": &s.Copy, "summary": &s.Summary, "index": &s.Index, "supplement": &s.Supplement,
		}
		for key, value := range gjson.Parse(packed.Str).ForEach {
			if text := texts[key.Str]; text != nil {
				*text = value.Str
			} else if key.Str == "notes" {
				for _, note := range value.Array() {
					s.Notes = append(s.Notes, note.Str)
				}
			}
		}
		all = append(all, s)
	}
	return all
}

// Items are in shelf order.
func (r *Record) Items() []Shelving { return Shelvings(gjson.GetBytes(r.Argot, "items")) }

// Holdings are in the source's order.
func (r *Record) Holdings() []Shelving { return Shelvings(gjson.GetBytes(r.Argot, "holdings")) }

// Availability is unknown for a record that did not come from MARC.
func (r *Record) Availability() Availability {
	return AvailabilityOf(gjson.GetBytes(r.Argot, "available").Str, r.Items(), r.Holdings())
}

// Online reports whether the catalogue has the whole work on the web.
func (r *Record) Online() bool { return gjson.GetBytes(r.Argot, `access_type.#(=="Online")`).Exists() }

// AvailabilityOf goes by Argot's field "available" and the copies. Argot's word rests on the holdings,
// which some libraries do not export. Its silence may mean "Check holdings", which is neither yes nor no.
func AvailabilityOf(argotsWord string, items, holdings []Shelving) Availability {
	isIn := func(s Shelving) bool { return s.Availability() == Available }
	allAreOut := func(copies []Shelving) bool {
		return len(copies) > 0 && !slices.ContainsFunc(copies, func(s Shelving) bool { return s.Availability() != NotAvailable })
	}
	onShelf := slices.ContainsFunc(items, isIn)
	switch {
	case argotsWord == "Available" || onShelf && holdings == nil || slices.ContainsFunc(holdings, isIn):
		return Available
	case !onShelf && (allAreOut(items) || allAreOut(holdings)):
		return NotAvailable
	}
	return UnknownAvailability
}

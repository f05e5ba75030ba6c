package search

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// The values of the facet Availability.
const (
	Available    = "Available"
	NotAvailable = "Not available"
	Online       = "Online"
)

// An inventory is what Argot says of a record's copies.
type inventory struct {
	items, holdings []shelved
	locations       []string
	isAvailable     bool
}

// A shelved is an item or a holding.
type shelved struct{ library, location, callNumber, status string }

// read takes one of Argot's fields, if it is about the copies.
func (held *inventory) read(key string, in *jsonwalk.Reader) {
	switch key {
	case "items":
		held.items = readShelved(in)
	case "holdings":
		held.holdings = readShelved(in)
	case "location_hierarchy":
		for range in.Items {
			held.locations = append(held.locations, in.Text())
		}
	case "available":
		held.isAvailable = in.Text() == Available
	}
}

func readShelved(list *jsonwalk.Reader) (all []shelved) {
	for range list.Items {
		var s shelved
		in := jsonwalk.New(list.Text())
		for key := range in.Members {
			switch key {
			case "loc_b":
				s.library = in.Text()
			case "loc_n":
				s.location = in.Text()
			case "call_no":
				s.callNumber = in.Text()
			case "status":
				s.status = in.Text()
			}
		}
		all = append(all, s)
	}
	return all
}

func (held *inventory) describe(d *index.Document) {
	Availability.add(d, held.availability())
	// Without a profile Argot names only a stand-in for the library, whose own codes say more.
	byCodes := len(held.locations) == 0 || len(held.locations) == 1 && held.locations[0] == "local"
	if !byCodes {
		for _, path := range held.locations {
			Location.addPath(d, strings.Split(path, ":")...)
		}
	}
	var last shelved
	for _, copies := range [...][]shelved{held.items, held.holdings} {
		for _, s := range copies {
			if s.callNumber != last.callNumber {
				d.AddMark(query.CallNumber(s.callNumber))
			}
			if byCodes {
				Location.addPath(d, s.library, s.location)
			}
			last = s
		}
	}
}

// availability is empty if it is not known. Argot's word rests on the holdings, which some
// libraries do not export. Its silence may mean "Check holdings", which is neither yes nor no.
func (held *inventory) availability() string {
	isIn := func(s shelved) bool { return argot.IsOnShelf(s.status) }
	switch onShelf := slices.ContainsFunc(held.items, isIn); {
	case held.isAvailable || onShelf && held.holdings == nil || slices.ContainsFunc(held.holdings, isIn):
		return Available
	case !onShelf && (allAreOut(held.items) || allAreOut(held.holdings)):
		return NotAvailable
	}
	return ""
}

// allAreOut does not hold for no copies, nor for one whose status is not known.
func allAreOut(copies []shelved) bool {
	return len(copies) > 0 && !slices.ContainsFunc(copies, func(s shelved) bool { return !argot.IsOut(s.status) })
}

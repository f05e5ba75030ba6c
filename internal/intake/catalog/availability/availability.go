// Package availability asks whether a library's copies are on the shelf, and writes the answer into MARC.
package availability

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// A Service answers for several ids in one call. An id of which it knows nothing is left out of the result.
type Service interface {
	LookUp(ctx context.Context, ids []string) (map[string][]Holding, error)
}

// A Status is spelt as Argot has it.
type Status string

// The statuses.
const (
	Available     Status = "Available"
	Unavailable   Status = "Unavailable"
	CheckHoldings Status = "Check holdings"
)

func statusOf(word string) Status {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "available":
		return Available
	case "unavailable", "not available":
		return Unavailable
	}
	return CheckHoldings
}

// A Holding is what a service says of some copies in one location. Only its Status is sure to be set.
type Holding struct {
	Status Status `json:"status"`
	ID     string `json:"id,omitempty"`
	// Library and Location are codes, and LocationName is what readers see.
	Library      string `json:"library,omitempty"`
	Location     string `json:"location,omitempty"`
	LocationName string `json:"place,omitempty"`
	CallNumber   string `json:"call_number,omitempty"`
	// SomeAreOut says that Available does not hold for every item.
	SomeAreOut bool `json:"some_are_out,omitempty"`
}

// combine gives the status of several holdings together, and reports whether it is that of each item.
func combine(answers []Holding) (status Status, holdsForEach bool) {
	status, holdsForEach = answers[0].Status, true
	for _, a := range answers {
		holdsForEach = holdsForEach && a.Status == answers[0].Status && !a.SomeAreOut
		if a.Status == Available {
			status = Available
		} else if a.Status != status && status != Available {
			status = CheckHoldings
		}
	}
	return status, holdsForEach && status != CheckHoldings
}

// Write puts the answers into a record's holdings, and into its items where they
// leave no doubt. An answer for which the record has no holding becomes one.
func Write(record *marc.Record, tags argot.LocalFields, answers []Holding) {
	if len(answers) == 0 {
		return
	}
	codes, holdings := tags.Holdings, tagged(record, tags.Holdings.Tag)
	byHolding, strays := map[*marc.Field][]Holding{}, []Holding(nil)
	for _, a := range answers {
		if f := a.find(holdings, codes); f != nil {
			byHolding[f] = append(byHolding[f], a)
		} else {
			strays = append(strays, a)
		}
	}
	byID := map[string][]Holding{}
	for _, f := range holdings {
		status := CheckHoldings
		if own := byHolding[f]; own != nil {
			status, _ = combine(own)
			byID[value(f, codes.ID)] = own
		} else if all, holdsForEach := combine(answers); holdsForEach && slices.ContainsFunc(strays, Holding.isVague) {
			status = all
		}
		set(f, codes.Status, string(status))
	}
	delete(byID, "")
	for _, f := range tagged(record, tags.Items.Tag) {
		// An item in a temporary location is told of apart from its holding.
		own := slices.Concat(byID[value(f, tags.Items.HoldingID)], strays)
		if len(own) == len(strays) {
			own = answers
		}
		if status, holdsForEach := combine(own); holdsForEach {
			set(f, tags.Items.Status, string(status))
		}
	}
	for _, a := range strays {
		if _, holdsForEach := combine(answers); !holdsForEach || !a.isVague() || len(holdings) == 0 {
			record.Fields = append(record.Fields, a.field(codes))
		}
	}
}

// isVague holds for Summon's answers, which have no codes.
func (h Holding) isVague() bool { return h.ID == "" && h.Library == "" }

// find gives the only holding that fits by the surest sign that h has, or nil.
func (h Holding) find(holdings []*marc.Field, codes argot.HoldingFields) *marc.Field {
	if len(holdings) == 1 && h.isVague() {
		return holdings[0]
	}
	fitting := slices.DeleteFunc(slices.Clone(holdings), func(f *marc.Field) bool {
		switch id := value(f, codes.ID); {
		case h.ID != "" && id != "":
			return id != h.ID
		case h.Library != "":
			return value(f, codes.Library) != h.Library || value(f, codes.Location) != h.Location
		}
		return h.CallNumber == "" || squeeze(value(f, codes.Class)+value(f, codes.Cutter)) != squeeze(h.CallNumber)
	})
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}

func (h Holding) field(codes argot.HoldingFields) marc.Field {
	f := marc.Field{Tag: string(codes.Tag), Ind1: ' ', Ind2: ' '}
	set(&f, codes.ID, h.ID)
	set(&f, codes.Library, cmp.Or(h.Library, h.LocationName))
	set(&f, codes.Location, h.Location)
	set(&f, codes.Class, h.CallNumber)
	set(&f, codes.Status, string(h.Status))
	return f
}

func squeeze(callNumber string) string {
	return strings.ToUpper(strings.Join(strings.Fields(callNumber), ""))
}

func tagged(record *marc.Record, tag argot.Tag) (fields []*marc.Field) {
	for i := range record.Fields {
		if f := &record.Fields[i]; f.Tag == string(tag) && !f.IsControl() {
			fields = append(fields, f)
		}
	}
	return fields
}

func value(f *marc.Field, code argot.Code) string {
	return strings.TrimSpace(f.Join(string(code), " "))
}

func set(f *marc.Field, code argot.Code, text string) {
	if code != "" && text != "" {
		others := slices.DeleteFunc(slices.Clone(f.Subfields), func(s marc.Subfield) bool { return s.In(string(code)) })
		f.Subfields = slices.Concat(others, []marc.Subfield{{Code: rune(code[0]), Value: text}})
	}
}

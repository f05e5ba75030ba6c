package argot

import (
	"fmt"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/dialect"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcrules"
)

// An Explanation says where each field of a record's Argot came from.
type Explanation struct {
	ID string
	// Effects has one for each of the profile's local rules.
	Effects []marcrules.Effect
	Fields  []ExplainedField
	// Foreign are the fields left out because $5 names another library.
	Foreign []string
}

// An ExplainedField is one Argot field and the MARC that its rule read.
type ExplainedField struct {
	Name string
	JSON []byte
	// Sources are lines of MARCMaker text, in the record's order.
	Sources []string
}

// Explain is Convert for a cataloguer who asks why a value came out as it did.
func (c Converter) Explain(source *marc.Record) (Explanation, error) {
	source, effects, err := c.Profile.Rules.Trace(source)
	if err != nil {
		return Explanation{}, err
	}
	source = dialect.MARC21(source)
	r := c.newRecord(source)
	defer r.release()
	explanation := Explanation{ID: r.id(), Effects: effects}
	for _, rule := range rules {
		// Shared values are worked out anew, so that each rule's reading shows.
		r.shared, r.trace, r.readLeader = sharedValues{}, make(map[*marc.Field]bool), false
		value, err := rule.apply(r, nil)
		if err != nil {
			return Explanation{}, err
		}
		explained := ExplainedField{Name: rule.field, JSON: value}
		if r.readLeader {
			explained.Sources = []string{"=LDR  " + source.Leader}
		}
		for _, f := range r.visible {
			if r.trace[f.Field] {
				explained.Sources = append(explained.Sources, f.String())
			}
		}
		if value != nil {
			explanation.Fields = append(explanation.Fields, explained)
		}
	}
	for i := range source.Fields {
		if f := (field{Field: &source.Fields[i], tag: source.Fields[i].LinkedTag()}); r.isForAnotherLibrary(f) {
			explanation.Foreign = append(explanation.Foreign, f.String())
		}
	}
	return explanation, nil
}

// String lays the explanation out for reading.
func (e Explanation) String() string {
	var out strings.Builder
	section := func(heading string, lines []string) {
		fmt.Fprintln(&out, heading)
		for _, line := range lines {
			fmt.Fprintln(&out, "   ", line)
		}
	}
	fmt.Fprintln(&out, "#", e.ID)
	for _, effect := range e.Effects {
		if lines := effect.Lines(); lines != nil {
			section(fmt.Sprintf("rule on %s", effect.Rule), lines)
		} else {
			section(fmt.Sprintf("rule on %s: no change", effect.Rule), nil)
		}
	}
	for _, f := range e.Fields {
		section(fmt.Sprintf("%s: %s", f.Name, f.JSON), f.Sources)
	}
	if e.Foreign != nil {
		section("left out, since $5 names another library:", e.Foreign)
	}
	return out.String()
}

package argot

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

var publicationRules = []rule{
	packed("imprint_main", func(r *record) []imprint { return collect(mainImprints(r), newImprint) }),
	packed("imprint_multiple", func(r *record) []imprint {
		if len(r.regular(imprintSpecs...)) < 2 {
			return nil
		}
		return each(newImprint, imprintSpecs...)(r)
	}),
	set("publisher", through(through(every(field.values, "260bf", "264b"), marc.TrimPunctuation), newText)),
	set("publisher_location", func(r *record) []string {
		var places []string
		for _, f := range mainImprints(r) {
			places = append(places, collect(f.Values("a"), plainPlace)...)
		}
		return places
	}),
	list("publication_year", func(r *record) []int { return listOf(publicationYear(r)) }),
	one("frequency", func(r *record) *frequency {
		f := frequency{each(field.text, "310ab")(r), each(field.text, "321ab")(r)}
		if f.Current == nil && f.Former == nil {
			return nil
		}
		return &f
	}),
	set("language", languages),
}

type frequency struct {
	Current []string `json:"current,omitempty"`
	Former  []string `json:"former,omitempty"`
}

type imprint struct {
	Type  string `json:"type"`
	Label string `json:"label,omitempty"`
	Value string `json:"value"`
}

var (
	imprintSpecs = []string{"260abcefg", "264abc"}
	imprintTypes = map[byte]string{'0': "production", '1': "publication", '2': "distribution", '3': "manufacture", '4': "copyright"}
)

func newImprint(f field) imprint {
	i := imprint{Type: "imprint", Label: trimEnd(f.materials(), "."), Value: f.trimmedText()}
	if i.Value == "" {
		return imprint{}
	}
	if typ, ok := imprintTypes[f.Ind2]; ok && f.tag == "264" {
		i.Type = typ
	}
	return i
}

// mainImprints returns the most current statement, in each script.
func mainImprints(r *record) []field {
	all := r.fields(imprintSpecs...)
	alternates := slices.DeleteFunc(slices.Clone(all), func(f field) bool { return !f.isAlternate() })
	return collect([][]field{slices.DeleteFunc(all, field.isAlternate), alternates}, currentImprint)
}

// currentImprint prefers publication to the other functions, and the statement
// marked as latest to the last one.
func currentImprint(imprints []field) (current field) {
	if slices.ContainsFunc(imprints, func(f field) bool { return f.tag != imprints[0].tag }) {
		return imprints[len(imprints)-1] // 260 beside 264: the codes cannot be compared
	}
	best := -1
	for _, f := range imprints {
		rank := 0
		switch {
		case f.tag == "260" || f.Ind2 == '1':
			rank = 4
		case f.Ind2 != '4':
			rank = 2
		}
		if f.Ind1 == '3' {
			rank++
		}
		if rank >= best {
			current, best = f, rank
		}
	}
	return current
}

var dropBrackets = strings.NewReplacer("[", "", "]", "").Replace

func plainPlace(place string) string {
	return dropBrackets(trimEnd(trimMark(trimEnd(place, ""), ":;"), ","))
}

func languages(r *record) []string {
	codes := []string{r.general().Range(35, 37)}
	for _, f := range r.fields("041adeg") {
		for sub := range f.subfields {
			// Old records run codes together, and in a translation only the first is the text's.
			run := trimEnd(strings.TrimSpace(sub.Value), ".")
			if sub.Code == 'a' && f.Ind1 == '1' && len(run) > 3 || len(run)%3 != 0 {
				continue
			}
			for ; run != ""; run = run[3:] {
				codes = append(codes, run[:3])
			}
		}
	}
	return collect(codes, func(code string) string { return r.profile.languages[strings.ToLower(code)] })
}

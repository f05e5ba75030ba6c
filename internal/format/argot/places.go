package argot

import (
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

var placeRules = []rule{
	set("origin_place_search", through(concat(
		each(func(f field) string { return strings.Join(placeLevels(f), "--") }, hierarchicalPlace),
		through(every(field.values, "257a", "260a", "264a"), statedPlace),
		codedPlaces,
	), newText)),
	set("origin_place_facet", concat(
		every(placeLevels, hierarchicalPlace),
		every(authorizedCountries, "257a"),
	)),
}

const hierarchicalPlace = "752abcdfgh"

func placeLevels(f field) []string { return collect(f.values(), marc.TrimPunctuation) }

func authorizedCountries(f field) []string {
	if f.First('2') != "naf" {
		return nil
	}
	return placeLevels(f)
}

func statedPlace(place string) string {
	if strings.Contains(place, "S.l.") || strings.Contains(place, "place of publication not identified") {
		return ""
	}
	return trimMark(trimEnd(place, ""), ":;")
}

// codedPlaces names the places in 008 and 044, and after a state or province
// its country, whose code ends with the same letter.
func codedPlaces(r *record) []string {
	var places []string
	for _, code := range append([]string{r.general().Range(15, 17)}, r.values("044a")...) {
		code = strings.Trim(code, " ^#-.|")
		place := r.profile.countries[code]
		if place == "" || code == "xx" || code == "vp" { // unknown, various
			continue
		}
		places = append(places, place)
		if len(code) == 3 {
			places = append(places, r.profile.countries["xx"+code[2:]])
		}
	}
	return places
}

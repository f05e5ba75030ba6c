package argot

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// Kinds of material, as the codes of leader/06 and 006/00.
const (
	books         = "at"
	continuing    = "s"
	computerFiles = "m"
	cartographic  = "ef"
	scores        = "cd"
	speech        = "i"
	music         = "j"
	projected     = "g"
	pictures      = "k"
	kits          = "o"
	objects       = "r"
	visual        = projected + pictures + kits + objects
)

// A material is one aspect of a resource: the leader with the 008, or a 006.
// Both have the same codes, which its methods find by their place in the 008.
type material struct {
	kind  byte
	codes marc.Fixed // from 008/18
}

// materials returns the main aspect, then the others.
func (r *record) materials() []material { return r.shared.materials.get(r, readMaterials) }

func readMaterials(r *record) []material {
	leader := r.leader()
	main := material{leader.At(6), marc.Fixed(r.general().Range(18, 34))}
	if main.kind == 'a' && leader.Is(7, "bis") {
		main.kind = 's'
	}
	materials := []material{main}
	for _, added := range r.fixed("006") {
		materials = append(materials, material{added.At(0), added[1:]})
	}
	return materials
}

func (m material) is(kinds string) bool { return strings.IndexByte(kinds, m.kind) >= 0 }

func (m material) at(position int) byte { return m.codes.At(position - 18) }

func (m material) has(position int, codes string) bool { return m.codes.Is(position-18, codes) }

// form is the code for microform, large print, online and so on.
func (m material) form() byte {
	if m.is(cartographic + visual) {
		return m.at(29)
	}
	return m.at(23)
}

// A test asks one thing of a record.
type test func(*record) bool

// A category is a facet value, given if any of its tests holds.
type category struct {
	name  string
	tests []test
}

func when(name string, tests ...test) category { return category{name, tests} }

func categorize(r *record, categories []category) (names []string) {
	for _, c := range categories {
		if slices.ContainsFunc(c.tests, func(holds test) bool { return holds(r) }) {
			names = append(names, c.name)
		}
	}
	return names
}

func all(tests ...test) test {
	return func(r *record) bool { return !slices.ContainsFunc(tests, func(holds test) bool { return !holds(r) }) }
}

func not(holds test) test { return func(r *record) bool { return !holds(r) } }

func anyMaterial(matches func(material) bool) test {
	return func(r *record) bool { return slices.ContainsFunc(r.materials(), matches) }
}

// isKind holds if the resource is, in some aspect, of one of the kinds.
func isKind(kinds string) test { return anyMaterial(func(m material) bool { return m.is(kinds) }) }

// coded holds if an aspect of one of the kinds has one of the codes at a position of the 008.
func coded(kinds string, position int, codes string) test {
	return anyMaterial(func(m material) bool { return m.is(kinds) && m.has(position, codes) })
}

func leaderHas(position int, codes string) test {
	return func(r *record) bool { return r.leader().Is(position, codes) }
}

// carrier holds if a 007 starts with a prefix.
func carrier(prefix string) test { return carrierWith(prefix, 0, prefix[:1]) }

// carrierWith holds if a 007 starts with a prefix and has one of the codes at a position.
func carrierWith(prefix string, position int, codes string) test {
	return func(r *record) bool {
		return slices.ContainsFunc(r.carriers(), func(c marc.Fixed) bool {
			return strings.HasPrefix(string(c), prefix) && c.Is(position, codes)
		})
	}
}

func (r *record) carriers() []marc.Fixed {
	return r.shared.carriers.get(r, func(r *record) []marc.Fixed { return r.fixed("007") })
}

// says holds if a subfield that the spec selects contains one of the phrases.
func says(spec string, phrases ...string) test {
	return func(r *record) bool {
		return slices.ContainsFunc(r.fields(spec), func(f field) bool { return mentions(f.text(), phrases...) })
	}
}

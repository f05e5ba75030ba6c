package search

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/search/index"
)

// A Field is something that records are counted and filtered by.
type Field string

// The fields. Those from Format on are for records from MARC.
const (
	Collection   Field = "COLLECTION"
	Type         Field = "TYPE"
	Year         Field = "YEAR"
	Language     Field = "LANGUAGE"
	Author       Field = "AUTHOR"
	Subject      Field = "SUBJECT"
	Format       Field = "FORMAT"
	Availability Field = "AVAILABILITY"
	Location     Field = "LOCATION"
	CallNumber   Field = "CALL_NUMBER"
)

// Fields lists them all. The index knows a field by its place here.
var Fields = []Field{Collection, Type, Year, Language, Author, Subject, Format, Availability, Location, CallNumber}

// fromMARC marks the records that MARC's formats can hold. It is counted as a facet's value is, and never shown.
var fromMARC = index.Value{Facet: uint8(len(Fields))}

const (
	// levelSeparator joins the levels of a nested value.
	levelSeparator = "|"
	// A record's values past these bounds can be searched for as words, but are not counted.
	maxValues      = 500
	maxValueLength = 1000
)

// IsNested holds for the fields whose values are paths.
func (f Field) IsNested() bool { return f == Location || f == CallNumber }

func (f Field) number() uint8 { return uint8(slices.Index(Fields, f)) }

func (f Field) add(d *index.Document, text string) {
	value := index.Value{Facet: f.number(), Text: strings.TrimSpace(text)}
	crowded := len(d.Values) >= maxValues && (f == Author || f == Subject) || len(d.Values) >= 2*maxValues
	if value.Text != "" && !crowded && len(text) <= maxValueLength && utf8.ValidString(text) && !slices.Contains(d.Values, value) {
		d.Values = append(d.Values, value)
	}
}

// addPath adds a nested value and those above it.
func (f Field) addPath(d *index.Document, levels ...string) {
	for i := 0; i < len(levels) && levels[i] != ""; i++ {
		f.add(d, strings.Join(levels[:i+1], levelSeparator))
	}
}

func (f Field) isIn(d *index.Document) bool {
	return slices.ContainsFunc(d.Values, func(v index.Value) bool { return v.Facet == f.number() })
}

// A Filter keeps the records that have a value.
type Filter struct {
	Field Field
	Value string
}

// indexed spells the value as the index does, in the facets whose values people type from memory.
func (f Filter) indexed() string {
	lower := strings.ToLower(f.Value)
	switch {
	case f.Field == Type:
		return lower
	case f.Field == Availability && lower != "":
		return strings.ToUpper(lower[:1]) + lower[1:]
	case f.Field == Language && lower == f.Value:
		return strings.Join(LanguageNames(lower), ", ")
	}
	return f.Value
}

// Levels splits a nested value, from the top down. Any other value is one level.
func (f Filter) Levels() []string {
	if !f.Field.IsNested() {
		return []string{f.Value}
	}
	return strings.Split(f.Value, levelSeparator)
}

// Covers reports whether another filter is this one, or lies below it.
func (f Filter) Covers(other Filter) bool {
	return f == other || f.Field == other.Field && f.Field.IsNested() && strings.HasPrefix(other.Value, f.Value+levelSeparator)
}

// A Facet is how a search's records divide by a field.
type Facet struct {
	Field Field
	// Values has the commonest first. Years and nested values are in their own order, and all there.
	Values  []FacetValue
	HasMore bool
}

// A FacetValue is a value that some of a search's records have.
type FacetValue struct {
	Filter
	Label string
	Count int
	// Children are the values one level down.
	Children []FacetValue
}

// Facets counts over all pages of the result, and gives up to limit values for each field; nil is all fields.
func (r *Result) Facets(fields []Field, limit int) []Facet {
	if fields == nil {
		fields = Fields
	}
	fields = fields[:min(len(fields), len(Fields))] // more would be repeats
	limits := map[uint8]int{}
	for _, field := range fields {
		if field.IsNested() {
			limits[field.number()] = math.MaxInt
		} else if field != Collection && field != Year {
			limits[field.number()] = limit + 1
		}
	}
	counts := r.tally.Values(limits)
	facets := make([]Facet, len(fields))
	for i, field := range fields {
		var values []FacetValue
		for _, c := range counts[field.number()] {
			values = append(values, FacetValue{Filter: Filter{field, c.Text}, Label: c.Text, Count: c.Hits})
		}
		switch {
		case field == Year:
			facets[i] = Facet{Field: field, Values: r.years()}
			continue
		case field.IsNested():
			facets[i] = Facet{Field: field, Values: nest(values)}
			continue
		case field == Collection:
			values = r.collectionValues()
		}
		facets[i] = Facet{Field: field, Values: values[:min(limit, len(values))], HasMore: len(values) > limit}
	}
	return facets
}

func (r *Result) years() (values []FacetValue) {
	counts := r.tally.Years()
	for _, year := range slices.Sorted(maps.Keys(counts)) {
		text := strconv.Itoa(year)
		values = append(values, FacetValue{Filter: Filter{Year, text}, Label: text, Count: counts[year]})
	}
	return values
}

func (r *Result) collectionValues() (values []FacetValue) {
	counts := r.tally.Scopes()
	for _, c := range r.collections {
		if counts[c.ID] > 0 {
			values = append(values, FacetValue{Filter: Filter{Collection, c.Slug}, Label: c.Name, Count: counts[c.ID]})
		}
	}
	slices.SortStableFunc(values, func(a, b FacetValue) int { return cmp.Compare(b.Count, a.Count) })
	return values
}

func nest(values []FacetValue) []FacetValue {
	below := map[string][]FacetValue{}
	for _, v := range values {
		cut := strings.LastIndex(v.Value, levelSeparator)
		v.Label = v.Value[cut+1:]
		below[v.Value[:max(0, cut)]] = append(below[v.Value[:max(0, cut)]], v)
	}
	var childrenOf func(path string) []FacetValue
	childrenOf = func(path string) []FacetValue {
		children := below[path]
		slices.SortFunc(children, func(a, b FacetValue) int { return compareShelved(a.Label, b.Label) })
		for i := range children {
			children[i].Children = childrenOf(children[i].Value)
		}
		return children
	}
	return childrenOf("")
}

// compareShelved puts "QA9" before "QA76".
func compareShelved(a, b string) int {
	split := func(label string) (letters string, number float64) {
		rest := strings.TrimLeft(label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
		number, _ = strconv.ParseFloat(strings.TrimRight(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789."))], "."), 64)
		return label[:len(label)-len(rest)], number
	}
	lettersA, numberA := split(a)
	lettersB, numberB := split(b)
	return cmp.Or(strings.Compare(lettersA, lettersB), cmp.Compare(numberA, numberB), strings.Compare(a, b))
}

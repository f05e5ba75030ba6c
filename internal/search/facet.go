package search

import (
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

// Fields lists them all. The index knows a field by its place here, and Collection is its Scope.
var Fields = []Field{Collection, Type, Year, Language, Author, Subject, Format, Availability, Location, CallNumber}

// fromMARC marks the records that MARC's formats can hold. It is counted as a facet's value is, and never shown.
var fromMARC = index.Value{Facet: index.Facet(len(Fields)), Text: "MARC"}

const (
	// levelSeparator joins the levels of a nested value.
	levelSeparator = "|"
	// A record's values past these bounds can be searched for as words, but are not counted.
	maxValues      = 500
	maxValueLength = 1000
)

// IsNested holds for the fields whose values are paths.
func (f Field) IsNested() bool { return f == Location || f == CallNumber }

func (f Field) facet() index.Facet { return index.Facet(slices.Index(Fields, f)) }

func (f Field) add(d *index.Document, text string) {
	value := index.Value{Facet: f.facet(), Text: strings.TrimSpace(text)}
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
	return slices.ContainsFunc(d.Values, func(v index.Value) bool { return v.Facet == f.facet() })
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
	case f.Field == Year:
		year, _ := strconv.Atoi(f.Value) // no record has the year zero
		return strconv.Itoa(year)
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

package search

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/index"
)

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
// A field is counted without its own AnyFilters, so that it shows what one more value would add.
func (r *Result) Facets(ctx context.Context, fields []Field, limit int) ([]Facet, error) {
	if fields == nil {
		fields = Fields
	}
	facets := make([]Facet, min(len(fields), len(Fields))) // more would be repeats
	return facets, r.revisit(ctx, func(r *Result) {
		for i := range facets {
			facets[i] = r.facet(fields[i], limit)
		}
	})
}

func (r *Result) facet(field Field, limit int) Facet {
	hits := r.narrowed
	if slices.ContainsFunc(r.plan.AnyFilters, func(f Filter) bool { return f.Field == field }) {
		hits = r.plan.narrow(r.found, field)
	}
	var values []FacetValue
	switch {
	case field == Year:
		values = valuesOf(field, hits.AllValues(field.facet()))
		slices.SortFunc(values, func(a, b FacetValue) int { return cmp.Or(len(a.Value)-len(b.Value), strings.Compare(a.Value, b.Value)) })
		return Facet{Field: field, Values: values}
	case field.IsNested():
		return Facet{Field: field, Values: nest(valuesOf(field, hits.AllValues(field.facet())))}
	case field == Collection:
		values = r.collectionValues(hits)
	default:
		values = valuesOf(field, hits.Values(field.facet(), limit+1))
	}
	return Facet{Field: field, Values: values[:min(limit, len(values))], HasMore: len(values) > limit}
}

func valuesOf(field Field, counts []index.Count) []FacetValue {
	values := make([]FacetValue, len(counts))
	for i, c := range counts {
		values[i] = FacetValue{Filter: Filter{field, c.Text}, Label: c.Text, Count: c.Hits}
	}
	return values
}

func (r *Result) collectionValues(hits *index.Hits) (values []FacetValue) {
	counts := map[string]int{}
	for _, scope := range hits.AllValues(index.Scope) {
		counts[scope.Text] = scope.Hits
	}
	for _, c := range r.plan.collections {
		if count := counts[c.ID.String()]; count > 0 {
			values = append(values, FacetValue{Filter: Filter{Collection, c.Slug}, Label: c.Name, Count: count})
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

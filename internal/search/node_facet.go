package search

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A NodeField is something that nodes are counted and filtered by.
type NodeField string

// The fields. An event's month is that of its start, and any other node's that of its publication date.
const (
	NodeType  NodeField = "TYPE"
	NodeTerm  NodeField = "TERM"
	NodeMonth NodeField = "MONTH"
)

// MonthLayout is how the values of NodeMonth are written.
const MonthLayout = "2006-01"

// NodeFields lists them all. The index knows a field by its place here, after its Scope.
var NodeFields = []NodeField{NodeType, NodeTerm, NodeMonth}

func (f NodeField) facet() index.Facet { return index.Facet(1 + slices.Index(NodeFields, f)) }

// A NodeFilter keeps the nodes that have a value: a type's name, a term's UUID or a month.
type NodeFilter struct {
	Field NodeField
	Value string
}

// A NodeFacet is how a search's nodes divide by a field.
type NodeFacet struct {
	Field NodeField
	// Values has the commonest first. Months are in their own order, and all there.
	Values  []NodeFacetValue
	HasMore bool
}

// A NodeFacetValue is a value that some of a search's nodes have.
type NodeFacetValue struct {
	NodeFilter
	// Label is a term's name, and any other value itself.
	Label string
	Count int
}

// narrow applies the filters, but for those of one field.
func (r *NodeResult) narrow(except NodeField) *index.Hits {
	hits := r.listed
	for _, field := range NodeFields {
		var either []string
		for _, f := range r.filters {
			if f.Field == field && field != except {
				either = append(either, f.Value)
			}
		}
		if either != nil {
			hits = hits.With(field.facet(), either...)
		}
	}
	return hits
}

// Facets is as a Result's.
func (r *NodeResult) Facets(ctx context.Context, fields []NodeField, limit int) ([]NodeFacet, error) {
	if fields == nil {
		fields = NodeFields
	}
	facets := make([]NodeFacet, min(len(fields), len(NodeFields))) // more would be repeats
	for i := range facets {
		var err error
		if facets[i], err = r.facet(ctx, fields[i], limit); err != nil {
			return nil, err
		}
	}
	return facets, nil
}

func (r *NodeResult) facet(ctx context.Context, field NodeField, limit int) (NodeFacet, error) {
	facet := NodeFacet{Field: field}
	err := r.listed.Revisit(func() {
		for _, c := range r.narrow(field).AllValues(field.facet()) {
			facet.Values = append(facet.Values, NodeFacetValue{NodeFilter{field, c.Text}, c.Text, c.Hits})
		}
	})
	if field == NodeMonth {
		slices.SortFunc(facet.Values, func(a, b NodeFacetValue) int { return strings.Compare(a.Value, b.Value) })
		return facet, err
	}
	facet.Values, facet.HasMore = facet.Values[:min(limit, len(facet.Values))], len(facet.Values) > limit
	if field == NodeTerm && err == nil {
		facet.Values, err = r.nameTerms(ctx, facet.Values)
	}
	return facet, err
}

// nameTerms leaves out those that have been deleted.
func (r *NodeResult) nameTerms(ctx context.Context, values []NodeFacetValue) (named []NodeFacetValue, _ error) {
	ids := make([]uuid.UUID, len(values))
	for i, v := range values {
		ids[i], _ = uuid.Parse(v.Value) // the index spelled it
	}
	terms, err := store.View(ctx, r.store, func(reader *store.Reader) (map[uuid.UUID]content.Term, error) { return reader.TermsByID(ctx, ids) })
	for i, v := range values {
		if term, exists := terms[ids[i]]; exists {
			v.Label = term.Name
			named = append(named, v)
		}
	}
	return named, err
}

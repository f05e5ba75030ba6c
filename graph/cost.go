package graph

import (
	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/internal/store"
)

// A query's cost is about the number of values in its answer. A full page of whole
// nodes costs half of the limit.
const (
	maxCost   = 600_000
	heavyCost = 20_000

	// assumedLength is that of a list whose length the query does not give.
	assumedLength = 5
	// itemCost is that of loading one item of a page, whatever is selected.
	itemCost = 50
	// aliasCost is extra, since an alias can repeat a long text.
	aliasCost = 20
	// skipsPerValue is how many hits a search passes over for the work of one value.
	skipsPerValue = 20
)

// Fields that take more work than their size suggests.
var fieldCosts = map[string]int{
	"__schema": 50_000, "newContent": 50_000, "termUsage": 20_000, "totalCount": 5_000,
	"bibjson": 200, "export": 400, "marc": 200, "argot": 200, "collections": 5_000, "recordsBySourceId": 20_000,
	"importers": 100_000, "importer": 20_000, "runImporter": 20_000, "tryImporter": 200_000,
	"catalogs": 50_000, "catalog": 20_000, "runCatalog": 20_000, "resendCatalog": 20_000, "dryRunCatalog": 200_000, "classes": 20_000, "explain": 10_000,
	"concerns": 50_000, "doctor": 400_000,
	"records": 5_000, "facets": 5_000, "highlights": 5_000, "related": 500, "works": 20_000, "suggestions": 100_000, "completions": 50_000, "duplicates": 100_000,
	// These call another server.
	"import": 100_000, "hubNodes": 50_000, "hubCollections": 50_000, "findOnHub": 50_000, "hubVersion": 50_000, "probeServer": 50_000,
	// One check of a password is as much as a request may ask for.
	"signIn": maxCost - 1_000,
}

// costOf prices a valid operation. Of the fragments on a union's members only the
// dearest counts, since each value is of one type.
func costOf(schema *ast.Schema, operation *graphql.OperationContext) int {
	p := pricer{schema: schema, variables: operation.Variables, fragments: map[fragmentUse]int{}}
	return p.selections(operation.Operation.SelectionSet, noPage)
}

const noPage = -1

type pricer struct {
	schema    *ast.Schema
	variables map[string]any
	fragments map[fragmentUse]int
}

type fragmentUse struct {
	name     string
	pageSize int
}

// selections prices a selection set. pageSize is set within a field that takes first.
func (p *pricer) selections(set ast.SelectionSet, pageSize int) int {
	shared, dearest := 0, 0
	byType := map[string]int{}
	addFragment := func(condition string, cost int) {
		if t := p.schema.Types[condition]; t == nil || t.IsAbstractType() {
			shared += cost
			return
		}
		byType[condition] += cost
		dearest = max(dearest, byType[condition])
	}
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			shared += p.field(selection, pageSize)
		case *ast.InlineFragment:
			addFragment(selection.TypeCondition, p.selections(selection.SelectionSet, pageSize))
		case *ast.FragmentSpread:
			use := fragmentUse{selection.Name, pageSize}
			if _, priced := p.fragments[use]; !priced {
				p.fragments[use] = p.selections(selection.Definition.SelectionSet, pageSize)
			}
			addFragment(selection.Definition.TypeCondition, p.fragments[use])
		}
	}
	const ceiling = 1 << 40 // far over the limit, and safe to multiply
	return min(shared+dearest, ceiling)
}

func (p *pricer) field(field *ast.Field, pageSize int) int {
	cost := 1 + fieldCosts[field.Name]
	if field.Alias != field.Name {
		cost += aliasCost
	}
	if skip := field.Arguments.ForName("skip"); skip != nil {
		cost += p.number(skip, 0) / skipsPerValue
	}
	first, given := p.sizes(field)
	if len(field.SelectionSet) == 0 {
		return cost + itemCost*max(given, 0)
	}
	children := p.selections(field.SelectionSet, first)
	switch {
	case first != noPage:
		return cost + first*itemCost + children
	case field.Definition.Type.Elem == nil:
		return cost + children
	case pageSize != noPage:
		return cost + pageSize*children
	case given != noPage:
		return cost + given*(itemCost+children)
	default:
		return cost + assumedLength*children
	}
}

// sizes gives a field's first argument and the length of its list argument, or noPage.
// Both are capped, so that one that is too large gets the service's plainer message.
func (p *pricer) sizes(field *ast.Field) (first, given int) {
	first, given = noPage, noPage
	if field.Definition == nil || len(field.Definition.Arguments) == 0 {
		return first, given
	}
	if field.Definition.Arguments.ForName("first") != nil {
		first = defaultPageSize
	}
	for _, argument := range field.Arguments {
		value, _ := argument.Value.Value(p.variables) // the executor reports a bad one
		if list, ok := value.([]any); ok {
			given = min(len(list), store.MaxPageSize)
		} else if argument.Name == "first" {
			first = min(p.number(argument, first), store.MaxPageSize)
		}
	}
	return first, given
}

// number gives an argument's value, if that is a count.
func (p *pricer) number(argument *ast.Argument, otherwise int) int {
	value, _ := argument.Value.Value(p.variables) // the executor reports a bad one
	n, err := graphql.UnmarshalInt(value)
	if value == nil || err != nil {
		return otherwise
	}
	return max(n, 0)
}

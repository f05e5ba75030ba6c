package graph

import (
	"context"

	"github.com/99designs/gqlgen/complexity"
	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A query's cost is the work of finding and loading what it asks for. The meter bounds the answer's size.
const (
	maxCost   = 600_000
	heavyCost = 20_000

	// itemCost is that of loading one item of a page, whatever is selected.
	itemCost = 50
	// countCost is that of counting a list of nodes, and searchCost that of one search.
	countCost, searchCost = 5_000, 5_000
	// skipsPerValue is how many hits a search passes over for the work of one value.
	skipsPerValue = 20
)

// Fields that take more work than their size suggests.
var fieldCosts = map[string]int{
	"newContent": 50_000, "termUsage": 20_000,
	"bibjson": 200, "export": 400, "marc": 200, "argot": 200, "html": 200, "citation": 100,
	"collections": 5_000, "collectionsConnection": 5_000, "recordsBySourceId": 20_000,
	"importers": 100_000, "importer": 20_000, "runImporter": 20_000, "tryImporter": 200_000,
	"discoverSource": 200_000, "previewImporter": 200_000, "previewCatalog": 200_000,
	"saveImporter": 20_000, "saveCatalog": 20_000, "pauseImporter": 20_000, "pauseCatalog": 20_000,
	"catalogs": 50_000, "catalog": 20_000, "runCatalog": 20_000, "resendCatalog": 20_000, "dryRunCatalog": 200_000, "classes": 20_000, "explain": 10_000,
	"concerns": 50_000, "doctor": 400_000,
	"records": searchCost, "works": 20_000, "completions": 50_000, "duplicates": 100_000,
	// These call another server.
	"import": 100_000, "hubNodes": 50_000, "hubCollections": 50_000, "findOnHub": 50_000, "hubVersion": 50_000, "probeServer": 50_000,
	// One check of a password is as much as a request may ask for.
	"signIn": maxCost - 1_000,
}

// lateCosts are charged by the meter as each such field is run. A price would take the
// fields of a page for fields of its items, and cannot tell how far related leads.
var lateCosts = map[string]int{"facets": 5_000, "highlights": 5_000, "suggestions": 100_000, "backlog": 5_000, "related": 500}

// price gives the cost of a valid operation, and refuses one that costs too much.
func price(ctx context.Context, operation *graphql.OperationContext) (cost int, err error) {
	defer func() {
		// gqlgen reads each argument, and the validator lets any number pass for a scalar of ours.
		if cause := recover(); cause != nil {
			err = fault.New(fault.BadInput, "An argument cannot be read: %.200v.", cause)
		}
	}()
	cost = complexity.Calculate(ctx, pricedSchema{&executableSchema{}}, operation.Operation, operation.Variables, complexity.WithFixedScalarValue(0))
	if cost > maxCost {
		return 0, fault.New(fault.LimitExceeded, "The query costs %d; the limit is %d. Ask for smaller pages or fewer fields.", cost, maxCost)
	}
	return cost, nil
}

// A pricedSchema has one rule for all fields, in place of a generated function for each.
type pricedSchema struct{ graphql.ExecutableSchema }

func (pricedSchema) Complexity(_ context.Context, typeName, field string, children int, arguments map[string]any) (int, bool) {
	own := fieldCosts[field]
	if typeName == "Collection" {
		own = 0 // its records are listed, not searched for
	}
	if own == 0 && len(arguments) == 0 {
		return 0, false
	}
	const ceiling = 1 << 40 // far over the limit, and safe to multiply
	own += count(arguments["skip"], 0) / skipsPerValue
	children = min(children, ceiling)
	// A size is capped, so that one that is too large gets the service's plainer message.
	if first, paged := arguments["first"]; paged {
		return own + min(count(first, defaultPageSize), store.MaxPageSize)*(itemCost+children), true
	}
	items := 0
	for _, argument := range arguments {
		if list, ok := argument.([]any); ok && (typeName == "Query" || typeName == "Mutation") {
			items = max(items, min(len(list), store.MaxPageSize))
		}
	}
	return own + items*itemCost + max(1, items)*children, true
}

// count gives an argument's value, if that is a count.
func count(argument any, otherwise int) int {
	n, err := graphql.UnmarshalInt(argument)
	if argument == nil || err != nil {
		return otherwise
	}
	return max(n, 0)
}

package graph

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/prune"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A document is a valid query, with what has been worked out from its text for all its runs.
type document struct {
	*ast.QueryDocument
	// unread are the parts of a node that none of its fields is made from.
	unread store.NodeParts
	// conditions names the variables that @skip and @include read.
	conditions map[string]bool
	// plans holds *planSet. One writer has each at a time, and those of a query that is out of use are collected.
	plans     sync.Pool
	lastPrice atomic.Pointer[knownPrice]
}

const allParts = store.NodeParagraphs | store.NodeTerms | store.NodeBookkeeping

// partsBehind names each field of a node that is made from one of its parts.
var partsBehind = map[string]store.NodeParts{
	"paragraphs": store.NodeParagraphs, "terms": store.NodeTerms, "origin": store.NodeBookkeeping, "schedule": store.NodeBookkeeping,
	"html": allParts, "sync": allParts,
}

func newDocument(query *ast.QueryDocument) *document {
	d := &document{QueryDocument: query, unread: allParts, conditions: map[string]bool{}}
	for _, operation := range query.Operations {
		prune.Walk(operation.SelectionSet, d.note)
	}
	for _, fragment := range query.Fragments {
		prune.Walk(fragment.SelectionSet, d.note)
	}
	return d
}

func (d *document) note(selection ast.Selection, directives ast.DirectiveList) {
	if field, ok := selection.(*ast.Field); ok {
		d.unread &^= partsBehind[field.Name]
	}
	for _, directive := range directives {
		if condition := directive.Arguments.ForName("if"); condition != nil && condition.Value.Kind == ast.Variable {
			d.conditions[condition.Value.Raw] = true
		}
	}
}

// A knownPrice holds for an operation whose variables have the same sizes.
type knownPrice struct {
	operation *ast.OperationDefinition
	sizes     map[string]int
	cost      int
}

// price walks the query only if its numbers or the lengths of its lists have changed. A price reads nothing else of the variables.
func (d *document) price(ctx context.Context, operation *graphql.OperationContext) (int, error) {
	sizes := map[string]int{}
	for _, variable := range operation.Operation.VariableDefinitions {
		value, isGiven := operation.Variables[variable.Variable]
		list, isList := value.([]any)
		switch {
		case isList:
			sizes[variable.Variable] = len(list)
		case isGiven && variable.Type.NamedType == "Int":
			sizes[variable.Variable] = count(value, -1)
		case isGiven:
			sizes[variable.Variable] = -1
		}
	}
	if last := d.lastPrice.Load(); last != nil && last.operation == operation.Operation && maps.Equal(last.sizes, sizes) {
		return last.cost, nil
	}
	cost, err := price(ctx, operation)
	if err == nil {
		d.lastPrice.Store(&knownPrice{operation.Operation, maps.Clone(sizes), cost})
	}
	return cost, err
}

// A queryCache is gqlgen's cache of valid queries, holding each with its plans.
type queryCache struct{ documents *lru.LRU[*document] }

func (c queryCache) Get(ctx context.Context, query string) (*ast.QueryDocument, bool) {
	if known, ok := c.documents.Get(ctx, query); ok {
		return known.QueryDocument, true
	}
	return nil, false
}

func (c queryCache) Add(ctx context.Context, query string, doc *ast.QueryDocument) {
	if len(query) <= maxKeptQuery {
		c.documents.Add(ctx, query, newDocument(doc))
	}
}

func (c queryCache) documentOf(ctx context.Context, operation *graphql.OperationContext) *document {
	if known, ok := c.documents.Get(ctx, operation.RawQuery); ok && known.QueryDocument == operation.Doc {
		return known
	}
	return newDocument(operation.Doc)
}

// reading gives the service that loads no more of a node than the running query selects.
func (r *Resolver) reading(ctx context.Context) *editorial.Service {
	if auth.From(ctx).BNF { // whether a node fits a Drupal site depends on all of it
		return r.Content
	}
	return r.Content.Without(admissionOf(graphql.GetOperationContext(ctx)).document.unread)
}

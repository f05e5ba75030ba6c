package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shelfwire/shelfwire/internal/platform/prune"
)

// A drupalQuery is a Drupal site's query, made ready to run here.
type drupalQuery struct {
	// text has no fragment on a type that this release lacks. Drupal's client names every
	// type that it knows in each request, so one new type would otherwise fail them all.
	text string
	// named are the types that it has fragments on.
	named map[string]bool
}

// drupalQueries holds the few queries that Drupal sites send, by their text.
type drupalQueries struct {
	schema *ast.Schema
	ready  *lru.LRU[drupalQuery]
}

func newDrupalQueries(schema *ast.Schema) drupalQueries {
	return drupalQueries{schema, lru.New[drupalQuery](16)}
}

func (d drupalQueries) prepare(ctx context.Context, text string, limits limits) (drupalQuery, error) {
	if query, ok := d.ready.Get(ctx, text); ok {
		return query, nil
	}
	query := drupalQuery{text: text, named: map[string]bool{}}
	if err := checkShape(text, limits); err != nil {
		return query, err
	}
	doc, err := parser.ParseQuery(&ast.Source{Input: text})
	if err != nil {
		return query, nil //nolint:nilerr // the executor explains it
	}
	pruned := prune.Types(doc, func(name string) bool {
		query.named[name] = true
		return d.schema.Types[name] == nil
	})
	if pruned {
		query.text = prune.Format(doc)
	}
	d.ready.Add(ctx, text, query)
	return query, nil
}

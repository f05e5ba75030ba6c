package graph

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/graph/model"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/store"
)

// batches holds what has been loaded for each selection in a request. gqlgen runs only a few
// items of a list at a time, so a loader that waited for them all would wait in vain. Instead the
// first item to need something looks at what its parent came in, and loads for all of that.
type batches struct {
	// loading lets one load run at a time.
	loading     sync.Mutex
	bySelection map[selection]batch
}

// A selection has the same arguments wherever it is run. Each root field has its
// own, so that one mutation's answer is not served from before another.
type selection struct{ root, field *ast.Field }

func selectionOf(field *graphql.FieldContext) selection {
	root := field
	for parent := field; parent != nil; parent = parent.Parent {
		if parent.Field.Field != nil {
			root = parent
		}
	}
	return selection{root.Field.Field, field.Field.Field}
}

type batch interface{ results() []any }

type loaded[K comparable, V any] map[K]V

func (l loaded[K, V]) results() (all []any) {
	for _, value := range l {
		all = append(all, value)
	}
	return all
}

// load gives the running field's value for a key. keysIn finds the like keys in a resolver's result.
func load[K comparable, V any](ctx context.Context, key K, keysIn func(result any) []K, fetch func([]K) (map[K]V, error)) (V, error) {
	req, field := requestOf(ctx), graphql.GetFieldContext(ctx)
	b := &req.batches
	b.loading.Lock()
	defer b.loading.Unlock()
	own, _ := b.bySelection[selectionOf(field)].(loaded[K, V])
	if value, ok := own[key]; ok {
		return value, nil
	}
	wanted := loaded[K, V]{key: *new(V)}
	for _, result := range b.resultsAbove(field) {
		for _, other := range keysIn(result) {
			if _, ok := own[other]; !ok {
				wanted[other] = *new(V)
			}
		}
	}
	if err := req.meter.spend(len(wanted) * itemCost); err != nil {
		return *new(V), err
	}
	found, err := fetch(slices.Collect(maps.Keys(wanted)))
	if err != nil {
		return *new(V), err
	}
	maps.Copy(wanted, found)
	maps.Copy(wanted, own)
	if b.bySelection == nil {
		b.bySelection = map[selection]batch{}
	}
	b.bySelection[selectionOf(field)] = wanted
	return wanted[key], nil
}

// resultsAbove gives the result of the nearest resolver above a field, or of all its batch.
func (b *batches) resultsAbove(field *graphql.FieldContext) []any {
	for above := field.Parent; above != nil; above = above.Parent {
		if !above.IsResolver {
			continue
		}
		if batch := b.bySelection[selectionOf(above)]; batch != nil {
			return batch.results()
		}
		return []any{above.Result}
	}
	return nil
}

// nodesIn, termsIn and collectionsIn need not know every kind of result: what they miss is loaded by itself.

func nodesIn(result any) (nodes []*editorial.Node) {
	switch result := result.(type) {
	case *editorial.Node:
		return slices.DeleteFunc([]*editorial.Node{result}, func(n *editorial.Node) bool { return n == nil })
	case model.AnyNode:
		return []*editorial.Node{result.Source()}
	case []model.AnyNode:
		for _, n := range result {
			nodes = append(nodes, n.Source())
		}
	case *model.NodeConnection:
		return nodesIn(result.Nodes)
	case *model.ChangePage:
		for _, change := range result.Changes {
			nodes = append(nodes, nodesIn(change.Node)...)
		}
	case *model.RevisionConnection:
		for _, revision := range result.Nodes {
			nodes = append(nodes, revision.Node.Source())
		}
	}
	return nodes
}

func termsIn(result any) (terms []content.Term) {
	switch result := result.(type) {
	case []content.Term:
		return result
	case *model.TermConnection:
		return result.Nodes
	case []editorial.TermUsage:
		for _, usage := range result {
			terms = append(terms, usage.Term)
		}
	}
	for _, n := range nodesIn(result) {
		terms = append(terms, n.Terms...)
	}
	return terms
}

func collectionsIn(result any) (collections []*store.Collection) {
	switch result := result.(type) {
	case *model.CollectionConnection:
		return result.Nodes
	case []store.Collection:
		for i := range result {
			collections = append(collections, &result[i])
		}
	case *model.RecordConnection:
		for _, r := range result.Nodes {
			collections = append(collections, r.Collection)
		}
	case *model.TicketConnection:
		for _, t := range result.Nodes {
			if t.Collection != nil {
				collections = append(collections, t.Collection)
			}
		}
	}
	return collections
}

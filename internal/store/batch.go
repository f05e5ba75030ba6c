package store

import (
	"iter"
	"slices"
)

// BatchSize is how many items bulk work handles in one statement or transaction.
const BatchSize = 500

// batches keeps a statement below the database's limit on parameters.
func batches[T any](items []T) iter.Seq[[]T] { return slices.Chunk(items, BatchSize) }

// InBatches runs a statement for each batch of items, and none if there are no items.
func InBatches[T any](items []T, statement func(batch []T) error) error {
	for batch := range batches(items) {
		if err := statement(batch); err != nil {
			return err
		}
	}
	return nil
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(n string) bool { return n == name })
}

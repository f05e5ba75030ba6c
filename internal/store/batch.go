package store

import (
	"iter"
	"slices"
)

// BatchSize is how many items bulk work handles in one statement or transaction.
const BatchSize = 500

// MaxBatchBytes bounds the documents in a batch or a page, and so its memory.
const MaxBatchBytes = 4 << 20

// CommitSize is how many records to write at once in a collection that holds some: from one batch to ten.
// Records fall at random into the indexes, and each commit writes every page that it touches, so with
// a fixed size a record would cost more the more there are. The upper bound keeps other writers' wait short.
func CommitSize(batch, held int) int { return min(max(batch, held/100), 10*batch) }

// NodeCommitSize is CommitSize for nodes, given the feed's head. Their IDs and slugs fall at random too.
func NodeCommitSize(page int, head int64) int { return min(max(page, int(head/10)), 12*page) }

// batches keeps a statement below the database's limit on parameters, and small in its cache of statements.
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

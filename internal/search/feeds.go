package search

import (
	"context"

	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A source is the part of the feed that one index follows.
type source struct {
	store *store.Store
	// last gives the position of the latest change, or zero.
	last func(*store.Reader, context.Context) (int64, error)
	// after gives the next few changes after a position.
	after func(context.Context, *store.Reader, int64) ([]index.Document, error)
}

func recordSource(st *store.Store, fresh *handover) source {
	return source{st, (*store.Reader).LastRecordPosition, func(ctx context.Context, r *store.Reader, position int64) ([]index.Document, error) {
		if documents, err := fresh.take(ctx, r, position); documents != nil || err != nil {
			return documents, err
		}
		rows, _, err := r.RecordChanges(ctx, position, feedPage)
		return describeRecords(rows), err
	}}
}

func nodeSource(st *store.Store) source {
	return source{st, (*store.Reader).LastNodePosition, nodesAfter}
}

func (s source) Last(ctx context.Context) (feed.Mark, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (feed.Mark, error) {
		position, err := s.last(r, ctx)
		if err != nil {
			return feed.Mark{}, err
		}
		return feed.MarkAt(ctx, r, position)
	})
}

func (s source) After(ctx context.Context, position int64) (page []index.Document, end feed.Mark, err error) {
	err = s.store.Read(ctx, func(r *store.Reader) error {
		if page, err = s.after(ctx, r, position); err != nil || len(page) == 0 {
			return err
		}
		end, err = feed.MarkAt(ctx, r, page[len(page)-1].Position)
		return err
	})
	return page, end, err
}

func (s source) IsLost(ctx context.Context, mark feed.Mark) (bool, error) {
	err := s.store.Read(ctx, func(r *store.Reader) error {
		head, _, err := r.Head(ctx)
		if err == nil {
			_, err = feed.PositionOf(ctx, r, mark.Cursor, head)
		}
		return err
	})
	if err != nil && fault.CodeOf(err) == fault.CursorLost {
		return true, nil
	}
	return false, err
}

// feedPage is small since three pages are under way at once, beside an import's own batches.
const feedPage = 256

// describeRecords leaves out the collections: who may read one is never in the index.
func describeRecords(rows []*store.Record) []index.Document {
	documents := make([]index.Document, len(rows))
	var scope string
	for i, row := range rows {
		// A record's ID is the position at which it first came.
		documents[i] = index.Document{Key: row.ID, Position: row.Position, First: row.ID == row.Position, Removed: row.Deleted}
		if i == 0 || row.CollectionID != rows[i-1].CollectionID {
			scope = row.CollectionID.String()
		}
		if !row.Deleted {
			document, argot := records.Public(row)
			documents[i].Fill(func() { describeRecord(&documents[i], scope, document, argot) })
		}
	}
	return documents
}

// nodesAfter has drafts and deleted nodes too, which editors can list.
func nodesAfter(ctx context.Context, r *store.Reader, position int64) ([]index.Document, error) {
	nodes, err := r.NodesAfter(ctx, position)
	documents := make([]index.Document, len(nodes))
	for i, n := range nodes {
		documents[i] = index.Document{Key: nodeKey(n.ID), Position: n.Position, Payload: n.ID[:]}
		describeNode(&documents[i], n)
	}
	return documents, err
}

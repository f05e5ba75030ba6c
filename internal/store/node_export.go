package store

import (
	"context"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/node"
)

// EventIDs lists all the events that f picks, by start. A long list is sorted once
// this way, and once for each page by ListNodes.
func (r *Reader) EventIDs(ctx context.Context, f NodeFilter) (ids []uuid.UUID, err error) {
	err = r.Node.Query().Modify(func(s *sql.Selector) {
		f.narrow(s, Soonest)
		key, id := f.orderedBy(s, Soonest)
		s.Select(id).OrderBy(key, id)
	}).Scan(ctx, &ids)
	return ids, err
}

// LastChange gives the position of the last change to a term's published nodes, a
// departure or a withdrawal too, and that node's changed time. Both are 0 if there is none.
func (r *Reader) LastChange(ctx context.Context, termID uuid.UUID) (position, changed int64, err error) {
	var last []struct {
		Position int64 `sql:"position"`
		Changed  int64 `sql:"changed"`
	}
	err = r.feedQuery(FeedFilter{TermID: &termID}, func(s *sql.Selector, entries columns) {
		s.Select(entries.C(node.FieldPosition), s.C(node.FieldChanged)).OrderBy(sql.Desc(entries.C(node.FieldPosition))).Limit(1)
	}).Scan(ctx, &last)
	if len(last) == 0 {
		return 0, 0, err
	}
	return last[0].Position, last[0].Changed, nil
}

package store

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"entgo.io/ent/dialect/sql"

	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/revision"
	"github.com/shelfwire/shelfwire/internal/content"
)

// OldRevisions finds the revisions that were replaced before a time, but for each node's last few.
func (r *Reader) OldRevisions(ctx context.Context, before time.Time, kept int) ([]int, error) {
	// A revision's own time is when it was written. It was replaced at its successor's.
	return r.Revision.Query().Where(func(s *sql.Selector) {
		build := sql.Dialect(s.Dialect())
		nodes, next := build.Table(node.Table).As("current"), build.Table(revision.Table).As("next")
		s.Where(sql.Exists(build.Select(next.C(revision.FieldID)).From(next).
			Join(nodes).On(nodes.C(node.FieldID), next.C(revision.FieldNodeID)).
			Where(sql.And(
				sql.ColumnsEQ(next.C(revision.FieldNodeID), s.C(revision.FieldNodeID)),
				sql.ExprP(next.C(revision.FieldNumber)+" = "+s.C(revision.FieldNumber)+" + 1"),
				sql.LT(next.C(revision.FieldChanged), before.Unix()),
				sql.ExprP(s.C(revision.FieldNumber)+" + "+strconv.Itoa(kept)+" < "+nodes.C(node.FieldRevision))))))
	}).IDs(ctx)
}

// RemoveRevisions takes what OldRevisions found, and says how many there still were.
func (tx *Tx) RemoveRevisions(ctx context.Context, ids []int) (int, error) {
	return tx.Revision.Delete().Where(revision.IDIn(ids...)).Exec(ctx)
}

// Revisions lists, newest first, up to limit of a node's replaced versions with
// numbers below before, and says whether there are more.
func (r *Reader) Revisions(ctx context.Context, id uuid.UUID, before, limit int) (revisions []content.Revision, more bool, err error) {
	rows, err := r.Revision.Query().Where(ofNodes(id), revision.NumberLT(before)).
		Order(revision.ByNumber(sql.OrderDesc())).Limit(limit + 1).All(ctx)
	if err != nil {
		return nil, false, err
	}
	revisions = make([]content.Revision, min(limit, len(rows)))
	for i := range revisions {
		row := rows[i]
		revisions[i] = content.Revision{
			Number: row.Number, Status: row.Status, TermIDs: row.TermIds, Author: row.Author, Changed: time.Unix(row.Changed, 0).UTC(),
		}
		if err := json.Unmarshal([]byte(row.Document), &revisions[i].Document); err != nil {
			return nil, false, fmt.Errorf("node %s: revision %d: %w", id, row.Number, err)
		}
	}
	return revisions, len(rows) > limit, nil
}

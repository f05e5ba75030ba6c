package store

import (
	"cmp"
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/membership"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/term"
)

// A ChangeState says what has become of an item in the feed.
type ChangeState string

// The states.
const (
	Published   ChangeState = "PUBLISHED"
	Unpublished ChangeState = "UNPUBLISHED"
	Deleted     ChangeState = "DELETED"
	LeftTerm    ChangeState = "LEFT_TERM"
)

// A Change is an item at its latest position.
type Change struct {
	ID       uuid.UUID
	Position int64
	State    ChangeState
	// Purged says that the node is to be erased wherever it is held.
	Purged bool
	// Term is set if the item is a term; otherwise it is a node.
	Term *content.Term

	size int
}

// A FeedFilter picks a part of the feed.
type FeedFilter struct {
	After int64
	// TermID keeps the nodes that have or had this term.
	TermID *uuid.UUID
	// IDs, unless nil, keeps these nodes.
	IDs []uuid.UUID
	// Drafts includes nodes that were never published.
	Drafts bool
}

func (f FeedFilter) hasTerms() bool { return f.TermID == nil && f.IDs == nil }

// Changes lists up to limit changes in order. With forContent it stops early rather
// than list more nodes than should be loaded at once.
func (r *Reader) Changes(ctx context.Context, f FeedFilter, limit int, forContent bool) (changes []Change, more bool, err error) {
	if changes, err = r.nodeChanges(ctx, f, limit+1); err != nil {
		return nil, false, err
	}
	if f.hasTerms() {
		rows, err := r.Term.Query().Where(term.PositionGT(f.After)).Order(term.ByPosition()).Limit(limit + 1).All(ctx)
		if err != nil {
			return nil, false, err
		}
		for _, row := range rows {
			changes = append(changes, Change{ID: row.ID, Position: row.Position, State: Published, Term: new(termOf(row))})
		}
		slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Position, b.Position) })
	}
	count := min(limit, len(changes))
	if forContent {
		count = FitPage(changes[:count], func(c Change) int { return c.size })
	}
	return changes[:count], count < len(changes), nil
}

func (r *Reader) nodeChanges(ctx context.Context, f FeedFilter, limit int) ([]Change, error) {
	var rows []struct {
		ID       uuid.UUID `sql:"uuid"`
		Position int64     `sql:"position"`
		Status   bool      `sql:"status"`
		Deleted  bool      `sql:"deleted"`
		Purged   bool      `sql:"purged"`
		Departed bool      `sql:"departed"`
		Size     int       `sql:"size"`
	}
	err := r.feedQuery(f, func(s *sql.Selector, entries columns) {
		s.Select(s.C(node.FieldUUID), entries.C(node.FieldPosition), s.C(node.FieldStatus), s.C(node.FieldDeleted), s.C(node.FieldSize))
		s.AppendSelectExprAs(sql.Raw(isPurged(s)), "purged")
		if f.TermID != nil {
			s.AppendSelect(entries.C(membership.FieldDeparted))
		}
		s.OrderBy(entries.C(node.FieldPosition)).Limit(limit)
	}).Scan(ctx, &rows)

	changes := make([]Change, len(rows))
	for i, row := range rows {
		changes[i] = Change{ID: row.ID, Position: row.Position, State: Unpublished, Purged: row.Purged, size: row.Size}
		switch {
		case row.Departed:
			changes[i].State = LeftTerm
		case row.Deleted:
			changes[i].State = Deleted
		case row.Status:
			changes[i].State = Published
		}
	}
	return changes, err
}

// columns qualifies the names of one table's columns.
type columns interface{ C(name string) string }

// joinTerm narrows a query of nodes to those that have or had a term. It returns
// the memberships, whose copies of the nodes' columns are indexed by term.
func joinTerm(s *sql.Selector, id uuid.UUID) columns {
	members := sql.Table(membership.Table).As("m")
	s.Join(members).On(s.C(node.FieldID), members.C(membership.FieldNodeID))
	s.Where(isOfTerm(members, id))
	return members
}

// isOfTerm picks memberships. A merged term stands for another, so that subscriptions to it carry on.
func isOfTerm(members columns, id uuid.UUID) *sql.Predicate {
	merged := sql.Select(term.FieldMergedInto).From(sql.Table(term.Table)).Where(sql.EQ(term.FieldID, id))
	return sql.P(func(b *sql.Builder) {
		b.Ident(members.C(membership.FieldTermID)).WriteString(" = COALESCE(").Wrap(func(b *sql.Builder) { b.Join(merged) }).Comma().Arg(id).WriteByte(')')
	})
}

func (r *Reader) feedQuery(f FeedFilter, finish func(s *sql.Selector, entries columns)) *ent.NodeSelect {
	query := r.Node.Query()
	if f.IDs != nil {
		query.Where(node.UUIDIn(f.IDs...))
	}
	return query.Modify(func(s *sql.Selector) {
		var entries columns = s
		if f.TermID != nil {
			entries = joinTerm(s, *f.TermID)
		}
		if f.After > 0 {
			s.Where(sql.GT(entries.C(node.FieldPosition), f.After))
		}
		if !f.Drafts {
			s.Where(sql.EQ(entries.C(node.FieldWasPublished), true))
		}
		finish(s, entries)
	})
}

// CountChanges counts the changes that Changes would list without a limit.
func (r *Reader) CountChanges(ctx context.Context, f FeedFilter) (int, error) {
	nodes, err := r.feedQuery(f, func(s *sql.Selector, _ columns) { s.Select(sql.Count("*")) }).Int(ctx)
	if err != nil || !f.hasTerms() {
		return nodes, err
	}
	terms, err := r.Term.Query().Where(term.PositionGT(f.After)).Count(ctx)
	return nodes + terms, err
}

// FitPage counts the leading items that fit in a page. The first always does.
func FitPage[T any](items []T, size func(T) int) int {
	total := 0
	for i, item := range items {
		total += size(item)
		if total > MaxBatchBytes && i > 0 {
			return i
		}
	}
	return len(items)
}

// LastNodePosition is that of the latest change to any node, or zero.
func (r *Reader) LastNodePosition(ctx context.Context) (int64, error) {
	row, err := r.Node.Query().Order(ent.Desc(node.FieldPosition)).Select(node.FieldPosition).First(ctx)
	if err != nil {
		return 0, ent.MaskNotFound(err)
	}
	return row.Position, nil
}

// NodesAfter loads a page of the nodes that have changed after a position, in order, drafts and tombstones too.
func (r *Reader) NodesAfter(ctx context.Context, position int64) ([]*content.Node, error) {
	changes, err := r.nodeChanges(ctx, FeedFilter{After: position, Drafts: true}, BatchSize)
	if err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, FitPage(changes, func(c Change) int { return c.size }))
	for i := range ids {
		ids[i] = changes[i].ID
	}
	return r.NodesInOrder(ctx, ids)
}

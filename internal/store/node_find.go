package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/membership"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/term"
)

// PublishedAmong keeps those of some nodes that are published and of one of the types.
func (r *Reader) PublishedAmong(ctx context.Context, ids []uuid.UUID, types []string) ([]uuid.UUID, error) {
	return uuidsOf(ctx, r.Node.Query().Where(node.UUIDIn(ids...), node.Status(true), node.Deleted(false), node.TypeIn(types...)))
}

// ScheduledBy lists up to a batch of the nodes that are to be published or unpublished by a time.
func (r *Reader) ScheduledBy(ctx context.Context, t time.Time) ([]uuid.UUID, error) {
	return uuidsOf(ctx, r.Node.Query().Where(node.Or(node.PublishAtLTE(t.Unix()), node.UnpublishAtLTE(t.Unix()))).Limit(BatchSize))
}

// NextScheduled gives the earliest time in any node's schedule, or nil.
func (r *Reader) NextScheduled(ctx context.Context) (*time.Time, error) {
	var times []int64
	for _, column := range []string{node.FieldPublishAt, node.FieldUnpublishAt} {
		var first []int64
		if err := r.Node.Query().Where(sql.FieldNotNull(column)).Order(ent.Asc(column)).Limit(1).Select(column).Scan(ctx, &first); err != nil {
			return nil, err
		}
		times = append(times, first...)
	}
	if times == nil {
		return nil, nil
	}
	return timeOf(new(slices.Min(times))), nil
}

// IncompleteCopies lists the following copies that hold a placeholder.
func (r *Reader) IncompleteCopies(ctx context.Context) ([]uuid.UUID, error) {
	return uuidsOf(ctx, r.Node.Query().Where(node.Incomplete(true), node.SyncState(string(content.Following))))
}

// ForgetHubPositions makes every version from the hub count as newer than its copy, and lists the copies.
func (tx *Tx) ForgetHubPositions(ctx context.Context) ([]uuid.UUID, error) {
	isCopy := node.SyncStateIn(string(content.Following), string(content.Claimed))
	if err := tx.Node.Update().Where(isCopy).SetHubPosition(0).Exec(ctx); err != nil {
		return nil, err
	}
	if err := tx.Term.Update().Where(term.HubPositionNEQ(0)).SetHubPosition(-1).Exec(ctx); err != nil {
		return nil, err
	}
	return uuidsOf(ctx, tx.Node.Query().Where(isCopy))
}

// NamesNodeTakenDown picks the rows of another table whose column holds the ID of an unpublished or deleted node.
func NamesNodeTakenDown(column string) func(*sql.Selector) {
	return func(s *sql.Selector) {
		nodes := sql.Table(node.Table)
		s.Where(sql.Exists(sql.Select(nodes.C(node.FieldID)).From(nodes).Where(sql.And(
			sql.ColumnsEQ(nodes.C(node.FieldUUID), s.C(column)),
			sql.Or(sql.EQ(nodes.C(node.FieldStatus), false), sql.EQ(nodes.C(node.FieldDeleted), true))))))
	}
}

// NamesNodeWithTerm picks the rows of another table whose column holds the ID of a node with a term.
func NamesNodeWithTerm(column string, termID uuid.UUID) func(*sql.Selector) {
	return func(s *sql.Selector) {
		s.Where(sql.In(s.C(column), sql.Select(membership.FieldNodeUUID).From(sql.Table(membership.Table)).
			Where(sql.And(sql.EQ(membership.FieldTermID, termID), sql.EQ(membership.FieldDeparted, false)))))
	}
}

// CopyFrom finds the copy whose original has an address, and gives uuid.Nil if there is none.
func (r *Reader) CopyFrom(ctx context.Context, address string) (uuid.UUID, error) {
	var quoted string
	if err := Encode(&quoted, &address); err != nil {
		return uuid.Nil, err
	}
	ids, err := uuidsOf(ctx, r.Node.Query().Where(node.Deleted(false), node.CopyContains(`"sourceUrl":`+quoted)).Limit(1))
	return cmp.Or(ids...), err
}

// CountCopiesToPublish counts the unpublished copies that follow an original which is published.
func (r *Reader) CountCopiesToPublish(ctx context.Context) (int, error) {
	return r.Node.Query().Where(
		node.SyncState(string(content.Following)), node.Status(false), node.Deleted(false), node.CopyContains(`"hubState":"`+string(content.HubPublished)+`"`),
	).Count(ctx)
}

// A PageAddress is a published node's path, and when it last changed.
type PageAddress struct {
	Path    string
	Changed time.Time
}

// PageAddresses lists up to limit published nodes in order of arrival, after skipping some.
func (r *Reader) PageAddresses(ctx context.Context, skip, limit int) ([]PageAddress, error) {
	rows, err := r.Node.Query().Where(node.Status(true), node.Deleted(false)).Order(node.ByID()).Offset(skip).Limit(limit).
		Select(node.FieldType, node.FieldSlug, node.FieldChanged).All(ctx)
	addresses := make([]PageAddress, len(rows))
	for i, row := range rows {
		n := content.Node{Slug: row.Slug, Document: content.Document{Fields: content.EmptyFields(row.Type)}}
		addresses[i] = PageAddress{n.Path(), *timeOf(&row.Changed)}
	}
	return addresses, err
}

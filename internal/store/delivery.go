package store

import (
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/delivery"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/predicate"
)

// A delivery says that a subscription brought a node, or will once the node can be fetched.
// It is found by the node's row, and only until there is one by the node's random ID.

func deliveriesOf(ids []uuid.UUID) []predicate.Delivery {
	return []predicate.Delivery{ofNodes(ids...), delivery.And(delivery.NodeIDIsNil(), delivery.NodeUUIDIn(ids...))}
}

// Deliveries gives, for each of some nodes, the subscriptions that brought it, in the order in which they did.
func (r *Reader) Deliveries(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID][]uuid.UUID, error) {
	subscriptions := map[uuid.UUID][]uuid.UUID{}
	return subscriptions, InBatches(ids, func(batch []uuid.UUID) error {
		for _, where := range deliveriesOf(batch) {
			rows, err := r.Delivery.Query().Where(where).Order(delivery.ByID()).All(ctx)
			if err != nil {
				return err
			}
			for _, row := range rows {
				subscriptions[row.NodeUUID] = append(subscriptions[row.NodeUUID], row.SubscriptionID)
			}
		}
		return nil
	})
}

// AddDeliveries records that a subscription brings nodes that it has not brought before.
func (tx *Tx) AddDeliveries(ctx context.Context, subscriptionID uuid.UUID, ids []uuid.UUID) error {
	keys, err := tx.rowKeys(ctx, ids)
	if err != nil {
		return err
	}
	return UpsertEach(ctx, &tx.Reader, delivery.Table, ids, func(id uuid.UUID) Row {
		var key *int64
		if stored, here := keys[id]; here {
			key = &stored
		}
		return Row{Set(delivery.FieldSubscriptionID, subscriptionID), Set(delivery.FieldNodeID, key), Set(delivery.FieldNodeUUID, id)}
	})
}

// ForgetDeliveries drops all deliveries of some nodes.
func (tx *Tx) ForgetDeliveries(ctx context.Context, ids []uuid.UUID) error {
	return InBatches(ids, func(batch []uuid.UUID) error {
		_, err := tx.Delivery.Delete().Where(delivery.Or(deliveriesOf(batch)...)).Exec(ctx)
		return err
	})
}

// TakeDeliveries drops up to a batch of a subscription's deliveries, and gives their nodes.
func (tx *Tx) TakeDeliveries(ctx context.Context, subscriptionID uuid.UUID) ([]uuid.UUID, error) {
	rows, err := tx.Delivery.Query().Where(delivery.SubscriptionID(subscriptionID)).Limit(BatchSize).All(ctx)
	if err != nil {
		return nil, err
	}
	keys, ids := make([]int, len(rows)), make([]uuid.UUID, len(rows))
	for i, row := range rows {
		keys[i], ids[i] = row.ID, row.NodeUUID
	}
	_, err = tx.Delivery.Delete().Where(delivery.IDIn(keys...)).Exec(ctx)
	return ids, err
}

// CountDelivered counts, for each subscription, the nodes that it has brought and that are not deleted.
func (r *Reader) CountDelivered(ctx context.Context) (map[uuid.UUID]int, error) {
	var rows []struct {
		ID    uuid.UUID `sql:"subscription_id"`
		Count int       `sql:"count"`
	}
	err := r.Delivery.Query().Where(func(s *sql.Selector) {
		s.Where(sql.In(s.C(delivery.FieldNodeID), sql.Select(node.FieldID).From(sql.Table(node.Table)).Where(sql.EQ(node.FieldDeleted, false))))
	}).GroupBy(delivery.FieldSubscriptionID).Aggregate(ent.Count()).Scan(ctx, &rows)
	counts := make(map[uuid.UUID]int, len(rows))
	for _, row := range rows {
		counts[row.ID] = row.Count
	}
	return counts, err
}

// bindDeliveries gives new nodes the deliveries that have waited for them.
func (tx *Tx) bindDeliveries(ctx context.Context, writes []*nodeWrite) error {
	if !slices.ContainsFunc(writes, func(w *nodeWrite) bool { return w.old == nil }) {
		return nil
	}
	if waiting, err := tx.Delivery.Query().Where(delivery.NodeIDIsNil()).Exist(ctx); !waiting {
		return err
	}
	for _, w := range writes {
		if w.old != nil {
			continue
		}
		if err := tx.Delivery.Update().Where(delivery.NodeIDIsNil(), delivery.NodeUUID(w.ID)).SetNodeID(w.key).Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}

// ShareDeliveries reports whether two subscriptions have brought the same node.
func (r *Reader) ShareDeliveries(ctx context.Context, one, other uuid.UUID) (bool, error) {
	return r.Delivery.Query().Where(delivery.SubscriptionID(one), func(s *sql.Selector) {
		s.Where(sql.In(s.C(delivery.FieldNodeID), sql.Select(delivery.FieldNodeID).From(sql.Table(delivery.Table)).Where(sql.EQ(delivery.FieldSubscriptionID, other))))
	}).Exist(ctx)
}

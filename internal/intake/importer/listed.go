package importer

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/batch"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A listedNode is what a batch remembers of one node that it lists. The fields, in this order, are the stored format.
type listedNode struct {
	ID uuid.UUID
	// Hash is that of the document as the source gave it, so that an editor's changes
	// to the node stand until the source changes the item.
	Hash   uint64
	Series uint64
	// Start and End are Unix seconds, and equal for an event without an end.
	Start, End               int64
	Event, AllDay, UntilNext bool
	// WasUpcoming says that the event was listed before it was over.
	WasUpcoming bool
	// Superseded says that another batch has since listed a different version of the node.
	Superseded bool
}

// A nodesByBatch says which nodes each of one channel's present batches lists, by the batch's ID.
// Several may list one node; those that are not superseded agree on what it says.
type nodesByBatch map[uuid.UUID][]listedNode

func loadListedNodes(ctx context.Context, r *store.Reader, batchIDs []uuid.UUID) (nodesByBatch, error) {
	l := nodesByBatch{}
	return l, store.InBatches(batchIDs, func(ids []uuid.UUID) error {
		rows, err := r.Batch.Query().Where(batch.IDIn(ids...)).Select(batch.FieldHoldings).All(ctx)
		for _, row := range rows {
			l[row.ID] = make([]listedNode, len(row.Holdings)/binary.Size(listedNode{}))
			if _, err := binary.Decode(row.Holdings, binary.LittleEndian, l[row.ID]); err != nil {
				return err
			}
		}
		return err
	})
}

// save writes the batches that differ from those of an earlier state.
func (l nodesByBatch) save(ctx context.Context, tx *store.Tx, earlier nodesByBatch) error {
	for id, nodes := range l {
		if slices.Equal(nodes, earlier[id]) {
			continue
		}
		encoded, err := binary.Append([]byte{}, binary.LittleEndian, nodes)
		if err != nil {
			return err
		}
		if err := tx.Batch.Update().Where(batch.ID(id)).SetHoldings(encoded).Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (l nodesByBatch) clone() nodesByBatch {
	copied := make(nodesByBatch, len(l))
	for id, nodes := range l {
		copied[id] = slices.Clone(nodes)
	}
	return copied
}

func (l nodesByBatch) byNode() map[uuid.UUID]listedNode {
	byID := map[uuid.UUID]listedNode{}
	for _, nodes := range l {
		for _, node := range nodes {
			if !node.Superseded {
				byID[node.ID] = node
			}
		}
	}
	return byID
}

// regainsNode reports whether a batch lists a node that the batch which superseded it has since dropped.
func (l nodesByBatch) regainsNode(batchID uuid.UUID) bool {
	if !slices.ContainsFunc(l[batchID], func(node listedNode) bool { return node.Superseded }) {
		return false
	}
	current := l.byNode()
	return slices.ContainsFunc(l[batchID], func(node listedNode) bool { return current[node.ID].ID != node.ID })
}

// replace sets what a batch lists, and supersedes any other batch's different
// version of a node. It goes on listing what it could not read this time.
func (l nodesByBatch) replace(batchID uuid.UUID, prepared []preparedItem, problems []listing.Problem) {
	unread := map[uint64]bool{}
	for _, p := range problems {
		if p.Rejected && p.Series != "" {
			unread[shortHash([]byte(p.Series))] = true
		}
	}
	current, positions := make([]listedNode, len(prepared)), make(map[uuid.UUID]int, len(prepared))
	for i := range prepared {
		current[i], positions[prepared[i].ID] = prepared[i].listedNode, i
	}
	for id, nodes := range l {
		for j, node := range nodes {
			if i, isListed := positions[node.ID]; isListed {
				current[i].WasUpcoming = current[i].WasUpcoming || node.WasUpcoming
				l[id][j].Superseded = node.Hash != current[i].Hash
			}
		}
	}
	kept := slices.DeleteFunc(l[batchID], func(node listedNode) bool {
		_, isListed := positions[node.ID]
		return isListed || node.Superseded || !unread[node.Series]
	})
	l[batchID] = append(kept, current...)
}

// closeEnds gives each event that lasts until the next its end, which may be in another batch.
func (l nodesByBatch) closeEnds() {
	var starts []int64
	for _, nodes := range l {
		for _, node := range nodes {
			if node.Event && !node.AllDay && !node.Superseded {
				starts = append(starts, node.Start)
			}
		}
	}
	slices.Sort(starts)
	for _, nodes := range l {
		for i := range nodes {
			if node := &nodes[i]; node.UntilNext {
				next, _ := slices.BinarySearch(starts, node.Start+1)
				node.End = node.Start
				if next < len(starts) && starts[next]-node.Start <= int64(listing.LongestGap.Seconds()) {
					node.End = starts[next]
				}
			}
		}
	}
}

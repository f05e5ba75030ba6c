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

// A holding is a batch's note of one node that it lists. The fields, in this order, are the stored format.
type holding struct {
	ID uuid.UUID
	// Hash is that of the document as the source gave it, so that an editor's changes
	// to the node stand until the source changes the item.
	Hash   uint64
	Series uint64
	// Start and End are Unix seconds, and equal for an event without an end.
	Start, End               int64
	Event, AllDay, UntilNext bool
	// Foreseen says that the event was listed before it was over.
	Foreseen bool
	// Overruled says that another batch has since listed a different version of the node.
	Overruled bool
}

// A ledger says which nodes each of one channel's present batches lists, by the batch's ID.
// Several may list one node; those that are not overruled agree on what it says.
type ledger map[uuid.UUID][]holding

func loadLedger(ctx context.Context, r *store.Reader, batchIDs []uuid.UUID) (ledger, error) {
	l := ledger{}
	return l, store.InBatches(batchIDs, func(ids []uuid.UUID) error {
		rows, err := r.Batch.Query().Where(batch.IDIn(ids...)).Select(batch.FieldHoldings).All(ctx)
		for _, row := range rows {
			l[row.ID] = make([]holding, len(row.Holdings)/binary.Size(holding{}))
			if _, err := binary.Decode(row.Holdings, binary.LittleEndian, l[row.ID]); err != nil {
				return err
			}
		}
		return err
	})
}

// save writes the batches that differ from those of an earlier ledger.
func (l ledger) save(ctx context.Context, tx *store.Tx, earlier ledger) error {
	for id, holdings := range l {
		if slices.Equal(holdings, earlier[id]) {
			continue
		}
		encoded, err := binary.Append([]byte{}, binary.LittleEndian, holdings)
		if err != nil {
			return err
		}
		if err := tx.Batch.Update().Where(batch.ID(id)).SetHoldings(encoded).Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (l ledger) clone() ledger {
	copied := make(ledger, len(l))
	for id, holdings := range l {
		copied[id] = slices.Clone(holdings)
	}
	return copied
}

func (l ledger) byNode() map[uuid.UUID]holding {
	nodes := map[uuid.UUID]holding{}
	for _, holdings := range l {
		for _, h := range holdings {
			if !h.Overruled {
				nodes[h.ID] = h
			}
		}
	}
	return nodes
}

// outlasts reports whether a batch still lists a node that the one which overruled it has let go.
func (l ledger) outlasts(batchID uuid.UUID) bool {
	if !slices.ContainsFunc(l[batchID], func(h holding) bool { return h.Overruled }) {
		return false
	}
	listed := l.byNode()
	return slices.ContainsFunc(l[batchID], func(h holding) bool { return listed[h.ID].ID != h.ID })
}

// replace has a batch list entries, and overrule another that has a different
// version of one. It goes on listing what it could not read this time.
func (l ledger) replace(batchID uuid.UUID, entries []entry, problems []listing.Problem) {
	unread := map[uint64]bool{}
	for _, p := range problems {
		if p.Rejected && p.Series != "" {
			unread[shortHash([]byte(p.Series))] = true
		}
	}
	listed, positions := make([]holding, len(entries)), make(map[uuid.UUID]int, len(entries))
	for i := range entries {
		listed[i], positions[entries[i].ID] = entries[i].holding, i
	}
	for id, holdings := range l {
		for j, h := range holdings {
			if i, isListed := positions[h.ID]; isListed {
				listed[i].Foreseen, l[id][j].Overruled = listed[i].Foreseen || h.Foreseen, h.Hash != listed[i].Hash
			}
		}
	}
	kept := slices.DeleteFunc(l[batchID], func(h holding) bool {
		_, isListed := positions[h.ID]
		return isListed || h.Overruled || !unread[h.Series]
	})
	l[batchID] = append(kept, listed...)
}

// closeEnds gives each event that lasts until the next its end, which may be in another batch.
func (l ledger) closeEnds() {
	var starts []int64
	for _, holdings := range l {
		for _, h := range holdings {
			if h.Event && !h.AllDay && !h.Overruled {
				starts = append(starts, h.Start)
			}
		}
	}
	slices.Sort(starts)
	for _, holdings := range l {
		for i := range holdings {
			if h := &holdings[i]; h.UntilNext {
				next, _ := slices.BinarySearch(starts, h.Start+1)
				h.End = h.Start
				if next < len(starts) && starts[next]-h.Start <= int64(listing.LongestGap.Seconds()) {
					h.End = starts[next]
				}
			}
		}
	}
}

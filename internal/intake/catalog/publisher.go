package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/ent/rejection"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/publish"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A publisher takes one target to the head of the feed.
type publisher struct {
	*Service
	*Catalog
	target *target
	sent   func(publish.Batch, []publish.Rejection) error
}

// An outgoingBatch is a batch for a target, with what is committed once it is sent.
type outgoingBatch struct {
	publish.Batch
	position  int64
	recordIDs []int64
	// byArgotID has the record IDs of the additions.
	byArgotID map[string]int64
}

func (p *publisher) work(ctx context.Context, lease *queue.Lease) error {
	to := p.target.open(p.Service)
	// A batch is numbered by the time of the one before it. Unlike a count, that goes on growing after a restore.
	position, lastSent := lease.Consumer.Position, *cmp.Or(lease.Consumer.LastSuccess, new(time.UnixMilli(0)))
	for isDone := false; !isDone; {
		isDone = true
		from := position
		err := parallel.Overlap(ctx, func(next *outgoingBatch) (err error) {
			isDone, position, next.Serial = false, next.position, lastSent.UnixMilli()
			lastSent, err = p.send(ctx, lease, to, next)
			return err
		}, func(ctx context.Context, emit func(*outgoingBatch) error) error { return p.readToHead(ctx, from, emit) })
		if err != nil {
			return err
		}
	}
	return nil
}

// readToHead goes no further, since which rejected records come next depends on what has been sent.
func (p *publisher) readToHead(ctx context.Context, position int64, emit func(*outgoingBatch) error) error {
	for {
		next, err := store.View(ctx, p.store, func(db *store.Reader) (*outgoingBatch, error) { return p.next(ctx, db, position) })
		if err != nil || len(next.recordIDs) == 0 {
			return err
		}
		if err := emit(next); err != nil || next.IsLast {
			return err
		}
		position = next.position
	}
}

// send commits that the target has a batch, and says since when.
func (p *publisher) send(ctx context.Context, lease *queue.Lease, to publish.Target, batch *outgoingBatch) (sent time.Time, _ error) {
	refused, err := to.Send(ctx, batch.Batch)
	if fault.CodeOf(err) == fault.PeerFailed {
		return sent, fault.Wrap(err, fault.PeerFailed, "%s", p.message(err))
	} else if err != nil {
		return sent, err
	}
	sent = time.UnixMilli(max(time.Now().UnixMilli(), batch.Serial+1)).UTC()
	err = lease.InTx(ctx, func(tx *store.Tx) error {
		mark, err := feed.MarkAt(ctx, &tx.Reader, batch.position)
		if err != nil {
			return err
		}
		if err := p.saveRejections(ctx, tx, batch, refused); err != nil {
			return err
		}
		if err := lease.Advance(ctx, tx, mark.Cursor, batch.position); err != nil {
			return err
		}
		return queue.NoteSuccess(ctx, tx, sent, p.target.id)
	})
	if err != nil {
		return sent, err
	}
	return sent, p.sent(batch.Batch, refused)
}

// next gives the changes after a position, or when there are none, rejected records that are to be sent again.
func (p *publisher) next(ctx context.Context, db *store.Reader, position int64) (*outgoingBatch, error) {
	next := &outgoingBatch{position: position, byArgotID: map[string]int64{}}
	s, err := p.savedState(ctx, db)
	if err != nil || s.collection == nil {
		return next, err // deleting the collection does not empty its targets
	}
	for page := 0; page < p.target.pages && !next.IsLast; page++ {
		rows, more, err := db.RecordChanges(ctx, next.position, store.BatchSize, s.collection.ID)
		if err := cmp.Or(err, p.pack(ctx, db, next, rows)); err != nil {
			return nil, err
		}
		next.IsLast = !more
		if len(rows) > 0 {
			next.position = rows[len(rows)-1].Position
		}
	}
	if len(next.recordIDs) == 0 {
		var ids []int64
		if err := db.Rejection.Query().Where(rejection.TargetID(p.target.id), rejection.Resend(true)).Limit(store.BatchSize).Select(rejection.FieldRecordID).Scan(ctx, &ids); err != nil {
			return nil, err
		}
		slices.Sort(ids)
		rows, _, err := db.RecordsInOrder(ctx, ids)
		if err := cmp.Or(err, p.pack(ctx, db, next, rows)); err != nil {
			return nil, err
		}
	}
	// An id that one record gave up may be another's by now.
	holders, err := p.holdersOf(ctx, db, next.Deletions)
	next.Deletions = slices.DeleteFunc(next.Deletions, func(id string) bool { return holders[id] != "" })
	return next, err
}

func (p *publisher) pack(ctx context.Context, db *store.Reader, next *outgoingBatch, rows []*store.Record) error {
	ids := store.RecordIDs(rows)
	entries, err := db.Entry.Query().Where(entry.RecordIDIn(ids...), entry.RecordIDNotNil()).Select(entry.FieldRecordID, entry.FieldArgotID, entry.FieldFormerIds).All(ctx)
	byRecord := make(map[int64]*ent.Entry, len(entries))
	for _, e := range entries {
		byRecord[*e.RecordID] = e
	}
	next.recordIDs = append(next.recordIDs, ids...)
	for _, row := range rows {
		e := byRecord[row.ID]
		if e == nil {
			continue
		}
		next.Deletions = append(next.Deletions, formerIDs(e)...)
		if row.Deleted {
			next.Deletions = append(next.Deletions, *e.ArgotID)
		} else {
			document, argot := records.Public(row)
			next.Additions = append(next.Additions, publish.Addition{ID: *e.ArgotID, Argot: argot, BibJSON: document})
			next.byArgotID[*e.ArgotID] = row.ID
		}
	}
	return err
}

func (p *publisher) saveRejections(ctx context.Context, tx *store.Tx, sent *outgoingBatch, refused []publish.Rejection) error {
	err := store.InBatches(sent.recordIDs, func(ids []int64) error {
		_, err := tx.Rejection.Delete().Where(rejection.TargetID(p.target.id), rejection.RecordIDIn(ids...)).Exec(ctx)
		return err
	})
	for _, r := range refused {
		if id, wasSent := sent.byArgotID[r.ID]; wasSent && err == nil {
			delete(sent.byArgotID, r.ID)
			err = tx.Rejection.Create().SetTargetID(p.target.id).SetRecordID(id).SetArgotID(r.ID).SetMessage(fmt.Sprintf("%.1000s", p.secrets.Hide(r.Message))).Exec(ctx)
		}
	}
	return err
}

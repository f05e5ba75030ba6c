package upload

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/shelfwire/shelfwire/ent/tally"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// beginRun opens the collection. A ticket that is retried with none in between goes on
// with its run, so that an undo takes back both attempts.
func (j *job) beginRun(ctx context.Context) error {
	t := j.ticket
	return j.lease.InTx(ctx, func(tx *store.Tx) error {
		before, err := tx.CollectionByID(ctx, *t.CollectionID)
		if err != nil {
			return err
		}
		c, err := records.Open(ctx, tx, before.ID, t.Description, t.License, t.Public)
		if err != nil {
			return err
		}
		update, madePublic := j.begin(tx, ticket.StatePopulatingIndex, int64(t.Parsed)), c.Public && !before.Public
		if c.LastTicketID == nil || *c.LastTicketID != t.ID {
			update.SetRun(tx.NextRun()).SetMadePublic(madePublic)
		} else if madePublic {
			update.SetMadePublic(true)
		}
		if err := update.Exec(ctx); err != nil || !madePublic {
			return err
		}
		// That is a change to undo, even if no record changes.
		return tx.SetLastTicket(ctx, c.ID, &t.ID)
	})
}

func (j *job) load() *records.Load {
	t := j.ticket
	return &records.Load{
		CollectionID: *t.CollectionID, TicketID: t.ID, UploaderID: t.OwnerID, File: t.Source,
		Run: t.Run, Replace: t.Replace && !t.CutOff,
	}
}

// A populating stores a ticket's BibJSON.
type populating struct {
	*job
	*records.Load
	superseded records.Set
	problems   problemLog
	// held is the number of records in the collection after the last batch.
	held int
}

func (j *job) populate(ctx context.Context) (err error) {
	p := &populating{job: j, Load: j.load(), problems: problemLog{rejected: j.ticket.Rejected, warnings: j.ticket.Warnings}}
	if p.Seen, err = j.recall(ctx, tally.KindSeen); err != nil {
		return err
	}
	if p.superseded, err = j.recall(ctx, tally.KindSuperseded); err != nil {
		return err
	}
	file, err := j.open(j.ticket.BibjsonHash)
	if err != nil {
		return err
	}
	defer file.Close()
	staged, err := newStagedReader(file, j.ticket.Checkpoint, j.ticket.CheckpointRecord)
	if err == nil {
		err = j.search.Alongside(ctx, func() error { return p.storeAll(ctx, staged) })
	}
	if err != nil {
		return err
	}
	return j.lease.InTx(ctx, func(tx *store.Tx) error {
		if err := p.warnOfRemovals(ctx, tx); err != nil {
			return err
		}
		return j.finish(ctx, tx, j.ticket, ticket.StateDone)
	})
}

func (p *populating) storeAll(ctx context.Context, staged *stagedReader) (err error) {
	for err == nil && !staged.ended {
		err = p.storeBatch(ctx, staged)
	}
	if err != nil || !p.Replace {
		return err
	}
	if err := p.checkRemovals(ctx); err != nil {
		return err
	}
	return p.removeUnseen(ctx)
}

// storeBatch reads a batch again if it was too large, or if an edit came between its plan and its transaction.
func (p *populating) storeBatch(ctx context.Context, staged *stagedReader) error {
	offset, number := staged.offset, staged.number
	for limit := store.CommitSize(store.BatchSize, p.held); ; {
		err := p.tryBatch(ctx, staged, limit)
		if errors.Is(err, records.ErrBatchTooLarge) {
			limit = max(1, limit/2)
		} else if !errors.Is(err, records.ErrBatchOutdated) {
			return err
		}
		if err := staged.seek(offset, number); err != nil {
			return err
		}
	}
}

// tryBatch does its reading and converting between transactions, which is also when
// other processes get their turn to write.
func (p *populating) tryBatch(ctx context.Context, staged *stagedReader, limit int) error {
	all, allNumbers, err := staged.next(limit)
	if err != nil {
		return fmt.Errorf("read the ticket's BibJSON: %w", err)
	}
	var documents [][]byte
	var numbers, superseded []int
	for i, number := range allNumbers {
		if p.superseded.Has(int64(number)) {
			superseded = append(superseded, number)
		} else {
			documents, numbers = append(documents, all[i]), append(numbers, number)
		}
	}
	drafts, err := p.records.Prepare(ctx, documents)
	if err != nil {
		return err
	}
	batch, err := p.records.Plan(ctx, p.Load, drafts)
	if err != nil {
		return err
	}
	return p.lease.InTx(ctx, func(tx *store.Tx) error {
		if err := p.Save(ctx, tx, batch); err != nil {
			return err
		}
		for _, number := range superseded {
			p.problems.warn(number, "A later version of the record stands in the file, and is stored in its place.")
		}
		for _, warning := range batch.Warnings {
			p.problems.warn(numbers[warning.Index], warning.Message)
		}
		c, err := tx.CollectionByID(ctx, p.CollectionID)
		if err != nil {
			return err
		}
		p.held = c.RecordCount
		tx.AfterCommit(func() { p.Seen.Add(batch.Met...) })
		if err := p.writeProblems(ctx, tx, &p.problems); err != nil {
			return err
		}
		if err := p.remember(ctx, tx, tally.KindSeen, batch.Met); err != nil {
			return err
		}
		return p.update(tx).AddAdded(batch.Added).AddChanged(batch.Changed).AddUnchanged(batch.Unchanged + len(superseded)).
			AddProgress(int64(len(all))).SetCheckpoint(staged.offset).SetCheckpointRecord(staged.number).Exec(ctx)
	})
}

// removeUnseen needs no checkpoint: after a crash it finds nothing to do up to where it was.
func (p *populating) removeUnseen(ctx context.Context) (err error) {
	for after, more := int64(0), true; more && err == nil; more = after != 0 {
		err = p.lease.InTx(ctx, func(tx *store.Tx) (err error) {
			var removed int
			if removed, after, err = p.RemoveUnseen(ctx, tx, after); err != nil {
				return err
			}
			return p.update(tx).AddRemoved(removed).Exec(ctx)
		})
	}
	return err
}

func (p *populating) warnOfRemovals(ctx context.Context, tx *store.Tx) error {
	t, err := tx.Ticket.Get(ctx, p.TicketID)
	if err != nil || t.Removed == 0 || t.Rejected == 0 {
		return err
	}
	p.problems.warn(0, "The records that were removed may include earlier versions of those that were rejected. An undo brings them back.")
	return p.writeProblems(ctx, tx, &p.problems)
}

// remember adds numbers to a set that outlasts a crash.
func (j *job) remember(ctx context.Context, tx *store.Tx, kind tally.Kind, numbers []int64) error {
	for chunk := range slices.Chunk(numbers, 10*store.BatchSize) {
		if err := tx.Tally.Create().SetTicketID(j.ticket.ID).SetKind(kind).SetNumbers(chunk).Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) recall(ctx context.Context, kind tally.Kind) (records.Set, error) {
	return store.View(ctx, j.store, func(r *store.Reader) (records.Set, error) {
		for set, after := (records.Set{}), 0; ; {
			rows, err := r.Tally.Query().Where(tally.TicketID(j.ticket.ID), tally.KindEQ(kind), tally.IDGT(after)).Order(tally.ByID()).Limit(100).All(ctx)
			if len(rows) == 0 {
				return set, err
			}
			for _, row := range rows {
				set.Add(row.Numbers...)
				after = row.ID
			}
		}
	})
}

func (j *job) undo(ctx context.Context) error {
	for load := j.load(); ; {
		writes, err := j.records.PlanUndo(ctx, load)
		if err == nil && len(writes) == 0 {
			err = j.search.CatchUpRecords(ctx)
		}
		if err != nil {
			return err
		}
		err = j.lease.InTx(ctx, func(tx *store.Tx) error {
			if err := load.Undo(ctx, tx, writes); err != nil || len(writes) > 0 {
				if err != nil {
					return err
				}
				return j.update(tx).AddProgress(int64(len(writes))).Exec(ctx)
			}
			return j.finish(ctx, tx, j.ticket, ticket.StateUndone)
		})
		if err != nil || len(writes) == 0 {
			return err
		}
	}
}

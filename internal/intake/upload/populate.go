package upload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// beginRun opens the collection. A ticket that is retried with none in between goes on
// with its run, so that an undo takes back both attempts.
func (j *job) beginRun(ctx context.Context) error {
	if err := j.takeBackEarlierReading(ctx); err != nil {
		return err
	}
	return j.commit(ctx, func(tx *store.Tx, t *ticket.Ticket) error {
		before, err := tx.CollectionByID(ctx, *t.CollectionID)
		if err != nil {
			return err
		}
		c, err := records.Open(ctx, tx, before.ID, t.Description, t.License, t.Public)
		if err != nil {
			return err
		}
		t.Begin(ticket.PopulatingIndex, int64(t.Parsed))
		if t.Guard != nil {
			t.Guard.Size = cmp.Or(t.Guard.Size, c.RecordCount)
		}
		if c.LastTicketID == nil || *c.LastTicketID != t.ID {
			t.Run = tx.NextRun()
			t.MadePublic = false
		}
		if before.Public || !c.Public {
			return nil
		}
		t.MadePublic = true
		records.AuditVisibility(auth.As(ctx, auth.Caller{Name: t.Owner}), tx, c)
		// That is a change to undo, even if no record changes.
		return tx.SetLastTicket(ctx, c.ID, &t.ID)
	})
}

// takeBackEarlierReading keeps records that were misread from staying beside the right ones, which they are
// too garbled to match. If a later ticket has come between, only the records that it added can be taken back.
func (j *job) takeBackEarlierReading(ctx context.Context) error {
	load := j.load()
	isDue, err := store.View(ctx, j.store, func(r *store.Reader) (bool, error) {
		c, err := r.CollectionByID(ctx, *j.ticket.CollectionID)
		if err != nil || j.ticket.Run == 0 {
			return false, err
		}
		load.OnlyAdded = c.LastTicketID == nil || *c.LastTicketID != j.ticket.ID
		superseded, err := j.ticket.ReadTally(ctx, r, ticket.Superseded)
		return superseded.Has(ticket.EarlierReading), err
	})
	if !isDue {
		return err
	}
	return j.takeBack(ctx, load, func(*ticket.Ticket, int) {})
}

func (j *job) load() *records.Load {
	t := j.ticket
	return &records.Load{
		CollectionID: *t.CollectionID, TicketID: t.ID, UploaderID: t.OwnerID, File: t.Source,
		Run: t.Run, Replace: t.Replace && !t.CutOff, OnlyFills: IsLookup(t),
		OfImporter: t.OwnerID == uuid.Nil && t.Owner != auth.Operator.Name,
	}
}

// A storeStep stores a ticket's BibJSON.
type storeStep struct {
	*job
	*records.Load
	superseded records.Set
	// size is the number of records in the collection after the last batch.
	size int
}

func (j *job) populate(ctx context.Context) error {
	p := &storeStep{job: j, Load: j.load()}
	err := j.store.Read(ctx, func(r *store.Reader) (err error) {
		if p.Seen, err = j.ticket.ReadTally(ctx, r, ticket.Seen); err != nil {
			return err
		}
		p.superseded, err = j.ticket.ReadTally(ctx, r, ticket.Superseded)
		return err
	})
	if err != nil {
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
	return j.update(ctx, func(t *ticket.Ticket) {
		if p.Replace && t.Removed > 0 && t.Rejected > 0 {
			t.Warn(0, "The records that were removed may include earlier versions of those that were rejected. An undo brings them back.")
		}
		t.Finish(ticket.Done)
	})
}

func (p *storeStep) storeAll(ctx context.Context, staged *stagedReader) (err error) {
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
func (p *storeStep) storeBatch(ctx context.Context, staged *stagedReader) error {
	offset, number := staged.offset, staged.number
	// A long file takes large commits from its start.
	for limit := store.CommitSize(store.BatchSize, p.size+5*p.ticket.Parsed); ; {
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
// other processes get to write.
func (p *storeStep) tryBatch(ctx context.Context, staged *stagedReader, limit int) error {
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
			documents = append(documents, all[i])
			numbers = append(numbers, number)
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
	return p.commit(ctx, func(tx *store.Tx, t *ticket.Ticket) error {
		if err := p.Save(ctx, tx, batch); err != nil {
			return err
		}
		for _, number := range superseded {
			t.Warn(number, "A later version of the record stands in the file, and is stored in its place.")
		}
		for _, warning := range batch.Warnings {
			t.Warn(numbers[warning.Index], warning.Message)
		}
		c, err := tx.CollectionByID(ctx, p.CollectionID)
		if err != nil {
			return err
		}
		p.size = c.RecordCount
		tx.AfterCommit(func() { p.Seen.Add(batch.Met...) })
		t.Add(ticket.Counts{Added: batch.Added, Changed: batch.Changed, Unchanged: batch.Unchanged + len(superseded), Removed: batch.Removed})
		t.Progress += int64(len(all))
		t.Checkpoint, t.CheckpointRecord = staged.offset, staged.number
		return t.AddToTally(ctx, tx, ticket.Seen, batch.Met)
	})
}

// checkRemovals fails a ticket whose guard objects to removing all that it has not met. What it has stored stays.
func (p *storeStep) checkRemovals(ctx context.Context) error {
	guard := p.ticket.Guard
	if guard == nil {
		return nil
	}
	live, err := store.View(ctx, p.store, func(r *store.Reader) ([]int64, error) {
		return r.LiveRecordIDs(ctx, p.CollectionID)
	})
	unseen := slices.DeleteFunc(live, p.Seen.Has)
	if err != nil || guard.Allows(len(unseen)) {
		return err
	}
	// Whoever confirms the deletions finds their titles on the ticket.
	sample, err := store.View(ctx, p.store, func(r *store.Reader) ([]*store.Record, error) {
		rows, _, err := r.RecordsInOrder(ctx, unseen[:min(len(unseen), store.BatchSize)])
		return rows, err
	})
	if err != nil {
		return err
	}
	err = p.update(ctx, func(t *ticket.Ticket) {
		t.HeldDeletions = len(unseen)
		for _, row := range sample {
			t.Report(ticket.Problem{Severity: ticket.Warning, Message: fmt.Sprintf("The source no longer has %.200q, which waits to be deleted.", gjson.Get(row.BibJSON, "title").String())})
		}
	})
	if err != nil {
		return err
	}
	return fault.New(fault.Conflict, "%s", guard.Objection(len(unseen), "Nothing was deleted."))
}

// removeUnseen needs no checkpoint: after a crash it finds nothing to do up to where it was.
func (p *storeStep) removeUnseen(ctx context.Context) error {
	for after := int64(0); ; {
		err := p.commit(ctx, func(tx *store.Tx, t *ticket.Ticket) error {
			removed, next, err := p.RemoveUnseen(ctx, tx, after)
			t.Removed += removed
			after = next
			return err
		})
		if err != nil || after == 0 {
			return err
		}
	}
}

func (j *job) undo(ctx context.Context) error {
	load := j.load()
	if err := j.search.Alongside(ctx, func() error {
		return j.takeBack(ctx, load, func(t *ticket.Ticket, count int) { t.Progress += int64(count) })
	}); err != nil {
		return err
	}
	var stayed []string
	if j.ticket.Progress < j.ticket.Total {
		var err error
		if stayed, err = j.records.NotUndone(ctx, load, ticket.MaxProblems); err != nil {
			return err
		}
	}
	return j.commit(ctx, func(tx *store.Tx, t *ticket.Ticket) error {
		for _, name := range stayed {
			t.Warn(0, name+" was not undone, since it has been edited afterwards. Its history can take the change back.")
		}
		t.Finish(ticket.Undone)
		return load.Undo(ctx, tx, nil)
	})
}

// takeBack undoes a load's writes, and has the ticket note each batch.
func (j *job) takeBack(ctx context.Context, load *records.Load, note func(t *ticket.Ticket, count int)) error {
	for {
		writes, err := j.records.PlanUndo(ctx, load)
		if len(writes) == 0 {
			return err
		}
		err = j.commit(ctx, func(tx *store.Tx, t *ticket.Ticket) error {
			note(t, len(writes))
			return load.Undo(ctx, tx, writes)
		})
		if err != nil {
			return err
		}
	}
}

package store

import (
	"context"
	stdsql "database/sql"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/formerrecord"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/ent/ticket"
)

// SetLastTicket names the ticket that can be undone in a collection. With nil, none can.
func (tx *Tx) SetLastTicket(ctx context.Context, collectionID uuid.UUID, ticketID *uuid.UUID) error {
	if ticketID == nil {
		return tx.Collection.UpdateOneID(collectionID).ClearLastTicketID().Exec(ctx)
	}
	return tx.Collection.UpdateOneID(collectionID).SetLastTicketID(*ticketID).Exec(ctx)
}

// CannotBeUndone picks the tickets that are no collection's last.
func CannotBeUndone(s *sql.Selector) { s.Where(sql.NotIn(s.C(ticket.FieldID), lastTickets())) }

func lastTickets() *sql.Selector {
	return sql.Select(collection.FieldLastTicketID).From(sql.Table(collection.Table)).Where(sql.NotNull(collection.FieldLastTicketID))
}

// RunRecords reads up to limit whole records that are still as a run wrote them. formers has, by ID,
// the BibJSON, Sources and TicketID of those that were there before. It stops early rather than fill memory.
func (r *Reader) RunRecords(ctx context.Context, collectionID uuid.UUID, run int64, limit int) (rows []*Record, formers map[int64]*Record, err error) {
	const query = `SELECT ` + recordColumns + `, f.id IS NOT NULL, f.ticket_id, COALESCE(f.bibjson, ''), COALESCE(f.sources, '')
		FROM records r LEFT JOIN former_records f ON f.id = r.id AND f.replaced_in = $1
		WHERE r.collection_id = $2 AND r.position >= $1 AND r.run = $1 ORDER BY r.position LIMIT $3`
	formers, size := map[int64]*Record{}, 0
	err = eachRow(ctx, r.conn, query, func(result *stdsql.Rows) error {
		row, former, hasFormer := &Record{CollectionID: collectionID}, &Record{}, false
		if err := result.Scan(append(row.places(), &hasFormer, &former.TicketID, &former.BibJSON, &former.Sources)...); err != nil {
			return err
		}
		rows = append(rows, row)
		if hasFormer {
			formers[row.ID] = former
		}
		size += row.Size + len(former.BibJSON) + len(former.Sources)
		if size > MaxBatchBytes {
			return errPageFull
		}
		return nil
	}, run, collectionID, limit)
	return rows, formers, unlessPageFull(err)
}

// RecordsNotUndone gives the IDs of the records whose history has a change by a ticket's run,
// and none of the kind that takes it back.
func (r *Reader) RecordsNotUndone(ctx context.Context, collectionID, ticketID uuid.UUID, run int64, undone string) (ids []int64, err error) {
	const query = `SELECT r.id FROM records r JOIN record_revisions v ON v.record_id = r.id
		WHERE r.collection_id = $1 AND r.position >= $2 AND NOT r.deleted AND v.id >= $2 AND v.ticket_id = $3
		GROUP BY r.id HAVING MAX(CASE WHEN v.kind = $4 THEN 1 ELSE 0 END) = 0 ORDER BY r.id`
	err = eachRow(ctx, r.conn, query, func(result *stdsql.Rows) error {
		var id int64
		err := result.Scan(&id)
		ids = append(ids, id)
		return err
	}, collectionID, run, ticketID, undone)
	return ids, err
}

// RecordsAddedBy reads the heads of up to limit records that first came in a ticket's run, and are still as it wrote them.
func (r *Reader) RecordsAddedBy(ctx context.Context, collectionID, ticketID uuid.UUID, run int64, limit int) ([]*Record, error) {
	return readHeads(ctx, r.liveAfter(collectionID, run-1).Where(record.Run(run), record.TicketID(ticketID)).Limit(limit))
}

// ForgetFormerRecords erases, a batch at a time, what was kept for undoing tickets that can no longer be undone.
func (s *Store) ForgetFormerRecords(ctx context.Context) error {
	tickets, err := View(ctx, s, func(r *Reader) (ids []uuid.UUID, err error) {
		err = r.FormerRecord.Query().Unique(true).Select(formerrecord.FieldReplacedBy).Scan(ctx, &ids)
		return ids, err
	})
	for _, ticketID := range tickets {
		for more := true; more && err == nil; {
			more, err = Update(ctx, s, func(tx *Tx) (bool, error) { return tx.forgetBatch(ctx, ticketID) })
		}
	}
	return err
}

func (tx *Tx) forgetBatch(ctx context.Context, ticketID uuid.UUID) (more bool, err error) {
	isLast, err := tx.Collection.Query().Where(collection.LastTicketID(ticketID)).Exist(ctx)
	if isLast || err != nil {
		return false, err
	}
	ids, err := tx.FormerRecord.Query().Where(formerrecord.ReplacedBy(ticketID)).Limit(BatchSize).IDs(ctx)
	if err != nil {
		return false, err
	}
	return len(ids) == BatchSize, tx.deleteFormers(ctx, ids)
}

func (tx *Tx) deleteFormers(ctx context.Context, ids []int64) error {
	return InBatches(ids, func(batch []int64) error {
		_, err := tx.FormerRecord.Delete().Where(formerrecord.IDIn(batch...)).Exec(ctx)
		return err
	})
}

// keepFormerRecords saves what a ticket's run is the first to overwrite, and forgets
// what was kept of a record that is removed for good.
func (tx *Tx) keepFormerRecords(ctx context.Context, writes []RecordWrite) error {
	var keep, prepared []RecordWrite
	var forget []int64
	for _, w := range writes {
		switch {
		case w.Old == nil:
		case w.New.Run == 0 && w.New.Deleted:
			forget = append(forget, w.Old.ID)
		case w.ForUndo != "":
			prepared = append(prepared, w)
		case w.New.TicketID != nil && w.New.Run != 0 && w.New.Run != w.Old.Run && !w.Old.Deleted:
			keep = append(keep, w)
		}
	}
	for len(keep) > 0 {
		count := FitPage(keep[:min(len(keep), BatchSize)], func(w RecordWrite) int { return w.Old.Size })
		if err := tx.copyToFormer(ctx, keep[:count]); err != nil {
			return err
		}
		keep = keep[count:]
	}
	err := UpsertEach(ctx, &tx.Reader, formerrecord.Table, prepared, func(w RecordWrite) Row {
		return formerRow(w.New, w.Old.ID, w.Old.TicketID, w.ForUndo, w.Old.Sources)
	})
	if err != nil {
		return err
	}
	return tx.deleteFormers(ctx, forget)
}

func (tx *Tx) copyToFormer(ctx context.Context, writes []RecordWrite) error {
	ids, replacements := make([]int64, len(writes)), make(map[int64]*Record, len(writes))
	for i, w := range writes {
		ids[i] = w.Old.ID
		replacements[w.Old.ID] = w.New
	}
	rows, err := tx.Record.Query().Where(record.IDIn(ids...)).Select(record.FieldTicketID, record.FieldBibjson, record.FieldSources).All(ctx)
	if err != nil {
		return err
	}
	return UpsertEach(ctx, &tx.Reader, formerrecord.Table, rows, func(row *ent.Record) Row {
		return formerRow(replacements[row.ID], row.ID, row.TicketID, row.Bibjson, row.Sources)
	})
}

func formerRow(replacement *Record, id int64, ticketID *uuid.UUID, document, sources string) Row {
	return Row{
		Key(formerrecord.FieldID, id), Set(formerrecord.FieldTicketID, ticketID),
		Set(formerrecord.FieldReplacedBy, *replacement.TicketID), Set(formerrecord.FieldReplacedIn, replacement.Run),
		Set(formerrecord.FieldSize, len(document)+len(sources)), Set(formerrecord.FieldBibjson, document), Set(formerrecord.FieldSources, sources),
	}
}

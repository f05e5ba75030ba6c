package importer

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/batch"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
)

// commit stores outcomes with their tickets and, unless d is nil, their nodes.
func (r *round) commit(ctx context.Context, outcomes []*outcome, d *diff) error {
	if len(outcomes) == 0 {
		return nil
	}
	err := r.lease.InTx(ctx, func(tx *store.Tx) error {
		if d != nil {
			if err := d.store(ctx, tx); err != nil {
				return err
			}
		}
		if err := cmp.Or(r.tickets.Record(ctx, tx, r.reports(outcomes)), r.writeRows(ctx, tx, outcomes)); err != nil || d == nil {
			return err
		}
		return d.after.save(ctx, tx, d.before)
	})
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, o := range outcomes {
		r.observe(Result{
			Batch: o.Name(), Verdict: o.result, Counts: o.counts, Failure: o.row.Failure, Problems: o.problems, TicketID: o.row.TicketID, Due: r.due,
		})
	}
	return nil
}

// reports completes the outcomes' tickets, now that the counts are known, and points their rows at them.
func (r *round) reports(outcomes []*outcome) (reports []upload.Report) {
	for _, o := range outcomes {
		if o.expandedOnly && o.counts.Added+o.counts.Changed+o.counts.Removed == 0 {
			o.result, o.report = Unchanged, nil
		}
		if o.result == Changed {
			o.row.State, o.row.ChangedAt = batch.StateImported, &o.row.CheckedAt
			if o.counts.Rejected > 0 {
				o.row.State = batch.StateIncomplete
			}
		}
		if o.report == nil {
			continue
		}
		report := *o.report
		report.ID, report.Owner, report.Label = uuid.Must(uuid.NewV7()), r.imp.author(), r.imp.Name+": "+o.Name()
		report.Source, report.Format, report.Counts = o.row.Source, r.imp.Format, o.counts
		for _, p := range o.problems {
			report.Problems = append(report.Problems, upload.Remark{Line: p.Line, Message: p.Message, Rejected: p.Rejected})
		}
		o.row.TicketID, reports = &report.ID, append(reports, report)
	}
	return reports
}

func (r *round) writeRows(ctx context.Context, tx *store.Tx, outcomes []*outcome) error {
	importerID := r.imp.id()
	return store.UpsertEach(ctx, &tx.Reader, batch.Table, outcomes, func(o *outcome) store.Row {
		row := o.row
		return store.Row{
			store.Key(batch.FieldID, row.ID), store.Set(batch.FieldImporterID, importerID), store.Set(batch.FieldChannel, row.Channel),
			store.Set(batch.FieldState, string(row.State)), store.Set(batch.FieldItems, row.Items), store.Set(batch.FieldSource, row.Source),
			store.Set(batch.FieldFailures, row.Failures), store.Set(batch.FieldFailure, row.Failure), store.Set(batch.FieldTicketID, row.TicketID),
			store.Set(batch.FieldHeldDeletions, row.HeldDeletions), store.Set(batch.FieldHeldSize, row.HeldSize),
			store.Set(batch.FieldCheckedAt, row.CheckedAt), store.Set(batch.FieldChangedAt, row.ChangedAt), store.Set(batch.FieldPausedUntil, row.PausedUntil),
			store.Set(batch.FieldConfigHash, row.ConfigHash), store.Set(batch.FieldAddressHash, row.AddressHash),
			store.Set(batch.FieldEtag, row.Etag), store.Set(batch.FieldLastModified, row.LastModified),
			store.Set(batch.FieldRawHash, row.RawHash), store.Set(batch.FieldFilteredHash, row.FilteredHash), store.Set(batch.FieldExpandedUntil, row.ExpandedUntil),
		}
	})
}

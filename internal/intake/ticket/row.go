package ticket

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	ticketrow "github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Get gives a ticket to whoever works it, with its Address and without its Collection. It is nil if there is none.
func Get(ctx context.Context, r *store.Reader, id uuid.UUID) (*Ticket, error) {
	row, err := r.Ticket.Get(ctx, id)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return fromRow(row), nil
}

func fromRow(row *ent.Ticket) *Ticket {
	t := &Ticket{
		ID: row.ID, State: State(row.State),
		CreatedAt: row.CreatedAt, QueuedAt: row.QueuedAt, StartedAt: row.StartedAt, FinishedAt: row.FinishedAt,
		DataHash: row.DataHash, DataExtension: row.DataExtension, DataSize: row.DataSize, DataCutOff: row.DataCutOff,
		FilteredHash: row.FilteredHash, FilteredExtension: row.FilteredExtension, Run: row.Run, MadePublic: row.MadePublic,
		Request: Request{
			OwnerID: row.OwnerID, Owner: row.Owner, CollectionID: row.CollectionID, Label: row.Label,
			Origin: Origin(row.Origin), Source: row.Source, Address: row.Address, Redacted: row.Redacted, Trusted: row.Trusted,
			Format: row.Format, Encoding: row.Encoding, ColumnKeys: row.ColumnKeys,
			Replace: row.Replace, OnlyParse: row.OnlyParse, Public: row.Public,
			Description: row.Description, License: row.License,
		},
		Result: Result{
			Progress: row.Progress, Total: row.Total, Checkpoint: row.Checkpoint, CheckpointRecord: row.CheckpointRecord,
			BibjsonHash: row.BibjsonHash, CutOff: row.CutOff, ReadAs: row.ReadAs,
			Counts: Counts{Added: row.Added, Changed: row.Changed, Unchanged: row.Unchanged, Removed: row.Removed, Rejected: row.Rejected},
			Parsed: row.Parsed, Warnings: row.Warnings, HeldDeletions: row.HeldDeletions, Failure: row.Failure, Feedback: row.Feedback,
		},
	}
	if row.Guard != nil {
		_ = json.Unmarshal(row.Guard, &t.Guard) // toRow wrote it
	}
	return t
}

func toRow(t *Ticket) store.Row {
	columnKeys, _ := json.Marshal(t.ColumnKeys) // plain strings
	guard, _ := json.Marshal(t.Guard)           // plain numbers
	return store.Row{
		store.Key(ticketrow.FieldID, t.ID), store.Set(ticketrow.FieldState, string(t.State)),
		store.Initial(ticketrow.FieldCreatedAt, t.CreatedAt), store.Set(ticketrow.FieldQueuedAt, t.QueuedAt.UTC()),
		store.Set(ticketrow.FieldStartedAt, t.StartedAt), store.Set(ticketrow.FieldFinishedAt, t.FinishedAt),
		store.Set(ticketrow.FieldDataHash, t.DataHash), store.Set(ticketrow.FieldDataExtension, t.DataExtension),
		store.Set(ticketrow.FieldDataSize, t.DataSize), store.Set(ticketrow.FieldDataCutOff, t.DataCutOff),
		store.Set(ticketrow.FieldFilteredHash, t.FilteredHash), store.Set(ticketrow.FieldFilteredExtension, t.FilteredExtension),
		store.Set(ticketrow.FieldRun, t.Run), store.Set(ticketrow.FieldMadePublic, t.MadePublic),

		store.Initial(ticketrow.FieldOwnerID, t.OwnerID), store.Initial(ticketrow.FieldOwner, t.Owner),
		store.Set(ticketrow.FieldCollectionID, t.CollectionID), store.Initial(ticketrow.FieldLabel, t.Label),
		store.Set(ticketrow.FieldOrigin, string(t.Origin)), store.Initial(ticketrow.FieldSource, Storable(t.Source, MaxSourceLength)),
		store.Set(ticketrow.FieldAddress, t.Address), store.Initial(ticketrow.FieldRedacted, t.Redacted), store.Initial(ticketrow.FieldTrusted, t.Trusted),
		store.Set(ticketrow.FieldFormat, t.Format), store.Set(ticketrow.FieldEncoding, t.Encoding),
		store.Set(ticketrow.FieldColumnKeys, columnKeys), store.Set(ticketrow.FieldGuard, guard),
		store.Initial(ticketrow.FieldReplace, t.Replace), store.Set(ticketrow.FieldOnlyParse, t.OnlyParse), store.Initial(ticketrow.FieldPublic, t.Public),
		store.Set(ticketrow.FieldDescription, t.Description), store.Set(ticketrow.FieldLicense, t.License),

		store.Set(ticketrow.FieldProgress, t.Progress), store.Set(ticketrow.FieldTotal, t.Total),
		store.Set(ticketrow.FieldCheckpoint, t.Checkpoint), store.Set(ticketrow.FieldCheckpointRecord, t.CheckpointRecord),
		store.Set(ticketrow.FieldBibjsonHash, t.BibjsonHash), store.Set(ticketrow.FieldCutOff, t.CutOff), store.Set(ticketrow.FieldReadAs, t.ReadAs),
		store.Set(ticketrow.FieldAdded, t.Added), store.Set(ticketrow.FieldChanged, t.Changed), store.Set(ticketrow.FieldUnchanged, t.Unchanged),
		store.Set(ticketrow.FieldRemoved, t.Removed), store.Set(ticketrow.FieldRejected, t.Rejected), store.Set(ticketrow.FieldParsed, t.Parsed),
		store.Set(ticketrow.FieldWarnings, t.Warnings), store.Set(ticketrow.FieldHeldDeletions, t.HeldDeletions),
		store.Set(ticketrow.FieldFailure, t.Failure), store.Set(ticketrow.FieldFeedback, t.Feedback),
	}
}

// write stores tickets whole, so each must be new or have been read in the same transaction.
func write(ctx context.Context, tx *store.Tx, tickets ...*Ticket) error {
	if err := store.UpsertEach(ctx, &tx.Reader, ticketrow.Table, tickets, toRow); err != nil {
		return err
	}
	for _, t := range tickets {
		if err := t.saveProblems(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

package store

import (
	"context"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/auditentry"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// An AuditEntry says who did what to which thing.
type AuditEntry struct {
	CreatedAt           time.Time
	Actor, Role, Action string
	// SubjectID is nil for a thing that has none. Subject is its title or name at the time.
	SubjectID *uuid.UUID
	Subject   string
}

// Audit adds an entry to the audit trail, with the transaction's other entries. It sets the time.
func (tx *Tx) Audit(e AuditEntry) {
	tx.audit = append(tx.audit, tx.AuditEntry.Create().
		SetActor(e.Actor).SetRole(e.Role).SetAction(e.Action).SetNillableSubjectID(e.SubjectID).SetSubject(e.Subject))
}

// An AuditQuery asks for a page of the audit trail. Nil filters keep all.
type AuditQuery struct {
	Actor, Action *string
	SubjectID     *uuid.UUID
	First         int
	After         string
}

// AuditTrail lists entries, latest first. It does not count them.
func (r *Reader) AuditTrail(ctx context.Context, q AuditQuery) (page Page[AuditEntry], err error) {
	if q.First < 0 || q.First > BatchSize {
		return page, fault.New(fault.LimitExceeded, "first is %d; give 0 to %d.", q.First, BatchSize)
	}
	query := r.AuditEntry.Query()
	if q.After != "" {
		last, err := strconv.Atoi(q.After)
		if err != nil {
			return page, BadCursor(q.After)
		}
		query.Where(auditentry.IDLT(last))
	}
	if q.Actor != nil {
		query.Where(auditentry.Actor(*q.Actor))
	}
	if q.Action != nil {
		query.Where(auditentry.Action(*q.Action))
	}
	if q.SubjectID != nil {
		query.Where(auditentry.SubjectID(*q.SubjectID))
	}
	rows, err := query.Order(ent.Desc(auditentry.FieldID)).Limit(q.First + 1).All(ctx)
	var stored Page[*ent.AuditEntry]
	stored.Fill(rows, q.First, func(e *ent.AuditEntry) string { return strconv.Itoa(e.ID) })
	page.Cursor, page.HasMore = stored.Cursor, stored.HasMore
	for _, row := range stored.Items {
		page.Items = append(page.Items, auditEntryOf(row))
	}
	return page, err
}

func auditEntryOf(row *ent.AuditEntry) AuditEntry {
	return AuditEntry{CreatedAt: row.CreatedAt, Actor: row.Actor, Role: row.Role, Action: row.Action, SubjectID: row.SubjectID, Subject: row.Subject}
}

// OldAuditEntries gives the keys of the entries from before a time.
func (r *Reader) OldAuditEntries(ctx context.Context, before time.Time) ([]int, error) {
	return r.AuditEntry.Query().Where(auditentry.CreatedAtLT(before)).IDs(ctx)
}

// RemoveAuditEntries deletes entries by key, and counts them.
func (tx *Tx) RemoveAuditEntries(ctx context.Context, keys []int) (int, error) {
	return tx.AuditEntry.Delete().Where(auditentry.IDIn(keys...)).Exec(ctx)
}

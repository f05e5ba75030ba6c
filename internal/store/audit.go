package store

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/auditentry"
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
func (r *Reader) AuditTrail(ctx context.Context, q AuditQuery) (Page[AuditEntry], error) {
	query := r.AuditEntry.Query()
	if q.Actor != nil {
		query.Where(auditentry.Actor(*q.Actor))
	}
	if q.Action != nil {
		query.Where(auditentry.Action(*q.Action))
	}
	if q.SubjectID != nil {
		query.Where(auditentry.SubjectID(*q.SubjectID))
	}
	page, err := ReadPage(ctx, query, ByIDDescending(func(e *ent.AuditEntry) int { return e.ID }), q.First, q.After)
	return MapPage(page, auditEntryOf), err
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

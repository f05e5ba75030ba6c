package auth

import (
	"context"
	"strconv"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/auditentry"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Audit records that the caller did something, if tx commits. action reads as
// "node.deleted". id is uuid.Nil for what has none, and subject holds no secret.
func Audit(ctx context.Context, tx *store.Tx, action string, id uuid.UUID, subject string) {
	caller := From(ctx)
	entry := tx.AuditEntry.Create().SetActor(caller.Name).SetRole(string(caller.Role)).SetAction(action).SetSubject(subject)
	if id != uuid.Nil {
		entry.SetSubjectID(id)
	}
	tx.Audit(entry)
}

// An AuditQuery asks for a page of the audit trail. Nil filters keep all.
type AuditQuery struct {
	Actor     *string
	SubjectID *uuid.UUID
	First     int
	After     string
}

// AuditTrail lists who changed what, latest first. It does not count the entries.
func (a *Accounts) AuditTrail(ctx context.Context, q AuditQuery) (store.Page[*ent.AuditEntry], error) {
	return view(ctx, a, func(r *store.Reader) (page store.Page[*ent.AuditEntry], err error) {
		if q.First < 0 || q.First > store.BatchSize {
			return page, fault.New(fault.LimitExceeded, "first is %d; give 0 to %d.", q.First, store.BatchSize)
		}
		query := r.AuditEntry.Query()
		if q.After != "" {
			last, err := strconv.Atoi(q.After)
			if err != nil {
				return page, store.BadCursor(q.After)
			}
			query.Where(auditentry.IDLT(last))
		}
		if q.Actor != nil {
			query.Where(auditentry.Actor(*q.Actor))
		}
		if q.SubjectID != nil {
			query.Where(auditentry.SubjectID(*q.SubjectID))
		}
		rows, err := query.Order(ent.Desc(auditentry.FieldID)).Limit(q.First + 1).All(ctx)
		page.Fill(rows, q.First, func(e *ent.AuditEntry) string { return strconv.Itoa(e.ID) })
		return page, err
	})
}

package auth

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/store"
)

// Audit records that the caller did something, if tx commits. action reads as
// "node.deleted". id is uuid.Nil for what has none, and subject holds no secret.
func Audit(ctx context.Context, tx *store.Tx, action string, id uuid.UUID, subject string) {
	caller := From(ctx)
	entry := store.AuditEntry{Actor: caller.Name, Role: string(caller.Role), Action: action, Subject: subject}
	if id != uuid.Nil {
		entry.SubjectID = &id
	}
	tx.Audit(entry)
}

// AuditTrail lists who changed what, latest first. It does not count the entries.
func (a *Accounts) AuditTrail(ctx context.Context, q store.AuditQuery) (page store.Page[store.AuditEntry], err error) {
	if err := Require(ctx, Admin); err != nil {
		return page, err
	}
	return store.View(ctx, a.store, func(r *store.Reader) (store.Page[store.AuditEntry], error) { return r.AuditTrail(ctx, q) })
}

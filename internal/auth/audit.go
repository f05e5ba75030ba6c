package auth

import (
	"context"
	"encoding/csv"
	"io"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Audit records that the caller did something, if tx commits. action reads as
// "node.deleted". id is uuid.Nil for what has none, and subject holds no secret.
func Audit(ctx context.Context, tx *store.Tx, action string, id uuid.UUID, subject string) {
	tx.Audit(entryOf(ctx, action, id, subject, ""))
}

// AuditDetail is Audit that also says what the thing was changed to.
func AuditDetail(ctx context.Context, tx *store.Tx, action string, id uuid.UUID, subject, detail string) {
	tx.Audit(entryOf(ctx, action, id, subject, detail))
}

// AuditAccess records that the caller is about to be given private data, and where the request came from.
func AuditAccess(ctx context.Context, st *store.Store, action string, id uuid.UUID, subject, detail string) error {
	return st.WriteAside(ctx, func(w *store.Reader) error { return auditAccess(ctx, w, action, id, subject, detail) })
}

func auditAccess(ctx context.Context, w *store.Reader, action string, id uuid.UUID, subject, detail string) error {
	return w.AuditAside(ctx, accessEntryOf(ctx, action, id, subject, detail))
}

func accessEntryOf(ctx context.Context, action string, id uuid.UUID, subject, detail string) store.AuditEntry {
	entry := entryOf(ctx, action, id, subject, detail)
	entry.Address = visitorIn(ctx).address
	return entry
}

func entryOf(ctx context.Context, action string, id uuid.UUID, subject, detail string) store.AuditEntry {
	caller := From(ctx)
	entry := store.AuditEntry{Actor: caller.Name, Role: string(caller.Role), Action: action, Subject: subject, Detail: detail}
	if id != uuid.Nil {
		entry.SubjectID = &id
	}
	return entry
}

// AuditTrail lists who did what, latest first. It does not count the entries.
func (a *Accounts) AuditTrail(ctx context.Context, q store.AuditQuery) (page store.Page[store.AuditEntry], err error) {
	if err := Require(ctx, Admin); err != nil {
		return page, err
	}
	return store.View(ctx, a.store, func(r *store.Reader) (store.Page[store.AuditEntry], error) { return r.AuditTrail(ctx, q) })
}

// ExportAuditTrail audits an export, and gives what writes all the entries of its query as CSV.
func (a *Accounts) ExportAuditTrail(ctx context.Context, q store.AuditQuery) (write func(io.Writer) error, _ error) {
	if err := Require(ctx, Admin); err != nil {
		return nil, err
	}
	err := AuditAccess(ctx, a.store, "export.audit_trail", uuid.Nil, "", "")
	return func(w io.Writer) error { return a.writeAuditTrail(ctx, q, w) }, err
}

func (a *Accounts) writeAuditTrail(ctx context.Context, q store.AuditQuery, w io.Writer) error {
	// Without the byte-order mark, Excel would not read it as UTF-8.
	if _, err := io.WriteString(w, "\uFEFFtime,actor,role,action,subject_id,subject,detail,address\n"); err != nil {
		return err
	}
	file := csv.NewWriter(w)
	for e, err := range store.AllPages(func(after string) (store.Page[store.AuditEntry], error) {
		q.First, q.After = store.BatchSize, after
		return a.AuditTrail(ctx, q)
	}) {
		if err != nil {
			return err
		}
		var id string
		if e.SubjectID != nil {
			id = e.SubjectID.String()
		}
		row := []string{e.CreatedAt.UTC().Format(time.RFC3339), table.Inert(e.Actor), e.Role, e.Action, id, table.Inert(e.Subject), table.Inert(e.Detail), e.Address}
		if err := file.Write(row); err != nil {
			return err
		}
	}
	file.Flush()
	return file.Error()
}

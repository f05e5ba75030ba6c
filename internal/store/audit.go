package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/auditentry"
	"github.com/shelfwire/shelfwire/ent/predicate"
)

// UserDeleted is the action by which the trail knows who once had an account.
const UserDeleted = "user.deleted"

// An AuditEntry says who did what to which thing.
type AuditEntry struct {
	CreatedAt           time.Time
	Actor, Role, Action string
	// SubjectID is nil for a thing that has none. Subject is its title or name at the time.
	SubjectID *uuid.UUID
	Subject   string
	// Detail says what it was changed to, and Address where a sign-in or an export came from. Either may be empty.
	Detail, Address string
}

func (e AuditEntry) row() Row {
	return Row{
		Set(auditentry.FieldCreatedAt, cmp.Or(e.CreatedAt, Now())), Set(auditentry.FieldActor, e.Actor), Set(auditentry.FieldRole, e.Role),
		Set(auditentry.FieldAction, e.Action), Set(auditentry.FieldSubjectID, e.SubjectID), Set(auditentry.FieldSubject, e.Subject),
		Set(auditentry.FieldDetail, e.Detail), Set(auditentry.FieldAddress, e.Address),
	}
}

// Audit adds an entry to the audit trail, with the transaction's other entries. A zero time is now.
func (tx *Tx) Audit(e AuditEntry) {
	e.CreatedAt = cmp.Or(e.CreatedAt, Now())
	tx.audit = append(tx.audit, e)
}

// AuditNow is Audit for an entry that the rest of the transaction must come after.
func (tx *Tx) AuditNow(ctx context.Context, e AuditEntry) error {
	tx.Audit(e)
	return tx.writeAudit(ctx)
}

// An AuditWatcher is shown the entries that a transaction adds, before it commits.
type AuditWatcher func(context.Context, *Tx, []AuditEntry) error

// WatchAudit sets the store's watcher. No transaction may be running.
func (s *Store) WatchAudit(watch AuditWatcher) { s.auditWatcher = watch }

func (tx *Tx) writeAudit(ctx context.Context) error {
	entries := tx.audit
	tx.audit = nil
	if err := UpsertEach(ctx, &tx.Reader, auditentry.Table, entries, AuditEntry.row); err != nil || len(entries) == 0 || tx.auditWatcher == nil {
		return err
	}
	return tx.auditWatcher(ctx, tx, entries)
}

// AuditEntriesOf gives all the entries of some actions.
func (r *Reader) AuditEntriesOf(ctx context.Context, actions []string) ([]AuditEntry, error) {
	rows, err := r.AuditEntry.Query().Where(auditentry.ActionIn(actions...)).All(ctx)
	return MapPage(Page[*ent.AuditEntry]{Items: rows}, auditEntryOf).Items, err
}

// AuditAside is Audit within WriteAside.
func (r *Reader) AuditAside(ctx context.Context, e AuditEntry) error {
	return r.Upsert(ctx, auditentry.Table, e.row()...)
}

// An AuditQuery asks for a page of the audit trail. Nil and empty filters keep all.
type AuditQuery struct {
	Actor *string
	// Action is one such as "node.deleted", or a kind of thing such as "node".
	Action    *string
	SubjectID *uuid.UUID
	// From is inclusive, and To exclusive.
	From, To *time.Time
	// Text keeps the entries that hold each of its words, in any letter case.
	Text  string
	First int
	After string
}

var latestEntryFirst = ByIDDescending(func(e *ent.AuditEntry) int { return e.ID })

// AuditTrail lists entries, latest first. It does not count them.
func (r *Reader) AuditTrail(ctx context.Context, q AuditQuery) (Page[AuditEntry], error) {
	query := r.AuditEntry.Query().Where(q.conditions()...)
	words := strings.Fields(Fold(q.Text))
	if len(words) == 0 {
		page, err := ReadPage(ctx, query, latestEntryFirst, q.First, q.After)
		return MapPage(page, auditEntryOf), err
	}
	if err := CheckPageSize("first", q.First); err != nil {
		return Page[AuditEntry]{}, err
	}
	// SQLite knows the letter cases of ASCII alone, so the words are compared here.
	rows := AllPages(func(after string) (Page[*ent.AuditEntry], error) {
		return ReadPage(ctx, query.Clone(), latestEntryFirst, BatchSize, cmp.Or(after, q.After))
	})
	var page Page[AuditEntry]
	for row, err := range rows {
		if err != nil {
			return page, err
		}
		text := Fold(strings.Join([]string{row.Actor, row.Action, row.Subject, row.Detail, row.Address}, " "))
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		if len(page.Items) == q.First {
			page.HasMore = true
			break
		}
		page.Items, page.Cursor = append(page.Items, auditEntryOf(row)), latestEntryFirst.cursor(row)
	}
	return page, nil
}

func (q AuditQuery) conditions() (all []predicate.AuditEntry) {
	if q.Actor != nil {
		all = append(all, auditentry.ActorEqualFold(*q.Actor))
	}
	if q.Action != nil && strings.Contains(*q.Action, ".") {
		all = append(all, auditentry.Action(*q.Action))
	} else if q.Action != nil {
		all = append(all, auditentry.ActionHasPrefix(*q.Action+"."))
	}
	if q.SubjectID != nil {
		all = append(all, auditentry.SubjectID(*q.SubjectID))
	}
	if q.From != nil {
		all = append(all, auditentry.CreatedAtGTE(q.From.UTC()))
	}
	if q.To != nil {
		all = append(all, auditentry.CreatedAtLT(q.To.UTC()))
	}
	return all
}

func auditEntryOf(row *ent.AuditEntry) AuditEntry {
	return AuditEntry{
		CreatedAt: row.CreatedAt, Actor: row.Actor, Role: row.Role, Action: row.Action,
		SubjectID: row.SubjectID, Subject: row.Subject, Detail: row.Detail, Address: row.Address,
	}
}

// EraseFromAuditTrail takes a subject that has no ID out of the entries of a kind.
func (tx *Tx) EraseFromAuditTrail(ctx context.Context, kind, subject string) error {
	return tx.AuditEntry.Update().Where(auditentry.ActionHasPrefix(kind+"."), auditentry.Subject(subject)).SetSubject("").Exec(ctx)
}

// OldAuditEntries gives the keys of the entries from before a time.
func (r *Reader) OldAuditEntries(ctx context.Context, before time.Time) ([]int, error) {
	return r.AuditEntry.Query().Where(auditentry.CreatedAtLT(before)).IDs(ctx)
}

// RemoveAuditEntries deletes entries by key, and counts them.
func (tx *Tx) RemoveAuditEntries(ctx context.Context, keys []int) (int, error) {
	return tx.AuditEntry.Delete().Where(auditentry.IDIn(keys...)).Exec(ctx)
}

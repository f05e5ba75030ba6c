package store

import (
	"context"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/auditentry"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/node"
)

// FormerUser stands for the name of a user who has been made anonymous.
const FormerUser = "Former user"

// A DeletedUser is one whom the audit trail still knows by name.
type DeletedUser struct {
	ID        uuid.UUID
	Name      string
	DeletedAt time.Time
}

// DeletedUsers lists them, the latest first.
func (r *Reader) DeletedUsers(ctx context.Context) ([]*DeletedUser, error) {
	rows, err := r.AuditEntry.Query().Where(auditentry.Action(UserDeleted), auditentry.SubjectNEQ(FormerUser)).Order(auditentry.ByID(sql.OrderDesc())).All(ctx)
	users := make([]*DeletedUser, len(rows))
	for i, row := range rows {
		users[i] = &DeletedUser{ID: *row.SubjectID, Name: row.Subject, DeletedAt: row.CreatedAt}
	}
	return users, err
}

// JoinedAt is when a user was made, or zero if the audit trail does not tell. Such an entry has their first role.
func (r *Reader) JoinedAt(ctx context.Context, userID uuid.UUID) (time.Time, error) {
	row, err := r.AuditEntry.Query().Where(auditentry.SubjectID(userID), auditentry.ActionIn("user.invited", "user.connected"), auditentry.DetailNEQ("")).First(ctx)
	if err != nil {
		return time.Time{}, ent.MaskNotFound(err)
	}
	return row.CreatedAt, nil
}

// A Tenure is the time in which a name was one user's. What was done under it before and after is another's.
type Tenure struct{ From, Until time.Time }

// Anonymize puts FormerUser in a user's place in nodes, revisions, collections and the audit trail,
// and drops the addresses that they came from.
func (tx *Tx) Anonymize(ctx context.Context, u *DeletedUser, held Tenure) error {
	wasTheirs := auditentry.And(auditentry.CreatedAtGTE(held.From.UTC()), auditentry.CreatedAtLT(held.Until.UTC()))
	wroteIt := sql.AndPredicates(sql.FieldEQ(node.FieldAuthor, u.Name),
		sql.FieldGTE(node.FieldChanged, held.From.Unix()), sql.FieldLTE(node.FieldChanged, held.Until.Unix())) // all four name them alike
	for _, update := range []interface{ Exec(context.Context) error }{
		tx.Node.Update().Where(wroteIt).SetAuthor(FormerUser),
		tx.Draft.Update().Where(wroteIt).SetAuthor(FormerUser),
		tx.Revision.Update().Where(wroteIt).SetAuthor(FormerUser),
		tx.RecordRevision.Update().Where(wroteIt).SetAuthor(FormerUser),
		tx.AuditEntry.Update().Where(auditentry.Actor(u.Name), wasTheirs).SetActor(FormerUser).SetAddress(""),
		tx.AuditEntry.Update().Where(auditentry.ActionHasPrefix("collection."), auditentry.Detail(u.Name), wasTheirs).SetDetail(FormerUser),
		tx.AuditEntry.Update().Where(auditentry.SubjectID(u.ID)).SetSubject(FormerUser).SetAddress(""),
	} {
		if err := update.Exec(ctx); err != nil {
			return err
		}
	}
	tx.Touch()
	// Sites show the owner of a collection too, and learn of a change from the feed.
	live, err := tx.collections(ctx, collection.OwnerID(u.ID), collection.Deleted(false), collection.SlugNotNil())
	if err != nil {
		return err
	}
	for _, c := range live {
		c.Owner = FormerUser
		if err := tx.SaveCollection(ctx, c); err != nil {
			return err
		}
	}
	return tx.Collection.Update().Where(collection.OwnerID(u.ID)).SetOwner(FormerUser).Exec(ctx)
}

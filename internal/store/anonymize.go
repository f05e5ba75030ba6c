package store

import (
	"context"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/auditentry"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/draft"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/recordrevision"
	"github.com/shelfwire/shelfwire/ent/revision"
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

// Anonymize puts FormerUser in a user's place in nodes, revisions, collections and the audit trail,
// and drops the addresses that they came from. What was done under the name from a time on is another's.
func (tx *Tx) Anonymize(ctx context.Context, u *DeletedUser, until time.Time) error {
	wasTheirs := auditentry.CreatedAtLT(until.UTC())
	for _, update := range []interface{ Exec(context.Context) error }{
		tx.Node.Update().Where(node.Author(u.Name), node.ChangedLTE(until.Unix())).SetAuthor(FormerUser),
		tx.Draft.Update().Where(draft.Author(u.Name), draft.ChangedLTE(until.Unix())).SetAuthor(FormerUser),
		tx.Revision.Update().Where(revision.Author(u.Name), revision.ChangedLTE(until.Unix())).SetAuthor(FormerUser),
		tx.RecordRevision.Update().Where(recordrevision.Author(u.Name), recordrevision.ChangedLTE(until.Unix())).SetAuthor(FormerUser),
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

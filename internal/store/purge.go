package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"entgo.io/ent/dialect"
	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/auditentry"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/purge"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/ent/revision"
)

// ErasureQueue works off Leftovers. Whoever purges must ask for that in the same transaction.
const ErasureQueue = "erasure"

// Leftovers say where else a purged thing may stand. Their JSON form is the stored format.
type Leftovers struct {
	// Files are those that a node or its revisions named.
	Files []string `json:"files,omitempty"`
	// Authors wrote the node. One that is an importer has kept its sources with its tickets.
	Authors []string `json:"authors,omitempty"`
	// CollectionID is a record's, whose tickets have kept the uploaded files.
	CollectionID *uuid.UUID `json:"collectionId,omitempty"`
}

// A Purge is one whose leftovers have not been erased yet.
type Purge struct {
	SubjectID uuid.UUID
	At        time.Time
	Leftovers
}

// What stands in a purge's row in place of leftovers.
const (
	purgeSettled = ""
	// purgeFlagged marks a site's edited copy of what the hub has purged, until an editor decides on it.
	purgeFlagged = "flagged"
)

// isPurged is content.Node.Purged in SQL.
func isPurged(nodes columns) string {
	return "(" + nodes.C(node.FieldDeleted) + " AND " + nodes.C(node.FieldFoldedTitle) + " = '')"
}

// PurgeNode leaves of a node a tombstone with nothing but its type, its terms and its times.
func (tx *Tx) PurgeNode(ctx context.Context, n *content.Node, author string) error {
	left, err := tx.leftoversOf(ctx, n)
	if err != nil {
		return err
	}
	n.Document = content.Document{PublicationDate: content.At(tx.Clock()), Fields: content.EmptyFields(n.Type())}
	n.Deleted, n.Schedule, n.Author = true, content.Schedule{}, author
	// The original's address spells its title.
	if n.Copy != nil {
		n.Copy.SourceURL = ""
	}
	if n.Received != nil {
		n.Received.SourceURL = ""
	}
	if err := tx.SaveNodes(ctx, []*content.Node{n}); err != nil {
		return err
	}
	if _, err := tx.Revision.Delete().Where(ofNodes(n.ID)).Exec(ctx); err != nil {
		return err
	}
	if _, err := tx.DeleteDraft(ctx, n.ID); err != nil {
		return err
	}
	if err := tx.Node.Update().Where(node.UUID(n.ID)).SetSlug(n.ID.String()).Exec(ctx); err != nil {
		return err
	}
	return tx.notePurge(ctx, n.ID, left)
}

func (tx *Tx) leftoversOf(ctx context.Context, n *content.Node) (Leftovers, error) {
	_, hashes := n.References()
	files, authors := map[string]bool{}, map[string]bool{n.Author: true}
	for _, hash := range hashes {
		files[hash] = true
	}
	for row, err := range AllPages(func(after string) (Page[*ent.Revision], error) {
		const rowsAtOnce = 20 // each is a whole document
		return ReadPage(ctx, tx.Revision.Query().Where(ofNodes(n.ID)), ByIDDescending(func(r *ent.Revision) int { return r.ID }), rowsAtOnce, after)
	}) {
		if err != nil {
			return Leftovers{}, err
		}
		authors[row.Author] = true
		addFilesOf(files, []byte(row.Document))
	}
	if row, err := tx.Draft.Get(ctx, n.ID); err == nil {
		addFilesOf(files, []byte(row.Version))
	} else if !ent.IsNotFound(err) {
		return Leftovers{}, err
	}
	submitted, err := tx.Submission.Get(ctx, n.ID)
	if err == nil {
		addFilesOf(files, []byte(submitted.Document))
	}
	return Leftovers{Files: slices.Sorted(maps.Keys(files)), Authors: slices.Sorted(maps.Keys(authors))}, ent.MaskNotFound(err)
}

// PurgeRecord leaves a record's tombstone anew, without what was kept of it for an undo. old needs no documents.
func (tx *Tx) PurgeRecord(ctx context.Context, old *Record) error {
	if err := tx.SaveRecords(ctx, old.CollectionID, []RecordWrite{Removal(old)}); err != nil {
		return err
	}
	return tx.notePurge(ctx, old.UUID, Leftovers{CollectionID: &old.CollectionID})
}

// notePurge also takes the thing's titles out of the audit trail.
func (tx *Tx) notePurge(ctx context.Context, id uuid.UUID, left Leftovers) error {
	if err := tx.AuditEntry.Update().Where(auditentry.SubjectID(id)).SetSubject("").Exec(ctx); err != nil {
		return err
	}
	earlier, err := tx.pendingPurges(ctx, tx.Purge.Query().Where(purge.SubjectID(id)))
	if err != nil {
		return err
	}
	for _, p := range earlier {
		left.Files, left.Authors = append(left.Files, p.Files...), append(left.Authors, p.Authors...)
	}
	text, _ := json.Marshal(left) // texts cannot fail
	return tx.savePurge(ctx, id, string(text))
}

func (tx *Tx) savePurge(ctx context.Context, id uuid.UUID, leftovers string) error {
	return tx.Upsert(ctx, purge.Table, Key(purge.FieldSubjectID, id), Set(purge.FieldLeftovers, leftovers), Set(purge.FieldCreatedAt, Now()))
}

// FlagPurged notes that the hub has purged the original of a copy which has been edited here.
func (tx *Tx) FlagPurged(ctx context.Context, id uuid.UUID) error {
	return tx.savePurge(ctx, id, purgeFlagged)
}

// Flagged lists what FlagPurged has noted, oldest first.
func (r *Reader) Flagged(ctx context.Context) (ids []uuid.UUID, err error) {
	err = r.Purge.Query().Where(purge.Leftovers(purgeFlagged)).Order(purge.ByID()).Select(purge.FieldSubjectID).Scan(ctx, &ids)
	return ids, err
}

// Unflag notes that a flagged copy is to stay.
func (tx *Tx) Unflag(ctx context.Context, id uuid.UUID) error {
	return tx.Purge.Update().Where(purge.SubjectID(id), purge.Leftovers(purgeFlagged)).SetLeftovers(purgeSettled).Exec(ctx)
}

// PendingPurges lists those whose leftovers are still to be erased.
func (r *Reader) PendingPurges(ctx context.Context) ([]Purge, error) {
	return r.pendingPurges(ctx, r.Purge.Query())
}

func (r *Reader) pendingPurges(ctx context.Context, query *ent.PurgeQuery) ([]Purge, error) {
	rows, err := query.Where(purge.LeftoversNotIn(purgeSettled, purgeFlagged)).Order(purge.ByID()).All(ctx)
	pending := make([]Purge, len(rows))
	for i, row := range rows {
		pending[i] = Purge{SubjectID: row.SubjectID, At: row.CreatedAt}
		err = cmp.Or(err, json.Unmarshal([]byte(row.Leftovers), &pending[i].Leftovers))
	}
	return pending, err
}

// SettlePurge notes that a purge's leftovers are gone, unless the thing has been purged again since.
func (tx *Tx) SettlePurge(ctx context.Context, p Purge) error {
	return tx.Purge.Update().Where(purge.SubjectID(p.SubjectID), purge.CreatedAtLTE(p.At.UTC())).SetLeftovers(purgeSettled).Exec(ctx)
}

// KnownPurges tells which of some things have been purged or flagged here.
func (r *Reader) KnownPurges(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]bool, error) {
	known := map[uuid.UUID]bool{}
	return known, InBatches(ids, func(batch []uuid.UUID) error {
		rows, err := r.Purge.Query().Where(purge.SubjectIDIn(batch...)).Select(purge.FieldSubjectID).All(ctx)
		for _, row := range rows {
			known[row.SubjectID] = true
		}
		return err
	})
}

// PurgedRecords lists those of up to a batch of collections.
func (r *Reader) PurgedRecords(ctx context.Context, collectionIDs []uuid.UUID) (ids []uuid.UUID, err error) {
	isNoted := func(s *sql.Selector) {
		s.Where(sql.In(s.C(record.FieldUUID), sql.Select(purge.FieldSubjectID).From(sql.Table(purge.Table))))
	}
	err = r.Record.Query().Where(isNoted, record.Deleted(true), record.CollectionIDIn(collectionIDs...)).Select(record.FieldUUID).Scan(ctx, &ids)
	return ids, err
}

// KeptCollections lists the copies from the hub that have outlived their subscriptions.
func (r *Reader) KeptCollections(ctx context.Context) ([]uuid.UUID, error) {
	return r.Collection.Query().Where(collection.Copied(true), collection.Followed(false), collection.Deleted(false)).IDs(ctx)
}

// IsRewordedSince reports whether a node no longer says what an author last made it say, or whether that cannot be told.
func (r *Reader) IsRewordedSince(ctx context.Context, id uuid.UUID, author string) (bool, error) {
	current, err := r.Node.Query().Where(node.UUID(id)).Only(ctx)
	if err != nil || current.Author == author {
		return false, err
	}
	last, err := r.Revision.Query().Where(ofNodes(id), revision.Author(author)).Order(ent.Desc(revision.FieldNumber)).First(ctx)
	return err != nil || last.Document != current.Document, ent.MaskNotFound(err)
}

// Scrub rewrites a snapshot, whose pages have stray copies of its rows where no purge would reach them.
func Scrub(ctx context.Context, snapshot Location) error {
	return snapshot.withFormat(ctx, func(f formatting) error { return f.scrub(ctx) })
}

func (f formatting) scrub(ctx context.Context) error {
	_, err := f.db.ExecContext(ctx, "PRAGMA secure_delete = on; VACUUM")
	return err
}

// ErrLogInUse is why EmptyLog may have to be tried again.
var ErrLogInUse = errors.New("a reader or a backup still needs the write-ahead log")

// EmptyLog has SQLite write over the pages that have changed, and drop their earlier versions from its log.
func (s *Store) EmptyLog(ctx context.Context) error {
	if s.dialect != dialect.SQLite {
		return nil
	}
	// Writers wait while it does, so it is not to wait long for a reader.
	db := pool(s.path, "_busy_timeout=1000", 1)
	defer db.Close()
	var busy, frames, written int
	if err := db.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &frames, &written); err != nil || busy == 0 {
		return err
	}
	return ErrLogInUse
}

package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/membership"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/nodefile"
	"github.com/shelfwire/shelfwire/ent/nodelink"
	"github.com/shelfwire/shelfwire/internal/content"
)

// A nodeWrite is a node on its way to its row.
type nodeWrite struct {
	*content.Node
	document, copy, received string
	termIDs                  []uuid.UUID

	// old is nil for a new node.
	old        *ent.Node
	oldTermIDs []uuid.UUID
}

// SaveNodes creates or replaces nodes, whose IDs must differ and whose terms must
// exist. It sets the fields that are the store's to set.
//
// A node that says the same as before keeps its revision, and one in which nothing
// at all can be seen to differ keeps its position too.
func (tx *Tx) SaveNodes(ctx context.Context, nodes []*content.Node) error {
	return InBatches(nodes, func(batch []*content.Node) error {
		writes, err := tx.prepareWrites(ctx, batch)
		if err != nil {
			return err
		}
		var changed []*nodeWrite
		for _, w := range writes {
			if w.revises() || w.reschedules() || w.copy != w.old.Copy || w.received != w.old.Received || string(w.SyncState()) != w.old.SyncState {
				tx.stamp(w)
				changed = append(changed, w)
			} else if w.hubPosition() != w.old.HubPosition {
				if err := tx.Node.Update().Where(node.ID(w.ID)).SetHubPosition(w.hubPosition()).Exec(ctx); err != nil {
					return err
				}
			}
		}
		if len(changed) == 0 {
			return nil
		}
		for _, step := range []func(context.Context, []*nodeWrite) error{
			tx.assignNodeSlugs, tx.writeRevisions, tx.writeNodes, tx.writeMemberships, tx.writeReferences,
		} {
			if err := step(ctx, changed); err != nil {
				return err
			}
		}
		return nil
	})
}

func (tx *Tx) prepareWrites(ctx context.Context, nodes []*content.Node) ([]*nodeWrite, error) {
	writes, ids := make([]*nodeWrite, len(nodes)), make([]uuid.UUID, len(nodes))
	byID := make(map[uuid.UUID]*nodeWrite, len(nodes))
	// A term that has been merged stands for the one that it was merged into.
	terms, err := tx.TermsOf(ctx, nodes)
	if err != nil {
		return nil, err
	}
	for i, n := range nodes {
		w := &nodeWrite{Node: n}
		for _, term := range n.Terms {
			w.termIDs = append(w.termIDs, cmp.Or(terms[term.ID].ID, term.ID))
		}
		w.termIDs = content.SortedIDs(w.termIDs)
		if err := cmp.Or(Encode(&w.document, &n.Document), Encode(&w.copy, n.Copy), Encode(&w.received, n.Received)); err != nil {
			return nil, fmt.Errorf("node %s: %w", n.ID, err)
		}
		writes[i], ids[i], byID[n.ID] = w, n.ID, w
	}

	rows, err := tx.Node.Query().Where(node.IDIn(ids...)).All(ctx)
	if err != nil || len(rows) == 0 {
		return writes, err
	}
	for _, row := range rows {
		w := byID[row.ID]
		w.old = row
		w.Created, w.Changed = time.Unix(row.Created, 0).UTC(), time.Unix(row.Changed, 0).UTC()
		w.Revision, w.Position, w.Slug, w.WasPublished = row.Revision, row.Position, row.Slug, row.WasPublished
	}
	termIDs, err := tx.termIDsOf(ctx, ids)
	for _, w := range writes {
		w.oldTermIDs = content.SortedIDs(termIDs[w.ID])
		if !w.revises() {
			w.Author = w.old.Author
		}
	}
	return writes, err
}

// Encode writes a value to column in the stored form of JSON. nil leaves it empty.
func Encode[T any](column *string, value *T) error {
	if value == nil {
		return nil
	}
	raw, err := json.MarshalWithOption(value, json.DisableHTMLEscape())
	*column = string(raw)
	return err
}

func secondsOf(t *time.Time) *int64 {
	if t == nil {
		return nil
	}
	return new(t.Unix())
}

func (w *nodeWrite) reschedules() bool {
	differ := func(t *time.Time, old *int64) bool {
		return (t == nil) != (old == nil) || (t != nil && t.Unix() != *old)
	}
	return differ(w.Schedule.PublishAt, w.old.PublishAt) || differ(w.Schedule.UnpublishAt, w.old.UnpublishAt)
}

func (w *nodeWrite) rewords() bool { return w.old == nil || w.document != w.old.Document }

func (w *nodeWrite) revises() bool {
	return w.rewords() || w.Status != w.old.Status || w.Deleted != w.old.Deleted || !slices.Equal(w.termIDs, w.oldTermIDs)
}

func (w *nodeWrite) hubPosition() int64 {
	if w.Copy == nil {
		return 0
	}
	return w.Copy.Position
}

func (tx *Tx) stamp(w *nodeWrite) {
	w.Position = tx.nextPosition()
	w.WasPublished = w.WasPublished || w.Public()
	if w.Created.IsZero() {
		w.Created = tx.Clock()
	}
	if w.old == nil {
		// A node that is taken over from elsewhere may bring an earlier time.
		if w.Revision = 1; w.Changed.IsZero() || w.Changed.After(tx.Clock()) {
			w.Changed = tx.Clock()
		}
	} else if w.revises() {
		// BNF sites skip a version whose time they have seen, so each edit gets a new one.
		w.Revision, w.Changed = w.old.Revision+1, time.Unix(max(tx.feed.Clock, w.old.Changed+1), 0).UTC()
	}
}

// assignNodeSlugs lets the address follow the title until the node is first published.
func (tx *Tx) assignNodeSlugs(ctx context.Context, writes []*nodeWrite) error {
	var requests []slugRequest
	for _, w := range writes {
		if w.old == nil || (!w.old.WasPublished && w.rewords()) {
			requests = append(requests, slugRequest{id: w.ID, base: content.Slug(w.Title, "untitled"), slug: &w.Slug})
		}
	}
	return assignSlugs(requests, func(slugs []string) ([]string, error) {
		return tx.Node.Query().Where(node.SlugIn(slugs...)).Select(node.FieldSlug).Strings(ctx)
	})
}

func (tx *Tx) writeRevisions(ctx context.Context, writes []*nodeWrite) error {
	var rows []*ent.RevisionCreate
	for _, w := range writes {
		if old := w.old; old != nil && w.revises() {
			rows = append(rows, tx.Revision.Create().SetNodeID(w.ID).SetNumber(old.Revision).SetStatus(old.Status && !old.Deleted).
				SetChanged(old.Changed).SetAuthor(old.Author).SetTermIds(w.oldTermIDs).SetDocument(old.Document))
		}
	}
	return tx.Revision.CreateBulk(rows...).Exec(ctx)
}

func (tx *Tx) writeNodes(ctx context.Context, writes []*nodeWrite) error {
	return tx.Node.MapCreateBulk(writes, func(row *ent.NodeCreate, i int) {
		w := writes[i]
		row.SetID(w.ID).SetPosition(w.Position).SetWasPublished(w.WasPublished).SetStatus(w.Status).SetDeleted(w.Deleted).
			SetType(w.Type()).SetFoldedTitle(Fold(w.Title)).SetSlug(w.Slug).SetRevision(w.Revision).
			SetCreated(w.Created.Unix()).SetChanged(w.Changed.Unix()).SetPublicationDate(w.PublicationDate.Timestamp).
			SetOrigin(w.Origin).SetAuthor(w.Author).
			SetSyncState(string(w.SyncState())).SetHubPosition(w.hubPosition()).SetCopy(w.copy).SetReceived(w.received).
			SetNillablePublishAt(secondsOf(w.Schedule.PublishAt)).SetNillableUnpublishAt(secondsOf(w.Schedule.UnpublishAt)).
			SetFitsBnf(w.BNFObstacles() == nil).
			SetIncomplete(len(w.MissingTypes()) > 0).SetSize(len(w.document)).SetDocument(w.document)
		if event := w.Fields.Event; event != nil {
			row.SetEventStart(event.Start.Timestamp).SetEventEnd(event.Ends().Timestamp)
		}
	}).OnConflictColumns(node.FieldID).UpdateNewValues().
		// Named, or a column that no node of the batch sets would keep its old value.
		Update(func(u *ent.NodeUpsert) { u.UpdateEventStart().UpdateEventEnd().UpdatePublishAt().UpdateUnpublishAt() }).Exec(ctx)
}

func (tx *Tx) writeMemberships(ctx context.Context, writes []*nodeWrite) error {
	var rows []*ent.MembershipCreate
	for _, w := range writes {
		for _, termID := range content.SortedIDs(slices.Concat(w.termIDs, w.oldTermIDs)) {
			rows = append(rows, tx.Membership.Create().SetNodeID(w.ID).SetTermID(termID).
				SetDeparted(!slices.Contains(w.termIDs, termID)).SetPosition(w.Position).SetWasPublished(w.WasPublished).
				SetStatus(w.Status).SetDeleted(w.Deleted).SetPublicationDate(w.PublicationDate.Timestamp))
		}
	}
	return InBatches(rows, func(batch []*ent.MembershipCreate) error {
		return tx.Membership.CreateBulk(batch...).
			OnConflictColumns(membership.FieldNodeID, membership.FieldTermID).UpdateNewValues().Exec(ctx)
	})
}

func (tx *Tx) writeReferences(ctx context.Context, writes []*nodeWrite) error {
	var reworded []uuid.UUID
	var links []*ent.NodeLinkCreate
	var files []*ent.NodeFileCreate
	for _, w := range writes {
		if !w.rewords() {
			continue
		}
		if w.old != nil {
			reworded = append(reworded, w.ID)
		}
		targets, hashes := w.References()
		listed := w.Listed()
		for _, target := range targets {
			links = append(links, tx.NodeLink.Create().SetNodeID(w.ID).SetTargetID(target).SetListed(slices.Contains(listed, target)))
		}
		for _, hash := range hashes {
			files = append(files, tx.NodeFile.Create().SetNodeID(w.ID).SetHash(hash))
		}
	}
	if len(reworded) > 0 {
		_, linkErr := tx.NodeLink.Delete().Where(nodelink.NodeIDIn(reworded...)).Exec(ctx)
		_, fileErr := tx.NodeFile.Delete().Where(nodefile.NodeIDIn(reworded...)).Exec(ctx)
		if err := cmp.Or(linkErr, fileErr); err != nil {
			return err
		}
	}
	return cmp.Or(
		InBatches(links, func(batch []*ent.NodeLinkCreate) error { return tx.NodeLink.CreateBulk(batch...).Exec(ctx) }),
		InBatches(files, func(batch []*ent.NodeFileCreate) error { return tx.NodeFile.CreateBulk(batch...).Exec(ctx) }),
	)
}

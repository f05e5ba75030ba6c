package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/membership"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/nodefile"
	"github.com/shelfwire/shelfwire/ent/nodelink"
)

// A nodeWrite is a node on its way to its row.
type nodeWrite struct {
	*content.Node
	document, copy, received string
	termIDs                  []uuid.UUID

	// key is that of the node's row.
	key int64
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
				if err := tx.Node.Update().Where(node.ID(w.key)).SetHubPosition(w.hubPosition()).Exec(ctx); err != nil {
					return err
				}
			}
		}
		if len(changed) == 0 {
			return nil
		}
		for _, step := range []func(context.Context, []*nodeWrite) error{
			tx.assignNodeSlugs, tx.writeRevisions, tx.writeNodes, tx.writeMemberships, tx.writeReferences, tx.writeEventKeys, tx.bindDeliveries,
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

	rows, err := tx.Node.Query().Where(node.UUIDIn(ids...)).All(ctx)
	if err != nil || len(rows) == 0 {
		return writes, err
	}
	keys := make([]int64, len(rows))
	for i, row := range rows {
		w := byID[row.UUID]
		w.old, w.key, keys[i] = row, row.ID, row.ID
		w.Created, w.Changed = time.Unix(row.Created, 0).UTC(), time.Unix(row.Changed, 0).UTC()
		w.Revision, w.Position, w.Slug, w.WasPublished = row.Revision, row.Position, row.Slug, row.WasPublished
	}
	termIDs, err := tx.termIDsOf(ctx, keys)
	for _, w := range writes {
		w.oldTermIDs = content.SortedIDs(termIDs[w.key])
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
	return !w.Schedule.Equal(content.Schedule{PublishAt: timeOf(w.old.PublishAt), UnpublishAt: timeOf(w.old.UnpublishAt)})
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
		w.key, w.Revision = w.Position, 1
		// A node that is taken over from elsewhere may bring an earlier time.
		if w.Changed.IsZero() || w.Changed.After(tx.Clock()) {
			w.Changed = tx.Clock()
		}
	} else if w.revises() {
		// BNF sites skip a version whose time they have seen, so each edit gets a new one.
		w.Revision, w.Changed = w.old.Revision+1, time.Unix(max(tx.feed.clock, w.old.Changed+1), 0).UTC()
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
			rows = append(rows, tx.Revision.Create().SetNodeID(w.key).SetNumber(old.Revision).SetStatus(old.Status && !old.Deleted).
				SetChanged(old.Changed).SetAuthor(old.Author).SetTermIds(w.oldTermIDs).SetDocument(old.Document).SetDeleted(old.Deleted))
		}
	}
	return tx.Revision.CreateBulk(rows...).Exec(ctx)
}

func (tx *Tx) writeNodes(ctx context.Context, writes []*nodeWrite) error {
	return UpsertEach(ctx, &tx.Reader, node.Table, writes, func(w *nodeWrite) Row {
		var eventStart, eventEnd *int64
		if event := w.Fields.Event; event != nil {
			eventStart, eventEnd = &event.Start.Timestamp, new(event.Over().Unix())
		}
		return Row{
			Key(node.FieldID, w.key), Initial(node.FieldUUID, w.ID), Set(node.FieldPosition, w.Position),
			Set(node.FieldWasPublished, w.WasPublished), Set(node.FieldStatus, w.Status), Set(node.FieldDeleted, w.Deleted),
			Set(node.FieldType, w.Type()), Set(node.FieldFoldedTitle, Fold(w.Title)), Set(node.FieldSlug, w.Slug),
			Set(node.FieldRevision, w.Revision), Set(node.FieldOrigin, w.Origin), Set(node.FieldAuthor, w.Author),
			Set(node.FieldCreated, w.Created.Unix()), Set(node.FieldChanged, w.Changed.Unix()),
			Set(node.FieldPublicationDate, w.PublicationDate.Timestamp), Set(node.FieldEventStart, eventStart), Set(node.FieldEventEnd, eventEnd),
			Set(node.FieldPublishAt, secondsOf(w.Schedule.PublishAt)), Set(node.FieldUnpublishAt, secondsOf(w.Schedule.UnpublishAt)),
			Set(node.FieldSyncState, string(w.SyncState())), Set(node.FieldHubPosition, w.hubPosition()),
			Set(node.FieldCopy, w.copy), Set(node.FieldReceived, w.received),
			Set(node.FieldFitsBnf, w.BNFObstacles() == nil), Set(node.FieldIncomplete, len(w.MissingTypes()) > 0),
			Set(node.FieldSize, len(w.document)), Set(node.FieldDocument, w.document),
		}
	})
}

func (tx *Tx) writeMemberships(ctx context.Context, writes []*nodeWrite) error {
	var rows []Row
	for _, w := range writes {
		for _, termID := range content.SortedIDs(slices.Concat(w.termIDs, w.oldTermIDs)) {
			rows = append(rows, Row{
				Key(membership.FieldNodeID, w.key), Key(membership.FieldTermID, termID), Initial(membership.FieldNodeUUID, w.ID),
				Set(membership.FieldDeparted, !slices.Contains(w.termIDs, termID)), Set(membership.FieldPosition, w.Position),
				Set(membership.FieldWasPublished, w.WasPublished), Set(membership.FieldStatus, w.Status), Set(membership.FieldDeleted, w.Deleted),
				Set(membership.FieldPublicationDate, w.PublicationDate.Timestamp),
			})
		}
	}
	return tx.upsertRows(ctx, membership.Table, rows)
}

func (tx *Tx) writeReferences(ctx context.Context, writes []*nodeWrite) error {
	var reworded []int64
	var links, files []Row
	for _, w := range writes {
		if !w.rewords() {
			continue
		}
		if w.old != nil {
			reworded = append(reworded, w.key)
		}
		targets, hashes := w.References()
		listed := w.Listed()
		for _, target := range targets {
			links = append(links, Row{Set(nodelink.FieldNodeID, w.key), Set(nodelink.FieldTargetID, target), Set(nodelink.FieldListed, slices.Contains(listed, target))})
		}
		for _, hash := range hashes {
			files = append(files, Row{Set(nodefile.FieldNodeID, w.key), Set(nodefile.FieldHash, hash)})
		}
	}
	if len(reworded) > 0 {
		if _, err := tx.NodeLink.Delete().Where(nodelink.NodeIDIn(reworded...)).Exec(ctx); err != nil {
			return err
		}
		if _, err := tx.NodeFile.Delete().Where(nodefile.NodeIDIn(reworded...)).Exec(ctx); err != nil {
			return err
		}
	}
	if err := tx.upsertRows(ctx, nodelink.Table, links); err != nil {
		return err
	}
	return tx.upsertRows(ctx, nodefile.Table, files)
}

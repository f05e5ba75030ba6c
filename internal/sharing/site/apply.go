package site

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A batchWriter is one batch on its way into the store. Everything that it decides
// by is read in its own transaction, so no other path can get round a claim, a
// deletion or a newer version.
type batchWriter struct {
	*batch
	held       map[uuid.UUID]*content.Node
	requesters *requesters
	backlog    *backlogChanges

	saves []*content.Node
	// taken are the versions whose content went into a copy.
	taken []*version
	// arrived holds the nodes that began to be followed.
	arrived map[uuid.UUID]bool
	// targets are the nodes that those copies point at and may bring along.
	targets []uuid.UUID
	// purged are the copies whose originals the hub has erased.
	purged []*content.Node
}

// apply stores a batch, and returns the nodes that its copies point at and that
// are not here. They are in the backlog.
func (s *Service) apply(ctx context.Context, tx *store.Tx, b *batch) (linked []uuid.UUID, err error) {
	row, err := b.hub.noteSeen(ctx, tx, b.asOf)
	if err != nil {
		return nil, err
	}
	if len(b.versions) == 0 {
		_, err := saveHubTerms(ctx, tx, b.renamed, nil)
		return nil, err
	}

	a := &batchWriter{batch: b, arrived: map[uuid.UUID]bool{}}
	if a.held, err = tx.NodesByID(ctx, b.ids()); err != nil {
		return nil, err
	}
	if a.requesters, err = loadRequesters(ctx, tx, b, a.held); err != nil {
		return nil, err
	}
	if a.backlog, err = s.loadBacklog(ctx, tx, b.ids()); err != nil {
		return nil, err
	}
	for _, v := range b.versions {
		a.decide(v)
	}
	if linked, err = a.write(ctx, tx, row); err != nil {
		return nil, err
	}
	for _, n := range a.purged {
		if err := s.purgeCopy(ctx, tx, b.hub, n); err != nil {
			return nil, err
		}
	}
	if due, err := a.backlog.write(ctx, tx); err != nil || !due || b.byResync {
		return linked, err
	}
	return linked, s.queues.Request(ctx, tx, row.ResyncID)
}

func (a *batchWriter) decide(v *version) {
	n := a.held[v.id]
	published := v.state == content.HubPublished
	settings, wanted := a.requesters.settingsFor(v)
	switch {
	case n != nil && n.Copy == nil:
		// The origin never takes its own node back, and nobody else may replace it.
		if v.node != nil && v.node.Origin != n.Origin {
			v.setAside(true, "A node that was written on this site has the same id.")
			a.backlog.setAside(v, a.asOf.Position)
			return
		}
		a.backlog.settle(v.id, a.asOf.Position)
	case n == nil && (!published || !wanted):
		a.requesters.forget(v.id)
		a.backlog.settle(v.id, a.asOf.Position)
	case n != nil && v.position < n.Copy.Position:
		a.ignoreOlder(v, n, wanted && followsAgain(n, settings))
	case published && (n == nil || (wanted && followsAgain(n, settings))):
		if a.hasContent(v) {
			a.updateCopy(v, a.startCopy(v, n, settings))
		}
	case published && a.byHand.overwrites(v.id) && !n.Deleted:
		if a.hasContent(v) {
			restoreGivenTerms(n)
			a.updateCopy(v, n)
		}
	case published && n.Copy.Following && !n.Deleted:
		if a.hasContent(v) {
			n.Copy.Depth = min(n.Copy.Depth, settings.depth)
			n.Copy.ByHand = n.Copy.ByHand || settings.byHand
			a.updateCopy(v, n)
		}
	case v.state == content.HubPurged && !n.Purged() && (n.Copy.HubState != content.HubPurged || n.Copy.Following):
		a.noteHubState(v, n)
		a.purged = append(a.purged, n)
	default:
		a.noteHubState(v, n)
	}
}

// followsAgain reports whether a request starts a copy following again: a hand import undoes
// a deletion, and so does a subscription if it was the end of one that caused it.
func followsAgain(n *content.Node, w copySettings) bool {
	return (n.Copy.Released && w.depth == 0) || (n.Deleted && w.byHand)
}

// hasContent reports whether v can be taken now. If not, the backlog will see to it.
func (a *batchWriter) hasContent(v *version) bool {
	switch {
	case v.problem != nil:
		a.backlog.setAside(v, a.asOf.Position)
	case v.node == nil:
		a.backlog.add(v.id, v.position)
	}
	return v.node != nil
}

// ignoreOlder keeps the newer copy. A subscription that is new to it still adds its terms.
func (a *batchWriter) ignoreOlder(v *version, n *content.Node, followAgain bool) {
	switch {
	case a.asOf.Position >= n.Copy.Position:
		v.setAside(false, "%v", errNonsense)
		a.backlog.setAside(v, a.asOf.Position)
	case followAgain:
		a.backlog.add(v.id, n.Copy.Position)
	case n.Copy.Following && !n.Deleted:
		mergeTerms(n, a.requesters.localTerms(n.ID))
		a.saves = append(a.saves, n)
	}
}

// startCopy starts a copy, or starts one over.
func (a *batchWriter) startCopy(v *version, n *content.Node, w copySettings) *content.Node {
	if n == nil || n.Deleted {
		n = &content.Node{ID: v.id, Created: v.node.Created, Copy: &content.Copy{Publish: w.publish}}
	}
	if n.Copy.TakenDown && !w.byHand {
		n.Copy.Publish = w.publish
	}
	n.Copy.Following, n.Copy.Released, n.Copy.TakenDown = w.following, false, false
	n.Copy.ByHand, n.Copy.Depth = w.byHand, w.depth
	a.arrived[v.id] = true
	return n
}

// updateCopy makes a copy say what the hub's version says.
func (a *batchWriter) updateCopy(v *version, n *content.Node) {
	c := n.Copy
	n.Document, n.Origin, n.Author = v.node.Document, v.node.Origin, a.sourceName
	c.SourceName, c.SourceURL, c.SourceChanged = a.sourceName, v.node.Copy.SourceURL, v.node.Copy.SourceChanged
	c.Position, c.HubState, c.HubTerms = v.position, v.state, content.SortedIDs(v.node.TermIDs())
	c.Outdated = false
	n.SetStatus(c.Publish)
	mergeTerms(n, a.requesters.localTerms(n.ID))
	a.saves, a.taken = append(a.saves, n), append(a.taken, v)
	if bringsLinks(n) {
		a.targets = append(a.targets, v.targets...)
	}
	a.backlog.settle(v.id, a.asOf.Position)
}

// noteHubState notes what has become of the original, which needs none of its content. That
// withdraws a following copy, and leaves any other as it is.
func (a *batchWriter) noteHubState(v *version, n *content.Node) {
	switch c := n.Copy; {
	case c.Following || v.state != content.HubPublished:
		c.Outdated = false
	case v.node != nil:
		c.Outdated = !v.node.Copy.SourceChanged.Equal(c.SourceChanged)
	case v.position > c.Position:
		c.Outdated = true
	}
	n.Copy.Position, n.Copy.HubState = v.position, v.state
	if n.Copy.Following && v.state.Withdrawn() {
		n.Status, n.Author = false, a.hub.Name
	}
	a.saves = append(a.saves, n)
	a.backlog.settle(v.id, a.asOf.Position)
}

func (a *batchWriter) write(ctx context.Context, tx *store.Tx, row *ent.Pairing) (linked []uuid.UUID, err error) {
	var needed []content.Term
	for _, v := range a.taken {
		needed = append(needed, v.node.Terms...)
	}
	created, err := saveHubTerms(ctx, tx, a.renamed, needed)
	if err != nil {
		return nil, err
	}
	if err := tx.SaveNodes(ctx, a.saves); err != nil {
		return nil, err
	}
	if err := a.requesters.write(ctx, tx, a.taken); err != nil {
		return nil, err
	}

	// node_resync ignored what it passed while the node, or its term, was not here.
	if passed := row.Edges.Resync.Position; passed > a.asOf.Position {
		for _, v := range a.taken {
			if a.arrived[v.id] || slices.ContainsFunc(v.node.Terms, func(t content.Term) bool { return created[t.ID] }) {
				a.backlog.add(v.id, passed)
			}
		}
	}
	linked = content.SortedIDs(a.targets)
	here, err := tx.Outlines(ctx, linked)
	if err != nil {
		return nil, err
	}
	linked = slices.DeleteFunc(linked, func(id uuid.UUID) bool { return here[id] != nil })
	return linked, a.backlog.addLinked(ctx, tx, linked, a.byHand != nil)
}

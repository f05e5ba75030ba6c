package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A diff is what some new versions of a channel's batches do to its nodes. They are
// worked out together, so an event that moves from one to another is never withdrawn.
type diff struct {
	imp           *Importer
	server, term  uuid.UUID
	before, after nodesByBatch
	edits         []edit
}

// An edit is what is to happen to one node.
type edit struct {
	listedNode
	// document is set if the source says something new of the node.
	document *content.Document
	// wasListed says that a batch listed the node before, and withdraw that none does now.
	wasListed, withdraw bool
	// counts are those of the batch that caused the edit, or nil.
	counts *ticket.Counts
	// problems are that batch's, and nil without a document.
	problems *[]listing.Problem
}

func (imp *Importer) diff(server, term uuid.UUID, before nodesByBatch, outcomes []*outcome, now time.Time) *diff {
	d := &diff{imp: imp, server: server, term: term, before: before, after: before.clone()}
	for _, o := range outcomes {
		d.after.replace(o.row.ID, o.prepared, o.problems)
	}
	d.after.closeEnds()
	was, is := before.byNode(), d.after.byNode()

	edited := map[uuid.UUID]bool{}
	add := func(e edit) {
		edited[e.ID] = true
		d.edits = append(d.edits, e)
	}
	for _, o := range outcomes {
		for i := range o.prepared {
			e := &o.prepared[i]
			switch old, wasListed := was[e.ID]; {
			case is[e.ID].Hash != e.Hash:
				o.problems = append(o.problems, listing.Problem{Line: e.item.Line, Message: imp.secrets.Hide(
					fmt.Sprintf("%.60q has the key of an item in a later batch, which takes its place", e.item.Title))})
			case edited[e.ID] || wasListed && old.Hash == e.Hash:
				o.counts.Unchanged++
			default:
				add(edit{listedNode: is[e.ID], document: &e.document, wasListed: wasListed, counts: &o.counts, problems: &o.problems})
			}
		}
		for _, node := range before[o.row.ID] {
			// A file that is not tied to a period drops events that have taken place, which does not withdraw them.
			tookPlace := imp.undated && node.WasUpcoming && node.End <= now.Unix()
			if _, isListed := is[node.ID]; !isListed && !edited[node.ID] && node.Event && !node.Superseded && !tookPlace {
				add(edit{listedNode: node, withdraw: true, counts: &o.counts})
			}
		}
	}
	for id, node := range is {
		if node.UntilNext && !edited[id] && node.End != was[id].End {
			add(edit{listedNode: node, wasListed: true})
		}
	}
	return d
}

func (d *diff) store(ctx context.Context, tx *store.Tx) error {
	// Statements for a few rows are small, and are used again. Those for hundreds fill SQLite's cache with megabytes each.
	const rowsAtOnce = 64
	for edits := range slices.Chunk(d.edits, rowsAtOnce) {
		if err := d.storeEdits(ctx, tx, edits); err != nil {
			return err
		}
	}
	return nil
}

func (d *diff) storeEdits(ctx context.Context, tx *store.Tx, edits []edit) error {
	ids := make([]uuid.UUID, len(edits))
	for i, e := range edits {
		ids[i] = e.ID
	}
	stored, err := tx.NodesByID(ctx, ids)
	if err != nil {
		return err
	}
	var nodes []*content.Node
	var tallies []func()
	for _, e := range edits {
		if isStored, err := d.storeEdited(ctx, tx, e, stored[e.ID]); err != nil {
			return err
		} else if isStored {
			continue
		}
		counts := cmp.Or(e.counts, &ticket.Counts{})
		n, count := d.apply(e, stored[e.ID], tx.Clock(), counts)
		if n == nil {
			continue
		}
		n.Author = d.imp.author()
		nodes = append(nodes, n)
		// An article that comes back into a feed may say what it did before, which only the store can tell.
		before := n.Revision
		tallies = append(tallies, func() {
			if n.Revision == before {
				count = &counts.Unchanged
			}
			*count++
		})
	}
	err = tx.SaveNodes(ctx, nodes)
	for _, tally := range tallies {
		tally()
	}
	return err
}

// apply gives the node as it is to be saved, or nil, and which of counts it belongs to. What
// editors have done stands: the terms that they added, and that they unpublished or deleted it.
func (d *diff) apply(e edit, n *content.Node, now time.Time, counts *ticket.Counts) (_ *content.Node, count *int) {
	switch ours := n != nil && n.Author == d.imp.author(); {
	case n == nil && e.document == nil, e.withdraw && !n.Public():
		return nil, nil
	case e.withdraw:
		n.Status = false
		return n, &counts.Removed
	case n == nil:
		n = &content.Node{ID: e.ID, Origin: d.server, Status: true, Terms: []content.Term{{ID: d.term}}}
		n.PublicationDate = content.At(now)
		count = &counts.Added
	case ours && !e.wasListed && !n.Public():
		n.Status, n.Deleted = true, false
		count = &counts.Added
	case n.Deleted:
		counts.Unchanged++
		return nil, nil
	default:
		count = &counts.Changed
	}
	if e.document != nil {
		published := cmp.Or(e.document.PublicationDate, n.PublicationDate)
		n.Document = *e.document
		n.PublicationDate = published
	}
	if event := n.Fields.Event; event != nil && e.UntilNext {
		event.End = nil
		if e.End > event.Start.Timestamp {
			event.End = &content.DateTime{Timestamp: e.End, Timezone: event.Start.Timezone}
		}
	}
	return n, count
}

// expired lists up to a transaction's worth of a term's events that ended before cutoff
// and that the importer wrote last. after continues the search, and is empty at its end.
func (imp *Importer) expired(ctx context.Context, r *store.Reader, term uuid.UUID, cutoff time.Time, after string) (_ []*content.Node, next string, err error) {
	page, err := r.ListNodes(ctx, store.NodeFilter{TermID: &term, EventTo: &cutoff}, store.Newest, after, store.BatchSize)
	if page.HasMore {
		next = page.Cursor
	}
	return slices.DeleteFunc(page.Items, func(n *content.Node) bool {
		return n.Author != imp.author() || n.Fields.Event.Ends().Timestamp >= cutoff.Unix()
	}), next, err
}

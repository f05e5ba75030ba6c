package editorial

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	mergeQueue  = "term_merge"
	mergeAction = "term.merged"
)

// MergeTerms gives one term's nodes another term instead, and returns when all have it. If it is cut
// short, a worker finishes it. The first term's ID and address then stand for the second, so links
// and sites' subscriptions keep working.
func (s *Service) MergeTerms(ctx context.Context, from, into uuid.UUID) (*content.Term, error) {
	target, err := edit(ctx, s, func(tx *store.Tx) (*content.Term, error) {
		terms, err := tx.TermsByID(ctx, []uuid.UUID{from, into})
		source, target := terms[from], terms[into]
		switch {
		case err != nil:
			return nil, err
		case source.ID == uuid.Nil || target.ID == uuid.Nil:
			return nil, fault.New(fault.NotFound, "There is no such term.")
		case target.ID == from:
			return nil, fault.New(fault.BadInput, "A term cannot be merged into itself.")
		case source.ID != from && source.ID != target.ID:
			return nil, fault.New(fault.Conflict, "That term has already been merged into %q.", source.Name)
		}
		auth.Audit(ctx, tx, mergeAction, from, source.Name+" → "+target.Name)
		if err := tx.MergeTerm(ctx, from, target.ID); err != nil {
			return nil, err
		}
		return &target, s.queues.Add(ctx, tx, mergeQueue, queue.FixedID(mergeQueue), 0)
	})
	if err != nil {
		return nil, err
	}
	return target, s.queues.WorkNow(ctx, queue.FixedID(mergeQueue))
}

// ResumeMerges has a worker finish any merge that has no job, as in data from before there was one.
func (s *Service) ResumeMerges(ctx context.Context) error {
	from, err := store.View(ctx, s.store, func(r *store.Reader) (uuid.UUID, error) { return r.UnfinishedMerge(ctx) })
	if from == uuid.Nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error { return s.queues.Add(ctx, tx, mergeQueue, queue.FixedID(mergeQueue), 0) })
}

// moveMergedNodes saves one batch of the nodes that still name a merged term.
func (s *Service) moveMergedNodes(ctx context.Context, lease *queue.Lease) error {
	return lease.InTx(ctx, func(tx *store.Tx) error {
		from, err := tx.UnfinishedMerge(ctx)
		if from == uuid.Nil {
			return err
		}
		author, err := mergedBy(ctx, tx, from)
		if err != nil {
			return err
		}
		ids, err := tx.NodesWithTerm(ctx, from, store.BatchSize)
		if err != nil {
			return err
		}
		nodes, err := tx.NodesInOrder(ctx, ids)
		if err != nil {
			return err
		}
		for _, n := range nodes {
			n.Author = author
		}
		lease.Again(store.Now())
		return tx.SaveNodes(ctx, nodes)
	})
}

// mergedBy gives the name of whoever merged a term, for as long as the audit trail has it.
func mergedBy(ctx context.Context, tx *store.Tx, term uuid.UUID) (string, error) {
	latest, err := tx.AuditTrail(ctx, store.AuditQuery{SubjectID: &term, Action: new(mergeAction), First: 1})
	if len(latest.Items) == 0 {
		return "merge", err
	}
	return latest.Items[0].Actor, nil
}

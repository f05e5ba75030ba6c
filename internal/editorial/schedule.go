package editorial

import (
	"cmp"
	"context"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	scheduleQueue  = "node_schedule"
	scheduleAuthor = "schedule"
)

// watchSchedules has keepSchedules run at the earliest time that one of the nodes names.
func (s *Service) watchSchedules(ctx context.Context, tx *store.Tx, nodes []*content.Node) error {
	var earliest *time.Time
	for _, n := range nodes {
		if at := cmp.Or(n.Schedule.PublishAt, n.Schedule.UnpublishAt); at != nil && (earliest == nil || at.Before(*earliest)) {
			earliest = at
		}
	}
	if earliest == nil {
		return nil
	}
	return s.queues.RequestBy(ctx, tx, scheduleQueue, queue.FixedID(scheduleQueue), *earliest)
}

// keepSchedules publishes and unpublishes one batch of nodes whose time has come.
func (s *Service) keepSchedules(ctx context.Context, lease *queue.Lease) error {
	return lease.InTx(ctx, func(tx *store.Tx) error {
		now := time.Now()
		ids, err := tx.ScheduledBy(ctx, now)
		if err != nil {
			return err
		}
		nodes, err := tx.NodesInOrder(ctx, ids)
		if err != nil {
			return err
		}
		for _, n := range nodes {
			// If both times passed while the server was down, the node is never shown.
			over := n.Schedule.UnpublishAt != nil && !n.Schedule.UnpublishAt.After(now)
			wasPublished := n.Status
			n.SetStatus(!over)
			if n.Status != wasPublished {
				action := map[bool]string{true: "node.published", false: "node.unpublished"}[n.Status]
				auth.Audit(auth.As(ctx, auth.Caller{Name: scheduleAuthor}), tx, action, n.ID, n.Title)
			}
			dateOnPublishing(tx, n)
			n.Author, n.Schedule.PublishAt = scheduleAuthor, nil
			if over {
				n.Schedule.UnpublishAt = nil
			}
		}
		if err := tx.SaveNodes(ctx, nodes); err != nil {
			return err
		}
		nextDraft, err := s.publishDueDraft(ctx, tx, now)
		if err != nil {
			return err
		}
		next, err := tx.NextScheduled(ctx)
		if next == nil || nextDraft != nil && nextDraft.Before(*next) {
			next = nextDraft
		}
		if next != nil {
			lease.Again(*next)
		}
		return err
	})
}

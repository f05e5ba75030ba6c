package importer

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/store"
)

// commitSize is how many items a channel gathers before it stores its batches. A batch is never split.
const commitSize = 4 * store.BatchSize

// A channelRound is one channel's part of a round.
type channelRound struct {
	*round
	tasks []*task
	term  uuid.UUID
	// listed is nil until it is needed, which in an idle round it is not.
	listed nodesByBatch
	// lastItems were read from the filtered content with lastHash.
	lastItems listing.Items
	lastHash  string
	permit    largePermit
}

func (r *round) workChannel(ctx context.Context, tasks []*task) error {
	c := &channelRound{round: r, tasks: tasks, term: r.imp.termID(r.store.ServerID(), tasks[0].Channel.ID)}
	defer c.permit.release()
	r.begin(ctx, tasks, &tasks[0].Channel)
	if err := c.work(ctx, slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return !t.due })); err != nil {
		return err
	}
	// If a batch's version of a node counts again, the batch is imported again though it has not changed.
	for _, t := range tasks {
		if !isCurrent(t.row) || !c.listed.regainsNode(t.row.ID) {
			continue
		}
		t.force = true
		t.addresses, t.err = r.addresses(ctx, t.Batch)
		r.expect(t.addresses)
		if err := r.flushUnchanged(ctx); err != nil {
			return err
		}
		if err := c.work(ctx, []*task{t}); err != nil {
			return err
		}
	}
	return c.expire(ctx)
}

func (c *channelRound) work(ctx context.Context, tasks []*task) error {
	var pending []*outcome
	gathered := 0
	for _, t := range tasks {
		o, err := c.check(ctx, t)
		c.release(t.addresses)
		if err != nil {
			return err
		}
		pending = append(pending, o)
		gathered += len(o.prepared)
		if gathered >= commitSize || c.imp.upload != nil || c.permit.isHeld {
			if err := c.save(ctx, pending); err != nil {
				return err
			}
			pending, gathered = nil, 0
		}
	}
	return c.save(ctx, pending)
}

func (c *channelRound) listedNodes(ctx context.Context) (_ nodesByBatch, err error) {
	if c.listed == nil {
		ids := make([]uuid.UUID, len(c.tasks))
		for i, t := range c.tasks {
			ids[i] = t.row.ID
		}
		c.listed, err = store.View(ctx, c.store, func(r *store.Reader) (nodesByBatch, error) { return loadListedNodes(ctx, r, ids) })
	}
	return c.listed, err
}

// save stores outcomes in one transaction.
func (c *channelRound) save(ctx context.Context, outcomes []*outcome) error {
	if !slices.ContainsFunc(outcomes, func(o *outcome) bool { return o.result != Unchanged && o.result != Unpublished }) {
		return c.addUnchanged(ctx, outcomes)
	}
	replacements := slices.DeleteFunc(slices.Clone(outcomes), func(o *outcome) bool { return !o.replaces })
	if len(replacements) == 0 {
		return c.commit(ctx, outcomes, nil)
	}
	before, err := c.listedNodes(ctx)
	if err != nil {
		return err
	}
	d := c.imp.diff(c.store.ServerID(), c.term, before, replacements, c.now)
	c.listed = d.after
	return c.commit(ctx, outcomes, d)
}

// expire deletes the channel's events that have been over for longer than they are kept.
func (c *channelRound) expire(ctx context.Context) error {
	cutoff := c.imp.cutoff(c.now)
	for after, more := "", cutoff != (time.Time{}); more; more = after != "" {
		var next string
		nodes, err := store.View(ctx, c.store, func(r *store.Reader) (nodes []*content.Node, err error) {
			nodes, next, err = c.imp.expired(ctx, r, c.term, cutoff, after)
			return nodes, err
		})
		if err == nil && len(nodes) > 0 {
			err = c.lease.InTx(ctx, func(tx *store.Tx) error {
				// An editor may have changed one since.
				nodes, _, err := c.imp.expired(ctx, &tx.Reader, c.term, cutoff, after)
				if err != nil {
					return err
				}
				for _, n := range nodes {
					n.Deleted = true
				}
				return tx.SaveNodes(ctx, nodes)
			})
		}
		after = next
		if err != nil {
			return err
		}
	}
	return nil
}

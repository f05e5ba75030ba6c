package site

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent/push"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// What a site tells its hub goes through two queues of one consumer each.
const (
	pushQueue   = "hub_push"
	reportQueue = "hub_report"
)

const (
	// outcomeInterval is how often the hub is asked about submissions that wait for review.
	outcomeInterval = time.Minute
	// reportDelay lets one report cover a burst of changes.
	reportDelay = 3 * time.Second
)

// takenDown finds the submitted nodes that are no longer published here.
var takenDown = push.And(push.StateNotIn(string(Withdrawing), string(Withdrawn), string(WithdrawalFailed)), store.NamesNodeTakenDown(push.FieldID))

// takenBack finds the submissions of whose withdrawal the hub has been told.
var takenBack = push.StateIn(string(Withdrawn), string(WithdrawalFailed))

// watchOwnFeed queues what the hub should hear of this site's own changes, until ctx ends.
func (s *Service) watchOwnFeed(ctx context.Context) {
	var reportDue time.Time
	// At the start, earlier withdrawals are checked too.
	due := push.Or(takenDown, takenBack)
	const pause = 100 * time.Millisecond
	_ = feed.Follow(ctx, s.store, feed.Follower{Pause: pause, RetryAfter: pause, Step: func() (head int64, _ error) { // it retries every error
		var paired, withdrawals bool
		err := s.store.Read(ctx, func(r *store.Reader) (err error) {
			if head, _, err = r.Head(ctx); err != nil {
				return err
			}
			paired, err = r.Pairing.Query().Exist(ctx)
			if paired {
				withdrawals, err = r.Push.Query().Where(due).Exist(ctx)
			}
			return err
		})
		now := store.Now()
		if paired && err == nil && (withdrawals || now.After(reportDue)) {
			err = s.store.InTx(ctx, func(tx *store.Tx) error {
				if withdrawals {
					if err := s.queues.RequestBy(ctx, tx, pushQueue, queue.FixedID(pushQueue), now); err != nil {
						return err
					}
				}
				return s.queues.RequestBy(ctx, tx, reportQueue, queue.FixedID(reportQueue), now.Add(reportDelay))
			})
			if err == nil && now.After(reportDue) {
				reportDue = now.Add(reportDelay)
			}
		}
		if err == nil {
			due = takenDown
		}
		return head, err
	}})
}

// reportHoldings follows this site's own feed, and tells the hub of the copies in it.
func (s *Service) reportHoldings(ctx context.Context, h hub, lease *queue.Lease) error {
	var changes []store.Change
	var holdings []client.HoldingInput
	var more bool
	from := lease.Consumer.Position
	err := s.store.Read(ctx, func(r *store.Reader) (err error) {
		if changes, more, err = r.Changes(ctx, store.FeedFilter{After: from, Drafts: true}, store.BatchSize, false); err != nil {
			return err
		}
		ids := make([]uuid.UUID, len(changes))
		for i, change := range changes {
			ids[i] = change.ID
		}
		nodes, err := r.Outlines(ctx, ids)
		for _, n := range nodes {
			if n.Copy != nil {
				holdings = append(holdings, client.HoldingInput{Id: n.ID, Held: !n.Deleted, Following: n.Copy.Following, Published: n.Status})
			}
		}
		return err
	})
	if err != nil || len(changes) == 0 {
		return err
	}
	if len(holdings) > 0 || from == 0 {
		if _, err := client.ReportHoldings(ctx, h.api, append([]client.HoldingInput{}, holdings...), from == 0); err != nil {
			return explain(err, h.URL)
		}
	}
	if more {
		lease.Again(store.Now())
	}
	return lease.InTx(ctx, func(tx *store.Tx) error {
		return lease.Advance(ctx, tx, "", changes[len(changes)-1].Position)
	})
}

// repeatToHub has the site say again what a restored or a new hub may not know.
// Whatever was withdrawn is withdrawn again, and the rest is looked up.
func (s *Service) repeatToHub(ctx context.Context, tx *store.Tx) error {
	report := queue.FixedID(reportQueue)
	if err := tx.Push.Update().Where(takenBack).SetState(string(Withdrawing)).AddRequest(1).Exec(ctx); err != nil {
		return err
	}
	if err := tx.Push.Update().Where(push.StateIn(string(Approved), string(TakenDown), string(Declined))).SetState(string(Waiting)).AddRequest(1).Exec(ctx); err != nil {
		return err
	}
	if err := s.queues.RequestBy(ctx, tx, pushQueue, queue.FixedID(pushQueue), store.Now()); err != nil {
		return err
	}
	if err := s.queues.RequestBy(ctx, tx, reportQueue, report, store.Now()); err != nil {
		return err
	}
	return s.queues.Rewind(ctx, tx, report, "", 0)
}

package site

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/backlog"
	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// pollWait is below the 30 seconds after which many proxies cut an idle request.
	pollWait       = 25 * time.Second
	firstReconnect = 250 * time.Millisecond
	lastReconnect  = 4 * time.Second
)

func hubConsumers(r *store.Reader) *ent.ConsumerQuery {
	return r.Consumer.Query().Where(consumer.QueueIn(PullQueue, ResyncQueue))
}

// Watch keeps one long poll open at the hub, and takes or queues what it reveals,
// until ctx ends.
func (s *Service) Watch(ctx context.Context) {
	var outbox sync.WaitGroup
	outbox.Go(func() { s.watchOwnFeed(ctx) })
	defer outbox.Wait()

	var poll backlogQuery
	failures := 0
	for ctx.Err() == nil {
		began, announced := time.Now(), s.store.NextAnnouncement()
		head, _, err := s.askBacklog(ctx, poll)
		switch {
		case err == nil:
			if failures > 0 {
				s.log.InfoContext(ctx, "the hub answers again")
			}
			if poll.wait > 0 && head == poll.after && time.Since(began) < firstReconnect {
				queue.Sleep(ctx, firstReconnect) // a hub that is shutting down answers at once
			}
			poll, failures = backlogQuery{after: head, wait: pollWait}, 0
		case errors.Is(err, errNotPaired):
			poll = backlogQuery{}
			awaitAnnouncement(ctx, announced)
		case errors.Is(err, errSetBack):
			poll = backlogQuery{}
			queue.Sleep(ctx, firstReconnect)
		case ctx.Err() == nil:
			failures++
			if failures == 1 {
				s.log.WarnContext(ctx, "the hub cannot be followed just now", "err", err, "cause", errors.Unwrap(err))
			}
			poll = backlogQuery{}
			queue.Sleep(ctx, max(queue.Backoff(firstReconnect, failures, lastReconnect), queue.RetryAfter(err)))
		}
	}
}

func (s *Service) safetyNet(ctx context.Context) error {
	_, _, err := s.askBacklog(ctx, backlogQuery{})
	if errors.Is(err, errNotPaired) {
		return nil
	}
	return err
}

// A backlogQuery asks the hub, in one request, which of the site's cursors are behind.
type backlogQuery struct {
	// after and wait make it a long poll. Without them it is a first contact, after
	// which whatever has been failing is tried again at once.
	after client.Mark
	wait  time.Duration
	// byCaller leaves the work to the caller instead of queueing it.
	byCaller bool
}

func (s *Service) askBacklog(ctx context.Context, poll backlogQuery) (head client.Mark, behind []*ent.Consumer, err error) {
	announced := s.store.NextAnnouncement()
	h, subscriptions, err := s.connectWithSubscriptions(ctx, poll.wait)
	if err != nil {
		return head, nil, err
	}
	answer, err := s.survey(ctx, h, subscriptions, poll, announced)
	if errors.Is(err, errSetBack) {
		return head, nil, err
	}
	if err == nil && poll.wait == 0 {
		err = s.classifyCopies(ctx, h)
	}
	if err == nil && poll.wait == 0 {
		err = s.purgeKeptRecords(ctx, h)
	}
	if err != nil {
		err = s.reconcileIfRestored(ctx, h, err)
		err = s.eraseIfRefused(ctx, h, err)
		return head, nil, s.recordFailure(ctx, err)
	}
	news := s.fetchNews(ctx, h, subscriptions, poll, answer)
	err = s.store.InTx(ctx, func(tx *store.Tx) error {
		row, err := h.current(ctx, tx)
		if err != nil {
			return err
		}
		if url := publicURL(answer.Info, row.URL); row.Name != answer.Info.Name || row.PublicURL != url {
			tx.Touch() // copies link to the hub
			if err := tx.Pairing.UpdateOne(row).SetName(answer.Info.Name).SetPublicURL(url).Exec(ctx); err != nil {
				return err
			}
		}
		for _, page := range news {
			if err := s.saveNews(ctx, tx, page); err != nil {
				return err
			}
		}
		behind, err = recordBacklog(ctx, tx, answer.waiting, answer.Changes.Head)
		if err != nil || poll.byCaller {
			return err
		}
		return s.requestBehind(ctx, tx, row, behind, poll.wait == 0)
	})
	return answer.Changes.Head, behind, err
}

func (s *Service) connectWithSubscriptions(ctx context.Context, wait time.Duration) (h hub, subscriptions []*ent.Subscription, err error) {
	err = s.store.Read(ctx, func(r *store.Reader) error {
		row, err := pairing(ctx, r)
		if err != nil {
			return err
		}
		h = s.hubOf(row, wait)
		subscriptions, err = r.Subscription.Query().WithConsumer().All(ctx)
		return err
	})
	return h, subscriptions, err
}

type surveyAnswer struct {
	*client.SurveyResponse
	// waiting counts the changes that lie ahead of each consumer.
	waiting map[uuid.UUID]int
}

// survey sends the query. announced is from before the subscriptions were read.
func (s *Service) survey(ctx context.Context, h hub, subscriptions []*ent.Subscription, poll backlogQuery, announced <-chan struct{}) (none surveyAnswer, _ error) {
	asked, cursors := []uuid.UUID{h.ResyncID}, []client.FeedCursorInput{{After: h.Edges.Resync.Cursor}}
	lag := ProgressOf(h.Edges.Resync).LagSeconds
	for _, sub := range subscriptions {
		lag = max(lag, ProgressOf(sub.Edges.Consumer).LagSeconds)
		asked = append(asked, sub.ConsumerID)
		cursor := client.FeedCursorInput{CollectionId: sub.CollectionID, After: sub.Edges.Consumer.Cursor}
		if sub.CollectionID == nil {
			cursor.TermId = &sub.TermID
		}
		cursors = append(cursors, cursor)
	}

	followed := followedIDs(subscriptions)
	asking, stop := context.WithCancelCause(ctx)
	var noticing sync.WaitGroup
	var listed int32
	if poll.wait > 0 {
		listed = maxNews
		noticing.Go(func() {
			if s.awaitNewCollection(asking, followed, announced) {
				stop(errSetBack)
			}
		})
	}
	reply, err := client.Survey(asking, h.api, poll.after.Cursor, h.Seen, listed, int32(poll.wait.Seconds()), new(int32(lag)), cursors, followed)
	stop(nil)
	noticing.Wait()
	if errors.Is(context.Cause(asking), errSetBack) {
		return none, errSetBack
	}
	if err := h.checkReply(err, reply.Info); err != nil {
		return none, err
	}
	if len(reply.Changes.Backlog) != len(asked) {
		return none, errNonsense
	}
	waiting := make(map[uuid.UUID]int, len(asked))
	for i, id := range asked {
		waiting[id] = int(reply.Changes.Backlog[i])
	}
	return surveyAnswer{reply, waiting}, nil
}

// recordBacklog notes each cursor's lag, and returns those that need work.
func recordBacklog(ctx context.Context, tx *store.Tx, waiting map[uuid.UUID]int, head client.Mark) (behind []*ent.Consumer, err error) {
	consumers, err := hubConsumers(&tx.Reader).All(ctx)
	if err != nil {
		return nil, err
	}
	var caughtUp, working []uuid.UUID
	for _, c := range consumers {
		// A subscription that was made during the poll was not asked about.
		count, asked := waiting[c.ID]
		isAtHead := c.Position >= head.Position && c.Cursor != "" || asked && count == 0
		if c.Failures == 0 && c.LastError != "" && (isAtHead || count > 0) {
			working = append(working, c.ID)
		}
		if c.Failures == 0 && isAtHead {
			caughtUp = append(caughtUp, c.ID)
			continue
		}
		behind = append(behind, c)
		if count == 0 {
			continue
		}
		if err := queue.NoteWaiting(ctx, tx, c.ID, count); err != nil {
			return nil, err
		}
	}
	if err := queue.NoteError(ctx, tx, "", working...); err != nil {
		return nil, err
	}
	return behind, queue.NoteSuccess(ctx, tx, store.Now(), caughtUp...)
}

// requestBehind queues work, but leaves a failing consumer to its backoff unless
// the hub has just come back.
func (s *Service) requestBehind(ctx context.Context, tx *store.Tx, row *ent.Pairing, behind []*ent.Consumer, firstContact bool) error {
	var ids []uuid.UUID
	for _, c := range behind {
		if c.Failures == 0 || firstContact {
			ids = append(ids, c.ID)
		}
	}
	if firstContact {
		hurried, err := tx.Backlog.Update().Where(backlog.DueAtNotNil()).SetDueAt(store.Now()).Save(ctx)
		if err != nil {
			return err
		}
		told, err := tx.Consumer.Query().Where(consumer.QueueIn(pushQueue, reportQueue), consumer.FailuresGT(0)).IDs(ctx)
		if err != nil {
			return err
		}
		ids = append(ids, told...)
		if hurried > 0 || s.upgraded(row) {
			ids = append(ids, row.ResyncID)
		}
	}
	return s.queues.Request(ctx, tx, ids...)
}

// recordFailure shows on every subscription that the hub did not answer, so that
// an outage never looks like silence.
func (s *Service) recordFailure(ctx context.Context, failure error) error {
	if fault.CodeOf(failure) != fault.HubFailed {
		return failure
	}
	message := fault.Message(failure)
	err := s.store.InTx(ctx, func(tx *store.Tx) error {
		ids, err := hubConsumers(&tx.Reader).IDs(ctx)
		if err != nil {
			return err
		}
		return queue.NoteError(ctx, tx, message, ids...)
	})
	return cmp.Or(err, failure)
}

// awaitAnnouncement returns true when it is worth reading again whether any process has paired or
// subscribed, or false when ctx ends.
func awaitAnnouncement(ctx context.Context, announced <-chan struct{}) bool {
	select {
	case <-announced:
	case <-time.After(pollWait):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

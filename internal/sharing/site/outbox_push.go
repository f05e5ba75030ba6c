package site

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/push"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// sendPushes tells the hub of withdrawals and submissions, and asks what has been decided.
func (s *Service) sendPushes(ctx context.Context, h hub, lease *queue.Lease) error {
	var rows, withdrawn []*ent.Push
	err := lease.InTx(ctx, func(tx *store.Tx) (err error) {
		if err := tx.Push.Update().Where(takenDown).SetState(string(Withdrawing)).SetNote("").AddRequest(1).Exec(ctx); err != nil {
			return err
		}
		if withdrawn, err = tx.Push.Query().Where(takenBack).All(ctx); err != nil {
			return err
		}
		// By state, so that withdrawals go first.
		rows, err = tx.Push.Query().Where(push.StateIn(append([]string{string(Withdrawing), string(Sending)}, hubsToDecide...)...)).Order(ent.Desc(push.FieldState)).All(ctx)
		return err
	})
	if err != nil {
		return err
	}
	var undecided []*ent.Push
	for _, row := range rows {
		var result outcome
		switch PushState(row.State) {
		case Withdrawing:
			if result, err = s.withdraw(ctx, h, row.ID); err != nil {
				return err
			}
		case Sending:
			if result, err = s.send(ctx, h, row.ID); err != nil {
				return err
			}
		default:
			undecided = append(undecided, row)
			continue
		}
		if err := lease.InTx(ctx, func(tx *store.Tx) error { return settle(ctx, tx, row, result) }); err != nil {
			return err
		}
		if result.state == Waiting {
			lease.Again(store.Now().Add(outcomeInterval))
		}
	}
	if err := store.InBatches(withdrawn, func(batch []*ent.Push) error { return checkWithdrawals(ctx, h, lease, batch) }); err != nil {
		return err
	}
	return store.InBatches(undecided, func(batch []*ent.Push) error { return storeOutcomes(ctx, h, lease, batch) })
}

type outcome struct {
	state PushState
	note  string
}

// pushTime is how long the hub may take to fetch a node and its files.
const pushTime = 2 * time.Minute

func (s *Service) send(ctx context.Context, h hub, id uuid.UUID) (outcome, error) {
	reply, err := client.Import(ctx, s.client(h.URL, h.Credential, pushTime), id.String())
	if err != nil {
		return outcome{}, explain(err, h.URL)
	}
	if reply.Import.Status != client.ImportStatusSuccess {
		return outcome{Refused, fmt.Sprintf("%.500s", reply.Import.Message)}, nil
	}
	outcomes, err := h.outcomes(ctx, []uuid.UUID{id})
	return outcomes[id], err
}

// withdraw believes only what the hub shows afterwards, since a hub of the first release
// answers true whether or not it knew the submission.
func (s *Service) withdraw(ctx context.Context, h hub, id uuid.UUID) (outcome, error) {
	if _, err := client.Withdraw(ctx, h.api, id); err != nil {
		return outcome{}, explain(err, h.URL)
	}
	reply, err := s.versions(ctx, h, nil, []uuid.UUID{id}, "")
	if err != nil {
		return outcome{}, err
	}
	if slices.ContainsFunc(reply.Changes.Changes, func(v client.Version) bool { return v.State == client.ChangeStatePublished }) {
		return outcome{WithdrawalFailed, "The hub still shows it, and does not count it as this site's. Ask the hub's editors to take it down."}, nil
	}
	return outcome{state: Withdrawn}, nil
}

func (h hub) outcomes(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]outcome, error) {
	reply, err := client.Outcomes(ctx, h.api, ids)
	if err := h.checkReply(err, reply.Info); err != nil {
		return nil, err
	}
	outcomes := make(map[uuid.UUID]outcome, len(ids))
	for _, id := range ids {
		outcomes[id] = outcome{Refused, "The hub no longer has this submission. Submit the node again."}
	}
	for _, o := range reply.SubmissionOutcomes {
		if _, asked := outcomes[o.Id]; asked && slices.Contains(client.AllSubmissionState, o.State) {
			state := PushState(o.State)
			if o.TakenDown {
				state = TakenDown
			}
			outcomes[o.Id] = outcome{state, fmt.Sprintf("%.2000s", o.Note)}
		}
	}
	return outcomes, nil
}

// checkWithdrawals withdraws again what the hub still counts as submitted. A withdrawal may
// have matched nothing when it was sent, as under another name to an earlier release.
func checkWithdrawals(ctx context.Context, h hub, lease *queue.Lease, rows []*ent.Push) error {
	outcomes, err := h.outcomes(ctx, pushIDs(rows))
	if err != nil {
		return err
	}
	for _, row := range rows {
		if state := outcomes[row.ID].state; state == Withdrawn || state == Refused {
			continue
		}
		if err := lease.InTx(ctx, func(tx *store.Tx) error { return settle(ctx, tx, row, outcome{state: Withdrawing}) }); err != nil {
			return err
		}
		lease.Again(store.Now())
	}
	return nil
}

func storeOutcomes(ctx context.Context, h hub, lease *queue.Lease, rows []*ent.Push) error {
	outcomes, err := h.outcomes(ctx, pushIDs(rows))
	if err != nil {
		return err
	}
	return lease.InTx(ctx, func(tx *store.Tx) error {
		for _, row := range rows {
			if outcomes[row.ID].state == Waiting {
				lease.Again(store.Now().Add(outcomeInterval))
			}
			if result := outcomes[row.ID]; result != (outcome{PushState(row.State), row.Note}) {
				if err := settle(ctx, tx, row, result); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// settle stores the hub's answer, unless an editor has asked for something else since.
func settle(ctx context.Context, tx *store.Tx, row *ent.Push, result outcome) error {
	count, err := tx.Push.Update().Where(push.ID(row.ID), push.Request(row.Request)).SetState(string(result.state)).SetNote(result.note).Save(ctx)
	if count == 0 || result.state != Withdrawn {
		return err
	}
	n, err := tx.NodeByID(ctx, row.ID)
	if err != nil {
		return err
	}
	n.Submitted = false
	return tx.SaveNodes(ctx, []*content.Node{n})
}

// askAgainAbout has the outcomes looked up if the hub has changed one of this site's submissions.
func (s *Service) askAgainAbout(ctx context.Context, tx *store.Tx, changed []uuid.UUID) error {
	if submitted, err := tx.Push.Query().Where(push.IDIn(changed...), push.StateIn(hubsToDecide...)).Exist(ctx); !submitted {
		return err
	}
	return s.queues.RequestBy(ctx, tx, pushQueue, queue.FixedID(pushQueue), store.Now())
}

package site

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/push"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A PushState is where a node that this site submitted to the hub stands.
type PushState string

// The states. Sending and Withdrawing are what the hub has yet to hear.
const (
	Sending     PushState = "SENDING"
	Waiting     PushState = "WAITING"
	Approved    PushState = "APPROVED"
	TakenDown   PushState = "TAKEN_DOWN"
	Declined    PushState = "DECLINED"
	Refused     PushState = "REFUSED"
	Withdrawing PushState = "WITHDRAWING"
	Withdrawn   PushState = "WITHDRAWN"
	// WithdrawalFailed means that the hub was told, and still shows the node.
	WithdrawalFailed PushState = "WITHDRAWAL_FAILED"
)

// hubsToDecide are the states that the hub's editors can change.
var hubsToDecide = []string{string(Waiting), string(Approved), string(TakenDown), string(Declined)}

// A Push is a node that this site has submitted to the hub.
type Push struct {
	ID    uuid.UUID
	Title string
	State PushState
	// Note is what the hub's editor said, or why the hub refused or cannot be reached.
	Note        string
	SubmittedAt time.Time
	// Edited means that the node has changed since.
	Edited bool
}

// Submit sends a published node that was written here to the hub for review. If the
// hub does not answer now, the node is sent when it does.
func (s *Service) Submit(ctx context.Context, id uuid.UUID) (*Push, error) {
	return s.request(ctx, id, func(tx *store.Tx) error {
		n, err := tx.NodeByID(ctx, id)
		switch {
		case n == nil || n.Deleted:
			return cmp.Or(err, fault.New(fault.NotFound, "There is no node with the id %s.", id))
		case n.Copy != nil || n.Received != nil:
			return fault.New(fault.Conflict, "Only a node that was written on this site can be submitted.")
		case !n.Status:
			return fault.New(fault.Conflict, "Publish the node first: the hub fetches it as a visitor would.")
		}
		auth.Audit(ctx, tx, "node.submitted", id, n.Title)
		n.Submitted = true
		if err := tx.SaveNodes(ctx, []*content.Node{n}); err != nil {
			return err
		}
		return tx.Upsert(ctx, push.Table,
			store.Key(push.FieldID, id), store.Set(push.FieldState, string(Sending)), store.Set(push.FieldNote, ""),
			store.Set(push.FieldRevision, n.Revision), store.Set(push.FieldSubmittedAt, store.Now()), store.Add(push.FieldRequest, 1),
		)
	})
}

// Withdraw takes a node back from the hub. Unpublishing or deleting it does that too.
func (s *Service) Withdraw(ctx context.Context, id uuid.UUID) (*Push, error) {
	return s.request(ctx, id, func(tx *store.Tx) error {
		auth.Audit(ctx, tx, "node.withdrawn", id, "")
		err := tx.Push.UpdateOneID(id).SetState(string(Withdrawing)).SetNote("").AddRequest(1).Exec(ctx)
		if ent.IsNotFound(err) {
			return fault.New(fault.NotFound, "That node has not been submitted to the hub.")
		}
		return err
	})
}

type patienceKey struct{}

// WithPatience has Submit and Withdraw wait only so long for the hub, and then leave it to a worker.
func WithPatience(ctx context.Context, patience time.Duration) context.Context {
	return context.WithValue(ctx, patienceKey{}, patience)
}

// request records an editor's request, and tries at once to tell the hub.
func (s *Service) request(ctx context.Context, id uuid.UUID, write func(*store.Tx) error) (*Push, error) {
	err := s.edit(ctx, func(tx *store.Tx) error {
		if _, err := pairing(ctx, &tx.Reader); err != nil {
			return err
		}
		if err := write(tx); err != nil {
			return err
		}
		return s.queues.RequestBy(ctx, tx, pushQueue, queue.FixedID(pushQueue), store.Now().Add(handImportTime))
	})
	if err != nil {
		return nil, err
	}
	trying := ctx
	if patience, ok := ctx.Value(patienceKey{}).(time.Duration); ok {
		var stop context.CancelFunc
		trying, stop = context.WithTimeout(ctx, patience)
		defer stop()
	}
	if err := s.queues.WorkNow(trying, queue.FixedID(pushQueue)); err != nil {
		s.log.InfoContext(ctx, "the hub will hear of a submission later", "node", id, "err", err)
	}
	return s.Push(ctx, id)
}

// Push says where a node stands with the hub, or nil if it was never submitted.
func (s *Service) Push(ctx context.Context, id uuid.UUID) (*Push, error) {
	page, err := s.pushes(ctx, 1, "", push.ID(id))
	if len(page.Items) == 0 {
		return nil, err
	}
	return page.Items[0], nil
}

// Pushes lists what this site has submitted, latest first.
func (s *Service) Pushes(ctx context.Context, first int, after string) (store.Page[*Push], error) {
	return s.pushes(ctx, first, after)
}

var latestPushFirst = store.NewestFirst(push.FieldSubmittedAt, time.Nanosecond, func(row *ent.Push) (time.Time, uuid.UUID) { return row.SubmittedAt, row.ID })

func (s *Service) pushes(ctx context.Context, first int, after string, where ...predicate.Push) (store.Page[*Push], error) {
	page, err := view(ctx, s, func(r *store.Reader) (page store.Page[*Push], _ error) {
		rows, err := store.ReadCountedPage(ctx, r.Push.Query().Where(where...), latestPushFirst, first, after)
		if err != nil {
			return page, err
		}
		nodes, nodesErr := r.NodesByID(ctx, pushIDs(rows.Items))
		outbox, outboxErr := r.Consumer.Get(ctx, queue.FixedID(pushQueue))
		if err := cmp.Or(nodesErr, ent.MaskNotFound(outboxErr)); err != nil {
			return page, err
		}
		return store.MapPage(rows, func(row *ent.Push) *Push {
			n := nodes[row.ID]
			p := &Push{ID: row.ID, Title: n.Title, State: PushState(row.State), Note: row.Note, SubmittedAt: row.SubmittedAt, Edited: n.Revision != row.Revision}
			if outbox != nil && (p.State == Sending || p.State == Withdrawing) {
				p.Note = outbox.LastError
			}
			return p
		}), nil
	})
	if err == nil {
		s.showLatestOutcomes(ctx, page.Items)
	}
	return page, err
}

func pushIDs(rows []*ent.Push) []uuid.UUID {
	ids := make([]uuid.UUID, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	return ids
}

// showLatestOutcomes asks the hub about what may have been decided since the last
// round. If no answer comes soon, the stored states stand.
func (s *Service) showLatestOutcomes(ctx context.Context, pushes []*Push) {
	open := map[uuid.UUID]*Push{}
	for _, p := range pushes {
		if slices.Contains(hubsToDecide, string(p.State)) {
			open[p.ID] = p
		}
	}
	if len(open) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	h, err := s.connect(ctx)
	if err != nil {
		return
	}
	outcomes, _ := h.outcomes(ctx, slices.Collect(maps.Keys(open)))
	for id, o := range outcomes {
		open[id].State, open[id].Note = o.state, o.note
	}
}

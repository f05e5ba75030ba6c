package editorial

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Draft is a node's next version, beside the one that visitors see.
type Draft struct {
	// Node has what has since been changed in the live version too, where the two do not clash.
	Node *Node
	// Clashes says that publishing it would undo such a change.
	Clashes    bool
	LaterDates bool
	// Number counts its saves.
	Number int
	// URL shows it to whoever has that, until it is published or discarded.
	URL string
}

// DraftsPath begins the address under which a draft is shown.
const DraftsPath = "/drafts/"

// onLive merges a draft with what has become of its node.
func onLive(d *store.Draft, n *content.Node, winner content.Side) (_ content.Version, clashed bool) {
	return content.Merge(d.Base, d.Version, n.Version(), winner)
}

// Draft gives nil if the node has none.
func (s *Service) Draft(ctx context.Context, id uuid.UUID) (*Draft, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return s.findDraft(ctx, func(r *store.Reader) (*store.Draft, error) { return r.DraftOf(ctx, id) })
}

// SharedDraft gives the draft with a secret as a visitor would see it, or nil.
func (s *Service) SharedDraft(ctx context.Context, secret string) (*Draft, error) {
	return s.findDraft(asVisitor(ctx), func(r *store.Reader) (*store.Draft, error) { return r.DraftBySecret(ctx, secret) })
}

func (s *Service) findDraft(ctx context.Context, find func(*store.Reader) (*store.Draft, error)) (*Draft, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*Draft, error) {
		d, err := find(r)
		if d == nil || err != nil {
			return nil, err
		}
		n, err := r.NodeByID(ctx, d.NodeID)
		if n == nil || n.Deleted {
			return nil, err
		}
		v, clashes := onLive(d, n, content.Mine)
		n.Document, n.Terms, n.Schedule, n.Author, n.Changed = v.Document, content.TermsByID(v.TermIDs), v.Schedule, d.Author, d.Changed
		presented, err := s.presentUnsaved(ctx, r, n)
		return &Draft{presented, clashes, d.LaterDates, d.Number, s.base + DraftsPath + d.Secret}, err
	})
}

// DraftTimes tells which of some nodes have a draft, and when it is to be published, if that is set.
func (s *Service) DraftTimes(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*time.Time, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (map[uuid.UUID]*time.Time, error) { return r.DraftTimes(ctx, ids) })
}

type draftSecretKey struct{}

// WithDraftSecret lets a caller open the files of the draft that has a secret.
func WithDraftSecret(ctx context.Context, secret string) context.Context {
	return context.WithValue(ctx, draftSecretKey{}, secret)
}

func isInSharedDraft(ctx context.Context, r *store.Reader, hash string) (bool, error) {
	secret, _ := ctx.Value(draftSecretKey{}).(string)
	d, err := r.DraftBySecret(ctx, secret)
	if d == nil || err != nil {
		return false, err
	}
	_, hashes := d.References()
	return slices.Contains(hashes, hash), nil
}

// SaveDraft replaces a published node's draft, and gives that. Any other node is saved, unpublished.
func (s *Service) SaveDraft(ctx context.Context, in Input) (*Node, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	id := cmp.Or(in.ID, content.NewID())
	if err := s.clean(ctx, &in.Document, id); err != nil {
		return nil, refuse(err, 0, 1)
	}
	saved, err := s.change(ctx, []uuid.UUID{id}, func(tx *store.Tx, _ int, n *content.Node) (*content.Node, error) {
		in := in
		if n == nil || !n.Public() {
			in.Status = new(false)
			return s.replaceDraft(ctx, tx, id, &in, n)
		}
		if err := requireRevision(n, in.BaseRevision); err != nil {
			return nil, err
		}
		in.PublicationDate = cmp.Or(in.PublicationDate, n.PublicationDate)
		d := &store.Draft{Version: content.Version{Document: in.Document, TermIDs: in.TermIDs, Schedule: *cmp.Or(in.Schedule, &n.Schedule)}, Base: n.Version(), LaterDates: in.LaterDates}
		return n, s.storeDraft(ctx, tx, n, d)
	})
	if err != nil {
		return nil, err
	}
	if d, err := s.Draft(ctx, id); d != nil {
		return d.Node, err
	}
	return saved[0], nil
}

func (s *Service) storeDraft(ctx context.Context, tx *store.Tx, n *content.Node, d *store.Draft) error {
	// What would refuse its publishing is said now, while someone is there to hear it.
	trial := &content.Node{Document: d.Document, Terms: content.TermsByID(d.TermIDs)}
	if err := cmp.Or(requireEditable(n), setVisibility(trial, nil, &d.Schedule), completeTerms(ctx, tx, trial)); err != nil {
		return err
	}
	if series, old := seriesOf(d.Document), seriesOf(n.Document); series != nil && (old == nil || old.Repeat != series.Repeat) {
		if _, err := series.Starts(d.Fields.Event.Start); err != nil {
			return fault.Wrap(err, fault.BadInput, "%v", err)
		}
	}
	d.NodeID, d.Author, d.TermIDs = n.ID, auth.From(ctx).Name, content.SortedIDs(d.TermIDs)
	auth.Audit(ctx, tx, "node.drafted", n.ID, n.Title)
	if err := tx.SaveDraft(ctx, d); err != nil || d.Schedule.PublishAt == nil {
		return err
	}
	return s.watchSchedules(ctx, tx, []*content.Node{trial})
}

// replaceDraft makes a node say what an input does, in place of any draft.
func (s *Service) replaceDraft(ctx context.Context, tx *store.Tx, id uuid.UUID, in *Input, n *content.Node) (*content.Node, error) {
	if _, err := tx.DeleteDraft(ctx, id); err != nil {
		return nil, err
	}
	return s.applyInput(ctx, tx, id, in, n)
}

func inputOf(v content.Version, status *bool, laterDates bool) *Input {
	return &Input{Document: v.Document, TermIDs: v.TermIDs, Schedule: &v.Schedule, Status: status, LaterDates: laterDates}
}

// PublishDraft makes a node's draft its live version, or publishes a node that is itself a draft.
func (s *Service) PublishDraft(ctx context.Context, id uuid.UUID) (*Node, error) {
	return s.changeOne(ctx, id, func(tx *store.Tx, n *content.Node) error {
		d, err := tx.DraftOf(ctx, id)
		switch {
		case err != nil:
			return err
		case n.Deleted || d == nil && n.Status:
			return fault.New(fault.NotFound, "it has no draft")
		case d == nil:
			return setVisibility(n, new(true), nil)
		}
		v, clashed := onLive(d, n, content.Mine)
		if clashed {
			return fault.New(fault.StaleRevision, "the same parts of the live version have changed since the draft was begun; save the draft again")
		}
		_, err = s.replaceDraft(ctx, tx, id, inputOf(v, new(true), d.LaterDates), n)
		return err
	})
}

// DiscardDraft reports whether there was one. number, if set, is the Number of the draft that the editor saw.
func (s *Service) DiscardDraft(ctx context.Context, id uuid.UUID, number *int) (bool, error) {
	return edit(ctx, s, func(tx *store.Tx) (bool, error) {
		d, err := tx.DraftOf(ctx, id)
		if d == nil || err != nil {
			return false, err
		}
		if number != nil && *number != d.Number {
			return false, fault.New(fault.StaleRevision, "%s has changed the draft since. Look at it again.", d.Author)
		}
		auth.Audit(ctx, tx, "node.draft_discarded", id, d.Title)
		return tx.DeleteDraft(ctx, id)
	})
}

// publishDueDraft publishes one draft whose time has come, and says when to look again. The draft wins
// a clash, since nobody is there to ask. A node that has been taken down meanwhile stays down.
func (s *Service) publishDueDraft(ctx context.Context, tx *store.Tx, now time.Time) (next *time.Time, _ error) {
	d, err := tx.NextDraft(ctx)
	if d == nil || err != nil {
		return nil, err
	}
	if d.Schedule.PublishAt.After(now) {
		return d.Schedule.PublishAt, nil
	}
	n, err := tx.NodeByID(ctx, d.NodeID)
	if err != nil {
		return nil, err
	}
	d.Schedule.PublishAt = nil
	ctx = auth.As(ctx, auth.Caller{Name: d.Author, Role: auth.Editor})
	if !n.Deleted {
		v, _ := onLive(d, n, content.Mine)
		if _, err = s.applyInput(ctx, tx, n.ID, inputOf(v, nil, d.LaterDates), n); err == nil {
			err = Save(ctx, tx, n)
		}
	}
	switch {
	case fault.CodeOf(err) == fault.Internal && err != nil:
		return nil, err
	case n.Deleted || err != nil: // it stays a draft, and holds up no other
		return &now, tx.SaveDraft(ctx, d)
	}
	_, err = tx.DeleteDraft(ctx, n.ID)
	return &now, err
}

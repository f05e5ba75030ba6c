// Package review is the hub's side of a push: it fetches what a site submits, holds
// it until an editor decides, and applies the site's withdrawal at once.
package review

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/sharing/peer"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Service is a hub's review queue.
type Service struct {
	store    *store.Store
	accounts *auth.Accounts
	content  *editorial.Service
	peers    *peer.Fetcher
}

// New makes the service.
func New(st *store.Store, accounts *auth.Accounts, nodes *editorial.Service, peers *peer.Fetcher) *Service {
	return &Service{store: st, accounts: accounts, content: nodes, peers: peers}
}

// A Verdict is an editor's decision on one version of a submission.
type Verdict struct {
	ID uuid.UUID
	// Version, if set, is the one that the editor saw.
	Version *int
	// Note is shown to the site.
	Note string
	// NewTags are names with commas between, which an approval gives the node.
	NewTags string
}

// Approve publishes a submission. With nil termIDs the node keeps the terms that it has.
func (s *Service) Approve(ctx context.Context, v Verdict, termIDs []uuid.UUID) error {
	return s.decide(ctx, v, Approved, func(tx *store.Tx, sub *Submission) error {
		n, err := tx.NodeByID(ctx, sub.ID)
		if err != nil {
			return err
		}
		if n == nil {
			n = &content.Node{ID: sub.ID}
		} else if n.Received == nil {
			return errTaken
		}
		if err := sub.applyTo(n); err != nil {
			return err
		}
		n.SetStatus(true)
		if termIDs != nil {
			n.Terms = content.TermsByID(termIDs)
		}
		tags, err := editorial.SaveTags(ctx, tx, v.NewTags)
		if err != nil {
			return err
		}
		n.Terms = append(n.Terms, content.TermsByID(tags)...)
		return editorial.Save(ctx, tx, n)
	})
}

// Decline turns a submission down. A version that was approved before stays as it is.
func (s *Service) Decline(ctx context.Context, v Verdict) error {
	return s.decide(ctx, v, Declined, func(*store.Tx, *Submission) error { return nil })
}

const maxNoteLength = 2000

func (s *Service) decide(ctx context.Context, v Verdict, outcome State, apply func(*store.Tx, *Submission) error) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	if utf8.RuneCountInString(v.Note) > maxNoteLength {
		return fault.New(fault.LimitExceeded, "The note is longer than %d characters.", maxNoteLength)
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		sub, err := find(ctx, &tx.Reader, v.ID)
		switch {
		case sub == nil:
			return cmp.Or(err, fault.New(fault.NotFound, "No site has submitted a node with the id %s.", v.ID))
		case v.Version != nil && *v.Version != sub.Version:
			return fault.New(fault.StaleRevision, "%s has sent a newer version in the meantime. Look at that one first.", sub.SiteName)
		case sub.State == Withdrawn:
			return fault.New(fault.Conflict, "%s has withdrawn it.", sub.SiteName)
		case sub.State == Approved && outcome == Declined:
			return fault.New(fault.Conflict, "It has already been approved. Unpublish the node to take it down.")
		}
		if err := apply(tx, sub); err != nil {
			return err
		}
		auth.Audit(ctx, tx, "submission."+strings.ToLower(string(outcome)), sub.ID, sub.Title)
		return tx.Submission.UpdateOneID(sub.ID).SetState(string(outcome)).SetNote(strings.TrimSpace(v.Note)).
			SetDecidedAt(store.Now()).SetDecidedBy(auth.From(ctx).Name).Exec(ctx)
	})
}

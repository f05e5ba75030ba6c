// Package review is the hub's side of a push: it fetches what a site submits, holds
// it until an editor decides, and applies the site's withdrawal at once.
package review

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/submission"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/sharing/peer"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A State is where a site's latest version of a node stands.
type State string

// The states.
const (
	Waiting   State = "WAITING"
	Approved  State = "APPROVED"
	Declined  State = "DECLINED"
	Withdrawn State = "WITHDRAWN"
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

// Submissions lists those in a state, or all if it is nil, newest first and without their documents.
func (s *Service) Submissions(ctx context.Context, state *State, first int, after string) (page store.Page[*ent.Submission], err error) {
	if err := cmp.Or(auth.Require(ctx, auth.Editor), editorial.CheckPageSize("first", first)); err != nil {
		return page, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (store.Page[*ent.Submission], error) {
		query := r.Submission.Query()
		if state != nil {
			query.Where(submission.State(string(*state)))
		}
		if page.Total, err = query.Clone().Count(ctx); err != nil {
			return page, err
		}
		if after != "" {
			micros, id, err := store.DecodeCursor(after)
			if err != nil {
				return page, err
			}
			query.Where(func(s *sql.Selector) {
				s.Where(sql.CompositeLT(s.Columns(submission.FieldSubmittedAt, submission.FieldID), time.UnixMicro(micros).UTC(), id))
			})
		}
		rows, err := query.Order(ent.Desc(submission.FieldSubmittedAt, submission.FieldID)).Limit(first + 1).WithSite().Select(outline...).All(ctx)
		page.Fill(rows, first, func(row *ent.Submission) string { return store.EncodeCursor(row.SubmittedAt.UnixMicro(), row.ID) })
		return page, err
	})
}

var outline = slices.DeleteFunc(slices.Clone(submission.Columns), func(column string) bool { return column == submission.FieldDocument })

// Submission gives the latest submission of a node, or nil.
func (s *Service) Submission(ctx context.Context, id uuid.UUID) (*ent.Submission, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (*ent.Submission, error) { return find(ctx, r, id) })
}

func find(ctx context.Context, r *store.Reader, id uuid.UUID) (*ent.Submission, error) {
	row, err := r.Submission.Query().Where(submission.ID(id)).WithSite().Only(ctx)
	return row, ent.MaskNotFound(err)
}

// Preview shows a submission as it would be if it were approved.
func (s *Service) Preview(ctx context.Context, row *ent.Submission) (*editorial.Node, error) {
	n := &content.Node{ID: row.ID, Created: row.SubmittedAt, Changed: row.SubmittedAt}
	if err := adopt(n, row); err != nil {
		return nil, err
	}
	return s.content.Present(ctx, n)
}

// adopt makes a node say what a submission says.
func adopt(n *content.Node, row *ent.Submission) error {
	site := row.Edges.Site
	n.Origin, n.Deleted, n.Document = row.Origin, false, content.Document{}
	n.Received = &content.Received{SourceName: site.Name, SourceURL: row.SourceURL, SourceChanged: row.SourceChanged}
	if site.ServerID != nil {
		n.Received.SiteURL = site.URL
	}
	return json.Unmarshal([]byte(row.Document), &n.Document)
}

// A Verdict is an editor's word on one version of a submission.
type Verdict struct {
	ID uuid.UUID
	// Version, if set, is the one that the editor saw.
	Version *int
	// Note is shown to the site.
	Note string
}

// Approve publishes a submission. With nil termIDs the node keeps the terms that it has.
func (s *Service) Approve(ctx context.Context, v Verdict, termIDs []uuid.UUID) error {
	return s.decide(ctx, v, Approved, func(tx *store.Tx, row *ent.Submission) error {
		n, err := tx.NodeByID(ctx, row.ID)
		if err != nil {
			return err
		}
		if n == nil {
			n = &content.Node{ID: row.ID}
		} else if n.Received == nil {
			return errTaken
		}
		if err := adopt(n, row); err != nil {
			return err
		}
		n.SetStatus(true)
		if termIDs != nil {
			n.Terms = content.TermsByID(termIDs)
		}
		return editorial.Save(ctx, tx, n)
	})
}

// Decline turns a submission down. A version that was approved before stays as it is.
func (s *Service) Decline(ctx context.Context, v Verdict) error {
	return s.decide(ctx, v, Declined, func(*store.Tx, *ent.Submission) error { return nil })
}

const maxNoteLength = 2000

func (s *Service) decide(ctx context.Context, v Verdict, outcome State, apply func(*store.Tx, *ent.Submission) error) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	if utf8.RuneCountInString(v.Note) > maxNoteLength {
		return fault.New(fault.LimitExceeded, "The note is longer than %d characters.", maxNoteLength)
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		row, err := find(ctx, &tx.Reader, v.ID)
		switch {
		case row == nil:
			return cmp.Or(err, fault.New(fault.NotFound, "No site has submitted a node with the id %s.", v.ID))
		case v.Version != nil && *v.Version != row.Version:
			return fault.New(fault.StaleRevision, "%s has sent a newer version in the meantime. Look at that one first.", row.Edges.Site.Name)
		case State(row.State) == Withdrawn:
			return fault.New(fault.Conflict, "%s has withdrawn it.", row.Edges.Site.Name)
		case State(row.State) == Approved && outcome == Declined:
			return fault.New(fault.Conflict, "It has already been approved. Unpublish the node to take it down.")
		}
		if err := apply(tx, row); err != nil {
			return err
		}
		auth.Audit(ctx, tx, "submission."+strings.ToLower(string(outcome)), row.ID, row.Title)
		return tx.Submission.UpdateOne(row).SetState(string(outcome)).SetNote(strings.TrimSpace(v.Note)).
			SetDecidedAt(store.Now()).SetDecidedBy(auth.From(ctx).Name).Exec(ctx)
	})
}

// Outcomes tells the calling site where those of the nodes that it submitted stand.
func (s *Service) Outcomes(ctx context.Context, ids []uuid.UUID) ([]*ent.Submission, error) {
	siteID, err := auth.RequireSite(ctx)
	if err := cmp.Or(err, editorial.CheckPageSize("The number of ids", len(ids))); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Submission, error) {
		site, err := r.Site.Get(ctx, siteID)
		if err != nil {
			return nil, err
		}
		return r.Submission.Query().Where(submittedBy(site), submission.IDIn(ids...)).Select(outline...).All(ctx)
	})
}

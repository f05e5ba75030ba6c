package review

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/submission"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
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

// A Submission is the latest version of a node that a site has pushed.
type Submission struct {
	// ID is the node's.
	ID                         uuid.UUID
	Title, SiteName, SourceURL string
	State                      State
	// Version rises with each push and withdrawal.
	Version         int
	SubmittedAt     time.Time
	DecidedAt       *time.Time
	DecidedBy, Note string
	// TakenDown says, in an outcome, that what was approved is no longer published.
	TakenDown bool

	origin   uuid.UUID
	received content.Received
	// document is empty in lists.
	document string
}

// submissionOf needs the row's site.
func submissionOf(row *ent.Submission) Submission {
	site := row.Edges.Site
	received := content.Received{SourceName: site.Name, SourceURL: row.SourceURL, SourceChanged: row.SourceChanged}
	if site.ServerID != nil {
		received.SiteURL = site.URL
	}
	return Submission{
		ID: row.ID, Title: row.Title, SiteName: site.Name, SourceURL: row.SourceURL, State: State(row.State), Version: row.Version,
		SubmittedAt: row.SubmittedAt, DecidedAt: row.DecidedAt, DecidedBy: row.DecidedBy, Note: row.Note,
		origin: row.Origin, received: received, document: row.Document,
	}
}

// applyTo makes a node say what the submission says.
func (s *Submission) applyTo(n *content.Node) error {
	n.Origin, n.Received = s.origin, new(s.received)
	n.Deleted = false
	n.Document = content.Document{}
	return json.Unmarshal([]byte(s.document), &n.Document)
}

var newestFirst = store.NewestFirst(submission.FieldSubmittedAt, time.Microsecond, func(row *ent.Submission) (time.Time, uuid.UUID) {
	return row.SubmittedAt, row.ID
})

// Submissions lists those in a state, or all if it is nil, newest first and without their documents.
func (s *Service) Submissions(ctx context.Context, state *State, first int, after string) (store.Page[Submission], error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return store.Page[Submission]{}, err
	}
	page, err := store.View(ctx, s.store, func(r *store.Reader) (store.Page[*ent.Submission], error) {
		query := r.Submission.Query()
		if state != nil {
			query.Where(submission.State(string(*state)))
		}
		page, err := store.ReadPage(ctx, query.Clone().WithSite().Select(withoutDocument...).SubmissionQuery, newestFirst, first, after)
		if err != nil {
			return page, err
		}
		page.Total, err = query.Count(ctx)
		return page, err
	})
	return store.MapPage(page, submissionOf), err
}

// withoutDocument is the columns that lists need.
var withoutDocument = slices.DeleteFunc(slices.Clone(submission.Columns), func(column string) bool { return column == submission.FieldDocument })

// Submission gives the latest submission of a node, or nil.
func (s *Service) Submission(ctx context.Context, id uuid.UUID) (*Submission, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (*Submission, error) { return find(ctx, r, id) })
}

func find(ctx context.Context, r *store.Reader, id uuid.UUID) (*Submission, error) {
	row, err := r.Submission.Query().Where(submission.ID(id)).WithSite().Only(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return new(submissionOf(row)), nil
}

// Preview shows a submission as it would be if it were approved.
func (s *Service) Preview(ctx context.Context, sub *Submission) (*editorial.Node, error) {
	n := &content.Node{ID: sub.ID, Created: sub.SubmittedAt, Changed: sub.SubmittedAt}
	if err := sub.applyTo(n); err != nil {
		return nil, err
	}
	return s.content.Present(ctx, n)
}

// Outcomes tells the calling site where those of the nodes that it submitted stand.
func (s *Service) Outcomes(ctx context.Context, ids []uuid.UUID) ([]Submission, error) {
	siteID, err := auth.RequireSite(ctx)
	if err := cmp.Or(err, store.CheckPageSize("The number of ids", len(ids))); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) ([]Submission, error) {
		site, err := auth.SiteByID(ctx, r, siteID)
		if err != nil {
			return nil, err
		}
		rows, err := r.Submission.Query().Where(submittedBy(site), submission.IDIn(ids...)).WithSite().Select(withoutDocument...).All(ctx)
		held, heldErr := r.Outlines(ctx, ids)
		outcomes := make([]Submission, len(rows))
		for i, row := range rows {
			outcomes[i] = submissionOf(row)
			outcomes[i].TakenDown = outcomes[i].State == Approved && held[row.ID] != nil && !held[row.ID].Public()
		}
		return outcomes, cmp.Or(err, heldErr)
	})
}

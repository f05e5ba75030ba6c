package review

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/submission"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/content"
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

func submissionsOf(rows []*ent.Submission) []Submission {
	list := make([]Submission, len(rows))
	for i, row := range rows {
		list[i] = submissionOf(row)
	}
	return list
}

// applyTo makes a node say what the submission says.
func (s *Submission) applyTo(n *content.Node) error {
	n.Origin, n.Received = s.origin, new(s.received)
	n.Deleted = false
	n.Document = content.Document{}
	return json.Unmarshal([]byte(s.document), &n.Document)
}

// Submissions lists those in a state, or all if it is nil, newest first and without their documents.
func (s *Service) Submissions(ctx context.Context, state *State, first int, after string) (page store.Page[Submission], err error) {
	if err := cmp.Or(auth.Require(ctx, auth.Editor), store.CheckPageSize("first", first)); err != nil {
		return page, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (store.Page[Submission], error) {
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
		rows, err := query.Order(ent.Desc(submission.FieldSubmittedAt, submission.FieldID)).Limit(first + 1).WithSite().Select(withoutDocument...).All(ctx)
		page.Fill(submissionsOf(rows), first, func(s Submission) string { return store.EncodeCursor(s.SubmittedAt.UnixMicro(), s.ID) })
		return page, err
	})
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
		return submissionsOf(rows), err
	})
}

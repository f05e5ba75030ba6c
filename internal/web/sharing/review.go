package sharing

import (
	"cmp"
	"context"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func (p Pages) listSubmissions(w http.ResponseWriter, r *http.Request) error {
	state := new(review.Waiting)
	if r.Form.Has("all") {
		state = nil
	}
	page, err := p.Review.Submissions(r.Context(), state, pageSize, ui.After(r.Context()))
	if err != nil {
		return err
	}
	return ui.Render(w, r, submissionsPage(page, state == nil))
}

// A reviewForm is a submission with all that an editor needs to decide on it.
type reviewForm struct {
	*review.Submission
	// live is the version that was approved before, or nil.
	proposed, live *editorial.Node
	// difference is nil unless the submission would replace one.
	difference    templ.Component
	terms         []content.Term
	chosenTerms   []string
	newTags, note string
}

func (p Pages) reviewForm(ctx context.Context, id uuid.UUID) (d reviewForm, err error) {
	d.Submission, err = p.Review.Submission(ctx, id)
	if d.Submission == nil {
		return d, cmp.Or(err, ui.NotFound(ctx))
	}
	var errs [4]error
	d.proposed, errs[0] = p.Review.Preview(ctx, d.Submission)
	d.live, errs[1] = p.Content.Node(ctx, id)
	d.terms, errs[2] = p.Content.Terms(ctx, nil, nil)
	if d.live != nil {
		for _, term := range d.live.Terms {
			d.chosenTerms = append(d.chosenTerms, term.ID.String())
		}
	}
	if d.live != nil && d.proposed != nil && d.State != review.Approved {
		d.difference, errs[3] = p.Difference(ctx, d.live, d.proposed)
	}
	return d, cmp.Or(errs[:]...)
}

func (p Pages) showSubmission(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	d, err := p.reviewForm(r.Context(), id)
	if err != nil {
		return err
	}
	page, err := p.NodePage(r.Context(), d.proposed, verdictForm(d))
	if err != nil {
		return err
	}
	return ui.Render(w, r, page)
}

func (p Pages) decide(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	version, _ := strconv.Atoi(r.PostFormValue("version")) // no submission has the version 0
	verdict := review.Verdict{ID: id, Version: &version, Note: r.PostFormValue("note"), NewTags: r.PostFormValue("new_tags")}
	var err error
	outcome := lang.Text("The page is published. Sites that subscribe to its terms get it now.")
	if r.PostFormValue("action") == "decline" {
		outcome = "The submission is declined."
		err = p.Review.Decline(r.Context(), verdict)
	} else {
		err = p.approve(r, verdict)
	}
	if err != nil {
		d, formErr := p.reviewForm(r.Context(), id)
		if formErr != nil {
			return formErr
		}
		d.chosenTerms, d.newTags, d.note = r.PostForm["terms"], r.PostFormValue("new_tags"), verdict.Note
		page, pageErr := p.NodePage(r.Context(), d.proposed, verdictForm(d))
		return ui.Refuse(w, r, cmp.Or(pageErr, err), page)
	}
	return ui.Done(w, r, "/admin/review", outcome)
}

func (p Pages) approve(r *http.Request, verdict review.Verdict) error {
	termIDs, err := ui.ParseIDs(r.Context(), r.Form["terms"])
	if err != nil {
		return err
	}
	return p.Review.Approve(r.Context(), verdict, append([]uuid.UUID{}, termIDs...))
}

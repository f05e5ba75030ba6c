package editing

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/nodeform"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// An editor is a node's form, as stored or as typed.
type editor struct {
	id uuid.UUID
	// stored is nil for a node that is new or deleted.
	stored *editorial.Node
	// doc is nil for a copy that follows the hub, of which only the rest can be changed.
	doc *content.Document
	// revision and hadTerms are those of the node when the editor opened it.
	revision          int
	hadTerms, termIDs []uuid.UUID
	newTags           string
	schedule          content.Schedule
	// conflict is set when someone else has saved the node since.
	conflict *conflict

	terms  []content.Term
	titles nodeform.Titles
}

// A conflict is a revision that the editor has not seen.
type conflict struct {
	revision int
	// difference is what saving would do to it; nil if the node is deleted.
	difference templ.Component
}

func (p Pages) showNew(w http.ResponseWriter, r *http.Request) error {
	typeName := r.FormValue("type")
	if !slices.Contains(content.NodeTypes(), typeName) {
		return ui.Render(w, r, typesPage())
	}
	return p.show(w, r, &editor{id: content.NewID(), doc: &content.Document{Fields: content.EmptyFields(typeName)}}, nil)
}

func (p Pages) showEditor(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	e := &editor{id: n.ID, stored: n, revision: n.Revision, hadTerms: n.TermIDs(), termIDs: n.TermIDs(), schedule: n.Schedule}
	if n.SyncState() != content.Following {
		e.doc = &n.Document
	}
	return p.show(w, r, e, nil)
}

// show answers with the form, under the reason why it was refused if there is one.
func (p Pages) show(w http.ResponseWriter, r *http.Request, e *editor, refusal error) error {
	var termsErr, titlesErr error
	e.terms, termsErr = p.Content.Terms(r.Context(), nil, nil)
	e.titles, titlesErr = p.titles(r.Context(), e.doc)
	if err := cmp.Or(termsErr, titlesErr); err != nil {
		return err
	}
	// Jodit styles its parts inline. Scripts, pictures and connections stay limited to this server.
	ui.Allow(w, "style-src-elem 'self' 'unsafe-inline'; style-src-attr 'unsafe-inline'")
	return ui.Answer(w, r, refusal, e.page())
}

// posted reads the form. It gives what was typed even with an error, unless there is nothing to show.
func (p Pages) posted(r *http.Request) (*editor, error) {
	ctx, form := r.Context(), r.PostForm
	id, err := ui.PathID(r)
	if err != nil {
		return nil, err
	}
	e := &editor{id: id, newTags: form.Get("new-tags")}
	if e.stored, err = p.Content.Node(ctx, id); err != nil {
		return nil, err
	}
	var docErr, hadErr, termsErr, fromErr, untilErr error
	if nodeform.Posted(form) || e.stored == nil {
		e.doc, docErr = nodeform.Read(ctx, form)
		if e.doc == nil {
			return nil, docErr
		}
	}
	e.revision, _ = strconv.Atoi(cmp.Or(form.Get("overwrite"), form.Get("revision"))) // a bad one is stale
	e.hadTerms, hadErr = ui.ParseIDs(ctx, form["had"])
	e.termIDs, termsErr = ui.ParseIDs(ctx, slices.Concat(form["categories"], form["tags"]))
	e.schedule.PublishAt, fromErr = postedTime(r, "publish-at")
	e.schedule.UnpublishAt, untilErr = postedTime(r, "unpublish-at")
	return e, cmp.Or(docErr, hadErr, termsErr, fromErr, untilErr)
}

func postedTime(r *http.Request, name string) (*time.Time, error) {
	at, err := nodeform.ReadMoment(r.Context(), r.PostForm, name)
	if at == nil {
		return nil, err
	}
	return new(at.Time().UTC()), err
}

func (p Pages) preview(w http.ResponseWriter, r *http.Request) error {
	e, err := p.posted(r)
	if err != nil || e.doc == nil {
		return cmp.Or(err, ui.NotFound(r.Context()))
	}
	n, err := p.Content.Preview(r.Context(), editorial.Draft{ID: e.id, Document: *e.doc, TermIDs: e.termIDs})
	if err != nil {
		return err
	}
	return p.Public.RenderNode(w, r, n, previewNotice())
}

func (p Pages) save(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	e, err := p.posted(r)
	if e == nil {
		return err
	}
	var saved []*editorial.Node
	if err == nil {
		saved, err = p.store(ctx, e, e.status(r.PostFormValue("action")))
	}
	if fault.CodeOf(err) == fault.StaleRevision {
		err = p.explainConflict(ctx, e)
	}
	if err != nil {
		return p.show(w, r, e, err)
	}
	switch n := saved[0]; {
	case n.Status:
		ui.Flash(w, r, "“%s” is saved and published.", n.Title)
	case n.Schedule.PublishAt != nil:
		ui.Flash(w, r, "“%s” is saved, and will be published %s.", n.Title, lang.Relative(ctx, *n.Schedule.PublishAt))
	default:
		ui.Flash(w, r, "“%s” is saved as a draft.", n.Title)
	}
	return ui.Redirect(w, r, pathOf(e.id, "edit"))
}

// status is what a button asks for; nil keeps it. Publishing waits for a time that is set.
func (e *editor) status(action string) *bool {
	switch action {
	case "publish":
		return new(e.schedule.PublishAt == nil || !e.schedule.PublishAt.After(time.Now()))
	case "unpublish":
		return new(false)
	}
	return nil
}

func (p Pages) store(ctx context.Context, e *editor, status *bool) ([]*editorial.Node, error) {
	typed, err := p.Content.TagIDs(ctx, e.newTags)
	if err != nil {
		return nil, err
	}
	termIDs := slices.Concat(e.termIDs, typed)
	if e.doc != nil {
		return p.Content.SaveNodes(ctx, []editorial.Draft{{
			ID: e.id, Document: *e.doc, Status: status, TermIDs: termIDs, Schedule: &e.schedule, BaseRevision: &e.revision,
		}})
	}
	// The hub may have changed the terms meanwhile, so only the editor's own changes are sent.
	return p.Content.UpdateNodes(ctx, []uuid.UUID{e.id}, editorial.Changes{
		Status: status, Schedule: &e.schedule, AddTermIDs: content.Minus(termIDs, e.hadTerms), RemoveTermIDs: content.Minus(e.hadTerms, termIDs),
	})
}

// explainConflict sets e.conflict, and gives the refusal.
func (p Pages) explainConflict(ctx context.Context, e *editor) error {
	theirs := e.stored
	if theirs == nil {
		last, err := p.Content.Revisions(ctx, e.id, 1, "")
		if err != nil || len(last.Items) == 0 {
			return cmp.Or(err, ui.NotFound(ctx))
		}
		e.conflict = &conflict{revision: last.Items[0].Revision + 1}
		return ui.Fault(ctx, fault.StaleRevision, "Not saved: the node was deleted while you were editing. What you typed is still here.")
	}
	mine, err := p.Content.Preview(ctx, editorial.Draft{ID: e.id, Document: *e.doc, TermIDs: e.termIDs})
	if err != nil {
		return err
	}
	mine.PublicationDate = cmp.Or(e.doc.PublicationDate, theirs.PublicationDate)
	difference, err := p.difference(ctx, nodeform.Version{Document: &theirs.Document, Terms: theirs.Terms}, nodeform.Version{Document: &mine.Document, Terms: mine.Terms})
	if err != nil {
		return err
	}
	e.conflict = &conflict{theirs.Revision, difference}
	return ui.Fault(ctx, fault.StaleRevision, "Not saved: %s changed the node while you were editing. What you typed is still here.", theirs.Author)
}

func (p Pages) delete(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	if _, err := p.Content.DeleteNode(r.Context(), n.ID); err != nil {
		return err
	}
	return ui.Done(w, r, contentPath+"?state=deleted", "“%s” is deleted. You can restore it here.", n.Title)
}

func (p Pages) restore(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	n, err := p.Content.RestoreNode(r.Context(), id)
	if err != nil {
		return err
	}
	return ui.Done(w, r, pathOf(id, "edit"), "“%s” is restored as a draft.", n.Title)
}

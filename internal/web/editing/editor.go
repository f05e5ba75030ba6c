package editing

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/nodeform"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// An editor is a node's form, as stored or as typed.
type editor struct {
	editorial.Edit
	// stored is nil for a node that is new or deleted, and draft unless the node has one.
	stored *editorial.Node
	draft  *editorial.Draft
	// isFollowing says that the hub writes the node, so that only its terms and schedule are in the form.
	isFollowing bool
	// isUnsaved says that the form holds what has been typed.
	isUnsaved bool
	// clash is set when someone else has changed the same things. difference is nil if the node is deleted.
	clash      *editorial.ClashError
	difference templ.Component

	terms []content.Term
	names nodeform.Names
	// unpublished has the titles of what it links to and visitors cannot read.
	unpublished []string
}

func (p Pages) showNew(w http.ResponseWriter, r *http.Request) error {
	typeName := r.FormValue("type")
	if !slices.Contains(content.NodeTypes(), typeName) {
		return ui.Render(w, r, typesPage())
	}
	blank := content.Version{Document: content.Document{Fields: content.EmptyFields(typeName)}}
	return p.show(w, r, &editor{Edit: editorial.Edit{ID: content.NewID(), Typed: blank}}, nil)
}

func (p Pages) showEditor(w http.ResponseWriter, r *http.Request, n *editorial.Node) (err error) {
	e := &editor{Edit: editorial.Edit{ID: n.ID, Typed: n.Version()}, stored: n, isFollowing: n.SyncState() == content.Following}
	if e.draft, err = p.Content.Draft(r.Context(), n.ID); err != nil {
		return err
	}
	switch {
	case e.isFollowing:
		e.Typed.Document = content.Document{}
	case e.draft != nil:
		e.Typed, e.OfDraft, e.LaterDates = e.draft.Node.Version(), true, e.draft.LaterDates
	case editorial.IsUndated(n.Node):
		e.Typed.PublicationDate = content.DateTime{}
	}
	if !n.Status {
		if e.LaterDates, err = p.isInDraftSeries(r.Context(), n); err != nil {
			return err
		}
	}
	e.Base = new(e.Typed)
	return p.show(w, r, e, nil)
}

// isInDraftSeries reports whether a node is a date of a series of which none is published. Such a series is edited as one.
func (p Pages) isInDraftSeries(ctx context.Context, n *editorial.Node) (bool, error) {
	if n.Fields.Event == nil || n.Fields.Event.Series == nil {
		return false, nil
	}
	published, err := p.Content.CountNodes(ctx, editorial.ListQuery{NodeFilter: store.NodeFilter{SeriesID: &n.Fields.Event.Series.ID, Status: new(true)}})
	return published == 0, err
}

// show answers with the form, under the reason why it was refused if there is one.
func (p Pages) show(w http.ResponseWriter, r *http.Request, e *editor, refusal error) error {
	var termsErr, namesErr error
	e.terms, termsErr = p.Content.Terms(r.Context(), nil, nil)
	e.names, e.unpublished, namesErr = p.names(r.Context(), &e.Typed.Document)
	if err := cmp.Or(termsErr, namesErr); err != nil {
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
	e := &editor{isUnsaved: true, Edit: editorial.Edit{
		ID: id, NewTags: form.Get("new-tags"), OfDraft: form.Has("of-draft"), LaterDates: form.Has("later-dates"),
		Action: editorial.Action(form.Get("action")),
	}}
	var side string
	side, e.Stamp, _ = strings.Cut(form.Get("overwrite"), " ")
	if side == "theirs" {
		e.Winner = content.Theirs
	}
	var storedErr, draftErr, docErr, termsErr, fromErr, untilErr error
	e.stored, storedErr = p.Content.Node(ctx, id)
	e.draft, draftErr = p.Content.Draft(ctx, id)
	if err := cmp.Or(storedErr, draftErr); err != nil {
		return nil, err
	}
	e.isFollowing = !nodeform.Posted(form) && e.stored != nil
	if json.Unmarshal([]byte(form.Get("base")), &e.Base) != nil || e.Base != nil && !e.isFollowing && e.Base.Check() != nil {
		return nil, ui.Unreadable(ctx)
	}
	if !e.isFollowing {
		var doc *content.Document
		doc, docErr = nodeform.Read(ctx, form)
		if doc == nil {
			return nil, docErr
		}
		e.Typed.Document = *doc
	}
	was := e.base().Schedule
	e.Typed.TermIDs, termsErr = ui.ParseIDs(ctx, slices.Concat(form["categories"], form["tags"]))
	e.Typed.Schedule.PublishAt, fromErr = postedTime(r, "publish-at", was.PublishAt)
	e.Typed.Schedule.UnpublishAt, untilErr = postedTime(r, "unpublish-at", was.UnpublishAt)
	return e, cmp.Or(docErr, termsErr, fromErr, untilErr)
}

func (e *editor) base() *content.Version { return cmp.Or(e.Base, &content.Version{}) }

func postedTime(r *http.Request, name string, was *time.Time) (*time.Time, error) {
	at, err := nodeform.ReadMoment(r.Context(), r.PostForm, name, dateTimeOf(r.Context(), was))
	if at == nil {
		return nil, err
	}
	return new(at.Time().UTC()), err
}

func (p Pages) preview(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	e, err := p.posted(r)
	if err != nil || e.isFollowing {
		return cmp.Or(err, ui.NotFound(ctx))
	}
	_, unpublished, namesErr := p.names(ctx, &e.Typed.Document)
	n, err := p.Content.PreviewForVisitors(ctx, editorial.Input{ID: e.ID, Document: e.Typed.Document, TermIDs: e.Typed.TermIDs})
	if err := cmp.Or(namesErr, err); err != nil {
		return err
	}
	for _, name := range editorial.TagNames(e.NewTags) {
		n.Terms = append(n.Terms, content.Term{Name: name, Slug: content.Slug(name, "tag")})
	}
	return p.Public.RenderNode(w, r, n, previewNotice(unpublished))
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

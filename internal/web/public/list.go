package public

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const pageSize = 24

// A section lists the published nodes of some types.
type section struct {
	path        string
	title, more lang.Text
	types       []string
	// onFront is how many of them the front page shows.
	onFront int
}

var (
	articles = section{"/articles", "Articles", "All articles", []string{"NodeArticle"}, 7}
	events   = section{"/events", "Events", "All events", []string{"NodeEvent"}, 3}
	sections = []section{
		articles, events,
		{"/go", "For children", "More for children", []string{"NodeGoArticle", "NodeGoCategory", "NodeGoPage"}, 3},
		{"/pages", "Good to know", "All pages", []string{"NodePage"}, 3},
	}
)

// query leaves drafts out even for editors, who should see what visitors do.
func (s section) query(first int, after string) editorial.ListQuery {
	q := editorial.ListQuery{NodeFilter: store.NodeFilter{Types: s.types, Status: new(true)}, First: first, After: after}
	if s.path == events.path {
		q.Order, q.EventFrom = store.Soonest, new(time.Now())
	}
	return q
}

// A frontSection is the beginning of a section, on the front page.
type frontSection struct {
	section
	store.Page[*editorial.Node]
}

func (p Pages) showFront(w http.ResponseWriter, r *http.Request) error {
	var front []frontSection
	for _, s := range sections {
		list, err := p.Content.Nodes(r.Context(), s.query(s.onFront, ""))
		if err != nil {
			return err
		}
		if len(list.Items) > 0 {
			front = append(front, frontSection{s, list})
		}
	}
	return ui.Render(w, r, frontPage(front))
}

func (p Pages) showSection(w http.ResponseWriter, r *http.Request, s section) error {
	list, err := p.Content.Nodes(r.Context(), s.query(pageSize, ui.After(r.Context())))
	if err != nil {
		return err
	}
	return ui.Render(w, r, sectionPage(s, list))
}

func (p Pages) showTerm(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	term, err := p.Content.TermBySlug(ctx, r.PathValue("slug"))
	if term == nil {
		return cmp.Or(err, ui.NotFound(ctx))
	}
	if r.URL.Path != term.Path() {
		return ui.Redirect(w, r, term.Path())
	}
	query, err := p.termQuery(ctx, *term)
	if err != nil {
		return err
	}
	list, err := p.Content.Nodes(ctx, query)
	tools, toolsErr := p.TermTools(r, *term)
	if err := cmp.Or(err, toolsErr); err != nil {
		return err
	}
	return ui.Render(w, r, termPage(*term, list, tools))
}

func (p Pages) showTerms(w http.ResponseWriter, r *http.Request) error {
	usage, err := p.Content.TermUsage(r.Context())
	if err != nil {
		return err
	}
	used := map[content.TermKind][]editorial.TermUsage{}
	for _, u := range usage {
		if u.NodeCount > 0 {
			used[u.Term.Kind] = append(used[u.Term.Kind], u)
		}
	}
	return ui.Render(w, r, termsPage(used))
}

// KindName is what a term of that kind is called.
func KindName(kind content.TermKind) lang.Text {
	if kind == content.Category {
		return "Category"
	}
	return "Tag"
}

// eventTime spells when an event takes place, in its own zone.
func eventTime(ctx context.Context, e *content.Event) string {
	start := e.Start.Time()
	end, spell := e.Ends().Time().In(start.Location()), lang.DateTime
	if e.AllDay {
		spell = lang.Date
		if end.After(start) {
			end = end.Add(-time.Second) // an end at midnight belongs to the day before
		}
	}
	switch from, to := spell(ctx, start), spell(ctx, end); {
	case from == to:
		return from
	case lang.Date(ctx, start) == lang.Date(ctx, end):
		return from + "–" + lang.Clock(ctx, end)
	default:
		return from + " – " + to
	}
}

// termQuery lists a term's nodes, newest first. A term that has only events, with some
// still to come, begins with the next one instead of the most distant.
func (p Pages) termQuery(ctx context.Context, term content.Term) (editorial.ListQuery, error) {
	all := editorial.ListQuery{NodeFilter: store.NodeFilter{TermID: &term.ID, Status: new(true)}, First: pageSize, After: ui.After(ctx)}
	// The newest node usually settles it, without reading the whole term.
	newest, err := p.Content.Nodes(ctx, editorial.ListQuery{NodeFilter: all.NodeFilter, First: 1})
	if len(newest.Items) == 0 || newest.Items[0].Fields.Event == nil {
		return all, err
	}
	others, coming := all, events.query(pageSize, all.After)
	coming.TermID = &term.ID
	for _, s := range sections {
		if s.path != events.path {
			others.Types = append(others.Types, s.types...)
		}
	}
	if count, err := p.Content.CountNodes(ctx, coming); count == 0 {
		return all, err
	}
	if count, err := p.Content.CountNodes(ctx, others); count > 0 || err != nil {
		return all, err
	}
	return coming, nil
}

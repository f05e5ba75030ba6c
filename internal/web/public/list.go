package public

import (
	"cmp"
	"context"
	"net/http"
	"slices"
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
	list, err := p.listTerm(ctx, *term)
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

// A termListing is a term's page. Its coming events stand first, in their own order.
type termListing struct {
	// coming is empty past the first page, and where list itself is the coming events.
	coming, list store.Page[*editorial.Node]
}

// listTerm gives the coming events and then the rest, newest first. A term without coming events shows its past ones.
func (p Pages) listTerm(ctx context.Context, term content.Term) (l termListing, err error) {
	const comingShown = 6
	rest := editorial.ListQuery{NodeFilter: store.NodeFilter{TermID: &term.ID, Status: new(true)}, First: pageSize, After: ui.After(ctx)}
	coming := events.query(comingShown, "")
	coming.TermID = &term.ID
	if l.coming, err = p.Content.Nodes(ctx, coming); err != nil {
		return l, err
	}
	if len(l.coming.Items) > 0 {
		rest.Types = slices.DeleteFunc(content.NodeTypes(), func(name string) bool { return name == events.types[0] })
		others, err := p.Content.Nodes(ctx, editorial.ListQuery{NodeFilter: rest.NodeFilter, First: 1})
		if err != nil {
			return l, err
		}
		if len(others.Items) == 0 {
			rest.NodeFilter, rest.Order = coming.NodeFilter, coming.Order
		}
		if len(others.Items) == 0 || rest.After != "" {
			l.coming = store.Page[*editorial.Node]{}
		}
	}
	l.list, err = p.Content.Nodes(ctx, rest)
	return l, err
}

// menuTitle is what a node is called in a list.
func menuTitle(n *editorial.Node) string {
	if category := n.Fields.GoCategory; category != nil {
		return firstOf(&category.CategoryMenuTitle, &n.Title)
	}
	return n.Title
}

// colourOf gives the class for a Go category's colour.
func colourOf(n *editorial.Node) string {
	if category := n.Fields.GoCategory; category != nil {
		return firstOf(category.GoColor)
	}
	return ""
}

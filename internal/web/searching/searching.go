// Package searching has the pages that show what a search finds: records, with their facets, and nodes.
package searching

import (
	"cmp"
	"embed"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/collections"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const (
	pageSize = 20
	// A facet shows its first few values, and many once it is asked to.
	fewValues  = 6
	manyValues = 200
)

//go:embed static
var static embed.FS

var style = ui.NewAsset(static, "static/searching.css")

// Pages holds what these pages need.
type Pages struct {
	Search  *search.Service
	Records *records.Service
}

// Register adds the pages.
func (p Pages) Register(rt *ui.Router) {
	rt.Serve(style)
	rt.Handle("GET /search", auth.Anonymous, p.showRecords)
	rt.Handle("GET /search/pages", auth.Anonymous, p.showNodes)
}

func page(title string) ui.Page {
	return ui.Page{Title: title, Assets: []*ui.Asset{collections.Style, style}, Head: noIndex(), HasSearch: true}
}

// A listing is one page of the records that a search finds.
type listing struct {
	query search.Query
	*search.Result
	skip   int
	facets []search.Facet
	// names has the name of each collection that the visitor may read, by slug.
	names       map[string]string
	suggestions []search.Suggestion
	// nodes is how many pages the same words find.
	nodes int
}

func (p Pages) showRecords(w http.ResponseWriter, r *http.Request) error {
	ctx, values := r.Context(), r.URL.Query()
	l := listing{query: search.ParseQuery(values), names: map[string]string{}}
	readable, err := p.Records.Collections(ctx)
	if err != nil {
		return err
	}
	if len(readable) == 0 {
		return ui.Redirect(w, r, nodesPath(l.query.Text))
	}
	for _, c := range readable {
		l.names[c.Slug], l.names[c.ID.String()] = c.Name, c.Name
	}
	skip, _ := strconv.Atoi(values.Get("skip"))
	l.skip = min(max(0, skip), math.MaxInt32)
	if l.Result, err = p.Search.Records(ctx, l.query, search.Window{First: pageSize, Skip: l.skip}); err != nil {
		return err
	}
	if l.skip > 0 && l.skip >= l.Total {
		return ui.Redirect(w, r, l.pathAt(max(0, l.Total-1)/pageSize*pageSize))
	}
	if l.facets, err = l.Facets(ctx, nil, fewValues); err != nil {
		return err
	}
	for i, facet := range l.facets {
		if facet.Field.Parameter() == values.Get("more") {
			longer, err := l.Facets(ctx, []search.Field{facet.Field}, manyValues)
			if err != nil {
				return err
			}
			l.facets[i] = longer[0]
		}
	}
	if l.Total == 0 {
		l.suggestions, err = p.Search.Suggest(ctx, l.query)
	}
	nodes, nodesErr := p.findNodes(r, 0)
	if err := cmp.Or(err, nodesErr); err != nil {
		return err
	}
	l.nodes = nodes.Total
	return ui.Render(w, r, recordsPage(l))
}

// findNodes leaves drafts out even for editors, who should see what visitors do.
func (p Pages) findNodes(r *http.Request, first int) (*search.NodeResult, error) {
	if search.IsBlank(r.FormValue("q")) {
		return &search.NodeResult{}, nil
	}
	list := editorial.ListQuery{NodeFilter: store.NodeFilter{Status: new(true)}, First: first, After: ui.After(r.Context())}
	return p.Search.Nodes(r.Context(), search.NodeQuery{ListQuery: list, Text: r.FormValue("q")})
}

func (p Pages) showNodes(w http.ResponseWriter, r *http.Request) error {
	ctx, q := r.Context(), search.Query{Text: strings.TrimSpace(r.FormValue("q"))}
	nodes, err := p.findNodes(r, pageSize)
	readable, listErr := p.Records.Collections(ctx)
	found, searchErr := p.Search.Records(ctx, q, search.Window{})
	if err := cmp.Or(err, listErr, searchErr); err != nil {
		return err
	}
	return ui.Render(w, r, nodesPage(q, nodes, len(readable) > 0, found.Total))
}

func nodesPath(text string) string { return "/search/pages?q=" + url.QueryEscape(text) }

func withParameter(q search.Query, name, value string) string {
	values := q.Values()
	values.Set(name, value)
	return "/search?" + values.Encode()
}

func (l listing) pathAt(skip int) string {
	if skip <= 0 {
		return l.query.Path()
	}
	return withParameter(l.query, "skip", strconv.Itoa(skip))
}

// pageNumbers lists the first page, the last, and those near this one. Zero is a gap.
func (l listing) pageNumbers() (numbers []int) {
	const near = 2
	current, last := l.skip/pageSize+1, (l.Total+pageSize-1)/pageSize
	for n := 1; n <= last; n++ {
		switch {
		case n > 1 && n < current-near:
			numbers = append(numbers, 0)
			n = current - near - 1
		case n > current+near && n < last:
			numbers = append(numbers, 0)
			n = last - 1
		default:
			numbers = append(numbers, n)
		}
	}
	return numbers
}

package searching

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/nodeform"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A nodeSearch is what an address asks of the articles and events.
type nodeSearch struct {
	text    string
	filters []search.NodeFilter
	order   store.NodeOrder
}

func nodeSearchFor(text string) nodeSearch { return nodeSearch{text: text} }

var (
	nodeOrders     = []store.NodeOrder{"", store.Newest, store.Soonest}
	nodeOrderNames = map[store.NodeOrder]lang.Text{"": "Best match", store.Newest: "Newest first", store.Soonest: "Coming events"}
	nodeFacetNames = map[search.NodeField]lang.Text{search.NodeType: "Type", search.NodeTerm: "Subject", search.NodeMonth: "Month"}
)

func parameterOf(field search.NodeField) string { return "any_" + strings.ToLower(string(field)) }

func parseNodeSearch(values url.Values) nodeSearch {
	s := nodeSearch{text: query.Bounded(values.Get("q"))}
	if order := store.NodeOrder(strings.ToUpper(values.Get("sort"))); slices.Contains(nodeOrders, order) {
		s.order = order
	}
	for _, field := range search.NodeFields {
		for _, value := range slices.Compact(slices.Sorted(slices.Values(values[parameterOf(field)]))) {
			if value != "" {
				s.filters = append(s.filters, search.NodeFilter{Field: field, Value: value})
			}
		}
	}
	return s
}

func (s nodeSearch) values() url.Values {
	values := url.Values{"q": {s.text}}
	if s.order != "" {
		values.Set("sort", strings.ToLower(string(s.order)))
	}
	for _, f := range s.filters {
		values.Add(parameterOf(f.Field), f.Value)
	}
	return values
}

func (s nodeSearch) path() string { return address(nodesPath, s.values()) }

func (s nodeSearch) feedPath() string {
	s.order = ""
	return address(nodesFeedPath, s.values())
}

func (s nodeSearch) withText(text string) string {
	s.text = text
	return s.path()
}

// toggled gives the address of the search without a filter that it has, or with one that it lacks.
func (s nodeSearch) toggled(f search.NodeFilter) string {
	if at := slices.Index(s.filters, f); at >= 0 {
		s.filters = slices.Concat(s.filters[:at], s.filters[at+1:])
	} else {
		s.filters = append(slices.Clip(s.filters), f)
	}
	return s.path()
}

// query leaves drafts out even for editors, who should see what visitors do.
func (s nodeSearch) query(match search.Match, first int, after string) search.NodeQuery {
	list := editorial.ListQuery{NodeFilter: store.NodeFilter{Status: new(true)}, Order: s.order, First: first, After: after}
	if s.order == store.Soonest {
		list.EventFrom = new(store.Now())
	}
	return search.NodeQuery{ListQuery: list, Text: s.text, Match: match, AnyFilters: s.filters}
}

func (s nodeSearch) isBlank() bool { return s.text == "" && len(s.filters) == 0 }

func (p Pages) findNodes(ctx context.Context, s nodeSearch, first int, after string) (*search.NodeResult, error) {
	if s.isBlank() {
		return &search.NodeResult{}, nil
	}
	return p.Search.Nodes(ctx, s.query(search.Best, first, after))
}

// A nodeListing is one page of the articles and events that a search finds.
type nodeListing struct {
	nodeSearch
	*search.NodeResult
	facets      []facet
	constraints []constraint
	// records is how many the same words find. It is nil if the visitor may read no collection.
	records *int
}

func (p Pages) showNodes(w http.ResponseWriter, r *http.Request) (err error) {
	ctx := r.Context()
	l := nodeListing{nodeSearch: parseNodeSearch(r.Form)}
	if l.NodeResult, err = p.findNodes(ctx, l.nodeSearch, pageSize, ui.After(ctx)); err != nil {
		return err
	}
	if err := l.countFacets(ctx, r.Form.Get("more")); err != nil {
		return err
	}
	names, err := p.collectionNames(ctx)
	if err != nil {
		return err
	}
	if len(names) > 0 {
		found, err := p.Search.Records(ctx, search.Query{Text: l.text, Match: search.Best}, search.Window{})
		if err != nil {
			return err
		}
		l.records = &found.Records
	}
	return ui.Render(w, r, nodesPage(l))
}

// countFacets fills in the facets and the constraints. long is the parameter of a facet that is to show many values.
func (l *nodeListing) countFacets(ctx context.Context, long string) error {
	if l.isBlank() {
		return nil
	}
	counted, err := l.Facets(ctx, nil, manyValues)
	labels := map[search.NodeFilter]string{}
	for _, c := range counted {
		f := facet{parameter: parameterOf(c.Field), name: nodeFacetNames[c.Field]}
		if c.Field == search.NodeMonth {
			slices.Reverse(c.Values) // the latest first
		}
		for _, v := range c.Values {
			labels[v.NodeFilter] = nodeLabel(ctx, v.NodeFilter, v.Label)
			f.choices = append(f.choices, choice{
				value: v.Value, label: labels[v.NodeFilter], path: l.toggled(v.NodeFilter), count: v.Count, isChosen: slices.Contains(l.filters, v.NodeFilter),
			})
		}
		if f.parameter != long {
			f.cut(address(nodesPath, with(l.values(), "more", f.parameter)))
		}
		if f.choices != nil {
			l.facets = append(l.facets, f)
		}
	}
	for i, f := range l.filters {
		label := cmp.Or(labels[f], nodeLabel(ctx, f, "…")) // a term that no hit has goes unnamed
		l.constraints = append(l.constraints, constraint{nodeFacetNames[f.Field], label, l.toggled(f), i > 0 && l.filters[i-1].Field == f.Field})
	}
	return err
}

func nodeLabel(ctx context.Context, f search.NodeFilter, otherwise string) string {
	if f.Field == search.NodeType && slices.Contains(content.NodeTypes(), f.Value) {
		return lang.T(ctx, nodeform.NodeKind(content.EmptyFields(f.Value)).Name)
	}
	if month, err := time.Parse(search.MonthLayout, f.Value); err == nil {
		return lang.Month(ctx, month) + " " + strconv.Itoa(month.Year())
	}
	return otherwise
}

func (l nodeListing) orders(ctx context.Context) (choices []choice) {
	for _, order := range nodeOrders {
		sorted := l.nodeSearch
		sorted.order = order
		choices = append(choices, choice{label: lang.T(ctx, nodeOrderNames[order]), path: sorted.path(), isChosen: order == l.order})
	}
	return choices
}

// A nodeHit is a node, and why it was found.
type nodeHit struct {
	search.NodeHighlight
	node *editorial.Node
}

func nodeHits(found *search.NodeResult) (hits []nodeHit) {
	for i, h := range found.Highlights() {
		hits = append(hits, nodeHit{h, found.Items[i]})
	}
	return hits
}

// split parts the page's nodes that match from the close matches.
func (l nodeListing) split() (matching, near []nodeHit) {
	return splitAtClose(nodeHits(l.NodeResult), func(hit nodeHit) bool { return hit.IsClose })
}

func splitAtClose[T any](hits []T, isClose func(T) bool) (matching, near []T) {
	if first := slices.IndexFunc(hits, isClose); first >= 0 {
		return hits[:first], hits[first:]
	}
	return hits, nil
}

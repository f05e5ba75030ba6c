package searching

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A box is one of the advanced form's, with the way in which its text is spelled in a query.
type box struct {
	name  string
	label lang.Text
	spell func(text string) string
}

func fieldBox(field string, label lang.Text) box {
	// The field's own name may be a facet's parameter.
	return box{"in_" + field, label, func(text string) string { return query.InField(field, text) }}
}

var (
	wordBoxes = []box{
		{"phrase", "This exact phrase", query.Phrase}, {"either", "Any of these words", query.AnyOf}, {"without", "None of these words", query.NoneOf},
	}
	fieldBoxes = []box{
		fieldBox("title", "Title"), fieldBox("author", "Author"), fieldBox("subject", "Subject"),
		fieldBox("series", "Series"), fieldBox("journal", "Journal"), fieldBox("publisher", "Publisher"),
	}
	// tickedFields have so few values that the form can list them.
	tickedFields = []search.Field{search.Collection, search.Type, search.Format, search.Language, search.Availability}
)

// An advancedForm begins as the search from which the visitor came.
type advancedForm struct {
	query  search.Query
	groups []tickGroup
}

type tickGroup struct {
	field   search.Field
	options []ui.Option
	ticked  []string
}

func (p Pages) showAdvanced(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	form := advancedForm{query: search.ParseQuery(r.Form)}
	names, err := p.collectionNames(ctx)
	if err != nil {
		return err
	}
	all, err := p.Search.Records(ctx, search.Query{}, search.Window{})
	if err != nil {
		return err
	}
	const mostOptions = 30
	facets, err := all.Facets(ctx, tickedFields, mostOptions)
	if err != nil {
		return err
	}
	for _, f := range facets {
		if len(f.Values) > 1 {
			form.addGroup(ctx, f, names)
		}
	}
	return ui.Render(w, r, advancedPage(form))
}

// addGroup moves from the query to the group the filters that it has a box for.
func (form *advancedForm) addGroup(ctx context.Context, f search.Facet, names collectionNames) {
	group := tickGroup{field: f.Field}
	for _, v := range f.Values {
		group.options = append(group.options, ui.Option{Value: v.Value, Label: names.label(ctx, v.Filter)})
		if at := slices.Index(form.query.AnyFilters, v.Filter); at >= 0 {
			group.ticked = append(group.ticked, v.Value)
			form.query.AnyFilters = slices.Delete(form.query.AnyFilters, at, at+1)
		}
	}
	form.groups = append(form.groups, group)
}

// runAdvanced leads to an ordinary search, so that the visitor sees how to type it.
func (Pages) runAdvanced(w http.ResponseWriter, r *http.Request) error {
	q := search.ParseQuery(r.Form)
	var parts []string
	for _, b := range slices.Concat(fieldBoxes, wordBoxes) {
		parts = append(parts, b.spell(r.Form.Get(b.name)))
	}
	// The free text comes last, where a quotation that it leaves open takes in nothing else.
	q.Text = strings.Join(slices.DeleteFunc(append(parts, q.Text), search.IsBlank), " ")
	return ui.Redirect(w, r, q.Path())
}

func orderOptions(ctx context.Context) (options []ui.Option) {
	for _, order := range search.Orders {
		options = append(options, ui.Option{Value: strings.ToLower(string(order)), Label: lang.T(ctx, orderNames[order])})
	}
	return options
}

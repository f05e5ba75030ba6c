package public

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// The bounds on what one page asks of the index.
const (
	maxWorks    = 200
	maxSearches = 20
	maxResults  = 48
	usualAmount = 8
)

// A selection is the local records that a paragraph's search finds.
type selection struct {
	records []*records.Record
	path    string
}

func worksIn(n *content.Document) (ids []string) {
	for work := range content.All[*content.WorkID](n) {
		if id := firstOf(work.WorkID); id != "" && len(ids) < maxWorks && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// findWorks gives the local records for the works that a node names, by their ids.
func (p Pages) findWorks(ctx context.Context, n *content.Document) (map[string]*records.Record, error) {
	ids := worksIn(n)
	found, err := p.Search.Works(ctx, ids)
	byID := make(map[string]*records.Record, len(ids))
	for i, record := range found {
		byID[ids[i]] = record
	}
	return byID, err
}

// runSearches gives what each paragraph that holds a search finds here.
func (p Pages) runSearches(ctx context.Context, n *content.Document) (map[content.Paragraph]selection, error) {
	found := map[content.Paragraph]selection{}
	for paragraph := range content.All[content.Paragraph](n) {
		q, amount := searchOf(paragraph)
		if !asksForAnything(q) || len(found) == maxSearches {
			continue
		}
		result, err := p.Search.Records(ctx, q, search.Window{First: min(cmp.Or(max(0, int(amount)), usualAmount), maxResults)})
		if err != nil {
			return nil, err
		}
		found[paragraph] = selection{result.Items, q.Path()}
	}
	return found, nil
}

func asksForAnything(q search.Query) bool {
	return q.Text != "" || q.Filters != nil || q.AnyFilters != nil
}

// CountSearches says how many searches showing a node takes.
func CountSearches(n *editorial.Node) (count int) {
	for paragraph := range content.All[content.Paragraph](&n.Document) {
		if q, _ := searchOf(paragraph); asksForAnything(q) {
			count++
		}
	}
	return min(count, maxSearches)
}

func searchOf(paragraph content.Paragraph) (q search.Query, amount int32) {
	var cql *content.CQLSearch
	switch p := paragraph.(type) {
	case *content.MaterialGridAutomatic:
		cql, amount = p.CQLSearch, p.MaterialAmount
	case *content.GoMaterialSliderAutomatic:
		cql, amount = p.CQLSearch, p.SliderAmountOfMaterials
	case *content.GoVideoBundleAutomatic:
		cql, amount = p.CQLSearch, p.VideoAmountOfMaterials
	case *content.GoVideoBundleVerticalAuto:
		cql, amount = p.CQLSearch, p.VideoAmountOfMaterials
	case *content.MaterialGridLinkAutomatic:
		return searchAt(p.MaterialGridLink), p.MaterialAmount
	}
	if cql != nil {
		q.Text = SearchText(firstOf(cql.Value))
	}
	return q, amount
}

var (
	quoted      = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	cqlRelation = regexp.MustCompile(`[=<>]| (?:any|all|within|adj) `)
	ownField    = regexp.MustCompile(`\pL:\S`)
)

// isOwnSearch tells one that is written as in our search box from CQL.
func isOwnSearch(text string) bool {
	bare := quoted.ReplaceAllString(text, `""`)
	return !cqlRelation.MatchString(bare) && (ownField.MatchString(bare) || query.FromCQL(text) == "")
}

// SearchText gives a paragraph's search as one of ours, or "" if it is CQL that cannot be honoured whole.
func SearchText(text string) string {
	if isOwnSearch(text) {
		return strings.TrimSpace(text)
	}
	return query.FromCQL(text)
}

// FindPublic gives the first records that a search finds for a visitor.
func (p Pages) FindPublic(ctx context.Context, q search.Query, first int) (store.Page[*records.Record], error) {
	result, err := p.Search.Records(auth.As(ctx, auth.Caller{}), q, search.Window{First: first})
	if err != nil {
		return store.Page[*records.Record]{}, err
	}
	return result.Page, nil
}

// harmless are the parameters of a search's address that do not narrow what it finds.
var harmless = regexp.MustCompile(`^(?:q|advancedSearchCql|sort|page|skip|after|more|utm_.*)$`)

// searchAt reads the address of a search here, or on a Danish library's site. It gives
// none if the address has a filter that we lack, without which it would find other works.
func searchAt(address string) search.Query {
	u, err := url.Parse(address)
	if err != nil {
		return search.Query{}
	}
	given := u.Query()
	q := search.ParseQuery(given)
	if cql := given.Get("advancedSearchCql"); cql != "" {
		q = search.Query{Text: query.FromCQL(cql)}
	}
	understood := q.Values()
	for name := range given {
		if value := given.Get(name); value != "" && value != "false" && !understood.Has(name) && !harmless.MatchString(name) {
			return search.Query{}
		}
	}
	return q
}

// local is nil for a work that no record here describes.
func (v view) local(work *content.WorkID) *records.Record {
	if work == nil {
		return nil
	}
	return v.held[firstOf(work.WorkID)]
}

func textOf(record *records.Record, path string) string {
	return gjson.GetBytes(record.BibJSON, path).Str
}

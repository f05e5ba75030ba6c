package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

func newSearchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "search [QUERY...]", Short: "Find records, or nodes",
		Long: `Find records, or nodes.

A query can have "a phrase", a prefix*, -excluded words, (this OR that), an ISBN, ISSN, DOI
or call number, and title: author: subject: series: journal: publisher: year:1990..2000.`,
		Example: `  shelfwire search 'author:holm "tidal flats" -review'
  shelfwire search tides --filter language=Danish --sort newest --json
  shelfwire search --best 'Holm (2001). Tides and tidle flats. Shore 12(3)'
  shelfwire search tides --facets
  shelfwire search --nodes summer`,
	}
	flags := cmd.Flags()
	collection := flags.String("collection", "", "search only the collection with this `name`")
	filters := flags.StringArray("filter", nil, "keep the records with a facet's value, as `FACET=VALUE`; may be repeated")
	anyFilters := flags.StringArray("any", nil, "as --filter, but one `FACET=VALUE` of each facet will do")
	best := flags.Bool("best", false, "add close matches, with typos corrected, if few have all the words")
	order := flags.String("sort", "relevance", "the `order`: relevance, newest, oldest, title, author or last_added")
	limit := flags.Int("limit", 20, "the most `results`; 0 is all")
	asJSON := flags.Bool("json", false, "print each record as BibJSON on a line")
	facets := flags.Bool("facets", false, "print the facets' values and counts instead of the records")
	nodes := flags.Bool("nodes", false, "search articles, pages and events, drafts included")
	cmd.MarkFlagsMutuallyExclusive("json", "facets", "nodes")
	for _, forRecords := range []string{"collection", "filter", "any", "sort"} {
		cmd.MarkFlagsMutuallyExclusive("nodes", forRecords)
	}
	return onData(cmd, func(ctx context.Context, c call) error {
		if *limit < 0 {
			return usageError{errors.New("--limit cannot be negative")}
		}
		q, err := queryOf(strings.Join(c.args, " "), *order, *filters, *anyFilters)
		if err != nil {
			return usageError{err}
		}
		q.Collection = *collection
		if *best {
			q.Match = search.Best
		}
		if *nodes {
			return printNodes(ctx, c, search.NodeQuery{Text: q.Text, Match: q.Match}, *limit)
		}
		all, err := countRecords(ctx, c, q)
		if err != nil {
			return err
		}
		if *facets {
			return printFacets(ctx, c, all, cmp.Or(*limit, all.Total*store.MaxPageSize))
		}
		if all.Matching <= search.FewHits && all.Correction == "" {
			if err := suggest(ctx, c, q); err != nil {
				return err
			}
		}
		if all.Total == 0 {
			return nil
		}
		return printRecords(ctx, c, q, all.Matching, *limit, *asJSON)
	})
}

func queryOf(text, order string, filters, anyFilters []string) (q search.Query, err error) {
	q = search.Query{Text: text, Order: index.Order(strings.ToUpper(order))}
	if !slices.Contains(search.Orders, q.Order) {
		return q, fmt.Errorf("%q is not an order", order)
	}
	if q.Filters, err = filtersOf(filters); err != nil {
		return q, err
	}
	q.AnyFilters, err = filtersOf(anyFilters)
	return q, err
}

func filtersOf(given []string) (filters []search.Filter, _ error) {
	for _, filter := range given {
		name, value, _ := strings.Cut(filter, "=")
		parsed := search.ParseQuery(url.Values{strings.ToLower(name): {value}}).Filters
		if parsed == nil {
			return nil, fmt.Errorf("%q is not a facet and a value, as in type=book; --facets lists them", filter)
		}
		filters = append(filters, parsed...)
	}
	return filters, nil
}

func countRecords(ctx context.Context, c call, q search.Query) (*search.Result, error) {
	if q.Collection != "" {
		if _, err := findCollection(ctx, c, q.Collection); err != nil {
			return nil, err
		}
	}
	if err := c.Search.CatchUpRecords(ctx); err != nil {
		return nil, err
	}
	all, err := c.Search.Records(ctx, q, search.Window{})
	if err == nil {
		noteOutcome(c, "Records", all.Outcome, all.Total)
	}
	return all, err
}

func noteOutcome(c call, kind string, o search.Outcome, total int) {
	c.note("%s found: %d", kind, o.Matching)
	for _, ignored := range o.Ignored {
		c.note("Ignored: %s", ignored.Text)
	}
	if o.Correction != "" {
		c.note("Corrected to: %s", o.Correction)
	}
	if total > o.Matching {
		c.note("Close matches after them, marked with %s: %d", closeMark, total-o.Matching)
	}
}

// closeMark stands before the title of a close match.
const closeMark = "~"

func suggest(ctx context.Context, c call, q search.Query) error {
	suggestions, err := c.Search.Suggest(ctx, q)
	for _, s := range suggestions {
		if s.Kind == search.WithoutFilters {
			c.note("Without the filters: %d", s.Count)
		} else {
			c.note("For %q: %d", s.Query.Text, s.Count)
		}
	}
	return err
}

const recordHeader = "ID,COLLECTION,YEAR,AUTHOR,TITLE"

func recordCells(r *records.Record) []string {
	values := gjson.GetManyBytes(r.BibJSON, "year", "author.0.name", "title")
	return []string{r.ID.String(), r.Collection.Slug, values[0].Str, values[1].Str, values[2].Str}
}

// foundRecords yields a search's records. Pages are quicker for a few, and have the close matches.
func foundRecords(ctx context.Context, c call, q search.Query, limit int) iter.Seq2[*records.Record, error] {
	if q.Match != search.Best && (limit == 0 || limit > store.MaxPageSize) {
		return c.Search.Stream(ctx, q)
	}
	return store.AllPages(func(after string) (page store.Page[*records.Record], _ error) {
		found, err := c.Search.Records(ctx, q, search.Window{First: pageSizeFor(limit), After: after})
		if err != nil {
			return page, err
		}
		return found.Page, nil
	})
}

func pageSizeFor(limit int) int { return min(cmp.Or(limit, store.MaxPageSize), store.MaxPageSize) }

func printRecords(ctx context.Context, c call, q search.Query, matching, limit int, asJSON bool) error {
	var rows [][]string
	count := 0
	for r, err := range foundRecords(ctx, c, q, limit) {
		if err == nil && asJSON {
			err = json.NewEncoder(c.out).Encode(r)
		} else if err == nil {
			rows = append(rows, markedIf(q.Match == search.Best && count >= matching, recordCells(r)))
		}
		if err != nil {
			return err
		}
		count++
		if count == limit {
			break
		}
	}
	if asJSON {
		return nil
	}
	return printRows(c, recordHeader, rows)
}

// markedIf takes the last cell to be a title.
func markedIf(isClose bool, cells []string) []string {
	if isClose {
		cells[len(cells)-1] = closeMark + " " + cells[len(cells)-1]
	}
	return cells
}

func printFacets(ctx context.Context, c call, found *search.Result, limit int) error {
	facets, err := found.Facets(ctx, nil, limit)
	if err != nil {
		return err
	}
	var rows [][]string
	var add func([]search.FacetValue)
	add = func(values []search.FacetValue) {
		for _, v := range values {
			rows = append(rows, []string{v.Field.Parameter(), strconv.Itoa(v.Count), v.Value})
			add(v.Children)
		}
	}
	for _, facet := range facets {
		add(facet.Values)
	}
	return printRows(c, "FACET,RECORDS,VALUE", rows)
}

func printNodes(ctx context.Context, c call, q search.NodeQuery, limit int) error {
	if err := c.Search.CatchUpNodes(ctx); err != nil {
		return err
	}
	var rows [][]string
	var matching int
	for n, err := range store.AllPages(func(after string) (page store.Page[*editorial.Node], _ error) {
		q.First, q.After = pageSizeFor(limit), after
		found, err := c.Search.Nodes(ctx, q)
		if err != nil {
			return page, err
		}
		if after == "" {
			matching = found.Matching
			noteOutcome(c, "Nodes", found.Outcome, found.Total)
		}
		return found.Page, nil
	}) {
		if err != nil {
			return err
		}
		rows = append(rows, markedIf(q.Match == search.Best && len(rows) >= matching, []string{n.ID.String(), n.Type(), strconv.FormatBool(n.Status), n.Title}))
		if len(rows) == limit {
			break
		}
	}
	return printRows(c, "ID,TYPE,PUBLISHED,TITLE", rows)
}

func newReindexCommand() *cobra.Command {
	return onData(&cobra.Command{
		Use: "reindex", Short: "Build the search index again; a running server goes on searching",
		Example: "  shelfwire reindex", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		return c.printLine("The search index is rebuilt.", c.Search.Reindex(ctx))
	})
}

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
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

A query can have "a phrase", a prefix*, -excluded words, this OR that, an ISBN, ISSN, DOI
or call number, and title: author: subject: journal: publisher: year:1990..2000.`,
		Example: `  shelfwire search 'author:holm "tidal flats" -review'
  shelfwire search tides --filter language=Danish --sort newest --json
  shelfwire search tides --facets
  shelfwire search --nodes summer`,
	}
	flags := cmd.Flags()
	collection := flags.String("collection", "", "search only the collection with this `name`")
	filters := flags.StringArray("filter", nil, "keep the records with a facet's value, as `FACET=VALUE`; may be repeated")
	order := flags.String("sort", "relevance", "the `order`: relevance, newest, oldest, title, author or last_added")
	limit := flags.Int("limit", 20, "the most `results`; 0 is all")
	asJSON := flags.Bool("json", false, "print each record as BibJSON on a line")
	facets := flags.Bool("facets", false, "print the facets' values and counts instead of the records")
	nodes := flags.Bool("nodes", false, "search articles, pages and events, drafts included")
	cmd.MarkFlagsMutuallyExclusive("json", "facets", "nodes")
	for _, forRecords := range []string{"collection", "filter", "sort"} {
		cmd.MarkFlagsMutuallyExclusive("nodes", forRecords)
	}
	return onData(cmd, func(ctx context.Context, c call) error {
		if *limit < 0 {
			return usageError{errors.New("--limit cannot be negative")}
		}
		if *nodes {
			return printNodes(ctx, c, strings.Join(c.args, " "), *limit)
		}
		q, err := queryOf(strings.Join(c.args, " "), *order, *filters)
		if err != nil {
			return usageError{err}
		}
		q.Collection = *collection
		if q.Collection != "" {
			if _, err := findCollection(ctx, c, q.Collection); err != nil {
				return err
			}
		}
		if err := c.Search.CatchUpRecords(ctx); err != nil {
			return err
		}
		all, err := c.Search.Records(ctx, q, search.Window{})
		if err != nil {
			return err
		}
		c.note("Records found: %d", all.Total)
		if *facets {
			return printFacets(c, all.Facets(nil, cmp.Or(*limit, all.Total*store.MaxPageSize)))
		}
		if all.Total == 0 {
			return suggest(ctx, c, q)
		}
		return printRecords(ctx, c, q, *limit, *asJSON)
	})
}

func queryOf(text, order string, filters []string) (search.Query, error) {
	q := search.Query{Text: text, Order: index.Order(strings.ToUpper(order))}
	if !slices.Contains(search.Orders, q.Order) {
		return q, fmt.Errorf("%q is not an order", order)
	}
	for _, filter := range filters {
		name, value, _ := strings.Cut(filter, "=")
		parsed := search.ParseQuery(url.Values{strings.ToLower(name): {value}}).Filters
		if parsed == nil {
			return q, fmt.Errorf("%q is not a facet and a value, as in type=book; --facets lists them", filter)
		}
		q.Filters = append(q.Filters, parsed...)
	}
	return q, nil
}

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

func printRecords(ctx context.Context, c call, q search.Query, limit int, asJSON bool) error {
	var rows [][]string
	count := 0
	for r, err := range c.Search.Stream(ctx, q) {
		if err == nil && asJSON {
			err = json.NewEncoder(c.out).Encode(r)
		} else if err == nil {
			rows = append(rows, recordCells(r))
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

func printFacets(c call, facets []search.Facet) error {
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

func printNodes(ctx context.Context, c call, text string, limit int) error {
	if err := c.Search.CatchUpNodes(ctx); err != nil {
		return err
	}
	first := min(cmp.Or(limit, store.MaxPageSize), store.MaxPageSize)
	var rows [][]string
	for n, err := range store.AllPages(func(after string) (page store.Page[*editorial.Node], _ error) {
		found, err := c.Search.Nodes(ctx, text, editorial.ListQuery{First: first, After: after})
		if err != nil {
			return page, err
		}
		if after == "" {
			c.note("Nodes found: %d", found.Total)
		}
		return found.Page, nil
	}) {
		if err != nil {
			return err
		}
		rows = append(rows, []string{n.ID.String(), n.Type(), strconv.FormatBool(n.Status), n.Title})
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

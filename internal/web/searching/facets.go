package searching

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/web/collections"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

var facetNames = map[search.Field]lang.Text{
	search.Collection: "Collection", search.Type: "Type", search.Year: "Year", search.Language: "Language",
	search.Author: "Author", search.Subject: "Subject", search.Format: "Format", search.Availability: "Availability",
	search.Location: "Location", search.CallNumber: "Call number",
}

var orderNames = map[index.Order]lang.Text{
	index.ByRelevance: "Best match", index.ByNewest: "Newest year", index.ByOldest: "Oldest year",
	index.ByTitle: "Title", index.ByAuthor: "Author", index.ByLastAdded: "Last added",
}

var availabilityNames = map[string]lang.Text{search.Available: "Available", search.NotAvailable: "Not available", search.Online: "Online"}

func orderOptions(ctx context.Context) (options []ui.Option) {
	for _, order := range search.Orders {
		options = append(options, ui.Option{Value: strings.ToLower(string(order)), Label: lang.T(ctx, orderNames[order])})
	}
	return options
}

// label spells a value for a person.
func (l listing) label(ctx context.Context, f search.Filter) string {
	switch levels := f.Levels(); {
	case f.Field == search.Collection:
		return cmp.Or(l.names[f.Value], f.Value)
	case f.Field == search.Type:
		return collections.TypeName(ctx, f.Value)
	case f.Field == search.Availability && availabilityNames[f.Value] != "":
		return lang.T(ctx, availabilityNames[f.Value])
	default:
		return levels[len(levels)-1]
	}
}

func (l listing) isChosen(f search.Filter) bool { return slices.Contains(l.query.Filters, f) }

// leadsTo reports whether a value is chosen, or lies above one that is.
func (l listing) leadsTo(f search.Filter) bool { return slices.ContainsFunc(l.query.Filters, f.Covers) }

// A constraint is something that narrows the search, and the search without it.
type constraint struct {
	name    lang.Text
	value   string
	without search.Query
}

func (l listing) constraints(ctx context.Context) (all []constraint) {
	if q := l.query; q.Text != "" {
		q.Text = ""
		all = append(all, constraint{"Words", l.query.Text, q})
	}
	for _, f := range l.query.Filters {
		all = append(all, constraint{facetNames[f.Field], l.label(ctx, f), l.query.Without(f)})
	}
	if years := l.query.Years; years != (query.Years{}) {
		all = append(all, constraint{facetNames[search.Year], spellYears(years), l.within(query.Years{})})
	}
	return all
}

func (l listing) within(years query.Years) search.Query {
	l.query.Years = years
	return l.query
}

func spellYear(year int) string {
	if year == 0 {
		return ""
	}
	return strconv.Itoa(year)
}

func spellYears(years query.Years) string {
	if years.From == years.To {
		return spellYear(years.From)
	}
	return spellYear(years.From) + "–" + spellYear(years.To)
}

// The histogram's size, in its own units.
const (
	barWidth  = 10
	barHeight = 60
	maxBars   = 24
)

// A bar counts the records of some years.
type bar struct {
	query.Years
	count, height int
}

// histogram spreads years, which are in order, over bars of a round width.
func histogram(years []search.FacetValue) []bar {
	yearOf := func(v search.FacetValue) int {
		year, _ := strconv.Atoi(v.Value) // the index spelled it
		return year
	}
	first, last := yearOf(years[0]), yearOf(years[len(years)-1])
	widths := []int{1, 2, 5, 10, 20, 25, 50, 100, 200, 500}
	width := widths[slices.IndexFunc(widths, func(w int) bool { return last/w-first/w < maxBars })]
	bars, tallest := make([]bar, last/width-first/width+1), 0
	for _, v := range years {
		b := &bars[yearOf(v)/width-first/width]
		b.count += v.Count
		tallest = max(tallest, b.count)
	}
	for i := range bars {
		from := (first/width + i) * width
		bars[i].Years = query.Years{From: max(from, first), To: min(from+width-1, last)}
		bars[i].height = max(2, bars[i].count*barHeight/tallest)
	}
	return bars
}

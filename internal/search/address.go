package search

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// Parameter is the field's name in an address and on the command line.
func (f Field) Parameter() string { return strings.ToLower(string(f)) }

// AnyParameter is the name under which the field's values mean either.
func (f Field) AnyParameter() string { return "any_" + f.Parameter() }

// ParseQuery reads the parameters of a search's address. It ignores what it does not know.
func ParseQuery(values url.Values) Query {
	q := Query{Text: query.Bounded(values.Get("q"))}
	if order := index.Order(strings.ToUpper(values.Get("sort"))); slices.Contains(Orders[1:], order) {
		q.Order = order
	}
	year := func(name string) int {
		n, _ := strconv.Atoi(strings.TrimSpace(values.Get(name)))
		return max(0, n)
	}
	q.Years.From, q.Years.To = year("from"), year("to")
	if q.Years.To != 0 && q.Years.From > q.Years.To {
		q.Years.From, q.Years.To = q.Years.To, q.Years.From
	}
	q.Work, _ = strconv.ParseUint(values.Get("work"), 36, 64) // zero is every work
	for _, field := range Fields {
		for _, value := range values[field.Parameter()] {
			if value != "" && len(q.Filters) <= maxFilters {
				q = q.With(Filter{field, value})
			}
		}
		for _, value := range values[field.AnyParameter()] {
			if value != "" && len(q.AnyFilters) <= maxFilters {
				q = q.WithAny(Filter{field, value})
			}
		}
	}
	return q
}

// Values gives the parameters that ParseQuery reads. Collection must be a slug or a UUID.
func (q Query) Values() url.Values {
	values := url.Values{}
	add := func(name, value, unset string) {
		if value != unset {
			values.Add(name, value)
		}
	}
	add("q", q.Text, "")
	add("sort", strings.ToLower(string(q.Order)), "")
	add("from", strconv.Itoa(q.Years.From), "0")
	add("to", strconv.Itoa(q.Years.To), "0")
	add(Collection.Parameter(), q.Collection, "")
	for _, f := range q.Filters {
		add(f.Field.Parameter(), f.Value, "")
	}
	for _, f := range q.AnyFilters {
		add(f.Field.AnyParameter(), f.Value, "")
	}
	add("work", strconv.FormatUint(q.Work, 36), "0")
	return values
}

// Path is the address of the page that shows the query's result.
func (q Query) Path() string { return strings.TrimSuffix("/search?"+q.Values().Encode(), "?") }

// With adds a filter, in place of any that lies above or below it.
func (q Query) With(f Filter) Query {
	q.Filters = with(q.Filters, f)
	return q
}

// WithAny is With for AnyFilters.
func (q Query) WithAny(f Filter) Query {
	q.AnyFilters = with(q.AnyFilters, f)
	return q
}

func with(filters []Filter, f Filter) []Filter {
	return append(slices.DeleteFunc(slices.Clone(filters), func(held Filter) bool { return held.Covers(f) || f.Covers(held) }), f)
}

// Without removes a filter of either kind, and any below it.
func (q Query) Without(f Filter) Query {
	q.Filters = slices.DeleteFunc(slices.Clone(q.Filters), f.Covers)
	q.AnyFilters = slices.DeleteFunc(slices.Clone(q.AnyFilters), f.Covers)
	return q
}

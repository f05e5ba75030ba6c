package query

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const lastYear = 9999

var yearPattern = regexp.MustCompile(`^(\d{1,4})?(-|–|\.\.)?(\d{1,4})?\)*$`)

// Years is a span with both ends included. Zero leaves an end open.
type Years struct{ From, To int }

// Has reports whether a year is in the span. An unknown year, zero, is only in the span of all.
func (y Years) Has(year int) bool {
	return y == Years{} || year != 0 && y.From <= year && year <= y.last()
}

func (y Years) last() int { return cmp.Or(y.To, lastYear) }

// Year gives the word that stands for a document's year.
func Year(year int) string { return fmt.Sprintf("year%s%04d", joint, year) }

// years reads a token that names a year or a span.
func (t token) years() (y Years, ok bool) {
	parts := yearPattern.FindStringSubmatch(strings.TrimSpace(t.text))
	if t.field != "year" || parts == nil || parts[2] == "" && parts[3] != "" {
		return Years{}, false
	}
	y.From, _ = strconv.Atoi(parts[1])
	y.To, _ = strconv.Atoi(parts[3])
	if parts[2] == "" {
		y.To = y.From
	}
	if y.From > y.last() {
		y.From, y.To = y.To, y.From
	}
	return y, y != Years{}
}

// terms spells a span as words, for where it is an alternative to other words.
// Whole decades, centuries and millennia are one prefix each.
func (y Years) terms() (terms []Term) {
	for year := y.From; year <= y.last(); {
		word, step := Year(year), 1
		for ; year%(10*step) == 0 && year+10*step-1 <= y.last(); step *= 10 {
			word = word[:len(word)-1]
		}
		terms = append(terms, Term{Words: []string{word}, Prefix: step > 1, In: Identifiers.Set()})
		year += step
	}
	return terms
}

// requireYears narrows the query to what is in one of the spans.
func (q *Query) requireYears(spans []Years) {
	slices.SortFunc(spans, func(a, b Years) int { return a.From - b.From })
	reach := spans[0].last()
	for _, y := range spans[1:] {
		if y.From > reach+1 {
			q.Gaps = append(q.Gaps, Years{reach + 1, y.From - 1})
		}
		reach = max(reach, y.last())
	}
	q.Years = Years{max(q.Years.From, spans[0].From), min(q.Years.last(), reach)}
}

// Skips reports whether a year is in one of the query's gaps.
func (q *Query) Skips(year int) bool {
	return slices.ContainsFunc(q.Gaps, func(gap Years) bool { return gap.Has(year) })
}

package query

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

const lastYear = 9999

var yearPattern = regexp.MustCompile(`^(\d{1,4})?(-|–|\.\.)?(\d{1,4})?$`)

// Years is a span with both ends included. Zero leaves an end open.
type Years struct{ From, To int }

// Has reports whether a year is in the span. An unknown year, zero, is only in the span of all.
func (y Years) Has(year int) bool {
	return y == Years{} || year != 0 && y.From <= year && year <= y.last()
}

func (y Years) last() int { return cmp.Or(y.To, lastYear) }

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

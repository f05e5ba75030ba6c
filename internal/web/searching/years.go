package searching

import (
	"slices"
	"strconv"

	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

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

package catalogs

import (
	"math"
	"slices"

	"github.com/shelfwire/shelfwire/internal/intake/catalog"
)

// The chart is in its own units, and is stretched to the page.
const (
	chartedRuns = 40
	slotWidth   = 10
	chartHeight = 100
)

// A bar is a run. Its parts are stacked from the bottom.
type bar struct {
	*catalog.Run
	x     int
	parts []part
}

type part struct {
	class     string
	y, height int
}

// barsOf takes runs newest first. Heights go by the square root, so that a full load does not flatten the other runs.
func barsOf(runs []*catalog.Run) (bars []bar, most int) {
	for _, r := range runs {
		most = max(most, r.Changes())
	}
	for _, r := range slices.Backward(runs) {
		const leastHeight = 2
		b, top := bar{Run: r, x: len(bars) * slotWidth}, chartHeight
		for i, count := range []int{r.Added, r.Changed, r.Removed} {
			if count > 0 {
				whole := (chartHeight - 2*leastHeight) * math.Sqrt(float64(r.Changes())/float64(most))
				height := max(leastHeight, int(whole*float64(count)/float64(r.Changes())))
				top -= height
				b.parts = append(b.parts, part{[]string{"added", "changed", "removed"}[i], top, height})
			}
		}
		bars = append(bars, b)
	}
	return bars, most
}

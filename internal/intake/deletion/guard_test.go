package deletion_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/deletion"
)

func TestTheMostThatAGuardAllows(t *testing.T) {
	for guard, most := range map[deletion.Guard]int{
		{Percent: 10, Size: 212}:                 21,
		{Percent: 10, Size: 212, Confirmed: 208}: 208,
		{Percent: 10, Size: 20}:                  5,
		{Percent: 10, Size: 8}:                   4,
		{Percent: 10, Size: 1}:                   0,
		{Percent: 0, Size: 212}:                  0,
	} {
		if !guard.Allows(most) || guard.Allows(most+1) {
			t.Errorf("%+v does not draw the line after %d", guard, most)
		}
	}
}

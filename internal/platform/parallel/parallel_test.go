package parallel_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/platform/parallel"
)

func TestMapKeepsTheOrder(t *testing.T) {
	var inputs, want []int
	for n := range 1000 {
		inputs, want = append(inputs, n), append(want, n*n)
	}
	if got := parallel.Map(inputs, func(n int) int { return n * n }); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "divide by zero") {
			t.Errorf("recovered %s", cause)
		}
	}()
	parallel.Map([]int{2, 1, 0}, func(n int) int { return 1 / n })
}

func TestOverlapStopsAtTheFirstError(t *testing.T) {
	errFull, errEmpty := errors.New("full"), errors.New("empty")
	for _, c := range []struct {
		supply, room int
		want         error
	}{{supply: 3, room: 9, want: errEmpty}, {supply: 9, room: 3, want: errFull}} {
		var taken []int
		err := parallel.Overlap(t.Context(), func(n int) error {
			if len(taken) == c.room {
				return errFull
			}
			taken = append(taken, n)
			return nil
		}, func(_ context.Context, emit func(int) error) error {
			for n := range c.supply {
				if err := emit(n); err != nil {
					return err
				}
			}
			return errEmpty
		})
		if !errors.Is(err, c.want) || !slices.Equal(taken, []int{0, 1, 2}) {
			t.Errorf("%+v: took %v, then %v", c, taken, err)
		}
	}
}

func TestStreamKeepsTheOrderOfResultsAndErrors(t *testing.T) {
	errOdd := errors.New("odd")
	inputs := func(yield func(int, error) bool) {
		for n := 1; yield(n, []error{nil, errOdd}[n%2]); {
			n++
		}
	}
	count := 0
	for square, err := range parallel.Stream(inputs, func(n int) int { return n }, func(number, n int) (int, error) { return number * n, nil }) {
		count++
		if isOdd := count%2 == 1; errors.Is(err, errOdd) != isOdd || !isOdd && square != count*count {
			t.Fatalf("result %d is %d, %v", count, square, err)
		}
		if count == 5000 {
			break
		}
	}
}

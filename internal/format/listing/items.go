package listing

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/shelfwire/shelfwire/content"
)

// Limits on one batch, which is stored in one transaction.
const (
	MaxItems     = 50_000
	maxItemBytes = 64 << 20
)

// ErrTooMany is the error of a batch past the limits.
var ErrTooMany = fmt.Errorf("the batch has more than %d items or %d MB of text; use a shorter period, keep or horizon", MaxItems, maxItemBytes>>20)

// Items collects what a Format finds. The zero value is empty.
type Items struct {
	List     []Item
	Problems []Problem
	// PastHorizon says that a recurring event goes on after Batch.Until, so that the
	// batch is imported again when that moves, even from the same file.
	PastHorizon bool

	byKey map[string]int
	bytes int
}

// A Problem is a rejected item, or a warning.
type Problem struct {
	Line     int
	Message  string
	Rejected bool
	// Series is that of a rejected item, or its key.
	Series string
}

// Add tidies an item's text and adds it, or rejects it. The only error is ErrTooMany.
func (o *Items) Add(it Item) error {
	it.Title, it.Subtitle, it.Summary = Excerpt(it.Title, content.MaxNameLength), OneLine(it.Subtitle), OneLine(it.Summary)
	it.Author, it.Location, it.Text, it.HTML = OneLine(it.Author), OneLine(it.Location), Lines(it.Text), Lines(it.HTML)
	it.Language = strings.ReplaceAll(strings.TrimSpace(it.Language), "_", "-")
	if content.CheckLanguage(it.Language) != nil {
		it.Language = ""
	}
	it.Series = cmp.Or(it.Series, it.Key)
	if err := it.check(); err != nil {
		o.Reject(it.Line, it.Series, err)
		return nil
	}
	if i, taken := o.byKey[it.Key]; taken {
		if first := o.List[i]; first.Title == it.Title && first.Start.Equal(it.Start) {
			o.Warn(it.Line, "%.60q is listed twice", it.Title)
		} else {
			o.Reject(it.Line, "", fmt.Errorf("%.60q has the same key as %.60q: %.80s", it.Title, first.Title, it.Key))
		}
		return nil
	}
	o.bytes += it.size()
	if len(o.List) == MaxItems || o.bytes > maxItemBytes {
		return ErrTooMany
	}
	if o.byKey == nil {
		o.byKey = map[string]int{}
	}
	o.byKey[it.Key] = len(o.List)
	o.List = append(o.List, it)
	return nil
}

// size counts the text that a recurring event repeats in every occurrence.
func (it *Item) size() int {
	size := len(it.Text) + len(it.HTML) + len(it.Location) + len(it.Subtitle) + len(it.Link)
	for _, genre := range it.Genres {
		size += len(genre)
	}
	return size
}

func (it *Item) check() error {
	switch {
	case it.Title == "":
		return errors.New("an item has no title")
	case it.Key == "":
		return fmt.Errorf("%.60q has no key", it.Title)
	case !it.End.IsZero() && it.End.Before(it.Start):
		return fmt.Errorf("%.60q ends before it starts", it.Title)
	}
	return nil
}

// Reject reports an item that cannot be read. If its key or series is known, the
// version that was last imported stays.
func (o *Items) Reject(line int, series string, err error) {
	o.Problems = append(o.Problems, Problem{Line: line, Message: err.Error(), Rejected: true, Series: series})
}

// Warn reports something that was put right.
func (o *Items) Warn(line int, format string, args ...any) {
	o.Problems = append(o.Problems, Problem{Line: line, Message: fmt.Sprintf(format, args...)})
}

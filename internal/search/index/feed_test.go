package index_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// forms has the words of the test's language, each with the one that it is a form of.
var forms = map[string]string{
	"tide": "tide", "tides": "tide", "tidal": "tidal", "moon": "moon", "moons": "moon", "city": "city", "cities": "city",
	"harbour": "harbour", "harbours": "harbour", "salt": "salt", "salted": "salt", "ebb": "ebb", "kelp": "kelp", "zinc": "zinc",
}

var (
	vocabulary = slices.Sorted(maps.Keys(forms))
	scopes     = []string{"open", "staff", "secret"}
)

// An item has several colours, and at most one decade. One of its colours is a shade that few others have.
const colour, decade index.Facet = 1, 2

// An item is one version of something in a fakeFeed.
type item struct {
	key, position int64
	removed       bool
	scope         string
	title, text   []string
	year          int
	colours       []string
}

func randomItem(random *rand.Rand) item {
	some := func(most int) (text []string) {
		for range random.IntN(most + 1) {
			// Some words are in most items, and some in few.
			text = append(text, vocabulary[random.IntN(1+random.IntN(len(vocabulary)))])
		}
		return text
	}
	return item{
		scope: scopes[random.IntN(1+random.IntN(len(scopes)))], title: some(3), text: some(12),
		year:    []int{0, 1990, 2000, 2010}[random.IntN(4)],
		colours: []string{"red", "green", "blue", fmt.Sprint("shade ", random.IntN(20_000))}[random.IntN(5):],
	}
}

// stamp is a word that no other version of any item has.
func (it item) stamp() string { return fmt.Sprintf("stamp%dx", it.position) }

func (it item) document() index.Document {
	d := index.Document{Key: it.key, Position: it.position, First: it.key == it.position, Removed: it.removed}
	if it.removed {
		return d
	}
	d.Languages, d.Year = words.LanguageCalled("English"), uint16(it.year)
	d.SortTitle, d.Payload = []byte(strings.Join(it.title, " ")), []byte(it.stamp())
	d.Values = []index.Value{{Facet: index.Scope, Text: it.scope}}
	for _, text := range it.colours {
		d.Values = append(d.Values, index.Value{Facet: colour, Text: text})
	}
	if it.year != 0 {
		d.Values = append(d.Values, index.Value{Facet: decade, Text: strconv.Itoa(it.year)})
	}
	d.Add(query.Title, strings.Join(it.title, " "))
	d.Add(query.Text, strings.Join(it.text, " "))
	d.Add(query.Publisher, it.stamp())
	return d
}

// A fakeFeed has, like the real one, only the latest version of each item, in the order of their changes.
type fakeFeed struct {
	items []item
	head  int64
	// history changes with a restore.
	history string
}

// save adds the item, or with a key replaces the one that has it.
func (f *fakeFeed) save(it item) {
	if it.key != 0 {
		f.items = slices.DeleteFunc(f.items, func(old item) bool { return old.key == it.key })
	}
	f.head++
	it.position, it.key = f.head, cmp.Or(it.key, f.head)
	f.items = append(f.items, it)
}

// change adds, replaces or removes an item.
func (f *fakeFeed) change(random *rand.Rand) {
	it := randomItem(random)
	if len(f.items) > 0 && random.IntN(2) == 0 {
		it.key, it.removed = f.items[random.IntN(len(f.items))].key, random.IntN(2) == 0
	}
	f.save(it)
}

// restore goes back to a time when there were half as many items.
func (f *fakeFeed) restore() {
	f.items, f.history, f.head = f.items[:len(f.items)/2], f.history+"'", 0
	if len(f.items) > 0 {
		f.head = f.items[len(f.items)-1].position
	}
}

func (f *fakeFeed) markAt(position int64) feed.Mark {
	if position == 0 {
		return feed.Mark{}
	}
	return feed.Mark{Position: position, Cursor: f.history + strconv.FormatInt(position, 10)}
}

func (f *fakeFeed) Last(context.Context) (feed.Mark, error) { return f.markAt(f.head), nil }

func (f *fakeFeed) IsLost(_ context.Context, mark feed.Mark) (bool, error) {
	return mark != f.markAt(mark.Position), nil
}

func (f *fakeFeed) After(_ context.Context, position int64) (page []index.Document, end feed.Mark, _ error) {
	first, _ := slices.BinarySearchFunc(f.items, position+1, func(it item, wanted int64) int { return cmp.Compare(it.position, wanted) })
	for _, it := range f.items[first:min(len(f.items), first+100)] {
		page, end = append(page, it.document()), f.markAt(it.position)
	}
	return page, end, nil
}

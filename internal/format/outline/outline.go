// Package outline looks at JSON, HTML or XML that nobody has described yet. It finds the lists
// in it and what their items hold, as expressions for package mapped, and guesses which is which.
package outline

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

const (
	// sampledItems of a list are looked into, to a depth of partDepth.
	sampledItems = 20
	partDepth    = 4
	maxParts     = 80
	// maxCandidates lists are weighed, and the best maxLists of them given.
	maxCandidates = 200
	maxLists      = 8
)

// A List is something that a document has several of.
type List struct {
	// Items finds them.
	Items string
	Count int
	Parts []*Part
	// Fields is the guess, by the names under an importer's fields.
	Fields map[string]string

	sampled int
}

// A Part is something that items hold.
type Part struct {
	Expression string
	// Sample is the start of its first value.
	Sample string

	// names are what the document calls it, the most telling first.
	names    []string
	values   []string
	hasDates bool
	// lastItem is the last that had it, counted from 1.
	lastItem int
}

// Of gives the lists of a document in the format json, html or xml, the likeliest first.
// A document in another format, or one that is broken, has none.
func Of(format, text string, now time.Time) (lists []*List) {
	switch format {
	case "json":
		lists = jsonLists(text)
	case "html":
		lists = htmlLists(text)
	case "xml":
		lists = xmlLists(text)
	}
	lists = slices.DeleteFunc(lists, func(l *List) bool { return len(l.Parts) == 0 })
	for _, l := range lists {
		l.guess(now)
	}
	slices.SortStableFunc(lists, func(a, b *List) int { return cmp.Compare(b.score(), a.score()) })
	return lists[:min(len(lists), maxLists)]
}

// IsEvents reports whether the guess makes events of the items.
func (l *List) IsEvents() bool { return l.Fields["start"]+l.Fields["date"] != "" }

// IsDated reports whether the guess gives the items a title and some date.
func (l *List) IsDated() bool {
	return l.Fields["title"] != "" && (l.IsEvents() || l.Fields["published"] != "")
}

// Sample is something that the first item says: its title, if that is known.
func (l *List) Sample() string {
	return l.Parts[max(0, slices.IndexFunc(l.Parts, func(p *Part) bool { return p.Expression == l.Fields["title"] }))].Sample
}

// score goes by how much is understood of the items, since a menu is long too.
func (l *List) score() float64 {
	if l.Fields["title"] == "" {
		return 0
	}
	understood := len(l.Fields)
	if l.IsDated() {
		understood += 4
	}
	return float64(understood) * math.Log2(float64(min(l.Count, sampledItems))+1)
}

// nextItem counts an item, and reports whether its parts are wanted.
func (l *List) nextItem() bool {
	l.Count++
	l.sampled = min(l.Count, sampledItems)
	return l.Count <= sampledItems
}

// add notes a value of the present item. An expression's first value is the one that counts.
func (l *List) add(expression, value string, names ...string) {
	const sampleLength, longest = 70, 2000
	value = listing.Excerpt(value, longest)
	i := slices.IndexFunc(l.Parts, func(p *Part) bool { return p.Expression == expression })
	if value == "" || i < 0 && len(l.Parts) == maxParts {
		return
	}
	if i < 0 {
		i = len(l.Parts)
		l.Parts = append(l.Parts, &Part{Expression: expression, Sample: listing.Excerpt(value, sampleLength)})
		for _, name := range names {
			l.Parts[i].names = append(l.Parts[i].names, plainName.Replace(strings.ToLower(name)))
		}
	}
	if p := l.Parts[i]; p.lastItem != l.Count {
		p.values, p.lastItem = append(p.values, value), l.Count
	}
}

var plainName = strings.NewReplacer("_", "", "-", "", " ", "")

// candidates are lists in the order in which they were met.
type candidates struct {
	all     []*List
	byItems map[string]*List
}

// list gives the one with an expression, or nil if there are too many.
func (c *candidates) list(items string) *List {
	if c.byItems == nil {
		c.byItems = map[string]*List{}
	}
	if c.byItems[items] == nil && len(c.all) < maxCandidates {
		c.byItems[items] = &List{Items: items}
		c.all = append(c.all, c.byItems[items])
	}
	return c.byItems[items]
}

// namesOf gives what to call the end of a path: start.dateTime is a start, and venue.name no name.
func namesOf(path []string) []string {
	if len(path) == 1 {
		return path
	}
	whole, parent, last := strings.Join(path, ""), path[len(path)-2], path[len(path)-1]
	switch {
	case wrapper.MatchString(path[0]):
		return namesOf(path[1:])
	case ownValue.MatchString(last):
		return []string{whole, parent}
	}
	return []string{whole}
}

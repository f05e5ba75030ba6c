package feeds

import "github.com/shelfwire/shelfwire/internal/format/listing"

// An entry is an item whose Key is still what the feed gave for its id, if anything.
type entry struct {
	listing.Item
	isAtom bool
	// address is the link as the feed's own address resolves it, which stays the same if the site's changes.
	address string
}

// isAnother tells two articles with one id from two versions of an article, which Atom allows.
func (e entry) isAnother(first entry) bool {
	if e.address == first.address {
		return e.Title != first.Title && !e.isAtom
	}
	return e.Title != first.Title || !e.Published.Equal(first.Published)
}

// setKeys gives a key to the entries that have no id, or one that other articles have too.
func setKeys(entries []entry) {
	firstWith, shared, linked := map[string]int{}, map[string]bool{"": true}, map[string]int{}
	for i, e := range entries {
		linked[e.address]++
		if first, seen := firstWith[e.Key]; !seen {
			firstWith[e.Key] = i
		} else if e.isAnother(entries[first]) {
			shared[e.Key] = true
		}
	}
	for i := range entries {
		e := &entries[i]
		if !shared[e.Key] {
			continue
		}
		e.Key = e.address
		// Some feeds send every item to the same page, or to none.
		if e.address == "" || linked[e.address] > 1 {
			e.Key += " " + e.Published.UTC().Format("2006-01-02T15:04 ") + listing.OneLine(e.Title)
		}
	}
}

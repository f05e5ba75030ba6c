package index

import (
	"encoding/binary"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

type weighedTerm struct {
	in            query.Fields
	weight, words float32
	endsGroup     bool
}

func weigh(groups [][]query.Term) (terms []weighedTerm) {
	for _, group := range groups {
		for i, term := range group {
			terms = append(terms, weighedTerm{term.In, term.Weight(), float32(len(term.Words)), i == len(group)-1})
		}
	}
	return terms
}

var fieldWeights = [query.FieldCount]float32{
	query.Title: 8, query.OtherTitles: 3, query.Author: 7, query.Subject: 3,
	query.Journal: 2, query.Publisher: 1.5, query.Text: 1, query.Identifiers: 20,
}

// worth has for each set of fields the weight of its best, and a little for each other.
var worth = func() (table [1 << query.FieldCount]float32) {
	for set := range table {
		var best, sum float32
		for field, weight := range fieldWeights {
			if set&(1<<field) != 0 {
				best, sum = max(best, weight), sum+weight
			}
		}
		table[set] = best + (sum-best)/5
	}
	return table
}()

// score is zero if a group has no term in a field that it asks for. It depends on no other
// document, so pages stay in order while others are written, and tell nothing of private ones.
func score(e *entry, terms []weighedTerm, fields []byte) float32 {
	var sum, ofGroup, inTitle float32
	for i, term := range terms {
		found := query.Fields(binary.NativeEndian.Uint32(fields[4*i:])) & term.in
		ofGroup += term.weight * worth[found]
		if found&query.Title.Set() != 0 {
			inTitle += term.words
		}
		if term.endsGroup {
			if ofGroup == 0 {
				return 0
			}
			sum, ofGroup = sum+ofGroup, 0
		}
	}
	// A title that the query nearly is beats a long one that has its words, and a short text a long one.
	covered := min(1, inTitle/float32(max(1, e.titleLength)))
	return sum * (1 + covered/2) * (1 - float32(e.textLength)/4096)
}

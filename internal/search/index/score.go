package index

import (
	"math"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A document's score is that of BM25F. The usual length of each field is fixed, and not
// an average over documents, so that what a word tells of a document is stored once, in a byte.
const (
	saturation   = 2
	lengthEffect = 0.75
	// titleBonus is what a title gains by having no word besides those of the query.
	titleBonus = 0.25
)

// fieldWeights has what one occurrence counts for in each field.
type fieldWeights [query.FieldCount]float32

var (
	usualWeights = fieldWeights{
		query.Title: 5, query.OtherTitles: 2, query.Series: 2, query.Author: 5,
		query.Subject: 2, query.Journal: 1.5, query.Publisher: 1, query.Text: 1,
	}
	usualLengths = [query.FieldCount]float32{
		query.Title: 10, query.OtherTitles: 12, query.Series: 8, query.Author: 4,
		query.Subject: 12, query.Journal: 6, query.Publisher: 4, query.Text: 100,
	}
	// kinshipWeights are in twentieths. The typed form beats another in the same field, whatever their lengths.
	kinshipWeights = [...]uint32{query.OtherForm: 14, query.OtherSpelling: 19, query.AsTyped: 20, query.SameIdentifier: 60}
)

// weigh gives the weights in a document whose fields have some lengths. A short field
// gains no more than its usual weight again, so that a bare year does not pass for a title.
func weigh(lengths [query.FieldCount]int) (weights fieldWeights) {
	for field, length := range lengths {
		weights[field] = usualWeights[field] / max(0.5, 1-lengthEffect+lengthEffect*float32(length)/usualLengths[field])
	}
	return weights
}

func impactOf(frequency float32) byte {
	return byte(1 + (math.MaxUint8-1)*frequency/(frequency+saturation))
}

// rarity gives a clause's inverse document frequency, in sixteenths.
func rarity(c *query.Clause, having, all int) byte {
	if c.IsStopWord {
		return 1
	}
	idf := math.Log(1 + (float64(all-having)+0.5)/(float64(having)+0.5))
	return byte(min(math.MaxUint8, 2+16*idf))
}

// A tally is a document's score so far. It is in whole numbers, so that no merge changes it by a rounding.
type tally struct {
	sum uint64
	// best is what the latest clause has added to sum, and bestInTitle what it has added to inTitle.
	best        uint32
	clause      uint16
	inTitle     uint8
	bestInTitle uint8
}

// raise counts a clause by the best of its readings. inTitle is in half words.
func (t *tally) raise(clause uint16, points uint32, inTitle uint8) {
	if t.clause != clause {
		t.clause, t.best, t.bestInTitle = clause, 0, 0
	}
	points, inTitle = max(points, t.best), max(inTitle, t.bestInTitle)
	t.sum += uint64(points - t.best)
	t.inTitle = uint8(min(math.MaxUint8, int(t.inTitle)+int(inTitle-t.bestInTitle)))
	t.best, t.bestInTitle = points, inTitle
}

func (t *tally) score(titleLength uint8) float32 {
	if t.inTitle == 0 {
		return float32(int64(t.sum))
	}
	share := min(1, float32(t.inTitle)/float32(2*int(titleLength)))
	return float32(int64(t.sum)) * (1 + float32(titleBonus*share*share))
}

// tallyUp scores some documents of the view's part with a number. The tallies are valid until the scratch makes others.
func (t *tier) tallyUp(v *View, number int, docs docSet, sc *scratch) []tally {
	s := v.parts[number].segment
	if sc.tallies == nil {
		sc.tallies = make([]tally, maxDocs)
	}
	tallies, languages := sc.tallies, column[words.Languages](s, s.Languages)
	for doc := range docs.all() {
		tallies[doc] = tally{}
	}
	for i, c := range t.clauses {
		for _, r := range c.readings[number] {
			p := r.postings(s, sc)
			weight, inTitle := uint32(t.weights[i])*kinshipWeights[r.Kinship], r.titleWorth()
			isEverywhere := r.holdsThroughout(s)
			for doc, rank := range p.among(docs) {
				fields := query.Fields(p.fields[rank]) & r.In
				if isEverywhere || fields != 0 && languages[doc]&r.Languages != 0 {
					tallies[doc].raise(uint16(i), weight*uint32(p.impacts[rank]), inTitle*uint8(fields&query.Title.Set()))
				}
			}
		}
	}
	return tallies
}

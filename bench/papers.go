package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A language has words whose frequencies fall off as those of real text do, by Zipf's law.
type language struct {
	random *rand.Rand
	// words has the commonest first.
	words []string
	ranks *rand.Zipf
}

func newLanguage(random *rand.Rand) *language {
	const size = 50_000
	l := &language{random: random, ranks: rand.NewZipf(random, 1.05, 2.7, size-1)}
	for known := map[string]bool{}; len(l.words) < size; {
		var word []byte
		for range 2 + random.IntN(3) {
			word = append(word, "bdfghklmnprstv"[random.IntN(14)], "aeiou"[random.IntN(5)])
		}
		if !known[string(word)] {
			known[string(word)], l.words = true, append(l.words, string(word))
		}
	}
	return l
}

func (l *language) text(words int) string {
	chosen := make([]string, words)
	for i := range chosen {
		chosen[i] = l.words[l.ranks.Uint64()]
	}
	return strings.Join(chosen, " ")
}

// pick gives a word whose rank is in a range.
func (l *language) pick(from, to int) string { return l.words[from+l.random.IntN(to-from)] }

func (l *language) twoWords() string { return l.pick(0, 100) + " " + l.pick(50, 1000) }

func (*language) solrSuffix() string { return "_t" }

// A literature is papers, and searches that find some of them.
type literature interface {
	paper(number int) paper
	twoWords() string
	// solrSuffix ends the names of Solr's fields for its prose, and so chooses the stemming.
	solrSuffix() string
}

type paper struct {
	ID       string   `json:"id"`
	Type     string   `json:"type"`
	Title    string   `json:"title"`
	Year     string   `json:"year"`
	Authors  []string `json:"author"`
	Journal  string   `json:"journal"`
	Abstract string   `json:"abstract"`
	Keywords []string `json:"keyword"`
}

// forSolr has the facets as fields of their own.
func (p paper) forSolr(suffix string) object {
	return object{
		"id": p.ID, "type_s": p.Type, "year_s": p.Year, "title" + suffix: p.Title, "abstract" + suffix: p.Abstract, "journal_t": p.Journal,
		"author_txt": p.Authors, "author_ss": p.Authors, "keyword_txt": p.Keywords, "keyword_ss": p.Keywords,
	}
}

func (l *language) paper(number int) paper {
	name := func() string { return l.pick(1000, 21_000) + ", " + l.pick(1000, 1020) }
	return paper{
		ID: fmt.Sprint("p", number), Type: []string{"article", "article", "book", "incollection", "techreport"}[number%5],
		Title: l.text(9), Year: strconv.Itoa(1950 + l.random.IntN(75)), Authors: []string{name(), name()}, Journal: l.text(3), Abstract: l.text(65),
		Keywords: []string{l.pick(100, 200), l.pick(200, 1000), l.pick(1000, 5000)},
	}
}

// writePapers writes a BibJSON file, and if asked gives the same papers as batches for Solr.
func (r *run) writePapers(l literature, count int, forSolr bool) (path string, batches [][]byte, err error) {
	var all []object
	path, err = r.writeFile("papers.json", func(out io.Writer) {
		for i := range count {
			p := l.paper(i)
			_ = json.NewEncoder(out).Encode(p)
			if forSolr {
				all = append(all, p.forSolr(l.solrSuffix()))
			}
		}
	})
	for batch := range slices.Chunk(all, 1000) {
		encoded, _ := json.Marshal(batch) // strings always encode
		batches = append(batches, encoded)
	}
	return path, batches, err
}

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

// A paper has the same fields for both programs, each under that program's name for it.
type paper struct {
	ID       string   `json:"id"`
	Type     string   `json:"type_s"`
	Title    string   `json:"title_t"`
	Year     string   `json:"year_s"`
	Authors  []string `json:"author_txt"`
	Journal  string   `json:"journal_t"`
	Abstract string   `json:"abstract_t"`
	Keywords []string `json:"keyword_txt"`
	// The facets are fields of their own in Solr.
	AuthorFacet  []string `json:"author_ss"`
	KeywordFacet []string `json:"keyword_ss"`
}

func (l *language) paper(number int) paper {
	name := func() string { return l.pick(1000, 21_000) + ", " + l.pick(1000, 1020) }
	p := paper{
		ID: fmt.Sprint("p", number), Type: []string{"article", "article", "book", "incollection", "techreport"}[number%5],
		Title: l.text(9), Year: strconv.Itoa(1950 + l.random.IntN(75)), Authors: []string{name(), name()}, Journal: l.text(3), Abstract: l.text(65),
		Keywords: []string{l.pick(100, 200), l.pick(200, 1000), l.pick(1000, 5000)},
	}
	p.AuthorFacet, p.KeywordFacet = p.Authors, p.Keywords
	return p
}

// writePapers writes a BibJSON file, and if asked gives the same papers as batches for Solr.
func (r *run) writePapers(l *language, count int, forSolr bool) (path string, batches [][]byte, err error) {
	var all []paper
	path, err = r.writeFile("papers.json", func(out io.Writer) {
		for i := range count {
			p := l.paper(i)
			_ = json.NewEncoder(out).Encode(object{
				"id": p.ID, "type": p.Type, "title": p.Title, "year": p.Year, "author": p.Authors, "journal": p.Journal, "abstract": p.Abstract, "keyword": p.Keywords,
			})
			if forSolr {
				all = append(all, p)
			}
		}
	})
	for batch := range slices.Chunk(all, 1000) {
		encoded, _ := json.Marshal(batch) // strings always encode
		batches = append(batches, encoded)
	}
	return path, batches, err
}

package main

import (
	"compress/gzip"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// english makes papers of the sentences of the Cranfield abstracts, shuffled.
type english struct {
	*language
	titles, sentences []string
	// telling has the words of the titles that are too long to be stop words, as often as they occur.
	telling []string
}

func (r *run) newEnglish() (*english, error) {
	file, err := os.Open(filepath.Join(r.corpus, "relevance", "records.json.gz"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	var collection struct {
		Records []struct{ Title, Abstract string }
	}
	if err := json.NewDecoder(unpacked).Decode(&collection); err != nil {
		return nil, err
	}
	e, long := &english{language: newLanguage(r.random)}, regexp.MustCompile(`[a-z]{6,}`)
	for _, record := range collection.Records {
		e.titles = append(e.titles, record.Title)
		e.sentences = append(e.sentences, strings.SplitAfter(record.Abstract, " . ")...)
		e.telling = append(e.telling, long.FindAllString(record.Title, -1)...)
	}
	e.sentences = slices.DeleteFunc(e.sentences, func(sentence string) bool { return len(sentence) < 20 })
	return e, nil
}

func oneOf(random *rand.Rand, all []string) string { return all[random.IntN(len(all))] }

// paper keeps the made-up names and keywords.
func (e *english) paper(number int) paper {
	p := e.language.paper(number)
	p.Title, p.Abstract = oneOf(e.random, e.titles), ""
	for range 3 {
		p.Abstract += oneOf(e.random, e.sentences) + " "
	}
	return p
}

func (e *english) twoWords() string {
	return oneOf(e.random, e.telling) + " " + oneOf(e.random, e.telling)
}

func (*english) solrSuffix() string { return "_txt_en" }

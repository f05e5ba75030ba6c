package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// A writer makes up text from a fixed stock of words.
type writer struct {
	random *rand.Rand
	words  []string
}

func newWriter(random *rand.Rand) *writer {
	w := &writer{random: random, words: make([]string, 5000)}
	for i := range w.words {
		word := make([]byte, 2+random.IntN(9))
		for j := range word {
			word[j] = byte('a' + random.IntN(26))
		}
		w.words[i] = string(word)
	}
	return w
}

func (w *writer) text(words int) string {
	chosen := make([]string, words)
	for i := range chosen {
		chosen[i] = w.words[w.random.IntN(len(w.words))]
	}
	return strings.Join(chosen, " ")
}

// article makes the input for a node of 3 KB, in the shape of the CouchDB script's documents.
func (w *writer) article(termID string) object {
	paragraphs := make([]object, 4)
	for i := range paragraphs {
		paragraphs[i] = object{"textBody": object{"body": object{"value": "<p>" + w.text(84) + "</p>"}}}
	}
	return object{
		"id": uuid.NewString(), "title": w.text(6), "teaserText": w.text(20), "status": true,
		"termIds": []string{termID}, "paragraphs": paragraphs,
	}
}

func (s *server) save(ctx context.Context, articles ...object) error {
	for batch := range slices.Chunk(articles, 500) {
		input := make([]object, len(batch))
		for i, article := range batch {
			input[i] = object{"article": article}
		}
		if _, err := s.ask(ctx, `mutation($input: [NodeInput!]!) { saveNodes(input: $input) { id } }`, object{"input": input}); err != nil {
			return err
		}
	}
	return nil
}

// fill gives a server count articles under one term, and returns the term's ID.
func (s *server) fill(ctx context.Context, w *writer, count int) (string, error) {
	saved, err := s.ask(ctx, `mutation { saveTerm(input: {name: "News"}) { id } }`, nil)
	term := saved.Get("saveTerm.id").Str
	for ; count > 0 && err == nil; count -= 500 {
		articles := make([]object, min(count, 500))
		for i := range articles {
			articles[i] = w.article(term)
		}
		err = s.save(ctx, articles...)
	}
	return term, err
}

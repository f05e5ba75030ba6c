package search

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

const (
	// A longer text has been pasted, and has few typos and enough other words.
	longestCorrected = 32
	maxCorrections   = 4
	// These are the lengths, in letters, from which a word may be one edit wrong, and two.
	oneEditFrom, twoEditsFrom = 4, 8
	longestMisspelt           = 30
)

func mayBeMisspelt(w query.TypedWord) bool {
	key := words.Key(w.Spelling)
	length := utf8.RuneCountInString(key)
	return oneEditFrom <= length && length <= longestMisspelt && !strings.ContainsFunc(key, unicode.IsDigit)
}

// conditionOf asks for some words, each in any form and in its own fields.
func conditionOf(typed ...query.TypedWord) (all query.All) {
	for _, w := range typed {
		all = append(all, &query.Clause{Terms: []query.Term{{Patterns: []query.Pattern{{Word: w.Spelling}}, In: w.In}}})
	}
	return all
}

// correct gives the query's text with another word for each that nothing in view has, or "" if it can change none.
func (f finder) correct(ctx context.Context, q query.Query) (string, error) {
	if len(q.Words) > longestCorrected {
		return "", nil
	}
	var known, unknown []query.TypedWord
	for _, w := range q.Words {
		having, err := f.Match(ctx, conditionOf(w))
		switch {
		case err != nil:
			return "", err
		case having.Count() > 0:
			known = append(known, w)
		case mayBeMisspelt(w) && len(unknown) < maxCorrections:
			unknown = append(unknown, w)
		}
	}
	text := q.Text
	// From the end, so that the places of the others hold.
	for _, w := range slices.Backward(unknown) {
		// A word that is found with the others is likelier than a commoner one.
		spelling, err := f.likeliest(ctx, w, known)
		if spelling == "" && known != nil && err == nil {
			spelling, err = f.likeliest(ctx, w, nil)
		}
		if err != nil {
			return "", err
		}
		if spelling != "" {
			text = respelled(text, w, spelling)
		}
	}
	if text == q.Text {
		return "", nil
	}
	return text, nil
}

// likeliest gives the nearest other word, and of those the commonest, in the documents that have some words. It may be "".
func (f finder) likeliest(ctx context.Context, w query.TypedWord, beside []query.TypedWord) (string, error) {
	having, err := f.Match(ctx, conditionOf(beside...))
	if err != nil {
		return "", err
	}
	mostEdits := uint8(1)
	if utf8.RuneCountInString(w.Spelling) >= twoEditsFrom {
		mostEdits = 2
	}
	for edits := uint8(1); edits <= mostEdits; edits++ {
		near, err := having.Near(w.Spelling, edits, w.In)
		if err != nil {
			return "", err
		}
		if i := slices.IndexFunc(near, func(c index.Count) bool { return words.Key(c.Text) != words.Key(w.Spelling) }); i >= 0 {
			return near[i].Text, nil
		}
	}
	return "", nil
}

// respelled puts a spelling in a word's place, with a capital if that had one.
func respelled(text string, w query.TypedWord, spelling string) string {
	if first, _ := utf8.DecodeRuneInString(text[w.Start:]); unicode.IsUpper(first) {
		_, size := utf8.DecodeRuneInString(spelling)
		spelling = strings.ToUpper(spelling[:size]) + spelling[size:]
	}
	return text[:w.Start] + spelling + text[w.End:]
}

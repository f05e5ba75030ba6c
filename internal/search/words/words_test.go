package words_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"Søren KIERKEGAARD's Værker": "soren kierkegaard s vaerker",
		"Straße STRAẞE":              "strasse strasse",
		"Οδύσσεια ΟΔΥΣΣΕΑΣ λόγος":    "οδυσσεια οδυσσεασ λογοσ",
		"Ёлка Łódź İstanbul ıslak":   "елка lodz istanbul islak",
		"Cafe\u0301 ﬁne ＡＢＣ H₂O":     "cafe fine abc h2o",
		"bib\u00adliotek Rossi︠i︡a":  "bibliotek rossiia",
		"izdavalosʹ, l’étain":        "izdavalos l etain",
		"abc東京タワーdef 한국":             "abc 東 京 タ ワ ー def 한 국",
		"ｶﾞｲﾄﾞ ガイド":                  "カ イ ト カ イ ト",
		"हिन्दी":                     "हिन्दी",
		"\xff -- \x00":               "",
	} {
		if got := words.Fold(text); got != want {
			t.Errorf("%q folds to %q, want %q", text, got, want)
		}
	}
}

func FuzzWordsLieInOrderAndHoldNoSyntax(f *testing.F) {
	f.Add(`Søren "東京" a*b ½ ℃ ﷺ`)
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for w := range words.All(text) {
			if w.Start < end || w.End <= w.Start || w.End > len(text) || len(w.Folded) == 0 {
				t.Fatalf("%q has the word %+v after %d", text, w, end)
			}
			for _, c := range w.Folded {
				if c < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9') {
					t.Fatalf("%q has the word %q", text, w.Folded)
				}
			}
			end = w.End
		}
	})
}

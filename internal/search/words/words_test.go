package words_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"Søren KIERKEGAARD's Værker": "soren kierkegaards vaerker",
		"Straße STRAẞE":              "strasse strasse",
		"Οδύσσεια ΟΔΥΣΣΕΑΣ λόγος":    "οδυσσεια οδυσσεασ λογοσ",
		"Ёлка Łódź İstanbul ıslak":   "елка lodz istanbul islak",
		"Cafe\u0301 ﬁne ＡＢＣ H₂O":     "cafe fine abc h2o",
		"bib\u00adliotek Rossi︠i︡a":  "bibliotek rossiia",
		"izdavalosʹ, l’étain":        "izdavalos letain",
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

func TestReadings(t *testing.T) {
	for text, want := range map[string]string{
		"O’Brien's e-mail":      "o'brien's =o =brien =s e mail =e-mail",
		"J. R. K. Torvane, USA": "j r k =j.r.k torvane usa",
		"C++, C# and F♯; a#b":   "c++ c# and f# a b",
		"Salt & cedar 1914-18":  "salt & cedar 1914 18",
	} {
		var got []string
		for w := range words.All(text) {
			got = append(got, map[bool]string{true: "="}[w.Extra]+string(w.Spelling))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q has the words %q, want %q", text, got, want)
		}
	}
}

func TestForms(t *testing.T) {
	for _, c := range []struct {
		language, typed, other string
		isForm                 bool
	}{
		{"English", "sister", "sisters", true}, {"English", "cities", "city", true}, {"English", "running", "run", true},
		{"English", "plan", "planet", false}, {"English", "as", "a", false},
		{"Danish", "bibliotek", "bibliotekerne", true}, {"Danish", "sogning", "søgningen", true},
		{"German", "haus", "häuser", true}, {"French", "cheval", "chevaux", true}, {"Spanish", "cancion", "canciones", true},
		{"Swedish", "flicka", "flickorna", true}, {"Finnish", "talo", "talossa", true}, {"Russian", "книга", "книги", true},
	} {
		stems := words.Stems(c.typed, words.LanguageCalled(c.language))
		if got := slices.ContainsFunc(stems, func(s words.Stem) bool { return s.Has(words.Key(c.other), c.other) }); got != c.isForm {
			t.Errorf("in %s, %s is a form of %s: %t", c.language, c.other, c.typed, got)
		}
	}
}

func FuzzWordsLieInOrderAndHaveKeys(f *testing.F) {
	f.Add(`Søren "東京" a*b ½ ℃ ﷺ l'étain J.-P. c++ & e-mail`)
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for w := range words.All(text) {
			if !w.Extra && w.Start < end || w.End <= w.Start || w.End > len(text) {
				t.Fatalf("%q has the word %+v after %d", text, w, end)
			}
			// The index parts words by spaces, and begins its own marks with the others.
			spelling := string(w.Spelling)
			if slices.Contains(words.Keys(spelling), "") || strings.Contains(spelling, " ") || strings.ContainsAny(spelling[:1], "#.=|") {
				t.Fatalf("%q has the word %q", text, spelling)
			}
			end = w.End
		}
	})
}

package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
)

// shortestStem is in letters. Words with a shorter one have too little in common.
const shortestStem = 3

// A Stem is what the forms of a word share in one language, in plain letters.
type Stem struct {
	Language Languages
	Text     string
}

// Stems gives a word's stems in some languages. A word with a digit has none.
func Stems(spelling string, among Languages) (stems []Stem) {
	if strings.ContainsFunc(spelling, unicode.IsDigit) {
		return nil
	}
	// The stemmers know the accents, but people leave them out.
	readings := slices.Compact(append([]string{spelling}, Keys(spelling)...))
	for number := range among.numbers() {
		for _, reading := range readings {
			stem := Stem{1 << number, stemIn(number, reading)}
			if utf8.RuneCountInString(stem.Text) >= shortestStem && !slices.Contains(stems, stem) {
				stems = append(stems, stem)
			}
		}
	}
	return stems
}

func stemIn(number int, word string) string {
	env := snowballstem.NewEnv(word)
	languages[number].stem(env)
	return Key(env.Current())
}

// Root is what the keys of the stem's forms begin with. A stemmer may change the last letter, as in "city" and "cities".
func (s Stem) Root() string {
	last, size := utf8.DecodeLastRuneInString(s.Text)
	if utf8.RuneCountInString(s.Text) == shortestStem && !strings.ContainsRune("eiy", last) {
		return s.Text
	}
	return s.Text[:len(s.Text)-size]
}

// Has reports whether a spelling, found by one of its keys, is a form with this stem.
func (s Stem) Has(key, spelling string) bool {
	if !strings.HasPrefix(key, s.Root()) {
		return false
	}
	for number := range s.Language.numbers() {
		if stemIn(number, spelling) == s.Text || key != spelling && stemIn(number, key) == s.Text {
			return true
		}
	}
	return false
}

package words

import (
	"iter"
	"math/bits"
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"
)

type language struct {
	name string
	stem func(*snowballstem.Env) bool
	// stopWords tell the language of a text, and little of its subject.
	stopWords string
}

// languages has those with a script of their own first. An index knows a language by its place here.
var languages = [...]language{
	{"Russian", russian.Stem, "и в на с по о для из к от не что как"},
	{"Arabic", arabic.Stem, ""},
	{"Tamil", tamil.Stem, ""},
	{"English", english.Stem, `a about also an and any are as at be been being between but by can could did do does for from had has have how
		if in into is it its may must not of on or should so some such than that the their them then there these they this those
		to was we were what when where which while who why will with would`},
	{"Danish", danish.Stem, "af at de den der det efter eller en er et for fra har hvad hvordan i ikke med mellem og om på som til ved"},
	{"Norwegian", norwegian.Stem, "at av de den det eller en er et etter for fra har hva hvordan i ikke med mellom og om på som til ved"},
	{"Swedish", swedish.Stem, "att av de den det efter eller en ett från för har hur i inte med mellan och om på som till vid är"},
	{"German", german.Stem, "als auf aus bei das dem den der des die ein eine einer für im in ist mit nach nicht und vom von zu zum zur über"},
	{"Dutch", dutch.Stem, "aan bij dat de der die een en het in is met naar niet op te tot uit van voor zijn"},
	{"French", french.Stem, "au aux avec dans de des du en est et la le les par pour que qui sur un une à"},
	{"Spanish", spanish.Stem, "a al con de del el en es la las los para por que se sobre un una y"},
	{"Italian", italian.Stem, "a al alla che con da dei del della delle di e gli i il in la le nel nella per un una"},
	{"Portuguese", portuguese.Stem, "a ao as com da das de do dos e em na no o os para por que sobre um uma"},
	{"Romanian", romanian.Stem, "a al cu de din la o pe pentru un în şi și"},
	{"Finnish", finnish.Stem, "ei että ja joka kanssa mitä on ovat sekä tai"},
	{"Hungarian", hungarian.Stem, "a az egy hogy meg nem vagy és"},
	{"Turkish", turkish.Stem, "bir bu da de ile için olarak ve üzerine"},
	{"Irish", irish.Stem, "ag agus an ar i le na sa"},
}

// Languages is a set with a bit for each language that has a stemmer.
type Languages uint32

const (
	// ownScripts are harmless to the text of any other language, so all documents have them.
	ownScripts Languages = 1<<3 - 1
	inEnglish  Languages = 1 << 3
	inDanish   Languages = 1 << 4

	// Usual are the languages of a text that tells nothing of its own.
	Usual = ownScripts | inEnglish | inDanish
	// AnyLanguage has them all.
	AnyLanguage Languages = 1<<len(languages) - 1
)

func (set Languages) numbers() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint32(set); rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros32(rest)) {
				return
			}
		}
	}
}

// LanguageCalled gives the language with an English name, such as "Norwegian Bokmål", or none.
func LanguageCalled(name string) Languages {
	for number, l := range languages {
		if strings.HasPrefix(name, l.name) {
			return 1 << number
		}
	}
	return 0
}

var stopWords = sync.OnceValue(func() map[string]Languages {
	all := map[string]Languages{}
	for number, l := range languages {
		for word := range strings.FieldsSeq(l.stopWords) {
			all[word] |= 1 << number
		}
	}
	return all
})

// likeliest gives the languages that have the most stop words at the beginning of a text, and how many.
func likeliest(text string) (leaders Languages, most int) {
	const wordsRead, enough = 24, 4
	known := stopWords()
	var votes [len(languages)]int
	var buffer [2 * maxLength]byte
	for read, at := 0, 0; read < wordsRead && most < enough && at < len(text); read++ {
		var word []byte
		word, _, at = next(buffer[:0], text, at)
		for number := range known[string(word)].numbers() {
			votes[number]++
			if votes[number] > most {
				leaders, most = 0, votes[number]
			}
			if votes[number] == most {
				leaders |= 1 << number
			}
		}
	}
	return leaders, most
}

// LanguagesOf gives those by whose rules a document's words have forms: the ones that it
// states, and the ones that its texts seem to be in. By Danish rules, "planet" is a form of "plan".
func LanguagesOf(stated Languages, texts ...string) Languages {
	set, isSure := stated, stated != 0
	for _, text := range texts {
		leaders, votes := likeliest(text)
		set |= leaders
		isSure = isSure || votes > 1
	}
	switch {
	case set == 0:
		return Usual
	case !isSure:
		set |= inEnglish // as in "Die hard"
	}
	return set | ownScripts
}

// StopWordsOf tells the stop words of a query: those of English, and of any language that it is clearly in.
func StopWordsOf(text string) func(spelling string) bool {
	set := inEnglish
	if leaders, votes := likeliest(text); votes > 1 {
		set |= leaders
	}
	return func(spelling string) bool { return stopWords()[spelling]&set != 0 }
}

package query

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A mark is a word of the index that no text has. It is its own key.
const (
	// IdentifierMark begins those that stand for identifiers.
	IdentifierMark = "#"
	// InitialMark begins those that stand for the first letter of a given name.
	InitialMark = "."
)

// IsMark reports whether a spelling is a mark.
func IsMark(spelling string) bool {
	return strings.HasPrefix(spelling, IdentifierMark) || strings.HasPrefix(spelling, InitialMark)
}

// A Pattern says which words of a document stand for one word of a query.
type Pattern struct {
	// Word is a spelling or a mark.
	Word string
	// Prefix lets the word go on, and Exact leaves out its other forms.
	Prefix, Exact bool
	// Initial lets a letter stand for a given name that begins with it.
	Initial bool
}

// A Kinship is how near a word of a document is to one of a query.
type Kinship uint8

// The degrees, from the farthest.
const (
	Unrelated Kinship = iota
	OtherForm
	OtherSpelling
	AsTyped
	SameIdentifier
)

// A Likeness says where a word counts for a pattern: in some fields of the documents in some languages.
type Likeness struct {
	Kinship   Kinship
	In        Fields
	Languages words.Languages
}

// A Matcher applies a pattern. It is not for concurrent use.
type Matcher struct {
	pattern Pattern
	keys    []string
	initial string
	stems   []words.Stem
	// forms saves stemming a word again.
	forms map[[2]string]words.Languages
}

// Matcher gives one that knows the forms in some languages.
func (p Pattern) Matcher(among words.Languages) *Matcher {
	if IsMark(p.Word) {
		return &Matcher{pattern: p, keys: []string{p.Word}}
	}
	m := &Matcher{pattern: p, keys: words.Keys(p.Word), forms: map[[2]string]words.Languages{}}
	if p.Initial {
		m.initial = string(words.AppendInitial([]byte(InitialMark), []byte(p.Word)))
	}
	if !p.Exact && !p.Prefix {
		m.stems = words.Stems(p.Word, among)
	}
	return m
}

// Candidates tells where in a dictionary all matching words are: they have one of the keys, or one that begins with a root.
func (m *Matcher) Candidates() (keys, roots []string) {
	if m.pattern.Prefix {
		roots = slices.Clone(m.keys)
	}
	for _, stem := range m.stems {
		roots = append(roots, stem.Root())
	}
	slices.Sort(roots)
	var shortest []string
	isCovered := func(key string) bool {
		return slices.ContainsFunc(shortest, func(root string) bool { return strings.HasPrefix(key, root) })
	}
	for _, root := range roots {
		if !isCovered(root) {
			shortest = append(shortest, root)
		}
	}
	keys = slices.DeleteFunc(slices.Clone(m.keys), isCovered)
	if m.initial != "" {
		keys = append(keys, m.initial)
	}
	return keys, shortest
}

// Match judges a spelling that was found by one of its keys.
func (m *Matcher) Match(key, spelling string) Likeness {
	everywhere := func(k Kinship) Likeness { return Likeness{k, Anywhere, words.AnyLanguage} }
	begins := m.pattern.Prefix && slices.ContainsFunc(m.keys, func(own string) bool { return strings.HasPrefix(key, own) })
	switch {
	case IsMark(m.pattern.Word) && (begins || key == m.pattern.Word):
		return everywhere(SameIdentifier)
	case spelling == m.pattern.Word:
		return everywhere(AsTyped)
	case begins || slices.Contains(m.keys, key):
		return everywhere(OtherSpelling)
	case key == m.initial:
		return everywhere(OtherForm)
	}
	languages := m.languagesOfForm(key, spelling)
	switch {
	case languages == 0:
		return Likeness{}
	case slices.Contains(m.keys, key+"s"):
		return Likeness{OtherForm, Anywhere, languages} // as in "Andersens eventyr"
	}
	// Holmes is no form of Holm.
	return Likeness{OtherForm, Anywhere &^ Author.Set(), languages}
}

func (m *Matcher) languagesOfForm(key, spelling string) words.Languages {
	languages, known := m.forms[[2]string{key, spelling}]
	if known || m.stems == nil {
		return languages
	}
	for _, stem := range m.stems {
		if languages&stem.Language == 0 && stem.Has(key, spelling) {
			languages |= stem.Language
		}
	}
	m.forms[[2]string{key, spelling}] = languages
	return languages
}

package index

import (
	"bytes"
	"errors"
	"iter"

	"github.com/blevesearch/vellum"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A dictionary says where each word's postings are. A word has an entry for each of its keys:
// the key, and if the word is spelled otherwise, spelledAs and the spelling.
type dictionary struct{ *vellum.FST }

const spelledAs = "\x01"

func entriesOf(spelling string) []string {
	if words.IsPlain(spelling) || query.IsMark(spelling) {
		return []string{spelling}
	}
	var entries []string
	for _, key := range words.Keys(spelling) {
		if key != spelling {
			key += spelledAs + spelling
		}
		entries = append(entries, key)
	}
	return entries
}

func splitEntry(entry []byte) (key, spelling string) {
	before, after, isOther := bytes.Cut(entry, []byte(spelledAs))
	key = string(before)
	if isOther {
		return key, string(after)
	}
	return key, key
}

func (s *segment) loadDictionary() dictionary {
	fst, err := vellum.Load(s.bytes(s.Dictionary))
	if err != nil {
		panic(ErrDamaged)
	}
	return dictionary{fst}
}

// withKey yields the entries of a key, each with the offset of its postings.
func (d dictionary) withKey(key string) iter.Seq2[[]byte, uint64] {
	return d.between([]byte(key), []byte(key+spelledAs+"\xff"), nil)
}

// withRoot yields the entries that begin with a root, and that an automaton accepts unless it is nil.
func (d dictionary) withRoot(root string, accepted vellum.Automaton) iter.Seq2[[]byte, uint64] {
	return d.between([]byte(root), []byte(root+"\xff"), accepted)
}

func (d dictionary) between(from, to []byte, accepted vellum.Automaton) iter.Seq2[[]byte, uint64] {
	return func(yield func([]byte, uint64) bool) {
		entries, err := d.Search(accepted, from, to)
		for err == nil && yield(entries.Current()) {
			err = entries.Next()
		}
		if err != nil && !errors.Is(err, vellum.ErrIteratorDone) {
			panic(ErrDamaged)
		}
	}
}

// A source is a word of a segment that stands for a word of a query.
type source struct {
	// at is the offset of its postings.
	at uint64
	query.Likeness
}

// maxRemembered bounds the patterns that a segment remembers.
const maxRemembered = 2048

// sourcesOf finds a pattern's words. Stemming its candidates takes longer than the rest of most searches.
func (s *segment) sourcesOf(p query.Pattern, matcher func() *query.Matcher) []source {
	s.remembering.Lock()
	sources, known := s.sources[p]
	s.remembering.Unlock()
	if known {
		return sources
	}
	sources = s.dictionary().sourcesOf(matcher())
	if !p.Prefix {
		s.remembering.Lock()
		defer s.remembering.Unlock()
		if len(s.sources)%maxRemembered == 0 {
			s.sources = map[query.Pattern][]source{}
		}
		s.sources[p] = sources
	}
	return sources
}

func (d dictionary) sourcesOf(m *query.Matcher) (sources []source) {
	add := func(entries iter.Seq2[[]byte, uint64]) {
		for entry, at := range entries {
			if like := m.Match(splitEntry(entry)); like.Kinship != query.Unrelated {
				sources = append(sources, source{at, like})
			}
		}
	}
	keys, roots := m.Candidates()
	for _, key := range keys {
		add(d.withKey(key))
	}
	for _, root := range roots {
		add(d.withRoot(root, nil))
	}
	return sources
}

package index

import (
	"slices"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// findPhrase adds to found those of some documents that have a phrase, and to likely all that
// have its words. It gives the phrase as a reading, unless none has it.
func (m *matching) findPhrase(term query.Term, among, found, likely docSet) []reading {
	candidates := m.borrow(among)
	defer m.giveBack(candidates)
	copy(candidates, m.part.live)
	sources := make([][]source, len(term.Patterns))
	for i, pattern := range term.Patterns {
		sources[i] = m.sourcesOf(term, pattern)
		having := m.borrow(among)
		for _, s := range sources[i] {
			m.addHaving(having, s)
		}
		candidates.and(having)
		m.giveBack(having)
		if candidates.isEmpty() {
			return nil
		}
	}
	likely.or(candidates)
	candidates.and(among)

	m.starts = m.appendOccurrences(m.starts[:0], sources[0], candidates)
	for i := 1; i < len(sources) && len(m.starts) > 0; i++ {
		m.followers = m.appendOccurrences(m.followers[:0], sources[i], candidates)
		m.starts = keepFollowed(m.starts, m.followers, occurrence(i)*occurrence(nextWord))
	}
	if len(m.starts) == 0 {
		return nil
	}
	phrase := postingsOf(m.starts)
	phrase.addTo(found)
	like := query.Likeness{Kinship: query.AsTyped, In: query.Anywhere, Languages: words.AnyLanguage}
	if term.Synonym != 0 {
		like.Kinship = query.OtherForm
	}
	return []reading{{source: source{Likeness: like}, phrase: phrase, length: len(sources)}}
}

// appendOccurrences gives, in order, where some words stand in some documents.
func (m *matching) appendOccurrences(all []occurrence, sources []source, docs docSet) []occurrence {
	languages := column[words.Languages](m.part.segment, m.part.Languages)
	for _, s := range sources {
		p := m.part.postings(s.at, m.scratch)
		places := placeReader{rest: m.part.bytes(p.places)}
		isEverywhere := s.holdsThroughout(m.part.segment)
		for doc, rank := range p.among(docs) {
			if isEverywhere || languages[doc]&s.Languages != 0 {
				all = appendPlaces(all, doc, places.list(rank), s.In)
			}
		}
	}
	if len(sources) > 1 {
		slices.Sort(all)
		return slices.Compact(all)
	}
	return all
}

func appendPlaces(all []occurrence, doc int, steps []byte, in query.Fields) []occurrence {
	// This reads varints a byte at a time, which takes half as long as a call for each.
	var at place
	shift := 0
	for _, b := range steps {
		at += place(b&0x7f) << (shift & 31)
		if b >= 0x80 {
			shift += 7
			continue
		}
		shift = 0
		if in&at.field().Set() != 0 {
			all = append(all, occurrenceAt(doc, at))
		}
	}
	return all
}

// keepFollowed keeps the starts that have a follower at a distance. Both are in order.
func keepFollowed(starts, followers []occurrence, distance occurrence) []occurrence {
	kept := 0
	// Which list moves on is as good as random, so the loop counts and does not branch.
	for i, j := 0, 0; i < len(starts) && j < len(followers); {
		start, follower := starts[i], followers[j]
		starts[kept] = start
		kept += count(start+distance == follower)
		i += count(start+distance <= follower)
		j += count(start+distance >= follower)
	}
	return starts[:kept]
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// postingsOf treats a phrase as a word. The lengths of fields are not stored, so it takes the usual ones.
func postingsOf(starts []occurrence) *postings {
	p := &postings{sparse: make([]uint32, 0, len(starts)), impacts: make([]byte, 0, len(starts)), fields: make([]byte, 0, len(starts))}
	for len(starts) > 0 {
		doc := starts[0].number()
		var frequency float32
		var fields query.Fields
		for ; len(starts) > 0 && starts[0].number() == doc; starts = starts[1:] {
			frequency += usualWeights[starts[0].place().field()]
			fields |= starts[0].place().field().Set()
		}
		p.sparse = append(p.sparse, uint32(doc))
		p.impacts = append(p.impacts, impactOf(frequency))
		p.fields = append(p.fields, byte(fields))
	}
	return p
}

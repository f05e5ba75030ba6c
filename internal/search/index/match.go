package index

import (
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A reading is one way in which a clause stands in a segment: a word, or a phrase that has been found.
type reading struct {
	source
	phrase *postings
	length int
}

func (r *reading) postings(s *segment, sc *scratch) postings {
	if r.phrase != nil {
		return *r.phrase
	}
	return s.postings(r.at, sc)
}

// holdsThroughout reports whether each of the word's postings counts.
func (r *source) holdsThroughout(s *segment) bool {
	return r.In == query.Anywhere && (r.Languages == words.AnyLanguage || r.Languages&s.AllLanguages != 0)
}

// titleWorth is how much of a title the reading covers, in half words. Another form covers half.
func (r *reading) titleWorth() uint8 {
	length := uint8(min(r.length, 127))
	if r.Kinship == query.OtherForm {
		return length
	}
	return 2 * length
}

// A scoredClause is what scoring needs to know of a clause.
type scoredClause struct {
	// readings goes by the view's parts.
	readings [][]reading
	// having counts the view's documents that have it. For a phrase, its words will do.
	having int
}

// A matching finds the documents that satisfy a condition, one part at a time.
type matching struct {
	*scratch
	ctx      context.Context
	view     *View
	clauses  map[*query.Clause]*scoredClause
	matchers map[query.Pattern]*query.Matcher

	part   part
	number int
}

// Match gives the documents that satisfy a condition.
func (v *View) Match(ctx context.Context, e query.Expr) (*Hits, error) {
	m := &matching{ctx: ctx, view: v, clauses: map[*query.Clause]*scoredClause{}, matchers: map[query.Pattern]*query.Matcher{}}
	scored := slices.Collect(query.Clauses(e))
	found := &tier{docs: make([]docSet, len(v.parts))}
	for _, clause := range scored {
		m.clauses[clause] = &scoredClause{readings: make([][]reading, len(v.parts))}
		found.clauses = append(found.clauses, m.clauses[clause])
	}
	withScratch(func(sc *scratch) {
		m.scratch = sc
		for number, p := range v.parts {
			m.part, m.number = p, number
			found.docs[number] = slices.Clone(p.live)
			m.narrow(found.docs[number], e)
		}
	})
	for i, clause := range scored {
		found.weights = append(found.weights, rarity(clause, found.clauses[i].having, v.size))
	}
	return &Hits{view: v, docs: found.docs, tiers: []*tier{found}}, ctx.Err()
}

// narrow takes out of a set the documents that do not satisfy a condition. It goes
// on when none is left, since each clause is weighed by all the documents that have it.
func (m *matching) narrow(docs docSet, e query.Expr) {
	if m.ctx.Err() != nil {
		return
	}
	switch e := e.(type) {
	case query.All:
		for _, part := range e {
			m.narrow(docs, part)
		}
	case query.Any:
		either := m.borrow(docs)
		for _, part := range e {
			m.withNarrowed(docs, part, either.or)
		}
		docs.and(either)
		m.giveBack(either)
	case query.Not:
		m.withNarrowed(docs, e.Expr, docs.andNot)
	case query.Years:
		m.part.keepYears(docs, e)
	case *query.Clause:
		m.narrowToClause(docs, e)
	}
}

func (m *matching) withNarrowed(docs docSet, e query.Expr, use func(docSet)) {
	narrowed := m.borrow(docs)
	copy(narrowed, docs)
	m.narrow(narrowed, e)
	use(narrowed)
	m.giveBack(narrowed)
}

func (m *matching) narrowToClause(docs docSet, c *query.Clause) {
	// found has the clause for certain, and likely has the words of one of its phrases.
	found, likely := m.borrow(docs), m.borrow(docs)
	var readings []reading
	for _, term := range c.Terms {
		if len(term.Patterns) > 1 {
			readings = append(readings, m.findPhrase(term, docs, found, likely)...)
			continue
		}
		for _, s := range m.sourcesOf(term, term.Patterns[0]) {
			m.addHaving(found, s)
			readings = append(readings, reading{source: s, length: 1})
		}
	}
	docs.and(found)
	if scored := m.clauses[c]; scored != nil {
		likely.or(found)
		likely.and(m.part.live)
		scored.having += likely.count()
		scored.readings[m.number] = readings
	}
	m.giveBack(found)
	m.giveBack(likely)
}

// sourcesOf gives the part's words for one pattern of a term, as far as they count for that term.
func (m *matching) sourcesOf(term query.Term, p query.Pattern) (sources []source) {
	for _, s := range m.part.sourcesOf(p, func() *query.Matcher {
		if m.matchers[p] == nil {
			m.matchers[p] = p.Matcher(m.view.snapshot.languages)
		}
		return m.matchers[p]
	}) {
		s.In &= term.In
		if term.Synonym != 0 {
			s.Kinship = query.OtherForm
			s.Languages &= term.Synonym
		}
		if s.In != 0 && (s.Languages == words.AnyLanguage || s.Languages&m.part.AnyLanguages != 0) {
			sources = append(sources, s)
		}
	}
	return sources
}

// addHaving adds to a set the documents in which a word counts.
func (m *matching) addHaving(docs docSet, s source) {
	p := m.part.postings(s.at, m.scratch)
	if s.holdsThroughout(m.part.segment) {
		p.addTo(docs)
		return
	}
	languages := column[words.Languages](m.part.segment, m.part.Languages)
	for doc, rank := range p.among(m.part.live) {
		if query.Fields(p.fields[rank])&s.In != 0 && languages[doc]&s.Languages != 0 {
			docs.add(doc)
		}
	}
}

func (s *segment) keepYears(docs docSet, wanted query.Years) {
	years := column[uint16](s, s.Years)
	for doc := range docs.all() {
		if !wanted.Has(int(years[doc])) {
			docs.remove(doc)
		}
	}
}

package query

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// longestName is the most words that a quotation has if it is also read as a name.
const longestName = 5

var (
	// foreignSyntax finds the wildcards, boosts and distances of other programs.
	foreignSyntax = regexp.MustCompile(`\*\pL|\pL\?+\pL|[~^]\d*$`)
	// joinedInitials are as in "Wexford JA".
	joinedInitials = regexp.MustCompile(`\b[A-Z]{2,3}\b`)
)

// operand gives the condition of a word or a phrase, or nil.
func (p *parser) operand(t token) Expr {
	if span, isSpan := t.years(); isSpan {
		return span
	}
	if slices.Contains(schemes, t.field) {
		if terms := IdentifierTerms(t.field, t.text); terms != nil {
			clause := &Clause{Terms: append(terms, t.asTitle()...)}
			if p.isCitation {
				clause.parts = []*Clause{clause} // a record may lack the DOI of its citation
			}
			return clause
		}
	}
	var identifiers []Term
	if t.field == "" {
		identifiers = guessIdentifiers(strings.TrimRight(t.text, ",;"))
	}
	spellings := words.Split(t.text)
	p.noteIgnored(&t, len(spellings))
	if len(spellings) == 0 || t.text == "&" && !t.quoted {
		return nil
	}
	if identifiers == nil && p.negations == 0 && !t.isPrefix() {
		p.noteWords(t)
	}
	if len(spellings) > 1 {
		p.phrases++
	}
	if len(spellings) > 1 && p.phrases > maxPhrases {
		if t.quoted {
			p.ignore(`"`+t.text+`"`, PastLimit)
		}
		var all All
		for _, word := range p.eachWord(t, spellings) {
			all = append(all, word)
		}
		return all
	}

	clause := &Clause{Terms: slices.Concat(t.readings(spellings), identifiers, t.asTitle())}
	for _, synonym := range t.synonyms {
		synonym.In = t.fields()
		clause.Terms = append(clause.Terms, synonym)
	}
	clause.IsStopWord = len(spellings) == 1 && !t.isPrefix() && p.isStopWord(spellings[0])
	switch {
	case t.isSpaced && p.isCitation:
		t.field = ""
		clause.parts = p.eachWord(t, spellings)
	case t.field != "", t.quoted && !p.isCitation:
	case len(spellings) == 1, t.isPrefix(), identifiers != nil && !strings.ContainsFunc(t.text, unicode.IsLetter), isDOI(t.text):
		clause.parts = []*Clause{clause}
	default:
		clause.parts = p.eachWord(t, spellings)
		if whole := t.asOneWord(); whole != "" {
			clause.parts = append(clause.parts, &Clause{Terms: []Term{{Patterns: []Pattern{{Word: whole}}, In: Anywhere}}})
		}
	}
	return clause
}

// noteIgnored tells of what has no effect in a token, and takes the star from a prefix too many.
func (p *parser) noteIgnored(t *token, wordCount int) {
	switch {
	case t.field == "year" || slices.Contains(schemes, t.field):
		p.ignore(t.field+":", Unsupported) // what follows is no year or identifier
	case wordCount == 0 && strings.ContainsFunc(t.text, func(r rune) bool { return r == '*' || unicode.Is(unicode.So, r) }),
		foreignSyntax.MatchString(t.text) && !isDOI(t.text):
		p.ignore(t.text, Unsupported)
	}
	if wordCount > 0 && t.isPrefix() {
		p.prefixes++
		if p.prefixes > maxPrefixes {
			p.ignore(t.text, PastLimit)
			t.text = strings.TrimRight(t.text, "*")
		}
	}
}

func (p *parser) noteWords(t token) {
	for w := range words.All(t.text) {
		if !w.Extra {
			p.Words = append(p.Words, TypedWord{string(w.Spelling), t.start + w.Start, t.start + w.End, t.fields()})
		}
	}
}

func (p *parser) eachWord(t token, spellings []string) []*Clause {
	clauses := make([]*Clause, len(spellings))
	for i, spelling := range spellings {
		clauses[i] = &Clause{Terms: []Term{{Patterns: []Pattern{{Word: spelling}}, In: t.fields()}}, IsStopWord: p.isStopWord(spelling)}
		clauses[i].parts = clauses[i : i+1]
	}
	return clauses
}

// readings lists the ways in which a token's words may stand in a document.
func (t token) readings(spellings []string) []Term {
	terms := []Term{t.term(spellings, t.fields())}
	if !t.quoted {
		if whole := t.asOneWord(); whole != "" {
			terms = append(terms, t.term([]string{whole}, t.fields()))
		}
		if apart := strings.Split(strings.Join(spellings, "'"), "'"); len(apart) > len(spellings) && !slices.Contains(apart, "") {
			terms = append(terms, t.term(apart, t.fields()))
		}
	}
	mayBeName := t.quoted && t.fields()&Author.Set() != 0 || t.fields() == Author.Set()
	if !mayBeName || t.isPrefix() || len(spellings) > longestName {
		return terms
	}
	names := [][]string{spellings, joinInitials(spellings)}
	if len(spellings) > 1 || t.field != "" {
		names = append(names, words.Split(joinedInitials.ReplaceAllStringFunc(t.text, spaceOut)))
	}
	for i, name := range names {
		if i > 0 && slices.Equal(name, spellings) {
			continue
		}
		if i > 0 {
			terms = append(terms, t.term(name, Author.Set()))
		}
		// Names are kept as "Family, Given".
		if last := len(name) - 1; last > 0 && t.quoted {
			terms = append(terms, t.term(slices.Concat(name[last:], name[:last]), Author.Set()))
		}
	}
	return terms
}

// asTitle reads a field's name as a word, so that "Time series: theory" finds the book of that name.
func (t token) asTitle() []Term {
	if !t.isSpaced {
		return nil
	}
	return []Term{t.term(append([]string{t.field}, words.Split(t.text)...), Anywhere)}
}

func (t token) term(spellings []string, in Fields) Term {
	// A lone letter is no initial in "vitamin D".
	mayHaveInitials := len(spellings) > 1 || in == Author.Set() || strings.Contains(t.text, ".")
	term := Term{Patterns: make([]Pattern, len(spellings)), In: in}
	for i, spelling := range spellings {
		term.Patterns[i] = Pattern{Word: spelling, Exact: t.quoted || in == Author.Set(), Initial: mayHaveInitials && words.IsLetter(spelling)}
	}
	term.Patterns[len(spellings)-1].Prefix = t.isPrefix()
	return term
}

// asOneWord gives the spelling of a token that is one compound, such as "e-mail" or "J.A.", or "".
func (t token) asOneWord() string {
	var whole words.Word
	first, last := -1, 0
	for w := range words.All(t.text) {
		switch {
		case !w.Extra && first < 0:
			first = w.Start
		case !w.Extra:
			last = w.End
		case w.Start == first && w.End == last:
			whole = w // it is the last of its run, and has a buffer of its own
		}
	}
	if whole.End != last {
		return ""
	}
	return string(whole.Spelling)
}

func spaceOut(initials string) string { return strings.Join(strings.Split(initials, ""), " ") }

func joinInitials(spellings []string) (joined []string) {
	for i, spelling := range spellings {
		if i > 0 && words.IsLetter(spelling) && words.IsLetter(spellings[i-1]) {
			joined[len(joined)-1] += spelling
		} else {
			joined = append(joined, spelling)
		}
	}
	return joined
}

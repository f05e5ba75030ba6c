// Package query reads what people type into a search box. Every text is a valid query.
package query

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// What lies past these limits is ignored, which bounds the work for one query.
const (
	MaxLength   = 2000
	maxTerms    = 32
	maxWords    = 32
	maxPrefixes = 8
)

// A Field is a part of a document that can be searched by itself.
type Field uint8

// The fields.
const (
	Title Field = iota
	OtherTitles
	Author
	Subject
	Journal
	Publisher
	Text
	Identifiers
	FieldCount
)

// Fields is a set with a bit for each field.
type Fields uint8

// Anywhere is every field.
const Anywhere Fields = 1<<FieldCount - 1

// Set is the set of this field alone.
func (f Field) Set() Fields { return 1 << f }

var (
	fieldsByName = map[string]Fields{
		"title": Title.Set() | OtherTitles.Set(), "author": Author.Set(), "editor": Author.Set(),
		"subject": Subject.Set(), "keyword": Subject.Set(), "journal": Journal.Set(), "publisher": Publisher.Set(),
	}
	schemes = []string{"isbn", "issn", "doi", "oclc", "pmid", "id", "callnumber"}
	quotes  = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`)
)

// A Term is a word, or several that must follow each other.
type Term struct {
	Words []string
	// Prefix lets the last word go on.
	Prefix bool
	In     Fields
}

// A Query is what a document must have. The zero value matches all.
type Query struct {
	// Required has groups, of each of which one term must match.
	Required [][]Term
	Excluded []Term
	Years    Years
	// Gaps are years to leave out. The index does not look at them.
	Gaps []Years
	// Nothing marks a query that cannot match, such as "???".
	Nothing bool
}

// A token is one unit of what was typed.
type token struct {
	field, text     string
	quoted, negated bool
}

// Parse reads a query.
func Parse(text string) Query {
	text = strings.TrimSpace(quotes.Replace(norm.NFC.String(text[:min(len(text), MaxLength)])))
	var q Query
	var groups [][]token
	var either, negate bool
	tokens, plain := tokenize(text), true
	for i, t := range tokens {
		isOperator := t == token{text: t.text} && i+1 < len(tokens)
		switch {
		case isOperator && t.text == "NOT":
			negate, plain = true, false
		case isOperator && i > 0 && (t.text == "OR" || t.text == "AND"):
			either, plain = t.text == "OR", false
		default:
			t.negated = t.negated || negate
			plain = plain && t.field == "" && !t.negated
			switch last := len(groups) - 1; {
			case t.negated:
				q.exclude(t)
			case either && last >= 0:
				groups[last] = append(groups[last], t)
			default:
				groups = append(groups, []token{t})
			}
			either, negate = false, false
		}
	}
	for _, group := range groups {
		q.require(group)
	}
	if plain && len(tokens) > 1 && len(tokens) <= 8 {
		// An ISBN or a call number may be typed with spaces.
		whole := guessIdentifiers(text)
		for i := range q.Required {
			q.Required[i] = append(q.Required[i], whole...)
		}
	}
	q.Nothing = q.Required == nil && q.Excluded == nil && q.Gaps == nil && q.Years == Years{} && text != "" && text != "*"
	q.limit()
	return q
}

func tokenize(text string) (tokens []token) {
	for {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '(' })
		if text == "" {
			return tokens
		}
		var t token
		if rest, ok := strings.CutPrefix(text, "-"); ok && !strings.HasPrefix(rest, "-") {
			t.negated, text = true, rest
		}
		if name, rest, ok := strings.Cut(text, ":"); ok && isField(strings.ToLower(name)) && strings.TrimSpace(rest) != "" {
			t.field, text = strings.ToLower(name), strings.TrimSpace(rest)
		}
		text, t.quoted = strings.CutPrefix(text, `"`)
		if t.quoted {
			t.text, text, _ = strings.Cut(text, `"`)
		} else if end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '"' }); end >= 0 {
			t.text, text = text[:end], text[end:]
		} else {
			t.text, text = text, ""
		}
		tokens = append(tokens, t)
	}
}

func isField(name string) bool {
	return fieldsByName[name] != 0 || name == "year" || slices.Contains(schemes, name)
}

// require adds alternatives. Years alone are a filter, which costs no terms.
func (q *Query) require(either []token) {
	var spans []Years
	var terms []Term
	for _, t := range either {
		if span, ok := t.years(); ok {
			spans = append(spans, span)
		} else {
			terms = append(terms, t.terms()...)
		}
	}
	switch {
	case terms != nil:
		for _, span := range spans {
			terms = append(terms, span.terms()...)
		}
		q.Required = append(q.Required, terms)
	case spans != nil:
		q.requireYears(spans)
	}
}

func (q *Query) exclude(t token) {
	if span, ok := t.years(); ok {
		q.Gaps = append(q.Gaps, span)
	} else {
		q.Excluded = append(q.Excluded, t.terms()...)
	}
}

// terms lists the readings of a token.
func (t token) terms() []Term {
	if slices.Contains(schemes, t.field) {
		if terms := IdentifierTerms(t.field, t.text); terms != nil {
			return terms
		}
	}
	split := words.Split(t.text)
	if len(split) == 0 {
		return nil
	}
	split = split[:min(len(split), maxWords)]
	terms := []Term{{Words: split, Prefix: strings.HasSuffix(strings.TrimRight(t.text, ")"), "*"), In: cmp.Or(fieldsByName[t.field], Anywhere)}}
	if last := len(split) - 1; t.quoted && 0 < last && last < 4 && !terms[0].Prefix && terms[0].In&Author.Set() != 0 {
		// Names are kept as "Family, Given".
		terms = append(terms, Term{Words: slices.Concat(split[last:], split[:last]), In: Author.Set()})
	}
	if t.field == "" {
		terms = append(terms, guessIdentifiers(strings.TrimRight(t.text, ",;"))...)
	}
	return terms
}

func (q *Query) limit() {
	terms, prefixes := 0, 0
	keep := func(group []Term) []Term {
		return slices.DeleteFunc(group, func(t Term) bool {
			if t.Prefix && t.In != Identifiers.Set() {
				prefixes++
			}
			terms++
			return terms > 2*maxTerms || t.Prefix && prefixes > maxPrefixes
		})
	}
	q.Required = q.Required[:min(len(q.Required), maxTerms)]
	for i, group := range q.Required {
		q.Required[i] = keep(group)
	}
	q.Required = slices.DeleteFunc(q.Required, func(group []Term) bool { return len(group) == 0 })
	terms = maxTerms
	q.Excluded = keep(q.Excluded)
}

// Weight says how much a term tells of a document, from 0 to 1. Short words are the common ones.
func (t Term) Weight() float32 {
	const telling = 6
	length := 0
	for _, word := range t.Words {
		length += utf8.RuneCountInString(word)
	}
	return float32(min(length, telling)) / telling
}

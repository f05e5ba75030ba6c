// Package query reads what people type into a search box. Every text is a valid query.
package query

import (
	"iter"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A Field is a part of a document that can be searched by itself.
type Field uint8

// The fields.
const (
	Title Field = iota
	OtherTitles
	Series
	Author
	Subject
	Journal
	Publisher
	Text
	FieldCount
)

// Fields is a set with a bit for each field.
type Fields uint8

// Anywhere is every field.
const Anywhere Fields = 1<<FieldCount - 1

// Set is the set of this field alone.
func (f Field) Set() Fields { return 1 << f }

// A Query is a text that has been read.
type Query struct {
	// Text is the part that was read, in the normal form to which Words point.
	Text string
	Root Expr
	// Words are those that are asked for, and could be misspelt.
	Words   []TypedWord
	Ignored []Ignored
	// AsTitle is nil unless the text is in capitals and has an operator. It finds the
	// documents that have the text as their title, for whose sake it may be read as plain words.
	AsTitle Expr
}

// A TypedWord is a word with its place in the query's text.
type TypedWord struct {
	Spelling   string
	Start, End int
	In         Fields
}

// Ignored is a part of a text that plays no part in the search, or not the one that it seems to.
type Ignored struct {
	Text   string
	Reason Reason
}

// A Reason says why something is ignored.
type Reason string

// The reasons.
const (
	PastLimit   Reason = "PAST_LIMIT"
	Unmatched   Reason = "UNMATCHED"
	Unsupported Reason = "UNSUPPORTED"
	InProse     Reason = "IN_PROSE"
)

// An Expr is a condition on a document: All, Any, Not, Years or a *Clause.
type Expr interface{ isExpr() }

type (
	// All holds if each of its parts does, and so for every document if it has none.
	All []Expr
	// Any holds if one of its parts does, and so for no document if it has none.
	Any []Expr
	// Not holds if its part does not.
	Not struct{ Expr }
)

// A Clause is one thing that was asked for. It holds if one of its readings is found, and is scored by the best.
type Clause struct {
	Terms []Term
	// IsStopWord says that it tells little of a document, however rare it is.
	IsStopWord bool
	// parts stand for it among close matches. Without any, a close match must have it too.
	parts []*Clause
}

func (All) isExpr()     {}
func (Any) isExpr()     {}
func (Not) isExpr()     {}
func (Years) isExpr()   {}
func (*Clause) isExpr() {}

// A Term is a word, or several that must follow each other.
type Term struct {
	Patterns []Pattern
	In       Fields
	// Synonym is zero for what was typed. A synonym holds in documents of these languages.
	Synonym words.Languages
}

// Clauses yields those that a document is scored by: all that are not under a Not.
func Clauses(e Expr) iter.Seq[*Clause] {
	return func(yield func(*Clause) bool) { eachClause(e, yield) }
}

func eachClause(e Expr, yield func(*Clause) bool) bool {
	var parts []Expr
	switch e := e.(type) {
	case *Clause:
		return yield(e)
	case All:
		parts = e
	case Any:
		parts = e
	}
	for _, part := range parts {
		if !eachClause(part, yield) {
			return false
		}
	}
	return true
}

// Loose gives the condition for close matches, in which any of the plain words will do.
// Exclusions, years, fields and quotations still hold. It is nil if that would find no more.
func (q Query) Loose() Expr {
	if loose, isWider := loosen(q.Root); isWider {
		return loose
	}
	return nil
}

func loosen(e Expr) (loose Expr, isWider bool) {
	switch e := e.(type) {
	case *Clause:
		return loosenAll(All{e})
	case All:
		return loosenAll(e)
	case Any:
		either := make(Any, len(e))
		for i, part := range e {
			var partIsWider bool
			either[i], partIsWider = loosen(part)
			isWider = isWider || partIsWider
		}
		return either, isWider
	}
	return e, false
}

func loosenAll(all All) (loose Expr, isWider bool) {
	var kept All
	var telling, stopWords Any
	for _, part := range flatten(all) {
		clause, isClause := part.(*Clause)
		switch {
		case !isClause:
			inner, innerIsWider := loosen(part)
			kept = append(kept, inner)
			isWider = isWider || innerIsWider
			continue
		case clause.parts == nil:
			kept = append(kept, clause)
		}
		for _, word := range clause.parts {
			if word.IsStopWord {
				stopWords = append(stopWords, word)
			} else {
				telling = append(telling, word)
			}
		}
	}
	if telling == nil {
		return append(kept, stopWords...), isWider
	}
	// Stop words add to a score, and find nothing by themselves.
	return append(kept, telling, append(stopWords, All{})), isWider || len(telling)+len(stopWords) > 1
}

// flatten takes away brackets that change nothing, as around the year of a citation.
func flatten(all All) (flat All) {
	for _, part := range all {
		if inner, isAll := part.(All); isAll {
			flat = append(flat, flatten(inner)...)
		} else {
			flat = append(flat, part)
		}
	}
	return flat
}

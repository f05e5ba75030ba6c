package query

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const maxCQLLength = 2000

var cqlToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|[()"/]|[=<>]+|[^\s()=<>"/]+`)

// FromCQL respells a search in CQL, which the paragraphs from Danish libraries hold. It gives ""
// unless all of it can be honoured, since a search with a clause left out finds other works.
func FromCQL(cql string) string {
	if len(cql) > maxCQLLength {
		return ""
	}
	p := &cqlParser{tokens: cqlToken.FindAllString(quotes.Replace(norm.NFC.String(cql)), -1)}
	whole := p.expression(cqlScope{relation: "="})
	if whole == nil || p.peek() != "" && p.peek() != "sortby" || Parse(whole.text, nil).Ignored != nil {
		return ""
	}
	return whole.text
}

// A condition is a part of a search, in our spelling. Nil is one that cannot be searched for, and so is all that it is part of.
type condition struct {
	text string
	// operator is the one that binds its parts together, if it has any.
	operator tokenKind
}

func (c *condition) and(other *condition) *condition {
	if c == nil || other == nil {
		return nil
	}
	return &condition{c.text + " " + other.text, and}
}

func (c *condition) or(other *condition) *condition {
	if c == nil || other == nil {
		return nil
	}
	return &condition{c.under(or) + " OR " + other.under(or), or}
}

func (c *condition) not() *condition {
	if c == nil {
		return nil
	}
	return &condition{"-" + c.under(not), not}
}

// under spells the condition as a part of an operator, in brackets if it needs them.
func (c *condition) under(operator tokenKind) string {
	if c.operator == and || c.operator != operand && operator == not {
		return "(" + c.text + ")"
	}
	return c.text
}

// A cqlScope is the index and the relation of a term, or of all within a pair of brackets.
type cqlScope struct{ index, relation string }

// A cqlParser gives a nil condition for what it cannot read.
type cqlParser struct{ tokens []string }

// peek gives the next token in lower case, with a Danish operator in English.
func (p *cqlParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	switch next := strings.ToLower(p.tokens[0]); next {
	case "og":
		return "and"
	case "eller":
		return "or"
	case "ikke":
		return "not"
	default:
		return next
	}
}

func (p *cqlParser) take() string {
	if len(p.tokens) == 0 {
		return ""
	}
	next := p.tokens[0]
	p.tokens = p.tokens[1:]
	return next
}

// expression goes from left to right, since in CQL no operator binds more tightly than another.
func (p *cqlParser) expression(scope cqlScope) *condition {
	left := p.operand(scope)
	for left != nil {
		switch p.peek() {
		case "and":
			p.take()
			left = left.and(p.operand(scope))
		case "or":
			p.take()
			left = left.or(p.operand(scope))
		case "not":
			p.take()
			left = left.and(p.operand(scope).not())
		default:
			return left
		}
	}
	return nil
}

// operand takes more than CQL does, as people write it: a "not" in front, and words side by side.
func (p *cqlParser) operand(scope cqlScope) *condition {
	if p.peek() == "not" {
		p.take()
		return p.operand(scope).not()
	}
	all := p.clause(scope)
	for all != nil && !p.atOperator() {
		all = all.and(p.clause(scope))
	}
	return all
}

func (p *cqlParser) atOperator() bool {
	return slices.Contains([]string{"", ")", "and", "or", "not", "prox", "sortby"}, p.peek())
}

func (p *cqlParser) clause(scope cqlScope) *condition {
	if len(p.tokens) > 2 && isRelation(p.tokens[0], strings.ToLower(p.tokens[1])) {
		scope.index = strings.ToLower(p.take())
		scope.relation = strings.ToLower(p.take())
	}
	if p.atOperator() {
		return nil
	}
	if p.peek() != "(" {
		return scope.term(p.take())
	}
	p.take()
	within := p.expression(scope)
	if p.take() != ")" {
		return nil
	}
	return within
}

// isRelation takes "all" and "any" for words unless they follow an index.
func isRelation(previous, token string) bool {
	_, isField := cqlFields[strings.ToLower(previous)]
	followsIndex := isField || strings.Contains(previous, ".")
	return strings.Trim(token, "=<>") == "" || followsIndex && slices.Contains([]string{"all", "any", "adj", "exact", "within"}, token)
}

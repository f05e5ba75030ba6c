package query

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// What lies past these limits is ignored, which bounds the work for one query.
const (
	maxLength   = 10_000
	maxWords    = 500
	maxPrefixes = 8
	maxPhrases  = 64
	maxDepth    = 32
)

const (
	// proseLength is the number of tokens above which a text with few operators was pasted, and not composed.
	proseLength = 32
	// citationLength is the number of plain words beside which a quotation is a title in a citation.
	citationLength = 3
	// A notice shows no more of what is ignored than this, in characters.
	longestNotice = 40
	maxNotices    = 10
)

var quotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`)

// A parser reads by this grammar, in which OR binds more tightly than AND:
//
//	all   = any { [AND] any }
//	any   = unary { OR unary }
//	unary = { NOT } [-] [field:] ( word | "phrase" | "(" all ")" )
type parser struct {
	Query
	tokens     []token
	isStopWord func(spelling string) bool
	isCitation bool

	prefixes, phrases int
	// negations counts those that stand around the present token.
	negations int
}

// Parse reads a query. synonyms may be nil.
func Parse(text string, synonyms *Synonyms) Query {
	p := &parser{}
	p.Text = p.withinLimits(text)
	p.tokens, p.isStopWord = tokenize(p.Text), words.StopWordsOf(p.Text)
	if p.isProse() {
		p.dropSyntax()
	}
	p.pairBrackets()
	synonyms.attach(p.tokens)

	plainWords := p.count(func(t token) bool { return t.kind == operand && t.field == "" && !t.quoted && !t.negated })
	p.isCitation = plainWords >= citationLength
	mayBeIdentifier := plainWords == len(p.tokens) && 1 < plainWords && plainWords <= 8
	if p.Text == strings.ToUpper(p.Text) && p.count(func(t token) bool { return t.kind == not || t.kind == or }) > 0 {
		p.AsTitle = &Clause{Terms: markTerms(TitleMark(words.Fold(p.Text)), false)}
	}

	p.Root = p.all("")
	switch {
	case p.Text == "" || p.Text == "*":
		p.Root, p.Ignored = All{}, nil
	case p.Root == nil:
		p.Root = Any{}
	case mayBeIdentifier:
		// An ISBN or a call number may be typed with spaces.
		whole := guessIdentifiers(p.Text)
		for clause := range Clauses(p.Root) {
			clause.Terms = append(clause.Terms, whole...)
		}
	}
	return p.Query
}

func (p *parser) ignore(text string, reason Reason) {
	if letters := []rune(text); len(letters) > longestNotice {
		text = string(letters[:longestNotice]) + "…"
	}
	if notice := (Ignored{text, reason}); len(p.Ignored) < maxNotices && !slices.Contains(p.Ignored, notice) {
		p.Ignored = append(p.Ignored, notice)
	}
}

// Bounded cuts a text where nothing more would be read, nor shown as ignored.
func Bounded(text string) string {
	const enoughForANotice = 8 * longestNotice
	text = strings.TrimSpace(text)
	return strings.ToValidUTF8(text[:min(len(text), maxLength+enoughForANotice)], " ")
}

func (p *parser) withinLimits(text string) string {
	text = quotes.Replace(norm.NFC.String(Bounded(text)))
	end, count := len(text), 0
	for w := range words.All(text) {
		if w.Extra {
			continue
		}
		count++
		if count > maxWords || w.End > maxLength {
			end = w.Start
			break
		}
	}
	if end > maxLength {
		end = len(strings.ToValidUTF8(text[:maxLength], ""))
	}
	if end < len(text) {
		p.ignore(text[end:], PastLimit)
	}
	return strings.TrimSpace(text[:end])
}

func (p *parser) count(test func(token) bool) (count int) {
	for _, t := range p.tokens {
		if test(t) {
			count++
		}
	}
	return count
}

func (p *parser) isProse() bool {
	syntax := p.count(func(t token) bool { return t.kind >= and || t.negated || t.field != "" })
	return len(p.tokens) > proseLength && 10*syntax < len(p.tokens)
}

// dropSyntax keeps an abstract that says "-0.5" or "NOT" from excluding its own record.
func (p *parser) dropSyntax() {
	p.tokens = slices.DeleteFunc(p.tokens, func(t token) bool { return t.kind == opening || t.kind == closing })
	for i, t := range p.tokens {
		switch {
		case t.kind != operand:
			p.ignore(t.text, InProse)
		case t.field != "":
			p.ignore(t.field+":", InProse)
		case t.negated && t.text != "":
			p.ignore("-"+t.text, InProse)
		}
		p.tokens[i] = token{text: strings.TrimRight(t.text, "*"), start: t.start, quoted: t.quoted}
	}
}

// pairBrackets drops those that close nothing. The end of the text closes any that are open.
func (p *parser) pairBrackets() {
	depth := 0
	p.tokens = slices.DeleteFunc(p.tokens, func(t token) bool {
		switch {
		case t.kind == opening:
			depth++
			if depth > maxDepth {
				p.ignore("(", PastLimit)
			}
			return depth > maxDepth
		case t.kind == closing && depth == 0:
			p.ignore(")", Unmatched)
			return true
		case t.kind == closing:
			depth--
			return depth >= maxDepth
		}
		return false
	})
}

// accept takes the next token if it is of a kind.
func (p *parser) accept(kind tokenKind) bool {
	if len(p.tokens) == 0 || p.tokens[0].kind != kind {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

// all, like any and unary, gives nil for what has no words. field is that of the brackets around it.
func (p *parser) all(field string) Expr {
	var parts All
	for len(p.tokens) > 0 && !p.accept(closing) {
		if p.accept(and) || p.accept(or) {
			continue
		}
		if part := p.any(field); part != nil {
			parts = append(parts, part)
		}
	}
	return simplest(parts)
}

func (p *parser) any(field string) Expr {
	var parts Any
	for more := true; more; more = p.accept(or) {
		if part := p.unary(field); part != nil {
			parts = append(parts, part)
		}
	}
	return simplest(parts)
}

func (p *parser) unary(field string) (e Expr) {
	negated := false
	for p.accept(not) {
		negated = !negated
	}
	if len(p.tokens) == 0 || p.tokens[0].kind > opening {
		return nil
	}
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	t.field = cmp.Or(t.field, field)
	negated = negated != t.negated
	if negated {
		p.negations++
		defer func() { p.negations-- }()
	}
	if t.kind == opening {
		e = p.all(t.field)
	} else {
		e = p.operand(t)
	}
	if negated && e != nil {
		return Not{e}
	}
	return e
}

// simplest gives nil for no parts, and the part itself for one.
func simplest[Parts interface {
	All | Any
	Expr
}](parts Parts) Expr {
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return parts[0]
	}
	return parts
}

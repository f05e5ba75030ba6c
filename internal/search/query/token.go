package query

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	fieldsByName = map[string]Fields{
		"title": Title.Set() | OtherTitles.Set() | Series.Set(), "series": Series.Set(), "author": Author.Set(), "editor": Author.Set(),
		"subject": Subject.Set(), "keyword": Subject.Set(), "journal": Journal.Set(), "publisher": Publisher.Set(),
	}
	schemes = []string{"isbn", "issn", "doi", "oclc", "pmid", "id", "callnumber"}

	fieldName = regexp.MustCompile(`^([a-zA-Z]{2,10}):\s*[^\s)]`)
	// spacedInitials are one token, as they are without the spaces.
	spacedInitials = regexp.MustCompile(`^\pL\.(?: ?\pL\.)+(?:[,;]|\s|$)`)
)

type tokenKind uint8

const (
	operand tokenKind = iota
	opening
	closing
	and
	or
	not
)

var operators = map[string]tokenKind{"AND": and, "OR": or, "NOT": not}

// A token is one unit of what was typed.
type token struct {
	kind        tokenKind
	field, text string
	// start is where its text begins in the query.
	start           int
	quoted, negated bool
	// isSpaced says that a space follows its field's colon, as in a title.
	isSpaced bool
	synonyms []Term
}

func (t token) isPrefix() bool { return strings.HasSuffix(t.text, "*") }

func (t token) fields() Fields {
	if in, isField := fieldsByName[t.field]; isField {
		return in
	}
	return Anywhere
}

func isField(name string) bool {
	return fieldsByName[name] != 0 || name == "year" || slices.Contains(schemes, name)
}

func tokenize(text string) (tokens []token) {
	for rest := text; ; {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		if rest == "" {
			return findOperators(tokens)
		}
		var t token
		if strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "--") {
			t.negated, rest = true, rest[1:]
		}
		if found := fieldName.FindStringSubmatch(rest); found != nil && isField(strings.ToLower(found[1])) {
			t.field = strings.ToLower(found[1])
			afterColon := rest[len(found[1])+1:]
			rest = strings.TrimLeftFunc(afterColon, unicode.IsSpace)
			t.isSpaced = rest != afterColon
		}
		rest, t.quoted = strings.CutPrefix(rest, `"`)
		t.start = len(text) - len(rest)
		switch {
		case t.quoted:
			t.text, rest, _ = strings.Cut(rest, `"`)
		case strings.HasPrefix(rest, "("):
			t.kind, t.text, rest = opening, "(", rest[1:]
		case strings.HasPrefix(rest, ")"):
			t.kind, t.text, rest = closing, ")", rest[1:]
		default:
			end := wordEnd(rest)
			t.text, rest = rest[:end], rest[end:]
		}
		tokens = append(tokens, t)
	}
}

// wordEnd keeps the brackets that a word opens itself, as a DOI may.
func wordEnd(text string) int {
	if initials := spacedInitials.FindString(text); initials != "" {
		return len(strings.TrimSpace(initials))
	}
	depth := 0
	for at, r := range text {
		switch {
		case unicode.IsSpace(r), r == '"', r == ')' && depth == 0, r == '(' && operators[text[:at]] != operand:
			return at
		case r == '(':
			depth++
		case r == ')':
			depth--
		}
	}
	return len(text)
}

// findOperators leaves as a word any that has nothing to work on.
func findOperators(tokens []token) []token {
	operatorAt := func(i int) tokenKind {
		if t := tokens[i]; t.field == "" && !t.quoted && !t.negated {
			return operators[t.text]
		}
		return operand
	}
	for i := range len(tokens) - 1 {
		kind := operatorAt(i)
		hasLeft := i > 0 && (tokens[i-1].kind == operand || tokens[i-1].kind == closing)
		if kind != operand && tokens[i+1].kind != closing && (hasLeft || kind == not) {
			tokens[i].kind = kind
		}
	}
	return tokens
}
